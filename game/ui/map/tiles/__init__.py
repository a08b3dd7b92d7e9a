"""Draws an author's own tiles and pictures as Tiled draws them."""
