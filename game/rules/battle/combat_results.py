"""What each result of the combat table does to a hex. Both the dice and the odds use it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.rules.battle import tables
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.events import BattleEvent
from game.rules.battle.position import Battle, ids
from game.rules.battle.tables import Result
from game.rules.battle.units import Unit, best_leader
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds, Tone
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.text import capital

RESULTS = RuleId("battle-results-table")
LEADERS = RuleId("battle-leaders")
LONE_LEADER = RuleId("lone-leader")
DIE = range(1, 7)
ALREADY_DISRUPTED = Factor("Already disrupted", "die +1", RESULTS)
LEADER_STEADIES = Factor("A leader steadies them", "no D", LEADERS)


class Disrupted(BattleEvent, frozen=True, tag="disrupted"):
    units: tuple[str, ...]
    until: int

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, disrupted_until=self.until)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(f"{log.names(self.units)} disrupted.", log.places[self.units[0]])


class Destroyed(BattleEvent, frozen=True, tag="destroyed"):
    units: tuple[str, ...]

    def apply(self, battle: Battle) -> None:
        battle.state.lost += self.units
        for id in self.units:
            battle.remove(id)

    def tell(self, log: ChronicleWriter) -> None:
        (leaders, troops), hex = log.leaders_and_troops(self.units), log.places[self.units[0]]
        if troops:
            log.add_result(f"{log.names(troops)} destroyed.", hex)
            if log.last_result == "D":
                log.add_remark("They were disrupted already.")
        if leaders:
            log.add_result(f"{log.names(leaders)} fell {log.where(hex)}.", hex, is_great=True)


class LeaderReduced(BattleEvent, frozen=True, tag="leader_reduced"):
    unit: str
    grade: int

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, grade=self.grade)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(f"{log.names([self.unit])} wounded, now grade {self.grade}.")


class Harm(NamedTuple):
    """What a result does to the units that take it."""

    destroyed: tuple[Unit, ...] = ()
    disrupted: tuple[Unit, ...] = ()
    reduced: tuple[Unit, ...] = ()


class Attack(NamedTuple):
    """A fire or melee attack, with its strengths added up but its die not yet rolled."""

    is_fire: bool
    units: tuple[Unit, ...]  # with the leaders who join in
    target: Hex
    defenders: tuple[Unit, ...]  # with their leaders
    strength: int
    armour: int
    shelter: Reason | None  # why the defenders have armour +1
    shift: int = 0  # columns to the right, which stop at the ends of the table

    @property
    def fault(self) -> Reason | None:
        if tables.column(self.strength, self.armour) is None:
            return Reason(
                f"An attack below 1-2 is not allowed: this is {self.strength} against {self.armour}.", RESULTS
            )
        return None

    @property
    def column(self) -> int:
        column = tables.column(self.strength, self.armour)
        assert column is not None, self.fault
        return tables.shifted(column, self.shift)

    def result(self, die: int) -> Result:
        return tables.result(self.column, die + die_bonus(self.defenders))

    def harm(self, die: int) -> Harm:
        return harm(self.defenders, self.result(die), is_fire=self.is_fire)

    def rolled(self, die: int) -> tuple[tuple[str, ...], tuple[str, ...], Hex, str, int, int, Result]:
        """The fields of its `Attacked` event."""
        odds, bonus = tables.COLUMNS[self.column], die_bonus(self.defenders)
        return ids(self.units), ids(self.defenders), self.target, odds, die, bonus, self.result(die)

    def is_repulse(self, die: int) -> bool:
        """In melee, a natural 1 with no effect."""
        return die == 1 and not self.is_fire and self.result(die) == "-"


def die_bonus(defenders: Iterable[Unit]) -> int:
    """+1 if any defender is disrupted."""
    return int(any(unit.is_disrupted for unit in defenders))


def harm(stack: Sequence[Unit], result: Result, *, is_fire: bool) -> Harm:
    """What a result does to a stack, given in counter order. An engine with hit points heeds no fire."""
    if result == "-":
        return Harm()
    leader = best_leader(stack)
    troops = [unit for unit in stack if not (unit.is_leader or (is_fire and unit.hit_points))]
    if result == "E":
        return Harm(destroyed=tuple(troops if is_fire else stack))

    destroyed = (
        sorted(troops, key=lambda unit: unit.worth)[: (len(troops) + 1) // 2] if result == "½E" else []
    )
    if leader is None:
        shaken = [
            unit for unit in troops if not (unit in destroyed or unit.hit_points or (is_fire and unit.is_ram))
        ]
        second_d = (unit for unit in shaken if unit.is_disrupted)
        return Harm((*destroyed, *second_d), tuple(unit for unit in shaken if not unit.is_disrupted))
    if is_fire:
        return Harm(tuple(destroyed))
    return Harm(tuple(destroyed), reduced=(leader,)) if leader.grade > 1 else Harm((*destroyed, leader))


def inflict(battle: Battle, harm: Harm, lasting: int) -> Iterator[Event]:
    """The events for some harm. A D lasts this player turn and `lasting` more."""
    for leader in harm.reduced:
        yield LeaderReduced(leader.id, leader.grade - 1)
    if harm.destroyed:
        yield Destroyed(ids(harm.destroyed))
    if harm.disrupted:
        yield Disrupted(ids(harm.disrupted), battle.clock + lasting)


def without_leader(battle: Battle, units: Iterable[Unit]) -> list[Unit]:
    """Those who can take a D: troops stacked with a leader never do."""
    return [unit for unit in units if not best_leader(battle.stack(unit.hex))]


def target_fault(battle: Battle, target: Hex, rule: RuleId) -> Reason | None:
    if target not in battle.held(battle.enemy):
        if any(unit.side == battle.enemy for unit in battle.stack(target)):
            return Reason(
                "A leader with no troops cannot be attacked. Move into his hex and he falls back.",
                LONE_LEADER,
            )
        return Reason("There is no enemy in that hex.", rule)
    if target in battle.state.attacked:
        return Reason("A hex is attacked at most once a phase.", rule)
    return None


def describe(harm: Harm, defenders: Sequence[Unit]) -> tuple[str, Tone]:
    """Some harm in a few words, and how good it is for the attacker."""
    troops = sum(not unit.is_leader for unit in defenders)
    fallen = sum(not unit.is_leader for unit in harm.destroyed)
    parts = []
    if fallen:
        parts.append("destroyed" if fallen == troops else f"{fallen} destroyed")
    if harm.disrupted:
        parts.append("disrupted" if len(harm.disrupted) == troops else f"{len(harm.disrupted)} disrupted")
    parts += [f"{unit.name} wounded" for unit in harm.reduced]
    parts += [f"{unit.name} falls" for unit in harm.destroyed if unit.is_leader]
    if not parts:
        return "No effect", "none"
    words = ", ".join(parts)
    return capital(words), "best" if fallen == troops else "good"


def attack_odds(attack: Attack, title: str, factors: list[Factor], repulse: str = "") -> Odds:
    if die_bonus(attack.defenders):
        factors = [*factors, ALREADY_DISRUPTED]
    faces = tuple(
        Face(die, "rep.", repulse, "bad")
        if attack.is_repulse(die)
        else Face(die, attack.result(die), *describe(attack.harm(die), attack.defenders))
        for die in DIE
    )
    detail = f"{attack.strength} against {attack.armour}"
    return Odds(title, tables.COLUMNS[attack.column], detail, tuple(factors), faces)


def trial_odds(title: str, needed: int, factors: list[Factor], success: Face, failure: Face) -> Odds:
    """The odds of one die that must show `needed` or more."""
    faces = tuple((success if die >= needed else failure)._replace(roll=die) for die in DIE)
    return Odds(title, f"{needed}+", "on one die", tuple(factors), faces)
