"""Oil and stones, poured from a wall or over a gate."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import (
    ALREADY_DISRUPTED,
    DIE,
    LEADER_STEADIES,
    Harm,
    describe,
    die_bonus,
    harm,
    inflict,
    target_fault,
)
from game.rules.battle.engine_damage import damage_engine, damage_words, engines_in
from game.rules.battle.events import BattleEvent, ShownRoll, SiegeRoll
from game.rules.battle.melee_targets import siege_work_fault
from game.rules.battle.position import Battle
from game.rules.battle.tables import Result
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit, best_leader, names
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event
from game.rules.text import capital

POURING = RuleId("oil-and-stones")
_FROM_ABOVE = (Crossing.DOWN, Crossing.GATE_OUT)
_ODDS = tables.COLUMNS[tables.OIL_COLUMN]


class Pour(Action, frozen=True):
    """Empty a unit's store of oil on a hex below."""

    unit: str
    target: Hex


class OilPoured(SiegeRoll, frozen=True, tag="oil_poured"):
    target: Hex
    die: int
    bonus: int
    result: Result

    def apply(self, battle: Battle) -> None:
        others = tuple(ability for ability in battle.state.units[self.unit].abilities if ability != "oil")
        battle.change(self.unit, has_fought=True, abilities=others)
        battle.state.attacked += (self.target,)

    @property
    def roll(self) -> ShownRoll:
        return ShownRoll(self.target, self.die, f"{_ODDS}{', die +1' if self.bonus else ''}: {self.result}")

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names([self.unit])} poured oil {log.where(self.target)}."
        log.add_attack(text, self.target, _ODDS, self.die, self.bonus, self.result)


class LaddersBurnt(BattleEvent, frozen=True, tag="ladders_burnt"):
    """All that stand on a hex or lie there."""

    hex: Hex

    def apply(self, battle: Battle) -> None:
        state = battle.state
        state.ladders = tuple(ladder for ladder in state.ladders if ladder.tower or ladder.foot != self.hex)
        state.fallen_ladders = tuple(hex for hex in state.fallen_ladders if hex != self.hex)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result("The ladders there were burnt.")


def below(battle: Battle, hex: Hex) -> list[Hex]:
    return [other for other, crossing in battle.ground.crossings(hex).items() if crossing in _FROM_ABOVE]


def ladders_at(battle: Battle, hex: Hex) -> int:
    standing = sum(ladder.foot == hex and not ladder.tower for ladder in battle.state.ladders)
    return standing + battle.state.fallen_ladders.count(hex)


def candidates(battle: Battle, unit: Unit) -> list[Pour]:
    return [Pour(unit.id, hex) for hex in below(battle, unit.hex)] if "oil" in unit.abilities else []


def button(battle: Battle, unit: Unit, action: Pour) -> MapButton:
    tip = f"{unit.name}: give up the melee to pour their one store of oil."
    return MapButton("Pour oil", "cauldron", tip, unit.hex, action.target, is_aimed=True)


def check(battle: Battle, action: Pour) -> None:
    [unit] = battle.own([action.unit])
    if "oil" not in unit.abilities:
        raise Refusal("This unit has no oil.", POURING)
    if action.target not in below(battle, unit.hex):
        raise Refusal("Oil is poured on the next hex, from a wall or tower or over a gate.", POURING)
    forbid(target_fault(battle, action.target, POURING) or siege_work_fault(battle, unit))


def effect(battle: Battle, target: Hex, die: int) -> tuple[Result, Harm, int]:
    """A die's result, what that does to the troops, and the points that it takes off each engine."""
    stack = battle.stack(target)
    result = tables.result(tables.OIL_COLUMN, die + die_bonus(stack))
    return result, harm(stack, result, is_fire=True), tables.OIL_DAMAGE.get(result, 0)


def odds(battle: Battle, action: Pour) -> Odds:
    target, stack = action.target, battle.stack(action.target)

    def face(die: int) -> Face:
        result, done, damage = effect(battle, target, die)
        words, tone = describe(done, stack)
        parts = [damage_words(engine, damage) for engine in engines_in(battle, target) if damage]
        parts += ["ladders burnt"] if damage and ladders_at(battle, target) else []
        if parts:
            words = capital(", ".join(parts if done == Harm() else [words, *parts]))
        return Face(die, result, words, "good" if parts and tone == "none" else tone)

    factors = [Factor(names(battle.troops(target)), "no armour counts", POURING)]
    factors += [LEADER_STEADIES] if best_leader(stack) else []
    factors += [ALREADY_DISRUPTED] if die_bonus(stack) else []
    return Odds("Pour oil", _ODDS, "uses the store", tuple(factors), tuple(map(face, DIE)))


def resolve(battle: Battle, action: Pour, dice: Dice) -> Iterator[Event]:
    target, die = action.target, dice.roll()
    result, done, damage = effect(battle, target, die)
    yield OilPoured(action.unit, target, die, die_bonus(battle.stack(target)), result)
    yield from inflict(battle, done, tables.OTHER_DISRUPTION)
    for engine in engines_in(battle, target):
        yield from damage_engine(engine, damage)
    if damage and ladders_at(battle, target):
        yield LaddersBurnt(target)
