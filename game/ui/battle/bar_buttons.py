"""The buttons of the battle's order bar: siege work, aims, the queue of rolls, marches and reinforcements."""

from collections.abc import Iterator
from functools import lru_cache, partial

from game.rules.battle import ladders
from game.rules.battle.fire import Fire
from game.rules.battle.ladders import Climb, RaiseLadder
from game.rules.battle.melee import Melee
from game.rules.battle.position import Battle, ids
from game.rules.dice import Dice
from game.rules.rule_set import Action, apply_events
from game.ui.battle.aimed_work import most_promising
from game.ui.battle.controller import Controller
from game.ui.battle.rolls import RollQueue, roll_count
from game.ui.battle.siege_work import best_climb, best_raising
from game.ui.play.game_screen import Attempt
from game.ui.widgets.controls import Button


def bar_buttons(
    controller: Controller, rolls: RollQueue, attempt: Attempt, *, has_keys: bool
) -> list[Button]:
    """`has_keys` is False while Enter belongs to a hint or a lesson."""
    buttons = [*_for_aims(controller), *_for_rolls(controller, rolls), *_for_marches(controller)]
    buttons = buttons if controller.proposal else [*_for_siege_work(controller), *buttons]
    return [
        spec._replace(call=partial(attempt, spec.call), keys=spec.keys if has_keys else "")
        for spec in buttons
        if spec.call
    ]


def _for_siege_work(controller: Controller) -> Iterator[Button]:
    """One button for each kind of work. Those to raise and to climb do all that there is."""
    battle, work = controller.battle, controller.siege_work
    for label in dict.fromkeys(offer.label for offer in work.values()):
        actions = [action for action, offer in work.items() if offer.label == label]
        first, is_many = actions[0], len({work[action].start for action in actions}) > 1
        call, tip = partial(controller.play_or_propose, first), work[first].tip
        stacks = (battle.stack(work[action].start) for action in actions)
        workers = ids(controller.selected or dict.fromkeys(unit for stack in stacks for unit in stack))
        if isinstance(first, RaiseLadder):
            raisings = _raisings(battle, workers)
            call, is_many = partial(_play_all, controller, raisings), len(raisings) > 1
            tip = "Raise each ladder against the least defended hex in its reach."
        elif isinstance(first, Climb) and ladders.climbs_up(battle, first):
            call, is_many = partial(_climb_all, controller, workers), len(actions) > 1
            tip = "Send the strongest unit up each ladder that is free." if is_many else tip
        else:
            is_many = False
        yield Button(
            f"{label} all" if is_many else label, call, is_primary=controller.phase == "move", tip=tip
        )


def _for_aims(controller: Controller) -> Iterator[Button]:
    """One for each other thing that the selection could aim, or that anyone could aim at the same hex."""
    offers, proposal = controller.all_aims, controller.proposal
    shown = offers.get(proposal) if proposal else None
    target = proposal.target if isinstance(proposal, Fire | Melee) else shown and shown.end
    if not controller.selected or (shown and shown.is_held_back):
        yield from _for_deeds(controller)
        return
    near = [action for action, work in offers.items() if action in controller.aims or work.end == target]
    for label in dict.fromkeys(offers[action].label for action in near):
        alike = [action for action in near if offers[action].label == label]
        alike = [action for action in alike if offers[action].end == target] or alike
        best = most_promising(
            controller.view, [action for action in alike if action in controller.aims] or alike
        )
        if best and not (shown and shown.label == label):
            yield Button(label, partial(controller.propose, best), tip=offers[best].tip, id=label)


def _for_deeds(controller: Controller) -> Iterator[Button]:
    """One button goes round all the heroes who could do their deeds now."""
    deeds = {work.label: action for action, work in controller.all_aims.items() if work.is_held_back}
    names, work = list(deeds), controller.proposal and controller.all_aims.get(controller.proposal)
    shown = work and work.label
    if names and names != [shown]:
        name = names[(names.index(shown) + 1) % len(names) if shown else 0]
        label = "Next deed" if shown else f"Deeds ({len(names)})" if names[1:] else name
        tip = "See what a hero’s deed would do now. Each can be done once in the battle."
        yield Button(label, partial(controller.propose, deeds[name]), tip=tip)


@lru_cache(maxsize=1)
def _raisings(battle: Battle, raisers: tuple[str, ...]) -> list[Action]:
    """As many ladders as some units can raise together."""
    trial, found = battle.copy(), list[Action]()
    while raising := best_raising(trial, trial.own(raisers)):
        found.append(raising)
        apply_events(trial, ladders.resolve_raise(trial, raising, Dice(0)))
    return found


def _play_all(controller: Controller, actions: list[Action]) -> None:
    for action in actions:
        controller.play(action)


def _climb_all(controller: Controller, climbers: tuple[str, ...]) -> None:
    """Each climb is chosen after the last, which has used up a unit and perhaps the room on the wall."""
    while climb := best_climb(controller.standing.view, climbers):
        controller.play(climb)


def _for_rolls(controller: Controller, rolls: RollQueue) -> Iterator[Button]:
    left = rolls.left(controller)
    if rolls.is_running and controller.proposal and not controller.offer:
        skip = partial(rolls.skip, controller, controller.proposal)
        yield Button("Pass", skip, "x", tip=f"Leave this one, and see the next. On offer: {len(left)}.")
    elif left and not controller.proposal:
        label = f"{'Volleys' if controller.phase == 'fire' else 'Attacks'} ({roll_count(left)})"
        tip = "Go through them one after another, best first. You see the odds of each before it is rolled."
        yield Button(label, partial(rolls.start, controller), "return", True, tip)


def _for_marches(controller: Controller) -> Iterator[Button]:
    if controller.phase != "move":
        return
    standing, selected = controller.standing, ids(controller.selected)
    if controller.newcomers and not selected:
        select = partial(controller.select, controller.newcomers)
        yield Button("Newcomers", select, "i", tip="Select this turn’s reinforcements.")
    marching = [id for id in standing.goals if not selected or id in selected]
    if not selected and any(unit.id in marching for unit in controller.yet_to_act):
        yield Button("March on", standing.go_on, tip="Take every standing march a turn further.")
    if standing.can_take_back and not selected:
        yield Button("Take back", standing.take_back, tip="Undo all the marching that was just done.")
    if marching:
        tip = "Cancel the standing march." if selected else "Cancel every standing march."
        yield Button("Halt" if selected else "Halt all", partial(standing.cancel, marching), tip=tip)
