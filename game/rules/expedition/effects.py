"""What an effect or a treasure does to the Company."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.expedition import discovery, drums, spotting
from game.rules.expedition import events as ev
from game.rules.expedition.places import Effect
from game.rules.expedition.position import Expedition, Find
from game.rules.rule_set import Event
from game.rules.stances.fighters import Armour, Hero


def apply_effect(
    position: Expedition, title: str, effect: Effect, dice: Dice, story: str = ""
) -> Iterator[Event]:
    scenario, party = position.scenario, position.party
    if effect == Effect() and not story:
        return
    is_new = all(find.treasure != effect.treasure for find in party.finds)
    found = scenario.treasures.get(effect.treasure) if is_new else None
    light = party.light + effect.light + (found.light if found else 0)
    yield ev.Affected(scenario.company, title, effect, max(0, light), story)
    yield from change_heroes(position, lambda hero: with_effect(hero, effect))
    if found:
        yield from _take_treasure(position, effect.treasure)
    yield from drums.add(position, effect.drums)
    if effect.noise or effect.decoy:
        yield ev.Heard(scenario.main_hex(effect.decoy) if effect.decoy else party.hex)
    if effect.survey:
        yield from spotting.survey(position)
    if effect.charts or (found and found.charts):
        yield from discovery.chart(position, dice)


def change_heroes(position: Expedition, change: Callable[[Hero], Hero]) -> Iterator[Event]:
    heroes = position.party.heroes
    if changed := tuple(new for old, new in zip(heroes, map(change, heroes), strict=True) if new != old):
        yield ev.HeroesChanged(position.scenario.company, changed)


def with_effect(hero: Hero, effect: Effect) -> Hero:
    """No hardship of the road takes a hero's last point of Endurance."""
    return replace(
        hero,
        endurance=max(1, min(hero.endurance + effect.endurance, hero.max_endurance)),
        hope=max(0, min(hero.hope + effect.hope, hero.max_hope)),
        shadow=max(0, hero.shadow + effect.shadow),
        fatigue=max(0, hero.fatigue + effect.fatigue),
        wounds=0 if effect.heals else hero.wounds,
    )


def _take_treasure(position: Expedition, id: str) -> Iterator[Event]:
    """A single weapon goes to the strongest hero, and a single piece of armour to the least protected."""
    treasure, heroes, bearer = position.scenario.treasures[id], position.party.heroes, ""
    if (treasure.damage or treasure.armour) and not treasure.shared:
        bearer = max(heroes, key=lambda hero: hero.strength if treasure.damage else -hero.protection).id
    yield ev.Found(position.scenario.company, Find(id, bearer))

    def equipped(hero: Hero) -> Hero:
        if bearer not in ("", hero.id):
            return hero
        name = treasure.name if bearer and treasure.damage else hero.weapon.name
        damage = hero.weapon.damage + treasure.damage
        hero = replace(hero, weapon=replace(hero.weapon, name=name, damage=damage))
        if treasure.armour:
            worn = hero.armour or Armour(treasure.name, 0, 0)
            hero = replace(
                hero, armour=replace(worn, dice=worn.dice + treasure.armour, load=worn.load + treasure.load)
            )
        return hero

    yield from change_heroes(position, equipped)
