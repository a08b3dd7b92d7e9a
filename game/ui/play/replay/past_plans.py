"""Finds the plan that the computer was following at each frame of a replay."""

from collections.abc import Iterable
from typing import NamedTuple

from game.saves.intentions import RecordedIntention
from game.ui.play.plan_display import ShownPlan
from game.ui.play.replay.frames import ReplayFrame, ReplaySegment


class _Made(NamedTuple):
    step: int
    side: str
    plan: ShownPlan


class PastPlans:
    """A plan stands for the whole of the turn in which it was made."""

    def __init__(self, frames: Iterable[ReplayFrame], intentions: Iterable[RecordedIntention]) -> None:
        self._by_turn: dict[tuple[ReplaySegment, int], list[_Made]] = {}
        by_step = {entry.step: entry for entry in intentions}
        turns: dict[ReplaySegment, int] = {}  # before the frame in hand, since an order may end its turn
        for frame in frames:
            segment = frame.segment
            # Of the frames of one step, the innermost game's comes first.
            if entry := by_step.pop(frame.played - 1, None):
                turn = turns.get(segment, frame.turn)
                side = segment.opening.scenario.side(segment.sides[entry.seat])
                whose = side.name + ("’" if side.name.endswith("s") else "’s")
                plan = ShownPlan(f"{whose} plan, {segment.rules.turn_word.lower()} {turn}", entry.intention)
                self._by_turn.setdefault((segment, turn), []).append(_Made(entry.step, side.id, plan))
            turns[segment] = frame.turn

    def at(self, frame: ReplayFrame, deciding: str | None) -> ShownPlan | None:
        """By choice the deciding side's. Of several, the last that was acted on, or else the next."""
        in_turn = self._by_turn.get((frame.segment, frame.turn))
        if not in_turn:
            return None
        chosen = [made for made in in_turn if made.side == deciding] or in_turn
        return next((made for made in reversed(chosen) if made.step <= frame.played), chosen[0]).plan
