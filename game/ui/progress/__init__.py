"""Work that is too long for one frame: the thread that does it, and the box that shows its progress."""
