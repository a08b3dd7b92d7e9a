"""Builds the wheel, installs it and a git URL into fresh environments, and plays with each elsewhere.

Run with `python build/try_wheel.py`. The git URL installs the last commit, not the working tree.
The wheel is given the oldest versions of its dependencies that pyproject.toml allows, and the URL the newest.
"""

import json
import sys
import tempfile
from pathlib import Path

from smoke import check_data
from tools import ROOT, Program, script_in

UV = Program((sys.executable, "-m", "uv"))


def try_install(requirement: str, folder: Path, *options: str | Path) -> None:
    UV.run("venv", "--python", sys.executable, folder)
    UV.run("pip", "install", "--python", folder, requirement, *options)
    check_data(next(folder.glob("**/site-packages/game")))
    game = Program((script_in(folder, "deeping"),)).using(DEEPING_HOME=folder / "home")
    id = json.loads(game.run("list", "--json", cwd=folder))[0]["id"]
    game.run("simulate", id, "--players", "captain,random", "--stop-after", "20", "--save", ".", cwd=folder)
    game.run("render", f"{id}-0.json", "--out", "screen.png", "--size", "1280x720", cwd=folder)
    print(f"{requirement} installs and plays")


def try_error_handling(folder: Path) -> None:
    """The main loop and bad files use parts of the dependencies that the commands do not."""
    UV.run("pip", "install", "--python", folder, "pytest", "pytest-xdist", "hypothesis")
    pytest = Program((script_in(folder, "pytest"), "-p", "no:cacheprovider", "--basetemp", folder / "tmp"))
    pytest.run("tests/ui/test_mishaps.py", cwd=ROOT)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        UV.run("build", "--wheel", "--out-dir", scratch, ROOT)
        [wheel] = scratch.glob("*.whl")
        # The dependencies are named again, since to uv a wheel's own are not direct.
        oldest = ("--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml")
        try_install(str(wheel), scratch / "from-wheel", *oldest)
        try_error_handling(scratch / "from-wheel")
        try_install(f"git+{ROOT.as_uri()}", scratch / "from-git")


if __name__ == "__main__":
    main()
