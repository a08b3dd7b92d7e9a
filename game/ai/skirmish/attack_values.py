"""Scores blows, shots, grapples and changes of weapon, also from a hex that a figure has yet to reach."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.skirmish import values
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.rules.hexes import distance, neighbours
from game.rules.odds import percent
from game.rules.rule_set import Action
from game.rules.skirmish import abilities, action_table, grappling, melee, missiles, spell_casting
from game.rules.skirmish import actions as do
from game.rules.skirmish.attacks import Attack
from game.rules.skirmish.facing import arc, engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.spells import SPELLS
from game.rules.skirmish.weapons import Weapon

RESCUE = 140  # percent of its worth, for a blow at an enemy who is near an archer or a wizard
RESCUE_RANGE = 2
CLEARING = 200  # and at one who bars the way out
PUSH_CHANCE = 50  # percent: that a hit hurts, and its giver is left unhurt to follow it with a push
GRAPPLE_CHANCE = 66  # percent
GRAPPLE_TURNS = 2  # how many turns' gain from fighting on the floor is counted
REARMING = 6  # points for each tenth of damage that a better weapon adds
WORTH_A_TURN = 120  # percent of the weapon in hand, which another must beat
THROWN_AWAY = 14  # and for each that is lost with a thrown one
CLEAVING = 70  # percent of the next blow, for one that is sure to fell its target
DISTRACTED = 60  # percent of its next attack, that a stone takes from its target
STONES = 25  # what that adds to a sling, in tenths of damage
SHIELD = 30
BOW_RANGE = 4  # with no enemy this near, a missile weapon is the better one
DISBELIEF = 45  # percent: the chance that a creature is an illusion


def odds(attack: Attack) -> str:
    return f"{percent(attack.hit_chance)} to hit"


def attack_of(skirmish: Skirmish, action: Action) -> Attack | None:
    """The attack that an action makes, if it is a blow, a shot or a missile spell."""
    match action:
        case do.Strike():
            return melee.blow(skirmish, skirmish[action.figure], skirmish[action.target])
        case do.Shoot():
            return missiles.shot(skirmish, skirmish[action.figure], action)
        case do.Cast() if SPELLS[action.spell].kind == "missile":
            return spell_casting.bolt(skirmish, skirmish[action.figure], action)
    return None


def urgency(planner: GoalPlanner, target: Figure) -> int:
    """The percentage of its worth that harming an enemy has."""
    assessment = planner.assessment
    if target.id in planner.in_the_way:
        return CLEARING
    is_rescue = any(distance(target.hex, friend.hex) <= RESCUE_RANGE for friend in assessment.vulnerable)
    is_rescue |= "grip" in target.abilities and any(
        friend.seized_by == target.id for friend in assessment.friends
    )
    return RESCUE if is_rescue and assessment.weights.is_skilled else 100


def blow(planner: GoalPlanner, figure: Figure, target: Figure) -> Choice:
    assessment = planner.assessment
    attack = melee.blow(assessment.skirmish, figure, target)
    value = assessment.harm(attack) * urgency(planner, target) // 100 + _further_blows(assessment, attack)
    where = arc(target, attack.path[-2]) if len(attack.path) > 1 else "front"
    manner = "" if where == "front" else f" from the {where}"
    if (
        len(attack.path) == 2
        and assessment.weights.is_skilled
        and (fall := assessment.fall(target, away_from=figure.hex))
    ):
        value += fall * likelihood(attack.chance) // WHOLE * PUSH_CHANCE // 100
        manner = " at the brink"
    reason = f"{figure.name} strikes {target.name}{manner}: {odds(attack)}."
    return Choice(value, do.Strike(figure.id, target.id), reason)


def _further_blows(assessment: Assessment, attack: Attack) -> int:
    """A weapon of many blows goes on to other targets, and so does a cleaving one if it fells the first."""
    skirmish, figure = assessment.skirmish, attack.figure
    weapon, is_cleaving = skirmish.weapon(figure), "cleave" in figure.abilities
    if not (weapon and (weapon.blows > 1 or is_cleaving)):
        return 0
    others = melee.further_targets(skirmish, figure, attack.target.id)[: max(1, weapon.blows - 1)]
    harm = sum(assessment.harm_by(figure, other) for other in others)
    if weapon.blows > 1:
        return harm
    share = min(WHOLE, int(WHOLE * attack.expected_damage) // attack.target.st_left)
    return harm * share**2 * CLEAVING // (100 * WHOLE**2)


def shot(planner: GoalPlanner, figure: Figure, target: Figure) -> Choice:
    assessment = planner.assessment
    action = do.Shoot(figure.id, target.id)
    attack = missiles.shot(assessment.skirmish, figure, action)
    value = assessment.harm(attack) * urgency(planner, target) // 100 - _overshoot(assessment, attack)
    if "distract" in figure.abilities and not target.is_distracted:
        value += assessment.threat(target) * DISTRACTED * likelihood(attack.chance) // (100 * WHOLE)
    return Choice(value, action, f"{figure.name} shoots at {target.name}: {odds(attack)}.")


def _overshoot(assessment: Assessment, attack: Attack) -> int:
    """The risk that a miss flies on into a friend just behind the target."""
    figure, end = attack.figure, attack.path[-1]
    if abilities.shoots_past_friends(figure):
        return 0
    beyond = neighbours(end)[neighbours(attack.path[-2]).index(end)]
    misses = WHOLE - likelihood(attack.chance)
    behind = assessment.skirmish.at(beyond)
    friends = (other for other in behind if other.side == figure.side and other.id != figure.id)
    return sum(assessment.harm_by(figure, friend) * misses * misses // WHOLE**2 for friend in friends)


def throw(assessment: Assessment, figure: Figure, target: Figure) -> Choice:
    """A throw leaves the figure with whatever else it carries."""
    skirmish = assessment.skirmish
    attack = missiles.throw(skirmish, figure, target)
    held, *spare = (values.mean_damage(figure, weapon) for weapon in values.weapons(skirmish, figure))
    value = assessment.harm(attack) - THROWN_AWAY * (held - max(spare, default=0) // 2)
    reason = f"{figure.name} throws the {attack.means} at {target.name}: {odds(attack)}."
    return Choice(value, do.Throw(figure.id, target.id), reason)


def grapple(assessment: Assessment, figure: Figure, target: Figure) -> Choice | None:
    """Hand-to-hand pays when a dagger or fangs meet a foe who loses a better weapon by it."""
    skirmish, action = assessment.skirmish, do.Grapple(figure.id, target.id)
    if assessment.is_precious(figure) or (assessment.must_flee and not assessment.is_fighter(figure)):
        return None
    if not assessment.weights.is_skilled or grappling.grapple_fault(skirmish, figure, action):
        return None
    ours = assessment.harm(melee.hth_blow(skirmish, figure, target))
    upright = assessment.harm_by(figure, target) if skirmish.melee_weapon(figure) else 0
    others = (enemy for enemy in assessment.beside(target.hex) if enemy.id != target.id and not enemy.is_down)
    exposure = sum(assessment.harm_by(enemy, figure, "rear") for enemy in others)
    if skirmish.is_grappling(target):
        reason = f"{figure.name} piles onto {target.name}, who cannot fend it off."
        return Choice(ours + (ours - upright) - exposure, action, reason)
    daggers = (weapon.id for weapon in values.weapons(skirmish, target) if weapon.kind == "dagger")
    knife = next(daggers, target.weapon)
    theirs = assessment.harm(melee.hth_blow(skirmish, replace(target, weapon=knife), figure))
    gain = ours - upright + (assessment.harm_by(target, figure) - theirs) * assessment.caution // 100
    value = (ours + GRAPPLE_TURNS * gain - exposure) * GRAPPLE_CHANCE // 100
    return Choice(value, action, f"{figure.name} leaps on {target.name}, to fight on the floor.")


def disbelief(planner: GoalPlanner, figure: Figure, target: Figure) -> Choice:
    assessment = planner.assessment
    value = assessment.worth(target) * values.likelihood_of(figure.iq) // WHOLE * DISBELIEF // 100
    reason = f"{figure.name} disbelieves {target.name}, which may be an illusion."
    return Choice(value * urgency(planner, target) // 100, do.Disbelieve(figure.id, target.id), reason)


def weapon_changes(assessment: Assessment, figure: Figure) -> Iterator[Choice]:
    """Readying or picking up a weapon that is better here than the one in hand."""
    skirmish = assessment.skirmish
    armoury = skirmish.scenario.armoury
    if assessment.is_caster(figure) and "secret-fire" not in figure.abilities:
        return
    gap = min((distance(figure.hex, enemy.hex) for enemy in assessment.enemies), default=BOW_RANGE + 1)
    is_engaged = bool(engagers(skirmish, figure))
    walk = skirmish.ground.rough_distances((figure.hex,))
    is_cut_off = (
        assessment.enemies
        and not assessment.far_reaching
        and not skirmish.state.doors
        and all(enemy.hex not in walk for enemy in assessment.enemies)
    )

    def fitness(weapon: Weapon | None) -> int:
        mean_damage = values.mean_damage(figure, weapon)
        if weapon is None or not weapon.is_missile:
            return min(mean_damage, 1) if is_cut_off else mean_damage
        mean_damage += STONES * ("distract" in figure.abilities)
        is_in_hand = weapon.id == figure.weapon
        return 0 if is_engaged else 2 * mean_damage if is_in_hand or gap > BOW_RANGE else mean_damage

    now = fitness(skirmish.weapon(figure)) * WORTH_A_TURN // 100
    near = (litter.item for litter in skirmish.state.litter if distance(litter.hex, figure.hex) <= 1)
    if all(fitness(armoury.weapons.get(id)) <= now for id in (*figure.carried, *near)):
        return
    for action in action_table.possible(skirmish, figure, do.Ready, do.PickUp):
        assert isinstance(action, do.Ready | do.PickUp)
        if (gain := fitness(armoury.weapons.get(action.weapon)) - now) > 0:
            verb = "readies" if isinstance(action, do.Ready) else "picks up"
            reason = f"{figure.name} {verb} the {armoury.name(action.weapon)}, the better weapon here."
            yield Choice(REARMING * gain + SHIELD * bool(action.shield), action, reason)
