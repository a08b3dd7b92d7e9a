"""All that can happen in a battle. The tags and field names are part of the save format."""

from msgspec.structs import replace

from game.rules.battle.position import AdvanceOffer, Battle, Ladder, Phase
from game.rules.battle.tables import Result
from game.rules.hexes import Hex
from game.rules.rule_set import Event

# The turn


class PhaseBegan(Event, frozen=True, tag="phase_began"):
    side: str
    phase: Phase

    def apply(self, battle: Battle) -> None:
        state = battle.state
        state.side, state.phase, state.attacked, state.undermined = self.side, self.phase, (), ()


class TurnBegan(Event, frozen=True, tag="turn_began"):
    """A player turn begins, and everyone may act afresh."""

    turn: int
    side: str

    def apply(self, battle: Battle) -> None:
        state = battle.state
        state.turn, state.side = self.turn, self.side
        state.ladders = tuple(replace(it, is_climbed=False, is_tried=False) for it in state.ladders)
        for unit in list(state.units.values()):
            if unit.spent or unit.has_moved or unit.has_fired or unit.has_fought:
                battle.change(unit.id, spent=0, has_moved=False, has_fired=False, has_fought=False)


class Recovered(Event, frozen=True, tag="recovered"):
    units: tuple[str, ...]

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, disrupted_until=0)


class Arrived(Event, frozen=True, tag="arrived"):
    unit: str
    hex: Hex

    def apply(self, battle: Battle) -> None:
        battle.state.waiting = tuple(id for id in battle.state.waiting if id != self.unit)
        battle.add(replace(battle.scenario.roster[self.unit], hex=self.hex))


# Movement


class _Placed(Event, frozen=True):
    """Units go along a path, at no cost."""

    units: tuple[str, ...]
    path: tuple[Hex, ...]

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, hex=self.path[-1])


class Deployed(_Placed, frozen=True, tag="deployed"):
    pass


class Advanced(_Placed, frozen=True, tag="advanced"):
    pass


class Escaped(_Placed, frozen=True, tag="escaped"):
    """A leader whose hex was overrun, or the survivors of a blast, get clear."""


class Moved(Event, frozen=True, tag="moved"):
    units: tuple[str, ...]
    path: tuple[Hex, ...]
    cost: int

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(
                id, hex=self.path[-1], spent=battle.state.units[id].spent + self.cost, has_moved=True
            )


class ObjectiveTaken(Event, frozen=True, tag="objective_taken"):
    name: str
    side: str

    def apply(self, battle: Battle) -> None:
        battle.state.holders = battle.state.holders | {self.name: self.side}


class GateTaken(Event, frozen=True, tag="gate_taken"):
    outer: Hex
    inner: Hex
    side: str

    def apply(self, battle: Battle) -> None:
        battle.change_gate(self.outer, self.inner, holder=self.side)


# Combat


class _Attacked(Event, frozen=True):
    units: tuple[str, ...]
    defenders: tuple[str, ...]
    target: Hex
    odds: str
    die: int
    bonus: int
    result: Result


class Fired(_Attacked, frozen=True, tag="fired"):
    def apply(self, battle: Battle) -> None:
        battle.state.attacked += (self.target,)
        for id in self.units:
            battle.change(id, has_fired=True)


class Fought(_Attacked, frozen=True, tag="fought"):
    ladders: tuple[Hex, ...] = ()  # the feet of those that it was made from

    def apply(self, battle: Battle) -> None:
        battle.state.attacked += (self.target,)
        for id in self.units:
            battle.change(id, has_fought=True)


class Repulsed(Event, frozen=True, tag="repulsed"):
    units: tuple[str, ...]


class Disrupted(Event, frozen=True, tag="disrupted"):
    units: tuple[str, ...]
    until: int

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, disrupted_until=self.until)


class Destroyed(Event, frozen=True, tag="destroyed"):
    units: tuple[str, ...]

    def apply(self, battle: Battle) -> None:
        battle.state.lost += self.units
        for id in self.units:
            battle.remove(id)


class LeaderReduced(Event, frozen=True, tag="leader_reduced"):
    unit: str
    grade: int

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, grade=self.grade)


class AdvanceOffered(Event, frozen=True, tag="advance_offered"):
    hex: Hex
    units: tuple[str, ...]

    def apply(self, battle: Battle) -> None:
        battle.state.opening = AdvanceOffer(self.hex, self.units)


class AdvanceSettled(Event, frozen=True, tag="advance_settled"):
    def apply(self, battle: Battle) -> None:
        battle.state.opening = None


# Ladders


class LadderRaised(Event, frozen=True, tag="ladder_raised"):
    """The raiser uses up the ladder that it carries."""

    unit: str
    foot: Hex
    top: Hex
    cost: int

    def apply(self, battle: Battle) -> None:
        unit = battle.state.units[self.unit]
        battle.change(unit.id, spent=unit.spent + self.cost, has_ladder=False)
        battle.state.ladders += (Ladder(self.foot, self.top, unit.side),)


class LadderTaken(Event, frozen=True, tag="ladder_taken"):
    unit: str
    hex: Hex

    def apply(self, battle: Battle) -> None:
        fallen = list(battle.state.fallen_ladders)
        fallen.remove(self.hex)
        battle.state.fallen_ladders = tuple(fallen)
        battle.change(self.unit, has_ladder=True)


class LadderManned(Event, frozen=True, tag="ladder_manned"):
    unit: str
    foot: Hex
    top: Hex

    def apply(self, battle: Battle) -> None:
        others = (replace(it, chosen=None) if it.chosen == self.unit else it for it in battle.state.ladders)
        battle.state.ladders = tuple(others)
        battle.change_ladder(self.foot, self.top, chosen=self.unit)


class LadderClimbed(Event, frozen=True, tag="ladder_climbed"):
    """Units cross by ladder, as their whole move or in an advance."""

    units: tuple[str, ...]
    path: tuple[Hex, ...]

    def apply(self, battle: Battle) -> None:
        start, end = self.path
        battle.change_ladder(start, end, is_climbed=True)
        battle.change_ladder(end, start, is_climbed=True)
        for id in self.units:
            battle.change(id, hex=end, spent=battle.state.units[id].move, has_moved=True)


class LadderPushed(Event, frozen=True, tag="ladder_pushed"):
    unit: str
    foot: Hex
    top: Hex
    die: int
    needed: int

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, has_fought=True)
        battle.change_ladder(self.foot, self.top, is_tried=True)


class LadderFell(Event, frozen=True, tag="ladder_fell"):
    foot: Hex
    top: Hex

    def apply(self, battle: Battle) -> None:
        fallen = battle.ladder(self.foot, self.top)
        battle.state.ladders = tuple(it for it in battle.state.ladders if it is not fallen)
        battle.state.fallen_ladders += (self.foot,)


class LadderThrownDown(LadderFell, frozen=True, tag="ladder_thrown_down"):
    pass


# Gates and culverts


class GateBattered(Event, frozen=True, tag="gate_battered"):
    unit: str
    outer: Hex
    inner: Hex
    die: int
    points: int  # what the gate has left

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, has_fought=True)
        battle.change_gate(self.outer, self.inner, points=self.points)
        battle.survey()


class GateBreached(Event, frozen=True, tag="gate_breached"):
    outer: Hex
    inner: Hex


class TunnelEntered(Event, frozen=True, tag="tunnel_entered"):
    units: tuple[str, ...]
    side: str
    cunning: int  # the uses left

    def apply(self, battle: Battle) -> None:
        battle.state.cunning = battle.state.cunning | {self.side: self.cunning}


class CulvertUndermined(Event, frozen=True, tag="culvert_undermined"):
    unit: str
    culvert: Hex
    die: int
    needed: int

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, has_fought=True)
        battle.state.undermined += (self.culvert,)


class CulvertCollapsed(Event, frozen=True, tag="culvert_collapsed"):
    culvert: Hex

    def apply(self, battle: Battle) -> None:
        battle.state.collapsed += (self.culvert,)
        battle.survey()


class CulvertBreached(Event, frozen=True, tag="culvert_breached"):
    unit: str
    culvert: Hex
    die: int
    bonus: int
    result: Result

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, has_blasting_fire=False, has_fired=True)
        battle.state.breached += (self.culvert,)
        battle.survey()


EVENT_TYPES = (
    PhaseBegan, TurnBegan, Recovered, Arrived,
    Deployed, Advanced, Escaped, Moved, ObjectiveTaken, GateTaken,
    Fired, Fought, Repulsed, Disrupted, Destroyed, LeaderReduced, AdvanceOffered, AdvanceSettled,
    LadderRaised, LadderTaken, LadderManned, LadderClimbed, LadderPushed, LadderFell, LadderThrownDown,
    GateBattered, GateBreached, TunnelEntered, CulvertUndermined, CulvertCollapsed, CulvertBreached,
)  # fmt: skip
