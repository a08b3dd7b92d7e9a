"""Builds the wheel, installs it and a git URL into fresh environments, and plays with each elsewhere.

Run with `python build/try_wheel.py`. The git URL installs the last commit, not the working tree.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def try_install(requirement: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")

    def run(program: str, *arguments: str) -> bytes:
        env = os.environ | {"DEEPING_HOME": str(folder / "home")}
        return subprocess.check_output([programs / program, *arguments], cwd=folder, env=env)

    run("pip", "install", "--quiet", requirement)
    ids = [scenario["id"] for scenario in json.loads(run("deeping", "list", "--json"))]
    if sorted(ids) != sorted(path.stem for path in (ROOT / "maps").glob("*.toml")):
        sys.exit(f"{requirement} lacks scenarios: it has only {ids}")
    run("deeping", "simulate", ids[0], "--players", "captain,random", "--save", "games")
    run("deeping", "render", f"games/{ids[0]}-0.json", "--out", "screen.png", "--size", "1280x720")
    print(f"{requirement} installs and plays")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "--outdir", name, ROOT], check=True, cwd=name
        )
        [wheel] = scratch.glob("*.whl")
        try_install(str(wheel), scratch / "from-wheel")
        try_install(f"git+{ROOT.as_uri()}", scratch / "from-git")


if __name__ == "__main__":
    main()
