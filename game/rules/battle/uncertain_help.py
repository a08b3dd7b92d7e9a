"""Reinforcements that have a window of turns, and come when a die says so."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import DIE
from game.rules.battle.events import BattleEvent
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.refusals import RuleId
from game.rules.rule_set import Event

UNCERTAIN_HELP = RuleId("uncertain-help")


class HelpAwaited(BattleEvent, frozen=True, tag="help_awaited"):
    units: tuple[str, ...]
    die: int
    needed: int

    def apply(self, battle: Battle) -> None:
        if self.die >= self.needed:
            battle.state.on_their_way += self.units

    def tell(self, log: ChronicleWriter) -> None:
        news = "The watch sighted" if self.die >= self.needed else "There was no sign yet of"
        dice = f"Needed {self.needed}, rolled {self.die}."
        log.add(f"{news} {log.party(self.units)}.", log.places[self.units[0]], dice)


def is_uncertain(battle: Battle, unit: Unit) -> bool:
    """Whether a unit that is still to come must wait for the die."""
    return unit.arrives_by > battle.state.turn and unit.id not in battle.state.on_their_way


def roll_for_help(battle: Battle, dice: Dice) -> Iterator[Event]:
    """As a side's turn begins. Those with the same window and the same roll share one die."""
    state, parties = battle.state, dict[tuple[int, int, int], list[Unit]]()
    for unit in (battle.scenario.roster[id] for id in state.waiting):
        is_due = unit.side == state.side and unit.arrives <= state.turn
        if is_due and is_uncertain(battle, unit) and not battle.awaits_story(unit.name):
            parties.setdefault((unit.arrives, unit.arrives_by, unit.arrival_roll), []).append(unit)
    for (_, _, needed), party in parties.items():
        yield HelpAwaited(ids(party), dice.roll(), needed)


def chances(battle: Battle, unit: Unit) -> dict[int, Fraction]:
    """The chance that a unit which is still to come does so on each turn, if its way is not blocked."""
    state = battle.state
    has_begun = state.phase == "setup" or battle.scenario.seat(state.side) >= battle.scenario.seat(unit.side)
    first = max(unit.arrives, state.turn + has_begun)
    if not is_uncertain(battle, unit):
        return {first: Fraction(1)}
    each, left, found = Fraction(DIE.stop - unit.arrival_roll, len(DIE)), Fraction(1), {}
    for turn in range(first, unit.arrives_by):
        found[turn], left = left * each, left * (1 - each)
    return found | {unit.arrives_by: left}
