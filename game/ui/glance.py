"""Where the pieces stand, as dots for a minimap or a save's picture."""

from functools import reduce

from game.rules.battle.position import Battle
from game.rules.board import Board
from game.rules.expedition.paces import in_sight
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.rules.nesting import layers
from game.rules.ruleset import Position, Side
from game.rules.skirmish.position import Skirmish
from game.saves.format import SavedGame


def dots(position: Position) -> list[tuple[Hex, str]]:
    """Each occupied hex, and the id of the side there."""
    match position:
        case Battle():
            return list({unit.hex: unit.side for unit in position.state.units.values()}.items())
        case Skirmish():
            return [(hex, it.side) for it in position.state.figures.values() for hex in it.hexes]
        case Expedition():
            party, horde, scenario = position.state.party, position.state.horde, position.scenario
            bands = horde.bands if horde else in_sight(position) if party else ()
            heroes = party.hex if party else horde.quarry if horde else None
            found = [(band.hex, scenario.shadow) for band in bands]
            return [(heroes, scenario.company), *found] if heroes else found
    return []


def glance(game: SavedGame) -> tuple[Board, list[tuple[Hex, Side]]]:
    """The innermost map of a game, with only the pieces that both sides know of."""
    match, sides = game.match, [side.id for side in game.match.scenario.sides]
    known = [*layers(reduce(match.rules.view, sides, match.position))]
    shown = next((it for it in reversed(known) if it.scenario.board.rows), known[0])
    return shown.scenario.board, [(hex, shown.scenario.side(id)) for hex, id in dots(shown)]
