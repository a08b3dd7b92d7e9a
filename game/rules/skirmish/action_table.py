"""The table of all skirmish actions, and what follows from it: checks, odds, legal actions and actors."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Action, Event
from game.rules.skirmish import actions as do
from game.rules.skirmish import (
    departures,
    deployment,
    doors,
    forced_retreats,
    grappling,
    group_move,
    initiative,
    lasting_spells,
    melee,
    missiles,
    movement,
    options,
    postures,
    readying,
    shoving,
    spell_casting,
)
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.options import OPTIONS
from game.rules.skirmish.position import Phase, Skirmish

PHASES = RuleId("skirmish-phases")
OWN_FIGURES = RuleId("skirmish-own-figures")

PHASE_NAMES: dict[Phase, str] = {
    "start": "Start",
    "initiative": "Initiative",
    "move": "Movement",
    "review": "Options",
    "act": "Action",
    "retreat": "Retreat",
}


def _nothing(*_: object) -> None:
    return None


def _empty(*_: object) -> tuple[()]:
    return ()


def _only(kind: Callable[[str], Action]) -> Callable[[Skirmish, Figure], list[Action]]:
    return lambda skirmish, figure: [kind(figure.id)]


def _is_under_review(skirmish: Skirmish, figure: Figure) -> bool:
    return skirmish.state.phase == "review" and options.may_want_guard(skirmish, figure)


class Row(NamedTuple):
    """Each function takes the position, then the figure of a `FigureAction` or else the deciding side."""

    propose: Callable[[Skirmish, Any], Iterable[Any]]  # actions to try; those with no fault are listed
    fault: Callable[[Skirmish, Any, Any], Reason | None] = _nothing
    resolve: Callable[[Skirmish, Any, Any, Dice], Iterable[Event]] = _empty
    odds: Callable[[Skirmish, Any, Any], Odds | None] = _nothing
    letters: tuple[Letter, ...] = ()  # the options that it is the action of
    phases: tuple[Phase, ...] = ("act",)
    ends_phase: bool = False
    is_exact: bool = False  # all that it proposes is legal, and too much to check twice
    is_listed_before_move: bool = True
    # Whether this row makes a figure one of the `actors`. With None, it does whenever it is legal.
    makes_actor: Callable[[Skirmish, Figure], object] | None = None


ACTIONS: dict[type[Action], Row] = {
    do.Begin: Row(lambda *_: [do.Begin()], odds=initiative.odds, phases=("start",), ends_phase=True),
    do.ChooseFirst: Row(
        initiative.choices, resolve=initiative.resolve_choice, phases=("initiative",), ends_phase=True
    ),
    do.EndPhase: Row(lambda *_: [do.EndPhase()], phases=("move", "review", "retreat"), ends_phase=True),
    do.March: Row(_empty, group_move.march_fault, group_move.resolve_march, phases=("move",)),
    do.Deploy: Row(
        deployment.deployments, deployment.deploy_fault, deployment.resolve_deploy, phases=("start",),
        is_exact=True, makes_actor=_nothing,
    ),
    do.Move: Row(
        movement.moves, movement.move_fault, movement.resolve_move, phases=("move",), is_exact=True,
        makes_actor=lambda skirmish, figure: not movement.why_stuck(skirmish, figure),
    ),
    do.Shove: Row(
        shoving.shoves, shoving.shove_fault, shoving.resolve_shove, shoving.shove_odds, phases=("move",)
    ),
    do.Leave: Row(
        _only(do.Leave), departures.leave_fault, departures.resolve_leave, phases=("move",),
        makes_actor=_nothing,
    ),
    do.Turn: Row(
        movement.turns, movement.turn_fault, movement.resolve_turn, phases=("move",),
        is_listed_before_move=False, makes_actor=_nothing,
    ),
    do.Strike: Row(
        melee.strikes, melee.strike_fault, melee.resolve_strike, melee.strike_odds, ("b", "j", "t")
    ),
    do.Throw: Row(
        missiles.throws, missiles.throw_fault, missiles.resolve_throw, missiles.throw_odds, ("b", "j")
    ),
    do.Shoot: Row(
        missiles.shots, missiles.shoot_fault, missiles.resolve_shoot, missiles.shoot_odds, ("f", "l")
    ),
    do.Grapple: Row(
        grappling.grapples, grappling.grapple_fault, grappling.resolve_grapple, grappling.grapple_odds,
        ("b", "o"),
    ),
    do.DrawDagger: Row(_only(do.DrawDagger), _nothing, grappling.resolve_draw, grappling.draw_odds, ("u",)),
    do.BreakFree: Row(
        grappling.escapes, grappling.break_fault, grappling.resolve_break, grappling.break_odds, ("v",)
    ),
    do.Cast: Row(
        spell_casting.casts, spell_casting.cast_fault, spell_casting.resolve_cast, spell_casting.cast_odds,
        ("h", "r"), is_exact=True,
    ),
    do.BreakBridge: Row(
        spell_casting.bridge_actions, spell_casting.bridge_fault, spell_casting.resolve_bridge,
        spell_casting.bridge_odds, ("h", "r"),
    ),
    do.Disbelieve: Row(
        lasting_spells.doubts, lasting_spells.doubt_fault, lasting_spells.resolve_doubt,
        lasting_spells.doubt_odds, ("i", "s"),
    ),
    do.Disengage: Row(
        movement.disengagements, movement.disengage_fault, movement.resolve_disengage, letters=("n",)
    ),
    do.Drop: Row(postures.drops, postures.drop_fault, postures.resolve_drop, letters=("d",)),
    do.Stand: Row(_only(do.Stand), postures.stand_fault, postures.resolve_stand, letters=("g", "p")),
    do.Ready: Row(readying.ready_actions, readying.ready_fault, readying.resolve_ready, letters=("e", "m")),
    do.PickUp: Row(readying.pick_ups, readying.pick_fault, readying.resolve_pick, letters=("e", "q")),
    do.WorkDoor: Row(doors.work_actions, doors.work_fault, doors.resolve_work, letters=("b", "j", "o")),
    do.Batter: Row(
        doors.batter_actions, doors.batter_fault, doors.resolve_batter, doors.batter_odds, ("b", "j")
    ),
    do.Guard: Row(_only(do.Guard), letters=options.GUARDS),
    do.Pass: Row(_only(do.Pass), resolve=missiles.forgo_second_arrow),
    do.Hold: Row(
        options.holds, options.hold_fault, options.resolve_hold, phases=("move", "review", "act"),
        is_exact=True, is_listed_before_move=False, makes_actor=_is_under_review,
    ),
    do.Release: Row(
        lasting_spells.releases, lasting_spells.release_fault, lasting_spells.resolve_release,
        phases=("move", "review", "act", "retreat"), makes_actor=_nothing,
    ),
    do.Push: Row(
        forced_retreats.pushes, forced_retreats.push_fault, forced_retreats.resolve_push,
        forced_retreats.push_odds, phases=("retreat",),
    ),
}  # fmt: skip
_SIDE_ROWS = tuple(row for kind, row in ACTIONS.items() if not issubclass(kind, do.FigureAction))
_FIGURE_ROWS = {kind: row for kind, row in ACTIONS.items() if issubclass(kind, do.FigureAction)}
# Each of these is the one action of a figure's turn.
TURN_ACTIONS = tuple(kind for kind, row in _FIGURE_ROWS.items() if row.phases == ("act",))
# All the other rows of a figure, by phase.
_OTHER_ROWS = {
    phase: {
        kind: row for kind, row in _FIGURE_ROWS.items() if phase in row.phases and kind not in TURN_ACTIONS
    }
    for phase in PHASE_NAMES
}


def actor_of(skirmish: Skirmish, action: Action) -> Figure | str:
    return skirmish[action.figure] if isinstance(action, do.FigureAction) else skirmish.state.side


def option_for(skirmish: Skirmish, figure: Figure, kind: type[Action]) -> Letter | None:
    """The option under which a figure would take a kind of action: an open one, if there is one."""
    if kind is do.Pass:
        return figure.option
    letters, now = ACTIONS[kind].letters, options.footing(skirmish, figure)
    own = [letter for letter in letters if OPTIONS[letter].footing == now]
    if len(own) > 1:
        own.sort(key=lambda letter: options.fault(skirmish, figure, letter) is not None)
    return next(iter(own or letters), None)


def option_of(skirmish: Skirmish, action: Action) -> Letter | None:
    """The option that an action belongs to. Moves, free actions and retreats belong to none."""
    if not isinstance(action, do.FigureAction):
        return None
    return option_for(skirmish, skirmish[action.figure], type(action))


def _option_fault(skirmish: Skirmish, figure: Figure, kind: type[Action]) -> Reason | None:
    if not ACTIONS[kind].letters:
        return None
    if figure.has_acted and not (figure.has_second_arrow and kind is do.Shoot):
        return options.already_acted(figure)
    letter = option_for(skirmish, figure, kind)
    return letter and options.fault(skirmish, figure, letter)


def command_fault(skirmish: Skirmish, id: str) -> Reason | None:
    if id not in skirmish:
        return Reason(f"There is no figure {id!r} in the fight.", OWN_FIGURES)
    if skirmish[id].side != skirmish.state.side:
        return Reason("A side gives orders only to its own figures.", OWN_FIGURES)
    return None


def fault(skirmish: Skirmish, action: Action) -> Reason | None:
    kind, state = type(action), skirmish.state
    if (row := ACTIONS.get(kind)) is None:
        return Reason("That is not something that can be done in a skirmish.", PHASES)
    if hasattr(action, "side") and all(side.id != action.side for side in skirmish.scenario.sides):
        return Reason(f"There is no side called {action.side!r}.", initiative.INITIATIVE)
    if state.phase not in row.phases:
        wanted, now = PHASE_NAMES[row.phases[0]], PHASE_NAMES[state.phase]
        return Reason(f"That belongs to the {wanted} phase, and this is the {now} phase.", PHASES)
    if not isinstance(action, do.FigureAction):
        faults = (command_fault(skirmish, id) for id in getattr(action, "figures", ()))
        return next(filter(None, faults), None) or row.fault(skirmish, state.side, action)
    if found := command_fault(skirmish, action.figure):
        return found
    if kind in TURN_ACTIONS and action.figure != state.acting:
        return Reason(f"It is {skirmish[state.acting].name}’s turn to act.", options.ACTING)
    target = getattr(action, "target", None)
    if target is not None and target not in skirmish and (target or kind is not do.Cast):
        return command_fault(skirmish, target)
    figure = skirmish[action.figure]
    return _option_fault(skirmish, figure, kind) or row.fault(skirmish, figure, action)


def possible(skirmish: Skirmish, figure: Figure, *kinds: type[Action]) -> Iterator[do.FigureAction]:
    """What a figure could do of these kinds if it were asked now, whatever the phase."""
    for kind in kinds:
        if not _option_fault(skirmish, figure, kind):
            row = ACTIONS[kind]
            proposed = row.propose(skirmish, figure)
            if row.is_exact:
                yield from proposed
            else:
                yield from (action for action in proposed if not row.fault(skirmish, figure, action))


def can(skirmish: Skirmish, figure: Figure, *kinds: type[Action]) -> bool:
    return next(possible(skirmish, figure, *kinds), None) is not None


def actions(skirmish: Skirmish, actor: str | None) -> list[Action]:
    """What a figure may do, or with None its side."""
    state = skirmish.state
    if actor is None:
        proposed = (row.propose(skirmish, state.side) for row in _SIDE_ROWS if state.phase in row.phases)
        return [action for group in proposed for action in group if not fault(skirmish, action)]
    if command_fault(skirmish, actor):
        return []
    figure = skirmish[actor]
    if state.phase == "act" and actor == state.acting:
        kinds = [kind for kind, row in _FIGURE_ROWS.items() if "act" in row.phases]
    else:
        rows = _OTHER_ROWS[state.phase].items()
        is_to_move = state.phase == "move" and not movement.why_stuck(skirmish, figure)
        kinds = [kind for kind, row in rows if row.is_listed_before_move or not is_to_move]
    return list(possible(skirmish, figure, *kinds))


def actors(skirmish: Skirmish) -> list[str]:
    """The figures that the decision is about. Others may still have free actions."""
    state, rows = skirmish.state, _OTHER_ROWS[skirmish.state.phase].items()

    def is_actor(figure: Figure) -> bool:
        for kind, row in rows:
            if row.makes_actor(skirmish, figure) if row.makes_actor else can(skirmish, figure, kind):
                return True
        return state.phase == "act" and figure.id == state.acting

    return [figure.id for figure in skirmish.figures_of(state.side) if is_actor(figure)]
