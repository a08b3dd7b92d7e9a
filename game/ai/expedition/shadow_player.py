"""The computer as the Shadow: what to muster and where, and when to attack."""

from functools import cached_property
from typing import Any

from game.ai.expedition.fight_estimate import threat_of
from game.ai.expedition.plan_words import describe_shadow
from game.ai.expedition.tracking import NEVER, Tracker
from game.ai.expedition.weights import Weights
from game.ai.player import Advice
from game.rules.dice import draw
from game.rules.expedition import actions as do
from game.rules.expedition import warbands
from game.rules.expedition.contact import JOINING
from game.rules.expedition.position import Expedition, Warband
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex
from game.rules.intention import Intention
from game.rules.view import View

_SOON = 45  # tenths of a watch: a warband mustered for a later meeting would go home first
_VERY_SOON = 20
_COLD = 3  # watches, after which a trail is worth some scouts


class ShadowPlayer:
    def __init__(self, view: View[Any], weights: Weights, seed: int) -> None:
        self.view, self.weights, self.seed = view, weights, seed
        self.position: Expedition = view.position
        self.scenario: ExpeditionScenario = view.scenario
        self.horde = self.position.horde
        self.fighters = [band for band in self.horde.bands if not self.scenario.kinds[band.kind].is_shy]
        self.heroes = [hero for hero in self.position.company if hero.id not in self.position.state.fallen]
        self.tracker = Tracker(self.position)

    def advise(self) -> Advice:
        """The plan is told with the first order of a watch."""
        is_first = not (self.horde.has_mustered or any(band.has_moved for band in self.horde.bands))
        return self._order()._replace(intention=self.intention() if is_first else None)

    def intention(self) -> Intention:
        best = self._best_muster
        return describe_shadow(self.tracker, self.fighters, self._saves_for(best.kind) if best else "")

    def _order(self) -> Advice:
        """An attack ends the watch, so it comes last."""
        if advice := self._muster():
            return advice
        ready = {id: warbands.destinations(self.position, self.horde.band(id)) for id in self.view.actors()}
        target = self._target()
        strikers = [self.horde.band(id) for id, hexes in ready.items() if self._strike(id, hexes, target)]
        striker = max(strikers, key=lambda band: self._threat([band]), default=None)
        if striker and not self._should_attack(striker, ready):
            striker = None
        for id, hexes in ready.items():
            band = self.horde.band(id)
            if band is not striker and (advice := self._move(band, hexes, is_striking=striker is not None)):
                return advice
        if striker and (to := self._strike(striker.id, ready[striker.id], target)):
            return Advice(do.Prowl(striker.id, to), "Fall on them: they are within reach.")
        return Advice(do.EndWatch(), "Wait: nothing is gained by stirring.")

    def _threat(self, bands: list[Warband]) -> int:
        return threat_of(self.scenario, (foe for band in bands for foe in band.foes), self.heroes)

    def _error(self, *key: object) -> int:
        return draw(self.weights.max_error + 1, self.seed, self.position.state.turn, *key)

    # Mustering

    def musters(self) -> list[do.Muster]:
        return [action for action in self.view.actions() if isinstance(action, do.Muster)]

    @cached_property
    def _best_muster(self) -> do.Muster | None:
        """Of those that can be paid for. A kind that the heroes have already met counts for less."""
        kinds, coins = self.scenario.kinds, self.horde.coins
        is_cold = self.position.state.turn - self.horde.trail[-1].watch >= _COLD
        has_scouts = any(kinds[band.kind].is_shy for band in self.horde.bands)
        is_rich = coins + 3 > self.scenario.purse
        options = []
        for action in self.musters():
            kind = kinds[action.kind]
            delay = self.tracker.delay(self.scenario.main_hex(action.lair), kind.move, wait=1)
            if kind.is_shy:
                is_wanted = is_cold and not has_scouts and coins >= 3 * kind.cost
            else:
                is_wanted = delay <= self.weights.musters_within or (
                    is_rich and kind.move > 0 and delay <= NEVER
                )
            if is_wanted:
                used = [*self.horde.beaten, *(band.kind for band in self.horde.bands)].count(action.kind)
                worth = (
                    min(threat_of(self.scenario, kind.foes, self.heroes), 200) - self.weights.variety * used
                )
                options.append((worth - 2 * delay + self._error(action.kind, action.lair), action))
        return max(options, key=lambda scored: scored[0])[1] if options else None

    def _muster(self) -> Advice | None:
        if not (action := self._best_muster) or self._saves_for(action.kind):
            return None
        if self.scenario.kinds[action.kind].is_shy:
            return Advice(action, "Send out scouts: the trail has gone cold.")
        return Advice(action, "Muster here: it lies in the Company’s way.")

    def _saves_for(self, id: str) -> str:
        """A stronger kind that is worth waiting for, if any.

        A weak warband is bought only to join another, unless the Company is near its aim.
        """
        scenario, kinds = self.scenario, self.scenario.kinds
        has_support = any(self.tracker.delay(band.hex, 3) <= _SOON for band in self.fighters)
        is_late = all(len(path) <= 16 for _, path in self.tracker.paths) and bool(scenario.exit)
        is_strong = threat_of(scenario, kinds[id].foes, self.heroes) >= self.weights.strong_enough
        is_rich = self.horde.coins + 3 > scenario.purse
        if not self.weights.saves or kinds[id].is_shy or has_support or is_late or is_strong or is_rich:
            return ""
        dearer = (
            other
            for other, kind in kinds.items()
            if kind.move and self.horde.coins < kind.cost <= scenario.purse
        )
        return min(dearer, key=lambda other: kinds[other].cost, default="")

    # Moving

    def _target(self) -> Hex | None:
        """Where the Company is, if it has been seen or heard in this watch."""
        trace = self.horde.trail[-1]
        is_fresh = trace.how == "heard" and trace.watch == self.position.state.turn
        distances = (self.position.ground.distance(trace.hex, band.hex) for band in self.horde.bands)
        is_likely = is_fresh and all(steps > 1 for steps in distances)
        return self.horde.quarry or (trace.hex if is_likely else None)

    def _strike(self, id: str, hexes: list[Hex], target: Hex | None) -> Hex | None:
        """The hex to which a warband must be sent to attack."""
        if target is None or self.scenario.kinds[self.horde.band(id).kind].is_shy:
            return None
        return next((hex for hex in (target, *self.position.ground.exits[target]) if hex in hexes), None)

    def _should_attack(self, striker: Warband, ready: dict[str, list[Hex]]) -> bool:
        """It waits only if it stands in the Company's way, and help is a watch or two off."""
        target = self._target()
        assert target
        away = self.position.ground.within(target)
        others = [band for band in self.fighters if band is not striker]
        nearest = {band.id: min(away[hex] for hex in (band.hex, *ready.get(band.id, ()))) for band in others}
        joining = [band for band in others if nearest[band.id] <= JOINING]
        delays = (self.tracker.delay(band.hex, 3) for band in others if band not in joining)
        is_help_coming = any(delay <= _VERY_SOON for delay in delays)
        is_ahead = any(striker.hex in path for _, path in self.tracker.paths)
        is_weak = self._threat([striker, *joining]) < self.weights.strong_enough
        return not (self.weights.masses and is_weak and is_help_coming and is_ahead)

    def _move(self, band: Warband, hexes: list[Hex], *, is_striking: bool) -> Advice | None:
        ground, target, kind = self.position.ground, self._target(), self.scenario.kinds[band.kind]

        def lateness(hex: Hex) -> int:
            if is_striking and target and ground.distance(target, hex) <= JOINING:
                return -100
            away = min(ground.distance(self.horde.trail[-1].hex, hex), 2 * kind.earshot)
            error = 0 if hex == band.hex else self._error(hex) // 2
            return self.tracker.delay(hex, kind.move) + 2 * away + error

        apart = [hex for hex in hexes if target is None or ground.distance(target, hex) > 1]
        to = min([band.hex, *apart], key=lateness)
        if to == band.hex:
            return None
        if lateness(to) < 0:
            return Advice(do.Prowl(band.id, to), "Close in, to join the attack.")
        return Advice(do.Prowl(band.id, to), "Head them off: this is their likeliest way.")
