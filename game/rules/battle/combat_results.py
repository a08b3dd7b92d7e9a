"""The results table at work: what each result does to a hex, for the dice and the odds alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.rules.battle import tables
from game.rules.battle.events import Destroyed, Disrupted, LeaderReduced
from game.rules.battle.position import Battle, ids
from game.rules.battle.tables import Result
from game.rules.battle.units import Unit, best_leader
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds, Tone
from game.rules.rule_set import Event
from game.rules.text import capital, listed

DIE = range(1, 7)


class Harm(NamedTuple):
    """What a result does to the units that take it."""

    destroyed: tuple[Unit, ...] = ()
    disrupted: tuple[Unit, ...] = ()
    reduced: tuple[Unit, ...] = ()


class Attack(NamedTuple):
    """A fire or melee attack, reckoned but not yet rolled."""

    is_fire: bool
    units: tuple[Unit, ...]  # with the leaders who join in
    target: Hex
    defenders: tuple[Unit, ...]  # with their leaders
    strength: int
    armour: int
    shelter: str | None  # why the defenders have armour +1

    @property
    def fault(self) -> str | None:
        if tables.column(self.strength, self.armour) is None:
            return f"An attack below 1-2 is not allowed: this is {self.strength} against {self.armour}."
        return None

    @property
    def column(self) -> int:
        column = tables.column(self.strength, self.armour)
        assert column is not None, self.fault
        return column

    def result(self, die: int) -> Result:
        return tables.result(self.column, die + die_bonus(self.defenders))

    def harm(self, die: int) -> Harm:
        return harm(self.defenders, self.result(die), is_fire=self.is_fire)

    def is_repulse(self, die: int) -> bool:
        """In melee, a natural 1 with no effect."""
        return die == 1 and not self.is_fire and self.result(die) == "-"


def die_bonus(defenders: Iterable[Unit]) -> int:
    """+1 if any defender is disrupted."""
    return int(any(unit.is_disrupted for unit in defenders))


def harm(stack: Sequence[Unit], result: Result, *, is_fire: bool) -> Harm:
    """What a result does to a stack, given in counter order."""
    if result == "-":
        return Harm()
    leader = best_leader(stack)
    troops = [unit for unit in stack if not unit.is_leader]
    if result == "E":
        return Harm(destroyed=tuple(troops if is_fire else stack))

    destroyed = (
        sorted(troops, key=lambda unit: unit.worth)[: (len(troops) + 1) // 2] if result == "½E" else []
    )
    if leader is None:
        shaken = [unit for unit in troops if unit not in destroyed and not (is_fire and unit.is_ram)]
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


def unled(battle: Battle, units: Iterable[Unit]) -> list[Unit]:
    """Those who can take a D: troops stacked with a leader never do."""
    return [unit for unit in units if not best_leader(battle.stack(unit.hex))]


def target_fault(battle: Battle, target: Hex) -> str | None:
    if target not in battle.held(battle.enemy):
        if any(unit.side == battle.enemy for unit in battle.stack(target)):
            return "A leader with no troops cannot be attacked. Move into his hex and he falls back."
        return "There is no enemy in that hex."
    if target in battle.state.attacked:
        return "A hex is attacked at most once a phase."
    return None


# In words


def names(units: Iterable[Unit]) -> str:
    """Units by name, with those of one name counted: "Uruk-hai ×2 and Orcs"."""
    counts = Counter(unit.name for unit in units)
    return listed(name if n == 1 else f"{name} ×{n}" for name, n in counts.items())


def describe(harm: Harm, defenders: Sequence[Unit]) -> tuple[str, Tone]:
    """Some harm in a few words, and how the attacker should feel about it."""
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
        factors = [*factors, Factor("Already disrupted", "die +1")]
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
