"""What the cast's abilities mean on hexes, and what they add to an attack's roll and damage.

What follows a hit is in `ability_effects.py`. Fear's hold on engagement and shoving is in `facing.py` and
`shoving.py`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.cast_abilities import ABILITY_NAMES, CastAbility
from game.rules.refusals import RuleId
from game.rules.skirmish.facing import engagers, is_beside
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import GUARDS
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Modifier
from game.rules.skirmish.weapons import Damage

TEXTS: dict[CastAbility, str] = {
    "secret-fire": "Fearless, and casts with a sword in hand. He alone engages a terror, which cannot shove "
    "him and attacks him at −4.",
    "flame": "Fearless. Small enemies that he engages attack at −2.",
    "horn": "Enemies within two hexes attack anyone but him at −2.",
    "sure-shot": "His shots never strike a friend, and darkness does not hinder them.",
    "cleave": "When his blow fells an enemy, he strikes once more, at the weakest other in front of him.",
    "ring": "If you choose Dodge or Defend for him, attacks on him are at −6, except by things with Fear. "
    "That costs 1 ST in a turn when he is attacked. If he falls, his friends attack at −1.",
    "loyal": "He guards one friend beside him: the Ring-bearer, or else the weakest. Attacks on that friend "
    "are at −2, and he has +2 to hit and +2 damage against enemies next to it.",
    "hamstring": "His blow at an enemy who is next to a friend of his does +1d, "
    "and a wound halves its MA for later moves.",
    "distract": "He lobs shots over friends. Whoever he hits from afar attacks at −4 in its next action.",
    "lord": "Friends within two hexes attack at +1.",
    "lore": "He and friends within three hexes do +2 damage to large enemies.",
    "healer": "Once for each friend within two hexes, a felling wound leaves it prone with 1 ST.",
    "slayer": "+1d damage to enemies that are large or have Fear.",
    "hold-fast": "He is never pushed, shoved, dragged or floored by wounds. Defending, he stops 2 more.",
    "armour-breaker": "His blows do up to +2 damage, to make up for what armour or hide stops.",
    "hide": "Its hide stops damage from every side, as armour does, and at least 2.",
    "fear": "Attacks on it are at −2, except by the fearless. If large it is a terror: −4, nobody "
    "engages, trips, lames or distracts it, and it shoves enemies into chasms.",
    "grip": "A small figure that its blow wounds is seized: it cannot move, and is attacked at +2, until the "
    "holder is wounded or out of reach. From afar, it is also dragged a hex nearer.",
    "craven": "It attacks at −2 once it is wounded.",
}
RULES: dict[CastAbility, RuleId] = {ability: RuleId(f"skirmish-{ability}") for ability in TEXTS}

RING_COST = 1
_HORN_RANGE = _LORD_RANGE = 2
_LORE_RANGE = 3
_PIERCES = 2


class Bonus(NamedTuple):
    """Damage that an ability adds."""

    ability: CastAbility
    damage: Damage


def is_fearless(figure: Figure) -> bool:
    return any(ability in figure.abilities for ability in ("secret-fire", "flame", "fear"))


def shoots_past_friends(figure: Figure) -> bool:
    return "sure-shot" in figure.abilities or "distract" in figure.abilities


def is_hidden_by_ring(bearer: Figure, attacker: Figure) -> bool:
    return trusts_to_ring(bearer) and "fear" not in attacker.abilities


def trusts_to_ring(bearer: Figure) -> bool:
    """Whether a figure wears the Ring this turn, or will as soon as it is attacked."""
    if "ring" not in bearer.abilities:
        return False
    can_pay = bearer.st - bearer.wounds > RING_COST and not bearer.is_wizard
    return bearer.wears_ring or (bearer.option in GUARDS and bearer.is_chosen and can_pay)


def ward(skirmish: Skirmish, guardian: Figure) -> Figure | None:
    """The friend whom a loyal figure is guarding."""
    friends = (friend for friend in skirmish.figures_of(guardian.side) if friend.id != guardian.id)
    near = [friend for friend in friends if not friend.maker and is_beside(skirmish, guardian.hexes, friend)]
    return min(near, key=lambda one: ("ring" not in one.abilities, one.st - one.wounds), default=None)


def _avenges(skirmish: Skirmish, figure: Figure, target: Figure) -> bool:
    friend = ward(skirmish, figure) if "loyal" in figure.abilities else None
    return friend is not None and is_beside(skirmish, friend.hexes, target)


def can_hamstring(skirmish: Skirmish, figure: Figure, target: Figure) -> bool:
    if "hamstring" not in figure.abilities:
        return False
    others = (friend for friend in skirmish.figures_of(figure.side) if friend.id != figure.id)
    return any(is_beside(skirmish, friend.hexes, target) for friend in others)


def _modifier(ability: CastAbility, amount: int, cause: str = "") -> Modifier:
    return cause or ABILITY_NAMES[ability], amount, RULES[ability]


def attack_modifiers(skirmish: Skirmish, figure: Figure, target: Figure) -> Iterator[Modifier]:
    if figure.is_distracted:
        yield _modifier("distract", -4, "Distracted by a stone")
    if figure.wounds and "craven" in figure.abilities:
        yield _modifier("craven", -2, "Craven, and wounded")
    if "fear" in target.abilities and not is_fearless(figure):
        yield _modifier("fear", -4 if target.is_terror else -2)
    if figure.is_terror and "secret-fire" in target.abilities:
        yield _modifier("secret-fire", -4)
    if is_hidden_by_ring(target, figure):
        yield _modifier("ring", -6, "Target wears the Ring")
    if target.seized_by:
        yield _modifier("grip", 2, "Target is seized")
    if _avenges(skirmish, figure, target):
        yield _modifier("loyal", 2)
    if skirmish.scenario.bearers:
        yield from _from_others(skirmish, figure, target)


def _from_others(skirmish: Skirmish, figure: Figure, target: Figure) -> Iterator[Modifier]:
    """What the abilities of third parties add. Two of one kind count once."""
    own = figure.side
    if any(lord.id != figure.id for lord in skirmish.bearers("lord", own, figure, _LORD_RANGE)):
        yield _modifier("lord", 1)
    if hindrance := _hindrance(skirmish, figure, target):
        yield hindrance
    for id in skirmish.scenario.bearers.get(("ring", own), ()):
        if id not in skirmish and id in skirmish.state.lost:
            yield _modifier("ring", -1, "The Ring-bearer has fallen")
            break


def _hindrance(skirmish: Skirmish, figure: Figure, target: Figure) -> Modifier | None:
    """The first way in which the target's side spoils an attack. They do not add up."""
    for guardian in skirmish.bearers("loyal", target.side, target, 1):
        if (friend := ward(skirmish, guardian)) and friend.id == target.id:
            return _modifier("loyal", -2, f"{guardian.name} guards the target")
    flames = () if figure.is_large else skirmish.bearers("flame", target.side, figure, 1)
    if any(flame in engagers(skirmish, figure) for flame in flames):
        return _modifier("flame", -2)
    is_drawn = "horn" not in target.abilities and skirmish.bearers("horn", target.side, figure, _HORN_RANGE)
    return _modifier("horn", -2) if is_drawn else None


def damage_bonuses(
    skirmish: Skirmish, figure: Figure, target: Figure, stops: int, is_blow: bool
) -> Iterator[Bonus]:
    if target.is_large and skirmish.bearers("lore", figure.side, figure, _LORE_RANGE):
        yield Bonus("lore", Damage(0, 2))
    if not figure.abilities:
        return
    if "slayer" in figure.abilities and (target.is_large or "fear" in target.abilities):
        yield Bonus("slayer", Damage(1))
    if _avenges(skirmish, figure, target):
        yield Bonus("loyal", Damage(0, 2))
    if is_blow and can_hamstring(skirmish, figure, target):
        yield Bonus("hamstring", Damage(1))
    if is_blow and stops and "armour-breaker" in figure.abilities:
        yield Bonus("armour-breaker", Damage(0, min(stops, _PIERCES)))
