"""Paints a skirmish map in one of the styles of assets/battlefields.

`site` analyses the board. `floors`, `walls`, `drops`, `stairs`, `pools` and `props` make marks from that, and
`battlefield_marks` gathers them for each hex.
"""
