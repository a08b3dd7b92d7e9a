"""One row for each action: when it is open, how it is listed and checked, its odds, and what it does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import (
    company_choice,
    company_turn,
    contact,
    encounters,
    map_fights,
    paces,
    turn,
    warbands,
)
from game.rules.expedition.position import Expedition
from game.rules.odds import Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Action, Decision, Event

A = TypeVar("A", bound=Action)
DecisionName = Literal["pace", "test", "contact", "hunt"]
COMPANY = "company"  # the id of the Company as a piece


class DecisionText(NamedTuple):
    rule: RuleId
    prompt: str
    refusal: str  # of its actions, at any other decision


DECISIONS: dict[str, DecisionText] = {
    "pace": DecisionText(
        paces.CHOOSING_A_PACE,
        "Choose a pace: march, creep or grope to a hex, search, or rest.",
        "The Company chooses its pace as a watch begins.",
    ),
    "test": DecisionText(
        encounters.TESTS,
        "Choose what to do, and roll any test with Hope or without.",
        "There is no test to roll.",
    ),
    "contact": DecisionText(
        contact.CONTACT,
        "The enemy is upon you. Fight, or try to slip away.",
        "There is no enemy to be faced just now.",
    ),
    "hunt": DecisionText(
        warbands.SHADOWS_TURN,
        "Muster a warband, move those that you have, and end the watch.",
        "That is for the Shadow, in its half of the watch.",
    ),
}


@dataclass
class Row(Generic[A]):
    """`piece_actions` lists a piece's legal actions. `candidates` belong to no piece, and are checked."""

    kind: type[A]
    decision: DecisionName
    resolve: Callable[[Expedition, A, Dice], Iterable[Event]]
    candidates: Callable[[Expedition], Iterable[A]] = lambda position: ()
    piece_actions: Callable[[Expedition, str], Iterable[A]] = lambda position, piece: ()
    fault: Callable[[Expedition, A], Reason | None] = lambda position, action: None
    odds: Callable[[Expedition, A], Odds | None] = lambda position, action: None


def _pace_row(kind: type[do.PaceAction]) -> Row[Any]:
    def odds(position: Expedition, action: do.PaceAction) -> Odds | None:
        end = action.to if isinstance(action, do.Journey) else position.party.hex
        rolls = encounters.rolls_for_the_way(
            position.scenario, kind.pace, end, is_met=end in paces.zones(position)
        )
        return encounters.hazard_odds(position, kind.pace) if rolls else None

    return Row(
        kind,
        "pace",
        company_turn.take_pace,
        candidates=lambda position: [] if issubclass(kind, do.Journey) else [kind()],
        piece_actions=lambda position, piece: paces.journeys(position, kind.pace),
        fault=paces.fault,
        odds=odds,
    )


_ROWS: tuple[Row[Any], ...] = (
    _pace_row(do.Creep),
    _pace_row(do.Hasten),
    _pace_row(do.Grope),
    _pace_row(do.Search),
    _pace_row(do.Rest),
    Row(
        do.ChooseCompany, "pace", company_choice.choose, company_choice.candidates, fault=company_choice.fault
    ),
    Row(
        do.Attempt,
        "test",
        encounters.attempt,
        candidates=encounters.attempts,
        fault=encounters.attempt_fault,
        odds=encounters.attempt_odds,
    ),
    Row(
        do.GiveBattle,
        "contact",
        turn.give_battle,
        candidates=lambda position: [do.GiveBattle(), do.GiveBattle(on_map=True)],
        fault=lambda position, action: map_fights.map_fault(position) if action.on_map else None,
    ),
    Row(
        do.SlipAway, "contact", contact.slip, contact.slips, fault=contact.slip_fault, odds=contact.slip_odds
    ),
    Row(do.Muster, "hunt", warbands.muster, warbands.musters, fault=warbands.muster_fault),
    Row(do.Prowl, "hunt", warbands.prowl, piece_actions=warbands.prowls, fault=warbands.prowl_fault),
    Row(do.EndWatch, "hunt", lambda position, *_: turn.end_watch(position), lambda position: [do.EndWatch()]),
)
ROWS = {row.kind: row for row in _ROWS}
_ROWS_AT = {name: [row for row in _ROWS if row.decision == name] for name in DECISIONS}


def decision_name(position: Expedition) -> DecisionName:
    """The Shadow's view has no tests, so there a test looks like the decision before or after it."""
    state = position.state
    if state.party and state.party.tests:
        return "test"
    if state.contact:
        return "contact"
    return "pace" if state.phase == "company" else "hunt"


def decision(position: Expedition) -> Decision:
    scenario, name = position.scenario, decision_name(position)
    prompt = DECISIONS[name].prompt
    if name == "contact" and position.contact.first == "shadow":
        prompt = "You are taken by surprise, and must fight."
    return Decision(scenario.shadow if name == "hunt" else scenario.company, name, prompt)


def _pieces(position: Expedition) -> list[str]:
    return [band.id for band in position.horde.bands] if decision_name(position) == "hunt" else [COMPANY]


def actors(position: Expedition) -> list[str]:
    return [piece for piece in _pieces(position) if any(actions(position, piece))]


def actions(position: Expedition, actor: str | None) -> Iterator[Action]:
    for row in _ROWS_AT[decision_name(position)]:
        if actor is None:
            yield from (action for action in row.candidates(position) if not row.fault(position, action))
        elif actor in _pieces(position):
            yield from row.piece_actions(position, actor)


def fault(position: Expedition, action: Action) -> Reason | None:
    if (row := ROWS.get(type(action))) is None:
        return Reason("That is not something that can be done on the map of an expedition.", turn.WATCH_ORDER)
    if row.decision != decision_name(position):
        return Reason(DECISIONS[row.decision].refusal, DECISIONS[row.decision].rule)
    return row.fault(position, action)
