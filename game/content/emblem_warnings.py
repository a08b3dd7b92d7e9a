"""Badges and emblems that the game has no picture of."""

from collections.abc import Iterator

from game.content.errors import Problem, quoted
from game.content.name_matching import near_miss
from game.content.toml_file import TomlFile
from game.files import ASSETS


def emblem_warnings(file: TomlFile) -> Iterator[Problem]:
    known = sorted(path.stem for path in (ASSETS / "emblems").glob("*.svg"))
    for name, places in file.texts.items():
        uses = [at for at in places if at[-1] in ("badge", "emblem")]
        if name and uses and name not in known:
            near = near_miss(name, known)
            cure = f"Did you mean {near!r}?" if near else f"There are: {', '.join(known)}."
            yield Problem(f"there is no emblem called {quoted(name)}, so a banner is drawn. {cure}", uses[0])
