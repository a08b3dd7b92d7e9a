"""The events of stance combat, and how each changes the state."""

from typing import Literal

from game.rules.rule_set import Event
from game.rules.stances.fighters import Fate, Foe, Hero
from game.rules.stances.position import Blow, Fight, Footing, Phase, Stance
from game.rules.stances.rolls import Roll

Purchase = Literal["heavy", "pierce", "fend", "thrust"]

# The order of the fight


class CompanyChosen(Event, frozen=True, tag="company_chosen"):
    name: str
    heroes: tuple[Hero, ...]

    def apply(self, fight: Fight) -> None:
        fight.state.heroes = {hero.id: hero for hero in self.heroes}
        fight.state.footing |= dict.fromkeys(fight.state.heroes, Footing())
        fight.state.secret_company = ""


class CompanyChosenInSecret(CompanyChosen, frozen=True, tag="company_chosen_in_secret"):
    """Only `side` learns of it. The choice of a warband brings a `CompanyChosen` for all to see."""

    side: str

    def apply(self, fight: Fight) -> None:
        super().apply(fight)
        fight.state.secret_company = self.name


class WarbandChosen(Event, frozen=True, tag="warband_chosen"):
    name: str
    foes: tuple[Foe, ...]
    volleys: int
    foes_shoot_first: bool

    def apply(self, fight: Fight) -> None:
        state = fight.state
        state.foes = {foe.id: foe for foe in self.foes}
        state.footing |= dict.fromkeys(state.foes, Footing())
        state.volleys, state.foes_shoot_first = self.volleys, self.foes_shoot_first


class PlayPassed(Event, frozen=True, tag="play_passed"):
    phase: Phase
    side: str

    def apply(self, fight: Fight) -> None:
        fight.state.phase, fight.state.side = self.phase, self.side


class ActionsGiven(Event, frozen=True, tag="actions_given"):
    """Sets the actions left to each fighter. Those not listed have none."""

    actions: dict[str, int]

    def apply(self, fight: Fight) -> None:
        for id, footing in fight.state.footing.items():
            if footing.actions != self.actions.get(id, 0):
                fight.change_footing(id, actions=self.actions.get(id, 0))


class VolleyEnded(Event, frozen=True, tag="volley_ended"):
    def apply(self, fight: Fight) -> None:
        fight.state.volleys -= 1


class RoundBegan(Event, frozen=True, tag="round_began"):
    round: int
    is_outnumbered: bool
    weary: tuple[str, ...]  # foes

    def apply(self, fight: Fight) -> None:
        state = fight.state
        state.turn, state.is_outnumbered, state.reached = self.round, self.is_outnumbered, 0
        state.rally, state.next_rally = state.next_rally, 0
        for id, footing in state.footing.items():
            weary = id in self.weary
            if footing.is_guarded or footing.is_unseen:
                protected = 0 if footing.is_guarded else footing.protected
                fight.change_footing(id, protected=protected, is_guarded=False, is_unseen=False)
            fight.change_footing(id, actions=0, fended=0, gave_ground=False, is_thrust=False, is_weary=weary)


# Stances and engagement


class StanceTaken(Event, frozen=True, tag="stance_taken"):
    hero: str
    stance: Stance

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.hero, stance=self.stance)


class StancesKept(Event, frozen=True, tag="stances_kept"):
    """The stances are settled. The Rearward release their foes, and those who stood back are free again."""

    stances: dict[str, Stance]

    def apply(self, fight: Fight) -> None:
        for hero, stance in self.stances.items():
            if stance == "rearward":
                fight.release(hero)
        for foe in fight.state.foes:
            if fight.footing(foe).stands_back:
                fight.change_footing(foe, stands_back=False)


class Engaged(Event, frozen=True, tag="engaged"):
    hero: str
    foe: str

    def apply(self, fight: Fight) -> None:
        fight.state.engagements += ((self.hero, self.foe),)
        fight.change_footing(self.foe, stands_back=False)


class StoodBack(Event, frozen=True, tag="stood_back"):
    foe: str

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.foe, stands_back=True)


# Deeds


class Rolled(Event, frozen=True, kw_only=True):
    """A fighter's roll, and the Hope or Hate spent on it."""

    fighter: str
    roll: Roll
    spent: int = 0
    helps: tuple[str, ...] = ()  # the names of the spells and abilities that bore on it

    def apply(self, fight: Fight) -> None:
        roller = fight[self.fighter]
        if isinstance(roller, Foe):
            fight.change(roller.id, hate=roller.hate - self.spent)
        else:
            fight.change(roller.id, hope=roller.hope - self.spent)
            fight.state.eyes += self.roll.is_eye


class Acted(Event, frozen=True, tag="acted"):
    """An action is used. `reached` is how far through the stances the foes have then come."""

    fighter: str
    reached: int = 0

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.fighter, actions=fight.footing(self.fighter).actions - 1)
        fight.state.reached = self.reached


class Attacked(Rolled, frozen=True, kw_only=True, tag="attack_rolled"):
    target: str
    weapon: str
    is_ranged: bool = False
    bought: tuple[Purchase, ...] = ()
    fended: int = 0

    def apply(self, fight: Fight) -> None:
        super().apply(fight)
        own, theirs = fight.footing(self.fighter), fight.footing(self.target)
        aim = 0 if self.is_ranged else own.aim
        fight.change_footing(self.fighter, aim=aim, fended=own.fended + self.fended, is_distracted=False)
        protected, is_thrust = (
            theirs.protected * theirs.is_guarded,
            theirs.is_thrust or "thrust" in self.bought,
        )
        fight.change_footing(self.target, protected=protected, is_thrust=is_thrust)


class Intimidated(Rolled, frozen=True, kw_only=True, tag="intimidate"):
    weary: tuple[str, ...] = ()
    cowed: tuple[str, ...] = ()  # these lose one Hate

    def apply(self, fight: Fight) -> None:
        super().apply(fight)
        for foe in self.weary:
            fight.change_footing(foe, is_weary=True)
        for foe in self.cowed:
            fight.change(foe, hate=fight.state.foes[foe].hate - 1)


class Rallied(Rolled, frozen=True, kw_only=True, tag="rally"):
    stances: int = 0

    def apply(self, fight: Fight) -> None:
        super().apply(fight)
        fight.state.next_rally = max(fight.state.next_rally, self.stances)


class Protected(Rolled, frozen=True, kw_only=True, tag="protect"):
    target: str
    dice: int = 0
    lasts: bool = False  # for the whole round

    def apply(self, fight: Fight) -> None:
        super().apply(fight)
        fight.change_footing(self.target, protected=max(fight.footing(self.target).protected, self.dice))
        if self.lasts:
            fight.change_footing(self.target, is_guarded=True)


class ShotPrepared(Rolled, frozen=True, kw_only=True, tag="prepare_shot"):
    dice: int = 0

    def apply(self, fight: Fight) -> None:
        super().apply(fight)
        fight.change_footing(self.fighter, aim=max(fight.footing(self.fighter).aim, self.dice))


class FlightTried(Rolled, frozen=True, kw_only=True, tag="flight_tried"):
    pass


class Fled(Event, frozen=True, tag="fled"):
    fighter: str

    def apply(self, fight: Fight) -> None:
        fight.remove(self.fighter, "fled")


class Terrified(Event, frozen=True, tag="terrified"):
    foe: str
    spent: int

    def apply(self, fight: Fight) -> None:
        fight.change(self.foe, hate=fight.state.foes[self.foe].hate - self.spent)
        fight.state.is_afraid = True


class FearPassed(Event, frozen=True, tag="fear_passed"):
    def apply(self, fight: Fight) -> None:
        fight.state.is_afraid = False


class Seized(Event, frozen=True, tag="seized"):
    hero: str
    foe: str

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.hero, held_by=self.foe)


class BrokeGrip(Event, frozen=True, tag="broke_grip"):
    hero: str

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.hero, held_by="")


# The heroes' abilities


class Dismayed(Event, frozen=True, tag="dismayed"):
    foe: str

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.foe, is_weary=True)


class Distracted(Event, frozen=True, tag="distracted"):
    foe: str

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.foe, is_distracted=True)


class Cleaved(Event, frozen=True, tag="cleaved"):
    """A killing blow carries into another foe, whose loss follows."""

    hero: str
    foe: str


class RingWorn(Event, frozen=True, tag="ring_worn"):
    hero: str

    def apply(self, fight: Fight) -> None:
        fight.change(self.hero, shadow=fight.state.heroes[self.hero].shadow + 1)
        fight.change_footing(self.hero, is_unseen=True)


class Despaired(Event, frozen=True, tag="despaired"):
    """The Ring-bearer has fallen."""

    bearer: str
    hope_lost: dict[str, int]

    def apply(self, fight: Fight) -> None:
        fight.state.is_afraid = True
        for id, lost in self.hope_lost.items():
            fight.change(id, hope=fight.state.heroes[id].hope - lost)


class Mended(Event, frozen=True, tag="mended"):
    hero: str
    endurance: int

    def apply(self, fight: Fight) -> None:
        fight.change(self.hero, endurance=fight[self.hero].endurance + self.endurance)


# Damage, wounds and healing


class Pierced(Rolled, frozen=True, kw_only=True, tag="pierced"):
    """The roll of a fighter's armour against a piercing blow. A failure is a wound."""

    def apply(self, fight: Fight) -> None:
        super().apply(fight)
        fight.change(self.fighter, wounds=fight[self.fighter].wounds + (not self.roll.is_success))


class BlowPending(Event, frozen=True, tag="blow_hung"):
    blow: Blow

    def apply(self, fight: Fight) -> None:
        fight.state.blow = self.blow


class Hurt(Event, frozen=True, tag="endurance_lost"):
    fighter: str
    damage: int

    def apply(self, fight: Fight) -> None:
        fight.change(self.fighter, endurance=max(0, fight[self.fighter].endurance - self.damage))
        fight.state.blow = None


class GaveGround(Event, frozen=True, tag="gave_ground"):
    hero: str

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.hero, gave_ground=True, is_reeling=True)


class ActionLost(Event, frozen=True, tag="found_feet"):
    """A hero who gave ground goes without an action."""

    hero: str

    def apply(self, fight: Fight) -> None:
        fight.change_footing(self.hero, is_reeling=False)


class Fell(Event, frozen=True, tag="fate_met"):
    fighter: str
    fate: Fate

    def apply(self, fight: Fight) -> None:
        fight.remove(self.fighter, self.fate)


class Tended(Rolled, frozen=True, kw_only=True, tag="tended"):
    target: str

    def apply(self, fight: Fight) -> None:
        super().apply(fight)
        if self.roll.is_success:
            fight.change(self.target, fate="down", wounds=1, endurance=0)


EVENT_TYPES = (
    CompanyChosen, CompanyChosenInSecret, WarbandChosen, PlayPassed, ActionsGiven, VolleyEnded, RoundBegan,
    StanceTaken, StancesKept, Engaged, StoodBack,
    Acted, Attacked, Intimidated, Rallied, Protected, ShotPrepared, FlightTried, Fled,
    Terrified, FearPassed, Seized, BrokeGrip,
    Dismayed, Distracted, Cleaved, RingWorn, Despaired, Mended,
    Pierced, BlowPending, Hurt, GaveGround, ActionLost, Fell, Tended,
)  # fmt: skip
