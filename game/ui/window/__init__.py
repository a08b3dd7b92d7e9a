"""The system's window and the main loop."""
