"""The chronicle's lines for the events of a fight."""

from collections import Counter
from collections.abc import Iterable

from game.rules.board import mid_sentence
from game.rules.rule_set import ChronicleEntry, Ended, Event
from game.rules.stances import events as ev
from game.rules.stances.fighters import Fate
from game.rules.stances.position import STANCES
from game.rules.stances.scenario import StanceScenario
from game.rules.text import capital, counted, listed

PURCHASES: dict[ev.Purchase, str] = {
    "heavy": "Heavy Blow", "pierce": "Pierce", "fend": "Fend Off", "thrust": "Shield Thrust",
}  # fmt: skip
_FATES: dict[Fate, str] = {
    "down": "is down", "dying": "is dying", "dead": "is dead", "lost": "was left behind, and is lost",
}  # fmt: skip
_RALLIED = ("Forward heroes", "Forward and Open heroes", "all close heroes")
BOOKKEEPING = (ev.ActionsGiven, ev.Acted, ev.VolleyEnded, ev.BlowPending)
SILENT_EVENTS = (*BOOKKEEPING, ev.StanceTaken, ev.Engaged, ev.StoodBack, ev.FearPassed)


def write(scenario: StanceScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
    """One entry for each deed. Its dice and results go into the entry's detail."""
    entries: list[ChronicleEntry] = []
    has_begun = False
    for event in events:
        if text := _headline(scenario, event, has_begun):
            entries.append(ChronicleEntry(text, is_heading=isinstance(event, ev.RoundBegan | ev.PlayPassed)))
            has_begun |= entries[-1].is_heading
        if entries and (detail := _detail(scenario, event)):
            entries[-1] = entries[-1]._replace(detail=f"{entries[-1].detail} {detail}".strip())
    return entries


def _headline(scenario: StanceScenario, event: Event, has_begun: bool) -> str:
    name = scenario.names.__getitem__
    match event:
        case ev.CompanyChosenInSecret():
            return "The company was chosen in secret."
        case ev.CompanyChosen():
            return f"{event.name}: {listed(hero.name for hero in event.heroes)}."
        case ev.WarbandChosen():
            return f"Against them: {mid_sentence(event.name)}."
        case ev.PlayPassed(phase="volley") if not has_begun:
            return "Opening volleys"
        case ev.RoundBegan():
            return f"Round {event.round}"
        case ev.StancesKept():
            groups = ([id for id, taken in event.stances.items() if taken == stance] for stance in STANCES)
            lines = zip(map(str.capitalize, STANCES), groups, strict=True)
            return " ".join(f"{stance}: {listed(map(name, ids))}." for stance, ids in lines if ids)
        case ev.Attacked():
            verb = "missed" if not event.roll.is_success else "shot" if event.is_ranged else "hit"
            return f"{name(event.fighter)} {verb} {mid_sentence(name(event.target))}."
        case ev.Rolled() if not isinstance(event, ev.Pierced):
            return f"{name(event.fighter)} {_deed(scenario, event)}."
        case ev.Terrified():
            return f"{name(event.foe)} struck fear into the heroes."
        case ev.Cleaved():
            return f"{name(event.hero)}’s blow carried on into {mid_sentence(name(event.foe))}."
        case ev.RingWorn():
            return f"{name(event.hero)} put on the Ring, and gained 1 Shadow."
        case ev.Despaired():
            return "The Ring-bearer has fallen. The company is afraid, and loses Hope."
        case ev.ActionLost():
            return f"{name(event.hero)} gave ground, and so does not act."
        case ev.Fled():
            return f"{name(event.fighter)} fled."
        case ev.Fell():
            return f"{name(event.fighter)} {_FATES[event.fate]}."
        case Ended():
            return event.outcome.reason
    return ""


def _deed(scenario: StanceScenario, event: ev.Rolled) -> str:
    has_passed = event.roll.is_success
    match event:
        case ev.Intimidated():
            return f"daunted {counted(len(event.weary), 'foe')}" if event.weary else "daunted nobody"
        case ev.Rallied():
            return f"rallied {_RALLIED[event.stances - 1]}" if has_passed else "rallied nobody"
        case ev.Protected():
            name = scenario.names[event.target]
            return f"protected {name}, for −{event.dice}d" if has_passed else f"could not protect {name}"
        case ev.ShotPrepared():
            return f"prepared a shot, for +{event.dice}d" if has_passed else "found no clear shot"
        case ev.Tended():
            return f"{'saved' if has_passed else 'could not save'} {scenario.names[event.target]}"
    return "broke away" if has_passed else "could not break away"


def _detail(scenario: StanceScenario, event: Event) -> str:
    name = scenario.names.__getitem__
    match event:
        case ev.Pierced():
            return f"A piercing blow: {event.roll.words}, {'turned' if event.roll.is_success else 'a wound'}."
        case ev.Attacked(bought=bought) if bought:
            uses = (times(PURCHASES[use], count) for use, count in Counter(bought).items())
            return f"{_roll_words(event)} {listed(uses)}."
        case ev.Rolled():
            return _roll_words(event)
        case ev.Dismayed():
            return f"{name(event.foe)} was dismayed, and is Weary."
        case ev.Distracted():
            return f"The stone spoils {mid_sentence(name(event.foe))}’s next attack."
        case ev.Mended():
            return f"{name(event.hero)} got back {event.endurance} Endurance."
        case ev.Hurt():
            return f"{event.damage} Endurance."
        case ev.GaveGround():
            return f"{name(event.hero)} gave ground."
        case ev.Seized():
            return f"{name(event.hero)} was seized."
        case ev.BrokeGrip():
            return f"{name(event.hero)} broke the grip."
    return ""


def _roll_words(event: ev.Rolled) -> str:
    return " ".join(f"{capital(words)}." for words in (*event.helps, event.roll.words))


def times(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name
