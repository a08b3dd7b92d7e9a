"""Paints a board's land from its terrain."""
