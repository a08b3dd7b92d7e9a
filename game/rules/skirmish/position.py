"""A skirmish at one moment: the state that is saved, and what is derived from it."""

from copy import copy
from typing import Any, Literal, Self

from msgspec.structs import replace

from game.rules.cast_abilities import CastAbility
from game.rules.hexes import Hex, Record, distance
from game.rules.rule_set import Position, State
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.terrain import Ground, Obstacles
from game.rules.skirmish.weapons import Weapon

Phase = Literal["start", "initiative", "move", "review", "act", "retreat"]
Fate = Literal["dead", "unconscious", "fallen"]  # the fallen went into a chasm, and left no body
DoorState = Literal["open", "shut", "wedged", "broken"]

# A change to any of these can change who is where, who engages whom, or where anyone can go.
_PLACEMENT_FIELDS = frozenset({"hex", "tail", "facing", "posture", "weapon", "is_stooping", "ma"})


class Door(Record, frozen=True):
    state: DoorState
    damage: int = 0
    wedged_by: str = ""  # a side

    @property
    def is_shut(self) -> bool:
        return self.state in ("shut", "wedged")


class Casualty(Record, frozen=True):
    figure: str
    hex: Hex
    fate: Fate


class DroppedItem(Record, frozen=True):
    """A weapon or shield on the floor."""

    item: str
    hex: Hex


class Enchantment(Record, frozen=True, kw_only=True):
    """A spell that is still at work. The spell behind a creature is its side's secret."""

    spell: str
    caster: str
    side: str
    subject: str = ""  # the figure that it is on, or that it made
    hex: Hex | None = None
    until: int | None = None  # its last turn; None for as long as it is paid for


class SkirmishState(State, kw_only=True):
    """Only `figures` is changed in place. Every other field is replaced, so that copies can share it."""

    side: str  # whose decision it is
    phase: Phase
    first: str = ""  # the side that moves first this turn
    acting: str = ""
    lots: tuple[str, ...] = ()  # the order in which ties in adjDX fall this turn
    figures: dict[str, Figure]  # those on the map and still fighting
    waiting: tuple[str, ...] = ()
    escaped: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()  # alive, by their side's retreat
    left_behind: tuple[str, ...] = ()  # of `figures`, when their side won by getting out without them
    casualties: tuple[Casualty, ...] = ()
    litter: tuple[DroppedItem, ...] = ()
    doors: tuple[Door, ...] = ()  # one for each of the scenario's doorways
    broken: tuple[Hex, ...] = ()  # bridge hexes
    enchantments: tuple[Enchantment, ...] = ()
    conjured: int = 0  # how many creatures there have been

    @property
    def lost(self) -> tuple[str, ...]:
        """The ids of those who fell or were left behind."""
        return (*(casualty.figure for casualty in self.casualties), *self.left_behind)


class Skirmish(Position):
    scenario: SkirmishScenario
    state: SkirmishState

    def __init__(self, scenario: SkirmishScenario, state: SkirmishState) -> None:
        self.scenario = scenario
        self.state = state
        # Caches what follows from where things stand. Copies and views share it, so it holds no secret.
        self.memo: dict[object, Any] = {}
        self.refresh_ground()

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.state = copy(self.state)
        twin.state.figures = self.state.figures.copy()
        return twin

    # Questions

    def __getitem__(self, id: str) -> Figure:
        return self.state.figures[id]

    def __contains__(self, id: str) -> bool:
        return id in self.state.figures

    def figures_of(self, side: str) -> list[Figure]:
        return [figure for figure in self.state.figures.values() if figure.side == side]

    def enemies(self, figure: Figure) -> list[Figure]:
        return [other for other in self.state.figures.values() if other.side != figure.side]

    @property
    def occupants(self) -> dict[Hex, tuple[str, ...]]:
        """The ids of the figures in each hex that has any."""
        found: dict[Hex, tuple[str, ...]] | None = self.memo.get("occupants")
        if found is None:
            found = {}
            for figure in self.state.figures.values():
                for hex in figure.hexes:
                    found[hex] = (*found.get(hex, ()), figure.id)
            self.memo["occupants"] = found
        return found

    def at(self, hex: Hex) -> list[Figure]:
        return [self.state.figures[id] for id in self.occupants.get(hex, ())]

    def ground_for(self, figure: Figure) -> Ground:
        """The ground as a figure moves over it."""
        return self.ground.waters if figure.is_aquatic else self.ground

    def is_free(self, hex: Hex, figure: Figure | None = None) -> bool:
        """Whether a hex is empty, and one that the figure, or else a walker, could stand in."""
        return hex in (self.ground_for(figure) if figure else self.ground).floor and hex not in self.occupants

    def free_around(self, hex: Hex, figure: Figure | None = None) -> list[Hex]:
        ground = self.ground_for(figure) if figure else self.ground
        return [to for to, _ in ground.exits(hex) if to not in self.occupants]

    def bearers(self, ability: CastAbility, side: str, near: Figure, hexes: int) -> list[Figure]:
        """Those of a side who have an ability, and are on their feet within so many hexes of a figure."""
        here = (self[id] for id in self.scenario.bearers.get((ability, side), ()) if id in self)
        return [one for one in here if not one.is_down and distance(one.hex, near.hex) <= hexes]

    def is_grappling(self, figure: Figure) -> bool:
        """Whether it is in hand-to-hand: on the floor with an enemy in its hex."""
        return figure.is_down and any(other.side != figure.side for other in self.at(figure.hex))

    def weapon(self, figure: Figure) -> Weapon | None:
        return self.scenario.armoury.weapons.get(figure.weapon)

    def wields(self, figure: Figure, kind: str) -> bool:
        weapon = self.weapon(figure)
        return weapon is not None and weapon.kind == kind

    def melee_weapon(self, figure: Figure) -> Weapon | None:
        weapon = self.weapon(figure)
        return None if weapon is None or weapon.is_missile else weapon

    def is_under(self, figure: Figure, spell: str) -> bool:
        """Whether that spell is on the figure or, as far as this position tells, made it."""
        return any(cast.subject == figure.id and cast.spell == spell for cast in self.state.enchantments)

    # Changes, which only events make

    def add(self, figure: Figure) -> None:
        self.state.figures[figure.id] = figure
        self.memo = {}

    def remove(self, id: str) -> None:
        del self.state.figures[id]
        if self.state.acting == id:
            self.state.acting = ""
        self.state.enchantments = tuple(spell for spell in self.state.enchantments if spell.subject != id)
        self.refresh_ground()

    def change(self, id: str, **fields: object) -> None:
        self.state.figures[id] = replace(self.state.figures[id], **fields)
        if not _PLACEMENT_FIELDS.isdisjoint(fields):
            self.memo = {}

    def change_door(self, door: int, **fields: object) -> None:
        doors = list(self.state.doors)
        doors[door] = replace(doors[door], **fields)
        self.state.doors = tuple(doors)
        self.refresh_ground()

    def refresh_ground(self) -> None:
        """Recompute the ground, fires and bodies after a door, a spell or a death has changed them."""
        state = self.state
        doors = zip(self.scenario.doorways, state.doors, strict=True)
        shut = tuple(side for doorway, door in doors if door.is_shut for side in doorway.hexsides)
        placed = [(lasting.hex, lasting.spell) for lasting in state.enchantments if lasting.hex]
        walls = tuple(hex for hex, spell in placed if spell == "wall")
        self.ground = self.scenario.ground(Obstacles(shut, walls, state.broken))
        self.fires = frozenset(hex for hex, spell in placed if spell == "fire")
        self.bodies = frozenset(casualty.hex for casualty in state.casualties if casualty.fate != "fallen")
        self.memo = {}
