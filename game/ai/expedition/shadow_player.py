"""Leading the Shadow: what to muster and where, and when to strike."""

from typing import Any

from game.ai.expedition.fight_estimate import peril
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
from game.rules.view import View

_SOON = 45  # tenths of a watch: a warband mustered for a later meeting would go home first
_AT_HAND = 20
_WORTHY = 60  # the peril at which an attack need not wait for help
_COLD = 3  # watches, after which a trail is worth some scouts


class ShadowPlayer:
    def __init__(self, view: View[Any], doctrine: Weights, seed: int) -> None:
        self.view, self.doctrine, self.seed = view, doctrine, seed
        self.position: Expedition = view.position
        self.scenario: ExpeditionScenario = view.scenario
        self.horde = self.position.horde
        self.scent = Tracker(self.position)

    def advise(self) -> Advice:
        """An attack ends the watch, so it comes last."""
        if advice := self._muster():
            return advice
        ready = {id: warbands.destinations(self.position, self.horde.band(id)) for id in self.view.actors()}
        prey = self._prey()
        strikers = [self.horde.band(id) for id, hexes in ready.items() if self._strike(id, hexes, prey)]
        striker = max(strikers, key=lambda band: self._peril([band]), default=None)
        if striker and not self._is_time(striker, ready):
            striker = None
        for id, hexes in ready.items():
            band = self.horde.band(id)
            if band is not striker and (advice := self._move(band, hexes, is_striking=striker is not None)):
                return advice
        if striker and (to := self._strike(striker.id, ready[striker.id], prey)):
            return Advice(do.Prowl(striker.id, to), "Fall on them: they are within reach.")
        return Advice(do.EndWatch(), "Wait: nothing is gained by stirring.")

    def _peril(self, bands: list[Warband]) -> int:
        heroes = (hero for hero in self.scenario.heroes if hero.id not in self.position.state.fallen)
        return peril(self.scenario, (foe for band in bands for foe in band.foes), heroes)

    def _blur(self, *key: object) -> int:
        return draw(self.doctrine.blur + 1, self.seed, self.position.state.turn, *key)

    # Mustering

    def _muster(self) -> Advice | None:
        kinds, coins = self.scenario.kinds, self.horde.coins
        is_cold = self.position.state.turn - self.horde.trail[-1].watch >= _COLD
        has_scouts = any(kinds[band.kind].is_shy for band in self.horde.bands)
        is_rich = coins + 3 > self.scenario.purse
        options = []
        for action in (action for action in self.view.actions() if isinstance(action, do.Muster)):
            kind = kinds[action.kind]
            delay = self.scent.delay(self.scenario.heart_of(action.lair), kind.move, wait=1)
            if kind.is_shy:
                is_wanted = is_cold and not has_scouts and coins >= 3 * kind.cost
            else:
                is_wanted = delay <= _SOON or (is_rich and kind.move > 0 and delay <= NEVER)
            if is_wanted:
                threat = peril(self.scenario, kind.foes, self.scenario.heroes)
                options.append((min(threat, 200) - 2 * delay + self._blur(action.kind, action.lair), action))
        if not options:
            return None
        action = max(options, key=lambda scored: scored[0])[1]
        if kinds[action.kind].is_shy:
            return Advice(action, "Send out scouts: the trail has gone cold.")
        if self.doctrine.saves and not is_rich and self._would_save(action.kind):
            return None
        return Advice(action, "Muster here: it lies in the Company’s way.")

    def _would_save(self, id: str) -> bool:
        """A weak warband is bought only to join another, unless the Company is near its aim."""
        kinds = self.scenario.kinds
        has_fellow = any(
            not kinds[band.kind].is_shy and self.scent.delay(band.hex, 3) <= _SOON
            for band in self.horde.bands
        )
        is_late = all(len(path) <= 16 for _, path in self.scent.ways) and bool(self.scenario.exit)
        return not (
            has_fellow or is_late or peril(self.scenario, kinds[id].foes, self.scenario.heroes) >= _WORTHY
        )

    # Moving

    def _prey(self) -> Hex | None:
        """Where the Company is, if it has been seen or heard in this watch."""
        trace = self.horde.trail[-1]
        is_fresh = trace.how == "heard" and trace.watch == self.position.state.turn
        if is_fresh and any(
            self.scenario.ground.distance(trace.hex, band.hex) <= 1 for band in self.horde.bands
        ):
            is_fresh = False
        return self.horde.quarry or (trace.hex if is_fresh else None)

    def _strike(self, id: str, hexes: list[Hex], prey: Hex | None) -> Hex | None:
        """The hex to which a warband must be sent to attack."""
        if prey is None or self.scenario.kinds[self.horde.band(id).kind].is_shy:
            return None
        return next((hex for hex in (prey, *self.scenario.ground.exits[prey]) if hex in hexes), None)

    def _is_time(self, striker: Warband, ready: dict[str, list[Hex]]) -> bool:
        """It waits only if it stands in the Company's way, and help is a watch or two off."""
        prey = self._prey()
        assert prey
        away = self.scenario.ground.within(prey)
        fighters = [
            band
            for band in self.horde.bands
            if band is not striker and not self.scenario.kinds[band.kind].is_shy
        ]
        joining = [
            band
            for band in fighters
            if min(away[hex] for hex in (band.hex, *ready.get(band.id, ()))) <= JOINING
        ]
        is_help_coming = any(
            band not in joining and self.scent.delay(band.hex, 3) <= _AT_HAND for band in fighters
        )
        is_ahead = any(striker.hex in path for _, path in self.scent.ways)
        is_weak = self._peril([striker, *joining]) < _WORTHY
        return not (self.doctrine.masses and is_weak and is_help_coming and is_ahead)

    def _move(self, band: Warband, hexes: list[Hex], *, is_striking: bool) -> Advice | None:
        ground, prey, kind = self.scenario.ground, self._prey(), self.scenario.kinds[band.kind]

        def lateness(hex: Hex) -> int:
            if is_striking and prey and ground.distance(prey, hex) <= JOINING:
                return -100
            away = min(ground.distance(self.horde.trail[-1].hex, hex), 2 * kind.earshot)
            return (
                self.scent.delay(hex, kind.move) + 2 * away + (0 if hex == band.hex else self._blur(hex) // 2)
            )

        apart = [hex for hex in hexes if prey is None or ground.distance(prey, hex) > 1]
        to = min([band.hex, *apart], key=lateness)
        if to == band.hex:
            return None
        reason = (
            "Close in, to join the attack."
            if lateness(to) < 0
            else "Head them off: this is their likeliest way."
        )
        return Advice(do.Prowl(band.id, to), reason)
