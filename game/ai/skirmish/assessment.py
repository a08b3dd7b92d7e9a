"""Cached estimates of a position for the deciding side: figures' roles, worth and expected harm."""

from functools import cached_property

from game.ai.skirmish import values
from game.ai.skirmish.values import WHOLE, likelihood
from game.ai.skirmish.weights import Weights
from game.rules.dice import draw
from game.rules.hexes import Hex, neighbours
from game.rules.skirmish import attacks, wounds
from game.rules.skirmish.attacks import Attack
from game.rules.skirmish.facing import Arc
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import against_dx
from game.rules.skirmish.weapons import Damage

FIGHTERS_DAMAGE = 24  # a figure whose best blow is less belongs behind the line
HUNTERS_CAUTION = 50  # percent: a side that must stop an escape accepts more losses
BYSTANDER_PERCENT = 60  # of a stray shot's harm, for the friend in the way
_TURNS: dict[Arc, int] = {"front": 0, "side": 2, "rear": 3}
_FISTS = Damage(1, -3)


class Assessment:
    def __init__(self, skirmish: Skirmish, weights: Weights, seed: int) -> None:
        self.skirmish, self.weights, self.seed = skirmish, weights, seed
        state, scenario = skirmish.state, skirmish.scenario
        self.side = state.side
        self.friends = skirmish.figures_of(self.side)
        self.enemies = skirmish.figures_of(scenario.enemy(self.side))
        self.enemy_moves_next = state.phase == "move" and state.first == self.side
        self.must_flee = bool(scenario.exits[self.side])
        self.must_hunt = bool(scenario.exits[scenario.enemy(self.side)])
        self.caution = weights.caution * (HUNTERS_CAUTION if self.must_hunt else 100) // 100
        self._worths: dict[str, int] = {}
        self._harms: dict[tuple[str, str, Arc], int] = {}

    def draw(self, sides: int, *key: object) -> int:
        return draw(sides, "skirmish", self.seed, self.skirmish.state.turn, *key)

    def noise(self, *key: object) -> int:
        return self.draw(self.weights.noise, *key) if self.weights.noise else 0

    def worth(self, figure: Figure) -> int:
        if figure.id not in self._worths:
            self._worths[figure.id] = values.worth(self.skirmish, figure)
        return self._worths[figure.id]

    def is_archer(self, figure: Figure) -> bool:
        weapon = self.skirmish.weapon(figure)
        return weapon is not None and weapon.is_missile

    def is_caster(self, figure: Figure) -> bool:
        """Whether it is a wizard with ST left for spells and no weapon but a staff."""
        is_armed = self.skirmish.weapon(figure) and not self.skirmish.wields(figure, "staff")
        return figure.is_wizard and figure.st_left > WEAK_ST + 1 and not is_armed

    def is_fighter(self, figure: Figure) -> bool:
        """Whether its place is in the front line."""
        if self.is_caster(figure):
            return False
        weapon = self.skirmish.melee_weapon(figure)
        if figure.side == self.side and weapon and not (self.must_flee or figure.is_wizard):
            return True
        is_strong = values.mean_damage(figure, weapon) >= FIGHTERS_DAMAGE
        return is_strong and not self.skirmish.wields(figure, "staff")

    @cached_property
    def fighters(self) -> list[Figure]:
        return [friend for friend in self.friends if self.is_fighter(friend)]

    @cached_property
    def vulnerable(self) -> list[Figure]:
        """The archers, wizards and weaklings whom the fighters should shield."""
        return [friend for friend in self.friends if not self.is_fighter(friend)]

    def harm(self, attack: Attack) -> int:
        """The points that an attack is expected to take from its target, less the risk to friends."""
        stops = sum(amount for _, amount in attack.protection)
        share = values.expected_loss(attack.chance, attack.damage, stops, attack.target, attack.least)
        points = self.worth(attack.target) * share
        for other, to_miss in reversed(attack.in_the_way):
            passes = likelihood(to_miss)
            stops = sum(amount for _, amount in wounds.protection(self.skirmish, other))
            share = values.expected_loss(to_miss, attack.damage, stops, other, attack.least)
            stray = self.worth(other) * share
            sign = -1 if other.side == attack.figure.side else 1
            points = (points * passes + sign * stray * (WHOLE - passes) * BYSTANDER_PERCENT // 100) // WHOLE
        return points // WHOLE

    def harm_by(self, figure: Figure, target: Figure, arc: Arc = "front") -> int:
        """The points that a figure's weapon would take from a target, wherever the two may meet."""
        key = (figure.id, target.id, arc)
        if key not in self._harms:
            skirmish, weapon = self.skirmish, self.skirmish.weapon(figure)
            source = neighbours(target.hex)[(target.facing + _TURNS[arc]) % 6]
            flanking = attacks.flanking(target, source)
            chance = attacks.to_hit(skirmish, figure, target, "", flanking, can_fumble=False)
            stops = sum(amount for _, amount in wounds.protection(skirmish, target, source))
            share = values.expected_loss(chance, weapon.damage if weapon else _FISTS, stops, target)
            self._harms[key] = self.worth(target) * share // WHOLE
        return self._harms[key]

    def fall(self, figure: Figure, dice: int = 3) -> int:
        """The points that a figure stands to lose when it must roll to hold on at a brink."""
        slips = WHOLE - likelihood(against_dx(self.skirmish, figure, dice=dice))
        return self.worth(figure) * slips // WHOLE

    def burn(self, figure: Figure, heat: int) -> int:
        """The points that a fire takes from a figure."""
        if figure.is_fireproof:
            return 0
        damage = heat - sum(amount for _, amount in wounds.protection(self.skirmish, figure))
        return self.worth(figure) * values.loss(damage, figure.st_left, wounds.thresholds(figure)) // WHOLE

    def can_see(self, figure: Figure, start: Hex, end: Hex) -> bool:
        """Whether a figure could aim from one hex at another."""
        return bool(self.skirmish.ground.lines(start, end))

    def crowd(self, figure: Figure) -> frozenset[Hex]:
        """The hexes that others will not have left when a figure comes to them."""
        held = (friend for friend in self.friends if friend.id != figure.id and self.beside(friend.hex))
        return frozenset(hex for other in (*held, *self.enemies) for hex in other.hexes)

    def beside(self, hex: Hex) -> list[Figure]:
        """The enemies next to a hex."""
        return self._beside.get(hex, [])

    @cached_property
    def _beside(self) -> dict[Hex, list[Figure]]:
        found: dict[Hex, list[Figure]] = {}
        for enemy in self.enemies:
            for hex in dict.fromkeys(to for own in enemy.hexes for to, _ in self.skirmish.ground.exits(own)):
                found.setdefault(hex, []).append(enemy)
        return found
