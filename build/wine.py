"""A Windows Python with the pinned packages, run on Linux under Wine."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools import PINS, Program, cached_folder, run

PYTHON = "3.12"


@contextmanager
def running_wine(work: Path) -> Iterator[Program]:
    """Run programs in a private Wine prefix that has no Python, and stop them all at the end."""
    wine = Program(("wine",)).using(
        WINEPREFIX=work / "wine",
        WINEDEBUG="-all",
        # With these missing, Wine neither offers to install anything nor waits for a debugger.
        WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        LC_ALL="C.UTF-8",
    )
    try:
        cached_folder(work / "wine", "win10", lambda _: wine.run("winecfg", "-v", "win10"))
        yield wine
    finally:
        if shutil.which("wineserver"):
            Program(("wineserver",), wine.env).start("--kill").wait()


def windows_python(wine: Program, work: Path, python: Path) -> Program:
    """`python` is a Linux one that has uv."""
    folder = cached_folder(
        work / "windows-python",
        PYTHON + PINS.read_text(encoding="utf-8"),
        lambda target: _install(target, python),
    )
    return wine.using(WINEPATH=f"Z:{folder}/Library/bin").launching(folder / "python.exe")


def _install(folder: Path, python: Path) -> None:
    channel = ("--override-channels", "--channel", "conda-forge")
    run(
        "micromamba",
        "create",
        "--yes",
        "--prefix",
        folder,
        "--platform",
        "win-64",
        *channel,
        f"python={PYTHON}",
    )
    shutil.rmtree(folder / "lib", ignore_errors=True)  # Wine would take it for Lib
    (folder / "DLLs" / "_wmi.pyd").unlink()  # it crashes Wine 8
    run(
        *(python, "-m", "uv", "pip", "install", "--require-hashes", "--only-binary", ":all:"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
        *("--target", folder / "Lib" / "site-packages", "--requirements", PINS),
    )
