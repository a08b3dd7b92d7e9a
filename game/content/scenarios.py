"""Finds a scenario by id or path, and loads it with its map."""

from os.path import isdir
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.content.errors import ContentError, Problem
from game.content.file_kinds import is_pack
from game.content.lenient_decode import LenientDecoder
from game.content.listing import listings
from game.content.name_matching import choose, fold
from game.content.own_emblems import OwnEmblems
from game.content.scenario_files import id_of, list_files, scenario_files
from game.content.scenario_source import ScenarioSource
from game.content.schema import FORMAT
from game.content.story import feats_of, with_story
from game.content.tiled import LoadedMap
from game.content.toml_file import TomlFile
from game.files import MOST_MEGABYTES, BadFile
from game.rules import validation
from game.rules.board import Board
from game.rules.feats import Feat
from game.rules.hexes import Layout
from game.rules.key_order import with_sorted_keys
from game.rules.registry import find, rules_for
from game.rules.rule_set import Scenario

# A save holds each part in its scenario, again in its history, and in its state while it is open.
MOST_MEGABYTES_WITH_PARTS = MOST_MEGABYTES // 3
_NO_MAP = LoadedMap(Board(Layout("y", "odd"), ()), (), ())
# Where each id was last opened from. A save holds no path, so that it opens on any computer.
_origins: dict[str, Path] = {}


class LoadedScenario(NamedTuple):
    scenario: Scenario
    warnings: tuple[str, ...]  # about its map
    parts: tuple[tuple[Path, "LoadedScenario"], ...] = ()  # every scenario that it names, however deep
    feats: tuple[Feat, ...] = ()
    emblem_warnings: tuple[Problem, ...] = ()
    files: frozenset[Path] = frozenset()  # all that a pack of it needs


def find_scenario(name: str | Path) -> Path:
    """The file for an id or in a pack, or the path itself."""
    path, files = Path(name), scenario_files()
    if str(name) in files:
        return files[str(name)]
    if path.suffix.lower() == ".toml":
        return path
    if is_pack(path):
        from game.content.packs.unpacking import scenario_in  # it imports this file

        return scenario_in(path)
    if isdir(path) and fold(str(name)) not in map(fold, files):  # noqa: PTH112  (Path.is_dir raises on a long name)
        raise BadFile(path, "is a folder. Name the scenario's .toml file in it.")
    if path.suffix:
        kinds = "a map (.tmx, .tmj), a scenario (.toml), a pack (.zip) or a save (.json)"
        raise BadFile(path, f"is not {kinds}. Name one of those.")
    try:
        return files[choose(str(name), files, "scenario")]
    except ContentError as error:
        raise BadFile(name, str(error)) from error


def load_scenario(name: str | Path) -> Scenario:
    path = find_scenario(name)
    scenario = read_scenario(path).scenario
    remember_path(path)
    return scenario


def remember_path(path: Path) -> None:
    _origins[id_of(path)] = path.absolute()


def path_of_scenario(id: str) -> Path | None:
    """The file from which a scenario in play can be read again."""
    return _origins.get(id) or scenario_files().get(id)


def all_scenarios() -> tuple[list[Scenario], list[BadFile]]:
    """Every scenario that opens, in the picker's order, and what is wrong with the rest."""
    scenarios, faults = [], []
    for listed in list_files():
        try:
            if listed.fault:
                raise listed.fault
            scenarios.append(read_scenario(listed.path).scenario)
        except BadFile as fault:
            if not listed.is_part:
                faults.append(fault)
    return scenarios, faults


def read_scenario(path: Path) -> LoadedScenario:
    """Raises `BadFile` with every problem that can be found in the scenario and its map."""
    parts: dict[Path, LoadedScenario] = {}

    def read_part(part: ScenarioSource) -> Scenario:
        return parts.setdefault(part.path.resolve(), _read(part)).scenario

    loaded = _read(source := ScenarioSource(path, read_part))
    if emblems := tuple(sorted(set(source.emblems.values()))):
        loaded = loaded._replace(scenario=msgspec.structs.replace(loaded.scenario, emblems=emblems))
    if parts and len(msgspec.json.encode(loaded.scenario)) > MOST_MEGABYTES_WITH_PARTS * 1_000_000:
        cause = f"comes to more than {MOST_MEGABYTES_WITH_PARTS} MB with its parts, too much to save in play."
        raise BadFile(path, f"{cause} Use smaller pictures in their maps, or fewer parts.")
    return loaded._replace(parts=tuple(parts.items()), files=source.files)


def _read(source: ScenarioSource) -> LoadedScenario:
    file, emblems = TomlFile.read(source.path), OwnEmblems(source)
    try:
        rules = _rule_set_name(file)
        decoder = LenientDecoder(find("content", rules, "reader:SCHEMA"), emblems.in_table(file.table))
    except ContentError as error:
        raise BadFile(file.path, *file.messages(error.problems)) from error
    problems, loaded_map = list(decoder.problems), _NO_MAP
    file_errors: list[BadFile] = []
    try:
        if isinstance(map := decoder.value.map if decoder.value else file.table.get("map"), str):
            loaded_map = emblems.in_map(source.map(map))
    except ContentError as error:
        problems += error.problems
    except BadFile as fault:
        file_errors.append(fault)
    try:
        if decoder.value:
            build = find("content", rules, "reader:build")
            scenario = build(id_of(source.path), decoder.value, loaded_map, source)
            scenario = with_story(scenario, decoder.value)
            if not problems and not file_errors:
                feats = feats_of(scenario, decoder.value)
                return LoadedScenario(
                    _validated(scenario), loaded_map.warnings, (), feats, (*emblems.warnings,)
                )
    except ContentError as error:
        later = decoder.without_knock_ons(error.problems)
        problems += (problem for problem in later if loaded_map is not _NO_MAP or _holds_on_any_map(problem))
    except BadFile as fault:
        if loaded_map is not _NO_MAP:
            file_errors.append(fault)
    if len(file_errors) == 1 and not problems:
        raise file_errors[0]
    others = (f"{Path(error.path).name}: {problem}" for error in file_errors for problem in error.problems)
    raise BadFile(file.path, *file.messages(problems), *others)


def _rule_set_name(file: TomlFile) -> str:
    if isinstance(format := file.table.get("format"), int) and format > FORMAT:
        cause = f"is in scenario format {format}, and this game reads up to {FORMAT}"
        raise ContentError(f"{cause}. Update the game.")
    if "rules" not in file.table:
        first = next(iter(listings()))
        cure = f'If it is a scenario, and not a file that one names, begin it with: rules = "{first}"'
        raise ContentError(f"does not say which rules it uses. {cure}")
    return choose(str(file.table["rules"]), listings(), "rule set")


def _validated(scenario: Scenario) -> Scenario:
    """The opening must pass the checks of a save, or the game could be played but never loaded.

    The scenario comes back in the order that it will have when a save of it is opened.
    """
    try:
        scenario = with_sorted_keys(scenario, type(scenario))
        state = rules_for(scenario).opening(scenario).state
        if fault := next(validation.faults(scenario, state), None):
            raise ContentError(f"{fault}. Correct that.")
        rules_for(scenario).restore(scenario, state)
    except (ValueError, msgspec.ValidationError) as error:
        raise ContentError(f"{error}. Correct its forces.") from error
    return scenario


def _holds_on_any_map(problem: Problem) -> bool:
    """Hexes, places and areas cannot be checked while the map is unreadable."""
    return problem.about is not None and " the map" not in problem.words
