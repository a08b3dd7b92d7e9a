"""What a battle's story can turn on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from game.rules.battle import victory
from game.rules.battle.advance import Advanced
from game.rules.battle.breaches import WallBreached
from game.rules.battle.combat_results import Destroyed
from game.rules.battle.culvert import CulvertBreached
from game.rules.battle.deeds import DeedUsed
from game.rules.battle.deployment import Arrived
from game.rules.battle.entering_hexes import Escaped, ObjectiveTaken
from game.rules.battle.events import Placed
from game.rules.battle.gates import GateBreached
from game.rules.battle.ladders import LadderClimbed
from game.rules.battle.movement import Moved
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.turn import TurnBegan
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.story_entries import EFFECTS, TRIGGERS, WALL, Trigger
from game.rules.story_rules import Happening, PlacesAt, StoryRules, entered, gave_way, names_near
from game.rules.terrains import MASONRY

_MOVES = (Moved, Advanced, LadderClimbed, Escaped)
_BREACHES = (GateBreached, CulvertBreached, WallBreached)


class BattleStory(StoryRules):
    triggers, effects = TRIGGERS, EFFECTS
    has_player_turns = True
    event_types = frozenset({*_MOVES, *_BREACHES, Destroyed, TurnBegan, Arrived, ObjectiveTaken, DeedUsed})

    def read(self, battle: Battle, event: Event, places: PlacesAt) -> Iterable[Happening]:
        scenario = battle.scenario
        if type(event) is Moved or isinstance(event, Placed):  # the exact type is the quicker test
            for hex in event.path:
                if hex in places:
                    return _entering(scenario, event.units, event.path, places)
            return ()
        match event:
            case Destroyed():
                lost = (scenario.roster[id] for id in event.units)
                where = battle.last_removed_from
                return [Happening("falls", unit.name, unit.side, where, unit.is_leader) for unit in lost]
            case TurnBegan() if scenario.seat(event.side):
                return [Happening("turn", side=event.side)]
            case Arrived():
                unit = scenario.roster[event.unit]
                arrival = Happening("arrives", unit.name, unit.side, event.hex, unit.is_leader)
                return [arrival, *_entering(scenario, [unit.id], [event.hex], places)]
            case ObjectiveTaken():
                hex = next(goal.hex for goal in scenario.objectives if goal.name == event.name)
                return [Happening("taken", event.name, event.side, hex)]
            case DeedUsed():
                unit = scenario.roster[event.unit]
                return [Happening("deed", unit.name, unit.side, event.target, unit.is_leader)]
            case GateBreached():
                return [gave_way(scenario.board, battle.state.side, "The gate", event.inner, event.outer)]
            case CulvertBreached():
                return [gave_way(scenario.board, battle.state.side, "The culvert", event.culvert)]
            case WallBreached():
                return [gave_way(scenario.board, battle.state.side, "The wall", event.hex)]
        return ()

    def last_turn(self, scenario: BattleScenario) -> int:
        return scenario.turns

    def pieces(self, scenario: BattleScenario) -> Iterable[Unit]:
        return scenario.units

    def fallen(self, battle: Battle) -> Iterable[Unit]:
        return (battle.scenario.roster[id] for id in battle.state.lost)

    def alive(self, battle: Battle) -> Iterable[Unit]:
        return (battle.scenario.roster[id] for id in (*battle.state.units, *battle.state.waiting))

    def losses(self, battle: Battle, side: str) -> int:
        return victory.losses(battle, side)

    def subjects(self, scenario: BattleScenario, trigger: Trigger) -> Mapping[str, str]:
        board = scenario.board
        if trigger == "taken":
            return {objective.name: "" for objective in scenario.objectives}
        if trigger == "deed":
            return {unit.name: unit.side for unit in scenario.units if unit.deed}
        if trigger == "gives":
            weak = [hex for side in board.hexsides if side.kind == "gate" for hex in side.between]
            weak += board.hexes_of("culvert")
            if any("catapult" in unit.abilities for unit in scenario.units):
                weak += (hex for hex in board.hexes_of("wall") if hex not in scenario.unbreakable)
            return dict.fromkeys(names_near(board, *weak) if weak else (), "")
        return super().subjects(scenario, trigger)

    def places(self, scenario: BattleScenario) -> Mapping[str, Sequence[Hex]]:
        wall = scenario.board.hexes_of(*MASONRY)
        return {**({WALL: wall} if wall else {}), **super().places(scenario)}


def _entering(
    scenario: BattleScenario, ids: Sequence[str], path: Sequence[Hex], places: PlacesAt
) -> Iterator[Happening]:
    for name, hex in entered(path, places):
        for unit in (scenario.roster[id] for id in ids):
            yield Happening("enters", name, unit.side, hex, unit.is_leader, unit.name)
