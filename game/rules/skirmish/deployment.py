"""Deployment: before the first turn, a side may place its figures anywhere in its area."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.rules.board import mid_sentence
from game.rules.dice import Dice
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, distance
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import large_figures
from game.rules.skirmish.actions import Deploy
from game.rules.skirmish.events import Deployed, Placing
from game.rules.skirmish.facing import default_facing
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.movement import facing_fault
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.scenario import SkirmishScenario

DEPLOYING = RuleId("skirmish-deploying")


def first_side(scenario: SkirmishScenario) -> str:
    """Whose decision the game opens with."""
    return next((side for side in scenario.sides if side.deploys), scenario.sides[0]).id


def next_side(skirmish: Skirmish) -> str | None:
    """The side that has yet to deploy once the deciding one is done."""
    second = skirmish.scenario.sides[1]
    return second.id if second.deploys and skirmish.state.side != second.id else None


def is_deploying(skirmish: Skirmish) -> bool:
    return skirmish.state.phase == "start" and skirmish.scenario.side(skirmish.state.side).deploys


def places(skirmish: Skirmish, figure: Figure) -> list[Hex]:
    """The hexes that a figure may be deployed to, those of friends that it can swap with included."""
    side = skirmish.scenario.side(figure.side)
    area = skirmish.scenario.board.area(side.area) if side.deploys else ()
    return [hex for hex in area if hex != figure.hex and not _place_fault(skirmish, figure, hex)]


def deployments(skirmish: Skirmish, figure: Figure) -> Iterator[Deploy]:
    return (Deploy(figure.id, hex) for hex in places(skirmish, figure))


def deploy_fault(skirmish: Skirmish, figure: Figure, action: Deploy) -> Reason | None:
    side = skirmish.scenario.side(figure.side)
    if not side.deploys:
        return Reason(f"{side.name} must fight as the figures stand.", DEPLOYING)
    if fault := facing_fault(action.facing):
        return fault
    if action.to == figure.hex:
        is_turn = action.facing not in (None, figure.facing)
        return None if is_turn else Reason(f"{figure.name} stands so already.", DEPLOYING)
    if action.to not in skirmish.scenario.board.area(side.area):
        return Reason(f"A figure is deployed within {mid_sentence(side.area)}.", DEPLOYING)
    return _place_fault(skirmish, figure, action.to)


def _place_fault(skirmish: Skirmish, figure: Figure, hex: Hex) -> Reason | None:
    if hex not in skirmish.ground_for(figure).floor:
        return Reason(f"{figure.name} cannot stand there.", DEPLOYING)
    for other in _displaced(skirmish, figure, hex):
        if other.side != figure.side or other.hex != hex:
            return Reason(f"{other.name} is in that hex.", DEPLOYING)
        if figure.hex not in skirmish.ground_for(other).floor:
            return Reason(f"{other.name} cannot stand where {figure.name} does.", DEPLOYING)
    return None


def _displaced(skirmish: Skirmish, figure: Figure, hex: Hex) -> list[Figure]:
    return [other for other in skirmish.at(hex) if other.id != figure.id]


def resolve_deploy(skirmish: Skirmish, figure: Figure, action: Deploy, dice: Dice) -> Iterator[Event]:
    """A friend in that hex changes places with the figure."""
    moves = [(figure, action.to, action.facing)]
    moves += [(other, figure.hex, None) for other in _displaced(skirmish, figure, action.to)]
    trial, placings = skirmish.copy(), []
    for mover, hex, _ in moves:
        trial.change(mover.id, hex=hex, tail=())
    for mover, hex, chosen in moves:
        facing = obvious_facing(skirmish, mover, hex) if chosen is None else chosen
        tail = large_figures.tail(trial, trial[mover.id], [hex], facing)
        trial.change(mover.id, tail=tail)
        placings.append(Placing(mover.id, hex, facing, tail))
    yield Deployed(tuple(placings))


def obvious_facing(skirmish: Skirmish, figure: Figure, hex: Hex) -> int:
    """Towards the enemy or, while there is none, towards where the nearest will come in."""
    waiting = (skirmish.scenario.roster[id] for id in skirmish.state.waiting)
    entries = [enemy.hex for enemy in waiting if enemy.side != figure.side and enemy.hex != hex]
    if entries and not skirmish.enemies(figure):
        return bearing(hex, min(entries, key=lambda entry: distance(hex, entry)))
    return default_facing(skirmish, replace(figure, hex=hex), hex)
