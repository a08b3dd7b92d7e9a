"""The saved state of a fight, and `Fight`, which queries and changes it."""

from copy import copy
from typing import Any, Literal, Self, get_args

from msgspec.structs import replace

from game.rules.hexes import Record
from game.rules.rule_set import Position, State
from game.rules.stances.fighters import Fate, Foe, Hero
from game.rules.stances.scenario import StanceScenario

Stance = Literal["forward", "open", "defensive", "rearward"]
Phase = Literal["company", "warband", "volley", "stances", "engage", "heroes", "foes", "knockback", "tend"]

# In the order of acting.
STANCES: tuple[Stance, ...] = get_args(Stance)


class Footing(Record, frozen=True, kw_only=True):
    """A fighter's stance, actions and temporary conditions. None of it outlasts the fight."""

    actions: int = 0  # left in this volley or round
    # A hero's
    stance: Stance = "open"
    protected: int = 0  # dice off the next attack on the hero
    aim: int = 0  # dice for the next ranged attack
    fended: int = 0  # Parry gained for this round
    gave_ground: bool = False  # in this round
    is_reeling: bool = False  # the next action is given up
    held_by: str = ""
    is_guarded: bool = False  # `protected` holds for the whole round
    is_unseen: bool = False  # the Ring is worn for this round
    # A foe's
    stands_back: bool = False
    is_weary: bool = False
    is_thrust: bool = False
    is_distracted: bool = False  # until its next attack


class Blow(Record, frozen=True):
    """A hit that waits for its hero to give ground or stand firm, and the phase of the attack."""

    hero: str
    damage: int
    phase: Phase


class StanceState(State, kw_only=True):
    """`turn` is the round. The three tables are changed in place, and every other field is replaced."""

    side: str  # whose decision it is
    phase: Phase
    heroes: dict[str, Hero]  # whatever their fate
    foes: dict[str, Foe]
    footing: dict[str, Footing]
    secret_company: str = ""  # its name, until the warband is chosen
    volleys: int = 0  # still to come, the present one included
    foes_shoot_first: bool = False
    engagements: tuple[tuple[str, str], ...] = ()  # a hero and a foe
    is_outnumbered: bool = False  # the heroes, as this round began
    reached: int = 0  # how far through the stances the foes' attacks have come
    rally: int = 0  # how many stances, from Forward, attack with +1d this round
    next_rally: int = 0
    is_afraid: bool = False  # the heroes, until they have next acted
    blow: Blow | None = None
    eyes: int = 0  # how many the heroes have rolled


class Fight(Position):
    scenario: StanceScenario
    state: StanceState

    def __init__(self, scenario: StanceScenario, state: StanceState) -> None:
        self.scenario = scenario
        self.state = state

    def copy(self) -> Self:
        state = copy(self.state)
        state.heroes, state.foes, state.footing = state.heroes.copy(), state.foes.copy(), state.footing.copy()
        return type(self)(self.scenario, state)

    # Queries

    def __getitem__(self, id: str) -> Hero | Foe:
        return self.state.heroes.get(id) or self.state.foes[id]

    def __contains__(self, id: str) -> bool:
        return id in self.state.footing

    @property
    def heroes(self) -> list[Hero]:
        """Those still fighting."""
        return [hero for hero in self.state.heroes.values() if hero.fate == "fighting"]

    @property
    def foes(self) -> list[Foe]:
        """Those still fighting."""
        return [foe for foe in self.state.foes.values() if foe.fate == "fighting"]

    @property
    def close_heroes(self) -> list[Hero]:
        return [hero for hero in self.heroes if self.stance(hero.id) != "rearward"]

    def footing(self, id: str) -> Footing:
        return self.state.footing[id]

    def stance(self, hero: str) -> Stance:
        return self.state.footing[hero].stance

    def opponents(self, id: str) -> list[str]:
        """Those with whom a hero or a foe is engaged, the earliest first."""
        return [foe if hero == id else hero for hero, foe in self.state.engagements if id in (hero, foe)]

    def side_of(self, id: str) -> str:
        return self.scenario.players if id in self.state.heroes else self.scenario.loremaster

    def is_enemy(self, id: str, other: str) -> bool:
        """Whether `other` names a fighter of the other side who is still fighting."""
        return other in self and self[other].is_fighting and self.side_of(other) != self.side_of(id)

    # Changes, which only events make

    def change(self, id: str, **changes: Any) -> None:
        if id in self.state.heroes:
            self.state.heroes[id] = replace(self.state.heroes[id], **changes)
        else:
            self.state.foes[id] = replace(self.state.foes[id], **changes)

    def change_footing(self, id: str, **changes: Any) -> None:
        self.state.footing[id] = replace(self.state.footing[id], **changes)

    def release(self, id: str) -> None:
        """End a fighter's engagements, and any grip with them."""
        for other in self.opponents(id):
            if self.footing(other).held_by == id:
                self.change_footing(other, held_by="")
        self.change_footing(id, held_by="")
        self.state.engagements = tuple(pair for pair in self.state.engagements if id not in pair)

    def remove(self, id: str, fate: Fate) -> None:
        """Take a fighter out of the fight."""
        self.release(id)
        self.change(id, fate=fate)
        self.state.footing[id] = Footing()
