"""What the build scripts share. Like `package.py`, it needs nothing but Python."""

import os
import runpy
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PINS = ROOT / "build" / "requirements.txt"
VERSION: str = runpy.run_path(str(ROOT / "game" / "__init__.py"))["__version__"]
PATIENCE = 600  # seconds; a Windows program that fails waits in a dialog for ever


def run(
    *command: str | Path,
    env: Mapping[str, str] = {},
    cwd: Path | None = None,
    patience: float = PATIENCE,
    status: int = 0,
) -> str:
    """Gives what the command printed, or stops with it if the command fails."""
    words = " ".join(map(str, command))
    process = _start(command, env, cwd)
    out, err = said_by(process, patience)
    if process.returncode is None:
        process.kill()
        sys.exit(f"{out}{err}\n{words}\nwas still running after {patience} s.")
    if process.returncode != status:
        sys.exit(f"{out}{err}\n{words}\nended with status {process.returncode}.")
    for line in err.splitlines():
        if line.startswith("Warning: "):
            print(line, file=sys.stderr)
    return out


def said_by(process: subprocess.Popen[bytes], patience: float = PATIENCE) -> tuple[str, str]:
    """Waits for the process, and not for its pipes, which Wine's services inherit and keep open."""
    deadline = time.monotonic() + patience
    while True:
        is_last_try = process.poll() is not None or time.monotonic() > deadline
        try:
            out, err = process.communicate(timeout=0.2)
        except subprocess.TimeoutExpired as so_far:
            if not is_last_try:
                continue
            out, err = so_far.stdout or b"", so_far.stderr or b""
        return out.decode(errors="replace"), err.decode(errors="replace")


def _start(
    command: tuple[str | Path, ...], env: Mapping[str, str], cwd: Path | None
) -> subprocess.Popen[bytes]:
    """With pipes, since Python under Wine cannot write to a file."""
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            command, env={**os.environ, **env}, cwd=cwd, stdin=pipe, stdout=pipe, stderr=pipe
        )
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not installed. docs/building.md lists what is needed.")


class Program(NamedTuple):
    """A way to start something: the words before its arguments, and what it needs in its environment."""

    command: tuple[str | Path, ...]
    env: Mapping[str, str] = {}

    def run(self, *arguments: str | Path, cwd: Path | None = None, status: int = 0) -> str:
        return run(*self.command, *arguments, env=self.env, cwd=cwd, status=status)

    def start(self, *arguments: str | Path, cwd: Path | None = None) -> subprocess.Popen[bytes]:
        return _start((*self.command, *arguments), self.env, cwd)

    def using(self, **env: str | Path) -> "Program":
        return self._replace(env={**self.env, **{name: str(value) for name, value in env.items()}})

    def launching(self, path: Path) -> "Program":
        return self._replace(command=(*self.command, path))


def kept(folder: Path, recipe: str, make: Callable[[Path], object]) -> Path:
    """Makes a folder, unless an earlier run finished making it there by the same recipe."""
    stamp, digest = folder / ".made", sha256(f"{folder} {recipe}".encode()).hexdigest()
    if not (stamp.exists() and stamp.read_text(encoding="utf-8") == digest):
        print(f"Setting up {folder}")
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        make(folder)
        stamp.write_text(digest, encoding="utf-8")
    return folder


def script_in(environment: Path, name: str) -> Path:
    return environment / ("Scripts" if os.name == "nt" else "bin") / name
