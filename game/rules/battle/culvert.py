"""Collapsing a culvert, and breaching it with blasting fire."""

from collections.abc import Iterator

from game.rules.battle import combat_results, tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import DIE, Destroyed, Harm, describe, die_bonus, harm, inflict
from game.rules.battle.entering_hexes import Escaped, enter, entry_fault
from game.rules.battle.events import BattleEvent, ShownRoll, SiegeRoll
from game.rules.battle.ladders import LadderFell, fall_from
from game.rules.battle.melee_targets import siege_work_fault
from game.rules.battle.position import Battle
from game.rules.battle.tables import Result
from game.rules.battle.terrain import BLOCKED_SIDES
from game.rules.battle.units import Unit, names
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event, apply_events

COLLAPSING = RuleId("collapsing-a-culvert")
BLASTING = RuleId("blasting-fire")


class Collapse(Action, frozen=True):
    """Try to bring down the tunnel under a culvert hex."""

    target_fields = ("culvert",)
    unit: str
    culvert: Hex


class Blast(Action, frozen=True):
    """Set off blasting fire in a culvert's tunnel."""

    unit: str


class CulvertUndermined(SiegeRoll, frozen=True, tag="culvert_undermined"):
    culvert: Hex
    die: int
    needed: int

    def apply(self, battle: Battle) -> None:
        super().apply(battle)
        battle.state.undermined += (self.culvert,)

    @property
    def roll(self) -> ShownRoll:
        return ShownRoll(self.culvert, self.die, "It falls in" if self.die >= self.needed else "It holds")

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names([self.unit])} tried to block the culvert."
        log.add_trial(text, self.culvert, self.needed, self.die, "it stayed open")


class CulvertCollapsed(BattleEvent, frozen=True, tag="culvert_collapsed"):
    culvert: Hex

    def apply(self, battle: Battle) -> None:
        battle.state.collapsed += (self.culvert,)
        battle.rebuild_ground()

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result("The tunnel fell in.", self.culvert)


class CulvertBreached(BattleEvent, frozen=True, tag="culvert_breached"):
    unit: str
    culvert: Hex
    die: int
    bonus: int
    result: Result

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, has_blasting_fire=False, has_fired=True)
        battle.state.breached += (self.culvert,)
        battle.rebuild_ground()

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names([self.unit])} set off blasting fire in the culvert."
        odds = tables.COLUMNS[tables.BLAST_COLUMN]
        log.add_attack(text, self.culvert, odds, self.die, self.bonus, self.result)
        log.add_result("The wall was blown open.", is_great=True)


def at_mouths(battle: Battle, units: list[Unit]) -> list[Unit]:
    mouths = {hex for mouths in battle.ground.tunnels.values() for hex in mouths if battle.stack(hex)}
    return [unit for unit in units if unit.hex in mouths] if mouths else []


def collapses(battle: Battle, unit: Unit) -> Iterator[Collapse]:
    return (Collapse(unit.id, hex.surface) for hex in battle.ground.crossings(unit.hex) if hex.level)


def collapse_button(battle: Battle, unit: Unit, action: Collapse) -> MapButton:
    tip = f"{unit.name}: give up the melee to try to bring down the tunnel."
    return MapButton("Collapse", "mattock", tip, unit.hex, action.culvert)


def check_collapse(battle: Battle, action: Collapse) -> None:
    [unit] = battle.own([action.unit])
    tunnel = action.culvert.below
    if tunnel not in battle.ground.tunnels:
        raise Refusal("There is no open culvert there.", COLLAPSING)
    if unit.hex not in battle.ground.inner_mouths(tunnel):
        raise Refusal("A culvert is collapsed from the stream hex inside the wall.", COLLAPSING)
    if battle.stack(tunnel):
        raise Refusal("Only an empty tunnel can be collapsed.", COLLAPSING)
    if all(distance(tunnel, hex) > tables.COLLAPSE_WITHIN for hex in battle.held(battle.enemy)):
        raise Refusal(
            f"A culvert is collapsed only while an enemy is within {tables.COLLAPSE_WITHIN} hexes.",
            COLLAPSING,
        )
    if tunnel.surface in battle.state.undermined:
        raise Refusal("A culvert can be tried once a turn.", COLLAPSING)
    forbid(siege_work_fault(battle, unit))


def collapse_odds(battle: Battle, action: Collapse) -> Odds:
    factors = [
        Factor("The tunnel and the hex’s stream sides would be shut", "for good", BLOCKED_SIDES),
        Factor("The wall above would give", "no +1", BLOCKED_SIDES),
    ]
    success, failure = Face(0, "falls", "Collapsed", "best"), Face(0, "-", "The tunnel holds", "none")
    return combat_results.trial_odds("Collapse the culvert", tables.COLLAPSE_ON, factors, success, failure)


def resolve_collapse(battle: Battle, action: Collapse, dice: Dice) -> Iterator[Event]:
    die, culvert = dice.roll(), action.culvert.surface
    yield CulvertUndermined(action.unit, culvert, die, tables.COLLAPSE_ON)
    if die >= tables.COLLAPSE_ON:
        yield CulvertCollapsed(culvert)
        for ladder in battle.state.ladders:
            if battle.ground.is_blocked(ladder.foot, ladder.top):
                yield LadderFell(ladder.foot, ladder.top)


def in_tunnels(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those with blasting fire who stand in one."""
    return [unit for unit in units if unit.has_blasting_fire and unit.hex.level]


def blasts(battle: Battle, unit: Unit) -> list[Blast]:
    return [Blast(unit.id)] if unit.has_blasting_fire and unit.hex.level else []


def blast_button(battle: Battle, unit: Unit, action: Blast) -> MapButton:
    tip = f"{unit.name}: set off the blasting fire. Click for the odds."
    return MapButton("Blast", "flame", tip, unit.hex.surface, unit.hex.surface)


def check_blast(battle: Battle, action: Blast) -> None:
    [unit] = battle.own([action.unit])
    if not unit.has_blasting_fire:
        raise Refusal("This unit has no blasting fire.", BLASTING)
    if not unit.hex.level or unit.is_disrupted:
        raise Refusal(
            "Blasting fire is set off by a unit that starts its turn undisrupted in the tunnel.", BLASTING
        )


def blast_odds(battle: Battle, action: Blast) -> Odds:
    tunnel = battle.state.units[action.unit].hex
    below, above = battle.stack(tunnel), battle.stack(tunnel.surface)
    bonus = die_bonus(below + above)
    factors = [
        Factor("The wall becomes rubble", "always", BLASTING),
        Factor(f"In the tunnel: {names(below)}", "struck", BLASTING),
    ]
    factors += [Factor(f"On the wall: {names(above)}", "struck", BLASTING)] if above else []
    factors += [combat_results.ALREADY_DISRUPTED] if bonus else []

    def face(die: int) -> Face:
        inside, on_top = blast_harm(battle, action, die)
        words, tone = describe(inside, below)
        words = f"{words} in the tunnel"
        if above:
            wall_words, tone = describe(on_top, above)
            words += f". {wall_words} on the wall"
        return Face(die, tables.result(tables.BLAST_COLUMN, die + bonus), words, tone)

    headline = tables.COLUMNS[tables.BLAST_COLUMN]
    return Odds("Blasting fire", headline, "on all in or on it", tuple(factors), tuple(map(face, DIE)))


def blast_harm(battle: Battle, action: Blast, die: int) -> tuple[Harm, Harm]:
    """What a die does in the tunnel and on the wall, counting survivors who find no way out."""
    tunnel, trial = battle.state.units[action.unit].hex, battle.copy()
    apply_events(trial, _blast(trial, action, die))
    left = trial.state.units

    def harm_in(hex: Hex) -> Harm:
        stack = battle.stack(hex)
        survivors = [unit for unit in stack if unit.id in left]
        return Harm(
            tuple(unit for unit in stack if unit.id not in left),
            tuple(unit for unit in survivors if left[unit.id].is_disrupted > unit.is_disrupted),
            tuple(unit for unit in survivors if left[unit.id].grade < unit.grade),
        )

    return harm_in(tunnel), harm_in(tunnel.surface)


def resolve_blast(battle: Battle, action: Blast, dice: Dice) -> Iterator[Event]:
    yield from _blast(battle, action, dice.roll())


def _blast(battle: Battle, action: Blast, die: int) -> Iterator[Event]:
    tunnel = battle.state.units[action.unit].hex
    culvert, mouths = tunnel.surface, battle.ground.tunnels[tunnel]
    bonus = die_bonus(battle.stack(tunnel) + battle.stack(culvert))
    result = tables.result(tables.BLAST_COLUMN, die + bonus)
    yield CulvertBreached(action.unit, culvert, die, bonus, result)
    yield from fall_from(battle, culvert)
    for place in (culvert, tunnel):
        yield from inflict(battle, harm(battle.stack(place), result, is_fire=False), tables.OTHER_DISRUPTION)
    for survivor in battle.stack(tunnel):
        yield from _crawl_out(battle, survivor, (culvert, *mouths))


def _crawl_out(battle: Battle, unit: Unit, exits: tuple[Hex, ...]) -> Iterator[Event]:
    """A survivor in the tunnel comes out on the rubble, or else at a mouth. With no room, it is lost."""
    hex = next((hex for hex in exits if not entry_fault(battle, [unit], hex)), None)
    if hex is None:
        yield Destroyed((unit.id,))
    else:
        yield from enter(battle, [unit], (hex,), Escaped((unit.id,), (unit.hex, hex)))
