"""`InnerMatch`: the open inner game of a match, presented as a match of its own."""

from copy import copy
from typing import Any, Self

from game.rules.match import Match, Step
from game.rules.nesting import GiveUpPart, HostPosition, InnerEvents, InnerGame
from game.rules.rule_set import Action, Concede
from game.rules.view import View


class InnerMatch(Match[Any]):
    """Playing, undoing or redoing here does the same in the host match, with the same dice.

    When it ends the host goes on, and it is left as it ended.
    """

    host: Match[Any] | None = None
    inner_game: InnerGame

    @classmethod
    def of(cls, host: Match[Any]) -> Self:
        history: list[Step] = []
        for event in (event for step in reversed(host.history) for event in reversed(step)):
            if isinstance(event, InnerGame):
                opening = event.position()
                match = cls.resume(event.rules, opening, copy(host.dice), history[::-1], host.undoable)
                match.host, match.inner_game, match.salt = host, event, host.salt
                return match
            if isinstance(event, InnerEvents):
                history.append(event.events)
        raise ValueError("no inner game has been opened")

    def copy(self) -> Self:
        clone = super().copy()
        clone.host = None
        return clone

    def set_salt(self, salt: str) -> None:
        super().set_salt(salt)
        if self.host:
            self.host.set_salt(salt)

    def play(self, action: Action) -> Step:
        if isinstance(action, GiveUpPart) and self.host and (decision := self.decision):
            self.host.play(action)
            return super().play(Concede(decision.side))
        step = super().play(action)
        if self.host:
            outer_side = self.inner_game.outer_side
            self.host.play(Concede(outer_side(action.side)) if isinstance(action, Concede) else action)
        return step

    def undo(self) -> None:
        super().undo()
        if self.host:
            self.host.undo()

    def redo(self) -> None:
        super().redo()
        if self.host:
            self.host.redo()


def has_inner_game(match: Match[Any]) -> bool:
    return isinstance(match.position, HostPosition) and match.position.inner is not None and not match.outcome


def innermost(match: Match[Any]) -> tuple[Match[Any], list[str]]:
    """The innermost open game, and the id that each of the match's sides has in it."""
    sides = [side.id for side in match.scenario.sides]
    while has_inner_game(match):
        match = InnerMatch.of(match)
        sides = [*map(match.inner_game.inner_side, sides)]
    return match, sides


def innermost_view(view: View[Any]) -> View[Any]:
    while isinstance(view.position, HostPosition) and view.position.inner:
        inner_game: InnerGame = view.state.scene
        view = View(inner_game.rules, view.position.inner, inner_game.inner_side(view.side), view.step)
    return view
