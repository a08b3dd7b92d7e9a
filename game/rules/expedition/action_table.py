"""What is asked at each point of decision, what may be chosen there, and why the rest may not."""

from typing import Literal

from game.rules.expedition import actions as do
from game.rules.expedition import contact, encounters, map_fights, paces, warbands
from game.rules.expedition.position import Expedition
from game.rules.rule_set import Action, Decision

Point = Literal["pace", "test", "contact", "hunt"]
COMPANY = "company"  # the id of the Company as a piece

_PROMPTS: dict[Point, str] = {
    "pace": "Choose a pace: march, creep or grope to a hex, search, or rest.",
    "test": "Roll the test, with Hope or without.",
    "contact": "The enemy is upon you. Fight, or try to slip away.",
    "hunt": "Muster a warband, move those that you have, and end the watch.",
}
_POINTS: tuple[tuple[Point, tuple[type[Action], ...], str], ...] = (
    ("pace", (*do.JOURNEYS.values(), do.Search, do.Rest), "The Company chooses its pace as a watch begins."),
    ("test", (do.Attempt,), "There is no test to roll."),
    ("contact", (do.GiveBattle, do.SlipAway), "There is no enemy to be faced just now."),
    ("hunt", (do.Muster, do.Prowl, do.EndWatch), "That is for the Shadow, in its half of the watch."),
)


def point(position: Expedition) -> Point:
    """To the Shadow a test looks like whatever comes before or after it."""
    state = position.state
    if state.party and state.party.tests:
        return "test"
    if state.contact:
        return "contact"
    return "pace" if state.phase == "company" else "hunt"


def decision(position: Expedition) -> Decision:
    scenario, name = position.scenario, point(position)
    prompt = _PROMPTS[name]
    if name == "contact" and position.contact.first == "shadow":
        prompt = "You are taken by surprise, and must fight."
    return Decision(scenario.shadow if name == "hunt" else scenario.company, name, prompt)


def actors(position: Expedition) -> list[str]:
    if point(position) == "hunt":
        return [band.id for band in position.horde.bands if warbands.destinations(position, band)]
    return [COMPANY] if point(position) == "pace" and _journeys(position) else []


def actions(position: Expedition, actor: str | None) -> list[Action]:
    """A piece's are its moves."""
    if actor is None:
        return [action for action in _candidates(position) if not fault(position, action)]
    if actor not in actors(position):
        return []
    if point(position) == "pace":
        return _journeys(position)
    return [do.Prowl(actor, hex) for hex in warbands.destinations(position, position.horde.band(actor))]


def fault(position: Expedition, action: Action) -> str | None:
    for name, kinds, otherwise in _POINTS:
        if type(action) in kinds:
            return _fault(position, action) if point(position) == name else otherwise
    return "That is not something that can be done on the map of an expedition."


def _journeys(position: Expedition) -> list[Action]:
    return [
        journey(hex)
        for pace, journey in do.JOURNEYS.items()
        if not paces.pace_fault(position, pace)
        for hex in paces.routes(position, pace).cost
        if hex != position.party.hex
    ]


def _candidates(position: Expedition) -> list[Action]:
    scenario = position.scenario
    match point(position):
        case "pace":
            return [do.Search(), do.Rest()]
        case "test":
            return [do.Attempt(), do.Attempt(spends_hope=True)]
        case "contact":
            slips = (do.SlipAway(hex, hope) for hex in contact.slip_hexes(position) for hope in (False, True))
            return [do.GiveBattle(), do.GiveBattle(on_map=True), *slips]
    kinds = (kind for kind in scenario.kinds if not warbands.kind_fault(position, kind))
    return [*(do.Muster(kind, lair) for kind in kinds for lair in scenario.sources(kind)), do.EndWatch()]


def _fault(position: Expedition, action: Action) -> str | None:
    match action:
        case do.Journey(pace=pace, to=to):
            return paces.pace_fault(position, pace) or paces.journey_fault(position, pace, to)
        case do.PaceAction(pace=pace):
            return paces.pace_fault(position, pace)
        case do.Attempt(spends_hope=spends_hope):
            return encounters.hope_fault(position, spends_hope)
        case do.GiveBattle(on_map=True):
            return map_fights.map_fault(position)
        case do.SlipAway(to=to, spends_hope=spends_hope):
            return contact.slip_fault(position, to) or encounters.hope_fault(position, spends_hope)
        case do.Muster(kind=kind, lair=lair):
            return warbands.kind_fault(position, kind) or warbands.lair_fault(position, kind, lair)
        case do.Prowl(band=band, to=to):
            return warbands.prowl_fault(position, band, to)
    return None
