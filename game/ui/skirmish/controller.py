"""What a person has selected, and what a click on each hex would do. It asks the rules, and draws nothing."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial

from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.skirmish import action_table, deployment, group_move, movement
from game.rules.skirmish import actions as do
from game.rules.skirmish.default_choices import default_action
from game.rules.skirmish.facing import is_beside
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.movement import Route
from game.rules.skirmish.position import Skirmish
from game.rules.view import View
from game.ui.play.click_result import ClickResult

CASTING = ("h", "r")
_MOST_PAIRS, _MOST_FLOOR = 5000, 5000  # of a marcher with any figure, and in hexes
_BY_MOVE_OR_CARD = do.Move | do.Turn | do.Hold | do.Pass | do.Guard
_BLOWS: dict[str, Callable[[str, str], Action]] = {
    "f": do.Shoot, "l": do.Shoot, "o": do.Grapple, "i": do.Disbelieve, "s": do.Disbelieve,
}  # fmt: skip


class Controller:
    """Lasts for one decision: any action played makes a new one."""

    def __init__(self, view: View[Skirmish], play: Callable[[Action], object]) -> None:
        self.view, self.skirmish, self.play = view, view.position, play
        self.phase = self.skirmish.state.phase
        self.actors = view.actors()
        self.selected: list[Figure] = []
        self.proposal: Action | None = None  # shown with its odds, and awaiting a yes
        self.spell = ""  # chosen from the book, and awaiting its target
        self.cancel()

    # The selection

    def select(self, figures: Iterable[Figure]) -> None:
        self.selected, self.proposal, self.spell = list(figures), None, ""
        for name in ("routes", "figure_actions"):
            self.__dict__.pop(name, None)
        if self.is_acting or (self.phase == "start" and self.view.is_deciding):
            self.proposal = self._default_proposal()

    def _default_proposal(self) -> Action | None:
        """The obvious action, except where a hasty Enter on it would pass up a spell."""
        action = default_action(self.skirmish)
        return None if isinstance(action, do.Pass) and self.is_casting else action

    def cancel(self) -> None:
        """Back to where the decision began: with the figure that it is about, if it is about one."""
        self.select([] if self.phase == "move" else [self.skirmish[id] for id in self.actors[:1]])

    def propose(self, action: Action) -> None:
        if isinstance(action, do.FigureAction) and self.selected != [self.skirmish[action.figure]]:
            self.select([self.skirmish[action.figure]])
        self.proposal, self.spell = action, action.spell if isinstance(action, do.Cast) else ""

    def choose_spell(self, spell: str) -> None:
        self.spell, self.proposal = spell, None
        if casts := [cast for cast in self.aimed if aim_of(cast) is None]:
            self.proposal = casts[0]

    def hold(self, letter: Letter) -> None:
        """A click on a card."""
        if figure := self.figure:
            if figure.is_chosen and figure.option == letter:
                self.select([figure])
            else:
                self.play(do.Hold(figure.id, letter))

    def offer(self, action: Action) -> None:
        """Do what was clicked: at once, unless there are odds to see first."""
        if action != self.proposal and (self.view.odds(action) or len(self.variants(action)) > 1):
            self.propose(action)
        else:
            self.play(action)

    @property
    def figure(self) -> Figure | None:
        return self.selected[0] if len(self.selected) == 1 else None

    @property
    def is_acting(self) -> bool:
        figure = self.figure
        return figure is not None and figure.id == self.skirmish.state.acting and self.view.is_deciding

    @property
    def is_deploying(self) -> bool:
        return self.view.is_deciding and deployment.is_deploying(self.skirmish)

    @property
    def is_casting(self) -> bool:
        return self.is_acting and self.figure is not None and self.figure.option in CASTING

    @property
    def foresees_marches(self) -> bool:
        """Whether a march can be planned at each move of the pointer. Otherwise only the click plans it."""
        pairs = len(self.selected) * len(self.skirmish.state.figures)
        return pairs <= _MOST_PAIRS and len(self.skirmish.ground.floor) <= _MOST_FLOOR

    # What is open

    @cached_property
    def routes(self) -> dict[Hex, Route]:
        return movement.routes(self.skirmish, self.figure) if self.figure and self.phase == "move" else {}

    @cached_property
    def figure_actions(self) -> list[Action]:
        """All that the figure may do now, but for moving and what is done by its cards."""
        actions = self.view.actions(self.figure.id) if self.figure else []
        return [action for action in actions if not isinstance(action, _BY_MOVE_OR_CARD)]

    @property
    def aimed(self) -> list[Action]:
        """What a click can mean: the chosen spell, or else the actions of the option held and any door."""
        if self.spell:
            casts = (action for action in self.figure_actions if isinstance(action, do.Cast))
            return [cast for cast in casts if cast.spell == self.spell]
        held = self.figure and self.figure.option
        return [
            action
            for action in self._non_spells
            if action_table.option_of(self.skirmish, action) in (held, None)
            or isinstance(action, do.WorkDoor | do.Batter)
        ]

    @property
    def is_idling(self) -> bool:
        """Whether the acting figure is set to do no more than keep its guard."""
        return isinstance(self.proposal, do.Pass | do.Guard)

    @property
    def targets(self) -> list[str]:
        """The figures to ring. One that is idling is shown whom it could attack instead."""
        aims = map(aim_of, self._non_spells if self.is_idling else self.aimed)
        return [aim for aim in dict.fromkeys(aims) if isinstance(aim, str)]

    def turn_to(self, figure: Figure, facing: int) -> Action:
        return (
            do.Deploy(figure.id, figure.hex, facing) if self.phase == "start" else do.Turn(figure.id, facing)
        )

    def route_of(self, action: Action | None) -> Route | None:
        """The way that the one selected figure would go."""
        if isinstance(action, do.March) and self.figure and self.foresees_marches:
            action = next(iter(group_move.plan(self.skirmish, action)), None)
        return self.routes.get(action.to) if isinstance(action, do.Move) else None

    @property
    def _non_spells(self) -> list[Action]:
        return [action for action in self.figure_actions if not isinstance(action, do.Cast)]

    def variants(self, action: Action | None) -> list[Action]:
        """The ways of doing something to the same target."""
        aim = action and aim_of(action)
        pool = self.aimed if isinstance(action, do.Cast) else self._non_spells
        ways = [other for other in pool if aim is not None and aim_of(other) == aim]
        return [way for way in ways if isinstance(way, do.Push) == isinstance(action, do.Push)]

    # Clicks

    def click_result(self, hex: Hex, there: Figure | None, is_adding: bool = False) -> ClickResult:
        aims: tuple[object, ...] = (hex, there.id) if there else (hex,)
        if self.proposal and aim_of(self.proposal) in aims:
            return ClickResult(partial(self.play, self.proposal), self.proposal)
        is_mine = there is not None and there.side == self.view.side
        # An enemy can be clicked under any open option, and a hex only under the one held.
        pool = self.aimed if self.spell or there is None else self.aimed + self._non_spells
        if not is_adding and (action := next((action for action in pool if aim_of(action) in aims), None)):
            return ClickResult(partial(self.offer, action), action)
        if self.spell and self.figure:
            return self._refused(self._cast_at(self.figure, hex, there))
        if there and is_mine:
            return ClickResult(partial(self._choose, there, is_adding))
        if not self.selected:
            return ClickResult()
        if self.phase == "move":
            return self._move_click(hex, there)
        return self._refused(self._likely_action(hex, there))

    def _choose(self, figure: Figure, is_adding: bool) -> None:
        if is_adding and self.phase == "move":
            others = [other for other in self.selected if other != figure]
            self.select(others if figure in self.selected else [*others, figure])
        elif self.selected == [figure]:
            self.cancel()
        else:
            self.select([figure])

    def _move_click(self, hex: Hex, enemy: Figure | None) -> ClickResult:
        """One figure goes to a hex. Several, or one sent at an enemy, go as near as they can."""
        figure, action = self.figure, do.March(tuple(mover.id for mover in self.selected), hex)
        if figure is None or (enemy and not movement.why_stuck(self.skirmish, figure)):
            is_adjacent = figure and enemy and is_beside(self.skirmish, figure.hexes, enemy)
            if not (self.view.why_not(action) if self.foresees_marches else is_adjacent):
                return ClickResult(partial(self.play, action), action)
            if not (figure and is_adjacent):
                return self._refused(action)
        if way := self.routes.get(hex):
            move = do.Move(figure.id, hex, None, way.through_fire)
            return ClickResult(partial(self.play, move), move)
        return self._refused(do.Strike(figure.id, enemy.id) if enemy else do.Move(figure.id, hex))

    def _likely_action(self, hex: Hex, enemy: Figure | None) -> Action:
        """What a click that can do nothing most likely meant, so that the right rule is named."""
        figure = self.selected[0]
        if self.phase == "start":
            return do.Deploy(figure.id, hex)
        if self.phase == "retreat" and figure.hurt:
            return do.Push(figure.id, figure.hurt[0], hex)
        if enemy is None:
            return do.Disengage(figure.id, hex) if figure.option == "n" else do.Move(figure.id, hex)
        return _BLOWS.get(figure.option or "", do.Strike)(figure.id, enemy.id)

    def _cast_at(self, figure: Figure, hex: Hex, there: Figure | None) -> do.Cast:
        wants_hex = any(isinstance(aim_of(cast), Hex) for cast in self.aimed)
        if there and not wants_hex:
            return do.Cast(figure.id, self.spell, there.id)
        return do.Cast(figure.id, self.spell, hex=hex)

    def _refused(self, action: Action) -> ClickResult:
        return ClickResult(refusal=self.view.why_not(action))


def aim_of(action: Action) -> Hex | str | None:
    """What is clicked on the map to choose an action: a hex, a figure's id, or nothing."""
    return getattr(action, "to", None) or getattr(action, "target", None) or getattr(action, "hex", None)
