"""Diagrams of the battle rules."""

from msgspec.structs import replace

from game.rules.battle import movement
from game.rules.battle.fire import Fire
from game.rules.battle.gates import Batter
from game.rules.battle.line_of_sight import sight as line_of_sight
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.position import Ladder
from game.rules.battle.units import stacking_fault
from game.ui.battle import ability_diagrams, highlights
from game.ui.battle.diagram_battles import (
    OPEN,
    RULES,
    SIDES,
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

_UNSEEN = (10, 8, 24, 150)


def stacking(canvas: Canvas) -> None:
    stacks = {
        at(2, 1): ("spearmen", "archers"),
        at(5, 1): ("riders", "horse-archers"),
        at(8, 1): ("axemen", "archers", "leader"),
        at(2, 4): ("spearmen", "axemen"),
        at(6, 4): ("riders", "archers"),
        at(9, 4): ("axemen",) * 4,
    }
    units = [stock_unit(type, hex) for hex, types in stacks.items() for type in types]
    battle = staged(board(*[OPEN] * 5), [], units)
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    for hex in stacks:
        stack = battle.stack(hex)
        classes = " + ".join(unit.kind for unit in stack)
        is_legal = not stacking_fault(stack, SIDES[1].stack)
        verdict = "allowed" if is_legal else "over a limit of 3" if len(stack) > 3 else "not allowed"
        view.tag(f"{classes}: {verdict}", hex, theme.GREEN if is_legal else theme.BRIGHT_RED)


def zones(canvas: Canvas) -> None:
    garrison = [
        stock_unit("riders", at(2, 2)),
        stock_unit("spearmen", at(5, 4)),
        stock_unit("axemen", at(9, 2), disrupted_until=9),
    ]
    battle = staged(board(OPEN, OPEN, OPEN, WALL, OPEN), [stock_unit("orcs", at(5, 3))], garrison)
    view = draw_field(canvas, battle)
    view.tint(battle.zones("garrison"), theme.palette.danger, is_striped=True)
    draw_units(view, battle)
    view.tag("In no zone", at(5, 1))


def reach(canvas: Canvas) -> None:
    land = board(OPEN, "..w.........", ".ww.........", OPEN, OPEN)
    battle = staged(land, [stock_unit("orcs", at(4, 3))], [stock_unit("spearmen", at(7, 3))])
    view, orcs, stops = draw_field(canvas, battle), battle.army("host"), battle.zones("garrison")
    hexes = movement.destinations(battle, orcs, movement.reach(battle, orcs))
    view.tint((hex for hex in hexes if hex not in stops), theme.palette.reach)
    view.tint((hex for hex in hexes if hex in stops), theme.palette.stop)
    view.tint(stops, theme.palette.danger, is_striped=True)
    view.outline({*hexes, at(4, 3)}, theme.TEXT)
    draw_units(view, battle, "host0")
    highlights.draw_action(view, battle, Move(("host0",), at(7, 2)), theme.TEXT)


def sight(canvas: Canvas) -> None:
    land, eye = board(OPEN, "....w..v....", OPEN, "WWWWWWWTWWWW", OPEN), at(5, 4)
    battle = staged(
        land, [stock_unit("orcs", at(5, 1)), stock_unit("orcs", at(3, 1))], [stock_unit("archers", eye)]
    )
    view = draw_field(canvas, battle)
    seen = {hex for hex in land.terrain if hex == eye or line_of_sight(battle.ground, eye, hex).is_clear}
    view.tint(land.terrain.keys() - seen, _UNSEEN)
    draw_units(view, battle, "garrison0")
    for orc in battle.army("host"):
        colour = theme.TEXT if orc.hex in seen else theme.BRIGHT_RED
        view.arrow_between(view.centre(eye), view.centre(orc.hex), colour)


def cover(canvas: Canvas) -> None:
    host = [stock_unit("orc-archers", hex) for hex in (at(2, 1), at(2, 1), at(8, 5), at(8, 5))]
    garrison = [stock_unit("spearmen", at(3, 3)), stock_unit("spearmen", at(7, 3))]
    battle = staged(board(OPEN, OPEN, WALL, OPEN, OPEN), host, garrison, "fire")
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    draw_odds(view, battle, Fire(("host0", "host1"), at(3, 3)), at(3, 3), "Cover: {}, {}")
    draw_odds(view, battle, Fire(("host2", "host3"), at(7, 3)), at(7, 1), "No cover: {}, {}")


def ladders(canvas: Canvas) -> None:
    feet, top = (at(4, 2), at(5, 2)), at(4, 3)
    host = [*(stock_unit("uruk-hai", foot) for foot in feet), stock_unit("orcs", at(8, 2), has_ladder=True)]
    battle = staged(board(OPEN, OPEN, WALL, OPEN, OPEN), host, [stock_unit("spearmen", top)], "melee")
    battle.state.ladders = tuple(Ladder(foot, top, "host") for foot in feet)
    battle.state.fallen_ladders = (at(2, 1),)
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    RULES.check(battle, assault := Melee(("host0", "host1"), top))
    if odds := RULES.odds(battle, assault):
        view.tag("\n".join([odds.headline, *map(": ".join, odds.factors)]), top, style=theme.BODY)
    view.tag("A carrier, who has yet to raise it", at(8, 3))
    view.tag("Thrown down", at(1, 1))


def gate(canvas: Canvas) -> None:
    gates = [(at(3, 2), at(3, 3)), (at(8, 2), at(8, 3))]
    land = board(OPEN, OPEN, "WWTWTWWTWTWW", OPEN, OPEN, gates=gates)
    host = [stock_unit("ram", at(3, 2)), stock_unit("wolf-riders", at(7, 1))]
    battle = staged(land, host, [stock_unit("guards", at(3, 3))], "melee")
    shut, broken = battle.state.gates
    battle.state.gates = replace(shut, points=shut.points - 1), replace(broken, points=0)
    battle.rebuild_ground()
    view = draw_field(canvas, battle)
    draw_units(view, battle)
    draw_odds(view, battle, Batter("host0", at(3, 3)), at(3, 3), "Each swing: {} {}")
    highlights.draw_action(view, battle, Move(("host1",), at(8, 5)), theme.TEXT)


def culvert(canvas: Canvas) -> None:
    brook, hex = ".....~......", at(5, 3)
    host = [stock_unit("orcs", hex.below, has_blasting_fire=True)]
    land = board(brook, brook, "WWWWWCWWWWWW", brook, brook)
    battle = staged(land, host, [stock_unit("spearmen", hex), stock_unit("axemen", at(5, 4))])
    view = draw_field(canvas, battle)
    view.ring(battle.ground.mouths(hex), theme.BRIGHT_GOLD)
    draw_units(view, battle)
    view.tag("Outer mouth", at(3, 1))
    view.tag("Inner mouth", at(5, 4))


DIAGRAMS = (stacking, zones, reach, sight, cover, ladders, gate, culvert, *ability_diagrams.DIAGRAMS)
