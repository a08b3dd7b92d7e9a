"""The tables of the battle rules."""

from game.content.battle.armies.lists import SHELVES, people, people_ids, shelf_of
from game.content.battle.troops import stock_types
from game.content.manual_tables import Rows
from game.rules.battle import tables
from game.rules.battle.abilities import ABILITIES
from game.rules.battle.deeds import EFFECTS
from game.rules.battle.units import CLASS_NAMES, Deed
from game.rules.terrains import TERRAINS


def units() -> Rows:
    yield "Unit", "Class", "Attack", "Armour", "MP", "Fire", "Range"
    for unit in sorted(stock_types().values(), key=lambda unit: unit.kind):
        attack, armour = (unit.attack, unit.armour) if unit.armour else ("", "")
        kind = f"{unit.kind}, {CLASS_NAMES[unit.kind]}"
        yield unit.name, kind, attack, armour, unit.move, unit.fire or "", unit.range or ""


def engines() -> Rows:
    yield "Unit", "Hit points", "Price", "Abilities"
    for unit in stock_types().values():
        if unit.abilities:
            abilities = ", ".join(ABILITIES[ability].title for ability in unit.abilities)
            yield unit.name, unit.hit_points or "", unit.price or "", abilities


def army_lists() -> Rows:
    yield "People", *SHELVES
    for listed in map(people, people_ids()):
        items = listed.items.values()
        shelves = (
            (f"{item.name} {item.cost}" for item in items if shelf_of(item) == shelf) for shelf in SHELVES
        )
        yield listed.name, *map(", ".join, shelves)


def deeds() -> Rows:
    yield "Effect", "Phase", "With a strength of 2 and a reach of 3"
    for name, effect in EFFECTS.items():
        yield name, effect.phase.capitalize(), effect.summary(Deed("", name, 2, 3))


def terrain() -> Rows:
    alike: dict[tuple[str, str, str], list[str]] = {}
    for name, kind in TERRAINS.items():
        who: str = "foot and leaders" if kind.open_to == "foot" else kind.open_to
        row = str(kind.troop_cost() or "closed"), who, "yes" if kind.blocks_sight else "no"
        alike.setdefault(row, []).append(name)
    yield "Terrain", "MP", "Open to", "Blocks sight"
    for row, names in sorted(alike.items()):
        yield ", ".join(names), *row


def results() -> Rows:
    yield "Die", *tables.COLUMNS
    for die, row in enumerate(tables.RESULTS, 1):
        yield die, *row
