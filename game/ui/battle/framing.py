"""Brings the camera to where the player is needed."""

from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.position import Battle
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.ui.battle.controller import Controller
from game.ui.map.map_pane import MapPane

# The zoom that a game opens at, as a hex's radius in interface units: counters must be legible.
_OPENING_ZOOM = (37, 44)


class Framing:
    def __init__(self, pane: MapPane) -> None:
        self._pane = pane
        self._proposal: Action | None = None
        self._phase: object = None  # the one that the camera was last brought to

    def follow(self, battle: Battle, controller: Controller | None, is_queue_running: bool) -> None:
        """Open on the armies, and at each new phase go to what can act if none of it is in view."""
        pane = self._pane
        pane.open_on((unit.hex for unit in battle.state.units.values()), *_OPENING_ZOOM)
        if controller and self._phase != (phase := (battle.clock, controller.phase)):
            is_first = self._phase is None and (pane.view is None or controller.phase == "setup")
            self._phase = phase
            if is_first:  # the enemy's setting up may have drawn the camera away
                pane.camera.frame(map(pane.point, _main_bodies(battle)), *_OPENING_ZOOM)
            hexes = [battle.state.units[id].hex for id in controller.actors]
            seen = [pane.camera.seen.inflate(-1, -1).collidepoint(pane.point(hex)) for hex in hexes]
            if hexes and not (all(seen) if is_first else any(seen)):
                pane.ensure_visible(hexes + controller.targets, 1)
        if controller and (proposal := controller.proposal) != self._proposal:
            self._proposal = proposal
            if proposal and (work := controller.all_aims.get(proposal)):
                # A map that moved between the two clicks on a hex would spoil the second.
                if is_queue_running or not pane.camera.seen.collidepoint(pane.point(work.end)):
                    pane.ensure_visible([work.start, work.end], 1)
            elif proposal and is_queue_running:
                aimed = [proposal.target] if isinstance(proposal, Fire | Melee) else []
                pane.ensure_visible([*controller.stacks, *aimed], 1)


def _main_bodies(battle: Battle) -> list[Hex]:
    """At set-up, where the scenario puts the units that can be moved: an outpost is not worth the view."""
    placed = [unit.hex for unit in battle.scenario.units if unit.area and unit.id in battle.state.units]
    return placed if placed and battle.state.phase == "setup" else [*battle.occupied]
