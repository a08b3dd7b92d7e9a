"""The stance screen: joins the controller, the diagram and the panel."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ai.levels import Advice
from game.rules.rule_set import Action, Event
from game.rules.stances import actions as do
from game.rules.stances import engagement
from game.rules.stances import events as ev
from game.rules.stances.position import Fight
from game.ui.play.click_result import ClickResult
from game.ui.play.current_controller import ControllerCache
from game.ui.play.dialogs import ScoreRow
from game.ui.play.game_screen import GameScreen
from game.ui.play.odds_card import draw_odds
from game.ui.play.playback import Animation
from game.ui.stances import animations, side_panel, text, top_bar
from game.ui.stances.controller import Controller
from game.ui.stances.diagram_state import DiagramState
from game.ui.stances.line_ups import draw_line_ups
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button

_ON_THE_DIAGRAM = (do.ChooseCompany, do.ChooseWarband, do.TakeStance, do.Engage, do.StandBack)
_ON_THE_PANEL = (do.Attack, do.Flee, do.Terrify, do.Heal, do.GiveGround, do.StandFirm, do.EndPhase)
_SPECIAL = (do.IntimidateFoes, do.RallyComrades, do.ProtectCompanion, do.PrepareShot)


class StanceScreen(GameScreen[Fight]):
    controls = text.CONTROLS
    own_actions = (*_ON_THE_DIAGRAM, *_ON_THE_PANEL, *_SPECIAL)
    has_long_turns = False

    def build(self) -> None:
        self._controllers = ControllerCache(self.session, lambda view: Controller(view, self.session.play))
        self.diagram_state = DiagramState(self)

    @property
    def controller(self) -> Controller | None:
        return self._controllers.active

    def deselect(self) -> None:
        self._controllers.latest.cancel()

    def animate(self, position: Fight, coming: Sequence[Event]) -> Animation:
        return animations.animate(position, coming)

    def update(self, seconds: float) -> bool:
        is_moving = super().update(seconds)
        return self.diagram_state.glide(self.shown, seconds * self.app.settings.pace) or is_moving

    def prompt(self) -> str:
        controller, decision = self.controller, self.session.match.decision
        assert controller and decision
        name = controller.fight[controller.selected].name if controller.selected else ""
        match controller.phase:
            case "company" if controller.fight.scenario.warbands and len(self.session.human_sides) > 1:
                return "Click a company, while the other player looks away."
            case "company" | "warband":
                return f"Click a {controller.phase} to choose it."
            case "stances" if name:
                return f"Click a circle for {name}."
            case "stances":
                return "Drag heroes between the circles to change their stances. Then join battle."
            case "engage" if engagement.may_stand_back(controller.fight):
                return f"{name} is left over. Click a hero for it to join in on, or have it stand back."
            case "engage":
                return f"Click an enemy for {name} to engage, or drag anyone onto one."
            case "volley" | "heroes" | "foes" if controller.proposal:
                return f"{name} acts. Take what the panel shows, or choose another target or deed."
            case "volley" | "heroes" | "foes":
                return f"{name} has nothing to shoot with, and may flee or wait."
        return decision.prompt

    def victory_text(self) -> str:
        return text.aims(self.shown.scenario)

    def score_rows(self) -> Sequence[ScoreRow]:
        return text.tallies(self.session.match.position)

    # Drawing

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        fight, playback = self.shown, self.session.playback
        diagram = self.diagram_state.open(canvas, rect, fight)
        hinted = self.advice.action if self.advice else None
        if fight.state.phase in ("company", "warband"):
            draw_line_ups(canvas, rect, fight, self._choose, hinted)
            return
        animation, shown = playback.animation, self._previewed()
        colour = theme.HINT if hinted and shown == hinted else theme.BRIGHT_GOLD
        self.diagram_state.draw(diagram, animation.hides if animation else frozenset(), shown, colour)
        # It is only for a lesson to point at, so it goes under everything that answers to the mouse.
        canvas.hit_areas.insert(0, HitArea(self.diagram_state.corner(diagram), id="last-roll"))
        if rolled := self._last_roll():
            animations.draw_plaque(canvas, self.diagram_state.corner(diagram), fight, rolled)
        if animation and animation.draw:
            animation.draw(diagram, playback.progress)
        if (controller := self.controller) and controller.actors:
            canvas.bind("tab", controller.select_next)

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        top_bar.draw_bar(canvas, rect, self.shown)

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        controller, fight, action = self.controller, self.shown, self._previewed()
        pointed, _ = self.diagram_state.pointed(canvas.pointer)
        is_aimed = pointed in (None, getattr(action, "target", None), getattr(action, "fighter", None))
        odds = controller.view.odds(action) if controller and action and is_aimed else None
        if odds and not self.diagram_state.is_on_card(canvas.pointer):
            y = draw_odds(canvas, rect, odds)
            if not isinstance(action, do.Attack):
                y = side_panel.draw_results(canvas, FRect(rect.x, y, rect.w, 0), odds)
        elif controller and fight.state.blow and not pointed:
            y = side_panel.draw_blow(canvas, rect, fight, fight.state.blow)
        elif id := pointed or (controller and controller.selected):
            y = side_panel.draw_sheet(canvas, rect, fight, id)
        else:
            y = side_panel.draw_summary(canvas, rect, fight)
        if controller:
            y = side_panel.draw_choices(canvas, FRect(rect.x, y + 6, rect.w, 0), controller, self.attempt) - 4
        return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

    def end_buttons(self) -> list[Button]:
        controller = self._controllers.latest

        def order(action: Action, keys: str = "return") -> Button:
            label = "Roll" if controller.view.odds(action) else text.label(controller.fight, action)
            play = partial(self.attempt, partial(controller.play, action))
            return Button(label, play, keys, bool(keys), id=action.kind)

        chosen = controller.proposal
        if blow := controller.fight.state.blow:
            both = do.StandFirm(blow.hero), do.GiveGround(blow.hero)
            return [order(action, "return" if action == chosen else "") for action in both]
        buttons = []
        if controller.is_acting and isinstance(chosen, do.Attack):
            tip = "Everyone who has yet to act makes a plain attack, with nothing spent."
            buttons = [Button("All attack", partial(self.attempt, self._all_attack), "ctrl+return", tip=tip)]
        may_end = not controller.view.why_not(end := do.EndPhase()) and chosen != end
        if may_end and (not buttons or controller.phase == "volley"):
            buttons.insert(0, order(end, "" if chosen else "return"))
        return [*buttons, order(chosen)] if chosen else buttons

    def _previewed(self) -> Action | None:
        """What a click would do where the pointer is, or else what is proposed."""
        controller = self.controller
        return (self.click_result().action or controller.proposal) if controller else None

    def _last_roll(self) -> ev.Rolled | None:
        shown = self.session.match.history[: self.session.playback.steps_shown]
        rolls = (event for step in reversed(shown) for event in step if isinstance(event, ev.Rolled))
        return next(rolls, None)

    # Commands

    def click_result(self) -> ClickResult:
        return self.diagram_state.click_result(self.app.pointer.at)

    def show_advice(self, advice: Advice) -> None:
        if controller := self.controller:
            self.advice = advice
            controller.propose(advice.action)

    def _choose(self, action: Action) -> None:
        if self.session.can_act:
            self.attempt(partial(self.session.play, action))

    def _all_attack(self) -> None:
        """The attack on the panel, and then a plain one by everyone else, until play passes."""
        session, controller = self.session, self._controllers.latest
        began = session.match.whose_turn, controller.phase
        while (session.match.whose_turn, controller.phase) == began:
            session.play(controller.proposal or do.EndPhase())
            controller = self._controllers.renew()


SCREEN = StanceScreen
