"""Sound: what each event sounds like, and playing it."""
