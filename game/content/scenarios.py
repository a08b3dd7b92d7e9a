"""Finding scenarios, and reading one with its map."""

from inspect import signature
from pathlib import Path
from typing import NamedTuple

from game.content.forms import Slip, choose, fill, read_toml
from game.content.readers import READERS
from game.content.source import Source
from game.files import MAPS, BadFile, home
from game.rules.catalogue import RULE_SETS
from game.rules.ruleset import Scenario

FORMAT = 1


class LoadedScenario(NamedTuple):
    scenario: Scenario
    order: int
    warnings: tuple[str, ...]


def scenario_files() -> dict[str, Path]:
    """The bundled scenarios and then the player's own, by id. A bundled id is never displaced."""
    files: dict[str, Path] = {}
    for path in (*sorted(MAPS.glob("*.toml")), *sorted((home() / "scenarios").rglob("*.toml"))):
        files.setdefault(path.stem, path)
    return files


def find_scenario(name: str | Path) -> Path:
    """The file for an id, or the path itself."""
    path, files = Path(name), scenario_files()
    if str(name) in files:
        return files[str(name)]
    if path.suffix.lower() == ".toml":
        return path
    if path.suffix:
        raise BadFile(path, "is not a map (.tmx), a scenario (.toml) or a save (.json). Name one of those.")
    try:
        return files[choose(str(name), files, "scenario")]
    except Slip as slip:
        raise BadFile(name, str(slip)) from slip


def read_scenario(path: Path) -> LoadedScenario:
    return _read(Source(path, lambda part: _read(part).scenario))


def _read(source: Source) -> LoadedScenario:
    path = source.path
    table = read_toml(path)
    try:
        if isinstance(format := table.get("format"), int) and format > FORMAT:
            raise Slip(
                f"is in scenario format {format}, and this game reads up to {FORMAT}. Update the game."
            )
        if "rules" not in table:
            raise Slip('does not say which rules it uses. Begin it with: rules = "battle"')
        rules = choose(str(table["rules"]), READERS, "rule set")
        form_type, build = READERS[rules]
        form = fill(form_type, table)
        land = source.map(form.map)
        given = (path.stem, form, land, source)
        scenario = build(*given[: len(signature(build).parameters)])
    except Slip as slip:
        raise BadFile(path, str(slip)) from slip
    try:
        RULE_SETS[rules].restore(scenario, RULE_SETS[rules].opening(scenario).state)
    except ValueError as error:
        raise BadFile(path, f"{error}. Correct its forces.") from error
    return LoadedScenario(scenario, form.order, land.warnings)


def load_scenario(name: str | Path) -> Scenario:
    return read_scenario(find_scenario(name)).scenario


def all_scenarios() -> tuple[list[Scenario], list[BadFile]]:
    """Every scenario that opens, in the picker's order, and what is wrong with the rest."""
    loaded, faults = [], []
    for path in scenario_files().values():
        try:
            loaded.append(read_scenario(path))
        except BadFile as fault:
            faults.append(fault)
    return [it.scenario for it in sorted(loaded, key=lambda it: it.order)], faults
