"""What the cast's abilities do once an attack has hit: laming, distracting, seizing and dragging."""

from collections.abc import Iterator

from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.odds import Factor
from game.rules.rule_set import Event
from game.rules.skirmish import abilities, brinks, movement
from game.rules.skirmish import events as ev
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish

_LEAST_MA = 2


def _lamed(target: Figure) -> ev.Lamed:
    """A move that it has made this turn stays within half its MA, or beyond, as it was."""
    ma = min(target.ma, max(_LEAST_MA, target.ma // 2))
    spent = min(target.spent, ma if 2 * target.spent > target.ma else ma // 2)
    return ev.Lamed(target.id, ma, target.spent - spent)


def _lames(skirmish: Skirmish, figure: Figure, target: Figure, is_blow: bool) -> bool:
    is_immune = target.is_lame or target.is_terror
    return is_blow and not is_immune and abilities.can_hamstring(skirmish, figure, target)


def _distracts(figure: Figure, target: Figure, is_blow: bool) -> bool:
    return not is_blow and "distract" in figure.abilities and not target.is_terror


def _seizes(figure: Figure, target: Figure, is_blow: bool) -> bool:
    return is_blow and "grip" in figure.abilities and not target.is_large and figure.hex != target.hex


def factors(skirmish: Skirmish, figure: Figure, target: Figure, is_blow: bool) -> Iterator[Factor]:
    """The lines of the odds that tell what else an attack may do."""
    rules = abilities.RULES
    if _lames(skirmish, figure, target, is_blow):
        yield Factor("A wound lames it", "half MA", rules["hamstring"])
    if _distracts(figure, target, is_blow):
        yield Factor("A hit spoils its next attack", "-4", rules["distract"])
    if _seizes(figure, target, is_blow):
        yield Factor(ABILITY_NAMES["grip"], "a wound seizes", rules["grip"])
    if abilities.is_hidden_by_ring(target, figure) and not target.wears_ring:
        yield Factor("The Ring costs its bearer", f"{abilities.RING_COST} ST", rules["ring"])


def after_hit(
    skirmish: Skirmish, figure: Figure, hit: ev.Wounded, path: tuple[Hex, ...], is_blow: bool, dice: Dice
) -> Iterator[Event]:
    if not figure.abilities or hit.figure not in skirmish:
        return
    target = skirmish[hit.figure]
    if _distracts(figure, target, is_blow) and not target.is_distracted:
        yield ev.Distracted(target.id)
    if hit.damage and _lames(skirmish, figure, target, is_blow):
        yield _lamed(target)
    if hit.damage and _seizes(figure, target, is_blow):
        yield ev.Seized(target.id, figure.id)
        if len(path) > 2 and "hold-fast" not in target.abilities and len(skirmish.at(target.hex)) == 1:
            yield from _drag(skirmish, skirmish[target.id], path[-2], dice)


def _drag(skirmish: Skirmish, figure: Figure, to: Hex, dice: Dice) -> Iterator[Event]:
    if brinks.brink_at(skirmish, figure, to):
        yield from brinks.hold_on(skirmish, figure, to, 3, dice)
    elif skirmish.is_free(to, figure) and skirmish.ground.touches(figure.hex, to):
        yield from movement.step(skirmish, figure, to, "dragged", figure.facing)


def loosen_grips(skirmish: Skirmish) -> Iterator[Event]:
    """Free each figure whose holder is gone, down or out of reach."""
    for figure in [figure for figure in skirmish.state.figures.values() if figure.seized_by]:
        holder = skirmish.state.figures.get(figure.seized_by)
        weapon = skirmish.weapon(holder) if holder and not holder.is_down else None
        if not (holder and weapon and distance(holder.hex, figure.hex) <= weapon.reach):
            yield ev.Freed(figure.id)
