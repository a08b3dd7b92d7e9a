"""Deeds: what a hero can do once in a battle. None needs a die."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.rules.battle import gates, melee_targets, tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import Destroyed, Disrupted, LeaderReduced, without_leader
from game.rules.battle.events import BattleEvent
from game.rules.battle.line_of_sight import sight
from game.rules.battle.position import Battle, Phase, ids
from game.rules.battle.rally import Rallied
from game.rules.battle.units import Deed, DeedEffect, Unit, best_leader, names
from game.rules.board import mid_sentence
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.refusals import Refusal, RuleId
from game.rules.rule_set import Action, Event
from game.rules.text import capital, counted

DEEDS = RuleId("deeds")


class UseDeed(Action, frozen=True):
    """`target` is the hex shot at, or the hex behind the gate. For any other deed it is the hero's own."""

    unit: str
    target: Hex


class DeedUsed(BattleEvent, frozen=True, tag="deed_used"):
    unit: str
    name: str
    target: Hex

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, deed=None)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_attempt(f"{log.names([self.unit])} did a great deed.", self.target, "Once in the battle.")
        log.add_result(f"“{self.name}”, by {mid_sentence(log.names([self.unit]))}.", is_great=True)


class Inspired(BattleEvent, frozen=True, tag="inspired"):
    units: tuple[str, ...]
    columns: int

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, inspired=self.columns)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(f"{log.names(self.units)} took heart.")


class Renewed(BattleEvent, frozen=True, tag="renewed"):
    """Units may attack again, and some hexes may be attacked again."""

    units: tuple[str, ...]
    hexes: tuple[Hex, ...]

    def apply(self, battle: Battle) -> None:
        battle.state.attacked = tuple(hex for hex in battle.state.attacked if hex not in self.hexes)
        for id in self.units:
            battle.change(id, has_fought=False)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(f"{log.party(self.units)} went in again.")


class Result(NamedTuple):
    """What a deed would do now."""

    words: str
    events: tuple[Event, ...]


class Effect(NamedTuple):
    phase: Phase
    emblem: str
    figures: tuple[str, ...]  # those of a `Deed` that it uses
    summary: Callable[[Deed], str]
    needs: str  # said when it would do nothing
    result: Callable[[Battle, Unit, Deed, Hex], Result | None]
    targets: Callable[[Battle], list[Hex]] | None = None  # None if it is not aimed


def _near(battle: Battle, side: str, hero: Unit, deed: Deed) -> list[Unit]:
    return [unit for unit in battle.army(side) if distance(unit.hex, hero.hex) <= deed.reach]


def _rally(battle: Battle, hero: Unit, deed: Deed, target: Hex) -> Result | None:
    if all(distance(hex, hero.hex) > deed.reach for hex in battle.disrupted_hexes(hero.side)):
        return None
    units = [unit for unit in _near(battle, hero.side, hero, deed) if unit.is_disrupted]
    return Result(f"{names(units)} will recover at once", (Rallied(ids(units)),))


def _dismay(battle: Battle, hero: Unit, deed: Deed, target: Hex) -> Result | None:
    enemies = without_leader(battle, _near(battle, battle.enemy, hero, deed))
    units = [unit for unit in enemies if not (unit.is_disrupted or unit.is_engine)]
    disrupted = Disrupted(ids(units), battle.clock + tables.OTHER_DISRUPTION)
    return Result(f"{names(units)} will be disrupted", (disrupted,)) if units else None


def _sure_shot(battle: Battle, hero: Unit, deed: Deed, target: Hex) -> Result | None:
    living = [unit for unit in battle.troops(target) if unit.side != hero.side and not unit.is_engine]
    if not living or target.level or hero.hex.level or distance(hero.hex, target) > deed.reach:
        return None
    if not sight(battle.ground, hero.hex, target).is_clear:
        return None
    victim = max(living, key=lambda unit: (unit.has_blasting_fire, unit.worth))
    if not victim.has_blasting_fire and (leader := best_leader(battle.stack(target))):
        if leader.grade > 1:
            return Result(f"{leader.name} will be wounded", (LeaderReduced(leader.id, leader.grade - 1),))
        victim = leader
    return Result(f"{victim.name} will fall", (Destroyed((victim.id,)),))


def _inspire(battle: Battle, hero: Unit, deed: Deed, target: Hex) -> Result | None:
    if not (foes := _foes_beside(battle, hero).difference(battle.state.attacked)):
        return None
    stack = battle.stack(hero.hex)
    units = [unit for unit in stack if any(not melee_targets.strike_fault(battle, unit, hex) for hex in foes)]
    words = f"{names(units)} will attack {counted(deed.strength, 'column')} higher this turn" if units else ""
    return Result(words, (Inspired(ids(units), deed.strength),)) if units else None


def _second_strike(battle: Battle, hero: Unit, deed: Deed, target: Hex) -> Result | None:
    spent = [unit for unit in battle.stack(hero.hex) if unit.has_fought and not unit.is_disrupted]
    troops = [unit for unit in spent if unit.attack]
    if not (troops and (foes := _foes_beside(battle, hero))):
        return None
    renewed = Renewed(ids(unit for unit in spent if unit.attack or unit.is_leader), tuple(sorted(foes)))
    return Result(f"{names(troops)} may attack again", (renewed,))


def _break_gate(battle: Battle, hero: Unit, deed: Deed, target: Hex) -> Result | None:
    for gate in gates.enemy_gates(battle):
        if gate.inner == target and distance(hero.hex, target) <= deed.reach:
            left = gate.points - deed.strength
            words = f"the gate will be {f'down to {left}' if left > 0 else 'breached'}"
            return Result(words, tuple(gates.damage_gate(gate, deed.strength)))
    return None


def _foes_beside(battle: Battle, hero: Unit) -> frozenset[Hex]:
    return battle.held(battle.enemy).intersection(battle.ground.around(hero.hex))


def _hexes(deed: Deed) -> str:
    return "1 hex" if deed.reach == 1 else f"{deed.reach} hexes"


EFFECTS: dict[DeedEffect, Effect] = {
    "rally": Effect(
        "fire",
        "horn",
        ("reach",),
        lambda deed: f"all disrupted friends within {_hexes(deed)} recover",
        "a disrupted friend within its reach",
        _rally,
    ),
    "sure-shot": Effect(
        "fire",
        "bow",
        ("reach",),
        lambda deed: f"a shot within {_hexes(deed)} fells a unit, or wounds its leader",
        "enemy troops within its reach and in sight",
        _sure_shot,
        lambda battle: sorted(battle.held(battle.enemy)),
    ),
    "inspire": Effect(
        "melee",
        "star",
        ("strength",),
        lambda deed: f"the troops in the hex attack {counted(deed.strength, 'column')} higher",
        "troops in the hex who can still attack",
        _inspire,
    ),
    "second-strike": Effect(
        "melee",
        "sword",
        (),
        lambda deed: "the troops in the hex attack a second time",
        "troops in the hex who have fought, and an enemy next to them",
        _second_strike,
    ),
    "dismay": Effect(
        "melee",
        "staff",
        ("reach",),
        lambda deed: f"enemy troops within {_hexes(deed)} are disrupted, unless they are led",
        "enemy troops within its reach who are in good order and have no leader",
        _dismay,
    ),
    "break-gate": Effect(
        "melee",
        "door",
        ("strength", "reach"),
        lambda deed: f"a gate within {_hexes(deed)} loses {counted(deed.strength, 'point')}",
        "an enemy gate within its reach",
        _break_gate,
        lambda battle: [*dict.fromkeys(gate.inner for gate in gates.enemy_gates(battle))],
    ),
}


def summary(deed: Deed) -> str:
    effect = EFFECTS[deed.effect]
    return f"({effect.phase.capitalize()}, once) {effect.summary(deed)}"


def result_of(battle: Battle, action: UseDeed) -> Result:
    """Refuses a deed that cannot be done, or would do nothing."""
    [hero] = battle.own([action.unit])
    if (deed := hero.deed) is None:
        is_done = battle.scenario.roster[hero.id].deed
        raise Refusal("A deed is done only once a battle." if is_done else f"{hero.name} has no deed.", DEEDS)
    effect = EFFECTS[deed.effect]
    if battle.state.phase != effect.phase:
        raise Refusal(f"“{deed.name}” belongs to the {effect.phase.capitalize()} phase.", DEEDS)
    if hero.is_disrupted:
        raise Refusal("A disrupted unit does no deed.", DEEDS)
    if not effect.targets and action.target != hero.hex:
        raise Refusal(f"“{deed.name}” is done in the hero’s own hex.", DEEDS)
    if (result := effect.result(battle, hero, deed, action.target)) is None:
        raise Refusal(f"“{deed.name}” needs {effect.needs}.", DEEDS)
    return result


def with_deeds_due(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those with a deed that belongs to this phase."""
    return [unit for unit in units if unit.deed and EFFECTS[unit.deed.effect].phase == battle.state.phase]


def candidates(battle: Battle, unit: Unit) -> list[UseDeed]:
    if unit.deed is None or (effect := EFFECTS[unit.deed.effect]).phase != battle.state.phase:
        return []
    if not effect.targets:
        return [UseDeed(unit.id, unit.hex)] if effect.result(battle, unit, unit.deed, unit.hex) else []
    hexes = effect.targets(battle)
    return [UseDeed(unit.id, hex) for hex in hexes if distance(unit.hex, hex) <= unit.deed.reach]


def button(battle: Battle, unit: Unit, action: UseDeed) -> MapButton:
    assert unit.deed
    tip = f"{capital(result_of(battle, action).words)}. {unit.name} can do this once in the battle."
    emblem = EFFECTS[unit.deed.effect].emblem
    return MapButton(unit.deed.name, emblem, tip, unit.hex, action.target, is_aimed=True, is_held_back=True)


def check(battle: Battle, action: UseDeed) -> None:
    result_of(battle, action)


def resolve(battle: Battle, action: UseDeed, dice: Dice) -> Iterator[Event]:
    deed, result = battle.state.units[action.unit].deed, result_of(battle, action)
    assert deed
    yield DeedUsed(action.unit, deed.name, action.target)
    yield from result.events
