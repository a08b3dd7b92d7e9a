"""Reads from a skirmish's events what the enemy has done since a side last moved."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.events import magic as mv
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.spells import SPELLS, UNKNOWN
from game.rules.text import counted, listed
from game.ui.play.turn_report import (
    Blow,
    Deed,
    Trail,
    TurnReport,
    far_apart,
    heaviest_first,
    merged_trails,
    moves_deed,
)

# Whatever comes after an attack and before one of these is its result.
_NEXT_ACTION = (
    ev.OptionTaken, ev.Struck, ev.Loosed, ev.Grappled, ev.Moved, ev.Pushed, ev.PhaseBegan, ev.MovementBegan,
    ev.Called, ev.TurnBegan,
)  # fmt: skip
_FATES = {"dead": "was killed", "unconscious": "fell senseless", "fallen": "fell into the depths"}
# The gravest first.
_AFTER_WOUND: dict[type[Event], str] = {
    ev.Ducked: "was dragged under", ev.Seized: "was seized", ev.Tended: "was kept alive",
    ev.Fell: "went down", ev.Lamed: "was lamed", ev.Distracted: "was distracted",
}  # fmt: skip
_DOOR_WORK = {"open": "opened", "shut": "shut", "wedged": "wedged", "broken": "broke"}


def report(opening: Skirmish, events: list[Event], now: Skirmish, side: str) -> TurnReport | None:
    moves = [
        i for i, event in enumerate(events) if isinstance(event, ev.MovementBegan) and event.side == side
    ]
    is_moving = now.state.phase == "move" and now.state.side == side
    end = moves.pop() if is_moving and moves else len(events)
    start = moves[-1] if moves else 0
    reader = _Reader(opening, now.scenario.enemy(side))
    for event in events[:start]:
        reader.follow(event)
    deeds = heaviest_first(reader.read(events[start:end]))
    occasion = start, is_moving, deeds, reader.trails
    clear = [*now.occupants, *now.bodies, *(item.hex for item in now.state.litter)]
    return TurnReport("Since you last moved", deeds, reader.blows, reader.trails, occasion, clear)


class _Reader:
    def __init__(self, opening: Skirmish, enemy: str) -> None:
        self._scenario, self._enemy = opening.scenario, enemy
        self._figures = dict(opening.scenario.roster)
        self._places = {id: figure.hex for id, figure in opening.state.figures.items()}
        self._paths: dict[str, tuple[Hex, ...]] = {}
        self._misses: list[tuple[str, str, Hex]] = []
        self._told: set[str] = set()  # the figures whose loss has a line
        self.blows: list[Blow] = []
        self.trails: list[Trail] = []

    def follow(self, event: Event) -> None:
        if isinstance(event, mv.Conjured):
            self._figures[event.creature.id] = event.creature
            self._places[event.creature.id] = event.creature.hex
        elif isinstance(event, ev.Moved | ev.Stepped):
            self._places[event.figure] = event.path[-1]
        elif isinstance(event, ev.Arrived):
            self._places[event.figure] = event.hex
        elif isinstance(event, ev.Deployed):
            self._places |= {placing.figure: placing.hex for placing in event.placings}

    def read(self, events: Sequence[Event]) -> Iterator[Deed]:
        arrived = []
        for index, event in enumerate(events):
            self.follow(event)
            if isinstance(event, ev.Lost) and not self._is_enemy(event.figure):
                if event.figure not in self._told:
                    yield self._loss(event, "")
            elif isinstance(event, mv.Conjured) and event.creature.side == self._enemy:
                name, hex = event.creature.name, event.creature.hex
                yield Deed(75, "spell", f"{name} appeared", "", (hex,), "appeared")
            elif self._is_enemy(id := getattr(event, "figure", "")):
                if isinstance(event, ev.Moved | ev.Stepped):
                    self._paths[id] = self._paths.get(id, event.path[:1]) + event.path[1:]
                elif isinstance(event, ev.Arrived):
                    arrived.append(id)
                results = [*takewhile(lambda later: not isinstance(later, _NEXT_ACTION), events[index + 1 :])]
                if deed := self._deed(event, id, results):
                    yield deed
        if arrived:
            hexes = far_apart(self._places[id] for id in arrived)
            yield Deed(80, "banner", f"{self._names(arrived)} arrived", "", hexes, "arrived")
        if self._misses:
            text = f"{counted(len(self._misses), 'attack')} missed"
            pairs = dict.fromkeys(f"{self._name(by)} at {self._object(at)}" for by, at, _ in self._misses)
            hexes_missed = tuple(dict.fromkeys(hex for _, _, hex in self._misses))
            yield Deed(20, "shield", text, "; ".join(pairs), hexes_missed, "missed")
        self.trails = merged_trails(self._paths)
        if self.trails:
            yield moves_deed(self._scenario.board, self.trails, "figure", self._names)

    def _deed(self, event: Event, id: str, results: Sequence[Event]) -> Deed | None:
        who, here = self._name(id), (self._places[id],)
        match event:
            case ev.Struck(target=target, path=path):
                self.blows.append(Blow(path[0], path[-1]))
                return self._attack(id, target, "Struck", "sword", results)
            case ev.Loosed(target=target, path=path, spell=spell):
                self.blows.append(Blow(path[0], self._places[event.struck or target], True))
                how, emblem = (f"{SPELLS[spell].name} cast", "spell") if spell else ("Shot", "bow")
                return self._attack(id, event.struck or target, how, emblem, results)
            case ev.Grappled(target=target, hex=hex, is_success=True):
                return Deed(
                    60, "grapple", f"{who} pulled down {self._object(target)}", "", (hex,), "grappled"
                )
            case ev.Grappled(target=target, hex=hex):
                self.blows.append(Blow(here[0], hex))
                self._misses.append((id, target, hex))
            case ev.Pushed(target=target) | ev.Shoved(target=target):
                there = (self._places[target],)
                for hurt in results:
                    if isinstance(hurt, ev.Wounded) and hurt.cause != "fire":
                        where = "over the edge" if hurt.cause == "fall" else "into deep water"
                        text, cost = f"{who} pushed {self._object(target)} {where}", f"−{hurt.damage} ST"
                        return Deed(76, "boot", text, f"{hurt.damage} damage", there, cost, True)
                return Deed(35, "boot", f"{who} pushed {self._object(target)}", "", there, "pushed")
            case ev.Escaped(hex=hex):
                return Deed(78, "door", f"{who} got out", "", (hex,), "got out")
            case ev.RingWorn():
                return Deed(40, "spell", f"{who} put on the Ring", "", here, "the Ring")
            case ev.Withdrew(hex=hex):
                return Deed(77, "door", f"{who} withdrew", "", (hex,), "withdrew")
            case ev.DoorWorked(door=door, state=state):
                return self._at_door(55, f"{who} {_DOOR_WORK[state]}", door, _DOOR_WORK[state])
            case ev.DoorBattered(door=door):
                if any(isinstance(result, ev.DoorBroken) for result in results):
                    return self._at_door(90, f"{who} broke down", door, "broken")._replace(is_grave=True)
                return self._at_door(45, f"{who} battered", door, "battered")
            case mv.SpellCast(spell=spell, roll=roll):
                if not (roll and roll.is_success):
                    return Deed(22, "spell", f"{who} failed to cast a spell", "", here, "failed")
                name = "a spell" if spell == UNKNOWN else SPELLS[spell].name
                on = f" on {self._object(event.target)}" if event.target else ""
                hex = event.hex or self._places[event.target or id]
                return Deed(65, "spell", f"{who} cast {name}{on}", "", (hex,), name)
            case mv.Doubted(target=target):
                return Deed(30, "disbelieve", f"{who} tried to disbelieve {self._object(target)}", "", here)
            case mv.BridgeSmitten(hex=hex, roll=roll):
                if roll.is_success:
                    return Deed(98, "staff", f"{who} broke the bridge", "", (hex,), "broken", True)
                return Deed(50, "staff", f"{who} smote the bridge in vain", "", (hex,), "it stands")
        return None

    def _attack(self, id: str, target: str, how: str, emblem: str, results: Sequence[Event]) -> Deed | None:
        detail, hexes, name = f"{how} by {self._object(id)}", (self._places[target],), self._name(target)
        own = [result for result in results if getattr(result, "figure", "") == target]
        for result in own:
            if isinstance(result, ev.Lost):
                self._told.add(target)
                return self._loss(result, detail)
            if isinstance(result, mv.Vanished):
                return Deed(70, "spell", f"{name} vanished", detail, hexes, "vanished")
        if (wound := next((result for result in own if isinstance(result, ev.Wounded)), None)) is None:
            self._misses.append((id, target, hexes[0]))
            return None
        if not wound.damage:
            return Deed(24, "shield", f"{name} was hit, but unhurt", detail, hexes, "unhurt")
        kinds = set(map(type, own))
        down = next((f", and {words}" for kind, words in _AFTER_WOUND.items() if kind in kinds), "")
        text = f"{name} took {wound.damage} damage{down}"
        return Deed(min(79, 55 + wound.damage), emblem, text, detail, hexes, f"−{wound.damage} ST", True)

    def _loss(self, loss: ev.Lost, detail: str) -> Deed:
        name = self._name(loss.figure)
        return Deed(100, "skull", f"{name} {_FATES[loss.fate]}", detail, (loss.hex,), name, True)

    def _at_door(self, weight: int, words: str, door: int, label: str) -> Deed:
        doorway = self._scenario.doorways[door]
        return Deed(
            weight, "door", f"{words} {mid_sentence(doorway.name)}", "", doorway.hexsides[0][:1], label
        )

    def _is_enemy(self, id: str) -> bool:
        return id in self._figures and self._figures[id].side == self._enemy

    def _name(self, id: str) -> str:
        return self._figures[id].name

    def _object(self, id: str) -> str:
        return mid_sentence(self._name(id))

    def _names(self, ids: Sequence[str]) -> str:
        names = [*map(self._name, ids)]
        return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])
