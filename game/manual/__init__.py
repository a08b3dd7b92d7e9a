"""Reads the manual from docs/: its chapters, generated tables, search, and where each rule id is."""
