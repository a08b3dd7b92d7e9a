"""The order of play: initiative, upkeep, each side's movement, actions by adjDX, and forced retreats."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.hexes import distance
from game.rules.rule_set import Action, Event
from game.rules.skirmish import (
    ability_effects,
    action_table,
    deployment,
    large_figures,
    lasting_spells,
    melee,
    missiles,
    movement,
    options,
    victory,
    wounds,
)
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.default_choices import hold_default, is_worth_asking
from game.rules.skirmish.facing import default_facing, engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Door, Skirmish, SkirmishState
from game.rules.skirmish.rolls import adj_dx
from game.rules.skirmish.scenario import SkirmishScenario

# Each figure rolls one die of this many sides a turn, which settles all its ties without rolling again.
_LOT = 1_000_000


class ActingPlace(NamedTuple):
    """A figure's place in the order of acting."""

    figure: Figure
    adj_dx: int
    is_pole_charge: bool = False
    is_second_arrow: bool = False


def opening(scenario: SkirmishScenario) -> Skirmish:
    state = SkirmishState(
        side=deployment.first_side(scenario),
        phase="start",
        figures={figure.id: figure for figure in scenario.figures if not figure.arrives},
        waiting=tuple(figure.id for figure in scenario.figures if figure.arrives),
        doors=tuple(Door("open" if doorway.starts_open else "shut") for doorway in scenario.doorways),
    )
    skirmish = Skirmish(scenario, state)
    for figure in list(state.figures.values()):
        if figure.is_large and figure.hex in skirmish.ground_for(figure).floor:
            skirmish.change(figure.id, tail=large_figures.tail(skirmish, figure, [figure.hex], figure.facing))
    return skirmish


def resolve(skirmish: Skirmish, action: Action, dice: Dice) -> Iterator[Event]:
    """An action's own events, and then all that happens before the next decision."""
    if isinstance(action, do.FigureAction) and type(action) in action_table.TURN_ACTIONS:
        yield from _take_action(skirmish, action, dice)
        yield ev.PhaseBegan(skirmish.state.side, "act")
        yield from _call_next(skirmish, dice)
        return
    row = action_table.ACTIONS[type(action)]
    yield from row.resolve(skirmish, action_table.actor_of(skirmish, action), action, dice)
    if row.ends_phase:
        yield from _end_phase(skirmish, dice)
        return
    if isinstance(action, do.March):
        moved = (id for id in action.figures if id in skirmish and skirmish[id].has_moved)
        yield from _hold_defaults(skirmish, *moved)
    elif isinstance(action, do.FigureAction) and row.phases == ("move",):
        yield from _hold_defaults(skirmish, action.figure)
    # Retreats end when none is left. Movement ends only when asked, since it can be undone.
    if skirmish.state.phase != "start" and (outcome := victory.verdict(skirmish)):
        yield from victory.end(skirmish, outcome)
    elif skirmish.state.phase == "retreat" and not action_table.actors(skirmish):
        yield from _end_phase(skirmish, dice)


def _end_phase(skirmish: Skirmish, dice: Dice) -> Iterator[Event]:
    state = skirmish.state
    if state.phase == "start" and (side := deployment.next_side(skirmish)):
        yield ev.PhaseBegan(side, "start")
    elif state.phase == "start":
        yield from begin_turn(skirmish, dice)
    elif state.phase == "initiative":
        yield from lasting_spells.upkeep(skirmish)
        yield from _begin_movement(skirmish, state.first, dice)
    elif state.phase == "move":
        yield from _end_movement(skirmish, dice)
    elif state.phase == "review":
        yield from _call_next(skirmish, dice)
    else:
        still_to_push = [skirmish.scenario.enemy(state.side)] if state.side == state.first else []
        yield from _offer_retreats(skirmish, dice, *still_to_push)


def begin_turn(skirmish: Skirmish, dice: Dice) -> Iterator[Event]:
    yield ev.TurnBegan(skirmish.state.turn + 1)
    yield from _reinforce(skirmish)
    rolls = [(dice.roll(), dice.roll())]
    while rolls[-1][0] == rolls[-1][1]:
        rolls.append((dice.roll(), dice.roll()))
    yield ev.InitiativeRolled(tuple(rolls), skirmish.scenario.sides[rolls[-1][1] > rolls[-1][0]].id)


def _reinforce(skirmish: Skirmish) -> Iterator[Event]:
    """Each figure that is due enters at the nearest free hex of its area, or waits for room."""
    scenario = skirmish.scenario
    for figure in (scenario.roster[id] for id in skirmish.state.waiting):
        if figure.arrives <= skirmish.state.turn and not skirmish.awaits_story(figure.name):
            area = scenario.board.area(figure.area) if figure.area else ()
            if free := [hex for hex in (figure.hex, *area) if skirmish.is_free(hex, figure)]:
                hex = min(free, key=lambda hex: distance(hex, figure.hex))
                tail = large_figures.tail(skirmish, replace(figure, hex=hex), [hex], figure.facing)
                yield ev.Arrived(figure.id, hex, tail)


# Movement


def _begin_movement(skirmish: Skirmish, side: str, dice: Dice) -> Iterator[Event]:
    yield from ability_effects.loosen_grips(skirmish)
    figures = skirmish.figures_of(side)
    engaged = (figure.id for figure in figures if engagers(skirmish, figure) or skirmish.is_grappling(figure))
    yield ev.MovementBegan(side, tuple(engaged))
    if not figures:
        yield from _end_movement(skirmish, dice)


def _hold_defaults(skirmish: Skirmish, *ids: str) -> Iterator[Event]:
    """Figures that have just moved or turned hold their default options."""
    for id in ids:
        if id in skirmish:
            yield from hold_default(skirmish, skirmish[id])


def _end_movement(skirmish: Skirmish, dice: Dice) -> Iterator[Event]:
    state, side = skirmish.state, skirmish.state.side
    yield from ability_effects.loosen_grips(skirmish)
    for figure in skirmish.figures_of(side):
        is_idle = not (figure.has_turned or figure.has_moved or skirmish.is_grappling(figure))
        if is_idle and (facing := default_facing(skirmish, figure, figure.hex)) != figure.facing:
            yield movement.turned(skirmish, skirmish[figure.id], facing)
    for figure in skirmish.figures_of(side):
        if figure.id in skirmish and skirmish[figure.id].hex in skirmish.fires:
            yield from wounds.burn(skirmish, figure.id, wounds.FIRE_IN_STAYING)
    if outcome := victory.verdict(skirmish):
        yield from victory.end(skirmish, outcome)
    elif side == state.first:
        unmoved = (figure.id for figure in skirmish.figures_of(side) if figure.option is None)
        yield from _hold_defaults(skirmish, *unmoved)
        yield from _begin_movement(skirmish, skirmish.scenario.enemy(side), dice)
    else:
        yield from _hold_defaults(skirmish, *state.figures)
        yield ev.LotsDrawn(tuple(sorted(state.figures, key=lambda _: dice.roll(_LOT))))
        if _deserves_review(skirmish):
            yield ev.PhaseBegan(state.first, "review")
        else:
            yield from _call_next(skirmish, dice)


def _deserves_review(skirmish: Skirmish) -> bool:
    """The side that moved first may look at its options again, if it would otherwise be struck unasked."""
    first = skirmish.state.first
    if not any(options.may_want_guard(skirmish, figure) for figure in skirmish.figures_of(first)):
        return False
    asked = (place.figure for place in order_of_acting(skirmish) if is_worth_asking(skirmish, place.figure))
    return next((figure.side for figure in asked), first) != first


# Actions


def order_of_acting(skirmish: Skirmish) -> list[ActingPlace]:
    """Those still to act, as things stand. Until the lots are drawn, ties are in the scenario's order."""
    state = skirmish.state
    lots = {id: number for number, id in enumerate(state.lots)}
    places = [
        ActingPlace(figure, adj_dx(skirmish, figure), _goes_first(skirmish, figure), figure.has_acted)
        for figure in state.figures.values()
        if not figure.has_acted or figure.has_second_arrow
    ]

    def rank(place: ActingPlace) -> tuple[int, ...]:
        is_waiting, lot = place.figure.id != state.acting, lots.get(place.figure.id, 0)
        return is_waiting, place.is_second_arrow, not place.is_pole_charge, -place.adj_dx, lot

    return sorted(places, key=rank)


def _goes_first(skirmish: Skirmish, figure: Figure) -> bool:
    return melee.is_pole_charge(skirmish, figure) and not all(
        options.fault(skirmish, figure, letter) for letter in ("b", "j")
    )


def _take_action(skirmish: Skirmish, action: do.FigureAction, dice: Dice) -> Iterator[Event]:
    figure = skirmish[action.figure]
    if not figure.has_acted:
        option = action_table.option_of(skirmish, action)
        assert option
        yield ev.OptionTaken(figure.id, option)
    yield from action_table.ACTIONS[type(action)].resolve(skirmish, skirmish[figure.id], action, dice)
    if (figure.is_shaken or figure.is_distracted) and not figure.has_acted and figure.id in skirmish:
        yield ev.Steadied(figure.id)


def _call_next(skirmish: Skirmish, dice: Dice) -> Iterator[Event]:
    """Go down the order until a figure has something to choose. The rest keep the options they hold."""
    if outcome := victory.verdict(skirmish):
        yield from victory.end(skirmish, outcome)
        return
    # Passing changes nobody's place, so the order need not be computed again after it.
    for id in (place.figure.id for place in order_of_acting(skirmish)):
        yield from hold_default(skirmish, skirmish[id])
        if is_worth_asking(skirmish, skirmish[id]):
            yield ev.Called(id)
            return
        yield from _take_action(skirmish, do.Pass(id), dice)
    first = skirmish.state.first
    yield from _offer_retreats(skirmish, dice, first, skirmish.scenario.enemy(first))


# Forced retreats, and the end of the turn


def _offer_retreats(skirmish: Skirmish, dice: Dice, *sides: str) -> Iterator[Event]:
    for side in sides:
        if any(
            figure.hurt and action_table.can(skirmish, figure, do.Push)
            for figure in skirmish.figures_of(side)
        ):
            yield ev.PhaseBegan(side, "retreat")
            return
    yield from missiles.reloading(skirmish)
    yield from lasting_spells.expire(skirmish)
    if outcome := victory.verdict(skirmish, is_turn_over=True):
        yield from victory.end(skirmish, outcome)
    else:
        yield from begin_turn(skirmish, dice)
