"""Design warnings: things that the rules allow, but that an author is unlikely to mean."""

from collections.abc import Iterator
from pathlib import Path

from game.content.errors import Problem, quoted
from game.content.name_matching import near_miss
from game.content.scenarios import LoadedScenario
from game.content.toml_file import TomlFile
from game.files import ASSETS
from game.rules.board import Board
from game.rules.registry import find, find_all
from game.rules.rule_set import Scenario


def warnings_for(path: Path, loaded: LoadedScenario) -> list[str]:
    file, scenario = TomlFile.read(path), loaded.scenario
    of_map = (*loaded.warnings, *map_warnings(scenario.board, scenario))
    of_rules = find("content", scenario.rules, "warnings:scenario_warnings")
    return [
        *file.messages([*(of_rules(scenario) if of_rules else ()), *_emblem_warnings(file)]),
        *(f"{file.table.get('map')}: {warning}" for warning in of_map),
        *(f"{part.name}: {warning}" for part, read in loaded.parts for warning in warnings_for(part, read)),
    ]


def map_warnings(board: Board, scenario: Scenario | None = None) -> list[str]:
    """Every rule set is asked, since a map by itself may be meant for any."""
    checks = find_all("content", "warnings:map_warnings").values()
    return [warning for check in checks for warning in check(board, scenario)]


def _emblem_warnings(file: TomlFile) -> Iterator[Problem]:
    known = sorted(path.stem for path in (ASSETS / "emblems").glob("*.svg"))
    for name, places in file.texts.items():
        uses = [at for at in places if at[-1] in ("badge", "emblem")]
        if name and uses and name not in known:
            near = near_miss(name, known)
            cure = f"Did you mean {near!r}?" if near else f"There are: {', '.join(known)}."
            yield Problem(f"there is no emblem called {quoted(name)}, so a banner is drawn. {cure}", uses[0])
