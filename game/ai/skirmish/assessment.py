"""Cached estimates of a position for the deciding side: figures' roles, worth and expected harm."""

from functools import cached_property

from msgspec.structs import replace

from game.ai.skirmish import values
from game.ai.skirmish.values import WHOLE, likelihood
from game.ai.skirmish.weights import Weights
from game.rules.dice import draw
from game.rules.hexes import Hex, distance, neighbours
from game.rules.skirmish import abilities, attacks, brinks, melee, options, wounds
from game.rules.skirmish.attacks import Attack
from game.rules.skirmish.facing import Arc
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import against_dx
from game.rules.skirmish.weapons import Damage

FIGHTERS_DAMAGE = 24  # a figure whose best blow is less belongs behind the line
FRAIL_ST = 8  # and so does one with no more ST than this
FLOORED = 150  # the share of a figure that is lost with its footing
HUNTERS_CAUTION = 50  # percent: a side that must stop an escape accepts more losses
ARROW = 40  # percent of a shot at the easiest target, which is seldom the one taken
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
        self._casters: dict[str, bool] = {}
        self._roles: dict[str, bool] = {}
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
        """Whether it is a wizard with ST left for spells and nothing in its hands to hinder them."""
        if not figure.is_wizard or figure.st_left <= WEAK_ST + 1:
            return False
        if figure.id not in self._casters:
            afresh = replace(
                figure, was_engaged=False, steps=0, has_acted=False, is_committed=False, posture="upright"
            )
            self._casters[figure.id] = not options.fault(self.skirmish, afresh, "h")
        return self._casters[figure.id]

    def is_precious(self, figure: Figure) -> bool:
        """Whether it is too frail to risk, for what would be lost with it."""
        return (figure.must_survive or "ring" in figure.abilities) and figure.st <= FRAIL_ST

    def is_fighter(self, figure: Figure) -> bool:
        """Whether its place is in the front line."""
        if figure.id not in self._roles:
            self._roles[figure.id] = self._is_fighter(figure)
        return self._roles[figure.id]

    def _is_fighter(self, figure: Figure) -> bool:
        if self.is_caster(figure) or self.is_precious(figure):
            return False
        weapon = self.skirmish.melee_weapon(figure)
        if figure.side == self.side and weapon and not (self.must_flee or figure.is_wizard):
            return True
        is_strong = values.mean_damage(figure, weapon) >= FIGHTERS_DAMAGE and figure.st > FRAIL_ST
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
        if abilities.is_hidden_by_ring(attack.target, attack.figure) and not attack.target.wears_ring:
            points += self.wound(attack.target, abilities.RING_COST) * WHOLE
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
            self._harms[key] = self.harm_from(figure, target, arc)
        return self._harms[key]

    def harm_from(self, figure: Figure, target: Figure, arc: Arc = "front") -> int:
        """The same, worked out afresh, for a figure or a target that is not as it stands."""
        skirmish, weapon = self.skirmish, self.skirmish.weapon(figure)
        source, is_shot = neighbours(target.hex)[(target.facing + _TURNS[arc]) % 6], self.is_archer(figure)
        if is_shot and not target.is_chosen:
            target = replace(target, option=None)
        flanking = attacks.flanking(target, source)
        chance = attacks.to_hit(skirmish, figure, target, "c" * is_shot, flanking, can_fumble=False)
        stops = sum(amount for _, amount in wounds.protection(skirmish, target, source))
        damage = weapon.damage if weapon else _FISTS
        for _, bonus in abilities.damage_bonuses(skirmish, figure, target, stops, not is_shot):
            damage = Damage(damage.dice + bonus.dice, damage.plus + bonus.plus)
        return self.worth(target) * values.expected_loss(chance, damage, stops, target) // WHOLE

    def threat(self, enemy: Figure) -> int:
        """The blow or shot that an enemy is about to give."""
        ground = self.skirmish.ground
        if self.is_archer(enemy):
            near = [friend for friend in self.friends if ground.lines(enemy.hex, friend.hex)]
            return max((self.harm_by(enemy, friend) for friend in near), default=0) * ARROW // 100
        near = [
            friend
            for friend in self.friends
            if distance(enemy.hex, friend.hex) <= melee.reach(self.skirmish, enemy)
            and ground.is_open(enemy.hex, friend.hex)
        ]
        return max((self.harm_by(enemy, friend) for friend in near), default=0)

    def wound(self, figure: Figure, damage: int) -> int:
        """The points that so much damage takes from a figure."""
        return self.worth(figure) * values.loss(damage, figure.st_left, wounds.thresholds(figure)) // WHOLE

    def peril(self, figure: Figure, to: Hex) -> int:
        """The points that a figure loses if it goes over into a hex beside it."""
        brink = brinks.brink_at(self.skirmish, figure, to)
        if brink is None or brink == "chasm":
            return self.worth(figure) * bool(brink)
        damage = brinks.damage(self.skirmish, figure, to)
        hurt = self.wound(figure, 7 * damage.dice // 2 + damage.plus)
        return min(self.worth(figure), hurt + self.worth(figure) * FLOORED // WHOLE)

    def fall(self, figure: Figure, dice: int = 3, away_from: Hex | None = None) -> int:
        """The points that a figure stands to lose if it must roll to hold on at the worst brink beside it."""
        hexes = (
            to
            for to in neighbours(figure.hex)
            if not self.skirmish.ground.touches(figure.hex, to) or to not in self.skirmish.ground.floor
        )
        perils = (
            self.peril(figure, to)
            for to in hexes
            if not self.skirmish.ground.is_solid(to) and (away_from is None or distance(away_from, to) > 1)
        )
        if "hold-fast" in figure.abilities or not (worst := max(perils, default=0)):
            return 0
        return worst * (WHOLE - likelihood(against_dx(self.skirmish, figure, dice=dice))) // WHOLE

    def burn(self, figure: Figure, heat: int) -> int:
        """The points that a fire takes from a figure."""
        if figure.is_fireproof:
            return 0
        return self.wound(
            figure, heat - sum(amount for _, amount in wounds.protection(self.skirmish, figure))
        )

    def crowd(self, figure: Figure) -> frozenset[Hex]:
        """The hexes that others will not have left when a figure comes to them."""
        held = (friend for friend in self.friends if friend.id != figure.id and self.beside(friend.hex))
        return frozenset(hex for other in (*held, *self.enemies) for hex in other.hexes)

    def beside(self, hex: Hex) -> list[Figure]:
        """The enemies next to a hex."""
        return self._beside.get(hex, [])

    def within_reach(self, figure: Figure, hex: Hex) -> list[Figure]:
        """The enemies that a figure might strike from a hex, short of a pole weapon's jab."""
        own = melee.reach(self.skirmish, figure)
        if own == 1 and not self.far_reaching:
            return self.beside(hex)
        return [
            enemy
            for enemy in self.enemies
            if min(distance(hex, part) for part in enemy.hexes) <= max(own, melee.reach(self.skirmish, enemy))
        ]

    @cached_property
    def far_reaching(self) -> list[Figure]:
        return [enemy for enemy in self.enemies if melee.reach(self.skirmish, enemy) > 1]

    @cached_property
    def _beside(self) -> dict[Hex, list[Figure]]:
        found: dict[Hex, list[Figure]] = {}
        is_in_reach = self.skirmish.ground.is_in_reach
        for enemy in self.enemies:
            for hex in dict.fromkeys(
                to for own in enemy.hexes for to in neighbours(own) if is_in_reach(own, to)
            ):
                found.setdefault(hex, []).append(enemy)
        return found
