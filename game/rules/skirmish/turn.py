"""The order of play: initiative, upkeep, each side's movement, actions by adjDX, and forced retreats."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.hexes import distance
from game.rules.odds import Face, Odds
from game.rules.rule_set import Ended, Event
from game.rules.skirmish import (
    action_table,
    large_figures,
    lasting_spells,
    melee,
    missiles,
    movement,
    options,
    wounds,
)
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.default_choices import hold_obvious, is_worth_asking
from game.rules.skirmish.facing import engagers, obvious_facing
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Door, Skirmish, SkirmishState
from game.rules.skirmish.rolls import adj_dx
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.victory import verdict

# Each figure rolls one die of this many sides a turn, which settles all its ties without rolling again.
_LOT = 1_000_000


class ActingOrder(NamedTuple):
    """A figure's place in the order of acting."""

    figure: Figure
    adj_dx: int
    is_pole_charge: bool = False
    is_second_arrow: bool = False


def opening(scenario: SkirmishScenario) -> Skirmish:
    state = SkirmishState(
        side=scenario.sides[0].id,
        phase="start",
        figures={figure.id: figure for figure in scenario.figures if not figure.arrives},
        waiting=tuple(figure.id for figure in scenario.figures if figure.arrives),
        doors=tuple(Door("open" if doorway.starts_open else "shut") for doorway in scenario.doorways),
    )
    skirmish = Skirmish(scenario, state)
    for figure in list(state.figures.values()):
        if figure.is_large and figure.hex in skirmish.ground.floor:
            skirmish.change(figure.id, tail=large_figures.tail(skirmish, figure, [figure.hex], figure.facing))
    return skirmish


# Initiative


def initiative_odds(scenario: SkirmishScenario) -> Odds:
    first, second = (side.name for side in scenario.sides)
    faces = (
        Face(1, "Lower", f"{second} chooses", "none", 15),
        Face(2, "Higher", f"{first} chooses", "good", 15),
    )
    return Odds("Initiative", "50% for each side", "A die each, and again on a tie", (), faces)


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
        if figure.arrives <= skirmish.state.turn:
            area = scenario.board.area(figure.area) if figure.area else ()
            if free := [hex for hex in (figure.hex, *area) if skirmish.is_free(hex)]:
                hex = min(free, key=lambda hex: distance(hex, figure.hex))
                yield ev.Arrived(
                    figure.id,
                    hex,
                    large_figures.tail(skirmish, replace(figure, hex=hex), [hex], figure.facing),
                )


def choose_first(skirmish: Skirmish, side: str, dice: Dice) -> Iterator[Event]:
    yield ev.FirstChosen(side)
    yield from lasting_spells.upkeep(skirmish)
    yield from _begin_movement(skirmish, side, dice)


# Movement


def _begin_movement(skirmish: Skirmish, side: str, dice: Dice) -> Iterator[Event]:
    band = skirmish.band(side)
    yield ev.MovementBegan(
        side, tuple(it.id for it in band if engagers(skirmish, it) or skirmish.is_grappling(it))
    )
    if not band:
        yield from end_phase(skirmish, dice)


def settle(skirmish: Skirmish, *ids: str) -> Iterator[Event]:
    """Figures that have just moved or turned hold their obvious options."""
    for id in ids:
        if id in skirmish:
            yield from hold_obvious(skirmish, skirmish[id])


def _end_movement(skirmish: Skirmish, dice: Dice) -> Iterator[Event]:
    state, side = skirmish.state, skirmish.state.side
    for figure in skirmish.band(side):
        is_idle = not (figure.has_turned or movement.halt(skirmish, figure))
        if is_idle and (facing := obvious_facing(skirmish, figure, figure.hex)) != figure.facing:
            yield movement.turned(skirmish, skirmish[figure.id], facing)
    for figure in skirmish.band(side):
        if figure.id in skirmish and skirmish[figure.id].hex in skirmish.fires:
            yield from wounds.burn(skirmish, figure.id, wounds.FIRE_IN_STAYING)
    if outcome := verdict(skirmish):
        yield Ended(outcome)
    elif side == state.first:
        yield from settle(skirmish, *(it.id for it in skirmish.band(side) if it.option is None))
        yield from _begin_movement(skirmish, skirmish.scenario.enemy(side), dice)
    else:
        yield from settle(skirmish, *state.figures)
        yield ev.LotsDrawn(tuple(sorted(state.figures, key=lambda _: dice.roll(_LOT))))
        if _deserves_review(skirmish):
            yield ev.PhaseBegan(state.first, "review")
        else:
            yield from _call(skirmish, dice)


def _deserves_review(skirmish: Skirmish) -> bool:
    """The side that moved first may look at its options again, if it would otherwise be struck unasked."""
    first = skirmish.state.first
    if not any(action_table.has_second_thoughts(skirmish, figure) for figure in skirmish.band(first)):
        return False
    asked = (it.figure for it in order_of_acting(skirmish) if is_worth_asking(skirmish, it.figure))
    return next((figure.side for figure in asked), first) != first


# Actions


def order_of_acting(skirmish: Skirmish) -> list[ActingOrder]:
    """Those still to act, as things stand. Until the lots are drawn, ties are in the scenario's order."""
    state = skirmish.state
    lots = {id: number for number, id in enumerate(state.lots)}
    places = [
        ActingOrder(it, adj_dx(skirmish, it), _goes_first(skirmish, it), it.has_acted)
        for it in state.figures.values()
        if not it.has_acted or it.has_second_arrow
    ]

    def rank(it: ActingOrder) -> tuple[int, ...]:
        id = it.figure.id
        return id != state.acting, it.is_second_arrow, not it.is_pole_charge, -it.adj_dx, lots.get(id, 0)

    return sorted(places, key=rank)


def _goes_first(skirmish: Skirmish, figure: Figure) -> bool:
    return melee.is_pole_charge(skirmish, figure) and not all(
        options.fault(skirmish, figure, it) for it in ("b", "j")
    )


def act(skirmish: Skirmish, action: do.FigureAction, dice: Dice) -> Iterator[Event]:
    """The acting figure's deed, and then on to the next figure."""
    yield from _deed(skirmish, action, dice)
    yield ev.PhaseBegan(skirmish.state.side, "act")
    yield from _call(skirmish, dice)


def _deed(skirmish: Skirmish, action: do.FigureAction, dice: Dice) -> Iterator[Event]:
    figure = skirmish[action.figure]
    if not figure.has_acted:
        option = action_table.option_of(skirmish, action)
        assert option
        yield ev.OptionTaken(figure.id, option)
    yield from action_table.ORDERS[type(action)].resolve(skirmish, skirmish[figure.id], action, dice)
    if figure.is_shaken and not figure.has_acted and figure.id in skirmish:
        yield ev.Steadied(figure.id)


def _call(skirmish: Skirmish, dice: Dice) -> Iterator[Event]:
    """Go down the order until a figure has something to choose. The rest keep the options they hold."""
    if outcome := verdict(skirmish):
        yield Ended(outcome)
        return
    # Passing changes nobody's place, so the order need not be reckoned again after it.
    for id in (place.figure.id for place in order_of_acting(skirmish)):
        yield from hold_obvious(skirmish, skirmish[id])
        if is_worth_asking(skirmish, skirmish[id]):
            yield ev.Called(id)
            return
        yield from _deed(skirmish, do.Pass(id), dice)
    yield from _offer_retreats(
        skirmish, dice, skirmish.state.first, skirmish.scenario.enemy(skirmish.state.first)
    )


# Forced retreats, and the end of the turn


def _offer_retreats(skirmish: Skirmish, dice: Dice, *sides: str) -> Iterator[Event]:
    for side in sides:
        if any(figure.hurt and action_table.can(skirmish, figure, do.Push) for figure in skirmish.band(side)):
            yield ev.PhaseBegan(side, "retreat")
            return
    yield from missiles.reloading(skirmish)
    yield from lasting_spells.expire(skirmish)
    if outcome := verdict(skirmish, is_turn_over=True):
        yield Ended(outcome)
    else:
        yield from begin_turn(skirmish, dice)


def end_phase(skirmish: Skirmish, dice: Dice) -> Iterator[Event]:
    state = skirmish.state
    if state.phase == "move":
        return _end_movement(skirmish, dice)
    if state.phase == "review":
        return _call(skirmish, dice)
    return _offer_retreats(
        skirmish, dice, *([skirmish.scenario.enemy(state.side)] * (state.side == state.first))
    )


def carry_on(skirmish: Skirmish, dice: Dice) -> Iterator[Event]:
    """After a move or a retreat. Movement ends only when asked, since it can be undone."""
    if outcome := verdict(skirmish):
        yield Ended(outcome)
    elif skirmish.state.phase == "retreat" and not action_table.actors(skirmish):
        yield from end_phase(skirmish, dice)
