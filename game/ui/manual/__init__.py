"""The manual viewer that F1 opens."""
