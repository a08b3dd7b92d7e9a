"""Diagrams of the battle rules. Isengard comes from the top, and Rohan holds the wall."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.content.battle.troops import stock_types, unit_of
from game.rules.battle import movement
from game.rules.battle.fire import Fire
from game.rules.battle.gates import Batter
from game.rules.battle.line_of_sight import sight as line_of_sight
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.position import Battle, Ladder, Phase
from game.rules.battle.rules import BattleRules
from game.rules.battle.scenario import Army, BattleScenario
from game.rules.battle.units import Unit, stacking_fault
from game.rules.board import Board
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.ui.battle import highlights, pieces
from game.ui.manual.diagram_boards import at, board, painted
from game.ui.map.map_view import MapView
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas

_RULES = BattleRules()
_SIDES = (
    Army(id="host", name="Isengard", colour="#2c2a31", stack=3, break_point=99, cunning=1),
    Army(id="garrison", name="Rohan", colour="#2f6b40", stack=3, break_point=99),
)
_OPEN = "............"
_WALL = "WWWWWWWWWWWW"
_UNSEEN = (10, 8, 24, 150)


def _unit(type: str, hex: Hex, **changes: object) -> Unit:
    return replace(unit_of(stock_types()[type]), hex=hex, **changes)


def _battle(land: Board, host: Sequence[Unit], garrison: Sequence[Unit], phase: Phase = "move") -> Battle:
    """It is the host's turn. Units are named host0, host1 and so on."""
    armies = {"host": host, "garrison": garrison}
    units = tuple(replace(unit, id=f"{id}{n}", side=id) for id in armies for n, unit in enumerate(armies[id]))
    scenario = BattleScenario(
        id="", title="", sides=_SIDES, board=land, units=units, garrison="garrison", turns=9, degrees=(1, 2)
    )
    return Battle(scenario, replace(_RULES.opening(scenario).state, side="host", phase=phase, turn=1))


def _field(canvas: Canvas, battle: Battle) -> MapView:
    view = painted(canvas, battle.ground.board)
    pieces.draw_map_features(view, battle)
    return view


def _forces(view: MapView, battle: Battle, *selected: str) -> None:
    pieces.draw_forces(view, battle, pieces.Emphasis(selected=selected))


def _attack(view: MapView, battle: Battle, action: Action, label_at: Hex, label: str) -> None:
    """A legal action's arrows, and a label filled with the headline and detail of its odds."""
    _RULES.check(battle, action)
    highlights.draw_action(view, battle, action, theme.BRIGHT_RED)
    if odds := _RULES.odds(battle, action):
        view.tag(label.format(odds.headline, odds.detail), label_at)


def stacking(canvas: Canvas) -> None:
    stacks = {
        at(2, 1): ("spearmen", "archers"),
        at(5, 1): ("riders", "horse-archers"),
        at(8, 1): ("axemen", "archers", "leader"),
        at(2, 4): ("spearmen", "axemen"),
        at(6, 4): ("riders", "archers"),
        at(9, 4): ("axemen",) * 4,
    }
    units = [_unit(type, hex) for hex, types in stacks.items() for type in types]
    battle = _battle(board(*[_OPEN] * 5), [], units)
    view = _field(canvas, battle)
    _forces(view, battle)
    for hex in stacks:
        stack = battle.stack(hex)
        classes = " + ".join(unit.kind for unit in stack)
        is_legal = not stacking_fault(stack, _SIDES[1].stack)
        verdict = "allowed" if is_legal else "over a limit of 3" if len(stack) > 3 else "not allowed"
        view.tag(f"{classes}: {verdict}", hex, theme.GREEN if is_legal else theme.BRIGHT_RED)


def zones(canvas: Canvas) -> None:
    garrison = [
        _unit("riders", at(2, 2)),
        _unit("spearmen", at(5, 4)),
        _unit("axemen", at(9, 2), disrupted_until=9),
    ]
    battle = _battle(board(_OPEN, _OPEN, _OPEN, _WALL, _OPEN), [_unit("orcs", at(5, 3))], garrison)
    view = _field(canvas, battle)
    view.tint(battle.zones("garrison"), theme.palette.danger, is_striped=True)
    _forces(view, battle)
    view.tag("In no zone", at(5, 1))


def reach(canvas: Canvas) -> None:
    land = board(_OPEN, "..w.........", ".ww.........", _OPEN, _OPEN)
    battle = _battle(land, [_unit("orcs", at(4, 3))], [_unit("spearmen", at(7, 3))])
    view, orcs, stops = _field(canvas, battle), battle.army("host"), battle.zones("garrison")
    hexes = movement.destinations(battle, orcs, movement.reach(battle, orcs))
    view.tint((hex for hex in hexes if hex not in stops), theme.palette.reach)
    view.tint((hex for hex in hexes if hex in stops), theme.palette.stop)
    view.tint(stops, theme.palette.danger, is_striped=True)
    view.outline({*hexes, at(4, 3)}, theme.TEXT)
    _forces(view, battle, "host0")
    highlights.draw_action(view, battle, Move(("host0",), at(7, 2)), theme.TEXT)


def sight(canvas: Canvas) -> None:
    land, eye = board(_OPEN, "....w..v....", _OPEN, "WWWWWWWTWWWW", _OPEN), at(5, 4)
    battle = _battle(land, [_unit("orcs", at(5, 1)), _unit("orcs", at(3, 1))], [_unit("archers", eye)])
    view = _field(canvas, battle)
    seen = {hex for hex in land.terrain if hex == eye or line_of_sight(battle.ground, eye, hex).is_clear}
    view.tint(land.terrain.keys() - seen, _UNSEEN)
    _forces(view, battle, "garrison0")
    for orc in battle.army("host"):
        colour = theme.TEXT if orc.hex in seen else theme.BRIGHT_RED
        view.arrow_between(view.centre(eye), view.centre(orc.hex), colour)


def cover(canvas: Canvas) -> None:
    host = [_unit("orc-archers", hex) for hex in (at(2, 1), at(2, 1), at(8, 5), at(8, 5))]
    garrison = [_unit("spearmen", at(3, 3)), _unit("spearmen", at(7, 3))]
    battle = _battle(board(_OPEN, _OPEN, _WALL, _OPEN, _OPEN), host, garrison, "fire")
    view = _field(canvas, battle)
    _forces(view, battle)
    _attack(view, battle, Fire(("host0", "host1"), at(3, 3)), at(3, 3), "Cover: {}, {}")
    _attack(view, battle, Fire(("host2", "host3"), at(7, 3)), at(7, 1), "No cover: {}, {}")


def ladders(canvas: Canvas) -> None:
    feet, top = (at(4, 2), at(5, 2)), at(4, 3)
    host = [*(_unit("uruk-hai", foot) for foot in feet), _unit("orcs", at(8, 2), has_ladder=True)]
    battle = _battle(board(_OPEN, _OPEN, _WALL, _OPEN, _OPEN), host, [_unit("spearmen", top)], "melee")
    battle.state.ladders = tuple(Ladder(foot, top, "host") for foot in feet)
    battle.state.fallen_ladders = (at(2, 1),)
    view = _field(canvas, battle)
    _forces(view, battle)
    _RULES.check(battle, assault := Melee(("host0", "host1"), top))
    if odds := _RULES.odds(battle, assault):
        view.tag("\n".join([odds.headline, *map(": ".join, odds.factors)]), top, style=theme.BODY)
    view.tag("A carrier, who has yet to raise it", at(8, 3))
    view.tag("Thrown down", at(1, 1))


def gate(canvas: Canvas) -> None:
    gates = [(at(3, 2), at(3, 3)), (at(8, 2), at(8, 3))]
    land = board(_OPEN, _OPEN, "WWTWTWWTWTWW", _OPEN, _OPEN, gates=gates)
    host = [_unit("ram", at(3, 2)), _unit("wolf-riders", at(7, 1))]
    battle = _battle(land, host, [_unit("guards", at(3, 3))], "melee")
    shut, broken = battle.state.gates
    battle.state.gates = replace(shut, points=shut.points - 1), replace(broken, points=0)
    battle.rebuild_ground()
    view = _field(canvas, battle)
    _forces(view, battle)
    _attack(view, battle, Batter("host0", at(3, 3)), at(3, 3), "Each swing: {} {}")
    highlights.draw_action(view, battle, Move(("host1",), at(8, 5)), theme.TEXT)


def culvert(canvas: Canvas) -> None:
    brook, hex = ".....~......", at(5, 3)
    host = [_unit("orcs", hex.below, has_blasting_fire=True)]
    land = board(brook, brook, "WWWWWCWWWWWW", brook, brook)
    battle = _battle(land, host, [_unit("spearmen", hex), _unit("axemen", at(5, 4))])
    view = _field(canvas, battle)
    view.ring(battle.ground.mouths(hex), theme.BRIGHT_GOLD)
    _forces(view, battle)
    view.tag("Outer mouth", at(3, 1))
    view.tag("Inner mouth", at(5, 4))


DIAGRAMS = (stacking, zones, reach, sight, cover, ladders, gate, culvert)
