"""A stance fight inside a campaign or an expedition: how it is saved, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.rules.nesting import CarryOver, InnerEvents, InnerGame
from game.rules.stances.fighters import Armour, Foe, Hero
from game.rules.stances.position import Fight, StanceState
from game.rules.stances.rules import RULES
from game.rules.stances.scenario import StanceScenario


class StanceCarryOver(CarryOver):
    piece_fields = ("heroes", "foes")
    stat_names = ("Damage", "armour dice")

    def with_bonus(self, piece: Hero | Foe, attack: int, armour: int) -> Hero | Foe:
        weapon = replace(piece.weapon, damage=max(piece.weapon.damage + attack, 1))
        if isinstance(piece, Foe):
            return replace(piece, weapon=weapon, protection=max(piece.protection + armour, 0))
        worn = piece.armour or Armour("Padding", 0, 0)
        thicker = replace(worn, dice=max(worn.dice + armour, 0)) if armour else piece.armour
        return replace(piece, weapon=weapon, armour=thicker)

    def lost(self, state: StanceState) -> Iterable[str]:
        fighters = (*state.heroes.values(), *state.foes.values())
        return (fighter.id for fighter in fighters if fighter.fate in ("dead", "lost"))


class StanceEvents(InnerEvents, frozen=True, kw_only=True, tag="in_stances"):
    rule_set = RULES
    events: tuple[RULES.any_event(), ...]  # type: ignore[valid-type]


class InnerStanceFight(InnerGame, frozen=True, kw_only=True, tag="stances"):
    events_type, position_type = StanceEvents, Fight
    carry_over = StanceCarryOver()
    noun = "a stance fight"
    scenario: StanceScenario
    state: StanceState


INNER_GAME = InnerStanceFight
