"""The rules reference that F1 opens."""
