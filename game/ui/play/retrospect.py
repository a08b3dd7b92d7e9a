"""What the ending says of a finished game: its epilogue, who fell, and the moments on which it turned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game.rules.board import mid_sentence
from game.rules.match import Match
from game.rules.nesting import InnerGame, InnerGameClosed
from game.rules.place_words import place_near
from game.rules.rule_set import Outcome, Side, StoryTold
from game.rules.story import Milestone, epilogue_for, milestones
from game.rules.text import capital, counted, listed

TURNING_POINTS = 3
# How much each kind of moment counts, its picture, and its words as a title and in the past.
_KINDS = {
    "gives": (9, "broken-gate", "{name} gives way", "{name} gave way"),
    "falls": (8, "fallen", "{name} falls", "{name} fell"),
    "taken": (6, "banner", "{name} is taken by {side}", "{name} was taken by {side}"),
    "arrives": (7, "horn", "{name} comes", "{name} came"),
}
_STORY, _STORY_OF_A_TURN, _PART, _LOSS, _LAST = 4, 2, 5, 0.5, 0.25
_SAME_KIND, _SAME_TIME = 0.5, 0.7  # what is left of a moment's weight for each like it already chosen
_MOST_MOURNED = 4
_NEAR = 4  # hexes, within which a place is said to be where someone fell
_LESSER_DEED = 0.3  # the share of its weight that it adds to a greater one of the same step


class Loss(NamedTuple):
    name: str
    side: Side
    when: str  # and where


class Moment(NamedTuple):
    step: int  # its index in the history
    turn: int
    kind: str
    weight: float
    title: str
    picture: str
    past: str = ""  # a clause for a composed epilogue
    when: str = ""


class Retrospect:
    def __init__(self, match: Match[Any], outcome: Outcome, sides: Sequence[str] = ()) -> None:
        """It holds only what all of `sides` saw."""
        self._match, self._scenario, self._sides = match, match.scenario, sides
        self._milestones = milestones(match, *sides)
        self.fallen = [
            Loss(one.name, self._scenario.side(one.side), self._when_and_where(one))
            for one in self._milestones
            if one.kind == "falls" and one.is_named
        ]
        chosen = _most_telling(self._moments())
        self.turning_points = [moment._replace(when=self._when(moment.turn)) for moment in chosen]
        epilogue, is_conceded = epilogue_for(match.position), outcome.degree == "conceded"
        # An ordinary epilogue tells of a fight to the finish.
        if epilogue and (not is_conceded or epilogue.degree == outcome.degree):
            self.title, self.text, self.picture = epilogue.title, epilogue.text, epilogue.picture
            if not self._scenario.story and self.picture:  # which is then all that says where it was fought
                self.turning_points = [
                    one if one.kind == "part" else one._replace(picture=self.picture)
                    for one in self.turning_points
                ]
        else:
            self.title, self.text = self._scenario.title, self._composed(outcome)
            self.picture = "rout" if is_conceded else "banner" if outcome.winner else "fallen"

    def _when(self, turn: int) -> str:
        return f"{self._match.rules.turn_word} {turn}" if turn else "At the outset"

    def _when_and_where(self, milestone: Milestone) -> str:
        where = f", {place_near(self._scenario.board, milestone.hex, _NEAR)}" if milestone.hex else ""
        return self._when(milestone.turn) + where

    def _turn_at(self, step: int) -> int:
        earlier = (one.turn for one in reversed(self._milestones) if one.step <= step)
        return next(earlier, self._match.opening.state.turn)

    def _moments(self) -> list[Moment]:
        """At most one for each step. A story event lends its title to the deed that set it off."""
        found: dict[int, Moment] = {}
        for one in sorted(self._deeds(), key=lambda moment: -moment.weight):
            if (greater := found.setdefault(one.step, one)) is not one:
                found[one.step] = greater._replace(weight=greater.weight + _LESSER_DEED * one.weight)
        part = scene = ""
        for step, events in enumerate(self._match.history):
            for event in self._match.events_seen_by(events, *self._sides):
                if isinstance(event, StoryTold):
                    entry = self._scenario.story_by_id[event.id]
                    weight = _STORY_OF_A_TURN if entry.trigger == "turn" else _STORY
                    told = Moment(
                        step, self._turn_at(step), entry.trigger, weight, entry.title, entry.picture
                    )
                    if (deed := found.get(step)) and deed.kind == entry.trigger:
                        told = told._replace(weight=deed.weight + 1, past=deed.past, turn=deed.turn)
                    found[step] = told if not deed or told.weight > deed.weight else deed
                elif isinstance(event, InnerGame):
                    part, endings = event.scenario.title, event.scenario.epilogues
                    scene = endings[0].picture if endings else "host"
                elif isinstance(event, InnerGameClosed):
                    ended = Moment(step, self._turn_at(step - 1), "part", _PART, f"{part} is decided", scene)
                    found.setdefault(step, ended)
        if (last := len(self._match.history) - 1) >= 0:
            found.setdefault(last, Moment(last, self._turn_at(last), "last", _LAST, "The end", "banner"))
        return [*found.values()]

    def _deeds(self) -> Iterator[Moment]:
        losses: Counter[tuple[int, int, str]] = Counter()
        for one in self._milestones:
            if one.kind in _KINDS and (one.is_named or one.kind in ("gives", "taken")):
                weight, picture, title, past = _KINDS[one.kind]
                side = mid_sentence(self._scenario.side(one.side).name)
                title = capital(title.format(name=one.name, side=side))
                past = past.format(name=mid_sentence(one.name), side=side)
                yield Moment(one.step, one.turn, one.kind, weight, title, picture, past)
            elif one.kind == "falls":
                losses[one.step, one.turn, one.side] += 1
        for (step, turn, side), count in losses.items():
            title = f"{counted(count, 'loss', 'losses')} for {mid_sentence(self._scenario.side(side).name)}"
            yield Moment(step, turn, "losses", _LOSS * count, title, "rout")

    def _composed(self, outcome: Outcome) -> str:
        """An epilogue for a scenario that has none to fit."""
        word, turn = self._match.rules.turn_word.lower(), self._match.position.state.turn
        deeds = [moment for moment in self.turning_points if moment.past and moment.kind != "falls"]
        lines = [f"On {word} {moment.turn} {moment.past}." for moment in deeds]
        length = f"By {word} {turn}" if turn else "Before a blow was struck"
        if outcome.winner:
            winner, loser = (
                mid_sentence(self._scenario.side(id).name)
                for id in (outcome.winner, self._scenario.enemy(outcome.winner))
            )
            if outcome.degree == "conceded":
                lines.append(f"{length}, {loser} had yielded the field to {winner}.")
            else:
                lines.append(f"{length}, the day had gone to {winner}.")
        else:
            lines.append(f"{length}, neither side could claim the day.")
        for side in self._scenario.sides:
            if names := [mid_sentence(loss.name) for loss in self.fallen if loss.side == side]:
                if (more := len(names) - _MOST_MOURNED) > 1:
                    names[_MOST_MOURNED:] = [f"{more} more"]
                lines.append(f"{side.name} had lost {listed(names)}.")
        return " ".join(lines)


def _most_telling(moments: list[Moment]) -> list[Moment]:
    """The weightiest, of different kinds and turns where that can be, in their order."""
    chosen: list[Moment] = []

    def weight(moment: Moment) -> tuple[float, int]:
        kinds = sum(other.kind == moment.kind for other in chosen)
        turns = sum(abs(other.turn - moment.turn) <= 1 for other in chosen)
        return moment.weight * _SAME_KIND**kinds * _SAME_TIME**turns, moment.step

    for _ in range(min(TURNING_POINTS, len(moments))):
        chosen.append(max((moment for moment in moments if moment not in chosen), key=weight))
    return sorted(chosen)
