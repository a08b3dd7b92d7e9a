"""Design warnings: things that the rules allow, but that an author is unlikely to mean."""

from collections.abc import Iterator
from pathlib import Path

from game.content.errors import Problem, quoted
from game.content.name_matching import near_miss
from game.content.own_emblems import EMBLEM_KEYS, is_file_name
from game.content.scenarios import LoadedScenario
from game.content.toml_file import TomlFile
from game.files import ASSETS
from game.rules.board import Board
from game.rules.registry import find, find_all, rules_for
from game.rules.rule_set import Scenario
from game.rules.story_entries import Epilogue

# The folders of each kind of picture, the keys that name one, and the warning for an unknown name.
_PICTURES = (
    (("emblems", "portraits"), EMBLEM_KEYS, "there is no emblem called {}, so a banner is drawn."),
    (("story", "backdrops"), ("picture",), "there is no picture called {}."),
    (("backdrops",), ("backdrop",), "there is no backdrop called {}, so a plain passage is drawn."),
)


def warnings_for(path: Path, loaded: LoadedScenario) -> list[str]:
    file, scenario = TomlFile.read(path), loaded.scenario
    of_map = (*loaded.warnings, *map_warnings(scenario.board, scenario))
    of_rules = find("content", scenario.rules, "warnings:scenario_warnings")
    of_pictures = (*_picture_warnings(file), *loaded.emblem_warnings)
    return [
        *file.messages([*(of_rules(scenario) if of_rules else ()), *of_pictures, *_story_warnings(scenario)]),
        *(f"{file.table.get('map')}: {warning}" for warning in of_map),
        *(f"{part.name}: {warning}" for part, read in loaded.parts for warning in warnings_for(part, read)),
    ]


def map_warnings(board: Board, scenario: Scenario | None = None) -> list[str]:
    """Every rule set is asked, since a map by itself may be meant for any."""
    checks = find_all("content", "warnings:map_warnings").values()
    return [warning for check in checks for warning in check(board, scenario)]


def _picture_warnings(file: TomlFile) -> Iterator[Problem]:
    for folders, keys, words in _PICTURES:
        known = sorted(path.stem for folder in folders for path in (ASSETS / folder).glob("*.svg"))
        for name, places in file.texts.items():
            uses = [at for at in places if at[-1] in keys]
            if name and uses and name not in known and not (keys == EMBLEM_KEYS and is_file_name(name)):
                near = near_miss(name, known)
                cure = f"Did you mean {near!r}?" if near else f"There are: {', '.join(known)}."
                yield Problem(f"{words.format(quoted(name))} {cure}", uses[0])


def _story_warnings(scenario: Scenario) -> Iterator[Problem]:
    """Story events that can never be told, and epilogues that can never be shown."""
    last = rules_for(scenario).story_rules.last_turn(scenario)
    for index, entry in enumerate(scenario.story):
        key, turn = ("turn", entry.number) if entry.trigger == "turn" else ("from_turn", entry.from_turn)
        never = f"the story event {entry.id!r} can never be told"
        if last is not None and turn > last:
            yield Problem(f"{never}: the last turn is {last}. Bring it sooner.", ("story", index, key))
        chain = [entry.id]
        while (earlier := scenario.story_by_id[chain[-1]].after) and earlier not in chain:
            chain.append(earlier)
        if earlier == entry.id or entry.unless in chain[1:]:
            cure = "Change an `after` or an `unless`."
            yield Problem(f"{never}: what it comes after rules it out. {cure}", ("story", index, "after"))
    for index, epilogue in enumerate(scenario.epilogues[:-1]):
        if epilogue == Epilogue(title=epilogue.title, text=epilogue.text, picture=epilogue.picture):
            words = "this epilogue fits every ending, so none after it is shown. Move it to the end."
            yield Problem(words, ("epilogues", index))
