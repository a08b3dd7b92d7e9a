"""What the game screens of every rule set share: the session, the map, the chronicle and the menu."""
