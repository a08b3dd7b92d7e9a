"""Diagrams of the rules for engines, abilities and deeds."""

from msgspec.structs import replace

from game.rules.battle import uncertain_help
from game.rules.battle.burning import Quench, ThrowFire
from game.rules.battle.catapults import Bombard
from game.rules.battle.deeds import UseDeed, result_of
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.oil import Pour
from game.rules.battle.position import Blaze, Ladder
from game.rules.battle.rally import Rally
from game.rules.battle.shoring import Shore
from game.rules.battle.units import Deed
from game.rules.hexes import distance
from game.rules.odds import percent
from game.rules.text import capital
from game.ui.battle import pieces
from game.ui.battle.diagram_battles import (
    OPEN,
    RULES,
    WALL,
    draw_field,
    draw_odds,
    draw_units,
    staged,
    stock_unit,
)
from game.ui.manual.diagram_boards import at, board
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas

_WALLED = (OPEN, OPEN, OPEN, WALL, OPEN)


def catapults(canvas: Canvas) -> None:
    host = [stock_unit("catapult", at(1, 1)), stock_unit("catapult", at(9, 1))]
    battle = staged(board(*_WALLED), host, [stock_unit("spearmen", at(8, 4))], "fire")
    battle.state.battered, battle.state.breached = ((at(3, 4), 1),), (at(6, 4),)
    battle.rebuild_ground()
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    draw_odds(view, battle, Bombard("host0", at(3, 4), "wall"), at(3, 4), "At the wall: {} {}")
    draw_odds(view, battle, Bombard("host1", at(8, 4)), at(9, 4), "At troops: {}, {}")
    view.tag("A breach", at(6, 2))


def fire_shot(canvas: Canvas) -> None:
    host, garrison = (
        [stock_unit("catapult", at(1, 1), abilities=("catapult", "fire-shot"))],
        [stock_unit("axemen", at(7, 4))],
    )
    battle = staged(board(OPEN, WALL, OPEN, "...v..v...v.", OPEN), host, garrison, "fire")
    battle.state.fires = Blaze(at(6, 4), 3), Blaze(at(10, 4), 0)
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    draw_odds(view, battle, ThrowFire("host0", at(3, 4)), at(3, 4), "Alight on {}")
    battle.state.side, battle.state.phase = "garrison", "melee"
    draw_odds(view, battle, Quench("garrison0", at(6, 4)), at(7, 4), "Put out on {}")
    view.tag("Burnt out", at(10, 4))


def siege_towers(canvas: Canvas) -> None:
    foot, top = at(3, 3), at(3, 4)
    host = [
        *(stock_unit("uruk-hai", foot) for _ in range(2)),
        stock_unit("siege-tower", foot, is_docked=True),
    ]
    battle = staged(
        board(*_WALLED), [*host, stock_unit("siege-tower", at(8, 3))], [stock_unit("spearmen", top)], "melee"
    )
    battle.state.ladders = (Ladder(foot, top, "host", tower="host2"),)
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    if odds := RULES.odds(battle, Melee(("host0", "host1"), top)):
        view.tag(f"Both fight, and no parapet counts: {odds.headline}", top)
    view.tag("It has rolled up, and docks next turn", at(8, 4))


def oil_and_shoring(canvas: Canvas) -> None:
    land = board(OPEN, OPEN, "WWWWWWWTWTWW", OPEN, OPEN, gates=[(at(8, 2), at(8, 3))])
    host = [*(stock_unit("uruk-hai", at(2, 2)) for _ in range(3)), stock_unit("ram", at(8, 2))]
    garrison = [
        stock_unit("spearmen", at(2, 3), abilities=("oil",)),
        stock_unit("guards", at(8, 3), abilities=("shoring",)),
    ]
    battle = staged(land, host, garrison, "melee")
    battle.state.side, battle.state.gates = "garrison", (replace(battle.state.gates[0], points=2),)
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    draw_odds(view, battle, Pour("garrison0", at(2, 2)), at(2, 4), "Oil: {}, whatever the armour")
    draw_odds(view, battle, Shore("garrison1", at(8, 2)), at(8, 4), "Shored on {}")


def charge(canvas: Canvas) -> None:
    host = [stock_unit("riders", at(col, 3), abilities=("charge",), is_charging=True) for col in (3, 8)]
    battle = staged(
        board(*[OPEN] * 5), host, [stock_unit("axemen", at(4, 3)), stock_unit("spearmen", at(9, 3))], "melee"
    )
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    for riders, col in zip(battle.army("host"), (4, 9), strict=True):
        view.arrow_between(view.centre(at(col - 3, 3)), view.centre(riders.hex), theme.TEXT)
        draw_odds(view, battle, Melee((riders.id,), at(col, 3)), at(col - 1, 4), "{}: {}")


def high_ground(canvas: Canvas) -> None:
    eye, land = at(2, 3), board(OPEN, ".ss.........", ".ss.........", ".ss.........", OPEN)
    battle = staged(
        land,
        [stock_unit("orc-archers", eye, abilities=("high-ground",))],
        [stock_unit("axemen", at(6, 3))],
        "fire",
    )
    view = draw_field(canvas, battle)
    view.tint((hex for hex in land.terrain if distance(hex, eye) == 4), theme.palette.reach)
    draw_units(view, battle)
    draw_odds(view, battle, Fire(("host0",), at(6, 3)), at(7, 3), "Four hexes off: {}")


def terror(canvas: Canvas) -> None:
    host = [stock_unit("guards", at(col, 3)) for col in (2, 2, 8, 8)]
    battle = staged(
        board(*[OPEN] * 5),
        [*host, stock_unit("leader", at(8, 3))],
        [stock_unit("mumak", at(col, 3)) for col in (3, 9)],
        "melee",
    )
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    draw_odds(view, battle, Melee(("host0", "host1"), at(3, 3)), at(2, 4), "{1}, but only {0}")
    draw_odds(view, battle, Melee(("host2", "host3"), at(9, 3)), at(8, 4), "Led: {1}, so {0}")


def rally_and_deeds(canvas: Canvas) -> None:
    host = [
        stock_unit("leader", at(1, 3), grade=2, abilities=("rally",)),
        stock_unit("orcs", at(2, 3), disrupted_until=9),
        stock_unit("leader", at(8, 3), name="Hero", deed=Deed("A light", "dismay")),
        *(stock_unit("uruk-hai", at(col, 3)) for col in (1, 8)),
    ]
    battle = staged(
        board(*[OPEN] * 5), host, [stock_unit("axemen", at(9, 3)), stock_unit("spearmen", at(8, 2))], "melee"
    )
    view = draw_field(canvas, battle)
    view.ring(battle.held("garrison"), theme.BRIGHT_GOLD)
    draw_units(view, battle)
    draw_odds(view, battle, Rally("host0", at(2, 3)), at(2, 4), "Grade 2 rallies on {}")
    view.tag(capital(result_of(battle, UseDeed("host2", at(8, 3))).words), at(8, 4))


def forces_to_come(canvas: Canvas) -> None:
    riders = stock_unit("riders", at(2, 3), arrives=3, arrives_by=5, arrival_roll=4)
    choices = {
        "Either": (stock_unit("orcs", at(6, 3), has_ladder=True),) * 3,
        "or": (stock_unit("siege-tower", at(8, 3)),),
    }
    battle = staged(board(*[OPEN] * 5), [unit for units in choices.values() for unit in units], [riders])
    view, awaited = draw_field(canvas, battle), battle.scenario.roster["garrison0"]
    draw_units(view, battle)
    pieces.draw_stack(view, battle, [awaited], view.centre(awaited.hex), 0.7)
    odds = uncertain_help.chances(battle, awaited).items()
    view.tag(", ".join(f"turn {turn}: {percent(chance)}" for turn, chance in odds).capitalize(), at(2, 3))
    for words, units in choices.items():
        view.tag(words, units[0].hex)


DIAGRAMS = (
    *(catapults, fire_shot, siege_towers, oil_and_shoring),
    *(charge, high_ground, terror, rally_and_deeds, forces_to_come),
)
