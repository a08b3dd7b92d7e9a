"""Showing a file in the system's file manager."""

import sys
from pathlib import Path

import click


def reveal(path: Path) -> bool:
    """Open the folder that holds a file. Returns whether that could be done."""
    status = click.launch(str(path), locate=True)
    # Explorer exits with 1 even when it has opened the folder.
    return status == 0 or (status == 1 and sys.platform == "win32")
