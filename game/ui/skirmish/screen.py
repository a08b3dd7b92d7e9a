"""The skirmish screen: joins the controller, the map, the option cards and the side panel."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect, Rect

from game.ai.levels import Advice
from game.rules.hexes import Hex
from game.rules.refusals import Reason
from game.rules.rule_set import Action, Event
from game.rules.skirmish import actions as do
from game.rules.skirmish import facing, movement, options
from game.rules.skirmish.figures import Figure, Letter
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.spell_casting import SPELL_COST, SPELL_TARGETS
from game.rules.skirmish.spells import SPELLS
from game.ui.map.layers import Layer
from game.ui.map.map_pane import is_shift_down
from game.ui.map.map_view import MapView
from game.ui.play.click_result import ClickResult
from game.ui.play.current_controller import ControllerCache
from game.ui.play.dialogs import ScoreRow
from game.ui.play.hover_card import PICTURE, HoverNote, draw_hover_card
from game.ui.play.map_screen import MapScreen
from game.ui.play.odds_card import draw_odds
from game.ui.play.playback import Animation
from game.ui.skirmish import (
    animations,
    area_marks,
    darkness,
    highlights,
    option_cards,
    pieces,
    roster,
    side_panel,
    text,
    tokens,
    top_bar,
    waiting,
)
from game.ui.skirmish.controller import Controller, aim_of
from game.ui.skirmish.framing import Framing
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, button_grid
from game.ui.widgets.dialogs import question


class SkirmishScreen(MapScreen[Skirmish]):
    controls = text.CONTROLS
    own_actions = (
        do.Begin, do.ChooseFirst, do.EndPhase, do.March, do.Move, do.Shove, do.Turn, do.Strike, do.Throw,
        do.Shoot, do.Grapple, do.DrawDagger, do.BreakFree, do.Cast, do.BreakBridge, do.Disbelieve,
        do.Disengage, do.Drop, do.Stand, do.Ready, do.PickUp, do.WorkDoor, do.Batter, do.Guard, do.Pass,
        do.Hold, do.Release, do.Push, do.Deploy, do.Leave,
    )  # fmt: skip
    has_long_turns = False
    tray_height = option_cards.HEIGHT

    def build(self) -> None:
        super().build()
        self._controllers = ControllerCache(self.session, lambda view: Controller(view, self._play))
        self._pointed: tuple[Hex, Figure | None] | None = None
        self._click_result = ClickResult()
        self._framing = Framing(self.map, self.last_turn.camera)
        self._paths: darkness.Paths = {}  # of the figures that are being shown moving
        self._wait: waiting.Wait | None = None

    @property
    def controller(self) -> Controller | None:
        return self._controllers.active

    def deselect(self) -> None:
        self._controllers.latest.cancel()

    def animate(self, position: Skirmish, coming: Sequence[Event]) -> Animation:
        self._paths = darkness.paths_of(coming)
        return animations.animate(position, coming)

    def update(self, seconds: float) -> bool:
        if self._wait and (controller := self.controller):
            is_waiting = controller.view.side == self._wait.side
            if is_waiting and (action := self._wait.next_action(controller.skirmish)):
                self.attempt(partial(controller.play, action))
            else:
                self._wait = None
        return super().update(seconds) or self._wait is not None

    @property
    def next_piece(self) -> Call | None:
        controller = self.controller
        return self._next_figure if controller and controller.phase == "move" and controller.actors else None

    def viewer_changed(self) -> None:
        super().viewer_changed()
        self.deselect()

    def prompt(self) -> str:
        words = text.prompt(self._controllers.latest, is_book_shut=self.flow.needs_curtain)
        return f"Secrets are on show. {words}" if self.session.is_curtained else words

    def victory_text(self) -> str:
        return text.aims(self.shown.scenario)

    def score_rows(self) -> Sequence[ScoreRow]:
        return text.tallies(self.session.match.position)

    # The map

    def draw_map(self, canvas: Canvas) -> None:
        skirmish, playback = self.shown, self.session.playback
        controller = None if self.toolbar.is_sighting else self.controller
        self._framing.follow(skirmish, self.controller)
        self.map.repaint(pieces.board_now(skirmish.scenario.board, skirmish.state.broken))
        layers = partial(self._layers, controller)
        view = self.map.draw(canvas, "day", self.click, self.cancel, self._select_within, layers)
        self._click_result = self.click_result() if self._pointed else ClickResult()

        view.occupied = skirmish.occupants
        if playback.animation and playback.animation.draw:
            playback.animation.draw(view, playback.progress)
        if controller:
            if self.advice:
                highlights.draw_action(view, controller.skirmish, self.advice.action, theme.HINT)
            highlights.draw_over(view, controller, self.attempt)
            if self._pointed:
                highlights.draw_click_preview(view, controller, self._pointed[0], self._click_result)
            if controller.spell or (controller.selected and controller.phase in ("start", "move")):
                canvas.bind("escape", self.cancel)
        if self._pointed and playback.is_idle:
            draw_hover_card(canvas, view.rect, self._notes(canvas, self._pointed[0]))

    def _layers(self, controller: Controller | None) -> list[Layer]:
        skirmish, playback, camera = self.shown, self.session.playback, self.map.camera
        self._pointed = self._under_pointer() if self.map.is_pointed_at else None
        emphasis = pieces.Emphasis(hidden=playback.animation.hides if playback.animation else ())
        if controller:
            emphasis.selected = [figure.id for figure in controller.selected]
            emphasis.ready = controller.actors
        key = self.layer_key(), emphasis, controller and (controller, controller.proposal, controller.spell)
        ringed, shown = self._pointed[:1] if self._pointed else (), Rect(camera.origin, camera.viewport.size)
        return [
            darkness.layer(skirmish, self._paths if playback.animation else {}, playback.progress),
            Layer(key, self.toolbar.draw_under, may_wait=False),
            Layer(key, partial(self._draw_guides, controller)),
            Layer(ringed, lambda view: view.ring(ringed, (*theme.WHITE, 150))),
            Layer(shown, lambda view: area_marks.draw_names(view, skirmish, shown), may_wait=False),
            Layer(key, lambda view: pieces.draw_figures(view, skirmish, emphasis)),
        ]

    def _draw_guides(self, controller: Controller | None, view: MapView) -> None:
        pieces.draw_floor(view, self.shown)
        if controller:
            highlights.draw_under(view, controller)
        self.last_turn.draw_under(view)
        self.plan_display.draw_thrusts(view, self.plan)

    def pointed_on_map(self) -> object:
        return self._click_result.action or ()

    def _under_pointer(self) -> tuple[Hex, Figure | None] | None:
        """The hex, and of those in it the figure nearest the pointer."""
        view, skirmish = self.map.view, self.session.view.position
        if view is None:
            return None
        pixel = self.app.pointer.at * view.canvas.scale
        hex = self.map.hex_at(pixel)
        centre = partial(pieces.token_centre, view, skirmish)
        there = min(skirmish.at(hex), key=lambda figure: centre(figure).distance_to(pixel), default=None)
        return (hex, there) if hex in skirmish.ground.terrain else None

    def _notes(self, canvas: Canvas, hex: Hex) -> list[HoverNote]:
        skirmish = self.shown
        heading = self.map.heading(hex, self.map.board.terrain[hex])
        notes = [HoverNote(heading, " ".join(text.hex_notes(skirmish, hex)))]
        for figure in skirmish.at(hex):
            lines = [say(skirmish, figure) for say in (text.scores, text.arms, text.condition)]
            words = "\n".join(lines + [f"{name}: {rule}" for name, rule in text.ability_lines(figure)])
            token = tokens.token(skirmish.scenario, figure, canvas.px(PICTURE))
            notes.append(HoverNote(figure.name, words, token))
        return notes

    # The bar, the hand and the panel

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        top_bar.draw_bar(canvas, rect, self.shown)

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        controller = self.controller
        if (
            controller is None
            or (figure := controller.figure) is None
            or controller.phase in ("start", "retreat")
        ):
            ready = controller.actors if controller else []
            choose = self._pick if controller else None
            roster.draw(canvas, rect, self.shown, self.session.viewer, ready, choose)
            return
        if way := controller.route_of(self._click_result.action):
            held = movement.hand_after(controller.skirmish, figure, way)
        else:
            held = options.hand(controller.skirmish, figure)
        option_cards.draw_hand(canvas, rect, held, figure.option, self._hold)

    def _hold(self, letter: Letter) -> None:
        self.attempt(partial(self._controllers.latest.hold, letter))

    @property
    def wants_minimap(self) -> bool:
        controller = self.controller
        return not (controller and controller.phase == "act")

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        controller, skirmish = self.controller, self.shown
        odds = controller.view.odds(controller.proposal) if controller and controller.proposal else None
        if odds and skirmish.state.phase != "start":
            y = draw_odds(canvas, rect, odds)
        elif controller and controller.figure:
            figure = skirmish[controller.figure.id]
            y = side_panel.draw_sheet(canvas, rect, skirmish, figure, bool(controller.routes))
        else:
            y = side_panel.draw_standing(canvas, rect, skirmish)
        if controller:
            y = button_grid(canvas, FRect(rect.x, y + 6, rect.w, 0), self._choices(controller), 3) - 3
        return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

    def _choices(self, controller: Controller) -> list[Button]:
        actions = controller.variants(controller.proposal)
        actions = actions if len(actions) > 1 else []
        for action in [] if controller.spell else controller.aimed:
            is_unaimed = aim_of(action) is None or isinstance(action, do.PickUp | do.BreakBridge)
            if is_unaimed and action not in actions:
                actions.append(action)
        choices = []
        for action in actions:
            label, offer = text.label(controller.skirmish, action), partial(controller.offer, action)
            is_proposed = action == controller.proposal
            choices.append(Button(label, partial(self.attempt, offer), "", is_proposed, id=button_id(action)))
        if controller.is_casting:
            choices += self._spell_book(controller)
        if self.advice and self.advice.action != controller.proposal:
            follow = partial(self.attempt, partial(controller.play, self.advice.action))
            choices.append(Button("Follow the hint", follow, "return", True))
        elif controller.phase == "move" and controller.actors:
            choices.append(Button("Next figure", self._next_figure, "tab"))
            choices.append(Button("Select all", self._select_all, "ctrl+a"))
        if waiting.can_wait(controller.skirmish) and not (self.advice or controller.selected):
            choices.append(Button("Wait", self._begin_waiting, tip=waiting.TIP))
        return choices

    def _begin_waiting(self) -> None:
        self._wait = waiting.Wait(self.shown.state.side, self.shown.state.turn)

    def _spell_book(self, controller: Controller) -> list[Button]:
        if self.flow.needs_curtain:
            tip = "The other player will be asked to look away."
            is_next = not (controller.proposal or self.advice)
            keys = "return" if is_next else ""
            return [Button("Open the spell book", self.flow.close_curtain, keys, is_next, tip)]
        if controller.spell:
            return [Button("Other spell", controller.cancel)]
        castable = {action.spell for action in controller.figure_actions if isinstance(action, do.Cast)}
        book, caster = [], controller.selected[0]
        for spell in (SPELLS[id] for id in caster.spells):
            upkeep = f", and {spell.upkeep} each turn" if spell.upkeep else ""
            tip = f"{spell.text} {spell.cost} ST{upkeep}."
            if spell.id in castable:
                book.append(Button(spell.name, partial(controller.choose_spell, spell.id), tip=tip))
            else:
                words = f"{tip}\nThere is no target for it, or too little ST."
                rule = SPELL_COST if spell.cost > caster.st_left else SPELL_TARGETS
                book.append(Button(spell.name, None, tip=Reason(words, rule)))
        close = Button("Close the book", self.flow.lift_curtain)
        return [*book, close] if self.session.is_curtained else book

    def end_buttons(self) -> list[Button]:
        controller = self._controllers.latest
        side, skirmish = controller.view.side, controller.skirmish

        def order(label: str, action: Action, keys: str = "", is_primary: bool = False) -> Button:
            play = partial(self.attempt, partial(controller.play, action))
            return Button(label, play, keys, is_primary, id=button_id(action))

        proposal = controller.proposal
        go = [order(text.label(skirmish, proposal), proposal, "return", True)] if proposal else []
        match controller.phase:
            case "start":
                return go
            case "initiative":
                wait = do.ChooseFirst(skirmish.scenario.enemy(side))
                second = order("Move second", wait, "" if self.advice else "return", not self.advice)
                return [order("Move first", do.ChooseFirst(side)), second]
            case "act":
                idle = do.Pass(skirmish.state.acting)
                return go if controller.is_idling else [order(text.label(skirmish, idle), idle), *go]
        label = {"move": "End moving", "review": "To blows", "retreat": "Leave them be"}[controller.phase]
        is_done = not proposal and (controller.phase == "review" or not controller.actors)
        keys = "return ctrl+return" if controller.phase == "review" and not self.advice else "ctrl+return"
        end = order(label, do.EndPhase(), keys, is_done)
        is_busy = (fig.has_moved or facing.engagers(skirmish, fig) for fig in skirmish.figures_of(side))
        if (
            end.call
            and controller.phase == "move"
            and controller.actors
            and not (self.advice or any(is_busy) or _is_holding_ground(skirmish))
        ):
            ask = question("End moving?", "No figure has moved.", label, end.call, "Go back")
            end = end._replace(call=partial(self.app.show, ask))
        return [end, *go]

    # Clicks and selection

    def click_result(self) -> ClickResult:
        controller, pointed = self.controller, self._under_pointer()
        return controller.click_result(*pointed, is_shift_down()) if controller and pointed else ClickResult()

    def show_advice(self, advice: Advice) -> None:
        action = advice.action
        if isinstance(action, do.Cast) and self.flow.needs_curtain:
            self.flow.close_curtain(partial(self.show_advice, advice))
        elif controller := self.controller:
            super().show_advice(advice)
            if isinstance(action, do.FigureAction):
                figure = controller.skirmish[action.figure]
                controller.select([figure])
                self.map.ensure_visible([figure.hex], 1)
                controller.proposal = None
                if controller.view.odds(action):
                    controller.propose(action)

    def _play(self, action: Action) -> None:
        """Play an action. A figure that may still be turned, or has only changed its card, stays selected."""
        self.flow.lift_curtain()
        self.session.play(action)
        controller = self._controllers.renew()
        match action:
            case do.Move(id) | do.Turn(id) | do.Hold(id) | do.Release(id) | do.March([id]):
                if id in controller.skirmish:
                    controller.select([controller.skirmish[id]])

    def _select_within(self, lasso: FRect) -> None:
        if (controller := self.controller) and (view := self.map.view) and controller.phase == "move":
            hexes = {id: controller.skirmish[id].hex for id in controller.actors}
            inside = (id for id, hex in hexes.items() if lasso.collidepoint(view.units(view.centre(hex))))
            controller.select(controller.skirmish[id] for id in inside)

    def _select_all(self) -> None:
        controller = self._controllers.latest
        controller.select(controller.skirmish[id] for id in controller.actors)

    def _next_figure(self) -> None:
        controller = self._controllers.latest
        ids, now = controller.actors, controller.figure
        figure = controller.skirmish[ids[(ids.index(now.id) + 1) % len(ids) if now and now.id in ids else 0]]
        self._pick(figure)
        self.map.cursor.go(figure.hex)

    def _pick(self, figure: Figure) -> None:
        self._controllers.latest.select([figure])
        self.map.ensure_visible([figure.hex], 1)


def _is_holding_ground(skirmish: Skirmish) -> bool:
    """Whether standing still is no slip: nothing can happen, or the way out is not yet open."""
    is_shut_in = any(doorway.opens_from > skirmish.state.turn for doorway in skirmish.scenario.doorways)
    return skirmish.state.turn > 1 and (is_shut_in or waiting.is_quiet(skirmish))


def button_id(action: Action) -> str:
    """The id of a button that offers or plays an action."""
    return repr(action)


SCREEN = SkirmishScreen
