"""The screen of an expedition."""
