"""The Company's person: the pace in mind, the far goal, tests, and what to do on contact."""

from collections.abc import Collection
from functools import partial

from game.rules.expedition import action_table, contact, encounters, map_fights, paces
from game.rules.expedition import actions as do
from game.rules.expedition.position import Expedition, PaceName
from game.rules.hexes import Hex
from game.rules.odds import Odds, percent
from game.rules.refusals import Reason
from game.rules.rule_set import Action
from game.rules.stances.rolls import chance
from game.rules.text import counted
from game.ui.expedition import text
from game.ui.expedition.controller import Controller, Option, Plan, Way, towards
from game.ui.play.click_result import ClickResult
from game.ui.play.session import Session

SLIP_CARDS = {False: "slip", True: "slip_with_hope"}  # their ids, by whether Hope is spent
_EMBLEMS: dict[PaceName, str] = {
    "march": "charge", "creep": "boot", "grope": "hand", "search": "star", "rest": "kneel",
}  # fmt: skip


class CompanyController(Controller):
    def __init__(self, session: Session[Expedition]) -> None:
        super().__init__(session)
        self._pace = self.position.party.pace if self.position.party.pace in do.JOURNEYS else "creep"
        self._goal: Hex | None = None
        self._slips_with_hope = False

    @property
    def pace(self) -> PaceName:
        """The one last chosen, while it can be kept."""
        allowed = (pace for pace in (self._pace, "grope") if not paces.pace_fault(self.position, pace))
        return next(allowed)

    def options(self) -> list[Option]:
        match action_table.decision_name(self.position):
            case "test":
                return [self._attempt(False), self._attempt(True)]
            case "contact":
                return [*self._battles(), self._slip(False), self._slip(True)]
        return [self._pace_option(name) for name in paces.PACES]

    def reach(self) -> Collection[Hex]:
        position = self.position
        match action_table.decision_name(position):
            case "pace":
                return paces.routes(position, self.pace).previous
            case "contact":
                return contact.slip_hexes(position)
        return ()

    def plan(self, hex: Hex) -> Plan | None:
        position, point = self.position, action_table.decision_name(self.position)
        if point == "contact" and hex in self.reach():
            odds = percent(chance(contact.slip_test(position, self._slips_with_hope)[1].pool))
            way = Way(contact.slip_routes(position).path(hex))
            return Plan(do.SlipAway(hex, self._slips_with_hope), way, f"Slip away: {odds}")
        routes = paces.routes(position, self.pace)
        if point != "pace" or not (found := towards(position.scenario.ground, routes, hex)):
            return None
        words, end = text.journey(position, self.pace, found), found.leg[-1]
        return Plan(do.JOURNEYS[self.pace](end), found, words, end in paces.zones(position))

    def click_result(self, hex: Hex) -> ClickResult:
        if plan := self.plan(hex):
            return ClickResult(partial(self._go, plan, hex), plan.action)
        if action_table.decision_name(self.position) == "test":
            return ClickResult(refusal=Reason("The test must be rolled first.", encounters.TESTS))
        order = do.SlipAway(hex) if self.position.state.contact else do.JOURNEYS[self.pace](hex)
        return ClickResult(refusal=action_table.fault(self.position, order))

    def standing_order(self) -> tuple[str, Action | None]:
        match action_table.decision_name(self.position):
            case "test":
                return "Roll", do.Attempt()
            case "contact":
                return "Fight", do.GiveBattle()
        plan = self.onward()
        return f"{paces.PACES[self.pace].title} on", plan.action if plan else None

    def onward(self) -> Plan | None:
        """The next leg of the way to the far hex last clicked, unless it would end in a fight."""
        plan = (
            self.plan(self._goal)
            if self._goal and action_table.decision_name(self.position) == "pace"
            else None
        )
        return None if plan and plan.is_fight else plan

    def prompt(self) -> str:
        position = self.position
        match action_table.decision_name(position):
            case "test":
                return "Roll the test, or spend a point of Hope for another die."
            case "contact" if self.reach():
                return "Fight, or click a marked hex to try to slip away to it."
            case "contact":
                return "There is no slipping away. Fight."
        if self.onward():
            return f"Press Enter to {self.pace} on along the grey way. Or choose another pace or hex."
        return f"Click a hex, near or far, to {self.pace} towards it. Or choose another pace below."

    def interests(self) -> list[Hex]:
        return [self.position.party.hex]

    def adopt(self, action: Action) -> Hex | None:
        if isinstance(action, do.Journey):
            self._pace = action.pace
        elif isinstance(action, do.SlipAway):
            self._slips_with_hope = action.spends_hope
        else:
            return None
        return action.to

    def cancel(self) -> None:
        self._goal = None

    def _go(self, plan: Plan, hex: Hex) -> None:
        if isinstance(plan.action, do.Journey):
            self._goal = hex if plan.way.rest else None
        self._slips_with_hope = False
        self.session.play(plan.action)

    def _pace_option(self, name: PaceName) -> Option:
        position, pace = self.position, paces.PACES[name]
        option = Option(
            name,
            pace.title,
            _EMBLEMS[name],
            text.pace_words(position, name),
            fault=paces.pace_fault(position, name),
            tip=text.pace_tip(position, name),
            odds=_hazards(position, name) if pace.is_risky else None,
        )
        if name not in do.JOURNEYS:
            return option._replace(action=do.Search() if name == "search" else do.Rest())
        figure = counted(paces.reach(position, name), "hex", "hexes")
        choose = partial(self.adopt, do.JOURNEYS[name](position.party.hex))
        return option._replace(figure=figure, choose=choose, is_chosen=name == self.pace)

    def _attempt(self, spends_hope: bool) -> Option:
        position, title = self.position, "Roll with Hope" if spends_hope else "Roll"
        id, action = "roll_with_hope" if spends_hope else "roll", do.Attempt(spends_hope)
        if fault := encounters.hope_fault(position, action):
            return Option(id, title, "star", "", fault=fault)
        hero, trial = encounters.waiting_test(position, spends_hope)
        return Option(
            id,
            title,
            "star" if spends_hope else "rune",
            text.trial_words(hero, trial, spends_hope),
            percent(chance(trial.pool)),
            action,
            odds=encounters.attempt_odds(position, action),
        )

    def _battles(self) -> list[Option]:
        position = self.position
        options = [
            Option("fight", "Fight", "sword", "By stances, on the combat diagram.", action=do.GiveBattle())
        ]
        if field := position.scenario.battlefield(position.contact.hex):
            words, action = f"Figure by figure: {field.place}.", do.GiveBattle(on_map=True)
            fault = map_fights.map_fault(position)
            options.append(Option("map_fight", "Fight on its map", "door", words, action=action, fault=fault))
        return options

    def _slip(self, spends_hope: bool) -> Option:
        position, title = self.position, "Slip with Hope" if spends_hope else "Slip away"
        to = next(iter(contact.slip_hexes(position)), position.party.hex)
        if fault := action_table.fault(position, action := do.SlipAway(to, spends_hope)):
            return Option(SLIP_CARDS[spends_hope], title, "disengage", "", fault=fault)
        hero, trial = contact.slip_test(position, spends_hope)
        return Option(
            SLIP_CARDS[spends_hope],
            title,
            "disengage",
            text.trial_words(hero, trial, spends_hope),
            percent(chance(trial.pool)),
            choose=partial(self.adopt, action),
            is_chosen=spends_hope == self._slips_with_hope,
            odds=contact.slip_odds(position, action),
        )


def _hazards(position: Expedition, pace: PaceName) -> Odds:
    """The odds of a hazard, with marks short enough for six faces in a row."""
    odds = encounters.hazard_odds(position, pace)
    faces = (face._replace(mark="!" if face.tone == "bad" else "-") for face in odds.faces)
    return odds._replace(faces=tuple(faces))
