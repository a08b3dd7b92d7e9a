"""Paints a board's terrain. `painting.Painting` is the entry point.

`terrain_layout` analyses the board; `hex_marks` turns each hex into marks, which are small vector drawings;
`chunks` renders the marks as lit pixels at any zoom; `painting` caches the chunks and puts them on screen.
"""
