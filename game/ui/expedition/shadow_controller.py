"""Turns the Shadow's clicks into actions, and remembers the selected warband or kind to muster."""

from collections.abc import Collection
from functools import partial

from game.rules.expedition import action_table, warbands
from game.rules.expedition import actions as do
from game.rules.expedition.position import Expedition, Warband
from game.rules.expedition.text import foes_words
from game.rules.hexes import Hex
from game.rules.refusals import Reason
from game.rules.rule_set import Action
from game.rules.text import counted
from game.ui.expedition import text
from game.ui.expedition.controller import ActionCard, Controller, Plan, Way, towards
from game.ui.play.click_result import ClickResult
from game.ui.play.session import Session


class ShadowController(Controller):
    def __init__(self, session: Session[Expedition]) -> None:
        super().__init__(session)
        self._kind = self._band = ""
        self._watch = 0  # in which the kind was chosen

    @property
    def kind(self) -> str:
        """The kind of warband for which a lair is being chosen, if any."""
        is_live = self._watch == self.position.state.turn
        return self._kind if is_live and not warbands.kind_fault(self.position, self._kind) else ""

    @property
    def movers(self) -> list[Warband]:
        return [band for band in self.position.horde.bands if warbands.destinations(self.position, band)]

    @property
    def band(self) -> Warband | None:
        """The selected warband: the one last clicked or, once that has moved, the next that can."""
        movers = [] if self.kind else self.movers
        return next((band for band in movers if band.id == self._band), movers[0] if movers else None)

    @property
    def is_idle(self) -> bool:
        """Whether it could give an order in this watch, and has given none."""
        horde = self.position.horde
        has_acted = horde.has_mustered or any(band.has_moved for band in horde.bands)
        orders = (action for action in action_table.actions(self.position, None) if action != do.EndWatch())
        return not has_acted and (any(orders) or bool(action_table.actors(self.position)))

    def lairs(self) -> dict[Hex, do.Muster]:
        """Where the chosen kind can come out, the nearest to the latest trace first."""
        position, scenario, kind = self.position, self.position.scenario, self.kind
        free = [lair for lair in scenario.sources(kind) if not warbands.lair_fault(position, kind, lair)]
        away = partial(position.ground.distance, position.horde.trail[-1].hex)
        free.sort(key=lambda lair: away(scenario.main_hex(lair)))
        return {scenario.main_hex(lair): do.Muster(kind, lair) for lair in free}

    def cards(self) -> list[ActionCard]:
        position, scenario = self.position, self.position.scenario
        return [
            ActionCard(
                f"muster:{id}",
                kind.name,
                kind.emblem,
                foes_words(scenario, kind.foes),
                str(kind.cost),
                choose=partial(self._choose_kind, id),
                is_chosen=id == self.kind,
                fault=warbands.kind_fault(position, id),
                tip=f"{kind.name}: {text.kind_words(scenario, kind, kind.foes)}",
            )
            for id, kind in scenario.kinds.items()
        ]

    def reach(self) -> Collection[Hex]:
        if self.kind:
            return self.lairs()
        return warbands.destinations(self.position, band) if (band := self.band) else ()

    def plan(self, hex: Hex) -> Plan | None:
        position, scenario = self.position, self.position.scenario
        if self.kind:
            lair = self._lair_at(hex)
            if not lair or warbands.lair_fault(position, self.kind, lair):
                return None
            kind = scenario.kinds[self.kind]
            words = f"Muster here for {counted(kind.cost, 'coin')}"
            return Plan(do.Muster(self.kind, lair), Way((scenario.main_hex(lair),)), words)
        band, quarry = self.band, position.horde.quarry
        if not band or self._band_at(hex):
            return None
        if not (way := towards(position.ground, warbands.routes(position, band), hex)):
            return None
        end, kind = way.leg[-1], scenario.kinds[band.kind]
        is_fight = not kind.is_shy and quarry in position.ground.within(end, 1)
        words = "Attack" if is_fight else f"Move {counted(len(way.leg) - 1, 'hex', 'hexes')}"
        if not is_fight:
            words += text.onward(way, kind.move) + text.risk_of_being_heard(position, kind, end)
        return Plan(do.Prowl(band.id, end), way, words, is_fight)

    def click_result(self, hex: Hex) -> ClickResult:
        position = self.position
        if plan := self.plan(hex):
            return ClickResult(partial(self.session.play, plan.action), plan.action)
        if band := self._band_at(hex):
            if band in self.movers:
                return ClickResult(partial(self.select_for, do.Prowl(band.id, hex)))
            words = "That warband can go nowhere in this watch."
            return ClickResult(refusal=Reason(words, warbands.SHADOWS_TURN))
        if self.kind:
            return ClickResult(refusal=warbands.lair_fault(position, self.kind, self._lair_at(hex)))
        if band := self.band:
            return ClickResult(refusal=warbands.prowl_fault(position, do.Prowl(band.id, hex)))
        return ClickResult(refusal=Reason(self.prompt(), warbands.SHADOWS_TURN))

    def default_order(self) -> tuple[str, Action | None]:
        return "End watch", do.EndWatch()

    def prompt(self) -> str:
        position = self.position
        can_muster = any(not warbands.kind_fault(position, kind) for kind in position.scenario.kinds)
        if self.kind:
            return "Click a marked lair, on the map or in the list. Right-click to think again."
        if band := self.band:
            name = position.scenario.kinds[band.kind].name
            if position.horde.quarry in self.reach():
                return f"{name}: click the heroes to attack them."
            muster = "muster below, or " if can_muster else ""
            return f"{name}: click a hex to move. Or {muster}end the watch."
        if can_muster:
            return "Choose a warband below to muster it, or end the watch and save your coins."
        return "There is nothing more to do. Enter ends the watch."

    def focus_hexes(self) -> list[Hex]:
        if self.kind:
            return list(self.lairs())[:1]
        return [band.hex if (band := self.band) else self.position.horde.trail[-1].hex]

    def select_for(self, action: Action) -> Hex | None:
        if isinstance(action, do.Muster):
            self._kind, self._watch = action.kind, self.position.state.turn
            return self.position.scenario.main_hex(action.lair)
        self._kind = ""
        if isinstance(action, do.Prowl):
            self._band = action.band
            return action.to
        return None

    def cancel(self) -> None:
        self._kind = ""

    def select_next(self) -> None:
        if movers := self.movers:
            after = movers.index(band) + 1 if (band := self.band) else 0
            self._kind, self._band = "", movers[after % len(movers)].id

    def _choose_kind(self, id: str) -> None:
        self._kind, self._watch = "" if id == self.kind else id, self.position.state.turn

    def _band_at(self, hex: Hex) -> Warband | None:
        return next((band for band in self.position.horde.bands if band.hex == hex), None)

    def _lair_at(self, hex: Hex) -> str:
        scenario = self.position.scenario
        return next((lair for lair in scenario.sources(self.kind) if hex in scenario.hexes_of(lair)), "")
