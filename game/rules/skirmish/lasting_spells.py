"""Spells that last: their upkeep and expiry, and the Release and Disbelieve actions."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.dice import Dice
from game.rules.odds import Factor, Odds, percent
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import spell_casting, wounds
from game.rules.skirmish.actions import Disbelieve, Release
from game.rules.skirmish.events.magic import Doubted, Released, SecretTested, is_creature
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.missiles import sight_fault
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Wording, faces, roll_dice, totals
from game.rules.skirmish.spell_casting import UPKEEP
from game.rules.skirmish.spells import SPELLS, UNKNOWN

DISBELIEVING = RuleId("skirmish-disbelieving")

_DOUBT_DICE = 3


def expire(skirmish: Skirmish) -> Iterator[Event]:
    """End each spell whose last turn this was."""
    for enchantment in skirmish.state.enchantments:
        if enchantment.until is not None and enchantment.until <= skirmish.state.turn:
            yield from wounds.lapse(skirmish, enchantment)


def upkeep(skirmish: Skirmish) -> Iterator[Event]:
    """Paid without asking, since asking would reveal a real wolf. No wizard pays with its last ST."""
    theirs = (held.spell for held in skirmish.state.enchantments if held.side != skirmish.state.side)
    if any(is_creature(spell) or SPELLS[spell].upkeep for spell in theirs):
        yield SecretTested()
    for enchantment in skirmish.state.enchantments:
        if (st := SPELLS[enchantment.spell].upkeep) and enchantment in skirmish.state.enchantments:
            if skirmish[enchantment.caster].st_left > st:
                yield from spell_casting.spend(skirmish, enchantment.caster, st)
            else:
                yield from wounds.lapse(skirmish, enchantment)


def releases(skirmish: Skirmish, figure: Figure) -> Iterator[Release]:
    """A creature's spell goes unnamed, so that these can be shown to anyone."""
    for enchantment in skirmish.state.enchantments:
        if enchantment.caster == figure.id and enchantment.subject:
            yield Release(figure.id, enchantment.subject, _public(enchantment.spell))


def _public(spell: str) -> str:
    return UNKNOWN if is_creature(spell) else spell


def _released(skirmish: Skirmish, action: Release) -> int | None:
    for index, enchantment in enumerate(skirmish.state.enchantments):
        is_named = action.spell in (enchantment.spell, _public(enchantment.spell))
        is_on_subject = enchantment.subject and enchantment.subject == action.subject
        if is_named and is_on_subject and enchantment.caster == action.figure:
            return index
    return None


def release_fault(skirmish: Skirmish, figure: Figure, action: Release) -> Reason | None:
    index = _released(skirmish, action)
    if index is None:
        return Reason(f"{figure.name} is keeping up no such spell.", UPKEEP)
    is_ending = skirmish.state.enchantments[index].until == skirmish.state.turn
    return Reason("That spell ends with this turn already.", UPKEEP) if is_ending else None


def resolve_release(skirmish: Skirmish, figure: Figure, action: Release, dice: Dice) -> Iterator[Event]:
    index = _released(skirmish, action)
    assert index is not None
    yield Released(figure.id, index, skirmish.state.turn)


def doubts(skirmish: Skirmish, figure: Figure) -> Iterator[Disbelieve]:
    """Disbelieving any enemy is legal, but only conjured ones are listed."""
    return (Disbelieve(figure.id, enemy.id) for enemy in skirmish.enemies(figure) if enemy.maker)


def doubt_fault(skirmish: Skirmish, figure: Figure, action: Disbelieve) -> Reason | None:
    target = skirmish[action.target]
    if target.side == figure.side:
        return Reason("A figure has no doubts about its own side.", DISBELIEVING)
    return sight_fault(skirmish, figure, target, DISBELIEVING)


def doubt_odds(skirmish: Skirmish, figure: Figure, action: Disbelieve) -> Odds:
    def wording(total: int) -> Wording:
        if total <= figure.iq:
            return "Yes", "An illusion would vanish", "good"
        return "No", "Nothing happens", "none"

    rolls = totals(_DOUBT_DICE).items()
    success = Fraction(sum(count for total, count in rolls if total <= figure.iq), 6**_DOUBT_DICE)
    return Odds(
        f"{figure.name} disbelieves {skirmish[action.target].name}",
        f"{percent(success)} if it is an illusion",
        f"{figure.iq} or less on three hidden dice",
        (Factor("IQ", str(figure.iq), DISBELIEVING),),
        faces((total, count, wording(total)) for total, count in rolls),
    )


def resolve_doubt(skirmish: Skirmish, figure: Figure, action: Disbelieve, dice: Dice) -> Iterator[Event]:
    target, thrown = skirmish[action.target], roll_dice(dice, _DOUBT_DICE)
    yield Doubted(figure.id, target.id, thrown)
    if sum(thrown) <= figure.iq and skirmish.is_under(target, "illusion"):
        yield from wounds.vanish(skirmish, target, "disbelieved")
