"""The tables of the skirmish rules."""

from itertools import groupby

from game.content.manual_tables import Rows, notes
from game.content.skirmish.reader import stock_armoury
from game.rules.skirmish.figure_design import RACES
from game.rules.skirmish.options import OPTIONS
from game.rules.skirmish.spells import MOST_POWER, SPELLS

_MOVES = {"still": "none", "one": "1 hex", "two": "2 hexes", "half": "half MA", "full": "MA"}
_TURNS = ("none", "one turn", "two turns")


def options() -> Rows:
    yield "", "Option", "Furthest move", "What it allows"
    for footing, group in groupby(OPTIONS.values(), lambda it: it.footing):
        yield "", f"**{footing.capitalize()}**", "", ""
        for it in group:
            yield it.letter, it.title, _MOVES[it.band], it.text


def weapons() -> Rows:
    yield "Weapon", "Damage", "ST", "Notes"
    for it in stock_armoury().weapons.values():
        kind = notes(
            (it.kind == "staff", "wizards"),
            (it.kind == "natural", "beasts and monsters"),
            (it.kind == "pole", "pole"),
            (it.can_be_thrown, "thrown"),
            (it.hands == 2, "two hands"),
        )
        quick = (
            f"{_TURNS[it.reload]} to reload, or {_TURNS[it.reload - 1]}" if it.reload else "a second arrow"
        )
        rate = it.quick_dx, f"{quick} from adjDX {it.quick_dx}"
        yield it.name, it.damage, it.st or "", notes((kind, kind), rate, between="; ")


def protection() -> Rows:
    yield "Protection", "Stops", "DX", "MA"
    for it in stock_armoury().protections.values():
        yield it.name, it.stops, notes((it.dx, f"−{-it.dx}" + " while ready" * it.is_shield)), it.ma or ""


def spells() -> Rows:
    yield "Spell", "IQ", "ST", "Upkeep", "Effect"
    for it in SPELLS.values():
        cost = f"{it.cost} to {it.cost * MOST_POWER}" if it.kind == "missile" else it.cost
        yield it.name, it.iq, cost, it.upkeep or "", it.text


def races() -> Rows:
    yield "Race", "Least ST", "Least DX", "Least IQ", "Points in all"
    yield from RACES.values()
