"""Thrown weapons, missile weapons, and the line of flight that they share with missile spells."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Factor, Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import abilities, attacks, options, wounds
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import Pass, Shoot, Throw
from game.rules.skirmish.attacks import TARGETS, Attack, Bystanders
from game.rules.skirmish.facing import engagers, front
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.melee import target_fault
from game.rules.skirmish.options import SHOOTING, SHOT_POSTURE
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Chance, Modifier, adj_dx, against_dx
from game.rules.skirmish.terrain import Line
from game.rules.skirmish.weapons import Damage

RANGE = RuleId("skirmish-range")
LINE_OF_FIRE = RuleId("skirmish-line-of-fire")

RANGE_STEP = 6
# A thrown weapon that misses comes down this many hexes beyond its target.
OVERTHROW = 3


def line_of_fire(skirmish: Skirmish, figure: Figure, target: Figure) -> Line | None:
    """The clearest line that leaves by a front hex and comes to the target."""
    ahead = front(figure.hex, figure.facing)
    lines = [
        line
        for hex in target.hexes
        for line in skirmish.ground.lines(figure.hex, hex)
        if len(line) > 1 and line[1] in ahead
    ]
    if len(lines) < 2:
        return lines[0] if lines else None
    return min(lines, key=lambda line: (len(figures_along(skirmish, line[1:-1], figure, target)), len(line)))


def is_in_sight(skirmish: Skirmish, figure: Figure, target: Figure) -> bool:
    return any(skirmish.ground.lines(figure.hex, hex) for hex in target.hexes)


def sight_fault(skirmish: Skirmish, figure: Figure, target: Figure, rule: RuleId) -> Reason | None:
    is_seen = is_in_sight(skirmish, figure, target)
    return None if is_seen else Reason(f"Something solid hides {target.name}.", rule)


def aim_fault(skirmish: Skirmish, figure: Figure, target: Figure) -> Reason | None:
    if fault := target_fault(figure, target):
        return fault
    if line_of_fire(skirmish, figure, target):
        return None
    hidden = sight_fault(skirmish, figure, target, LINE_OF_FIRE)
    return hidden or Reason(f"{target.name} is not in front of {figure.name}.", TARGETS)


def figures_along(skirmish: Skirmish, hexes: Line, *besides: Figure) -> dict[str, Hex]:
    """The figures along some hexes, in order, each with the hex where it is first met."""
    found: dict[str, Hex] = {}
    for hex in hexes:
        for id in skirmish.occupants.get(hex, ()):
            if all(id != other.id for other in besides):
                found.setdefault(id, hex)
    return found


def flying_attack(
    skirmish: Skirmish, figure: Figure, target: Figure, line: Line, means: str, damage: Damage, chance: Chance
) -> Attack:
    to_miss = against_dx(skirmish, figure)
    height, level = skirmish.ground.height, skirmish.ground.height(figure.hex)
    passed = figures_along(skirmish, line[1:-1], figure, target).items()
    at_risk = _at_risk(skirmish, figure, (id for id, hex in passed if height(hex) >= level))
    in_the_way = tuple((other, to_miss) for other in at_risk)
    protection = wounds.protection(skirmish, target, line[-2])
    attack = Attack(figure, target, line, means, chance, damage, protection, in_the_way=in_the_way)
    return attacks.with_abilities(skirmish, attack)


def _at_risk(skirmish: Skirmish, figure: Figure, ids: Iterable[str]) -> Iterator[Figure]:
    """Those on a line whom a figure must roll to miss."""
    spared = figure.side if abilities.shoots_past_friends(figure) else None
    return (skirmish[id] for id in ids if skirmish[id].side != spared)


def missile_range(line: Line) -> Modifier:
    hexes = len(line) - 1
    return f"Range of {hexes} hexes", -((hexes - 1) // RANGE_STEP), RANGE


def thrown_range(hexes: int) -> Modifier:
    return f"Range of {hexes} {'hex' if hexes == 1 else 'hexes'}", -hexes, RANGE


def _flight(skirmish: Skirmish, attack: Attack, *, is_thrown: bool) -> tuple[Line, Bystanders]:
    """The whole line that it flies if it strikes nobody, and the figures on it beyond the target."""
    figure, aimed = attack.figure, attack.path
    line = skirmish.ground.onward(aimed)[: len(aimed) + OVERTHROW if is_thrown else None]
    passed = (other for other, _ in attack.in_the_way)
    beyond = figures_along(skirmish, line[len(aimed) - 1 :], figure, attack.target, *passed)
    return line, tuple((other, against_dx(skirmish, figure)) for other in _at_risk(skirmish, figure, beyond))


def risk_to_friends(skirmish: Skirmish, attack: Attack) -> Fraction:
    """The chance that a shot strikes one of the shooter's own side."""
    _, beyond = _flight(skirmish, attack, is_thrown=False)
    risk, flying = Fraction(0), Fraction(1)
    for bystanders in (attack.in_the_way, beyond):
        for other, to_miss in bystanders:
            risk += flying * (1 - to_miss.success) * (other.side == attack.figure.side)
            flying *= to_miss.success
        flying *= 1 - attack.chance.success
    return risk


def flight_odds(
    skirmish: Skirmish, attack: Attack, verb: str, *more: Factor, is_thrown: bool = False
) -> Odds:
    _, beyond = _flight(skirmish, attack, is_thrown=is_thrown)
    return attack.odds(verb, *more, beyond=beyond)


def fly(
    skirmish: Skirmish, attack: Attack, dice: Dice, *, spell: str = "", is_thrown: bool = False
) -> Iterator[Event]:
    """Roll to miss each figure on the line and to hit the target, until one is struck or the flight ends."""
    figure, target, aimed = attack.figure, attack.target, attack.path
    line, beyond = _flight(skirmish, attack, is_thrown=is_thrown)
    hexes = figures_along(skirmish, line[1:]) | {target.id: aimed[-1]}
    encounters, struck = [], ""
    for other, chance in (*attack.in_the_way, (target, attack.chance), *beyond):
        id, is_target, roll = other.id, other.id == target.id, chance.roll(dice)
        encounters.append(ev.Encounter(id, roll))
        if is_target:
            yield from attacks.commit_guard(skirmish, attack)
        if roll.result in ("drop", "break"):
            line = line[:1]
            break
        if roll.is_success == is_target:
            line, struck = line[: line.index(hexes[id]) + 1], id
            break
    weapon = "" if spell else figure.weapon
    yield ev.Loosed(figure.id, target.id, line, tuple(encounters), struck, weapon, spell)
    if len(line) == 1:
        yield from attacks.fumble(figure, roll)
    elif is_thrown:
        yield ev.Dropped(figure.id, figure.weapon, _resting_place(skirmish, line))
    if struck == target.id:
        yield from attacks.resolve_hit(skirmish, attack, roll.result, dice)
    elif struck:
        stray = attacks.strayed(skirmish, attack, skirmish[struck], line[-2])
        yield from attacks.resolve_hit(skirmish, stray, "hit", dice)


def _resting_place(skirmish: Skirmish, line: Line) -> Hex | None:
    if skirmish.ground.is_chasm(line[-1]):
        return None
    return next((hex for hex in reversed(line) if hex in skirmish.ground.floor), None)


# Thrown weapons


def throws(skirmish: Skirmish, figure: Figure) -> Iterator[Throw]:
    weapon = skirmish.weapon(figure)
    if weapon and weapon.can_be_thrown:
        yield from (Throw(figure.id, enemy.id) for enemy in skirmish.enemies(figure))


def throw_fault(skirmish: Skirmish, figure: Figure, action: Throw) -> Reason | None:
    weapon = skirmish.weapon(figure)
    if weapon is None or not weapon.can_be_thrown:
        return Reason(f"{figure.name} has no weapon ready that can be thrown.", SHOOTING)
    return aim_fault(skirmish, figure, skirmish[action.target])


def throw(skirmish: Skirmish, figure: Figure, target: Figure) -> Attack:
    """The attack for a legal Throw."""
    line, weapon = line_of_fire(skirmish, figure, target), skirmish.weapon(figure)
    assert line and weapon
    modifiers = thrown_range(len(line) - 1), attacks.flanking(target, line[-2])
    chance = attacks.to_hit(skirmish, figure, target, "ck", *modifiers, can_fumble=True)
    return flying_attack(skirmish, figure, target, line, weapon.name, weapon.damage, chance)


def throw_odds(skirmish: Skirmish, figure: Figure, action: Throw) -> Odds:
    attack = throw(skirmish, figure, skirmish[action.target])
    return flight_odds(skirmish, attack, "throws at", is_thrown=True)


def resolve_throw(skirmish: Skirmish, figure: Figure, action: Throw, dice: Dice) -> Iterator[Event]:
    return fly(skirmish, throw(skirmish, figure, skirmish[action.target]), dice, is_thrown=True)


# Missile weapons


def shots(skirmish: Skirmish, figure: Figure) -> Iterator[Shoot]:
    for enemy in skirmish.enemies(figure):
        yield from (Shoot(figure.id, enemy.id, posture) for posture in (None, "kneeling", "prone"))


def shoot_fault(skirmish: Skirmish, figure: Figure, action: Shoot) -> Reason | None:
    if action.posture:
        if action.posture not in ("kneeling", "prone") or figure.posture in (action.posture, "prone"):
            return Reason("A figure can only get lower before it shoots.", SHOT_POSTURE)
        if figure.has_acted or options.footing(skirmish, figure) == "engaged":
            return Reason("There is no time to get down for this shot.", SHOT_POSTURE)
        if fault := options.posture_fault(skirmish, figure, action.posture):
            return fault
    return aim_fault(skirmish, figure, skirmish[action.target])


def shot(skirmish: Skirmish, figure: Figure, action: Shoot) -> Attack:
    """The attack for a legal Shoot."""
    target, figure = skirmish[action.target], replace(figure, posture=action.posture or figure.posture)
    line, weapon = line_of_fire(skirmish, figure, target), skirmish.weapon(figure)
    assert line and weapon
    modifiers = missile_range(line), ("Shooting prone", int(figure.posture == "prone"), SHOT_POSTURE)
    chance = attacks.to_hit(skirmish, figure, target, "c", *modifiers, can_fumble=True)
    return flying_attack(skirmish, figure, target, line, weapon.name, weapon.damage, chance)


def shoot_odds(skirmish: Skirmish, figure: Figure, action: Shoot) -> Odds:
    return flight_odds(skirmish, shot(skirmish, figure, action), "shoots at")


def resolve_shoot(skirmish: Skirmish, figure: Figure, action: Shoot, dice: Dice) -> Iterator[Event]:
    attack, weapon = shot(skirmish, figure, action), skirmish.weapon(figure)
    assert weapon
    is_quick = 0 < weapon.quick_dx <= adj_dx(skirmish, figure)
    is_last = figure.option == "l" or bool(engagers(skirmish, figure))
    has_second = is_quick and not (weapon.reload or is_last or figure.has_second_arrow)
    if action.posture:
        yield ev.PostureTaken(figure.id, action.posture)
    yield ev.Loaded(figure.id, max(0, weapon.reload - is_quick), has_second, is_last)
    yield from fly(skirmish, attack, dice)


def forgo_second_arrow(skirmish: Skirmish, figure: Figure, action: Pass, dice: Dice) -> Iterator[Event]:
    if figure.has_second_arrow:
        yield ev.Loaded(figure.id, has_shot_last=figure.has_shot_last)


def reloading(skirmish: Skirmish) -> Iterator[Event]:
    """A crossbow is wound in each turn after its shot that ends with its bearer free to do it."""
    for figure in list(skirmish.state.figures.values()):
        if figure.reload and figure.option not in ("f", "l"):
            weapon = skirmish.weapon(figure)
            if weapon and weapon.is_missile and not engagers(skirmish, figure):
                yield ev.Loaded(figure.id, figure.reload - 1, has_shot_last=figure.has_shot_last)
