"""Places a side's figures before the first turn."""

from game.ai.skirmish import strength
from game.ai.skirmish.chokepoints import FAR
from game.ai.skirmish.lines import narrow_lines
from game.ai.skirmish.plans import Plan
from game.ai.skirmish.values import Choice
from game.rules.hexes import Hex, most_central
from game.rules.skirmish import deployment
from game.rules.skirmish.actions import Deploy
from game.rules.skirmish.figures import Figure

# In hexes of distance from the ideal place.
BRINK, HEIGHT, SIGHT = 3, 2, 3
SECOND_RANK, REAR = 2, 3  # how far behind the front the archers and wizards stand, and the weak


def next_placing(plan: Plan) -> Choice | None:
    """The places do not depend on where the figures now stand, so each is moved once at most."""
    if not (
        deployment.is_deploying(plan.skirmish) and plan.assessment.weights.is_skilled and plan.all_enemies
    ):
        return None
    for figure, hex, reason in _places(plan):
        action = Deploy(figure.id, hex)
        if hex != figure.hex and not deployment.deploy_fault(plan.skirmish, figure, action):
            return Choice(0, action, f"{figure.name} {reason}.")
    return None


def _places(plan: Plan) -> list[tuple[Figure, Hex, str]]:
    """Large and aquatic figures stay where they are."""
    assessment, skirmish = plan.assessment, plan.skirmish
    ground, heights = skirmish.ground, skirmish.scenario.board.heights
    movers = [friend for friend in assessment.friends if not (friend.is_large or friend.is_aquatic)]
    area = skirmish.scenario.board.area(skirmish.scenario.side(assessment.side).area)
    free = [hex for hex in area if hex in ground.floor and all(other in movers for other in skirmish.at(hex))]
    if not free:
        return []
    enemies = assessment.enemies or plan.all_enemies
    depths = plan.routes.distances_from(enemies)
    posts = _front(plan, free, enemies)
    along, front = plan.routes.distances_to(posts, posts[0]), depths.get(posts[0], FAR)
    approaches = [to for post in posts for to, _ in ground.exits(post) if depths.get(to, FAR) < front]

    def drawback(hex: Hex, rank: int, is_shooting: bool) -> int:
        behind = depths.get(hex, FAR) - front
        misplaced = abs(along.get(hex, FAR) - rank) + abs(behind - rank) + 2 * FAR * (behind < 0)
        has_sight = is_shooting and any(ground.lines(hex, to) for to in approaches if to != hex)
        return (
            misplaced
            + BRINK * bool(ground.brinks(hex)) * (hex not in posts)
            - HEIGHT * heights.get(hex, 0) * is_shooting
            - SIGHT * has_sight
        )

    def place_in_ranks(figure: Figure) -> tuple[int, bool, str]:
        if assessment.is_fighter(figure):
            return 0, False, "takes the front rank"
        if assessment.is_archer(figure) or assessment.is_caster(figure):
            return SECOND_RANK, True, "stands behind the fighters, with a clear view"
        return REAR, False, "keeps to the rear"

    placed = []
    for figure in sorted(movers, key=lambda one: (place_in_ranks(one), -strength.toughness(skirmish, one)))[
        : len(free)
    ]:
        rank, is_shooting, reason = place_in_ranks(figure)
        hex = min(free, key=lambda hex: drawback(hex, rank, is_shooting))
        free.remove(hex)
        placed.append((figure, hex, reason))
    return placed


def _front(plan: Plan, area: list[Hex], enemies: list[Figure]) -> tuple[Hex, ...]:
    """The narrowest line that lies within the area, or else the area's edge towards the enemy."""
    depths = plan.routes.distances_from(enemies)
    rear = max(area, key=lambda hex: depths.get(hex, 0))
    lines = [
        line
        for line in narrow_lines(plan.routes, enemies, (rear,))
        if all(post in area for post in line.posts)
        and sum(hex not in line.outside for hex in area) > len(plan.assessment.friends)
    ]
    if lines:
        return min(lines, key=lambda line: (len(line.front), line.depth)).posts
    nearest = min(depths.get(hex, FAR) for hex in area)
    edge = [hex for hex in area if depths.get(hex, FAR) == nearest]
    return (most_central(edge),)
