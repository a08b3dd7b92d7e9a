"""Figures as players and authors describe them, and the rules for building one by points."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.rules.cast_abilities import CastAbility
from game.rules.hexes import Hex, Record
from game.rules.refusals import Reason, RuleId
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.spells import SPELLS
from game.rules.skirmish.weapons import HANDS, WEAPON_ST, Protection, Weapon

POINTS = RuleId("skirmish-points")
EQUIPMENT = RuleId("skirmish-equipment")
SPELL_LISTS = RuleId("skirmish-spell-lists")

MA = 10
MOST_WEAPONS = 3
LONGEST_NAME = 24


class Race(NamedTuple):
    """The least ST, DX and IQ that one of its people has, and the points that a beginner has in all."""

    name: str
    st: int
    dx: int
    iq: int
    points: int = 32


RACES = {
    "man": Race("Man", 8, 8, 8),
    "dwarf": Race("Dwarf", 10, 6, 8),
    "elf": Race("Elf", 6, 10, 8),
    "hobbit": Race("Hobbit", 4, 12, 8, 30),
    "orc": Race("Orc", 8, 8, 8),
    "goblin": Race("Goblin", 6, 8, 10),
}
SEE_IN_DARK = ("dwarf", "orc", "goblin")


class Design(Record, frozen=True, kw_only=True):
    """A figure before it takes the field. Its first weapon is ready, and its shield if a hand is free."""

    name: str
    race: str = "man"
    st: int
    dx: int
    iq: int
    weapons: tuple[str, ...] = ()
    armour: str = ""
    shield: str = ""
    spells: tuple[str, ...] = ()
    emblem: str = ""
    colour: str = ""
    # Only a scenario can give these.
    ma: int = MA
    hide: int = 0
    is_large: bool = False
    is_fireproof: bool = False
    is_aquatic: bool = False  # it lives in the water, and never leaves it
    sees_in_dark: bool = False
    light: int = 0  # how many hexes its torch lights
    abilities: tuple[CastAbility, ...] = ()


class Armoury(NamedTuple):
    """What there is to be had, by id."""

    weapons: Mapping[str, Weapon]
    protections: Mapping[str, Protection]

    def name(self, item: str) -> str:
        return (self.weapons.get(item) or self.protections[item]).name


def points_left(design: Design) -> int:
    return RACES[design.race].points - design.st - design.dx - design.iq


def faults(design: Design, armoury: Armoury) -> list[Reason]:
    """All that keeps a player's design out of the arena. Points may be left unspent."""
    return [*_point_faults(design), *kit_faults(design, armoury), *_load_faults(design, armoury)]


def _point_faults(design: Design) -> Iterator[Reason]:
    if not 0 < len(design.name.strip()) <= LONGEST_NAME:
        yield Reason(f"A figure needs a name of 1 to {LONGEST_NAME} letters.", POINTS)
    race = RACES.get(design.race)
    if race is None:
        yield Reason(f"There is no race called {design.race!r}.", POINTS)
        return
    scores = ("ST", design.st, race.st), ("DX", design.dx, race.dx), ("IQ", design.iq, race.iq)
    for what, has, least in scores:
        if has < least:
            yield Reason(f"Every {race.name.lower()} has {what} {least} or more.", POINTS)
    if (spent := race.points - points_left(design)) > race.points:
        yield Reason(f"ST, DX and IQ come to {spent} points, and the most is {race.points}.", POINTS)
    if design.ma != MA or design.hide or design.is_large or design.is_fireproof:
        yield Reason("Points cannot buy a monster’s speed, hide or size.", POINTS)
    has_bought_eyes = design.sees_in_dark and design.race not in SEE_IN_DARK
    if design.abilities or design.light or design.is_aquatic or has_bought_eyes:
        yield Reason("Points cannot buy abilities, a torch, night eyes or a life in water.", POINTS)


def kit_faults(design: Design, armoury: Armoury) -> Iterator[Reason]:
    """What is wrong with the arms and spells of any figure, hero and monster included."""
    for id in design.weapons:
        if id not in armoury.weapons:
            yield Reason(f"There is no weapon called {id!r}.", EQUIPMENT)
        elif (weapon := armoury.weapons[id]).st > design.st:
            yield Reason(f"The {weapon.name} needs ST {weapon.st}.", WEAPON_ST)
    for id, what in ((design.armour, "armour"), (design.shield, "shield")):
        protection = armoury.protections.get(id)
        if id and (protection is None or protection.is_shield != (what == "shield")):
            yield Reason(f"There is no {what} called {id!r}.", EQUIPMENT)
    for id, times in Counter(design.spells).items():
        if id not in SPELLS:
            yield Reason(f"There is no spell called {id!r}.", SPELL_LISTS)
        elif SPELLS[id].iq > design.iq:
            yield Reason(f"{SPELLS[id].name} needs IQ {SPELLS[id].iq}.", SPELL_LISTS)
        elif times > 1:
            yield Reason(f"{SPELLS[id].name} is listed twice.", SPELL_LISTS)
    if len(design.spells) > design.iq:
        yield Reason(f"A wizard of IQ {design.iq} knows at most {design.iq} spells.", SPELL_LISTS)


def _load_faults(design: Design, armoury: Armoury) -> Iterator[Reason]:
    weapons = [armoury.weapons[id] for id in design.weapons if id in armoury.weapons]
    if len(design.weapons) > MOST_WEAPONS:
        yield Reason(f"A figure carries at most {MOST_WEAPONS} weapons.", EQUIPMENT)
    if design.shield and weapons and all(weapon.hands == 2 for weapon in weapons):
        yield Reason(f"The {weapons[0].name} needs both hands, which leaves none for a shield.", HANDS)
    worn = [armoury.protections[id] for id in (design.armour, design.shield) if id in armoury.protections]
    prized = [weapon.name for weapon in weapons if weapon.is_cast_only]
    for name in prized + [protection.name for protection in worn if protection.is_cast_only]:
        yield Reason(f"Points cannot buy {name}.", EQUIPMENT)
    for weapon in weapons:
        if weapon.kind == "natural":
            yield Reason(f"Only a beast or monster has the {weapon.name}.", EQUIPMENT)
        if weapon.kind == "staff" and not design.spells:
            yield Reason(f"Only a wizard carries the {weapon.name}.", EQUIPMENT)


def build_figure(design: Design, armoury: Armoury, id: str, side: str, hex: Hex, facing: int = 0) -> Figure:
    """The figure for a design whose kit has no faults."""
    weapon, *carried = design.weapons or ("",)
    is_slung = bool(design.shield and weapon and armoury.weapons[weapon].hands == 2)
    most_ma = armoury.protections[design.armour].ma if design.armour else None
    return Figure(
        id=id,
        side=side,
        name=design.name,
        st=design.st,
        dx=design.dx,
        iq=design.iq,
        ma=min(design.ma, most_ma or design.ma),
        armour=design.armour,
        hide=design.hide,
        is_large=design.is_large,
        is_fireproof=design.is_fireproof,
        is_aquatic=design.is_aquatic,
        sees_in_dark=design.sees_in_dark,
        light=design.light,
        abilities=design.abilities,
        is_wizard=bool(design.spells),
        spells=design.spells,
        emblem=design.emblem or ("wizard" if design.spells else design.race),
        colour=design.colour,
        hex=hex,
        facing=facing,
        weapon=weapon,
        shield="" if is_slung else design.shield,
        carried=(*carried, design.shield) if is_slung else tuple(carried),
        is_weak=design.st <= WEAK_ST,
    )
