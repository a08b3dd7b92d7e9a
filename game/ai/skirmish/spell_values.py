"""Scores each spell, net of the ST that it costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.attack_values import odds, urgency
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, distance
from game.rules.skirmish import missiles, spell_casting, wounds
from game.rules.skirmish.actions import Cast, Release
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.spells import BRIDGE_COST, CREATION_RANGE, MOST_POWER, SPELLS

ST_PRICE = 500  # a point of ST costs this, over the ST that the wizard has to spare and two more
KEEPERS_MARGIN = 4  # the ST that the keeper of a bridge holds back against arrows
TARGETS = 4  # how many of the nearest enemies are weighed
CREATURE = 520
CREATURE_RANGE = 9
# How often each spell is picked to bring a creature, so that the enemy cannot know which it faces.
BLUFFS = {"illusion": 6, "summon-wolf": 2, "image": 2}
WOLF_KEEP = 3  # the ST to spare, beyond its cost, without which no real wolf is called
# Percentages of one blow by, or at, the figure that a spell falls on.
TRIPPED, DISARMED, BLURRED, STONY, DAZZLED = 220, 170, 110, 130, 60
DAZZLED_FRIENDS = 2  # friends who are not yet fighting soon will be, so their blows count double
WALLED = 150  # percent of a blow by each enemy that a wall shuts out
WALL_RANGE = 6


class SpellValues:
    """One wizard's spells, from where it stands."""

    def __init__(self, planner: GoalPlanner, wizard: Figure, *, may_turn: bool = False) -> None:
        self.planner, self.assessment, self.skirmish = planner, planner.assessment, planner.skirmish
        self.wizard, self.may_turn = wizard, may_turn
        self.spare = spare_st(planner, wizard)
        self.price = ST_PRICE // (max(0, self.spare) + 2) if self.assessment.weights.is_skilled else 0

    def choices(self) -> Iterator[Choice]:
        skirmish, wizard = self.skirmish, self.wizard
        if self.spare <= 0:
            return
        seen = [enemy for enemy in self.assessment.enemies if missiles.is_in_sight(skirmish, wizard, enemy)]
        seen = sorted(seen, key=lambda enemy: distance(wizard.hex, enemy.hex))[:TARGETS]
        for enemy in seen:
            placed = replace(wizard, facing=bearing(wizard.hex, enemy.hex)) if self.may_turn else wizard
            yield from self._bolts(placed, enemy)
            if self.assessment.weights.is_skilled:
                yield from self._hostile_spells(placed, enemy)
        if self.assessment.weights.is_skilled:
            yield from self._charms()
            yield from self._dazzle()
            yield from self._wall()
            if seen and distance(wizard.hex, seen[0].hex) <= CREATURE_RANGE:
                yield from self._creature(seen[0])

    def _can(self, wizard: Figure, cast: Cast) -> bool:
        skirmish = self.skirmish
        is_for_itself = cast.target == wizard.id and bool(engagers(skirmish, wizard))
        spare = self.spare - KEEPERS_MARGIN * (_is_keeper(self.planner, wizard) and not is_for_itself)
        is_legal = not spell_casting.cast_fault(skirmish, wizard, cast)
        return is_legal and spell_casting.cost(skirmish, cast) <= spare

    def _weigh(self, wizard: Figure, cast: Cast, gain: int, reason: str, st: int = 0) -> Iterator[Choice]:
        """A spell that is no missile, if it can be cast. `st` stands in for its cost."""
        if gain > 0 and self._can(wizard, cast):
            works = likelihood(spell_casting.casting_chance(self.skirmish, wizard, cast))
            net = gain - self.price * (st or spell_casting.cost(self.skirmish, cast))
            value = (works * net - (WHOLE - works) * self.price * spell_casting.FAILURE_COST) // WHOLE
            yield Choice(value, cast, f"{wizard.name} {reason}.")

    def _bolts(self, wizard: Figure, enemy: Figure) -> Iterator[Choice]:
        known = [SPELLS[id] for id in wizard.spells if SPELLS[id].kind == "missile"]
        if not known:
            return
        spell = max(known, key=lambda spell: spell.damage.plus)
        for power in range(1, MOST_POWER + 1):
            cast = Cast(wizard.id, spell.id, enemy.id, None, power)
            if self._can(wizard, cast):
                attack = spell_casting.bolt(self.skirmish, wizard, cast)
                value = self.assessment.harm(attack) * urgency(self.planner, enemy) // 100
                reason = f"{wizard.name} casts {spell.name} at {enemy.name}: {odds(attack)}."
                yield Choice(value - self.price * power, cast, reason)

    def _hostile_spells(self, wizard: Figure, enemy: Figure) -> Iterator[Choice]:
        assessment, threat, id = self.assessment, self.assessment.threat(enemy), wizard.id
        if enemy.is_down:
            return
        fall = assessment.fall(enemy, 4) if self.skirmish.ground.brinks(enemy.hex) else 0
        gain, end = threat * TRIPPED // 100 + fall, "over the brink" if fall else "before it can strike"
        yield from self._weigh(wizard, Cast(id, "trip", enemy.id), gain, f"trips {enemy.name} {end}")
        gain = threat * DISARMED // 100 * bool(enemy.weapon)
        yield from self._weigh(wizard, Cast(id, "drop-weapon", enemy.id), gain, f"disarms {enemy.name}")
        gain = assessment.burn(enemy, wounds.FIRE_IN_STAYING) * bool(engagers(self.skirmish, enemy))
        cast = Cast(id, "fire", "", enemy.hex)
        yield from self._weigh(wizard, cast, gain, f"lights a fire under {enemy.name}")

    def _charms(self) -> Iterator[Choice]:
        assessment, wizard = self.assessment, self.wizard
        for friend in assessment.friends:
            blows = pressure(self.assessment, friend)
            for id, percent in (("blur", BLURRED), ("stone-flesh", STONY)) if not friend.maker else ():
                spell = SPELLS[id]
                reason = f"casts {spell.name} on {friend.name}, who is hard pressed"
                cast, gain = Cast(wizard.id, id, friend.id), blows * percent // 100
                yield from self._weigh(wizard, cast, gain, reason, spell.cost + spell.upkeep)

    def _dazzle(self) -> Iterator[Choice]:
        """It blinds friends too, so it pays only when the enemy has far more blows to lose."""
        assessment = self.assessment
        active = (enchantment.spell for enchantment in self.skirmish.state.enchantments)
        if "dazzle" not in self.wizard.spells or "dazzle" in active:
            return
        theirs = sum(assessment.threat(enemy) for enemy in assessment.enemies)
        ours = sum(
            max(
                (
                    assessment.harm_by(friend, enemy)
                    for enemy in assessment.enemies
                    if distance(friend.hex, enemy.hex) <= 1 + friend.ma // 2
                ),
                default=0,
            )
            for friend in assessment.friends
            if friend.id != self.wizard.id
        )
        gain = (theirs - DAZZLED_FRIENDS * ours) * DAZZLED // 100
        reason = "casts Dazzle: the enemy has more blows to lose by it"
        yield from self._weigh(self.wizard, Cast(self.wizard.id, "dazzle"), gain, reason)

    def _wall(self) -> Iterator[Choice]:
        """Fugitives stop up a narrow place behind the last of them."""
        assessment, routes, wizard = self.assessment, self.planner.routes, self.wizard
        if self.planner.plan.tactic not in ("hold-door", "run") or "wall" not in wizard.spells:
            return
        last = routes.exit_distance(routes.fugitives[-1])
        behind = [enemy for enemy in assessment.enemies if routes.exit_distance(enemy) > last]
        for hex in routes.way_out(min(behind, key=routes.exit_distance).hex) if behind else ():
            if routes.is_narrow(hex) and routes.to_exit.get(hex, 0) > last:
                shut_out = (enemy for enemy in behind if distance(enemy.hex, hex) <= WALL_RANGE)
                gain = sum(assessment.harm_by(enemy, wizard) for enemy in shut_out) * WALLED // 100
                cast = Cast(wizard.id, "wall", "", hex)
                yield from self._weigh(wizard, cast, gain, "walls up the way behind")

    def _creature(self, enemy: Figure) -> Iterator[Choice]:
        """Whether, when and where are settled before the spell is drawn, so that they give nothing away."""
        wizard, top_cost = self.wizard, max(SPELLS[id].cost for id in BLUFFS)
        known = [id for id in BLUFFS if id in wizard.spells]
        spare = self.spare - KEEPERS_MARGIN * _is_keeper(self.planner, wizard)
        if not known or spare < top_cost or (site := self._site(enemy)) is None:
            return
        kept = [id for id in known if not SPELLS[id].upkeep or spare >= top_cost + WOLF_KEEP] or known
        weighted = [id for id in kept for _ in range(BLUFFS[id])]
        spell = weighted[self.assessment.draw(len(weighted), "creature", wizard.id)]
        gain = CREATURE // (1 if known != ["image"] else 3)
        reason = f"casts {SPELLS[spell].name}, to set a wolf on {enemy.name}"
        yield from self._weigh(wizard, Cast(wizard.id, spell, "", site), gain, reason, top_cost)

    def _site(self, enemy: Figure) -> Hex | None:
        """A free hex on the enemy's side of the wizard, and never one that would stop up a narrow way."""
        skirmish, here = self.skirmish, self.wizard.hex
        span, cell = range(-CREATION_RANGE, CREATION_RANGE + 1), skirmish.scenario.board.layout.cell
        around = (Hex(here.q + dq, here.r + dr) for dq in span for dr in span if abs(dq + dr) in span)
        sites = [
            hex
            for hex in sorted(around, key=lambda hex: cell(hex)[::-1])
            if skirmish.is_free(hex)
            and hex not in skirmish.fires
            and skirmish.ground.lines(here, hex)
            and not self.planner.routes.is_narrow(hex)
        ]
        return min(
            sites, key=lambda hex: (abs(distance(hex, enemy.hex) - 2), distance(hex, here)), default=None
        )


def spare_st(planner: GoalPlanner, wizard: Figure) -> int:
    """What a wizard can spend and still be fit to fight, and to break the bridge if that is its task."""
    if not planner.assessment.weights.is_skilled:
        return wizard.st_left - 1
    return wizard.st_left - WEAK_ST - 1 - BRIDGE_COST * _is_keeper(planner, wizard)


def _is_keeper(planner: GoalPlanner, wizard: Figure) -> bool:
    return planner.escape.keeping.keeper is not None and planner.escape.keeping.keeper.id == wizard.id


def pressure(assessment: Assessment, friend: Figure) -> int:
    """The blows at a friend, and at a wizard the arrows too, since archers pick on wizards."""
    skirmish = assessment.skirmish
    archers = (enemy for enemy in assessment.enemies if friend.is_wizard and assessment.is_archer(enemy))
    aiming = (archer for archer in archers if skirmish.ground.lines(archer.hex, friend.hex))
    return sum(assessment.harm_by(foe, friend) for foe in (*engagers(skirmish, friend), *aiming))


def releases(planner: GoalPlanner, wizard: Figure) -> Iterator[Choice]:
    """Charms no longer worth their upkeep. A creature is never let go: that would tell a real one."""
    skirmish = planner.skirmish
    for active in skirmish.state.enchantments:
        if active.caster == wizard.id and SPELLS[active.spell].kind == "charm" and active.until is None:
            subject, spell = skirmish[active.subject], SPELLS[active.spell]
            if spare_st(planner, wizard) <= 0 or not pressure(planner.assessment, subject):
                reason = f"{wizard.name} lets {spell.name} on {subject.name} lapse, to save ST."
                yield Choice(0, Release(wizard.id, active.subject, active.spell), reason)
