"""Chooses a side's plan from the position, and works out the place or the quarry that the plan needs."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from game.ai.skirmish import strength
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.chokepoints import FAR, Routes
from game.ai.skirmish.lines import Line, best_line
from game.rules.hexes import Hex
from game.rules.skirmish import victory
from game.rules.skirmish.figures import Figure

Tactic = Literal["attack", "hunt", "stand-off", "hold", "bar-exit", "hold-door", "run", "withdraw"]

# Odds, in percent, at which a side gives up, looks for a narrow place, fights rather than runs, and mops up.
HOPELESS, HARD, GOOD, SURE = 22, 130, 150, 600
BRUSHED_ASIDE = 400  # the odds against those in the way, from which fugitives simply run
WEAKLING = 65  # percent of the toughness of the rest, below which a quarry is worth hunting
# Percentages of the enemy's missile damage: from which it pays to stand off, and which nobody stands under.
BETTER_SHOTS, OUTSHOT = 105, 200
TELLING_FIRE = 20  # turns: shooting that would take longer to bring the enemy down is not worth waiting for
PATIENCE, NEAR = 2, 4  # until this turn, a side that must get out waits at a line for enemies this close
AT_HAND = 2  # nobody leaves a fight for a line further off than this
SPARE_TURNS = 2  # that fugitives allow themselves, beyond the walk to the exit


class Plan:
    """`tactic` is the side's own choice unless one is given. One that lacks its means comes to an attack."""

    def __init__(self, assessment: Assessment, tactic: Tactic | None = None) -> None:
        self.assessment, self.skirmish = assessment, assessment.skirmish
        self.routes = Routes(self.skirmish)
        self._given = tactic

    @cached_property
    def tactic(self) -> Tactic:
        if self.assessment.must_flee and self.routes.is_locked:
            return "hold-door"
        if self._given:
            return self._given if self._has_means(self._given) else "attack"
        return next(self.tactics())

    def _has_means(self, tactic: Tactic) -> bool:
        assessment = self.assessment
        match tactic:
            case "hold" | "bar-exit":
                return self.line_for(tactic) is not None
            case "run":
                return assessment.must_flee
            case "withdraw":
                return bool(self.retreat)
            case "stand-off":
                return bool(self.shooters and assessment.enemies)
        return tactic != "hold-door"

    def tactics(self) -> Iterator[Tactic]:
        """Those that suit the position, the likeliest first."""
        assessment = self.assessment
        if assessment.must_flee and self.routes.is_locked:
            yield "hold-door"
            return
        if not assessment.weights.is_skilled:
            yield "withdraw" if self._is_lost else "run" if assessment.must_flee else "attack"
            return
        if self._is_lost:
            yield "withdraw"
        if assessment.must_flee and self._should_run:
            yield "run"
            return
        if any(side.wins_by_taking for side in self.skirmish.scenario.sides):
            yield "attack"
            return
        if assessment.must_hunt and self._should_bar:
            yield "bar-exit"
        if self._should_hold:
            yield "hold"
        if self._should_stand_off:
            yield "stand-off"
        if self._has_weak_quarry:
            yield "hunt"
        yield "attack"
        if not self._has_weak_quarry:
            yield "hunt"

    # The forces

    @cached_property
    def coming(self) -> list[Figure]:
        """The figures of both sides that are still to arrive."""
        waiting = (self.skirmish.scenario.roster[id] for id in self.skirmish.state.waiting)
        return [figure for figure in waiting if not self.skirmish.awaits_story(figure.name)]

    @cached_property
    def all_enemies(self) -> list[Figure]:
        return [
            *self.assessment.enemies,
            *(figure for figure in self.coming if figure.side != self.assessment.side),
        ]

    @cached_property
    def all_friends(self) -> list[Figure]:
        return [
            *self.assessment.friends,
            *(figure for figure in self.coming if figure.side == self.assessment.side),
        ]

    @cached_property
    def odds(self) -> int:
        """In a fight to the finish, as a percentage."""
        return strength.odds(self.skirmish, self.all_friends, self.all_enemies)

    @cached_property
    def walkers(self) -> list[Figure]:
        """The enemies that can come after the side."""
        return [enemy for enemy in self.assessment.enemies if not enemy.is_aquatic]

    @cached_property
    def is_joined(self) -> bool:
        """Whether the sides have come to blows."""
        return any(self.assessment.within_reach(friend, friend.hex) for friend in self.assessment.friends)

    @property
    def turns_left(self) -> int:
        return self.skirmish.scenario.turns - self.skirmish.state.turn

    @property
    def _can_wait(self) -> bool:
        """Time is on the side of those who bar an exit. Anyone else waits a third of the game at most."""
        return self.assessment.must_hunt or 3 * self.skirmish.state.turn <= self.skirmish.scenario.turns

    # Leaving

    @property
    def retreat(self) -> tuple[Hex, ...]:
        return self.skirmish.scenario.retreats[self.assessment.side]

    @cached_property
    def _is_lost(self) -> bool:
        """Whether to save what is left. A side that has begun to withdraw goes on, unless it is winning."""
        assessment, skirmish = self.assessment, self.skirmish
        if not self.retreat:
            return False
        if victory.withdrawn(skirmish, assessment.side):
            return self.odds < GOOD
        if not assessment.must_flee:
            return self.odds < HOPELESS
        if self.routes.needed <= 0:
            return False
        if self._turns_to_exit > self.turns_left + 1:
            return self.odds < SURE
        has_none_to_spare = len(self.routes.fugitives) <= self.routes.needed
        return self.odds < HOPELESS * (1 + has_none_to_spare) and not self._can_brush_past

    @cached_property
    def _turns_to_exit(self) -> int:
        """Until enough could be out, if nobody stood in the way."""
        routes = self.routes
        turns = sorted(-(-routes.exit_distance(figure) // max(1, figure.ma)) for figure in routes.fugitives)
        return turns[: max(1, routes.needed)][-1] if turns else 0

    @cached_property
    def _in_the_way(self) -> list[Figure]:
        """The enemies on foot that are nearer to the exit than the last of those who must get out."""
        routes = self.routes
        last = max(map(routes.exit_distance, routes.fugitives[: max(1, routes.needed)]), default=0)
        return [enemy for enemy in self.walkers if routes.exit_distance(enemy) <= last]

    @cached_property
    def _can_brush_past(self) -> bool:
        odds = strength.odds(self.skirmish, self.assessment.friends, self._in_the_way)
        return odds >= BRUSHED_ASIDE and 2 * len(self._in_the_way) <= len(self.walkers)

    @cached_property
    def _should_run(self) -> bool:
        """Rather than beat the enemy first, which a side with no retreat risks only when sure."""
        is_due = any(enemy.arrives > self.skirmish.state.turn + 1 for enemy in self.all_enemies)
        is_late = self._turns_to_exit + SPARE_TURNS > self.turns_left
        if is_due or is_late or self.skirmish.state.escaped:
            return True
        if not self.walkers:
            return not (self.is_joined and self.odds >= GOOD)
        if not self.retreat:
            return self.odds < SURE
        friends = self.assessment.friends
        is_melee = 3 * sum(bool(self.assessment.beside(friend.hex)) for friend in friends) > len(friends)
        if self.odds >= SURE or (self.odds >= GOOD and is_melee and self._turns_to_exit > 1):
            return False
        return self._can_brush_past

    @cached_property
    def could_slip_away(self) -> bool:
        """Whether the enemy is making for an exit, and most of the side is behind it."""
        routes, friends = self.routes, self.assessment.friends
        if routes.is_locked or not routes.fugitives:
            return False
        is_within_reach = routes.unopposed.get(routes.fugitives[0].hex, FAR) <= routes.fugitives[0].ma
        return is_within_reach or 2 * sum(map(self.is_ahead, friends)) <= len(friends)

    # Holding a line

    def line_for(self, tactic: Tactic) -> Line | None:
        return self._exit_line if tactic == "bar-exit" else self._own_line

    @cached_property
    def guards(self) -> list[Figure]:
        """The fighters who can man the line."""
        return [friend for friend in self.assessment.fighters if not friend.is_aquatic]

    def is_ahead(self, figure: Figure) -> bool:
        """Whether it is nearer to the exit than any fugitive is."""
        routes = self.routes
        return bool(routes.fugitives) and routes.exit_distance(figure) < routes.exit_distance(
            routes.fugitives[0]
        )

    @cached_property
    def blockers_of_exit(self) -> list[Figure]:
        return list(filter(self.is_ahead, self.guards))

    @cached_property
    def _exit_line(self) -> Line | None:
        routes = self.routes
        if not self.assessment.must_hunt or routes.is_locked:
            return None
        return best_line(routes, routes.fugitives, routes.exits, self.blockers_of_exit)

    @cached_property
    def _own_line(self) -> Line | None:
        if not (self.walkers and self.guards):
            return None
        near = self.routes.distances_from(self.walkers)
        rearmost = max(self.assessment.friends, key=lambda friend: near.get(friend.hex, 0))
        return best_line(self.routes, self.walkers, self.retreat or (rearmost.hex,), self.guards)

    @cached_property
    def _should_bar(self) -> bool:
        line = self._exit_line
        if line is None or (self.is_joined and line.depth > AT_HAND):
            return False
        is_help_near = len(self.all_friends) > 2 * len(self.blockers_of_exit)
        odds = strength.odds(self.skirmish, self.blockers_of_exit, self.assessment.enemies)
        return odds < HARD and (is_help_near or not self._is_under_fire)

    @cached_property
    def _should_hold(self) -> bool:
        assessment = self.assessment
        is_outnumbered = len(self.walkers) > len(assessment.friends) and self.odds < SURE
        if assessment.must_hunt or not is_outnumbered or (line := self._own_line) is None:
            return False
        is_pressed = line.depth <= 1 and 2 * self.turns_left >= self.skirmish.scenario.turns
        patience = PATIENCE if line.depth <= NEAR else 1
        is_early = self.skirmish.state.turn <= patience if assessment.must_flee else self._can_wait
        return (is_pressed or is_early) and not self._is_under_fire

    # Shooting

    @cached_property
    def shooters(self) -> list[Figure]:
        return [friend for friend in self.assessment.friends if self.assessment.is_archer(friend)]

    @cached_property
    def _fire(self) -> tuple[int, int]:
        """The side's missile damage in a turn, and the enemy's."""
        friends, enemies = self.assessment.friends, self.assessment.enemies
        ours = strength.offence(self.skirmish, friends, enemies, at_range=True)
        return ours, strength.offence(self.skirmish, enemies, friends, at_range=True)

    @cached_property
    def _is_under_fire(self) -> bool:
        """Whether to stand still is to be shot down by archers who have the better of it."""
        assessment, (ours, theirs) = self.assessment, self._fire
        archers = filter(assessment.is_archer, assessment.enemies)
        return 100 * theirs > OUTSHOT * ours and any(
            self.skirmish.ground.lines(archer.hex, guard.hex) for archer in archers for guard in self.guards
        )

    @cached_property
    def _should_stand_off(self) -> bool:
        assessment, (ours, theirs) = self.assessment, self._fire
        needed = OUTSHOT if assessment.must_flee else BETTER_SHOTS
        if not (self.shooters and self._can_wait) or 100 * ours <= needed * theirs:
            return False
        if self.is_joined and (assessment.must_flee or assessment.must_hunt):
            return False
        if ours * TELLING_FIRE < 100 * strength.vigour(assessment.enemies):
            return False
        return any(
            self.skirmish.ground.lines(archer.hex, enemy.hex)
            for archer in self.shooters
            for enemy in assessment.enemies
        )

    # Hunting

    @cached_property
    def quarry(self) -> list[Figure]:
        """The enemies whose fall would win the fight at least cost, or else the weakest third."""
        skirmish, routes = self.skirmish, self.routes
        real = [enemy for enemy in self.assessment.enemies if not enemy.maker]
        weakest = sorted(real, key=lambda enemy: strength.toughness(skirmish, enemy))
        count = len(routes.fugitives) - routes.needed + 1 if self.assessment.must_hunt else len(real) // 3
        vital = [enemy for enemy in real if enemy.must_survive or "ring" in enemy.abilities]
        return [*vital, *(enemy for enemy in weakest[: max(1, count)] if enemy not in vital)]

    @cached_property
    def _has_weak_quarry(self) -> bool:
        skirmish, quarry = self.skirmish, self.quarry
        if any(enemy.must_survive for enemy in quarry):
            return True
        rest = [enemy for enemy in self.assessment.enemies if enemy not in quarry]
        if not (self.assessment.must_hunt and quarry and rest):
            return False
        weak, strong = (
            sum(strength.toughness(skirmish, enemy) for enemy in part) // len(part) for part in (quarry, rest)
        )
        return 100 * weak <= WEAKLING * strong
