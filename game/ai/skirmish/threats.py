"""What the enemy could do to one figure, wherever it may stand."""

from collections.abc import Iterable

from game.ai.skirmish.assessment import Assessment
from game.rules.hexes import Hex, distance, neighbours
from game.rules.pathfinding import cheapest
from game.rules.skirmish import options
from game.rules.skirmish.facing import Arc, front, fronts
from game.rules.skirmish.figures import Figure

# Percentages of an enemy's blow.
DIVERTED = 65  # is not counted, as far as a friend would suffer it anyway
SHOT = 40  # is counted for each archer in sight, who has others to aim at
DODGED = 45  # of a shot is left by a Dodge
BRINK = 25  # of a fall is counted for fighting beside a chasm


class Danger:
    def __init__(self, situation: Assessment, figure: Figure) -> None:
        self.situation, self.figure = situation, figure
        skirmish = situation.skirmish
        self._friends = {hex: it for it in situation.friends if it.id != figure.id for hex in it.hexes}
        guarded = fronts(skirmish, skirmish.scenario.enemy(figure.side))
        self._stops = {hex for hex, ids in guarded.items() if ids != (figure.id,)}
        self._soon = 100 if situation.enemy_moves_next else situation.doctrine.foresight
        self._archers: list[Figure] = []
        self._chargers: dict[Hex, list[Figure]] = {}
        self._elsewhere: dict[str, int] = {}
        for enemy in situation.enemies if situation.caution else ():
            if situation.is_archer(enemy):
                if enemy.hex not in self._stops and not enemy.reload:
                    self._archers.append(enemy)
            elif not enemy.is_down and distance(enemy.hex, figure.hex) <= figure.ma + enemy.ma // 2:
                self._trace(enemy)

    def _trace(self, enemy: Figure) -> None:
        """Note where an enemy could charge to, and the most that it could do to anyone else."""
        skirmish, friends, stops = self.situation.skirmish, self._friends, self._stops
        exits, occupants = skirmish.ground.exits, skirmish.occupants

        def steps(hex: Hex) -> Iterable[tuple[Hex, int]]:
            return () if hex in stops or hex in friends else exits(hex)

        is_held = enemy.hex in stops
        reached = [enemy.hex] if is_held else list(cheapest([enemy.hex], steps, enemy.ma // 2).cost)
        for hex in reached:
            if hex not in occupants or hex in self.figure.hexes:
                self._chargers.setdefault(hex, []).append(enemy)
        stands = {hex for hex in reached if hex not in friends}
        self._elsewhere[enemy.id] = max(
            (
                self.situation.menace(enemy, friend)
                for hex, friend in friends.items()
                if any(to in stands for to, _ in exits(hex))
            ),
            default=0,
        )

    def _blow(self, enemy: Figure, arc: Arc) -> int:
        harm = self.situation.menace(enemy, self.figure, arc)
        return harm - min(harm, self._elsewhere[enemy.id]) * DIVERTED // 100

    def charger(self, hex: Hex, facing: int) -> Figure | None:
        """An enemy that could come up in front of a hex this turn."""
        if not self.situation.enemy_moves_next:
            return None
        ahead = (to for to in front(hex, facing) if self.situation.skirmish.ground.is_open(hex, to))
        return next((self._chargers[to][0] for to in ahead if to in self._chargers), None)

    def at(self, hex: Hex, facing: int, *, is_dodging: bool = False) -> int:
        """The points that it stands to lose there."""
        situation, ground = self.situation, self.situation.skirmish.ground
        ahead, behind = front(hex, facing), neighbours(hex)[(facing + 3) % 6]
        counted, harm = [], 0
        for enemy in situation.beside(hex):
            if enemy.id in self._elsewhere:
                arc: Arc = "front" if enemy.hex in ahead else "rear" if enemy.hex == behind else "side"
                harm += self._blow(enemy, arc) * (100 if self._can_strike(enemy, hex) else self._soon)
                counted.append(enemy)
        for to, _ in ground.exits(hex):
            for enemy in self._chargers.get(to, ()):
                if not any(enemy is it for it in counted):
                    harm += self._blow(enemy, "front" if to in ahead else "side") * self._soon
                    counted.append(enemy)
                    break
        if counted and ground.brinks(hex):
            harm += situation.fall(self.figure) * BRINK
        for archer in self._archers:
            if ground.lines(archer.hex, hex):
                harm += situation.menace(archer, self.figure) * SHOT * (DODGED if is_dodging else 100) // 100
        return harm // 100

    @staticmethod
    def _can_strike(enemy: Figure, hex: Hex) -> bool:
        """Whether an enemy could strike a hex without moving again."""
        return (
            hex in front(enemy.hex, enemy.facing) and options.band(enemy, enemy.steps, enemy.spent) != "full"
        )
