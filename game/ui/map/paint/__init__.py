"""Paints a board's terrain. `painting.Painting` is the entry point.

`terrain_layout` analyses the board; `hex_marks` turns each hex into marks, which are small vector drawings;
`chunks` renders the marks as lit pixels at any zoom; `chunk_cache` has that done by worker threads and keeps
the results; `painting` puts them on screen.
"""
