"""Catapults, which throw stones at troops, engines, gates and walls."""

from collections.abc import Iterator
from typing import Literal

from game.rules.battle import breaches, fire, gates, tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import DIE, Harm, attack_odds, describe, harm, inflict, target_fault
from game.rules.battle.engine_damage import HIT_POINTS, damage_engine, damage_words, engines_in
from game.rules.battle.events import ShownRoll, SiegeRoll
from game.rules.battle.fire import CATAPULT
from game.rules.battle.line_of_sight import sight, within
from game.rules.battle.position import Battle, Gate
from game.rules.battle.units import Unit, names
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds, Tone
from game.rules.refusals import Reason, Refusal, forbid
from game.rules.rule_set import Action, Event

Aim = Literal["troops", "engine", "gate", "wall"]


class Bombard(Action, frozen=True):
    """Throw a stone at what `aim` names in a hex. A gate is named by the hex behind it."""

    unit: str
    target: Hex
    aim: Aim = "troops"


class CatapultShot(SiegeRoll, frozen=True, tag="catapult_shot"):
    target: Hex
    aim: Aim | Literal["roofs"]
    die: int
    is_hit: bool
    fell_short: Hex | None = None  # where it came down instead

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, has_fired=True)
        if self.aim == "troops":
            battle.state.attacked += (self.target,)

    @property
    def roll(self) -> ShownRoll:
        caption = "It falls short" if self.fell_short else "A hit" if self.is_hit else "No harm"
        return ShownRoll(self.target, self.die, caption)

    def tell(self, log: ChronicleWriter) -> None:
        shot = "fire" if self.aim == "roofs" else "a stone"
        text = f"{log.names([self.unit])} threw {shot} at the {self.aim}, {log.where(self.target)}."
        failure = "it fell short" if self.fell_short else "no harm"
        log.add_attempt(text, self.target, f"Rolled {self.die}.", failure)


def shots(battle: Battle, unit: Unit) -> Iterator[Bombard]:
    if "catapult" not in unit.abilities or unit.has_fired:
        return
    enemies, terrain = battle.held(battle.enemy), battle.ground.terrain
    inners = [gate.inner for gate in battle.state.gates]
    for hex in within(unit.hex, unit.range):
        if hex in enemies:
            yield Bombard(unit.id, hex)
            if engines_in(battle, hex):
                yield Bombard(unit.id, hex, "engine")
        if hex in inners:
            yield Bombard(unit.id, hex, "gate")
        elif terrain.get(hex) == "wall":
            yield Bombard(unit.id, hex, "wall")


def button(battle: Battle, unit: Unit, action: Bombard) -> MapButton:
    tip = f"{unit.name}: throw a stone at the {action.aim}."
    return MapButton(f"At the {action.aim}", "catapult", tip, unit.hex, action.target, is_aimed=True)


def check(battle: Battle, action: Bombard) -> None:
    [unit] = battle.own([action.unit])
    if "catapult" not in unit.abilities:
        raise Refusal("Only a catapult throws stones.", CATAPULT)
    forbid(_target_fault(battle, action) or fire.aim_fault(battle, unit, action.target))
    if action.aim == "troops":
        forbid(fire.build_attack(battle, [unit], action.target).fault)
    elif action.aim != "engine" and not sight(battle.ground, unit.hex, action.target).has_cover:
        raise Refusal(f"A {action.aim} is battered only from outside.", CATAPULT)


def odds(battle: Battle, action: Bombard) -> Odds:
    unit = battle.state.units[action.unit]
    if action.aim == "troops":
        attack = fire.build_attack(battle, [unit], action.target)
        usual = attack_odds(attack, "Stone at the troops", fire.factors_of(battle, attack))
        factors = (*usual.factors, Factor("A roll of 1", "falls a hex short", CATAPULT))
        return usual._replace(factors=factors, faces=(_short_face(battle, action), *usual.faces[1:]))

    def face(die: int) -> Face:
        points = tables.STONE_DAMAGE[die - 1]
        if not points:
            return Face(die, "-", "No harm", "none")
        return Face(
            die, f"−{points}", _damage_words(battle, action, points), "good" if points < left else "best"
        )

    left, full = points_of(battle, action)
    least = next(die for die in DIE if tables.STONE_DAMAGE[die - 1])
    rule = {"engine": HIT_POINTS, "gate": gates.BATTERING, "wall": breaches.BREACHING}[action.aim]
    factors = (Factor(f"The {action.aim}’s points", f"{left} of {full}", rule),)
    return Odds(f"Stone at the {action.aim}", f"{least}+", "on one die", factors, tuple(map(face, DIE)))


def resolve(battle: Battle, action: Bombard, dice: Dice) -> Iterator[Event]:
    die, target = dice.roll(), action.target
    if action.aim == "troops":
        done = troop_harm(battle, action, die)
        short = _hex_short_of(battle, action) if die == 1 else None
        yield CatapultShot(action.unit, target, "troops", die, done != Harm(), short)
        yield from inflict(battle, done, tables.OTHER_DISRUPTION)
        return
    points = tables.STONE_DAMAGE[die - 1]
    yield CatapultShot(action.unit, target, action.aim, die, points > 0)
    if action.aim == "engine":
        yield from damage_engine(engines_in(battle, target)[0], points)
    elif action.aim == "wall":
        yield from breaches.damage_wall(battle, target, points)
    elif points:
        yield from gates.damage_gate(_enemy_gates(battle, target)[0], points)


def troop_harm(battle: Battle, action: Bombard, die: int) -> Harm:
    """On a 1 the stone falls a hex short, and whoever is there takes a D."""
    if die == 1:
        return harm(battle.stack(_hex_short_of(battle, action)), "D", is_fire=True)
    return fire.build_attack(battle, [battle.state.units[action.unit]], action.target).harm(die)


def points_of(battle: Battle, action: Bombard) -> tuple[int, int]:
    """What an engine, gate or wall has left, and what it began with."""
    if action.aim == "engine":
        engine = engines_in(battle, action.target)[0]
        return engine.hit_points, battle.scenario.roster[engine.id].hit_points
    if action.aim == "gate":
        return _enemy_gates(battle, action.target)[0].points, battle.scenario.full_gate(action.target)
    return breaches.wall_points(battle, action.target), tables.WALL_POINTS


def _target_fault(battle: Battle, action: Bombard) -> Reason | None:
    match action.aim:
        case "troops" if (troops := battle.troops(action.target)) and all(unit.hit_points for unit in troops):
            return Reason("Only an engine is there. Aim at that.", HIT_POINTS)
        case "troops":
            return target_fault(battle, action.target, CATAPULT)
        case "wall":
            return breaches.wall_fault(battle, action.target)
        case "gate" if _enemy_gates(battle, action.target):
            return None
        case "engine" if action.target in battle.held(battle.enemy) and engines_in(battle, action.target):
            return None
    return Reason(f"The enemy has no {action.aim} there that a stone could break.", CATAPULT)


def _enemy_gates(battle: Battle, inner: Hex) -> list[Gate]:
    return [gate for gate in gates.enemy_gates(battle) if gate.inner == inner]


def _hex_short_of(battle: Battle, action: Bombard) -> Hex:
    return sight(battle.ground, battle.state.units[action.unit].hex, action.target).line[-2]


def _short_face(battle: Battle, action: Bombard) -> Face:
    done, stack = troop_harm(battle, action, 1), battle.stack(_hex_short_of(battle, action))
    if done == Harm():
        return Face(1, "short", "Falls short", "none")
    tone: Tone = "bad" if stack[0].side == battle.state.side else "good"
    whose = "your own " if tone == "bad" else ""
    return Face(1, "short", f"Short, on {whose}{names(stack)}: {describe(done, stack)[0].lower()}", tone)


def _damage_words(battle: Battle, action: Bombard, points: int) -> str:
    if action.aim == "engine":
        return damage_words(engines_in(battle, action.target)[0], points)
    if (left := points_of(battle, action)[0] - points) > 0:
        return f"{action.aim.capitalize()} down to {left}"
    fall = breaches.fall_harm(battle, action.target) if action.aim == "wall" else Harm()
    if fall == Harm():
        return "Breached"
    return f"Breached; those on it: {describe(fall, battle.stack(action.target))[0].lower()}"
