"""Small battles for the manual's diagrams. The host comes from the top, and the garrison holds the wall."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.content.battle.troops import stock_types, unit_of
from game.rules.battle.position import Battle, Phase
from game.rules.battle.rules import BattleRules
from game.rules.battle.scenario import Army, BattleScenario
from game.rules.battle.units import Unit
from game.rules.board import Board
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.ui.battle import highlights, pieces
from game.ui.manual.diagram_boards import painted
from game.ui.map.map_view import MapView
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas

RULES = BattleRules()
SIDES = (
    Army(id="host", name="Isengard", colour="#2c2a31", stack=3, break_point=99, cunning=1),
    Army(id="garrison", name="Rohan", colour="#2f6b40", stack=3, break_point=99),
)
OPEN = "............"
WALL = "WWWWWWWWWWWW"


def stock_unit(type: str, hex: Hex, **changes: object) -> Unit:
    return replace(unit_of(stock_types()[type]), hex=hex, **changes)


def staged(land: Board, host: Sequence[Unit], garrison: Sequence[Unit], phase: Phase = "move") -> Battle:
    """It is the host's turn. Units are named host0, host1 and so on."""
    armies = {"host": host, "garrison": garrison}
    units = tuple(replace(unit, id=f"{id}{n}", side=id) for id in armies for n, unit in enumerate(armies[id]))
    scenario = BattleScenario(
        id="", title="", sides=SIDES, board=land, units=units, garrison="garrison", turns=9, degrees=(1, 2)
    )
    return Battle(scenario, replace(RULES.opening(scenario).state, side="host", phase=phase, turn=1))


def draw_field(canvas: Canvas, battle: Battle) -> MapView:
    view = painted(canvas, battle.ground.board)
    pieces.draw_map_features(view, battle)
    return view


def draw_units(view: MapView, battle: Battle, *selected: str) -> None:
    pieces.draw_forces(view, battle, pieces.Emphasis(selected=selected))


def draw_odds(view: MapView, battle: Battle, action: Action, label_at: Hex, label: str) -> None:
    """A legal action's arrows, and a label filled with the headline and detail of its odds."""
    RULES.check(battle, action)
    highlights.draw_action(view, battle, action, theme.BRIGHT_RED)
    if odds := RULES.odds(battle, action):
        view.tag(label.format(odds.headline, odds.detail), label_at)
