"""Hand-to-hand: getting into it, drawing a dagger, and getting out."""

from collections.abc import Iterator
from fractions import Fraction

from game.rules.dice import Dice
from game.rules.hexes import neighbours
from game.rules.odds import Factor, Odds, percent
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event, apply_events
from game.rules.skirmish import attacks, melee, movement, wounds
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import BreakFree, DrawDagger, Grapple, Strike
from game.rules.skirmish.attacks import EXPECTED_DAMAGE
from game.rules.skirmish.facing import arc
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import size_fault, spare_dagger
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Wording, against_dx, faces

GRAPPLING = RuleId("skirmish-grappling")
BREAKING_FREE = RuleId("skirmish-breaking-free")

# The target's die: up to the first it drops everything, up to the second it also draws a dagger.
_DISARMED, _PULLED_DOWN, _FREE_HIT = 2, 4, 6


def grapples(skirmish: Skirmish, figure: Figure) -> Iterator[Grapple]:
    for hex in neighbours(figure.hex):
        yield from (Grapple(figure.id, other.id) for other in skirmish.at(hex) if not other.is_large)


def grapple_fault(skirmish: Skirmish, figure: Figure, action: Grapple) -> Reason | None:
    target, ground = skirmish[action.target], skirmish.ground
    if fault := melee.target_fault(figure, target) or melee.disengaged_fault(target):
        return fault
    if fault := size_fault(skirmish, figure) or size_fault(skirmish, target):
        return fault
    if figure.is_aquatic or target.is_aquatic:
        return Reason("There is no hand-to-hand with a creature of the water.", GRAPPLING)
    if fault := movement.seized_fault(figure):
        return fault
    if not ground.touches(figure.hex, target.hex):
        return Reason("Hand-to-hand begins from the next hex.", GRAPPLING)
    behind = neighbours(target.hex)[(target.facing + 3) % 6]
    has_way_back = ground.touches(target.hex, behind) and (behind in ground.floor or ground.is_chasm(behind))
    if target.is_down or target.ma < figure.ma or not has_way_back or arc(target, figure.hex) == "rear":
        return None
    return Reason("The enemy must be down, slower, backed against a wall, or taken from the rear.", GRAPPLING)


def _faces(figure: Figure, target: Figure) -> range:
    """The faces of the target's die that stand: from the rear, a 6 is rolled again."""
    return range(1, _FREE_HIT + (arc(target, figure.hex) != "rear"))


def grapple_chance(figure: Figure, target: Figure) -> Fraction:
    return Fraction(_PULLED_DOWN, len(_faces(figure, target)))


def _first_blow(skirmish: Skirmish, figure: Figure, target: Figure) -> attacks.Attack | None:
    """The blow as it will be once both are down, if there is one. An image is taken for real."""
    trial = skirmish.copy()
    trial.state.enchantments = tuple(kept for kept in trial.state.enchantments if kept.spell != "image")
    apply_events(trial, _go_down(trial, figure, target, 0 if skirmish.is_grappling(target) else _DISARMED))
    if figure.id in trial and target.id in trial:
        return melee.blow(trial, trial[figure.id], trial[target.id])
    return None


def grapple_odds(skirmish: Skirmish, figure: Figure, action: Grapple) -> Odds | None:
    target = skirmish[action.target]
    blow = _first_blow(skirmish, figure, target)
    if skirmish.is_grappling(target):
        return blow.odds("piles onto") if blow else None

    def wording(die: int) -> Wording:
        if die <= _DISARMED or (die <= _PULLED_DOWN and not _has_dagger(skirmish, target)):
            return "Down", "Both go down", "best"
        if die <= _PULLED_DOWN:
            return "Knife", "Both go down, and the enemy has a dagger", "good"
        if die == _FREE_HIT:
            return "Hit", "Beaten off with a free hit", "bad"
        return "No", "Held off", "none"

    standing, success = _faces(figure, target), grapple_chance(figure, target)
    factors = [] if _FREE_HIT in standing else [Factor("From the rear", "a 6 is rolled again", GRAPPLING)]
    if blow:
        cause = f"Then a blow with {blow.means}, {blow.damage}"
        factors.append(Factor(cause, f"{percent(blow.hit_chance)} to hit", GRAPPLING))
        expected = attacks.tenths(success * blow.expected_damage)
        factors.append(Factor("Expected damage", expected, EXPECTED_DAMAGE))
    title, headline = f"{figure.name} leaps on {target.name}", f"{percent(success)} to grapple"
    results = faces((die, 1, wording(die)) for die in standing)
    return Odds(title, headline, "The enemy rolls one die", tuple(factors), results)


def _has_dagger(skirmish: Skirmish, figure: Figure) -> bool:
    return skirmish.wields(figure, "dagger") or bool(spare_dagger(skirmish, figure))


def resolve_grapple(skirmish: Skirmish, figure: Figure, action: Grapple, dice: Dice) -> Iterator[Event]:
    target = skirmish[action.target]
    thrown = [] if skirmish.is_grappling(target) else [dice.roll()]
    while thrown and thrown[-1] not in _faces(figure, target):
        thrown.append(dice.roll())
    die = thrown[-1] if thrown else 0
    yield ev.Grappled(figure.id, target.id, target.hex, tuple(thrown), die <= _PULLED_DOWN)
    yield from wounds.dispel_images(skirmish, figure.id, target.id)
    if figure.id not in skirmish or target.id not in skirmish:
        return
    if die == _FREE_HIT:
        yield from _free_hit(skirmish, target, figure, dice)
    if die > _PULLED_DOWN:
        return
    yield from _go_down(skirmish, figure, target, die)
    if figure.id in skirmish and target.id in skirmish:
        yield from melee.resolve_strike(skirmish, skirmish[figure.id], Strike(figure.id, target.id), dice)


def _go_down(skirmish: Skirmish, figure: Figure, target: Figure, die: int) -> Iterator[Event]:
    """Both drop what they hold and fall in the target's hex. With no die, the target is in a pile already."""
    if die:
        yield from wounds.disarm(skirmish, target, "dagger" if die > _DISARMED else "natural")
        if die > _DISARMED and not skirmish[target.id].weapon:
            yield from _draw(skirmish, skirmish[target.id])
        yield ev.PulledDown(target.id)
    yield from wounds.disarm(skirmish, figure, "dagger")
    yield ev.PulledDown(figure.id)
    yield from movement.step(skirmish, figure, target.hex, "grappled", figure.facing)


def _free_hit(skirmish: Skirmish, figure: Figure, target: Figure, dice: Dice) -> Iterator[Event]:
    weapon = skirmish.melee_weapon(figure)
    hit = melee.hth_blow(skirmish, figure, target)._replace(
        damage=weapon.damage if weapon else melee.bare_hands(figure, target),
        protection=wounds.protection(skirmish, target, figure.hex),
        bonuses=(),
    )
    return attacks.resolve_hit(skirmish, hit, "hit", dice, is_melee=True)


def _draw(skirmish: Skirmish, figure: Figure) -> Iterator[Event]:
    if dagger := spare_dagger(skirmish, figure):
        yield ev.Readied(figure.id, dagger, "", ev.without(figure.carried, dagger))


def draw_odds(skirmish: Skirmish, figure: Figure, action: DrawDagger) -> Odds:
    title = f"{figure.name} draws a dagger"
    return against_dx(skirmish, figure).odds(title, "It is out", "It stays sheathed")


def resolve_draw(skirmish: Skirmish, figure: Figure, action: DrawDagger, dice: Dice) -> Iterator[Event]:
    roll = against_dx(skirmish, figure).roll(dice)
    yield ev.Tried(figure.id, "draw_dagger", roll)
    if roll.is_success:
        yield from _draw(skirmish, figure)


def escapes(skirmish: Skirmish, figure: Figure) -> Iterator[BreakFree]:
    return (BreakFree(figure.id, hex) for hex in skirmish.free_around(figure.hex))


def break_fault(skirmish: Skirmish, figure: Figure, action: BreakFree) -> Reason | None:
    is_free = action.to in skirmish.free_around(figure.hex)
    return None if is_free else Reason("That is not an empty hex beside it.", BREAKING_FREE)


def break_odds(skirmish: Skirmish, figure: Figure, action: BreakFree) -> Odds:
    return against_dx(skirmish, figure, dice=4).odds(f"{figure.name} breaks free", "Up and away", "Held fast")


def resolve_break(skirmish: Skirmish, figure: Figure, action: BreakFree, dice: Dice) -> Iterator[Event]:
    roll = against_dx(skirmish, figure, dice=4).roll(dice)
    yield ev.Tried(figure.id, "break_free", roll)
    if roll.is_success:
        yield ev.PostureTaken(figure.id, "upright")
        yield from movement.step(skirmish, figure, action.to, "broke_free")
        yield from wounds.separate_pile(skirmish, figure.hex)
