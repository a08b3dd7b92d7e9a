"""Which rule judges each action of a figure, which option it belongs to, and what a figure may do now."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.rule_set import Action, Event
from game.rules.skirmish import actions as do
from game.rules.skirmish import (
    doors,
    footwork,
    forced_retreats,
    grappling,
    lasting_spells,
    melee,
    missiles,
    movement,
    options,
    readying,
    spell_casting,
)
from game.rules.skirmish import events as ev
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.options import OPTIONS
from game.rules.skirmish.position import Phase, Skirmish

PHASE_NAMES: dict[Phase, str] = {
    "start": "Start",
    "initiative": "Initiative",
    "move": "Movement",
    "review": "Options",
    "act": "Action",
    "retreat": "Retreat",
}


class Order(NamedTuple):
    """`propose` gives what a figure might try. Each is checked before it is listed."""

    propose: Callable[[Skirmish, Figure], Iterable[do.FigureAction]]
    fault: Callable[[Skirmish, Figure, Any], str | None]
    resolve: Callable[[Skirmish, Figure, Any, Dice], Iterator[Event]]
    odds: Callable[[Skirmish, Figure, Any], Odds | None] | None = None
    letters: tuple[Letter, ...] = ()  # the options that it is the action of
    phases: tuple[Phase, ...] = ("act",)


def _just(kind: Callable[[str], do.FigureAction]) -> Callable[[Skirmish, Figure], list[do.FigureAction]]:
    return lambda skirmish, figure: [kind(figure.id)]


def _no_fault(skirmish: Skirmish, figure: Figure, action: Action) -> None:
    return None


def _holds(skirmish: Skirmish, figure: Figure) -> Iterator[do.Hold]:
    cards = options.hand(skirmish, figure)
    return (do.Hold(figure.id, it.letter) for it, fault in cards if not fault and it.letter != figure.option)


def _hold_fault(skirmish: Skirmish, figure: Figure, action: do.Hold) -> str | None:
    if action.option not in OPTIONS:
        return "The options are lettered a to v."
    if figure.has_acted:
        return f"{figure.name} has had its action this turn."
    if figure.is_chosen and figure.option == action.option:
        return f"{figure.name} holds that option already."
    return options.fault(skirmish, figure, action.option)


def _resolve_hold(skirmish: Skirmish, figure: Figure, action: do.Hold, dice: Dice) -> Iterator[Event]:
    yield ev.OptionHeld(figure.id, action.option, is_chosen=True)


def _resolve_guard(skirmish: Skirmish, figure: Figure, action: do.Guard, dice: Dice) -> Iterator[Event]:
    """Taking the option is all there is to it."""
    return iter(())


def _resolve_pass(skirmish: Skirmish, figure: Figure, action: do.Pass, dice: Dice) -> Iterator[Event]:
    if figure.has_second_arrow:
        yield ev.Loaded(figure.id, has_shot_last=figure.has_shot_last)


_FREE: tuple[Phase, ...] = ("move", "review", "act")
ORDERS: dict[type[Action], Order] = {
    do.Move: Order(movement.moves, movement.move_fault, movement.resolve_move, phases=("move",)),
    do.Shove: Order(
        movement.shoves, movement.shove_fault, movement.resolve_shove, movement.shove_odds, phases=("move",)
    ),
    do.Turn: Order(movement.turns, movement.turn_fault, movement.resolve_turn, phases=("move",)),
    do.Strike: Order(
        melee.strikes, melee.strike_fault, melee.resolve_strike, melee.strike_odds, ("b", "j", "t")
    ),
    do.Throw: Order(
        missiles.throws, missiles.throw_fault, missiles.resolve_throw, missiles.throw_odds, ("b", "j")
    ),
    do.Shoot: Order(
        missiles.shots, missiles.shoot_fault, missiles.resolve_shoot, missiles.shoot_odds, ("f", "l")
    ),
    do.Grapple: Order(
        grappling.grapples, grappling.grapple_fault, grappling.resolve_grapple, grappling.grapple_odds,
        ("b", "o"),
    ),
    do.DrawDagger: Order(
        _just(do.DrawDagger), _no_fault, grappling.resolve_draw, grappling.draw_odds, ("u",)
    ),
    do.BreakFree: Order(
        grappling.escapes, grappling.break_fault, grappling.resolve_break, grappling.break_odds, ("v",)
    ),
    do.Cast: Order(spell_casting.casts, spell_casting.cast_fault, spell_casting.resolve_cast, spell_casting.cast_odds, ("h", "r")),
    do.BreakBridge: Order(
        spell_casting.breakings, spell_casting.bridge_fault, spell_casting.resolve_bridge, spell_casting.bridge_odds, ("h", "r")
    ),
    do.Disbelieve: Order(
        lasting_spells.doubts, lasting_spells.doubt_fault, lasting_spells.resolve_doubt, lasting_spells.doubt_odds,
        ("i", "s"),
    ),
    do.Disengage: Order(
        footwork.disengagements, footwork.disengage_fault, footwork.resolve_disengage, None, ("n",)
    ),
    do.Drop: Order(footwork.drops, footwork.drop_fault, footwork.resolve_drop, None, ("d",)),
    do.Stand: Order(_just(do.Stand), footwork.stand_fault, footwork.resolve_stand, None, ("g", "p")),
    do.Ready: Order(readying.readyings, readying.ready_fault, readying.resolve_ready, None, ("e", "m")),
    do.PickUp: Order(readying.pickings, readying.pick_fault, readying.resolve_pick, None, ("e", "q")),
    do.WorkDoor: Order(doors.workings, doors.work_fault, doors.resolve_work, None, ("b", "j", "o")),
    do.Batter: Order(
        doors.batterings, doors.batter_fault, doors.resolve_batter, doors.batter_odds, ("b", "j")
    ),
    do.Guard: Order(_just(do.Guard), _no_fault, _resolve_guard, None, options.GUARDS),
    do.Pass: Order(_just(do.Pass), _no_fault, _resolve_pass),
    do.Hold: Order(_holds, _hold_fault, _resolve_hold, phases=_FREE),
    do.Release: Order(
        lasting_spells.releases, lasting_spells.release_fault, lasting_spells.resolve_release,
        phases=(*_FREE, "retreat"),
    ),
    do.Push: Order(
        forced_retreats.pushes, forced_retreats.push_fault, forced_retreats.resolve_push, forced_retreats.push_odds, phases=("retreat",)
    ),
}  # fmt: skip
# Each of these is the one action of a figure's turn.
DEEDS = tuple(kind for kind, order in ORDERS.items() if order.phases == ("act",))
# What these propose is legal, and there is too much of it to check twice.
_EXACT = (do.Move, do.Cast, do.Hold)


def option_for(skirmish: Skirmish, figure: Figure, kind: type[Action]) -> Letter | None:
    """The option under which a figure would take a kind of action: an open one, if there is one."""
    if kind is do.Pass:
        return figure.option
    letters, now = ORDERS[kind].letters, options.footing(skirmish, figure)
    own = [it for it in letters if OPTIONS[it].footing == now]
    if len(own) > 1:
        own.sort(key=lambda it: options.fault(skirmish, figure, it) is not None)
    return next(iter(own or letters), None)


def option_of(skirmish: Skirmish, action: Action) -> Letter | None:
    """The option that an action belongs to. Moves, free actions and retreats belong to none."""
    if not isinstance(action, do.FigureAction):
        return None
    return option_for(skirmish, skirmish[action.figure], type(action))


def _option_fault(skirmish: Skirmish, figure: Figure, kind: type[Action]) -> str | None:
    if not ORDERS[kind].letters:
        return None
    if figure.has_acted and not (figure.has_second_arrow and kind is do.Shoot):
        return f"{figure.name} has had its action this turn."
    letter = option_for(skirmish, figure, kind)
    return letter and options.fault(skirmish, figure, letter)


def phase_fault(skirmish: Skirmish, *phases: Phase) -> str | None:
    if skirmish.state.phase in phases:
        return None
    wanted, now = PHASE_NAMES[phases[0]], PHASE_NAMES[skirmish.state.phase]
    return f"That belongs to the {wanted} phase, and this is the {now} phase."


def command_fault(skirmish: Skirmish, id: str) -> str | None:
    if id not in skirmish:
        return f"There is no figure {id!r} in the fight."
    return (
        None if skirmish[id].side == skirmish.state.side else "A side gives orders only to its own figures."
    )


def fault(skirmish: Skirmish, action: do.FigureAction) -> str | None:
    kind, state = type(action), skirmish.state
    if found := phase_fault(skirmish, *ORDERS[kind].phases) or command_fault(skirmish, action.figure):
        return found
    if kind in DEEDS and action.figure != state.acting:
        return f"It is {skirmish[state.acting].name}’s turn to act."
    target = getattr(action, "target", None)
    if target is not None and target not in skirmish and (target or kind is not do.Cast):
        return f"There is no figure {target!r} in the fight."
    figure = skirmish[action.figure]
    return _option_fault(skirmish, figure, kind) or ORDERS[kind].fault(skirmish, figure, action)


def possible(skirmish: Skirmish, figure: Figure, *kinds: type[Action]) -> Iterator[do.FigureAction]:
    """What a figure could do of these kinds if it were asked now, whatever the phase."""
    for kind in kinds:
        order = ORDERS[kind]
        if _option_fault(skirmish, figure, kind) or (kind is do.Hold and figure.has_acted):
            continue
        proposed = order.propose(skirmish, figure)
        yield from (
            proposed if kind in _EXACT else (it for it in proposed if not order.fault(skirmish, figure, it))
        )


def can(skirmish: Skirmish, figure: Figure, *kinds: type[Action]) -> bool:
    return next(possible(skirmish, figure, *kinds), None) is not None


def actions(skirmish: Skirmish, figure: Figure) -> list[Action]:
    """What a figure may do. Turning and holding an option are legal before its move, but listed after."""
    state = skirmish.state
    kinds: Iterable[type[Action]]
    if state.phase == "move" and not movement.halt(skirmish, figure):
        kinds = (do.Move, do.Shove, do.Release)
    else:
        kinds = (kind for kind, order in ORDERS.items() if state.phase in order.phases)
    return list(
        possible(skirmish, figure, *(it for it in kinds if figure.id == state.acting or it not in DEEDS))
    )


def actors(skirmish: Skirmish) -> list[str]:
    """The figures that the decision is about. Others may still have free actions."""
    state = skirmish.state
    if state.phase == "act":
        return [state.acting]
    band = skirmish.band(state.side)
    if state.phase == "move":
        return [
            it.id
            for it in band
            if not movement.halt(skirmish, it) or (it.is_large and can(skirmish, it, do.Shove))
        ]
    if state.phase == "review":
        return [it.id for it in band if has_second_thoughts(skirmish, it)]
    return (
        [it.id for it in band if it.hurt and can(skirmish, it, do.Push)] if state.phase == "retreat" else []
    )


def has_second_thoughts(skirmish: Skirmish, figure: Figure) -> bool:
    """Whether an enemy has just come up to a figure that has a guard worth weighing against a blow."""
    enemies = skirmish.enemies(figure)
    if figure.has_acted or figure.is_chosen or not any(figure.id in enemy.charged for enemy in enemies):
        return False
    can_be_shot = any(it.is_wizard or (it.weapon and not skirmish.melee_weapon(it)) for it in enemies)
    return not options.fault(skirmish, figure, "k") or (
        can_be_shot and not options.fault(skirmish, figure, "c")
    )
