"""`Session`: who plays each side of a match, whose view is shown, and when it is autosaved."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial, reduce
from threading import Event
from typing import Any, Generic

from msgspec.structs import replace

from game.ai.levels import HUMAN, Advice, computer, decide
from game.ai.player import Player
from game.files import BadFile
from game.record import counting
from game.rules.inner_match import has_inner_game, innermost
from game.rules.match import Match
from game.rules.nesting import HostPosition, nested_positions
from game.rules.refusals import Refusal, RuleId
from game.rules.rule_set import Action, ChronicleEntry, Decision, P
from game.saves import play_by_file
from game.saves.autosaves import autosave
from game.saves.format import ELSEWHERE, NO_EXCHANGE, MarchGoal, SavedGame, StandIn
from game.saves.intentions import acted_on, recorded
from game.saves.record_entry import Mark
from game.ui.play.playback import Animator, Playback
from game.ui.play.player_choice import with_player
from game.ui.progress.background_task import BackgroundTask
from game.ui.progress.waiter import Wait, at_once

REPLAY = RuleId("replay")


class OffScriptAction(Exception):
    """An action that is legal, but that a lesson does not allow now."""


def play_turn(player: Player, copy: Match[Any], cancelled: Event) -> list[Advice]:
    """Play on a copy of the match until the turn or the decision passes, and return what was done.

    The player sees each die only once it has been rolled, just as on the match itself.
    """
    orders = []
    began = copy.whose_turn
    while copy.whose_turn == began and not cancelled.is_set():
        orders.append(decide(player, copy.view()))
        copy.play(orders[-1].action)
    return orders


class Session(Generic[P]):
    """Only the main loop calls this, or work that it is waiting for, so nothing else changes the match."""

    def __init__(
        self, game: SavedGame, animate: Animator[P], *, is_private: bool = False, has_long_turns: bool = True
    ) -> None:
        self.root_match: Match[Any] = game.match  # what is saved
        self.match: Match[P]  # what is on screen: the innermost game
        self.match, sides = innermost(game.match)
        self.players = dict(zip(sides, game.players, strict=True))
        self.playback: Playback[P]
        self.is_curtained = self.is_replay = False
        self._id, self.entry = game.id, game.entry
        if game.entry and game.entry.players != game.players:
            self._mark("players")
        # A screen that keeps standing marches replaces this, so that they are saved.
        self.marches: Callable[[], Mapping[str, MarchGoal]] = lambda: game.marches
        self.wait: Wait = at_once  # a screen replaces this, so that long work shows its progress
        self.orders_given = 0  # by people, whether or not they were undone
        self._actions: dict[int, Action] = {}  # the last to be played here at each step of the history
        self._intentions = game.intentions  # with those of any steps that can be redone
        self._exchange = game.post if self.is_by_file else NO_EXCHANGE
        self._offered_at: int | None = None  # how long the history was when a file was last offered
        self._animate, self._is_private, self.has_long_turns = animate, is_private, has_long_turns
        self.holds_computer = False  # whether it must not begin to think yet
        self._thinking: BackgroundTask[list[Advice]] | None = None
        self._was_computer = self._is_delegated = self._is_unsaved = False
        self._saved_at = self._autosave_key
        self._paused_playbacks: dict[str, Playback[P]] = {}  # of each person who has left a private screen
        self.viewer = self.deciding_human or self._viewable_sides[0]
        # The side whose person is known to have the screen to themselves.
        self._confirmed_viewer = self.viewer if len(self.human_sides) < 2 and not game.is_loaded else None
        self.match.set_salt(play_by_file.dice_salt(game))
        self._catch_up()

    @property
    def game(self) -> SavedGame:
        first, second = self.players.values()
        marches = {} if self.match.outcome else self.marches()
        game = SavedGame(self.root_match, "", (first, second), self._exchange, self._id, marches=marches)
        return game._replace(
            intentions=acted_on(self._intentions, len(self.root_match.history)), entry=self.entry
        )

    @property
    def is_by_file(self) -> bool:
        return ELSEWHERE in self.players.values()

    @property
    def is_waiting(self) -> bool:
        """Whether the person elsewhere must have the game: to decide, or to see how it ended."""
        if self.root_match.outcome:
            return self.is_by_file and self._exchange.seen < len(self.root_match.history)
        decision = self._decision
        return bool(
            decision and self.players[decision.side] == ELSEWHERE and not self.has_stand_in(decision.side)
        )

    @property
    def stand_in_period(self) -> str | None:
        """How long a stand-in would play ("turn", "fight" or "part"), or None if none is offered."""
        if self.is_nested:
            return "part" if self.has_long_turns else "fight"
        return None if self.has_long_turns or isinstance(self.match.position, HostPosition) else "turn"

    @property
    def is_nested(self) -> bool:
        return self.match is not self.root_match

    @property
    def needs_inner_screen(self) -> bool:
        """Whether a game has opened inside this one, for someone to play or watch."""
        return has_inner_game(self.match) and not self._is_delegated

    @property
    def human_sides(self) -> list[str]:
        """The sides that people play."""
        return [side for side, player in self.players.items() if player == HUMAN]

    @property
    def deciding_human(self) -> str | None:
        """The side that must decide, if a person plays it."""
        decision = self._decision
        if not decision or self._is_delegated or self.has_stand_in(decision.side):
            return None
        return decision.side if decision.side in self.human_sides else None

    @property
    def can_act(self) -> bool:
        return self.playback.is_idle and self.deciding_human == self.viewer

    @property
    def is_computer_playing(self) -> bool:
        """Whether the computer is thinking, or what it did is still being shown."""
        return self._thinking is not None or (self._was_computer and not self.playback.is_idle)

    @property
    def watching_sides(self) -> list[str]:
        """The sides whose people can see the screen. It shows only what all of them may know."""
        return [self.viewer] if self.is_curtained or self._is_private else self.human_sides or [self.viewer]

    @property
    def is_handover_due(self) -> bool:
        """Whether the screen holds the viewer's secrets, and somebody else may be looking at it."""
        if self._confirmed_viewer == self.viewer or self.is_curtained or len(self.watching_sides) > 1:
            return False
        if (
            not self.human_sides
            or self.root_match.outcome
            or not (self._is_private or self.root_match.has_secrets)
        ):
            self.confirm_viewer()
        return self._confirmed_viewer != self.viewer

    def confirm_viewer(self) -> None:
        """Record that the viewer's person has the screen to themselves."""
        self._confirmed_viewer = self.viewer

    def chronicle(self, steps: int | None = None) -> list[ChronicleEntry]:
        return self.match.chronicle(*self.watching_sides, steps=steps)

    def set_curtained(self, is_curtained: bool) -> None:
        """While curtained, the other person looks away and the viewer's secrets are shown."""
        self.is_curtained = is_curtained
        self._catch_up()

    def set_viewer(self, side: str) -> None:
        """Show a side's view, and take orders from its person."""
        if self._is_private:
            self._paused_playbacks[self.viewer] = self.playback
        self.viewer = side
        self.view = self.match.view(side)
        if playback := self._paused_playbacks.pop(side, None):
            self.playback = playback
            self._show_from(playback.steps_added)
        elif self._is_private:
            self._catch_up()

    def delegate(self) -> None:
        """Have the captain play the people's sides to the end of the current game, with no animation.

        A person elsewhere keeps their side, and chooses for themselves.
        """
        self._mark("delegated")
        if self.is_by_file:
            self.set_stand_in(True)
        else:
            self._is_delegated = True

    def has_stand_in(self, side: str) -> bool:
        return any(stand_in.seat == self.seat_of(side) for stand_in in self._exchange.stand_ins)

    def set_stand_in(self, is_wanted: bool) -> None:
        """Have the captain play the viewer's side for the `stand_in_period`, wherever the game is."""
        seat = self.seat_of(self.viewer)
        depth = len([*nested_positions(self.root_match.position)]) - 1
        own = StandIn(1 if seat else 0, depth, None if depth else self.match.position.state.turn)
        others = tuple(stand_in for stand_in in self._exchange.stand_ins if stand_in.seat != seat)
        self._exchange = replace(self._exchange, stand_ins=(*others, own) if is_wanted else others)
        self._is_unsaved = True

    def seat_of(self, side: str) -> int:
        """The index, among the whole game's sides, of a side of the innermost game."""
        return [*self.players].index(side)

    def take_file_to_send(self) -> bool:
        """True once for each file that is to be sent."""
        played = len(self.root_match.history)
        if self._offered_at == played or not self.is_waiting:
            return False
        self._offered_at = played
        return True

    def show_past(self, side: str, match: Match[P], before: Match[P] | None) -> None:
        """Show a side a past moment, animated from any one `before`. Nothing more can be played."""
        self.is_replay, self.viewer = True, side
        self.players = {other: HUMAN if other == side else ELSEWHERE for other in self.players}
        self.match = before or match
        self._catch_up()
        self.root_match = self.match = match
        self._show_from(self.playback.steps_added)

    def set_player(self, side: str, player: str) -> None:
        seat = self.seat_of(side)
        if player != self.players[side]:
            self._mark("players")
        self.players = dict(zip(self.players, with_player(self.game.players, seat, player), strict=True))
        if player == ELSEWHERE:
            seen = play_by_file.last_decided(self.root_match, self.root_match.scenario.sides[seat].id)
            self._exchange, self._offered_at = replace(self._exchange, seen=seen, stand_ins=()), None
        elif not self.is_by_file:
            self._exchange = NO_EXCHANGE
        self.is_curtained = False
        self.match.set_salt(play_by_file.dice_salt(self.game))
        if len(self.watching_sides) > 1:
            self._confirmed_viewer = None
        if self.viewer not in self._viewable_sides:
            self.viewer = self._viewable_sides[0]
        self._catch_up()
        self._is_unsaved = True
        self.stop_thinking()

    def play(self, action: Action) -> None:
        if self.is_replay:
            raise Refusal("A replay cannot be changed.", REPLAY)
        self._was_computer = self.deciding_human is None
        self.wait("Carrying out the order", partial(self.match.play, action))
        self._intentions = acted_on(self._intentions, len(self.root_match.history) - 1)
        self._actions[len(self.match.history) - 1] = action
        self.orders_given += not self._was_computer
        self._exchange = play_by_file.without_expired_stand_ins(self._exchange, self.root_match)
        self.stop_thinking()
        self._is_unsaved = True
        self.view = self.match.view(self.viewer)
        if self._is_delegated:
            self._catch_up()
        else:
            self._show_from(len(self.match.history) - 1)

    def undo(self) -> None:
        self.wait("Undoing", self.match.undo)
        self._is_unsaved = True
        self._catch_up()

    def redo(self) -> None:
        """Give again the order last undone, so that a lesson can follow it. A save holds only its step."""
        action, orders_given = self._actions.get(len(self.match.history)), self.orders_given
        if action and self.match.undone:
            self.play(action)
        else:
            self.match.redo()
        self.orders_given, self._is_unsaved = orders_given, True
        self._catch_up()

    def update(self, seconds: float) -> bool:
        """Animate, let the computer play, and autosave each turn. Returns whether the picture changed."""
        was_busy = not self.playback.is_idle
        self.playback.update(seconds)
        if (decision := self._decision) and not (
            self.deciding_human or self.is_waiting or self.holds_computer
        ):
            was_busy = True
            if self._thinking is None:
                level = self.players[decision.side]
                player = computer("captain" if level in (HUMAN, ELSEWHERE) else level, self.match.dice.seed)
                self._thinking = BackgroundTask(partial(play_turn, player, self.match.copy()), gives_way=True)
            elif self._thinking.is_done and self.playback.is_idle:
                turn = partial(self._play_turn, self._thinking.result(), self.seat_of(decision.side))
                self.wait("Carrying out the computer’s orders", turn)
        if self._saved_at != self._autosave_key or self.is_waiting:
            self._saved_at = self._autosave_key
            self.save_changes()
        return was_busy

    def mark_unsaved(self) -> None:
        self._is_unsaved = True

    def save_changes(self) -> None:
        """A game is counted as soon as it has ended, whether or not anyone stays to see the ending."""
        if self._is_unsaved:
            self.wait("Saving", partial(autosave, self.game))
            self._is_unsaved = False
            if self.entry and self.root_match.outcome:
                with suppress(BadFile):  # the ending tries again, and says what is wrong
                    counting.count(self.game)

    def stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._thinking = None

    def _mark(self, mark: Mark) -> None:
        """Note for the record how the game has left its terms. After the end, nothing can."""
        if self.entry and not self.root_match.outcome:
            self.entry = self.entry.marked(mark)

    def _play_turn(self, orders: list[Advice], seat: int) -> None:
        """All at once, so that no save falls within a turn, where a loaded player would plan afresh."""
        for order in orders:
            if self._decision:
                step = len(self.root_match.history)
                self.play(order.action)
                if order.intention:
                    self._intentions += (recorded(step, seat, order.intention),)

    @property
    def _decision(self) -> Decision | None:
        return None if self.needs_inner_screen or self.is_replay else self.match.decision

    @property
    def _viewable_sides(self) -> list[str]:
        """The sides whose view may be shown."""
        return self.human_sides or [side for side, player in self.players.items() if player != ELSEWHERE]

    @property
    def _autosave_key(self) -> object:
        """When this changes, it is time to save."""
        if self.match.outcome or self._is_delegated:
            return self.match.outcome
        return self.match.whose_turn if self.has_long_turns else self.match.position.state.turn

    def _show_from(self, first: int) -> None:
        for number, step in enumerate(self.match.history[first:], first):
            self.playback.add(number, self.match.events_seen_by(step, *self.watching_sides))

    def _catch_up(self) -> None:
        self.view = self.match.view(self.viewer)
        shown = reduce(self.match.rules.view, self.watching_sides, self.match.position)
        self.playback = Playback(shown, len(self.match.history), self._animate)
