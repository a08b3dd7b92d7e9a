"""Armour, damage and what follows from it, and how a figure leaves the fight."""

from collections.abc import Iterator

from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.events.magic import Lapsed, SecretTested, Vanished, Vanishing, is_creature
from game.rules.skirmish.facing import arc
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.position import Enchantment, Fate, Skirmish
from game.rules.skirmish.spells import SPELLS

FIRE_IN_PASSING, FIRE_IN_STAYING = 2, 4
STONE_FLESH = 4
THICK_HIDE = FIRM_STANCE = 2
_HEALER_RANGE = 2
# From each starting ST, the damage in one turn that shakes a figure and that fells it.
_THRESHOLDS = ((50, 15, 25), (30, 9, 16), (0, 5, 8))


def thresholds(figure: Figure) -> tuple[int, int]:
    return next((shakes, fells) for st, shakes, fells in _THRESHOLDS if figure.st >= st)


def protection(skirmish: Skirmish, figure: Figure, source: Hex | None = None) -> tuple[tuple[str, int], ...]:
    """What stops damage that comes from a hex beside the figure, or with None from no direction."""
    protections = skirmish.scenario.armoury.protections
    worn = [figure.armour]
    if source and (where := arc(figure, source)) == "front":
        worn.append(figure.shield)
    elif source and where == "rear":
        worn.append(next((id for id in figure.carried if id in protections), ""))
    found = [(protections[id].name.capitalize(), protections[id].stops) for id in worn if id]
    if "hide" in figure.abilities:
        found.append(("Thick hide", max(figure.hide, THICK_HIDE)))
    elif figure.hide:
        found.append(("Hide", figure.hide))
    if figure.option == "k" and "hold-fast" in figure.abilities:
        found.append(("Firm stance", FIRM_STANCE))
    if skirmish.is_under(figure, "stone-flesh"):
        found.append(("Stone flesh", STONE_FLESH))
    return tuple(found)


def dispel_images(skirmish: Skirmish, *ids: str) -> Iterator[Event]:
    """Some figures touch, or are touched."""
    for id in ids:
        if id in skirmish and skirmish.is_under(skirmish[id], "image"):
            yield from vanish(skirmish, skirmish[id], "touched")


def wound(skirmish: Skirmish, event: ev.Wounded) -> Iterator[Event]:
    before = skirmish[event.figure]
    yield event
    if event.damage and "grip" in before.abilities:
        held = [other.id for other in skirmish.enemies(before) if other.seized_by == before.id]
        yield from map(ev.Freed, held)
    yield from _tend(skirmish, skirmish[before.id])
    yield from check_st(skirmish, before.id)
    if before.id in skirmish:
        shakes, fells = thresholds(before)
        if before.damage < shakes <= before.damage + event.damage:
            yield ev.Shaken(before.id)
        is_steady = before.is_aquatic or "hold-fast" in before.abilities
        if before.damage < fells <= before.damage + event.damage and not is_steady:
            yield ev.Fell(before.id)


def _tend(skirmish: Skirmish, figure: Figure) -> Iterator[Event]:
    """A healer nearby keeps a friend in the fight, once."""
    if figure.st_left > 0 or figure.is_tended or figure.maker:
        return
    for healer in skirmish.bearers("healer", figure.side, figure, _HEALER_RANGE):
        if healer.id != figure.id:
            yield ev.Tended(figure.id, healer.id)
            yield ev.Fell(figure.id)
            return


def check_st(skirmish: Skirmish, id: str) -> Iterator[Event]:
    """What follows from a figure's loss of ST, to wounds or to spells."""
    figure = skirmish[id]
    if figure.st_left <= 0:
        yield from remove_figure(
            skirmish, figure, "dead" if figure.st_left < -figure.spare_st else "unconscious"
        )
    elif figure.st_left <= WEAK_ST and not figure.is_weak:
        yield ev.Weakened(id)


def burn(skirmish: Skirmish, id: str, heat: int) -> Iterator[Event]:
    """Fire hurts with no roll, and so can show how much ST an enemy wizard has left."""
    if id in skirmish and skirmish[id].is_wizard and skirmish[id].side != skirmish.state.side:
        yield SecretTested()
    yield from dispel_images(skirmish, id)
    if id in skirmish and not skirmish[id].is_fireproof:
        stopped = min(heat, sum(stops for _, stops in protection(skirmish, skirmish[id])))
        yield from wound(skirmish, ev.Wounded(id, heat - stopped, stopped))


def disarm(skirmish: Skirmish, figure: Figure, keep: str = "natural") -> Iterator[Event]:
    """Drop what is in both hands, but for a weapon of the kind to keep. Teeth and claws always stay."""
    is_kept = skirmish.wields(figure, keep) or skirmish.wields(figure, "natural")
    for item in figure.held:
        if not (is_kept and item == figure.weapon):
            yield ev.Dropped(figure.id, item, figure.hex)


def remove_figure(skirmish: Skirmish, figure: Figure, fate: Fate, hex: Hex | None = None) -> Iterator[Event]:
    """A figure is out of the fight, where it stands or in the chasm at `hex`."""
    if figure.maker:
        yield from vanish(skirmish, figure, "slain")
        return
    if fate != "fallen":
        yield from disarm(skirmish, figure)
    yield ev.Lost(figure.id, hex or figure.hex, fate)
    yield from end_spells(skirmish, figure.id)
    yield from separate_pile(skirmish, figure.hex)


def vanish(skirmish: Skirmish, figure: Figure, cause: Vanishing) -> Iterator[Event]:
    yield Vanished(figure.id, figure.hex, cause)
    yield from separate_pile(skirmish, figure.hex)


def end_spells(skirmish: Skirmish, caster: str) -> Iterator[Event]:
    """A wizard's creatures go with it, and so does whatever it was paying for."""
    for enchantment in skirmish.state.enchantments:
        spell = enchantment.spell
        if enchantment.caster == caster and (is_creature(spell) or SPELLS[spell].upkeep):
            yield from lapse(skirmish, enchantment)


def lapse(skirmish: Skirmish, enchantment: Enchantment) -> Iterator[Event]:
    if enchantment not in skirmish.state.enchantments:
        return
    if is_creature(enchantment.spell):
        yield from vanish(skirmish, skirmish[enchantment.subject], "faded")
    else:
        yield Lapsed(enchantment)


def separate_pile(skirmish: Skirmish, hex: Hex) -> Iterator[Event]:
    """When only friends are left in a pile, all but one roll clear, as far as there is room."""
    pile = skirmish.at(hex)
    if pile and not skirmish.is_grappling(pile[0]):
        for figure in pile[1:]:
            if room := [to for to in skirmish.free_around(hex, figure) if to not in skirmish.fires]:
                yield ev.Stepped(figure.id, (hex, room[0]), "rolled_clear", figure.facing)
