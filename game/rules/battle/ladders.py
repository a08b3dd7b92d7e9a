"""Ladders: carrying, raising, manning, climbing and throwing down."""

from collections.abc import Iterable, Iterator

from game.rules.battle import tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import LEADER_STEADIES, Harm, harm, inflict, trial_odds, without_leader
from game.rules.battle.entering_hexes import blocked_fault, enter, entry_fault
from game.rules.battle.events import BattleEvent, Placed, ShownRoll, SiegeRoll
from game.rules.battle.melee_targets import MANNING, climber, siege_work_fault
from game.rules.battle.movement import SIEGE_TOWER, ZONE_TO_ZONE, mover_fault
from game.rules.battle.position import Battle, Ladder
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

CARRYING = RuleId("carrying-a-ladder")
RAISING = RuleId("raising-a-ladder")
CLIMBING = RuleId("climbing-a-ladder")
THROWING = RuleId("throwing-down-a-ladder")


class TakeLadder(Action, frozen=True):
    """Pick up a felled ladder."""

    unit: str


class RaiseLadder(Action, frozen=True):
    unit: str
    top: Hex


class ManLadder(Action, frozen=True):
    """Choose which unit at a ladder's foot is on it."""

    unit: str
    top: Hex


class Climb(Action, frozen=True):
    """Take one foot unit, and any leaders with it, up or down a ladder. A siege tower takes any number."""

    units: tuple[str, ...]
    to: Hex


class ThrowDown(Action, frozen=True):
    """Try to fell the ladder that leans on a unit's hex from `foot`."""

    target_fields = ("foot",)
    unit: str
    foot: Hex


class LadderTaken(BattleEvent, frozen=True, tag="ladder_taken"):
    unit: str
    hex: Hex

    def apply(self, battle: Battle) -> None:
        fallen = list(battle.state.fallen_ladders)
        fallen.remove(self.hex)
        battle.state.fallen_ladders = tuple(fallen)
        battle.change(self.unit, has_ladder=True)


class LadderRaised(BattleEvent, frozen=True, tag="ladder_raised"):
    """The raiser uses up the ladder that it carries."""

    unit: str
    foot: Hex
    top: Hex
    cost: int

    def apply(self, battle: Battle) -> None:
        unit = battle.state.units[self.unit]
        battle.change(unit.id, spent=unit.spent + self.cost, has_ladder=False)
        battle.state.ladders += (Ladder(self.foot, self.top, unit.side),)

    def tell(self, log: ChronicleWriter) -> None:
        raisers = log.join_run(self.kind, [self.unit])
        what = f"a ladder {log.where(self.top)}"
        if raisers[1:]:
            what = f"{len(raisers)} ladders" + ((places := log.places_near(raisers)) and f" near {places}")
        log.describe_run(f"{log.party(raisers)} raised {what}.", self.top)


class LadderManned(BattleEvent, frozen=True, tag="ladder_manned"):
    unit: str
    foot: Hex
    top: Hex

    def apply(self, battle: Battle) -> None:
        for ladder in battle.state.ladders:
            if ladder.chosen == self.unit:
                battle.change_ladder(ladder.foot, ladder.top, chosen=None)
        battle.change_ladder(self.foot, self.top, chosen=self.unit)


class LadderClimbed(Placed, frozen=True, tag="ladder_climbed"):
    """Units cross by ladder, as their whole move or in an advance."""

    by_tower: bool = False

    def apply(self, battle: Battle) -> None:
        start, end = self.path
        battle.change_ladder(start, end, is_climbed=True)
        battle.change_ladder(end, start, is_climbed=True)
        for id in self.units:
            battle.change(id, hex=end, spent=battle.state.units[id].move, has_moved=True)

    def tell(self, log: ChronicleWriter) -> None:
        how = "siege tower" if self.by_tower else "ladder"
        climbers = log.join_run(how, self.units)
        is_one_place = len({log.where(log.places[id]) for id in climbers}) == 1
        places = "" if is_one_place else log.places_near(climbers)
        where = f"near {places}" if places else log.where(self.path[-1])
        log.describe_run(f"{log.party(climbers)} crossed by {how} {where}.", self.path[-1])


class LadderPushed(SiegeRoll, frozen=True, tag="ladder_pushed"):
    foot: Hex
    top: Hex
    die: int
    needed: int

    def apply(self, battle: Battle) -> None:
        super().apply(battle)
        battle.change_ladder(self.foot, self.top, is_tried=True)

    @property
    def roll(self) -> ShownRoll:
        return ShownRoll(self.foot, self.die, "It falls" if self.die >= self.needed else "It stands")

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names([self.unit])} tried to throw down a ladder {log.where(self.top)}."
        log.add_trial(text, self.top, self.needed, self.die, "it stood")


class LadderFell(BattleEvent, frozen=True, tag="ladder_fell"):
    foot: Hex
    top: Hex

    def apply(self, battle: Battle) -> None:
        fallen = battle.ladder(self.foot, self.top)
        battle.state.ladders = tuple(ladder for ladder in battle.state.ladders if ladder is not fallen)
        battle.state.fallen_ladders += (self.foot,)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result("A ladder fell.", self.top, several="{} ladders fell.")


class LadderThrownDown(LadderFell, frozen=True, tag="ladder_thrown_down"):
    pass


class TowerFreed(BattleEvent, frozen=True, tag="tower_freed"):
    """The wall at which a siege tower was docked has come down."""

    unit: str

    def apply(self, battle: Battle) -> None:
        battle.state.ladders = tuple(ladder for ladder in battle.state.ladders if ladder.tower != self.unit)
        battle.change(self.unit, is_docked=False)


def fall_from(battle: Battle, top: Hex) -> Iterator[Event]:
    """What becomes of the ladders and siege towers at a wall that is gone."""
    for ladder in battle.state.ladders:
        if ladder.top == top:
            yield TowerFreed(ladder.tower) if ladder.tower else LadderFell(ladder.foot, top)


def _is_by_tower(battle: Battle, start: Hex, end: Hex) -> bool:
    return battle.is_bridged(start, end) or battle.is_bridged(end, start)


def climb_event(battle: Battle, units: tuple[str, ...], start: Hex, end: Hex) -> LadderClimbed:
    return LadderClimbed(units, (start, end), _is_by_tower(battle, start, end))


def ladder_actions(battle: Battle, unit: Unit) -> Iterable[Action]:
    """What a unit might do with ladders in the Move phase."""
    state = battle.state
    is_by_wall = (unit.has_ladder or state.ladders) and unit.hex in battle.ground.by_walls
    is_near = is_by_wall or unit.hex in state.fallen_ladders
    return _ladder_actions(battle, unit) if is_near and unit.is_foot else ()


def _ladder_actions(battle: Battle, unit: Unit) -> Iterator[Action]:
    if is_one_lying := unit.hex in battle.state.fallen_ladders:
        yield TakeLadder(unit.id)
    can_raise = (unit.has_ladder or is_one_lying) and unit.points_left >= tables.RAISE_COST
    for hex, is_up in battle.ground.ladder_sides(unit.hex):
        if is_up and battle.ladder(unit.hex, hex):
            if not unit.spent:
                yield Climb((unit.id,), hex)
            yield ManLadder(unit.id, hex)
        elif is_up and can_raise:
            yield RaiseLadder(unit.id, hex)
        elif not is_up and not unit.spent and battle.ladder(hex, unit.hex):
            yield Climb((unit.id,), hex)


def near_ladders(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those who might have any `ladder_actions`: by a ladder, standing or fallen, or with one to raise."""
    state, by_walls, near = battle.state, battle.ground.by_walls, []
    for unit in units:
        if unit.hex in state.fallen_ladders or (
            unit.hex in by_walls
            and (
                (unit.has_ladder and unit.points_left >= tables.RAISE_COST)
                or any(unit.hex in (ladder.foot, ladder.top) for ladder in state.ladders)
            )
        ):
            near.append(unit)
    return near


def at_tops(battle: Battle, units: list[Unit]) -> list[Unit]:
    tops = {ladder.top for ladder in battle.state.ladders}
    return [unit for unit in units if unit.hex in tops] if tops else []


def throw_candidates(battle: Battle, unit: Unit) -> Iterator[ThrowDown]:
    return (ThrowDown(unit.id, ladder.foot) for ladder in battle.state.ladders if ladder.top == unit.hex)


def _ladder_user(battle: Battle, id: str) -> Unit:
    [unit] = battle.own([id])
    if not unit.is_foot:
        raise Refusal("Only foot can handle a ladder.", CARRYING)
    if unit.is_disrupted:
        raise Refusal("A disrupted unit cannot handle a ladder.", CARRYING)
    return unit


def _standing(battle: Battle, foot: Hex, top: Hex) -> Ladder:
    ladder = battle.ladder(foot, top)
    if ladder is None:
        raise Refusal("No ladder stands there.", RAISING)
    return ladder


def take_button(battle: Battle, unit: Unit, action: TakeLadder) -> MapButton:
    return MapButton("Pick up", "ladder", f"{unit.name}: carry off the felled ladder.", unit.hex, unit.hex)


def check_take(battle: Battle, action: TakeLadder) -> None:
    unit = _ladder_user(battle, action.unit)
    if unit.hex not in battle.state.fallen_ladders:
        raise Refusal("No ladder lies in this hex.", CARRYING)
    if unit.has_ladder:
        raise Refusal("A unit carries one ladder at most.", CARRYING)


def resolve_take(battle: Battle, action: TakeLadder, dice: Dice) -> Iterator[Event]:
    yield LadderTaken(action.unit, battle.state.units[action.unit].hex)


def raise_button(battle: Battle, unit: Unit, action: RaiseLadder) -> MapButton:
    tip = f"{unit.name}: raise a ladder here, for {tables.RAISE_COST} movement points."
    return MapButton("Raise", "ladder", tip, unit.hex, action.top)


def check_raise(battle: Battle, action: RaiseLadder) -> None:
    unit = _ladder_user(battle, action.unit)
    if not unit.has_ladder and unit.hex not in battle.state.fallen_ladders:
        raise Refusal("This unit carries no ladder, and none lies in its hex.", RAISING)
    forbid(blocked_fault(battle, unit.hex, action.top))
    if not battle.ground.takes_ladder(unit.hex, action.top):
        raise Refusal("A ladder is raised against an adjacent parapet or tower side.", RAISING)
    if battle.ladder(unit.hex, action.top) or battle.ladder(action.top, unit.hex):
        raise Refusal("A ladder already stands on that hexside.", RAISING)
    if unit.points_left < tables.RAISE_COST:
        left = unit.points_left
        raise Refusal(
            f"Raising a ladder takes {tables.RAISE_COST} movement points, and this unit has {left}.", RAISING
        )


def resolve_raise(battle: Battle, action: RaiseLadder, dice: Dice) -> Iterator[Event]:
    unit = battle.state.units[action.unit]
    if not unit.has_ladder:
        yield LadderTaken(unit.id, unit.hex)
    yield LadderRaised(unit.id, unit.hex, action.top, tables.RAISE_COST)


def man_button(battle: Battle, unit: Unit, action: ManLadder) -> MapButton | None:
    tip = f"{unit.name}: take the place on this ladder."
    button = MapButton("Man", "ladder", tip, unit.hex, action.top, wants_strongest=True)
    return button if battle.troops(action.top) else None


def check_man(battle: Battle, action: ManLadder) -> None:
    unit = _ladder_user(battle, action.unit)
    forbid(blocked_fault(battle, unit.hex, action.top))
    if battle.is_bridged(unit.hex, action.top):
        raise Refusal("All the foot in its hex fight from a siege tower.", SIEGE_TOWER)
    if climber(battle, _standing(battle, unit.hex, action.top)) == unit:
        raise Refusal("That unit is on the ladder already.", MANNING)


def resolve_man(battle: Battle, action: ManLadder, dice: Dice) -> Iterator[Event]:
    yield LadderManned(action.unit, battle.state.units[action.unit].hex, action.top)


def climbs_up(battle: Battle, action: Climb) -> bool:
    return battle.ladder(battle.state.units[action.units[0]].hex, action.to) is not None


def climb_button(battle: Battle, unit: Unit, action: Climb) -> MapButton:
    label = "Climb" if climbs_up(battle, action) else "Climb down"
    how = "siege tower" if _is_by_tower(battle, unit.hex, action.to) else "ladder"
    tip = f"{unit.name}: cross by the {how}. It takes the whole move."
    return MapButton(label, "ladder", tip, unit.hex, action.to, wants_strongest=True)


def check_climb(battle: Battle, action: Climb) -> None:
    units = battle.own(action.units)
    start = units[0].hex
    troops = [unit for unit in units if not unit.is_leader]
    by_tower = _is_by_tower(battle, start, action.to)
    if not troops or (len(troops) > 1 and not by_tower) or any(unit.hex != start for unit in units):
        raise Refusal("A ladder takes one foot unit, and any leaders from its hex.", CLIMBING)
    troops = [_ladder_user(battle, unit.id) for unit in troops]
    forbid(blocked_fault(battle, start, action.to))
    ladder = battle.ladder(action.to, start) or _standing(battle, start, action.to)
    if any(unit.spent for unit in troops):
        raise Refusal(
            "Climbing takes a unit’s whole move, and this one has already spent some of it.", CLIMBING
        )
    if ladder.is_climbed and not by_tower:
        raise Refusal("Only one unit climbs a ladder in a turn.", CLIMBING)
    for member in units:
        forbid(mover_fault(battle, member))
    forbid(entry_fault(battle, units, action.to))
    zones = battle.zones(battle.enemy)
    if start in zones and action.to in zones:
        forbid(ZONE_TO_ZONE)


def resolve_climb(battle: Battle, action: Climb, dice: Dice) -> Iterator[Event]:
    units = battle.own(action.units)
    return enter(battle, units, (action.to,), climb_event(battle, action.units, units[0].hex, action.to))


def throw_button(battle: Battle, unit: Unit, action: ThrowDown) -> MapButton:
    tip = f"{unit.name}: give up the melee to try to throw it down."
    return MapButton("Throw down", "ladder", tip, unit.hex, action.foot)


def check_throw(battle: Battle, action: ThrowDown) -> None:
    [unit] = battle.own([action.unit])
    ladder = _standing(battle, action.foot, unit.hex)
    if ladder.tower:
        raise Refusal("Nobody can throw down a siege tower.", SIEGE_TOWER)
    on_ladder = climber(battle, ladder)
    if (on_ladder.side if on_ladder else ladder.side) == unit.side:
        raise Refusal("Nobody throws down a ladder that serves their own side.", THROWING)
    if ladder.is_tried:
        raise Refusal("Each ladder can be pushed once a turn.", THROWING)
    forbid(siege_work_fault(battle, unit))


def throw_odds(battle: Battle, action: ThrowDown) -> Odds:
    ladder = _standing(battle, action.foot, battle.state.units[action.unit].hex)
    on_ladder = climber(battle, ladder)
    needed, fall = _throw(battle, ladder)
    who = on_ladder.name if on_ladder else "Nobody"
    factors = [Factor(f"{who} on the ladder", f"needs {needed}+", THROWING)]
    if on_ladder and fall == Harm():
        factors.append(LEADER_STEADIES)
    fate = ", climber destroyed" if fall.destroyed else ", climber disrupted" if fall.disrupted else ""
    success, failure = Face(0, "falls", f"Falls{fate}", "best"), Face(0, "-", "The ladder stands", "none")
    return trial_odds("Throw down the ladder", needed, factors, success, failure)


def resolve_throw(battle: Battle, action: ThrowDown, dice: Dice) -> Iterator[Event]:
    ladder = _standing(battle, action.foot, battle.state.units[action.unit].hex)
    needed, fall = _throw(battle, ladder)
    die = dice.roll()
    yield LadderPushed(action.unit, ladder.foot, ladder.top, die, needed)
    if die >= needed:
        yield LadderThrownDown(ladder.foot, ladder.top)
        yield from inflict(battle, fall, tables.OTHER_DISRUPTION)


def _throw(battle: Battle, ladder: Ladder) -> tuple[int, Harm]:
    """The roll that throws a ladder down, and what the fall does to its climber."""
    on_ladder = climber(battle, ladder)
    if on_ladder is None:
        return tables.THROW_DOWN_ON, Harm()
    return tables.THROW_DOWN_MANNED_ON, harm(without_leader(battle, [on_ladder]), "D", is_fire=False)
