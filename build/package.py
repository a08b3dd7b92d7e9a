"""Builds the game for players who have no Python, zips it, and tries the zip. See docs/building.md."""

import argparse
import os
import platform
import shutil
import sys
import tempfile
import venv
from pathlib import Path

from smoke import AWKWARD_NAME, smoke_test
from tools import PINS, ROOT, VERSION, Program, cached_folder, run, script_in
from wine import running_wine, windows_python

DIST = ROOT / "dist"
_SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}
_MACHINES = {"amd64": "x86_64", "aarch64": "arm64"}
# What is zipped; and within it, the program that can print and the one to double-click.
_LAYOUTS = {
    "linux": ("Deeping", "Deeping", "Deeping"),
    "windows": ("Deeping", "Deeping-console.exe", "Deeping.exe"),
    "macos": ("Deeping.app", "Contents/MacOS/Deeping", "Contents/MacOS/Deeping"),
}


def pinned_python(work: Path) -> Path:
    """A Python with the pinned packages and no others, so that nothing else can find its way into a build."""

    def install(folder: Path) -> None:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        run(
            script_in(folder, "python"),
            "-m",
            "pip",
            "install",
            "--no-compile",
            "--require-hashes",
            "-r",
            PINS,
        )

    return script_in(
        cached_folder(work / "python", sys.version + PINS.read_text(encoding="utf-8"), install), "python"
    )


def renew_pins(python: Path) -> None:
    run(
        *(python, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", "package", "--upgrade"),
        *("--universal", "--python-version", "3.11", "--generate-hashes", "--output-file", PINS),
        *("--custom-compile-command", "python build/package.py --renew-pins"),
        cwd=ROOT,
    )


def package(python: Program, launcher: Program, system: str, machine: str, out: Path, work: Path) -> None:
    """`python` builds into `out`, and `launcher` starts what it has built."""
    name, console, windowed = _LAYOUTS[system]
    print(f"Building {out / name}")
    options = (
        "--noconfirm",
        "--clean",
        "--log-level",
        "WARN",
        "--distpath",
        out,
        "--workpath",
        work / system,
    )
    python.using(PYINSTALLER_CONFIG_DIR=work / "pyinstaller").run(
        "-m", "PyInstaller", *options, ROOT / "build" / "deeping.spec", cwd=work
    )
    archive = DIST / f"Deeping-{VERSION}-{system}-{machine}.zip"
    _zip(out / name, archive)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch) / AWKWARD_NAME / name
        _unzip(archive, folder.parent)
        if system == "macos":
            run("codesign", "--verify", "--deep", "--strict", folder)
        programs = launcher.launching(folder / console), launcher.launching(folder / windowed)
        smoke_test(folder, *programs, Path(scratch))
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")


def _zip(folder: Path, archive: Path) -> None:
    """Python's zipfile would lose the symbolic links that the Linux and macOS programs rely on."""
    archive.unlink(missing_ok=True)
    if sys.platform == "darwin":
        run("ditto", "-c", "-k", "--sequesterRsrc", "--keepParent", folder, archive)
    elif sys.platform == "linux":
        run("zip", "--recurse-paths", "--symlinks", "--quiet", archive, folder.name, cwd=folder.parent)
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder.parent, folder.name)


def _unzip(archive: Path, folder: Path) -> None:
    if sys.platform == "darwin":
        run("ditto", "-x", "-k", archive, folder)
    elif sys.platform == "linux":
        run("unzip", "-q", archive, "-d", folder)
    else:
        shutil.unpack_archive(archive, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--windows", action="store_true", help="on Linux, build for Windows under Wine")
    parser.add_argument("--play", action="store_true", help="with --windows, then play it by mouse")
    parser.add_argument(
        "--renew-pins", action="store_true", help="pin the newest packages, and build nothing"
    )
    parser.add_argument("--work", type=Path, default=ROOT / ".work", help="where tools are kept between runs")
    options = parser.parse_args()
    is_under_wine = options.windows and sys.platform != "win32"
    if is_under_wine and sys.platform != "linux":
        parser.error("--windows needs Linux and Wine.")
    if options.play and not is_under_wine:
        parser.error("--play needs --windows, on Linux.")
    if is_under_wine and not os.environ.get("DISPLAY"):
        parser.error("Wine needs a display. Put `xvfb-run -a` before the command.")

    work = options.work.resolve()
    python = pinned_python(work)
    if options.renew_pins:
        renew_pins(python)
    elif is_under_wine:
        with running_wine(work) as wine:
            package(windows_python(wine, work, python), wine, "windows", "x86_64", DIST / "windows", work)
        if options.play:
            script = ROOT / "build" / "wine_play.py"
            print(run(python, script, "--work", work, env={"PYTHONPATH": str(ROOT)}, timeout=1800), end="")
    else:
        machine = platform.machine().lower()
        system, machine = _SYSTEMS[sys.platform], _MACHINES.get(machine, machine)
        package(Program((python,)), Program(()), system, machine, DIST, work)


if __name__ == "__main__":
    main()
