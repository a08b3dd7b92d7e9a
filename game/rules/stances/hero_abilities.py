"""The heroes' signature abilities. Each changes what an attack, a stance or a special action does."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.cast_abilities import ABILITY_NAMES, HeroAbility
from game.rules.refusals import RuleId
from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances.actions import Attack
from game.rules.stances.fighters import Fighter, Foe, Hero
from game.rules.stances.position import Fight
from game.rules.stances.rolls import Modifier

LIGHTNING_DAMAGE = 3
BEHIND_DAMAGE = 3
SLAYER_DAMAGE = 4
SLAYER_LEVEL = 5
DISTRACTION = 2  # dice
WEAK_PLACE = 2  # dice of armour
BROKEN_ARMOUR = 2  # dice
BREAKER_PIERCING = 8
HEALER_DICE = 2
MENDING = 3  # Endurance for each degree of success
DESPAIR = 2  # Hope


class AbilityWords(NamedTuple):
    gist: str  # short enough for a card
    text: str


WORDS: dict[HeroAbility, AbilityWords] = {
    "secret-fire": AbilityWords(
        "Spells; bars the way to Fear",
        f"His shot is a Fireball, and Hope on any attack is Lightning: +{LIGHTNING_DAMAGE} Damage."
        " His special actions are spells, rolled with Enhearten, that count one more icon."
        " A foe with Fear that he engages cannot strike fear, and attacks at −1d.",
    ),
    "flame": AbilityWords(
        "Fearless; his hits dismay",
        "He is never afraid. His close hit leaves a foe Weary for the round, unless it is large.",
    ),
    "horn": AbilityWords(
        "Intimidate drains Hate",
        "His Intimidate Foes is favoured, and each foe that it reaches loses 1 Hate.",
    ),
    "sure-shot": AbilityWords("Shots ignore Parry", "His shots ignore the foe’s Parry."),
    "cleave": AbilityWords(
        "A kill carries on",
        "When his close attack kills, another foe engaged with him takes the weapon’s Damage.",
    ),
    "ring": AbilityWords(
        "Unseen when Defensive",
        "Defensive and not Miserable, he wears the Ring, for 1 Shadow a round: his attack is favoured and"
        f" those on him are ill-favoured. If he falls, the others are afraid and lose {DESPAIR} Hope each.",
    ),
    "loyal": AbilityWords(
        "Protects for a whole round",
        "His Protect Companion holds against every attack of the round."
        " He attacks at +1d while a companion is Weary, wounded or fallen.",
    ),
    "hamstring": AbilityWords(
        f"+{BEHIND_DAMAGE} Damage to a busy foe",
        f"Against a foe that is engaged with another hero, his attack is favoured"
        f" and has +{BEHIND_DAMAGE} Damage.",
    ),
    "distract": AbilityWords(
        "His stone spoils an attack", f"A foe that his shot hits makes its next attack at −{DISTRACTION}d."
    ),
    "lord": AbilityWords(
        "Favours those in his stance", "The attacks of other heroes in his stance are favoured."
    ),
    "lore": AbilityWords(
        f"Great foes have −{WEAK_PLACE}d armour",
        f"While he fights, foes of Might 2 or more have −{WEAK_PLACE}d of armour against every hero.",
    ),
    "healer": AbilityWords(
        "His Rally heals",
        f"His Rally gives back {MENDING} Endurance, and {MENDING} for each icon, to the hero who has"
        f" lost most in this fight. His Healing rolls have +{HEALER_DICE}d.",
    ),
    "slayer": AbilityWords(
        f"+{SLAYER_DAMAGE} Damage to great foes",
        f"Against a foe of level {SLAYER_LEVEL} or more, he has +1d and +{SLAYER_DAMAGE} Damage.",
    ),
    "hold-fast": AbilityWords(
        "Defensive at no cost", "Defensive takes no dice from his attack, and he cannot be seized."
    ),
    "armour-breaker": AbilityWords(
        "Breaks through armour",
        f"His close hit pierces on a feat die of {BREAKER_PIERCING} or more, and armour has"
        f" −{BROKEN_ARMOUR}d against it.",
    ),
}
RULES = {ability: RuleId(f"stance-{ability}") for ability in WORDS}


class Bonus(NamedTuple):
    """Damage gained, or dice of armour lost, and why."""

    cause: str
    rule: RuleId
    amount: int


def has(fighter: Hero | Foe, ability: HeroAbility) -> bool:
    return ability in fighter.abilities


def modifier(ability: HeroAbility, dice: int = 0, favour: int = 0) -> Modifier:
    return Modifier(ABILITY_NAMES[ability], RULES[ability], dice, favour)


# A hero's attack


def attack_modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    hero, footing = fight.state.heroes[attack.fighter], fight.footing(attack.fighter)
    is_close = fight.state.phase != "volley"
    if is_close and any(fight.stance(lord.id) == footing.stance for lord in _others(fight, hero, "lord")):
        yield modifier("lord", favour=1)
    if footing.is_unseen:
        yield Modifier("Unseen", RULES["ring"], favour=1)
    if has(hero, "loyal") and any(
        _is_in_need(other) for other in fight.state.heroes.values() if other != hero
    ):
        yield modifier("loyal", 1)
    if _strikes_from_behind(fight, attack):
        yield modifier("hamstring", favour=1)
    if _is_slaying(fight, attack):
        yield modifier("slayer", 1)
    if has(hero, "hold-fast") and footing.stance == "defensive":
        yield modifier("hold-fast", max(1, len(fight.opponents(hero.id))))


def damage_bonuses(fight: Fight, attack: Attack) -> Iterator[Bonus]:
    if attack.boost and has(fight[attack.fighter], "secret-fire"):
        yield Bonus("Lightning", RULES["secret-fire"], LIGHTNING_DAMAGE)
    if _strikes_from_behind(fight, attack):
        yield _bonus("hamstring", BEHIND_DAMAGE)
    if _is_slaying(fight, attack):
        yield _bonus("slayer", SLAYER_DAMAGE)


def armour_losses(fight: Fight, attack: Attack) -> Iterator[Bonus]:
    foe = fight.state.foes.get(attack.target)
    if foe and foe.might > 1 and any(has(hero, "lore") for hero in fight.heroes):
        yield _bonus("lore", WEAK_PLACE)
    if breaks_armour(fight, attack):
        yield _bonus("armour-breaker", BROKEN_ARMOUR)


def breaks_armour(fight: Fight, attack: Attack) -> bool:
    return has(fight[attack.fighter], "armour-breaker") and not attack.ranged


def ignores_parry(fight: Fight, attack: Attack) -> bool:
    return attack.ranged and has(fight[attack.fighter], "sure-shot")


def is_fireball(fight: Fight, attack: Attack) -> bool:
    return attack.ranged and has(fight[attack.fighter], "secret-fire")


def dismays(fight: Fight, attack: Attack) -> bool:
    """Whether a hit would leave the foe Weary."""
    if attack.ranged or not has(fight[attack.fighter], "flame"):
        return False
    return not fight.state.foes[attack.target].is_large and not fight.footing(attack.target).is_weary


def distracts(fight: Fight, attack: Attack) -> bool:
    """Whether a hit would spoil the foe's next attack."""
    is_stone = attack.ranged and has(fight[attack.fighter], "distract")
    return is_stone and not fight.footing(attack.target).is_distracted


def next_to_cleave(fight: Fight, attack: Attack) -> str | None:
    """The foe that a kill would carry into: of the hero's others, the one with least Endurance."""
    if attack.ranged or not has(fight[attack.fighter], "cleave"):
        return None
    others = (id for id in fight.opponents(attack.fighter) if id != attack.target)
    return min(others, key=lambda id: fight[id].endurance, default=None)


def hindrances(fight: Fight, attack: Attack) -> Iterator[Event]:
    """What a hit does to a foe that survives it."""
    if dismays(fight, attack):
        yield ev.Dismayed(attack.target)
    if distracts(fight, attack):
        yield ev.Distracted(attack.target)


# A foe's attack


def defence_modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if bars_the_way(fight, attack.fighter):
        yield Modifier("The way is barred", RULES["secret-fire"], -1)
    if fight.footing(attack.fighter).is_distracted:
        yield modifier("distract", -DISTRACTION)
    if fight.footing(attack.target).is_unseen:
        yield Modifier("Target wears the Ring", RULES["ring"], favour=-1)


def bars_the_way(fight: Fight, foe: str) -> Hero | None:
    """The hero, if any, who holds a foe with Fear at bay."""
    heroes = map(fight.state.heroes.get, fight.opponents(foe)) if "fear" in fight[foe].abilities else ()
    return next((hero for hero in heroes if hero and has(hero, "secret-fire")), None)


# The Ring, and healing


def wears_ring(fight: Fight, hero: Hero) -> bool:
    """Whether the hero's present stance would mean wearing it for this round."""
    return has(hero, "ring") and fight.stance(hero.id) == "defensive" and not hero.is_miserable


def put_on_ring(fight: Fight) -> list[Event]:
    return [ev.RingWorn(hero.id) for hero in fight.heroes if wears_ring(fight, hero)]


def despair(fight: Fight, fallen: Hero | Foe) -> Iterator[Event]:
    if has(fallen, "ring") and fight.heroes:
        yield ev.Despaired(fallen.id, {hero.id: min(hero.hope, DESPAIR) for hero in fight.heroes})


def mending(fight: Fight, healer: str, degree: int) -> ev.Mended | None:
    """What a hero's Rally of some degree would give back, and to whom."""
    if not has(fight[healer], "healer"):
        return None
    began = _line_up(fight)
    hero = max(fight.heroes, key=lambda hero: began[hero.id].endurance - hero.endurance)
    endurance = min(MENDING * degree, began[hero.id].endurance - hero.endurance)
    return ev.Mended(hero.id, endurance) if endurance > 0 else None


def _line_up(fight: Fight) -> dict[str, Fighter]:
    """The heroes as they came to the fight. Of companies with the same members, the most hurt counts."""
    offered = [company.heroes for company in fight.scenario.companies] or [fight.scenario.heroes]
    alike = (heroes for heroes in offered if {hero.id for hero in heroes} == fight.state.heroes.keys())
    return {hero.id: hero for hero in min(alike, key=lambda heroes: sum(hero.endurance for hero in heroes))}


def _bonus(ability: HeroAbility, amount: int) -> Bonus:
    return Bonus(ABILITY_NAMES[ability], RULES[ability], amount)


def _others(fight: Fight, hero: Hero, ability: HeroAbility) -> Iterator[Hero]:
    """The hero's companions who have an ability and are still fighting."""
    heroes = fight.state.heroes.values()
    return (
        other for other in heroes if ability in other.abilities and other.is_fighting and other is not hero
    )


def _is_in_need(hero: Hero) -> bool:
    return hero.fate != "fled" and (not hero.is_fighting or hero.wounds > 0 or hero.is_weary)


def _strikes_from_behind(fight: Fight, attack: Attack) -> bool:
    id = attack.fighter
    return has(fight[id], "hamstring") and any(other != id for other in fight.opponents(attack.target))


def _is_slaying(fight: Fight, attack: Attack) -> bool:
    return has(fight[attack.fighter], "slayer") and fight.state.foes[attack.target].level >= SLAYER_LEVEL
