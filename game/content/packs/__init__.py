"""Packs: a scenario and all that it needs, as one zip file. docs/authoring.md describes them.

`archive` reads and writes the zip within its limits, `packing` chooses what goes in, and `unpacking` opens
one to play or installs it.
"""
