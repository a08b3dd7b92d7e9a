"""Buys a side's army from its people's list, shares it among the waves, and sets it on the map."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.content.battle.armies.buying import buy
from game.content.battle.armies.counters import forces_of
from game.content.battle.armies.lists import people, unit_from
from game.content.battle.armies.task import Role, Task
from game.content.battle.generator.blueprint import Blueprint
from game.content.battle.generator.data_files import Table, folks
from game.content.battle.generator.site import LAYOUT, Site, apart
from game.rules.battle.units import Unit, stacking_fault
from game.rules.dice import draw
from game.rules.hexes import Hex
from game.rules.terrains import MASONRY

CAMP, GROUND, ROAD_IN, WAY_UP = "The camp", "The defences", "The road in", "The rear"
_WINDOW = 2  # turns by which a relief may be late
_ENGINES = ("catapults", "towers", "trebuchets")


class Counter(NamedTuple):
    force: Table  # its keys in [[forces]], but for its side and place
    unit: Unit

    @property
    def is_late(self) -> bool:
        return "turn" in self.force


def stack_limit(blueprint: Blueprint, is_attacker: bool) -> int:
    return 3 if is_attacker and blueprint.site.gates else 2


def raise_army(
    blueprint: Blueprint, is_attacker: bool, points: int, rivals: Sequence[Counter] = ()
) -> list[Counter]:
    """A commander, and troops for so many points. No hero is taken whom the rivals have."""
    recipe = blueprint.recipe
    id = recipe.attacker if is_attacker else recipe.defender
    task = task_for(blueprint, is_attacker)._replace(present=frozenset(rival.unit.name for rival in rivals))
    army = buy(people(id), points, task, draw(1_000_000, "army", recipe.seed, recipe.kind, is_attacker)).army
    grade = 2 if recipe.scale or is_attacker or recipe.kind == "field" else 1
    commander = {"type": "leader", **folks()[id].commanders[not is_attacker], "grade": grade}
    commander |= {"abilities": ["rally"], "price": 5 * (recipe.scale + 1)}
    counters = [Counter(force, unit_from(force)) for force in (commander, *forces_of(people(id), army))]
    late: Table = {"turn": blueprint.second_wave, "area": ROAD_IN}
    if not is_attacker:
        late = {"turn": blueprint.relief, "latest": blueprint.relief + _WINDOW, "area": WAY_UP}
        late["name"] = folks()[id].relief
    plain = [n for n, (_, unit) in enumerate(counters) if unit.kind in ("A", "B", "C") and _is_plain(unit)]
    every = (
        4 if is_attacker else 2 if blueprint.site.gates and not recipe.scale else 3
    )  # one in so many is late
    for number in plain[1::every] if late["turn"] else ():
        counters[number] = Counter(counters[number].force | late, counters[number].unit)
    return counters


def _is_plain(unit: Unit) -> bool:
    return not (unit.has_ladder or unit.has_blasting_fire or "oil" in unit.abilities)


def task_for(blueprint: Blueprint, is_attacker: bool) -> Task:
    recipe, site = blueprint.recipe, blueprint.site
    role: Role = "field" if recipe.kind == "field" else "besieger" if is_attacker else "garrison"
    barred = ["leaders", "oil"] * (recipe.scale == 0) + ["horse", "horse-bows"] * (role != "field")
    if recipe.scale == 0 or recipe.kind != "fortress":
        barred += _ENGINES
    elif not _has_level_approach(blueprint):
        barred.append("towers")
    has_houses = any(site.ward[hex] for hex in site.having("village"))
    return Task(role, bool(site.gates), "culvert" in site.features, has_houses, barred=tuple(barred))


def _has_level_approach(blueprint: Blueprint) -> bool:
    site = blueprint.site
    level = site.steps(blueprint.camp[:1], lambda hex: site.terrain[hex] in ("clear", "road", "bridge"))
    return sum(steps < 8 and site.touches(hex, ["wall"]) for hex, steps in level.items()) >= 4


def areas(blueprint: Blueprint) -> dict[str, list[Hex]]:
    site = blueprint.site
    found = {CAMP: blueprint.camp, GROUND: blueprint.ground}
    if blueprint.second_wave:
        found[ROAD_IN] = _room_at(site, site.muster)
    if blueprint.relief:
        found[WAY_UP] = _room_at(site, blueprint.relief_entry)
    return found


def _room_at(site: Site, entry: Hex) -> list[Hex]:
    room = site.steps([entry], lambda hex: site.is_ground(hex) and site.terrain[hex] != "dike")
    return list(room)[: 5 + 3 * site.scale]


def force_tables(blueprint: Blueprint, is_attacker: bool, counters: list[Counter]) -> list[Table]:
    """The side's [[forces]], with counters that are alike in one table."""
    side = blueprint.recipe.attacker if is_attacker else blueprint.recipe.defender
    tables: dict[str, Table] = {}
    for (force, _), hex in _deployed(blueprint, is_attacker, counters):
        first = {"side": side, "type": force["type"], "at": [], "area": CAMP if is_attacker else GROUND}
        tables.setdefault(repr(force), first | force)["at"].append(LAYOUT.name(hex))
    return list(tables.values())


def _deployed(
    blueprint: Blueprint, is_attacker: bool, counters: list[Counter]
) -> Iterator[tuple[Counter, Hex]]:
    """Blades take the best hexes, archers and leaders join them, and the rest stand where there is room."""
    site, entries, limit = blueprint.site, areas(blueprint), stack_limit(blueprint, is_attacker)
    posts = blueprint.camp if is_attacker else _posts(blueprint)
    stacks: dict[Hex, list[Unit]] = {}

    def rank(unit: Unit) -> int:
        return 3 if unit.is_leader else 2 if unit.kind == "D" else unit.is_archer

    def fits(unit: Unit, hex: Hex) -> bool:
        stack = stacks.get(hex, [])
        if not unit.goes_on_walls and site.terrain[hex] in (*MASONRY, "dike"):
            return False
        most_alike = limit - 1 if rank(unit) == 0 else 1
        alike = sum(rank(other) == rank(unit) for other in stack)
        return alike < most_alike and not stacking_fault([*stack, unit], limit)

    for counter in sorted(counters, key=lambda counter: rank(counter.unit)):
        unit = counter.unit
        if counter.is_late:
            yield counter, entries[counter.force["area"]][0]
            continue
        legal = (hex for hex in posts if not stacking_fault([*stacks.get(hex, []), unit], limit))
        hex = next((hex for hex in posts if fits(unit, hex)), None) or next(legal)
        stacks.setdefault(hex, []).append(unit)
        yield counter, hex


def _posts(blueprint: Blueprint) -> list[Hex]:
    """The first objective, and then the outer wall or, in the field, the ground round the objectives."""
    site = blueprint.site
    prizes = [site.features[role] for role in site.objectives]
    outside = site.steps([site.muster], site.is_ground)

    def claim(hex: Hex) -> tuple[bool, int]:
        if site.gates:
            is_manned = any(other in outside for other in site.around[hex])
            return not is_manned, apart(hex, prizes[0])
        return site.terrain[hex] == "stream", min(apart(hex, prize) for prize in prizes)

    return sorted(blueprint.ground, key=claim)
