"""An expedition as a part of a campaign: how it is saved, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.rules.expedition.places import Encounter
from game.rules.expedition.position import Expedition, ExpeditionState
from game.rules.expedition.rules import RULES
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.text import place_words
from game.rules.nesting import CarryOver, Growth, InnerEvents, InnerGame
from game.rules.skirmish import nesting as skirmish
from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.nesting import StanceCarryOver, is_badly_hurt


class ExpeditionCarryOver(CarryOver):
    piece_fields = ("heroes", "")
    stat_names = StanceCarryOver.stat_names
    growth_words = StanceCarryOver.growth_words

    def with_bonus(self, piece: Hero, attack: int, armour: int) -> Hero | Foe:
        return StanceCarryOver().with_bonus(piece, attack, armour)

    def lost(self, state: ExpeditionState) -> Iterable[str]:
        """With any who have fallen in a fight that was open when the part was given up."""
        fight = state.scene
        return (*state.fallen, *(_carry_over(fight).lost(fight.state) if fight else ()))

    def with_growth(self, scenario: ExpeditionScenario, piece: Hero, growth: Growth) -> ExpeditionScenario:
        heroes = (
            StanceCarryOver().grown(hero, growth) if hero is piece else hero for hero in scenario.heroes
        )
        figures = {
            id: skirmish.grown(design, growth) if id == piece.id else design
            for id, design in scenario.figures.items()
        }
        return replace(scenario, heroes=tuple(heroes), figures=figures)

    def wounded(self, scenario: ExpeditionScenario, state: ExpeditionState) -> Iterable[str]:
        if fight := state.scene:
            yield from _carry_over(fight).wounded(fight.scenario, fight.state)
        yield from (hero.id for hero in (state.party.heroes if state.party else ()) if is_badly_hurt(hero))

    def gear(self, scenario: ExpeditionScenario, piece: Hero) -> Iterable[str]:
        return StanceCarryOver().gear(scenario, piece)

    def aim(self, scenario: ExpeditionScenario, side: str) -> str:
        task = (
            f"Reach {place_words(scenario.exit)}" if scenario.exit else f"Claim places worth {scenario.goal}"
        )
        when, alive = (
            f"by watch {scenario.watches}",
            f"{scenario.must_live} of the {len(scenario.heroes)} alive",
        )
        if side == scenario.company:
            return f"{task} {when}, with {alive}."
        return f"Stop them. They must {task[0].lower()}{task[1:]} {when}, with {alive}."

    def with_quota(
        self, scenario: ExpeditionScenario, usual: ExpeditionScenario, side: str, count: int, full: int
    ) -> ExpeditionScenario:
        """The goal falls by half the share that is missing, since a few walk as fast as many."""
        scaled = replace(scenario, goal=(usual.goal * (count + full) + full) // (2 * full))
        first, second = (replace(each, orders=self.aim(scaled, each.id)) for each in scaled.sides)
        return replace(scaled, sides=(first, second))

    def with_fewer(self, scenario: ExpeditionScenario, side: str, count: int) -> ExpeditionScenario:
        """A campaign says who goes. There are no others to choose from, and nothing may turn on one."""
        present = ("", *(hero.id for hero in scenario.heroes))

        def narrowed(one: Encounter) -> Encounter:
            return replace(one, choices=tuple(choice for choice in one.choices if choice.hero in present))

        sites = (
            replace(
                site, enter=site.enter and narrowed(site.enter), search=site.search and narrowed(site.search)
            )
            for site in scenario.sites
        )
        return replace(
            scenario,
            candidates=(),
            vital=tuple(id for id in scenario.vital if id in present),
            sites=tuple(sites),
            hazards=tuple(map(narrowed, scenario.hazards)),
            encounters=tuple(narrowed(one) for one in scenario.encounters if one.hero in present),
        )

    def with_conditions(self, scenario: ExpeditionScenario, light: int, drums: int) -> ExpeditionScenario:
        return replace(scenario, light=max(scenario.light + light, 1), drums=max(scenario.drums + drums, 0))

    def places(self, scenario: ExpeditionScenario) -> list[str]:
        return [site.name for site in scenario.sites if site.worth]

    def held(self, state: ExpeditionState, side: str) -> Iterable[str]:
        return state.claimed

    def treasures(self, scenario: ExpeditionScenario) -> list[str]:
        return [treasure.name for treasure in scenario.treasures.values()]

    def found(self, scenario: ExpeditionScenario, state: ExpeditionState) -> Iterable[str]:
        """What the living bring out, besides what they packed."""
        lost = set(self.lost(state))
        if not state.party or all(hero.id in lost for hero in state.party.heroes):
            return ()
        finds = (find for find in state.party.finds if find.treasure not in scenario.stores)
        return (scenario.treasures[find.treasure].name for find in finds if find.bearer not in lost)


def _carry_over(fight: InnerGame) -> CarryOver:
    return fight.carry_over


class ExpeditionEvents(InnerEvents, frozen=True, kw_only=True, tag="in_expedition"):
    rule_set = RULES
    events: tuple[RULES.any_event(), ...]  # type: ignore[valid-type]


class InnerExpedition(InnerGame, frozen=True, kw_only=True, tag="expedition"):
    events_type, position_type = ExpeditionEvents, Expedition
    carry_over = ExpeditionCarryOver()
    noun = "an expedition"
    scenario: ExpeditionScenario
    state: ExpeditionState


INNER_GAME = InnerExpedition
