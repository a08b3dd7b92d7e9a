"""The Cast and BreakBridge actions."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.hexes import Hex, distance, neighbours
from game.rules.odds import Factor, Odds, percent
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import abilities, attacks, brinks, missiles, movement, wounds
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import BreakBridge, Cast
from game.rules.skirmish.attacks import Attack
from game.rules.skirmish.events import magic as mv
from game.rules.skirmish.facing import default_facing
from game.rules.skirmish.figure_design import build_figure
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Enchantment, Skirmish
from game.rules.skirmish.rolls import Chance, against_dx
from game.rules.skirmish.spells import (
    BRIDGE_COST,
    CASTING,
    CREATION_RANGE,
    CREATION_TURNS,
    MOST_POWER,
    SPELLS,
    Spell,
)
from game.rules.skirmish.weapons import Damage

SPELL_COST = RuleId("skirmish-spell-cost")
SPELL_TARGETS = RuleId("skirmish-spell-targets")
TRIP = RuleId("skirmish-trip")
CREATIONS = RuleId("skirmish-creations")
UPKEEP = RuleId("skirmish-upkeep")
BRIDGES = RuleId("skirmish-bridges")

FAILURE_COST = 1
_DAZZLE_TURNS = 3
# From this starting ST, a figure costs twice as much to trip.
_HARD_TO_TRIP = 30
_TRIP_DICE = _LASH_DICE = 4
_AROUND = tuple(
    (q, r)
    for r in range(-CREATION_RANGE, CREATION_RANGE + 1)
    for q in range(-CREATION_RANGE, CREATION_RANGE + 1)
    if abs(q + r) <= CREATION_RANGE
)


def cost(skirmish: Skirmish, action: Cast) -> int:
    """The ST that a spell takes if it works."""
    is_double = action.spell == "trip" and skirmish[action.target].st >= _HARD_TO_TRIP
    return SPELLS[action.spell].cost * (2 if is_double else action.power)


def spend(skirmish: Skirmish, id: str, st: int) -> Iterator[Event]:
    if id in skirmish:
        yield mv.Tired(id, skirmish[id].side, st)
        yield from wounds.check_st(skirmish, id)


def _strength_fault(figure: Figure, st: int) -> Reason | None:
    if st > figure.st_left:
        return Reason(f"That takes {st} ST, and {figure.name} has {figure.st_left}.", SPELL_COST)
    return None


def casts(skirmish: Skirmish, figure: Figure) -> Iterator[Cast]:
    """The legal casts. They are many, so what several share is checked only once."""
    id, (q, r, _) = figure.id, figure.hex
    around = (Hex(q + dq, r + dr) for dq, dr in _AROUND)
    sites = [hex for hex in around if hex in skirmish.ground.floor and skirmish.ground.lines(figure.hex, hex)]
    for spell in (SPELLS[known] for known in figure.spells if SPELLS[known].cost <= figure.st_left):
        if spell.kind in ("work", "creature"):
            yield from (Cast(id, spell.id, "", hex) for hex in sites if not _room_fault(skirmish, spell, hex))
            continue
        for target in [""] if spell.kind == "flash" else skirmish.state.figures:
            if not cast_fault(skirmish, figure, Cast(id, spell.id, target)):
                most = min(MOST_POWER, figure.st_left) if spell.kind == "missile" else 1
                yield from (Cast(id, spell.id, target, None, power) for power in range(1, most + 1))


def cast_fault(skirmish: Skirmish, figure: Figure, action: Cast) -> Reason | None:
    if action.spell not in figure.spells:
        return Reason(f"{figure.name} does not know that spell.", CASTING)
    spell = SPELLS[action.spell]
    if not 1 <= action.power <= (MOST_POWER if spell.kind == "missile" else 1):
        return Reason(f"A missile spell takes 1 to {MOST_POWER} ST, and any other its own cost.", SPELL_COST)
    wants_hex, wants_target = spell.kind in ("work", "creature"), spell.kind in ("missile", "charm", "curse")
    if (action.hex is not None, bool(action.target)) != (wants_hex, wants_target):
        wanted = "a hex" if wants_hex else "a figure" if wants_target else "nothing"
        return Reason(f"{spell.name} is cast on {wanted}.", SPELL_TARGETS)
    if fault := _strength_fault(figure, cost(skirmish, action)):
        return fault
    if action.hex is None:
        return _subject_fault(skirmish, figure, spell, skirmish[action.target]) if wants_target else None
    if distance(figure.hex, action.hex) > CREATION_RANGE:
        return Reason(f"A creation appears within {CREATION_RANGE} hexes.", CREATIONS)
    if action.hex not in skirmish.ground.floor or not skirmish.ground.lines(figure.hex, action.hex):
        return Reason("A creation needs a hex of floor that the wizard can see.", CREATIONS)
    return _room_fault(skirmish, spell, action.hex)


def _room_fault(skirmish: Skirmish, spell: Spell, hex: Hex) -> Reason | None:
    if hex in skirmish.fires:
        return Reason("That hex is on fire.", CREATIONS)
    is_taken = spell.id != "fire" and hex in skirmish.occupants
    return Reason("That spell needs an empty hex.", CREATIONS) if is_taken else None


def _subject_fault(skirmish: Skirmish, figure: Figure, spell: Spell, target: Figure) -> Reason | None:
    if spell.kind == "charm":
        if skirmish.is_under(target, spell.id):
            return Reason(f"{spell.name} is on {target.name} already.", SPELL_TARGETS)
        return missiles.sight_fault(skirmish, figure, target, SPELL_TARGETS)
    if spell.id == "trip" and target.posture == "prone":
        return Reason(f"{target.name} is down already.", SPELL_TARGETS)
    if spell.id == "trip" and (target.is_terror or target.is_aquatic):
        return Reason(f"{target.name} cannot be tripped.", SPELL_TARGETS)
    if spell.id == "drop-weapon" and (not target.held or skirmish.wields(target, "natural")):
        return Reason(f"{target.name} holds nothing that could fall.", SPELL_TARGETS)
    return missiles.aim_fault(skirmish, figure, target)


def bolt(skirmish: Skirmish, figure: Figure, action: Cast) -> Attack:
    """The attack for a legal missile spell."""
    spell, target, power = SPELLS[action.spell], skirmish[action.target], action.power
    line = missiles.line_of_fire(skirmish, figure, target)
    assert line
    chance = attacks.to_hit(skirmish, figure, target, "c", missiles.missile_range(line), can_fumble=False)
    damage = Damage(spell.damage.dice * power, spell.damage.plus * power)
    attack = missiles.flying_attack(skirmish, figure, target, line, spell.name, damage, chance)
    return attack._replace(least=power)


def casting_chance(skirmish: Skirmish, figure: Figure, action: Cast) -> Chance:
    """The roll for any spell but a missile."""
    if action.target in ("", figure.id):
        return against_dx(skirmish, figure)
    target = skirmish[action.target]
    reach = missiles.thrown_range(min(distance(figure.hex, hex) for hex in target.hexes))
    return against_dx(skirmish, figure, reach, attacks.blurring(skirmish, target))


def _cost_factors(st: int, rule: RuleId) -> list[Factor]:
    return [Factor("If it works", f"{st} ST", rule), Factor("If it fails", f"{FAILURE_COST} ST", SPELL_COST)]


def cast_odds(skirmish: Skirmish, figure: Figure, action: Cast) -> Odds:
    spell, st = SPELLS[action.spell], cost(skirmish, action)
    if spell.kind == "missile":
        attack, price = bolt(skirmish, figure, action), Factor("Hit or miss", f"{st} ST", SPELL_COST)
        return missiles.flight_odds(skirmish, attack, f"casts {spell.name} at", price)
    factors = _cost_factors(st, SPELL_COST)
    if spell.upkeep:
        factors.append(Factor("Each turn after", f"{spell.upkeep} ST", UPKEEP))
    if spell.id == "trip" and skirmish.ground.brinks((target := skirmish[action.target]).hex):
        tripped = skirmish.copy()
        ev.Fell(target.id).apply(tripped)
        holds = against_dx(tripped, tripped[target.id], dice=_TRIP_DICE).success
        factors.append(Factor("Then over the brink", percent(1 - holds), TRIP))
    chance = casting_chance(skirmish, figure, action)
    return chance.odds(f"{figure.name} casts {spell.name}", "The spell works", "The spell fails", *factors)


def resolve_cast(skirmish: Skirmish, figure: Figure, action: Cast, dice: Dice) -> Iterator[Event]:
    st = cost(skirmish, action)
    if SPELLS[action.spell].kind == "missile":
        yield from missiles.fly(skirmish, bolt(skirmish, figure, action), dice, spell=action.spell)
    else:
        roll = casting_chance(skirmish, figure, action).roll(dice)
        yield mv.SpellCast(figure.id, figure.side, action.spell, roll, action.target, action.hex)
        if roll.is_success:
            yield from _spell_events(skirmish, figure, action, dice)
        else:
            st = FAILURE_COST
    yield from spend(skirmish, figure.id, st)


def _spell_events(skirmish: Skirmish, figure: Figure, action: Cast, dice: Dice) -> Iterator[Event]:
    spell, turn = SPELLS[action.spell], skirmish.state.turn
    lasting = Enchantment(spell=spell.id, caster=figure.id, side=figure.side, subject=action.target)
    if spell.id == "drop-weapon":
        target = skirmish[action.target]
        yield ev.Dropped(target.id, target.held[0], target.hex)
    elif spell.id == "trip":
        yield ev.Fell(action.target)
        target = skirmish[action.target]
        if chasms := skirmish.ground.brinks(target.hex):
            yield from brinks.hold_on(skirmish, target, chasms[0], _TRIP_DICE, dice)
    elif action.hex is None:
        until = turn + _DAZZLE_TURNS - 1 if spell.kind == "flash" else None
        yield mv.Enchanted(replace(lasting, until=until))
    elif spell.kind == "work":
        yield mv.Enchanted(replace(lasting, hex=action.hex, until=turn + CREATION_TURNS - 1))
    else:
        creature = _creature(skirmish, figure, action.hex)
        yield mv.Conjured(creature)
        yield mv.Enchanted(replace(lasting, subject=creature.id, until=turn + CREATION_TURNS - 1))


def _creature(skirmish: Skirmish, maker: Figure, hex: Hex) -> Figure:
    """The same figure, whichever spell brings it. It does nothing until the next turn."""
    scenario, number = skirmish.scenario, skirmish.state.conjured + 1
    made = build_figure(
        scenario.creature, scenario.armoury, f"conjured:{number}", maker.side, hex, maker.facing
    )
    facing, name = default_facing(skirmish, made, hex), f"{made.name} {number}"
    return replace(made, name=name, maker=maker.id, facing=facing, has_moved=True, has_acted=True)


# Breaking a bridge


def bridge_actions(skirmish: Skirmish, figure: Figure) -> Iterator[BreakBridge]:
    terrain = skirmish.ground.terrain
    return (BreakBridge(figure.id, hex) for hex in neighbours(figure.hex) if terrain.get(hex) == "bridge")


def bridge_fault(skirmish: Skirmish, figure: Figure, action: BreakBridge) -> Reason | None:
    ground = skirmish.ground
    if ground.terrain.get(action.hex) != "bridge" or not ground.touches(figure.hex, action.hex):
        return Reason("A wizard breaks only a hex of a bridge next to its own.", BRIDGES)
    return _strength_fault(figure, BRIDGE_COST)


def _has_terror(skirmish: Skirmish, hex: Hex) -> bool:
    """A terror that falls with the bridge lashes out at the one who broke it."""
    return any(other.is_terror and other.hex == hex for other in skirmish.at(hex))


def bridge_odds(skirmish: Skirmish, figure: Figure, action: BreakBridge) -> Odds:
    victims = (other for other in skirmish.at(action.hex) if other.hex == action.hex)
    falls = [Factor(victim.name, "falls with it", BRIDGES) for victim in victims]
    if _has_terror(skirmish, action.hex):
        dragged = percent(1 - against_dx(skirmish, figure, dice=_LASH_DICE).success)
        falls.append(Factor(f"It then drags {figure.name} down", dragged, abilities.RULES["fear"]))
    title, costs = f"{figure.name} smites the bridge", _cost_factors(BRIDGE_COST, BRIDGES)
    return against_dx(skirmish, figure).odds(title, "It breaks", "It stands", *costs, *falls)


def resolve_bridge(skirmish: Skirmish, figure: Figure, action: BreakBridge, dice: Dice) -> Iterator[Event]:
    roll = against_dx(skirmish, figure).roll(dice)
    yield mv.BridgeSmitten(figure.id, action.hex, roll)
    if roll.is_success:
        is_lashed = _has_terror(skirmish, action.hex)
        yield mv.BridgeBroken(action.hex)
        while there := skirmish.at(action.hex):
            if there[0].hex == action.hex:
                yield from wounds.remove_figure(skirmish, there[0], "fallen")
            else:
                yield movement.turned(skirmish, there[0], there[0].facing)
        if is_lashed:
            yield from brinks.hold_on(skirmish, figure, action.hex, _LASH_DICE, dice)
    yield from spend(skirmish, figure.id, BRIDGE_COST if roll.is_success else FAILURE_COST)
