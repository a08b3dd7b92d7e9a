"""The land as a painting. The screen needs only `painting`, `works`, `fixtures` and `vista`.

A board is read as `land`; each hex gives vector marks (`scene` says which); `chunks` turns the marks
into lit pixels at any zoom; `painting` caches the chunks and puts them on screen.
"""
