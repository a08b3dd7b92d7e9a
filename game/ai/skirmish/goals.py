"""A figure's goal, and the goal of closing with the enemy, which most plans come to."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.chokepoints import FAR, Distances, Routes
from game.rules.hexes import Hex, distance
from game.rules.skirmish.departures import WayOut
from game.rules.skirmish.figures import Figure

# The points that each hex nearer to a goal is worth.
ADVANCE, HUNT, HOLD, SHELTER, FLIGHT, KEEPING = 16, 25, 45, 8, 70, 200
OUT = 400  # for getting out
IN_THE_WAY = 700  # against standing where it should not
STANDOFF = 4  # the hexes that archers and wizards keep from the fighting
AQUATIC_REACH = 2


class Goal(NamedTuple):
    """Being `gap` hexes from a destination, at `pull` points a hex. `reason` has {} for a name."""

    distances: Distances
    pull: int
    reason: str
    gap: int = 0
    leaves_by: WayOut | None = None
    avoids: Container[Hex] = ()
    slack: int = 0  # how many hexes further off it may be, for nothing

    @property
    def is_flight(self) -> bool:
        return self.leaves_by is not None

    def score(self, hex: Hex) -> int:
        away = self.distances.get(hex, FAR)
        points = -self.pull * max(self.gap - away, away - self.gap - self.slack, 0) - IN_THE_WAY * (
            hex in self.avoids
        )
        return points + OUT * (not away and self.is_flight)


def approach(
    assessment: Assessment,
    routes: Routes,
    figure: Figure,
    pull: int,
    among: Sequence[Figure] = (),
    verb: str = "closes on",
) -> Goal:
    """Towards the nearest enemy, or for an archer or a wizard to within range of it."""
    near, enemies = routes.distances_to((figure.hex,), figure.hex), among or assessment.enemies
    if not enemies:
        return Goal(near, pull, "{} waits: there is no enemy in the field.")
    target = min(enemies, key=lambda enemy: (near.get(enemy.hex, FAR), distance(figure.hex, enemy.hex)))
    closing, ranging = f"{{}} {verb} {target.name}.", f"{{}} keeps within range of {target.name}."
    is_fighter = assessment.is_fighter(figure) or not assessment.fighters
    if figure.is_aquatic:
        return Goal(routes.beeline(target.hex), pull, closing, AQUATIC_REACH)
    if target.hex not in near:
        gap = 1 if assessment.is_fighter(figure) else STANDOFF
        return Goal(routes.beeline(target.hex), pull, f"{{}} edges as near to {target.name} as may be.", gap)
    if not is_fighter:
        is_shooting = assessment.is_archer(figure) or assessment.is_caster(figure)
        gap = STANDOFF + 1 if assessment.is_precious(figure) else STANDOFF - (not is_shooting)
        if figure.light > 1 and assessment.skirmish.scenario.board.is_dark:
            gap = min(gap, figure.light)
        reason = ranging if is_shooting else "{} keeps behind the fighters."
        return Goal(routes.distances_to((target.hex,), figure.hex), pull // 2, reason, gap)
    if target in assessment.beside(figure.hex):
        return Goal(routes.distances_to((target.hex,), figure.hex), pull, closing, 1)
    targets = tuple(hex for enemy in enemies for hex in enemy.hexes)
    return Goal(routes.distances_past(assessment.crowd(figure), targets, figure.hex), pull, closing, 1)
