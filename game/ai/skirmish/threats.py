"""Estimates the harm that the enemy could do to one figure, on each hex where it might stand."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.chokepoints import FAR
from game.frame_gate import give_way
from game.rules.hexes import Hex, distance, neighbours
from game.rules.pathfinding import cheapest
from game.rules.skirmish import ground_effects, melee, options
from game.rules.skirmish.facing import Arc, engagers, front, fronts
from game.rules.skirmish.figures import Figure

# Percentages of an enemy's blow.
DIVERTED = 65  # is not counted, as far as a friend would suffer it anyway
SHOT = 40  # is counted for each archer in sight, who has others to aim at
DODGED = 45  # of a shot is left by a Dodge
BRINK = 25  # of a fall is counted for fighting at a brink
FAR_BLOW = 70  # is counted within the reach of a creature that strikes from afar
PER_DX = 14  # is added by each point of adjDX


class Threats:
    def __init__(self, assessment: Assessment, figure: Figure) -> None:
        self.assessment, self.figure = assessment, figure
        skirmish = assessment.skirmish
        others = (friend for friend in assessment.friends if friend.id != figure.id)
        self._friends = {hex: friend for friend in others for hex in friend.hexes}
        guarded = fronts(skirmish, skirmish.scenario.enemy(figure.side))
        self._stops = {hex for hex, ids in guarded.items() if ids != (figure.id,)}
        self._soon = 100 if assessment.enemy_moves_next else assessment.weights.foresight
        self._archers: list[Figure] = []
        self._far_reaching: list[tuple[Figure, list[Hex]]] = []  # with where each could strike from
        self._terrors = [
            (enemy, skirmish.ground.rough_distances((enemy.hex,)))
            for enemy in assessment.enemies
            if enemy.is_terror and "secret-fire" not in figure.abilities and not engagers(skirmish, enemy)
        ]
        self._chargers: dict[Hex, list[Figure]] = {}
        self._harm_elsewhere: dict[str, int] = {}
        for enemy in assessment.enemies if assessment.caution else ():
            if assessment.is_archer(enemy):
                if enemy.hex not in self._stops and not enemy.reload:
                    self._archers.append(enemy)
            elif enemy in assessment.far_reaching:
                is_coming = assessment.enemy_moves_next and enemy.hex not in self._stops
                swims = skirmish.ground_for(enemy).approaches((enemy.hex,), enemy.ma // 2 * is_coming)
                self._far_reaching.append((enemy, list(swims)))
            elif not enemy.is_down and distance(enemy.hex, figure.hex) <= figure.ma + enemy.ma // 2:
                self._add_charges(enemy)

    def _add_charges(self, enemy: Figure) -> None:
        """Note where an enemy could charge to, and the most that it could do to anyone else."""
        give_way()
        skirmish, friends, stops = self.assessment.skirmish, self._friends, self._stops
        exits, occupants = skirmish.ground_for(enemy).exits, skirmish.occupants
        if enemy.is_large:
            stops = {hex for hex in stops if engagers(skirmish, enemy, [hex])}

        def steps(hex: Hex) -> Iterable[tuple[Hex, int]]:
            return () if hex in stops or hex in friends else exits(hex)

        is_held = enemy.hex in stops
        reached = [enemy.hex] if is_held else list(cheapest([enemy.hex], steps, enemy.ma // 2).cost)
        if is_held and enemy.is_large and self.assessment.enemy_moves_next:
            reached += (to for to, _ in exits(enemy.hex) if to not in friends)
        for hex in reached:
            if hex not in occupants or hex in self.figure.hexes:
                self._chargers.setdefault(hex, []).append(enemy)
        stands = {hex for hex in reached if hex not in friends}
        exposed = (friend for hex, friend in friends.items() if any(to in stands for to, _ in exits(hex)))
        harms = (self.assessment.harm_by(enemy, friend) for friend in exposed)
        self._harm_elsewhere[enemy.id] = max(harms, default=0)

    def _blow(self, enemy: Figure, arc: Arc) -> int:
        harm = self.assessment.harm_by(enemy, self.figure, arc)
        return harm - min(harm, self._harm_elsewhere[enemy.id]) * DIVERTED // 100

    def charger(self, hex: Hex, facing: int) -> Figure | None:
        """An enemy that could come up in front of a hex this turn."""
        if not self.assessment.enemy_moves_next:
            return None
        ahead = (to for to in front(hex, facing) if self.assessment.skirmish.ground.is_open(hex, to))
        return next((self._chargers[to][0] for to in ahead if to in self._chargers), None)

    def at(self, hex: Hex, facing: int, *, is_dodging: bool = False) -> int:
        """The points that it stands to lose there."""
        assessment, ground = self.assessment, self.assessment.skirmish.ground
        ahead, behind = front(hex, facing), neighbours(hex)[(facing + 3) % 6]
        counted, harm = [], 0
        for enemy in assessment.beside(hex):
            if enemy.id in self._harm_elsewhere:
                arc: Arc = "front" if enemy.hex in ahead else "rear" if enemy.hex == behind else "side"
                harm += self._blow(enemy, arc) * (100 if self._can_strike(enemy, hex) else self._soon)
                counted.append(enemy)
        for to, _ in ground.exits(hex):
            for enemy in self._chargers.get(to, ()):
                if not any(enemy is other for other in counted):
                    harm += self._blow(enemy, "front" if to in ahead else "side") * self._soon
                    counted.append(enemy)
                    break
        placed = replace(self.figure, hex=hex)
        if counted:
            harm = harm * self._exposure(counted[0], placed) // 100
            harm += assessment.fall(placed) * BRINK
        if any(walk.get(hex, FAR) <= enemy.ma for enemy, walk in self._terrors):
            harm += assessment.fall(placed, 4) * self._soon
        for enemy, stands in self._far_reaching:
            if any(distance(stand, hex) <= melee.reach(assessment.skirmish, enemy) for stand in stands):
                harm += assessment.harm_by(enemy, self.figure) * FAR_BLOW
        for archer in self._archers:
            if ground.lines(archer.hex, hex):
                percent = DODGED if is_dodging else 100
                shot = assessment.harm_by(archer, self.figure) * self._exposure(archer, placed) // 100
                harm += shot * SHOT * percent // 100
        return harm // 100

    def _exposure(self, enemy: Figure, placed: Figure) -> int:
        """The percentage of an enemy's harm that is left once the figure has changed its ground."""
        skirmish, board = self.assessment.skirmish, self.assessment.skirmish.scenario.board
        if not (board.heights or placed.is_aquatic or (board.is_dark and not enemy.sees_in_dark)):
            return 100
        is_shot = self.assessment.is_archer(enemy)
        now, then = (
            sum(amount for _, amount, _ in ground_effects.attack_modifiers(skirmish, enemy, one, is_shot))
            for one in (self.figure, placed)
        )
        return 100 + PER_DX * (then - now)

    @staticmethod
    def _can_strike(enemy: Figure, hex: Hex) -> bool:
        """Whether an enemy could strike a hex without moving again."""
        is_ahead = hex in front(enemy.hex, enemy.facing)
        return is_ahead and options.band(enemy, enemy.steps, enemy.spent) != "full"
