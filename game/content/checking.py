"""What `deeping check` and the picker say of a scenario that opens."""

from pathlib import Path

from game.content.critique import map_doubts, scenario_doubts
from game.content.critique.emblems import emblem_doubts
from game.content.scenarios import LoadedScenario
from game.content.toml_file import TomlFile


def warnings_for(path: Path, loaded: LoadedScenario) -> list[str]:
    file, scenario = TomlFile.read(path), loaded.scenario
    of_map = (*loaded.warnings, *map_doubts(scenario.board, scenario))
    return [
        *file.told([*scenario_doubts(scenario), *emblem_doubts(file)]),
        *(f"{file.table.get('map')}: {it}" for it in of_map),
        *(f"{part.name}: {it}" for part, read in loaded.parts for it in warnings_for(part, read)),
    ]
