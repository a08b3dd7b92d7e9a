"""Makes a recipe's battle: as the text of its files, as a scenario to play, or as a folder to keep."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from game.content.battle.generator import balance, forces, labels, words
from game.content.battle.generator.blueprint import Blueprint, make_blueprint
from game.content.battle.generator.data_files import Table, folks, roles
from game.content.battle.generator.forces import Counter
from game.content.battle.generator.recipe import Recipe
from game.content.battle.generator.site import Site
from game.content.battle.generator.tmx import map_text
from game.content.battle.generator.toml_text import toml_text
from game.content.new_scenario import write_files
from game.content.scenarios import read_scenario
from game.content.schema import FORMAT
from game.files import MAPS, BadFile
from game.rules.battle.scenario import BattleScenario

Armies = Sequence[list[Counter]]  # the attacker's, and the defender's


class Files(NamedTuple):
    code: str
    map_text: str
    scenario: Table  # all but its `map`

    @property
    def title(self) -> str:
        return str(self.scenario["title"])

    def scenario_text(self, id: str, title: str = "") -> str:
        head = f"# Generated from the code {self.code}. Edit it in any text editor, and the map in Tiled.\n"
        head += f"# After a change, press Ctrl+R in the game, or run: deeping check {id}\n\n"
        first = {"format": FORMAT, "rules": "battle", "title": "", "map": f"{id}.tmx"}
        return head + toml_text(first | self.scenario | {"title": title or self.title})

    def write(self, folder: Path, id: str) -> Path:
        """Into a folder that is there already. Returns the scenario's file."""
        for name in ("terrain.tsx", "terrain.png"):
            shutil.copyfile(MAPS / name, folder / name)
        (folder / f"{id}.tmx").write_bytes(self.map_text.encode())
        (folder / f"{id}.toml").write_bytes(self.scenario_text(id).encode())
        return folder / f"{id}.toml"


def generate(recipe: Recipe, strengths: tuple[int, int] = (100, 100)) -> Files:
    """`strengths` are the attacker's and the garrison's points, as percentages of the usual."""
    blueprint = make_blueprint(recipe)
    held = balance.garrison_points(blueprint)
    even = balance.even_points(blueprint, forces.raise_army(blueprint, False, held))
    percent = strengths[0] * (100 + balance.PERCENT_A_STEP * recipe.difficulty) // 100
    garrison = forces.raise_army(blueprint, False, held * strengths[1] // 100)
    attackers = forces.raise_army(blueprint, True, even * percent // 100, garrison)
    return files_of(recipe.code, blueprint, (attackers, garrison))


def scenario_of(recipe: Recipe, strengths: tuple[int, int] = (100, 100)) -> BattleScenario:
    return read_files(generate(recipe, strengths))


def read_files(files: Files) -> BattleScenario:
    """The files are read as any author's are, so what is played is just what would be kept."""
    try:
        with TemporaryDirectory(prefix="deeping-") as folder:
            scenario = read_scenario(files.write(Path(folder), f"battle-{files.code.lower()}")).scenario
    except OSError as error:
        cure = "Make room in the folder for temporary files."
        raise BadFile(files.title, f"cannot be made ({error.strerror}). {cure}") from error
    assert isinstance(scenario, BattleScenario)
    return scenario


def keep(recipe: Recipe, name: str) -> Path:
    """Write it among the player's scenarios, under a title of theirs. Replaces nothing."""
    files = generate(recipe)
    return write_files(
        name, lambda id, title: {f"{id}.tmx": files.map_text, f"{id}.toml": files.scenario_text(id, title)}
    )


def files_of(code: str, blueprint: Blueprint, armies: Armies) -> Files:
    site, recipe, names = blueprint.site, blueprint.recipe, words.place_names(blueprint)
    teller, worth = words.Teller(blueprint, names, armies), recipe.scale + 1
    clock = {"turns": blueprint.turns, "nightfall": blueprint.nightfall, "dawn": blueprint.dawn}
    story = teller.story()
    scenario = {
        **teller.head(),
        **{key: turn for key, turn in clock.items() if turn},
        "degrees": [10 * worth, 25 * worth],
        "garrison": recipe.defender,
        "sides": [
            _side(blueprint, seat, armies[seat], orders) for seat, orders in enumerate(teller.orders())
        ],
        "objectives": [_objective(blueprint, role, names[role]) for role in site.objectives],
        "forces": [
            table for seat in (0, 1) for table in forces.force_tables(blueprint, not seat, armies[seat])
        ],
        "story": story,
        "epilogues": teller.epilogues(story),
    }
    places = {
        names[role]: hex
        for role, hex in site.features.items()
        if role in site.objectives or roles()[role].is_place
    }
    return Files(code, map_text(site, places, forces.areas(blueprint), _lettering(site, names)), scenario)


def _objective(blueprint: Blueprint, role: str, name: str) -> Table:
    """The first pays by the turn, whatever it is, so that the defender cannot simply wait at the back."""
    site, worth = blueprint.site, blueprint.recipe.scale + 1
    income = worth + bool(site.gates) if role == site.objectives[0] else roles()[role].points_per_turn
    objective = {"place": name, "points": roles()[role].points * worth, "points_per_turn": income}
    return {key: value for key, value in objective.items() if value} | {"held_by": blueprint.recipe.defender}


def _side(blueprint: Blueprint, seat: int, counters: list[Counter], orders: str) -> Table:
    id = blueprint.recipe.defender if seat else blueprint.recipe.attacker
    folk = folks()[id]
    side: Table = {"id": id, "name": folk.name, "people": id, "colour": folk.colour, "badge": folk.badge}
    side |= {"orders": orders, "stack": forces.stack_limit(blueprint, not seat)}
    side["break_point"] = words.break_point(counters, not seat)
    if not seat and folk.cunning and "culvert" in blueprint.site.features:
        side["cunning"] = folk.cunning + blueprint.recipe.scale
    return side


def _lettering(site: Site, names: dict[str, str]) -> list[labels.Lettering]:
    wanted = [
        labels.Lettering(
            names[role], hex, min(roles()[role].label, 1 + bool(site.scale)), roles()[role].lies_on
        )
        for role, hex in site.features.items()
    ]
    wanted.sort(key=lambda label: label.text not in [names[role] for role in site.objectives])
    return labels.placed(
        site, [labels.Lettering(names["place"], site.rear, 2 + bool(site.scale), is_title=True), *wanted]
    )
