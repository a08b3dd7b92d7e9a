"""Turns the Company's clicks into actions, and remembers its chosen pace and far goal."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from game.ai.expedition.prospects import prospect
from game.rules.expedition import (
    action_table,
    company_choice,
    contact,
    encounters,
    map_fights,
    paces,
    pursuit,
    stance_fights,
)
from game.rules.expedition import actions as do
from game.rules.expedition.places import Choice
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
from game.ui.widgets.canvas import Call

SLIP_CARDS = {False: "slip", True: "slip_with_hope"}  # their ids, by whether Hope is spent
COMPANY_CARD, HOPE_CARD = "company", "hope"
_EMBLEMS: dict[PaceName, str] = {
    "march": "charge", "creep": "boot", "grope": "hand", "search": "star", "rest": "kneel",
}  # fmt: skip


@dataclass
class Course:
    """The pace last chosen, and the far hex that the Company is making for."""

    pace: PaceName
    goal: Hex | None = None


class CompanyController(Controller):
    def __init__(self, session: Session[Expedition], course: Course, choose_company: Call) -> None:
        super().__init__(session)
        self._course, self._choose_company = course, choose_company
        self._spends_hope = False

    @property
    def pace(self) -> PaceName:
        """The pace last chosen if it is still allowed, or else groping."""
        allowed = (pace for pace in (self._course.pace, "grope") if not paces.pace_fault(self.position, pace))
        return next(allowed)

    @property
    def _decision(self) -> action_table.DecisionName:
        return action_table.decision_name(self.position)

    def cards(self) -> list[ActionCard]:
        match self._decision:
            case "test" if self._choices:
                return self._choice_cards()
            case "test":
                return [self._attempt(False), self._attempt(True)]
            case "contact":
                return [*self._battles(), self._slip(False), self._slip(True)]
        cards = [self._pace_card(name) for name in paces.PACES]
        if self._can_choose_company:
            title = "Company" if self.position.scenario.candidates else "Gear"
            words = (
                "Choose who sets out, and what they pack."
                if self.position.scenario.candidates
                else "Choose what to pack."
            )
            cards.append(
                ActionCard(COMPANY_CARD, title, "banner", words, choose=self._choose_company, is_chosen=True)
            )
        return cards

    @property
    def _choices(self) -> tuple[Choice, ...]:
        return self.position.party.tests[0].choices

    @property
    def _can_choose_company(self) -> bool:
        return self.position.state.phase == "company" and company_choice.is_open(self.position)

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
        if decision != "pace" or not (found := towards(position.ground, routes, hex)):
            return None
        words, end = text.journey(position, self.pace, found), found.leg[-1]
        return Plan(do.JOURNEYS[self.pace](end), found, words, end in paces.zones(position))

    def click_result(self, hex: Hex) -> ClickResult:
        if plan := self.plan(hex):
            return ClickResult(partial(self._go, plan, hex), plan.action)
        if self._decision == "test":
            return ClickResult(refusal=Reason("Choose a card below first.", encounters.TESTS))
        position = self.position
        if position.state.contact:
            return ClickResult(refusal=action_table.fault(position, do.SlipAway(hex)))
        if paces.blocked(position) and hex != position.party.hex and hex in position.known_ground:
            return ClickResult(refusal=Reason("A warband bars the way there.", paces.ZONES))
        return ClickResult(refusal=action_table.fault(position, do.JOURNEYS[self.pace](hex)))

    def default_order(self) -> tuple[str, Action | None]:
        match self._decision:
            case "test":
                return ("Choose below", None) if self._choices else ("Roll", do.Attempt())
            case "contact":
                return "Fight", do.GiveBattle()
        plan = self.onward()
        return f"{paces.PACES[self.pace].title} on", plan.action if plan else None

    def onward(self) -> Plan | None:
        """The next leg of the way to the far hex last clicked, unless it would end in a fight."""
        plan = self.plan(self._course.goal) if self._course.goal and self._decision == "pace" else None
        return None if plan and plan.is_fight else plan

    def prompt(self) -> str:
        match self._decision:
            case "test" if self._choices:
                return "Click a card below to say what the Company does."
            case "test":
                return "Roll the test, or spend a point of Hope for another die."
            case "contact" if self.reach():
                return "Fight, or click a marked hex to try to slip away to it."
            case "contact":
                return "There is no slipping away. Fight."
        if self._can_choose_company:
            return (
                f"Choose from the last card below. Then click a hex, near or far, to {self.pace} towards it."
            )
        if self.onward():
            return f"Press Enter to {self.pace} on along the grey way. Or choose another pace or hex."
        return f"Click a hex, near or far, to {self.pace} towards it. Or choose another pace below."

    def focus_hexes(self) -> list[Hex]:
        return [self.position.party.hex]

    def select_for(self, action: Action) -> Hex | None:
        if isinstance(action, do.Journey):
            self._course.pace = action.pace
        elif isinstance(action, do.SlipAway):
            self._spends_hope = action.spends_hope
        else:
            self._spends_hope = isinstance(action, do.Attempt) and action.spends_hope
            return None
        return action.to

    def cancel(self) -> None:
        self._course.goal = None

    def _go(self, plan: Plan, hex: Hex) -> None:
        if isinstance(plan.action, do.Journey):
            self._course.goal = hex if plan.way.rest else None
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
            odds=_hazards(position, name) if encounters.meets_on(position.scenario, name) else None,
        )
        if name == "search":  # its words are taken up by what is to be found
            return card._replace(
                action=do.Search(), caution="" if card.fault else text.watchfulness(position, name)
            )
        if name == "rest":
            return card._replace(action=do.Rest())
        figure = counted(paces.reach(position, name), "hex", "hexes")
        choose = partial(self.select_for, do.JOURNEYS[name](position.party.hex))
        return card._replace(figure=figure, choose=choose, is_chosen=name == self.pace)

    def _attempt(self, spends_hope: bool) -> ActionCard:
        position, action = self.position, do.Attempt(spends_hope)
        id, title = ("roll_with_hope", "Roll with Hope") if spends_hope else ("roll", "Roll")
        if fault := encounters.attempt_fault(position, action):
            return ActionCard(id, title, "star", "", fault=fault)
        words, figure = text.trial_words(*encounters.waiting_test(position, action), spends_hope)
        odds = encounters.attempt_odds(position, action)
        return ActionCard(id, title, "star" if spends_hope else "rune", words, figure, action, odds=odds)

    def _choice_cards(self) -> list[ActionCard]:
        """One for each choice, and one that says whether Hope is spent on those that are tests."""
        position, cards = self.position, []
        for number, choice in enumerate(self._choices):
            action = do.Attempt(self._spends_hope and choice.skill is not None, number)
            emblem = (
                position.scenario.roster[choice.hero].emblem
                if choice.hero
                else "rune"
                if choice.skill
                else "boot"
            )
            card = ActionCard(
                choice_card_id(action),
                choice.label,
                emblem,
                "",
                fault=encounters.attempt_fault(position, action),
            )
            if not card.fault:
                words, figure = text.choice_words(position, action)
                odds = encounters.attempt_odds(position, action)
                card = card._replace(
                    words=words, figure=figure, action=action, choose=partial(self._choose, action), odds=odds
                )
            cards.append(card)
        if any(choice.skill for choice in self._choices):
            toggle = partial(setattr, self, "_spends_hope", not self._spends_hope)
            words = f"{'On' if self._spends_hope else 'Off'}. One Hope buys another die for a test."
            cards.append(
                ActionCard(HOPE_CARD, "Spend Hope", "star", words, choose=toggle, is_chosen=self._spends_hope)
            )
        return cards

    def _choose(self, action: do.Attempt) -> None:
        if self.session.can_act:
            self._spends_hope = False
            self.session.play(action)

    def _battles(self) -> list[ActionCard]:
        position, met = self.position, self.position.contact
        words = "The quick way: by stances, on the combat diagram."
        fight = stance_fights.stance_scenario(position)
        looks = prospect(fight, is_on_map=False)
        cards = [ActionCard("fight", "Fight", "sword", words, looks, do.GiveBattle())]
        piece, field = position.scenario.set_piece(met.hex), contact.battlefield(position, met.hex, met.bands)
        if board := piece.template.board if piece else field and field.board:
            words, action = board.caption or "Figure by figure.", do.GiveBattle(on_map=True)
            tip = f"Figure by figure. {words}" + " You would deploy first." * (
                met.first in ("company", "both")
            )
            tip += f" If you flee from it, {pursuit.words(position)}."
            card = ActionCard(
                "map_fight",
                "Fight on its map",
                "door",
                words,
                prospect(fight, is_on_map=True),
                action,
                tip=tip,
            )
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


def choice_card_id(action: do.Attempt) -> str:
    return f"choice:{action.choice}"


def _hazards(position: Expedition, pace: PaceName) -> Odds:
    """The odds of a hazard, with marks short enough for six faces in a row."""
    odds, meets = encounters.hazard_odds(position, pace), encounters.meets_on(position.scenario, pace)
    faces = (
        face._replace(mark="-" if face.roll > meets else "!" if face.tone == "bad" else "?")
        for face in odds.faces
    )
    return odds._replace(faces=tuple(faces))
