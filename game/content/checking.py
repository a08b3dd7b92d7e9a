"""What `deeping check` and the picker say of a scenario that opens."""

from pathlib import Path

from game.content.critique import scenario_doubts
from game.content.scenarios import LoadedScenario
from game.content.toml_file import TomlFile


def warnings_for(path: Path, loaded: LoadedScenario) -> list[str]:
    file = TomlFile.read(path)
    of_map = (f"{file.table.get('map')}: {warning}" for warning in loaded.warnings)
    return [*file.told(scenario_doubts(loaded.scenario)), *of_map]
