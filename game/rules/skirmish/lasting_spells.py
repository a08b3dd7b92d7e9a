"""Spells that go on: paying for them, letting them go, and disbelieving."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.dice import Dice
from game.rules.odds import Factor, Odds, percent
from game.rules.rule_set import Event
from game.rules.skirmish import spell_casting, wounds
from game.rules.skirmish.actions import Disbelieve, Release
from game.rules.skirmish.events.magic import Doubted, Released, SecretTested, is_creature
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.missiles import is_in_sight
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Wording, faces, throw, totals
from game.rules.skirmish.spells import SPELLS, UNKNOWN

_DOUBT_DICE = 3


def expire(skirmish: Skirmish) -> Iterator[Event]:
    """End each spell whose last turn this was."""
    for it in skirmish.state.enchantments:
        if it.until is not None and it.until <= skirmish.state.turn:
            yield from wounds.lapse(skirmish, it)


def upkeep(skirmish: Skirmish) -> Iterator[Event]:
    """Nobody is asked, since asking would tell a real wolf. No wizard pays with its last ST."""
    theirs = (held.spell for held in skirmish.state.enchantments if held.side != skirmish.state.side)
    if any(is_creature(spell) or SPELLS[spell].upkeep for spell in theirs):
        yield SecretTested()
    for it in skirmish.state.enchantments:
        if (st := SPELLS[it.spell].upkeep) and it in skirmish.state.enchantments:
            if skirmish[it.caster].st_left > st:
                yield from spell_casting.spend(skirmish, it.caster, st)
            else:
                yield from wounds.lapse(skirmish, it)


def releases(skirmish: Skirmish, figure: Figure) -> Iterator[Release]:
    """A creature's spell goes unnamed, so that these can be shown to anyone."""
    own = (it for it in skirmish.state.enchantments if it.caster == figure.id and it.subject)
    return (Release(figure.id, it.subject, _public(it.spell)) for it in own)


def _public(spell: str) -> str:
    return UNKNOWN if is_creature(spell) else spell


def _released(skirmish: Skirmish, action: Release) -> int | None:
    for index, it in enumerate(skirmish.state.enchantments):
        is_named = action.spell in (it.spell, _public(it.spell))
        if it.subject and is_named and (it.caster, it.subject) == (action.figure, action.subject):
            return index
    return None


def release_fault(skirmish: Skirmish, figure: Figure, action: Release) -> str | None:
    index = _released(skirmish, action)
    if index is None:
        return f"{figure.name} is keeping up no such spell."
    is_ending = skirmish.state.enchantments[index].until == skirmish.state.turn
    return "That spell ends with this turn already." if is_ending else None


def resolve_release(skirmish: Skirmish, figure: Figure, action: Release, dice: Dice) -> Iterator[Event]:
    index = _released(skirmish, action)
    assert index is not None
    yield Released(figure.id, index, skirmish.state.turn)


def doubts(skirmish: Skirmish, figure: Figure) -> Iterator[Disbelieve]:
    """Any enemy may be doubted, but only the conjured are worth it."""
    return (Disbelieve(figure.id, enemy.id) for enemy in skirmish.enemies(figure) if enemy.maker)


def doubt_fault(skirmish: Skirmish, figure: Figure, action: Disbelieve) -> str | None:
    target = skirmish[action.target]
    if target.side == figure.side:
        return "A figure has no doubts about its own side."
    return None if is_in_sight(skirmish, figure, target) else f"Something solid hides {target.name}."


def doubt_odds(skirmish: Skirmish, figure: Figure, action: Disbelieve) -> Odds:
    def wording(total: int) -> Wording:
        return (
            ("Yes", "An illusion would vanish", "good")
            if total <= figure.iq
            else ("No", "Nothing happens", "none")
        )

    rolls = totals(_DOUBT_DICE).items()
    success = Fraction(sum(count for total, count in rolls if total <= figure.iq), 6**_DOUBT_DICE)
    return Odds(
        f"{figure.name} disbelieves {skirmish[action.target].name}",
        f"{percent(success)} if it is an illusion",
        f"{figure.iq} or less on three hidden dice",
        (Factor("IQ", str(figure.iq)),),
        faces((total, count, wording(total)) for total, count in rolls),
    )


def resolve_doubt(skirmish: Skirmish, figure: Figure, action: Disbelieve, dice: Dice) -> Iterator[Event]:
    target, thrown = skirmish[action.target], throw(dice, _DOUBT_DICE)
    yield Doubted(figure.id, target.id, thrown)
    if sum(thrown) <= figure.iq and skirmish.is_under(target, "illusion"):
        yield from wounds.vanish(skirmish, target, "disbelieved")
