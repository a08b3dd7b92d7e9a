"""A stance fight inside a campaign or an expedition: how it is saved, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.rules.nesting import WOUND_SHARE, CarryOver, Growth, InnerEvents, InnerGame
from game.rules.stances.fighters import Armour, Foe, Hero
from game.rules.stances.position import Fight, StanceState
from game.rules.stances.rules import RULES
from game.rules.stances.scenario import StanceScenario


def is_badly_hurt(hero: Hero) -> bool:
    return hero.wounds > 0 or 2 * hero.endurance <= hero.max_endurance


class StanceCarryOver(CarryOver):
    piece_fields = ("heroes", "foes")
    stat_names = ("Damage", "armour dice")
    growth_words = (*stat_names, "Strength", f"{WOUND_SHARE}% of Endurance")

    def with_bonus(self, piece: Hero | Foe, attack: int, armour: int) -> Hero | Foe:
        weapon = replace(piece.weapon, damage=max(piece.weapon.damage + attack, 1))
        if isinstance(piece, Foe):
            return replace(piece, weapon=weapon, protection=max(piece.protection + armour, 0))
        worn = piece.armour or Armour("Padding", 0, 0)
        thicker = replace(worn, dice=max(worn.dice + armour, 0)) if armour else piece.armour
        return replace(piece, weapon=weapon, armour=thicker)

    def grown(self, hero: Hero, growth: Growth) -> Hero:
        armed = self.with_bonus(hero, growth.attack, growth.armour)
        assert isinstance(armed, Hero)
        strength = max(hero.strength + growth.strength, 1)
        endurance = (
            (hero.endurance + strength - hero.strength) * (100 - growth.is_wounded * WOUND_SHARE) // 100
        )
        bow = hero.bow and replace(hero.bow, damage=max(hero.bow.damage + growth.attack, 1))
        return replace(armed, strength=strength, endurance=max(endurance, 1), bow=bow)

    def with_growth(self, scenario: StanceScenario, piece: Hero | Foe, growth: Growth) -> StanceScenario:
        heroes = (self.grown(hero, growth) if hero is piece else hero for hero in scenario.heroes)
        return replace(scenario, heroes=tuple(heroes))

    def wounded(self, scenario: StanceScenario, state: StanceState) -> Iterable[str]:
        return (hero.id for hero in state.heroes.values() if is_badly_hurt(hero) and hero.fate != "dead")

    def escaped(self, state: StanceState) -> Iterable[str]:
        return (hero.id for hero in state.heroes.values() if hero.fate == "fled")

    def gear(self, scenario: object, piece: Hero | Foe) -> Iterable[str]:
        worn = (piece.shield, piece.armour, piece.helm) if isinstance(piece, Hero) else ()
        return (item.name for item in (piece.weapon, piece.bow, *worn) if item)

    def lost(self, state: StanceState) -> Iterable[str]:
        fighters = (*state.heroes.values(), *state.foes.values())
        return (fighter.id for fighter in fighters if fighter.fate in ("dead", "lost", "dying"))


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
