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
TIMEOUT = 600  # seconds; a Windows program that fails waits in a dialog for ever


def run(
    *command: str | Path,
    env: Mapping[str, str] = {},
    cwd: Path | None = None,
    timeout: float = TIMEOUT,
    status: int = 0,
) -> str:
    """Return the command's output, or exit with it if the command fails."""
    command_line = " ".join(map(str, command))
    process = _start(command, env, cwd)
    out, err = output_of(process, timeout)
    if process.returncode is None:
        process.kill()
        sys.exit(f"{out}{err}\n{command_line}\nwas still running after {timeout} s.")
    if process.returncode != status:
        sys.exit(f"{out}{err}\n{command_line}\nended with status {process.returncode}.")
    for line in err.splitlines():
        if line.startswith("Warning: "):
            print(line, file=sys.stderr)
    return out


def output_of(process: subprocess.Popen[bytes], timeout: float = TIMEOUT) -> tuple[str, str]:
    """Wait for the process, and not for its pipes, which Wine's services inherit and keep open."""
    deadline = time.monotonic() + timeout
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
    """A command prefix and the environment variables to run it with."""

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


def cached_folder(folder: Path, recipe: str, make: Callable[[Path], object]) -> Path:
    """Make a folder, unless an earlier run finished making it there by the same recipe."""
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
