"""What blows, shots, grapples and changes of weapon are worth, to a figure that may be only posed."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.skirmish import values
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.rules.hexes import distance, neighbours
from game.rules.odds import percent
from game.rules.skirmish import action_table, grappling, melee, missiles
from game.rules.skirmish import actions as do
from game.rules.skirmish.attacks import Attack
from game.rules.skirmish.facing import arc, engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.weapons import Weapon

RESCUE = 140  # percent of its worth, for a blow at an enemy who is upon an archer or a wizard
WARD_RANGE = 2
PUSH_CHANCE = 50  # percent: that a hit hurts, and its giver is left unhurt to follow it with a push
GRAPPLE_CHANCE = 66  # percent
GRAPPLE_TURNS = 2  # how many turns' gain from fighting on the floor is counted
REARMING = 6  # points for each tenth of damage that a better weapon adds
THROWN_AWAY = 14  # and for each that is lost with a thrown one
SHIELD = 30
BOW_RANGE = 4  # with no enemy this near, a missile weapon is the better one
DISBELIEF = 45  # percent: the chance that a creature is an illusion


def odds(attack: Attack) -> str:
    return f"{percent(attack.hit_chance)} to hit"


def urgency(situation: Assessment, target: Figure) -> int:
    """The percentage of its worth that harming an enemy has."""
    is_upon_ward = any(distance(target.hex, it.hex) <= WARD_RANGE for it in situation.wards)
    return RESCUE if is_upon_ward and situation.doctrine.is_schooled else 100


def blow(situation: Assessment, figure: Figure, target: Figure) -> Choice:
    """A legal blow."""
    attack = melee.blow(situation.skirmish, figure, target)
    value = situation.harm(attack) * urgency(situation, target) // 100
    where = arc(target, attack.path[-2]) if len(attack.path) > 1 else "front"
    manner = "" if where == "front" else f" from the {where}"
    brinks = situation.skirmish.ground.brinks(target.hex) if len(attack.path) == 2 else []
    if any(distance(figure.hex, it) > 1 for it in brinks) and situation.doctrine.is_schooled:
        value += situation.fall(target) * likelihood(attack.chance) // WHOLE * PUSH_CHANCE // 100
        manner = " at the brink"
    reason = f"{figure.name} strikes {target.name}{manner}: {odds(attack)}."
    return Choice(value, do.Strike(figure.id, target.id), reason)


def shot(situation: Assessment, figure: Figure, target: Figure) -> Choice:
    """A legal shot."""
    action = do.Shoot(figure.id, target.id)
    attack = missiles.shot(situation.skirmish, figure, action)
    value = situation.harm(attack) * urgency(situation, target) // 100 - _overshoot(situation, attack)
    return Choice(value, action, f"{figure.name} shoots at {target.name}: {odds(attack)}.")


def _overshoot(situation: Assessment, attack: Attack) -> int:
    """The risk that a miss flies on into a friend just behind the target."""
    figure, end = attack.figure, attack.path[-1]
    beyond = neighbours(end)[neighbours(attack.path[-2]).index(end)]
    misses = WHOLE - likelihood(attack.chance)
    friends = (it for it in situation.skirmish.at(beyond) if it.side == figure.side and it.id != figure.id)
    return sum(situation.menace(figure, it) * misses * misses // WHOLE**2 for it in friends)


def throw(situation: Assessment, figure: Figure, target: Figure) -> Choice:
    """A legal throw, which leaves the figure with whatever else it carries."""
    skirmish = situation.skirmish
    attack = missiles.throw(skirmish, figure, target)
    held, *spare = (values.punch(figure, it) for it in values.weapons(skirmish, figure))
    value = situation.harm(attack) - THROWN_AWAY * (held - max(spare, default=0) // 2)
    reason = f"{figure.name} throws its {attack.means} at {target.name}: {odds(attack)}."
    return Choice(value, do.Throw(figure.id, target.id), reason)


def grapple(situation: Assessment, figure: Figure, target: Figure) -> Choice | None:
    """Hand-to-hand pays when a dagger or fangs meet a foe who loses a better weapon by it."""
    skirmish, action = situation.skirmish, do.Grapple(figure.id, target.id)
    if not situation.doctrine.is_schooled or grappling.grapple_fault(skirmish, figure, action):
        return None
    ours = situation.harm(melee.close_blow(skirmish, figure, target))
    upright = situation.menace(figure, target) if skirmish.melee_weapon(figure) else 0
    exposure = sum(
        situation.menace(it, figure, "rear")
        for it in situation.beside(target.hex)
        if it.id != target.id and not it.is_down
    )
    if skirmish.is_grappling(target):
        reason = f"{figure.name} piles onto {target.name}, who cannot fend it off."
        return Choice(ours + (ours - upright) - exposure, action, reason)
    knife = next((it.id for it in values.weapons(skirmish, target) if it.kind == "dagger"), target.weapon)
    theirs = situation.harm(melee.close_blow(skirmish, replace(target, weapon=knife), figure))
    gain = ours - upright + (situation.menace(target, figure) - theirs) * situation.caution // 100
    value = (ours + GRAPPLE_TURNS * gain - exposure) * GRAPPLE_CHANCE // 100
    return Choice(value, action, f"{figure.name} leaps on {target.name}, to fight on the floor.")


def doubt(situation: Assessment, figure: Figure, target: Figure) -> Choice:
    """A legal try to disbelieve."""
    value = situation.worth(target) * values.likelihood_of(figure.iq) // WHOLE * DISBELIEF // 100
    reason = f"{figure.name} disbelieves {target.name}, which may be an illusion."
    return Choice(value * urgency(situation, target) // 100, do.Disbelieve(figure.id, target.id), reason)


def rearmings(situation: Assessment, figure: Figure) -> Iterator[Choice]:
    """The ways to a weapon that suits the moment better than the one in hand."""
    skirmish = situation.skirmish
    armoury = skirmish.scenario.armoury
    if situation.is_caster(figure):
        return
    gap = min((distance(figure.hex, it.hex) for it in situation.enemies), default=BOW_RANGE + 1)
    is_engaged = bool(engagers(skirmish, figure))

    def fitness(weapon: Weapon | None) -> int:
        punch = values.punch(figure, weapon)
        if weapon is None or not weapon.is_missile:
            return punch
        is_in_hand = weapon.id == figure.weapon
        return 0 if is_engaged else 2 * punch if is_in_hand or gap > BOW_RANGE else punch

    now = fitness(skirmish.weapon(figure))
    near = (it.item for it in skirmish.state.litter if distance(it.hex, figure.hex) <= 1)
    if all(fitness(armoury.weapons.get(it)) <= now for it in (*figure.carried, *near)):
        return
    for action in action_table.possible(skirmish, figure, do.Ready, do.PickUp):
        assert isinstance(action, do.Ready | do.PickUp)
        if (gain := fitness(armoury.weapons.get(action.weapon)) - now) > 0:
            verb = "readies" if isinstance(action, do.Ready) else "picks up"
            reason = f"{figure.name} {verb} the {armoury.name(action.weapon)}, the better weapon here."
            yield Choice(REARMING * gain + SHIELD * bool(action.shield), action, reason)
