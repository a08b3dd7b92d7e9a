"""The skirmish's map tools: lines of sight, enemy threats, the list of forces and the minimap's dots."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

from game.rules.dice import Dice
from game.rules.hex_lines import trace
from game.rules.hexes import Hex, distance, neighbours
from game.rules.pathfinding import cheapest
from game.rules.rule_set import apply_events
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish import melee, missiles, movement, options, turn
from game.rules.skirmish.action_table import ACTIONS
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.terrain import Line
from game.ui.play.tools.rule_set_interface import (
    COMING,
    GONE,
    PRESENT,
    ForceRow,
    MapTools,
    Sightline,
    Zone,
    close_threats,
    distance_text,
    threat,
)
from game.ui.skirmish import text, tokens
from game.ui.skirmish.shooters import Shooters

_FATES = {"dead": "Killed", "unconscious": "Senseless", "fallen": "Fell into the depths"}


class SkirmishTools(MapTools[Skirmish]):
    threat_tip = "Where the enemy can next move, strike, and shoot, throw or cast, as things stand."

    def can_look_from(self, hex: Hex) -> bool:
        return not self.position.ground.is_solid(hex)

    def sight(self, eye: Hex) -> list[Zone]:
        line = cache(partial(self._clearest, eye))
        return [
            Zone("hidden", "Out of sight", lambda hex: not line(hex)),
            Zone("covered", "Behind a figure", lambda hex: bool(self._in_the_way(line(hex)))),
        ]

    def line(self, eye: Hex, to: Hex) -> Sightline:
        skirmish, ground = self.position, self.position.ground
        if line := self._clearest(eye, to):
            penalty = missiles.missile_range(line)[1]
            words = f"In sight, {distance_text(distance(eye, to))}"
            words += f": −{-penalty} to shoot" if penalty < 0 else ""
            if met := self._in_the_way(line):
                words += f". A missile must first miss {', '.join(skirmish[id].name for id in met)}"
            return Sightline(line, f"{words}.", None, tuple(met.values()))
        whole = max(trace(eye, to), key=lambda path: len(ground.until_blocked(path)))
        seen, board = ground.until_blocked(whole), skirmish.scenario.board
        stop = max(whole, key=ground.height) if seen[-1] == to else whole[len(seen)]
        if seen[-1] == to:
            what = "the higher ground"
        elif len(seen) > 1 and seen[-1] in ground.screens:
            stop, what = seen[-1], f"the {ground.terrain[seen[-1]]}"
        elif not ground.is_solid(stop):
            what = "the shut door"
        elif ground.terrain.get(stop) == board.terrain.get(stop):
            what = f"the {board.terrain.get(stop, 'rock')}"
        else:
            what = "the conjured wall"
        return Sightline(tuple(whole), f"Out of sight: {what} at {board.name(stop)} is in the way.", stop)

    def _clearest(self, eye: Hex, to: Hex) -> Line:
        lines = self.position.ground.lines(eye, to)
        return min(lines, key=lambda line: len(self._in_the_way(line)), default=())

    def _in_the_way(self, line: Line) -> dict[str, Hex]:
        at_ends = [figure for hex in line[:1] + line[-1:] for figure in self.position.at(hex)]
        return missiles.figures_along(self.position, line[1:-1], *at_ends)

    def threats(self) -> list[Zone]:
        reached, struck = (defaultdict[Hex, list[str]](list) for _ in range(2))
        shooters = []
        later = next_move(self.position, self.enemy)
        skirmish = later or self.position
        for figure in later.figures_of(self.enemy) if later else ():
            stands, blows, eyes = _threats_of(skirmish, figure)
            for found, hexes in ((reached, stands), (struck, blows)):
                for hex in hexes:
                    found[hex].append(figure.name)
            shooters += [(figure.name, eyes)] if eyes else []
        shot = Shooters(skirmish.ground, shooters)
        return [*close_threats(reached, struck), threat("shot", "Enemy can shoot", shot)]

    def rows(self) -> Iterator[ForceRow]:
        skirmish, scenario, state = self.position, self.position.scenario, self.position.state

        def row(figure: Figure, section: str, words: str, hex: Hex | None) -> ForceRow:
            picture = partial(tokens.token, scenario, figure, is_dim=section == GONE)
            return ForceRow(figure.side, section, figure.name, words, picture, hex)

        for figure in state.figures.values():
            words = f"ST {figure.st_left} of {figure.st} · {text.condition(skirmish, figure)}"
            yield row(figure, PRESENT, words, figure.hex)
        waiting = (scenario.roster[id] for id in state.waiting)
        for figure in sorted(waiting, key=lambda figure: figure.arrives):
            yield row(
                figure, COMING, self.arrival(figure.name, figure.arrives, figure.area, figure.hex), figure.hex
            )
        for id in state.escaped:
            yield row(scenario.roster[id], GONE, "Got out", None)
        for id in state.withdrawn:
            yield row(scenario.roster[id], GONE, "Withdrew", None)
        for casualty in state.casualties:
            yield row(scenario.roster[casualty.figure], GONE, _FATES[casualty.fate], casualty.hex)


def next_move(skirmish: Skirmish, side: str) -> Skirmish | None:
    """The start of a side's next movement if nothing changes till then, or None if it has no more."""
    state, later = skirmish.state, skirmish.copy()
    is_next_to_move = state.phase == "move" and side != state.side == state.first
    is_this_turn = state.phase == "initiative" or is_next_to_move
    if state.outcome or state.turn + (not is_this_turn) > skirmish.scenario.turns:
        return None
    if not is_this_turn:
        apply_events(later, missiles.reloading(later) if state.turn else ())
        apply_events(later, turn.begin_turn(later, Dice(0)))
    engaged = (
        figure.id for figure in later.figures_of(side) if options.footing(later, figure) != "disengaged"
    )
    apply_events(later, [ev.MovementBegan(side, tuple(engaged))])
    return later


def _threats_of(skirmish: Skirmish, figure: Figure) -> tuple[set[Hex], set[Hex], list[Hex]]:
    """Where a figure can go, strike, and shoot from. A wizard's secret spells are taken to be any."""
    ground, weapon = skirmish.ground, skirmish.weapon(figure)
    blows: list[type[do.FigureAction]] = [] if figure.is_large else [do.Grapple]
    blows += [do.Strike] if skirmish.melee_weapon(figure) else []
    flights: list[type[do.FigureAction]] = [do.Shoot, do.Cast]
    flights += [do.Throw] if weapon and weapon.can_be_thrown else []
    open_letters = {
        hex: {card.option.letter for card in movement.hand_after(skirmish, figure, route) if not card.fault}
        for hex, route in movement.routes(skirmish, figure).items()
    }

    def places_for(kinds: list[type[do.FigureAction]]) -> list[Hex]:
        letters = {letter for kind in kinds for letter in ACTIONS[kind].letters}
        return [hex for hex, allowed in open_letters.items() if allowed & letters]

    struck = {to for hex in places_for(blows) for to in neighbours(hex) if ground.is_in_reach(hex, to)}
    struck &= ground.floor.keys()
    for hex in places_for([do.Strike]) if skirmish.wields(figure, "pole") else ():
        beyond = {to for near in neighbours(hex) for to in neighbours(near) if to in ground.floor}
        struck |= {to for to in beyond - struck - {hex} if ground.lines(hex, to)}
    if (far := melee.reach(skirmish, figure)) > 1:
        for hex in places_for([do.Strike]):
            near = cheapest([hex], lambda here: ((to, 1) for to in neighbours(here)), far).cost
            struck |= {to for to in near if to != hex and to in ground.floor and ground.lines(hex, to)}
    return {*figure.hexes, *open_letters}, struck, places_for(flights)


def dots(skirmish: Skirmish) -> list[tuple[Hex, str]]:
    return [(hex, figure.side) for figure in skirmish.state.figures.values() for hex in figure.hexes]


TOOLS = SkirmishTools
