"""Turns a contact into a skirmish on a place's own map, and carries the result back.

ST and Endurance convert by the fraction left, rounded up.
"""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from game.rules.board import mid_sentence
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition
from game.rules.expedition.scenario import Battlefield
from game.rules.expedition.stance_fights import enemies
from game.rules.expedition.text import meeting_words
from game.rules.hexes import distance
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish.events import Escaped
from game.rules.skirmish.figure_design import Armoury, Design, build_figure
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.weapons import Damage, Weapon
from game.rules.stances import fighters
from game.rules.stances.fighters import Foe, Hero

MAP_FIGHT = RuleId("fighting-on-a-map")
WOUND_DX = 1  # what a wound takes from a hero's figure
SPARE_WEAPON = fighters.Weapon("dagger", "other", 2, 14)
_IMPROVED = "keen-"  # before the id of a weapon that treasures have improved, and the id of its hero


def converted(left: int, whole: int, other: int) -> int:
    """The same fraction of another whole.

    >>> converted(10, 25, 14)
    6
    """
    return -(-left * other // whole)


def map_fault(position: Expedition) -> Reason | None:
    """What keeps a contact from being fought on a map."""
    scenario = position.scenario
    if scenario.battlefield(position.contact.hex) is None:
        return Reason("This place has no map of its own.", MAP_FIGHT)
    heroes = [(hero, hero.id) for hero in position.party.heroes]
    for fighter, key in (*heroes, *((foe, foe.kind) for foe, _ in enemies(position))):
        if key not in scenario.figures:
            return Reason(f"{fighter.name} can be fought only on the diagram.", MAP_FIGHT)
    return None


def skirmish_scenario(position: Expedition) -> SkirmishScenario:
    scenario = position.scenario
    field = scenario.battlefield(position.contact.hex)
    assert field
    template, heroes = field.template, position.party.heroes
    weapons = dict(template.armoury.weapons)
    armoury = Armoury(weapons, template.armoury.protections)

    figures = []
    for hero, slot in zip(heroes, _slots(field, 0), strict=False):
        design = _design(position, hero, weapons)
        figures.append(_figure(hero, design, armoury, scenario.company, slot))
    small, large = _slots(field, 1), _slots(field, 1, is_large=True)
    for foe, _ in enemies(position):
        design = scenario.figures[foe.kind]
        slot = next(large if design.is_large else small)
        figures.append(_figure(foe, design, armoury, scenario.shadow, slot))

    needed = max(scenario.must_live, len(heroes) - 1)
    orders = (
        f"Get {needed} out by {mid_sentence(template.sides[0].exit)} by turn {template.turns}, and any other "
        "follows; or leave no enemy standing. Either way you are rid of these warbands.",
        f"Keep the heroes from getting {needed} out until turn {template.turns} is over.",
    )
    first, second = (
        replace(band, id=side.id, name=side.name, colour=side.colour, badge=side.badge, orders=words)
        for band, side, words in zip(template.sides, scenario.sides, orders, strict=True)
    )
    return replace(
        template,
        summary=meeting_words(scenario, position.contact),
        briefing="",
        story=(),
        epilogues=(),
        sides=(replace(first, must_escape=needed, wins_by_taking=""), replace(second, wins_by_taking="")),
        weapons=tuple(weapons.values()),
        figures=tuple(figures),
    )


def _slots(field: Battlefield, seat: int, *, is_large: bool = False) -> Iterator[Figure]:
    """The template's figures of a side and size, and then the same again, each time a turn later.

    The first to come are first, and of those the nearest to the way out. All arrive in half the time.
    """
    template, way_out = field.template, field.template.exits[field.template.sides[0].id][0]
    side = [figure for figure in template.figures if figure.side == template.sides[seat].id]
    if seat:
        side.sort(key=lambda figure: (figure.arrives, distance(figure.hex, way_out)))
    slots = [figure for figure in side if figure.is_large == is_large]
    slots = slots or [replace(side[-1], arrives=side[-1].arrives + 2)]
    return (replace(slot, arrives=slot.arrives // 2 + delay) for delay in count() for slot in slots)


def _design(position: Expedition, hero: Hero, weapons: dict[str, Weapon]) -> Design:
    """A hero's figure, with its treasures and without what it has lost. Adds to `weapons` if need be."""
    scenario, party, design = position.scenario, position.party, position.scenario.figures[hero.id]
    borne = [scenario.treasures[find.treasure] for find in party.finds if find.bearer in ("", hero.id)]
    kept = [weapon for weapon in design.weapons if (hero.id, weapon) not in party.lost]
    main_weapon, bonus = _main_weapon(design, weapons), sum(treasure.damage for treasure in borne)
    if bonus and main_weapon in kept:
        old, id = weapons[main_weapon], f"{_IMPROVED}{hero.id}"
        damage = Damage(old.damage.dice, old.damage.plus + bonus)
        weapons[id] = replace(old, id=id, name=hero.weapon.name, damage=damage)
        kept[kept.index(main_weapon)] = id
    return replace(
        design,
        dx=design.dx - WOUND_DX * hero.wounds,
        weapons=tuple(kept),
        shield="" if (hero.id, design.shield) in party.lost else design.shield,
        hide=design.hide + sum(treasure.armour for treasure in borne),
    )


def _main_weapon(design: Design, weapons: dict[str, Weapon]) -> str:
    """The weapon that stands for the one with which a hero fights on the diagram."""
    return next((id for id in design.weapons if weapons[id].kind in ("hand", "pole", "dagger")), "")


def _figure(fighter: Hero | Foe, design: Design, armoury: Armoury, side: str, slot: Figure) -> Figure:
    st = converted(fighter.endurance, fighter.max_endurance, design.st)
    made = build_figure(design, armoury, fighter.id, side, slot.hex, slot.facing)
    placed = replace(made, name=fighter.name, area=slot.area, arrives=slot.arrives)
    return replace(placed, wounds=design.st - st, is_weak=st <= WEAK_ST)


# Coming back


def carry_back_escaped(position: Expedition, before: Skirmish, events: tuple[Event, ...]) -> Iterator[Event]:
    """A skirmish forgets a figure that leaves its map, so each hero is carried back as it goes."""
    if not any(isinstance(event, Escaped) for event in events):
        return
    skirmish = before.copy()
    for event in events:
        if isinstance(event, Escaped):
            yield from _bring_back(position, skirmish, skirmish[event.figure], can_gather=False)
        event.apply(skirmish)


def carry_back(position: Expedition, skirmish: Skirmish, *, has_won: bool) -> Iterator[Event]:
    """The heroes who did not get out. The unconscious are saved only by a victory."""
    scenario, is_cleared = position.scenario, not skirmish.figures_of(position.scenario.shadow)
    fates = {casualty.figure: casualty.fate for casualty in skirmish.state.casualties}
    for hero in position.party.heroes:
        if hero.id in skirmish:
            yield from _bring_back(position, skirmish, skirmish[hero.id], can_gather=is_cleared)
        elif fates.get(hero.id) == "unconscious" and has_won:
            yield ev.HeroesChanged(scenario.company, (replace(hero, endurance=1, wounds=1),))
        elif hero.id in fates:
            yield ev.Perished(hero.id)


def _bring_back(
    position: Expedition, skirmish: Skirmish, figure: Figure, *, can_gather: bool
) -> Iterator[Event]:
    """One who was cut down to weakness comes back wounded. Gear on the floor is lost if foes hold it."""
    side, hero, armoury = position.scenario.company, position.party.hero(figure.id), skirmish.scenario.armoury
    began, design = skirmish.scenario.roster[figure.id], position.scenario.figures[hero.id]
    endurance = min(hero.endurance, converted(figure.st_left, figure.st, hero.max_endurance))
    is_wounded = figure.wounds > began.wounds and figure.st - figure.wounds <= WEAK_ST
    hero = replace(hero, endurance=endurance, wounds=max(hero.wounds, int(is_wounded)))

    main_weapon = _main_weapon(design, dict(armoury.weapons))
    kept = [*figure.held, *figure.carried, *(litter.item for litter in skirmish.state.litter if can_gather)]
    for item in (item for item in (*began.held, *began.carried) if item not in kept):
        own = main_weapon if item.startswith(_IMPROVED) else item
        yield ev.LeftBehind(side, hero.id, own, armoury.name(item))
        if own == main_weapon:
            hero = replace(hero, weapon=SPARE_WEAPON)
        elif own == design.shield:
            hero = replace(hero, shield=None)
        elif armoury.weapons[item].is_missile:
            hero = replace(hero, bow=None, bow_rank=0)
    yield ev.HeroesChanged(side, (hero,))
