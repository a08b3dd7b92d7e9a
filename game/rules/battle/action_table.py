"""Which rule judges each action, and what each unit may do in each phase."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from game.rules.battle import actions as do
from game.rules.battle import advance, culvert, deployment, fire, gates, group_move, ladders, melee, movement
from game.rules.battle.position import Battle, Phase
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, Event

PHASE_NAMES: dict[Phase, str] = {"setup": "Set-up", "fire": "Fire", "move": "Move", "melee": "Melee"}


class Order(NamedTuple):
    phase: Phase
    check: Callable[[Battle, Any], None]
    resolve: Callable[[Battle, Any, Dice], Iterator[Event]]
    odds: Callable[[Battle, Any], Odds] | None = None


ORDERS: dict[type[Action], Order] = {
    do.Deploy: Order("setup", deployment.check_deploy, deployment.resolve_deploy),
    do.Fire: Order("fire", fire.check_fire, fire.resolve_fire, fire.fire_odds),
    do.Blast: Order("fire", culvert.check_blast, culvert.resolve_blast, culvert.blast_odds),
    do.Move: Order("move", movement.check_move, movement.resolve_move),
    do.March: Order("move", group_move.check_march, group_move.resolve_march),
    do.TakeLadder: Order("move", ladders.check_take, ladders.resolve_take),
    do.RaiseLadder: Order("move", ladders.check_raise, ladders.resolve_raise),
    do.ManLadder: Order("move", ladders.check_man, ladders.resolve_man),
    do.Climb: Order("move", ladders.check_climb, ladders.resolve_climb),
    do.Melee: Order("melee", melee.check_melee, melee.resolve_melee, melee.melee_odds),
    do.Advance: Order("melee", advance.check_advance, advance.resolve_advance),
    do.ThrowDown: Order("melee", ladders.check_throw, ladders.resolve_throw, ladders.throw_odds),
    do.Batter: Order("melee", gates.check_batter, gates.resolve_batter, gates.batter_odds),
    do.Collapse: Order("melee", culvert.check_collapse, culvert.resolve_collapse, culvert.collapse_odds),
}

# What a unit might try. Each is checked before it is listed, so these need not repeat any rule.
_Proposer = Callable[[Battle, Unit], Iterable[Action]]
_PROPOSERS: dict[Phase, tuple[_Proposer, ...]] = {
    "setup": (),
    "fire": (culvert.blasts, fire.shots),
    "move": (ladders.ladder_work,),
    "melee": (melee.attacks, ladders.throws, gates.blows, culvert.collapses),
}


def check(battle: Battle, action: Action) -> None:
    order = ORDERS.get(type(action))
    if order is None:
        raise Refusal("That is not something that can be done in a battle.")
    if order.phase != battle.state.phase:
        wanted, now = PHASE_NAMES[order.phase], PHASE_NAMES[battle.state.phase]
        raise Refusal(f"That belongs to the {wanted} phase, and this is the {now} phase.")
    if not isinstance(action, do.Advance):
        check_no_opening(battle)
    order.check(battle, action)


def check_no_opening(battle: Battle) -> None:
    if battle.state.opening:
        raise Refusal("First choose whether to advance into the emptied hex.")


def is_legal(battle: Battle, action: Action) -> bool:
    try:
        check(battle, action)
    except Refusal:
        return False
    return True


def deeds(battle: Battle, unit: Unit) -> Iterator[Action]:
    """A unit's legal actions, other than setting up and plain moves."""
    proposers = (advance.advances,) if battle.state.opening else _PROPOSERS[battle.state.phase]
    return (action for propose in proposers for action in propose(battle, unit) if is_legal(battle, action))


def actions(battle: Battle, unit: Unit) -> list[Action]:
    match battle.state.phase:
        case "setup":
            return [*deployment.deployments(battle, unit)]
        case "move":
            return [*movement.moves(battle, unit), *deeds(battle, unit)]
    return [*deeds(battle, unit)]


def actors(battle: Battle) -> Iterable[Unit]:
    """The units that have any `actions`, found without listing them."""
    army = battle.army(battle.state.side)
    match battle.state.phase:
        case "setup":
            return deployment.deployers(battle, army)
        case "move":
            able, halted = movement.movers(battle, army)
            workers = [unit for unit in ladders.ladder_workers(battle, halted) if any(deeds(battle, unit))]
            return [*filter({*able, *workers}.__contains__, army)] if workers else able
        case "fire":
            armed = (unit for unit in army if unit.fire or unit.has_blasting_fire)
            return (unit for unit in armed if any(deeds(battle, unit)))
        case "melee":
            near, tops = battle.ways(battle.state.side).hindered, [it.top for it in battle.state.ladders]
            engaged = (
                army if battle.state.opening else [it for it in army if it.hex in near or it.hex in tops]
            )
            return (unit for unit in engaged if any(deeds(battle, unit)))
