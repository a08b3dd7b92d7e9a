"""What the game screens of every rule set share: session, playback, panels, dialogs and tools."""
