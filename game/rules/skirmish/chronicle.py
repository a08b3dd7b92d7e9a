"""Writes the chronicle's lines for a skirmish's events."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from game.rules.rule_set import ChronicleEntry, Ended, Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.events import magic as mv
from game.rules.skirmish.position import Fate
from game.rules.skirmish.rolls import Result, Roll
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.spells import SPELLS, UNKNOWN
from game.rules.skirmish.weapons import definite
from game.rules.story_entries import unnumbered
from game.rules.text import capital, listed

# Events that add nothing to the chronicle.
SILENT_EVENTS = (
    ev.PhaseBegan, ev.MovementBegan, ev.LotsDrawn, ev.Called, ev.OptionHeld, ev.Committed, ev.OptionTaken,
    ev.Turned, ev.Loaded, ev.PulledDown, ev.Steadied, mv.Enchanted, mv.SecretTested, ev.Deployed,
)  # fmt: skip
_RESULTS: dict[Result, str] = {
    "triple": "triple damage", "double": "double damage", "hit": "a hit",
    "miss": "a miss", "drop": "a fumble", "break": "a fumble",
}  # fmt: skip
_FATES: dict[Fate, str] = {
    "dead": "was killed",
    "unconscious": "fell senseless",
    "fallen": "fell into the depths",
}
_VANISHINGS: dict[mv.Vanishing, str] = {
    "touched": "vanished at a touch: it was an image",
    "disbelieved": "vanished: it was an illusion",
    "slain": "was killed, and vanished",
    "faded": "faded away",
}
_POSTURES = {"upright": "stood up", "kneeling": "knelt", "prone": "lay flat"}
_DOOR_WORK = {"open": "opened", "shut": "shut", "wedged": "wedged"}
_FEATS: dict[ev.Feat, tuple[str, str]] = {
    "draw_dagger": ("drew a dagger", "groped for a dagger in vain"),
    "break_free": ("broke free", "could not break free"),
    "hold_on": ("held on at the brink", "lost hold at the brink"),
}
# The article of a name such as The Balrog, anywhere but at the start of a sentence.
_INNER_ARTICLE = re.compile(r"(?<=[^.] )The(?= )")


class Chronicler:
    """Writes one entry for each action. Its consequences go into that entry's detail."""

    def __init__(self, scenario: SkirmishScenario) -> None:
        self.scenario = scenario
        self.figures = dict(scenario.roster)
        self.entries: list[ChronicleEntry] = []
        self._places = {figure.id: figure.hex for figure in scenario.figures}
        self._is_open = False  # whether the last entry is of the action now being told
        self._run: tuple[str, list[str]] = ("", [])  # what a run of like events is of, and its figures

    def write(self, events: Iterable[Event]) -> list[ChronicleEntry]:
        for event in _without_casualty_drops(events):
            if isinstance(event, mv.Conjured):
                self.figures[event.creature.id] = event.creature
                self._places[event.creature.id] = event.creature.hex
            elif isinstance(event, ev.Moved | ev.Stepped):
                self._places[event.figure] = event.path[-1]
            elif isinstance(event, ev.Arrived):
                self._places[event.figure] = event.hex
            elif isinstance(event, ev.Deployed):
                self._places |= {placing.figure: placing.hex for placing in event.placings}
            if isinstance(event, ev.OptionTaken | ev.PhaseBegan | ev.MovementBegan | ev.Moved):
                self._is_open = False
            if isinstance(event, ev.Escaped | ev.Withdrew) and self._run[1] == [event.figure]:
                self.entries.pop()  # getting out says all that its move did
            if isinstance(event, ev.Lost) and self._is_open:
                self._add_loss(event)
            elif isinstance(event, ev.Arrived) or (isinstance(event, ev.Moved) and event.path[1:]):
                self._extend_run(event)
            elif entry := self._action_entry(event):
                self._add(entry, event)
            elif (outcome := self._consequence(event)) and self._is_open:
                last = self.entries[-1]
                self.entries[-1] = last._replace(detail=f"{last.detail} {outcome}".strip())
            elif outcome:
                self._add(ChronicleEntry(outcome), event)
        lower = partial(_INNER_ARTICLE.sub, "the")
        return [entry._replace(text=lower(entry.text), detail=lower(entry.detail)) for entry in self.entries]

    def _add_loss(self, loss: ev.Lost) -> None:
        """A casualty goes in the entry's text, not in its detail."""
        last = self.entries[-1]
        name = self._name(loss.figure)
        weight = "great" if unnumbered(name) == name else last.weight
        self.entries[-1] = last._replace(text=f"{last.text} {self._consequence(loss)}", weight=weight)

    def _add(self, entry: ChronicleEntry, event: Event) -> None:
        """A line with no place of its own has that of the figure that it is about."""
        about = event.enchantment.caster if isinstance(event, mv.Lapsed) else getattr(event, "figure", "")
        self.entries.append(entry._replace(hex=entry.hex or self._places.get(about)))
        self._is_open, self._run = not entry.is_heading, ("", [])

    def _extend_run(self, event: ev.Moved | ev.Arrived) -> None:
        """A dozen moves in a row make one line."""
        figure = self.figures[event.figure]
        side, key = self.scenario.side(figure.side).name, f"{event.kind} {figure.side}"
        if self._run[0] == key:
            self.entries.pop()
        else:
            self._run = (key, [])
        ids = self._run[1]
        if figure.id not in ids:
            ids.append(figure.id)
        if isinstance(event, ev.Arrived):
            names = ", ".join(map(self._name, ids))
            self.entries.append(ChronicleEntry(f"Reinforcements joined {side}.", f"{names}.", event.hex))
        else:
            alone = f"{figure.name} moved to {self.scenario.board.name(event.path[-1])}."
            text = f"{side} moved {len(ids)} figures." if ids[1:] else alone
            self.entries.append(ChronicleEntry(text, hex=event.path[-1], weight="routine"))
        self._is_open = False

    def _action_entry(self, event: Event) -> ChronicleEntry | None:
        who, scenario = self._name, self.scenario
        match event:
            case ev.TurnBegan(turn=turn):
                return ChronicleEntry(f"Turn {turn}", is_heading=True)
            case ev.InitiativeRolled(dice=dice, winner=side):
                rolled = f"Rolled {max(dice[-1])} against {min(dice[-1])}."
                return ChronicleEntry(f"{scenario.side(side).name} won the initiative.", rolled)
            case ev.Struck():
                means = self._means(event.weapon)
                text = f"{who(event.figure)} struck at {who(event.target)} with {means}."
                return ChronicleEntry(text, _attack_words(event.roll), event.path[-1])
            case ev.Loosed():
                return self._flight(event)
            case ev.Grappled():
                result = "pulled down" if event.is_success else "was held off by"
                verb, rolled = (result, f"Rolled {event.dice[-1]}.") if event.dice else ("piled onto", "")
                return ChronicleEntry(f"{who(event.figure)} {verb} {who(event.target)}.", rolled, event.hex)
            case ev.Tried(figure=id, feat=feat, roll=roll):
                return ChronicleEntry(f"{who(id)} {_FEATS[feat][not roll.is_success]}.", _roll_words(roll))
            case ev.Stepped(figure=id, cause="disengaged", path=path):
                return ChronicleEntry(f"{who(id)} disengaged.", hex=path[-1])
            case ev.Shoved(figure=id, target=target, roll=roll):
                return ChronicleEntry(f"{who(id)} pushed {who(target)} aside.", _roll_words(roll))
            case ev.Pushed():
                return ChronicleEntry(f"{who(event.figure)} pressed {who(event.target)} to retreat.")
            case ev.Escaped(figure=id, hex=hex):
                return ChronicleEntry(f"{who(id)} got out.", hex=hex)
            case ev.Withdrew(figure=id, hex=hex):
                return ChronicleEntry(f"{who(id)} withdrew from the fight.", hex=hex)
            case ev.RingWorn(figure=id, st=st):
                return ChronicleEntry(f"{who(id)} put on the Ring.", f"It cost {st} ST.")
            case ev.LeftBehind(figure=id, hex=hex):
                return ChronicleEntry(f"{who(id)} was left behind.", hex=hex, weight="great")
            case ev.DoorWorked(figure=id, door=door, state=state):
                return self._at_door(f"{who(id)} {_DOOR_WORK.get(state, 'broke')}", door)
            case ev.DoorBattered(figure=id, door=door, damage=damage):
                return self._at_door(f"{who(id)} battered", door)._replace(detail=f"It took {damage} damage.")
            case mv.SpellCast():
                return self._spell(event)
            case mv.Doubted():
                return ChronicleEntry(f"{who(event.figure)} tried to disbelieve {who(event.target)}.")
            case mv.BridgeSmitten(figure=id, roll=roll, hex=hex):
                return ChronicleEntry(f"{who(id)} smote the bridge.", _roll_words(roll), hex)
            case mv.Released(figure=id):
                return ChronicleEntry(f"{who(id)} released a spell.", "It lasts to the end of this turn.")
            case mv.Lapsed(enchantment=spell):
                on = f" on {who(spell.subject)}" if spell.subject else ""
                text = f"{who(spell.caster)}’s {SPELLS[spell.spell].name}{on} ended."
                return ChronicleEntry(text, hex=spell.hex)
            case mv.Vanished(figure=id, cause="faded", hex=hex):
                return ChronicleEntry(f"{who(id)} {_VANISHINGS['faded']}.", hex=hex)
            case Ended(outcome=outcome):
                winner = outcome.winner and scenario.side(outcome.winner).name
                return ChronicleEntry(f"{winner} won." if winner else "The fight was drawn.", outcome.reason)
        return None

    def _consequence(self, event: Event) -> str | None:
        who, item = self._name, self._item
        match event:
            case ev.FirstChosen(side=side):
                return f"{self.scenario.side(side).name} moved first."
            case ev.Wounded(figure=id, damage=damage, stopped=stopped):
                cause = "" if event.by else f" from the {event.cause}"
                armour = f" ({stopped} stopped)" if stopped else ""
                return f"{who(id)} took {damage or 'no'} damage{cause}{armour}."
            case ev.Shaken(figure=id):
                return f"{who(id)} was shaken."
            case ev.Weakened(figure=id):
                return f"{who(id)} grew weak."
            case ev.Fell(figure=id):
                return f"{who(id)} went down."
            case ev.Lost(figure=id, fate=fate):
                return f"{who(id)} {_FATES[fate]}."
            case ev.PostureTaken(figure=id, posture=posture):
                return f"{who(id)} {_POSTURES[posture]}."
            case ev.Stepped(figure=id, cause="followed"):
                return f"{who(id)} followed."
            case ev.Stepped(figure=id, cause="toppled"):
                return f"{who(id)} went over the edge."
            case ev.Stepped(figure=id, cause="dragged"):
                return f"{who(id)} was dragged nearer."
            case ev.Ducked(figure=id):
                return f"{who(id)} went under, and clawed a way out."
            case ev.Cleaved():
                return "The stroke carried on."
            case ev.Lamed(figure=id, ma=ma):
                return f"{who(id)} was lamed, to MA {ma}."
            case ev.Distracted(figure=id):
                return f"{who(id)} was distracted."
            case ev.Tended(figure=id, by=by):
                return f"{who(by)} kept {who(id)} alive."
            case ev.Seized(figure=id):
                return f"{who(id)} was seized."
            case ev.Freed(figure=id):
                return f"{who(id)} was free again."
            case ev.Readied(figure=id, weapon=weapon, shield=shield):
                held = " and ".join(item(held_id) for held_id in (weapon, shield) if held_id)
                return f"{who(id)} readied {held}." if held else f"{who(id)} freed both hands."
            case ev.Dropped(item=id, hex=hex):
                end = f"fell at {self.scenario.board.name(hex)}" if hex else "was lost"
                return f"{capital(item(id))} {end}."
            case ev.PickedUp(figure=id, item=taken):
                return f"{who(id)} picked up {item(taken)}."
            case ev.WeaponBroke(weapon=weapon):
                return f"{capital(item(weapon))} broke."
            case ev.DoorBroken():
                return "The door broke."
            case mv.Tired(figure=id, st=st):
                return f"{who(id)} spent {st} ST."
            case mv.Conjured(creature=creature):
                return f"{creature.name} appeared."
            case mv.Vanished(figure=id, cause=cause):
                return f"{who(id)} {_VANISHINGS[cause]}."
            case mv.BridgeBroken():
                return "The bridge broke."
        return None

    def _flight(self, event: ev.Loosed) -> ChronicleEntry:
        if event.spell:
            verb = f"cast {SPELLS[event.spell].name}"
        else:
            weapon = self.scenario.armoury.weapons[event.weapon]
            verb = "shot" if weapon.is_missile else f"threw {definite(weapon.name)}"
        rolls = []
        runs = groupby(event.encounters, lambda met: (met.figure == event.target, met.roll.is_success))
        for (is_target, is_success), run in runs:
            encounters = list(run)
            names = listed([self._name(encounter.figure) for encounter in encounters])
            bystanders = f"It {'passed' if is_success else 'struck'} {names}."
            rolls.append(_attack_words(encounters[0].roll) if is_target else bystanders)
        text = f"{self._name(event.figure)} {verb} at {self._name(event.target)}."
        return ChronicleEntry(text, " ".join(rolls), event.path[-1])

    def _spell(self, event: mv.SpellCast) -> ChronicleEntry:
        name = "a spell" if event.spell == UNKNOWN else SPELLS[event.spell].name
        verb = "cast" if event.roll and event.roll.is_success else "failed to cast"
        on = f" on {self._name(event.target)}" if event.target else ""
        detail = _roll_words(event.roll) if event.roll else ""
        return ChronicleEntry(f"{self._name(event.figure)} {verb} {name}{on}.", detail, event.hex)

    def _at_door(self, words: str, door: int) -> ChronicleEntry:
        doorway = self.scenario.doorways[door]
        return ChronicleEntry(f"{words} {doorway.name}.", hex=doorway.hexsides[0][0])

    def _means(self, id: str) -> str:
        if not id:
            return "bare hands"
        weapon = self.scenario.armoury.weapons[id]
        return f"its {weapon.name}" if weapon.kind == "natural" else definite(weapon.name)

    def _item(self, id: str) -> str:
        return definite(self.scenario.armoury.name(id))

    def _name(self, id: str) -> str:
        return self.figures[id].name


def _without_casualty_drops(events: Iterable[Event]) -> Iterator[Event]:
    """The events, less the dropping of what a casualty held."""
    drops: list[ev.Dropped] = []
    for event in events:
        if isinstance(event, ev.Dropped):
            drops.append(event)
            continue
        casualty = event.figure if isinstance(event, ev.Lost) else None
        yield from (drop for drop in drops if drop.figure != casualty)
        drops = []
        yield event
    yield from drops


def _roll_words(roll: Roll) -> str:
    return f"Needed {roll.needed}, rolled {sum(roll.dice)}."


def _attack_words(roll: Roll) -> str:
    dice = " on four dice" if len(roll.dice) > 3 else ""
    return f"Needed {roll.needed}{dice}, rolled {sum(roll.dice)}: {_RESULTS[roll.result]}."
