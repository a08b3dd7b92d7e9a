"""Turns the Company's clicks into actions, and remembers its chosen pace and far goal."""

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
from game.ui.expedition.controller import ActionCard, Controller, Plan, Way, towards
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
        self._spends_hope = False

    @property
    def pace(self) -> PaceName:
        """The pace last chosen if it is still allowed, or else groping."""
        allowed = (pace for pace in (self._pace, "grope") if not paces.pace_fault(self.position, pace))
        return next(allowed)

    @property
    def _decision(self) -> action_table.DecisionName:
        return action_table.decision_name(self.position)

    def cards(self) -> list[ActionCard]:
        match self._decision:
            case "test":
                return [self._attempt(False), self._attempt(True)]
            case "contact":
                return [*self._battles(), self._slip(False), self._slip(True)]
        return [self._pace_card(name) for name in paces.PACES]

    def reach(self) -> Collection[Hex]:
        position = self.position
        match self._decision:
            case "pace":
                return paces.routes(position, self.pace).previous
            case "contact":
                return contact.slip_hexes(position)
        return ()

    def plan(self, hex: Hex) -> Plan | None:
        position, decision = self.position, self._decision
        if decision == "contact" and hex in self.reach():
            odds = percent(chance(contact.slip_test(position, self._spends_hope)[1].pool))
            way = Way(contact.slip_routes(position).path(hex))
            return Plan(do.SlipAway(hex, self._spends_hope), way, f"Slip away: {odds}")
        routes = paces.routes(position, self.pace)
        if decision != "pace" or not (found := towards(position.scenario.ground, routes, hex)):
            return None
        words, end = text.journey(position, self.pace, found), found.leg[-1]
        return Plan(do.JOURNEYS[self.pace](end), found, words, end in paces.zones(position))

    def click_result(self, hex: Hex) -> ClickResult:
        if plan := self.plan(hex):
            return ClickResult(partial(self._go, plan, hex), plan.action)
        if self._decision == "test":
            return ClickResult(refusal=Reason("The test must be rolled first.", encounters.TESTS))
        order = do.SlipAway(hex) if self.position.state.contact else do.JOURNEYS[self.pace](hex)
        return ClickResult(refusal=action_table.fault(self.position, order))

    def default_order(self) -> tuple[str, Action | None]:
        match self._decision:
            case "test":
                return "Roll", do.Attempt()
            case "contact":
                return "Fight", do.GiveBattle()
        plan = self.onward()
        return f"{paces.PACES[self.pace].title} on", plan.action if plan else None

    def onward(self) -> Plan | None:
        """The next leg of the way to the far hex last clicked, unless it would end in a fight."""
        plan = self.plan(self._goal) if self._goal and self._decision == "pace" else None
        return None if plan and plan.is_fight else plan

    def prompt(self) -> str:
        match self._decision:
            case "test":
                return "Roll the test, or spend a point of Hope for another die."
            case "contact" if self.reach():
                return "Fight, or click a marked hex to try to slip away to it."
            case "contact":
                return "There is no slipping away. Fight."
        if self.onward():
            return f"Press Enter to {self.pace} on along the grey way. Or choose another pace or hex."
        return f"Click a hex, near or far, to {self.pace} towards it. Or choose another pace below."

    def focus_hexes(self) -> list[Hex]:
        return [self.position.party.hex]

    def select_for(self, action: Action) -> Hex | None:
        if isinstance(action, do.Journey):
            self._pace = action.pace
        elif isinstance(action, do.SlipAway):
            self._spends_hope = action.spends_hope
        else:
            return None
        return action.to

    def cancel(self) -> None:
        self._goal = None

    def _go(self, plan: Plan, hex: Hex) -> None:
        if isinstance(plan.action, do.Journey):
            self._goal = hex if plan.way.rest else None
        self._spends_hope = False
        self.session.play(plan.action)

    def _pace_card(self, name: PaceName) -> ActionCard:
        position, pace = self.position, paces.PACES[name]
        card = ActionCard(
            name,
            pace.title,
            _EMBLEMS[name],
            text.pace_words(position, name),
            fault=paces.pace_fault(position, name),
            tip=text.pace_tip(position, name),
            odds=_hazards(position, name) if pace.is_risky else None,
        )
        if name not in do.JOURNEYS:
            return card._replace(action=do.Search() if name == "search" else do.Rest())
        figure = counted(paces.reach(position, name), "hex", "hexes")
        choose = partial(self.select_for, do.JOURNEYS[name](position.party.hex))
        return card._replace(figure=figure, choose=choose, is_chosen=name == self.pace)

    def _attempt(self, spends_hope: bool) -> ActionCard:
        position, action = self.position, do.Attempt(spends_hope)
        id, title = ("roll_with_hope", "Roll with Hope") if spends_hope else ("roll", "Roll")
        if fault := encounters.hope_fault(position, action):
            return ActionCard(id, title, "star", "", fault=fault)
        words, figure = text.trial_words(*encounters.waiting_test(position, spends_hope), spends_hope)
        odds = encounters.attempt_odds(position, action)
        return ActionCard(id, title, "star" if spends_hope else "rune", words, figure, action, odds=odds)

    def _battles(self) -> list[ActionCard]:
        position = self.position
        words = "By stances, on the combat diagram."
        cards = [ActionCard("fight", "Fight", "sword", words, action=do.GiveBattle())]
        if field := position.scenario.battlefield(position.contact.hex):
            words, action = f"Figure by figure: {field.place}.", do.GiveBattle(on_map=True)
            card = ActionCard("map_fight", "Fight on its map", "door", words, action=action)
            cards.append(card._replace(fault=map_fights.map_fault(position)))
        return cards

    def _slip(self, spends_hope: bool) -> ActionCard:
        position, title = self.position, "Slip with Hope" if spends_hope else "Slip away"
        to = next(iter(contact.slip_hexes(position)), position.party.hex)
        card = ActionCard(SLIP_CARDS[spends_hope], title, "disengage", "")
        if fault := action_table.fault(position, action := do.SlipAway(to, spends_hope)):
            return card._replace(fault=fault)
        words, figure = text.trial_words(*contact.slip_test(position, spends_hope), spends_hope)
        odds, is_chosen = contact.slip_odds(position, action), spends_hope == self._spends_hope
        choose = partial(self.select_for, action)
        return card._replace(words=words, figure=figure, choose=choose, is_chosen=is_chosen, odds=odds)


def _hazards(position: Expedition, pace: PaceName) -> Odds:
    """The odds of a hazard, with marks short enough for six faces in a row."""
    odds = encounters.hazard_odds(position, pace)
    faces = (face._replace(mark="!" if face.tone == "bad" else "-") for face in odds.faces)
    return odds._replace(faces=tuple(faces))
