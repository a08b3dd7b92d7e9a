"""Turns a contact into a skirmish on the map of its place or passage, and carries the result back.

ST and Endurance convert by the fraction left, rounded up.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from game.rules.expedition import events as ev
from game.rules.expedition import set_pieces
from game.rules.expedition.contact import battlefield
from game.rules.expedition.position import Expedition
from game.rules.expedition.stance_fights import enemies, epilogues
from game.rules.expedition.text import meeting_words
from game.rules.hexes import Hex
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish.battlefields import POOL, Battlefield, Group, fight_on
from game.rules.skirmish.events import Escaped, Withdrew
from game.rules.skirmish.figure_design import Armoury, Design, build_figure
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.weapons import Damage, Weapon
from game.rules.stances import fighters
from game.rules.stances.fighters import Foe, Hero

MAP_FIGHT = RuleId("fighting-on-a-map")
WOUND_DX = 1  # what a wound takes from a hero's figure
TORCHES, TORCHLIGHT = 2, 3  # how many the Company lights, and the hexes that each reaches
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
    scenario, field = position.scenario, _battlefield(position)
    if field is None and scenario.set_piece(position.contact.hex) is None:
        return Reason("This place has no map of its own.", MAP_FIGHT)
    heroes = [(hero, hero.id) for hero in position.party.heroes]
    for fighter, key in (*heroes, *((foe, foe.kind) for foe, _ in enemies(position))):
        design = scenario.figures.get(key)
        if design is None or (design.is_aquatic and not (field and field.has_area(POOL))):
            return Reason(f"{fighter.name} can be fought only on the diagram.", MAP_FIGHT)
    return None


def _battlefield(position: Expedition) -> Battlefield | None:
    """A set piece comes before it."""
    met = position.contact
    is_free = met.ways and not position.scenario.set_piece(met.hex)
    return battlefield(position, met.hex, met.bands) if is_free else None


def skirmish_scenario(position: Expedition) -> SkirmishScenario:
    scenario, met = position.scenario, position.contact
    field, piece = _battlefield(position), scenario.set_piece(met.hex)
    arms = set_pieces.arms(piece) if piece else scenario.arms
    assert arms
    weapons = dict(arms.armoury.weapons)
    armoury = Armoury(weapons, arms.armoury.protections)
    heroes = [_hero_figure(position, hero, weapons, armoury) for hero in position.party.heroes]
    if position.party.is_lit:
        heroes = _with_torches(heroes)
    arms, needed = replace(arms, weapons=tuple(weapons.values())), scenario.must_live
    foes = [
        (_figure(foe, scenario.figures[foe.kind], armoury, scenario.shadow), hex)
        for foe, hex in enemies(position)
    ]
    if field:
        ours = Group(heroes, met.ways[0], met.first in ("company", "both"))
        theirs = [
            Group([foe for foe, hex in foes if hex == band.hex], way, met.first in ("shadow", "both"))
            for band, way in zip(met.bands, met.ways[1:], strict=True)
        ]
        fight = fight_on(field, arms, scenario.sides, ours, theirs, needed)
    else:
        assert piece
        fight = set_pieces.fight_in(piece, arms, scenario.sides, heroes, [foe for foe, _ in foes], needed)
    vital = "".join(f" {scenario.roster[id].name} must live." for id in scenario.vital)
    sides = replace(fight.sides[0], orders=fight.sides[0].orders + vital), fight.sides[1]
    return replace(
        fight,
        summary=meeting_words(scenario, met),
        sides=sides,
        epilogues=epilogues(scenario, field.id if field else "passage"),
    )


def _with_torches(heroes: list[Figure]) -> list[Figure]:
    """The weakest, who are the least missed from the fighting, carry them."""
    bearers = sorted((hero for hero in heroes if not hero.light), key=lambda hero: hero.st)[:TORCHES]
    return [replace(hero, light=TORCHLIGHT) if hero in bearers else hero for hero in heroes]


def _hero_figure(position: Expedition, hero: Hero, weapons: dict[str, Weapon], armoury: Armoury) -> Figure:
    """As on the diagram, only a hero who is wounded already is likely to be killed outright."""
    figure = _figure(hero, _design(position, hero, weapons), armoury, position.scenario.company)
    return replace(figure, spare_st=0 if hero.wounds else figure.st)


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


def _figure(fighter: Hero | Foe, design: Design, armoury: Armoury, side: str) -> Figure:
    """It has yet to be placed."""
    st = converted(fighter.endurance, fighter.max_endurance, design.st)
    made = build_figure(design, armoury, fighter.id, side, Hex(0, 0))
    return replace(made, name=fighter.name, wounds=design.st - st, is_weak=st <= WEAK_ST)


# Coming back


def carry_back_escaped(position: Expedition, before: Skirmish, events: tuple[Event, ...]) -> Iterator[Event]:
    """A skirmish forgets a figure that leaves its map, so each hero is carried back as it goes."""
    if not any(isinstance(event, Escaped | Withdrew) for event in events):
        return
    skirmish = before.copy()
    for event in events:
        if isinstance(event, Escaped | Withdrew):
            yield from _bring_back(position, skirmish, skirmish[event.figure], can_gather=False)
        event.apply(skirmish)


def carry_back(position: Expedition, skirmish: Skirmish, *, has_won: bool) -> Iterator[Event]:
    """The heroes who did not get out. After a defeat each who lives carries off one who is unconscious."""
    scenario, state = position.scenario, skirmish.state
    is_cleared, fates = (
        not skirmish.figures_of(scenario.shadow),
        {one.figure: one.fate for one in state.casualties},
    )
    heroes = sorted(position.party.heroes, key=lambda hero: hero.id not in scenario.vital)
    unconscious = [hero for hero in heroes if fates.get(hero.id) == "unconscious"]
    saved = unconscious if has_won else unconscious[: sum(hero.id not in fates for hero in heroes)]
    for hero in heroes:
        if hero in saved:
            yield ev.HeroesChanged(scenario.company, (replace(hero, endurance=1, wounds=1),))
        elif hero.id in state.lost:
            yield ev.Perished(hero.id)
        elif hero.id in skirmish:
            yield from _bring_back(position, skirmish, skirmish[hero.id], can_gather=is_cleared)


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
