"""The skirmish screen: joins the commander, the map, the hand and the panel."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ai.levels import Advice
from game.rules.hexes import Hex
from game.rules.rule_set import Action, Event
from game.rules.skirmish import actions as do
from game.rules.skirmish import facing, movement, options
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rules import RULES
from game.rules.skirmish.spells import SPELLS
from game.ui.map.map_pane import is_shift_down
from game.ui.play.click_result import ClickResult
from game.ui.play.controller_cache import ControllerCache
from game.ui.play.dialogs import Tally
from game.ui.play.hover_card import PICTURE, Note, draw_inspector
from game.ui.play.map_screen import MapScreen
from game.ui.play.odds_card import draw_odds
from game.ui.play.playback import Animation
from game.ui.skirmish import animations, highlights, option_cards, pieces, side_panel, text, tokens, top_bar
from game.ui.skirmish.controller import Controller, aim_of
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, button_grid
from game.ui.widgets.dialogs import question

# The zoom that a game opens at, as a hex's radius in interface units.
_OPENING_ZOOM = (33, 42)


class SkirmishScreen(MapScreen[Skirmish]):
    controls = text.CONTROLS
    own_actions = RULES.action_types  # TRANSITION: list them by name
    has_long_turns = False
    tray_height = option_cards.HEIGHT

    def build(self) -> None:
        super().build()
        self._controllers = ControllerCache(self.session, lambda view: Controller(view, self._order))
        self._pointed: tuple[Hex, Figure | None] | None = None
        self._click_result = ClickResult()
        self._framed: object = None  # the decision that the camera was last brought to

    @property
    def controller(self) -> Controller | None:
        return self._controllers.active

    def deselect(self) -> None:
        self._controllers.latest.cancel()

    def animate(self, position: Skirmish, coming: Sequence[Event]) -> Animation:
        return animations.animate(position, coming)

    @property
    def next_piece(self) -> Call | None:
        controller = self.controller
        return self._next_figure if controller and controller.phase == "move" and controller.actors else None

    def viewer_changed(self) -> None:
        super().viewer_changed()
        self.deselect()

    def prompt(self) -> str:
        words = text.prompt(self._controllers.latest, is_book_shut=self.flow.needs_curtain)
        return "Secrets are on show. " * self.session.is_curtained + words

    def aims(self) -> str:
        return text.aims(self.shown.scenario)

    def tallies(self) -> Sequence[Tally]:
        return text.tallies(self.session.match.position)

    # The map

    def draw_map(self, canvas: Canvas) -> None:
        skirmish, playback = self.shown, self.session.playback
        controller = None if self.toolbar.is_sighting else self.controller
        self._aim_camera()
        self.map.repaint(pieces.board_now(skirmish.scenario.board, skirmish.state.broken))
        view = self.map.draw(canvas, "day", self.click, self.cancel, self._enclose)
        self._pointed = self._under_pointer() if self.map.is_pointed_at else None
        self._click_result = self.click_result() if self._pointed else ClickResult()

        view.occupied = skirmish.occupants
        self.toolbar.draw_under(view)
        pieces.draw_floor(view, skirmish)
        emphasis = pieces.Emphasis(hidden=playback.effect.hides if playback.effect else ())
        if controller:
            highlights.draw_under(view, controller)
            emphasis.selected, emphasis.ready = [it.id for it in controller.selected], controller.actors
        if self._pointed:
            view.ring(self._pointed[:1], (*theme.WHITE, 150))
        pieces.draw_figures(view, skirmish, emphasis)
        if playback.effect and playback.effect.draw:
            playback.effect.draw(view, playback.progress)
        if controller:
            if self.advice:
                highlights.draw_action(view, controller.skirmish, self.advice.action, theme.HINT)
            highlights.draw_over(view, controller, self.attempt)
            if self._pointed:
                highlights.draw_click_preview(view, controller, self._pointed[0], self._click_result)
            if controller.spell or (controller.selected and controller.phase == "move"):
                canvas.bind("escape", self.cancel)
        if self._pointed and playback.is_idle:
            draw_inspector(canvas, view.rect, self._notes(canvas, self._pointed[0]))

    def _aim_camera(self) -> None:
        skirmish, controller = self.shown, self.controller
        exits = (hex for hexes in skirmish.scenario.exits.values() for hex in hexes)
        self.map.open_on((*skirmish.occupants, *exits), *_OPENING_ZOOM)
        state = skirmish.state
        if controller and self._framed != (moment := (state.turn, state.side, state.phase, state.acting)):
            self._framed = moment
            own = [it.id for it in skirmish.band(state.side) if state.phase == "start"]
            aim = controller.proposal and aim_of(controller.proposal)
            target = [aim] if isinstance(aim, str) else []
            self.map.attend((skirmish[id].hex for id in (*(controller.actors or own), *target)), 0.7)

    def _under_pointer(self) -> tuple[Hex, Figure | None] | None:
        """The hex, and of those in it the figure nearest the pointer."""
        view, skirmish = self.map.view, self.session.view.position
        if view is None:
            return None
        pixel = self.app.pointer.at * view.canvas.scale
        hex = self.map.hex_at(pixel)
        there = min(
            skirmish.at(hex),
            key=lambda it: pieces.place_of(view, skirmish, it).distance_to(pixel),
            default=None,
        )
        return (hex, there) if hex in skirmish.ground.terrain else None

    def _notes(self, canvas: Canvas, hex: Hex) -> list[Note]:
        skirmish = self.shown
        heading = self.map.heading(hex, self.map.board.terrain[hex])
        notes = [Note(heading, " ".join(text.ground(skirmish, hex)))]
        for it in skirmish.at(hex):
            words = "\n".join(say(skirmish, it) for say in (text.figures, text.arms, text.condition))
            notes.append(Note(it.name, words, tokens.token(skirmish.scenario, it, canvas.px(PICTURE))))
        return notes

    # The bar, the hand and the panel

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        top_bar.draw_bar(canvas, rect, self.shown)

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        controller = self.controller
        if controller is None or (figure := controller.figure) is None or controller.phase == "retreat":
            side, width = self.shown.scenario.side(self.session.viewer), rect.w * 0.9
            words = f"{side.name}: {side.orders}"
            if controller and controller.phase in ("move", "review"):
                words += "\n\nSelect a single figure to see its options."
            style = theme.BODY.in_(theme.MUTED)
            top = rect.centery - canvas.height(words, style, width) / 2
            canvas.paragraph(words, (rect.centerx - width / 2, top), style, width, centred=True)
            return
        if way := controller.route_of(self._click_result.action):
            held = movement.hand_after(controller.skirmish, figure, way)
        else:
            held = options.hand(controller.skirmish, figure)
        option_cards.draw_hand(
            canvas, rect, held, figure.option, lambda it: self.attempt(partial(controller.hold, it))
        )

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
            y = side_panel.draw_sheet(
                canvas, rect, skirmish, skirmish[controller.figure.id], bool(controller.routes)
            )
        else:
            y = side_panel.draw_standing(canvas, rect, skirmish)
        if controller:
            y = button_grid(canvas, FRect(rect.x, y + 6, rect.w, 0), self._choices(controller), 3) - 3
        return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

    def _choices(self, controller: Controller) -> list[Button]:
        def way(action: Action, do: Call) -> Button:
            label = text.label(controller.skirmish, action)
            return Button(label, partial(self.attempt, do), is_primary=action == controller.proposal)

        variants = controller.variants(controller.proposal)
        choices = [way(it, partial(controller.offer, it)) for it in variants if len(variants) > 1]
        if not controller.spell:
            unaimed = (
                it
                for it in controller.aimed
                if aim_of(it) is None or isinstance(it, do.PickUp | do.BreakBridge)
            )
            choices += [
                way(it, partial(controller.offer, it))
                for it in unaimed
                if it not in variants or len(variants) < 2
            ]
        if controller.is_casting:
            choices += self._spell_book(controller)
        if self.advice and self.advice.action != controller.proposal:
            choices.append(
                Button(
                    "Follow the hint",
                    partial(self.attempt, partial(controller.play, self.advice.action)),
                    "return",
                    True,
                )
            )
        elif controller.phase == "move" and controller.actors:
            choices += [
                Button("Next figure", self._next_figure, "tab"),
                Button("Select all", self._select_all, "ctrl+a"),
            ]
        return choices

    def _spell_book(self, controller: Controller) -> list[Button]:
        if self.flow.needs_curtain:
            tip = "The other player will be asked to look away."
            is_next = not (controller.proposal or self.advice)
            return [Button("Open the spell book", self.flow.draw_curtain, "return" * is_next, is_next, tip)]
        if controller.spell:
            return [Button("Other spell", controller.cancel)]
        castable = {it.spell for it in controller.deeds if isinstance(it, do.Cast)}
        book = []
        for spell in (SPELLS[id] for figure in controller.selected for id in figure.spells):
            tip = (
                f"{spell.text} {spell.cost} ST" + f", and {spell.upkeep} each turn" * bool(spell.upkeep) + "."
            )
            if spell.id in castable:
                book.append(Button(spell.name, partial(controller.choose_spell, spell.id), tip=tip))
            else:
                book.append(
                    Button(spell.name, None, tip=f"{tip}\nThere is no target for it, or too little ST.")
                )
        return book + [Button("Close the book", self.flow.lift_curtain)] * self.session.is_curtained

    def endings(self) -> list[Button]:
        controller = self._controllers.latest
        side, skirmish = controller.view.side, controller.skirmish

        def order(label: str, action: Action, keys: str = "", is_primary: bool = False) -> Button:
            return Button(label, partial(self.attempt, partial(controller.play, action)), keys, is_primary)

        proposal = controller.proposal
        go = [order(text.label(skirmish, proposal), proposal, "return", True)] if proposal else []
        match controller.phase:
            case "start":
                return go
            case "initiative":
                wait = do.ChooseFirst(skirmish.scenario.enemy(side))
                second = order("Move second", wait, "return" * (not self.advice), not self.advice)
                return [order("Move first", do.ChooseFirst(side)), second]
            case "act":
                idle = do.Pass(skirmish.state.acting)
                return go if controller.is_idling else [order(text.label(skirmish, idle), idle), *go]
        label = {"move": "End moving", "review": "To blows", "retreat": "Leave them be"}[controller.phase]
        is_done = not proposal and (controller.phase == "review" or not controller.actors)
        keys = "return ctrl+return" if controller.phase == "review" and not self.advice else "ctrl+return"
        end = order(label, do.EndPhase(), keys, is_done)
        has_stirred = (fig.has_moved or facing.engagers(skirmish, fig) for fig in skirmish.band(side))
        if end.call and controller.phase == "move" and not (self.advice or any(has_stirred)):
            ask = question("End moving?", "No figure has moved.", label, end.call, "Go back")
            end = end._replace(call=partial(self.app.show, ask))
        return [end, *go]

    # Deeds

    def click_result(self) -> ClickResult:
        controller, pointed = self.controller, self._under_pointer()
        return controller.click_result(*pointed, is_shift_down()) if controller and pointed else ClickResult()

    def show_advice(self, advice: Advice) -> None:
        action = advice.action
        if isinstance(action, do.Cast) and self.flow.needs_curtain:
            self.flow.draw_curtain(partial(self.show_advice, advice))
        elif controller := self.controller:
            self.advice = advice
            if isinstance(action, do.FigureAction):
                figure = controller.skirmish[action.figure]
                controller.select([figure])
                self.map.attend([figure.hex], 1)
                controller.proposal = None
                if controller.view.odds(action):
                    controller.propose(action)

    def _order(self, action: Action) -> None:
        """Play an action. A figure that may still be turned, or has only changed its card, stays selected."""
        self.flow.lift_curtain()
        self.session.play(action)
        controller = self._controllers.renew()
        match action:
            case do.Move(id) | do.Turn(id) | do.Hold(id) | do.Release(id) | do.March([id]) if (
                id in controller.skirmish
            ):
                controller.select([controller.skirmish[id]])

    def _enclose(self, lasso: FRect) -> None:
        if (controller := self.controller) and (view := self.map.view) and controller.phase == "move":
            able = (controller.skirmish[id] for id in controller.actors)
            controller.select(it for it in able if lasso.collidepoint(view.units(view.centre(it.hex))))

    def _select_all(self) -> None:
        self._controllers.latest.select(
            self._controllers.latest.skirmish[id] for id in self._controllers.latest.actors
        )

    def _next_figure(self) -> None:
        controller = self._controllers.latest
        ids, now = controller.actors, controller.figure
        figure = controller.skirmish[ids[(ids.index(now.id) + 1) % len(ids) if now and now.id in ids else 0]]
        controller.select([figure])
        self.map.attend([figure.hex], 1)
        self.map.cursor.go(figure.hex)


SCREEN = SkirmishScreen
