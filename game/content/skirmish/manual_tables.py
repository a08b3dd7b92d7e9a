"""Builds the tables of docs/skirmish-rules.md from the game's data."""

from itertools import groupby

from game.content import cast
from game.content.manual_tables import Rows, notes
from game.content.schema import FORMAT
from game.content.skirmish.figure_types import stock_armoury
from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.skirmish.abilities import RULES, TEXTS
from game.rules.skirmish.figure_design import RACES
from game.rules.skirmish.options import OPTIONS
from game.rules.skirmish.spells import MOST_POWER, SPELLS

_MOVES = {"still": "none", "one": "1 hex", "two": "2 hexes", "half": "half MA", "full": "MA"}
_TURNS = ("none", "one turn", "two turns")


def options() -> Rows:
    yield "", "Option", "Furthest move", "What it allows"
    for footing, group in groupby(OPTIONS.values(), lambda option: option.footing):
        yield "", f"**{footing.capitalize()}**", "", ""
        for option in group:
            yield option.letter, option.title, _MOVES[option.band], option.text


def weapons() -> Rows:
    yield "Weapon", "Damage", "ST", "Notes"
    for weapon in stock_armoury(FORMAT).weapons.values():
        kind = notes(
            (weapon.kind == "staff", "wizards"),
            (weapon.kind == "natural", "beasts and monsters"),
            (weapon.kind == "pole", "pole"),
            (weapon.can_be_thrown, "thrown"),
            (weapon.hands == 2, "two hands"),
            (weapon.reach > 1, f"reaches {weapon.reach} hexes"),
            (weapon.blows > 1, f"{weapon.blows} blows"),
            (weapon.is_cast_only, "not for points"),
        )
        reloading = f"{_TURNS[weapon.reload]} to reload, or {_TURNS[weapon.reload - 1]}"
        quick = reloading if weapon.reload else "a second arrow"
        rate = weapon.quick_dx, f"{quick} from adjDX {weapon.quick_dx}"
        yield weapon.name, weapon.damage, weapon.st or "", notes((kind, kind), rate, between="; ")


def protection() -> Rows:
    yield "Protection", "Stops", "DX", "MA"
    for worn in stock_armoury(FORMAT).protections.values():
        penalty = f"−{-worn.dx}{' while ready' if worn.is_shield else ''}" if worn.dx else ""
        yield worn.name, worn.stops, penalty, worn.ma or ""


def spells() -> Rows:
    yield "Spell", "IQ", "ST", "Upkeep", "Effect"
    for spell in SPELLS.values():
        cost = f"{spell.cost} to {spell.cost * MOST_POWER}" if spell.kind == "missile" else spell.cost
        yield spell.name, spell.iq, cost, spell.upkeep or "", spell.text


def abilities() -> Rows:
    yield "Ability", "Who", "On hexes"
    for ability, text in TEXTS.items():
        names = ", ".join(member.name for member in cast.members().values() if ability in member.abilities)
        yield f'<a id="{RULES[ability]}"></a>{ABILITY_NAMES[ability]}', names, text


def races() -> Rows:
    yield "Race", "Least ST", "Least DX", "Least IQ", "Points in all"
    yield from RACES.values()
