"""The expedition's screen: joins the two controllers, the dark map, the tray and the panel.

Until the game is over it draws only from the viewer's own view, and each side has a camera of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from pygame import FRect

from game.ai.levels import Advice
from game.rules.expedition import action_table
from game.rules.expedition import actions as do
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.rules.match import Match
from game.rules.refusals import forbid
from game.rules.rule_set import Action, Event
from game.ui.expedition import (
    action_cards,
    animations,
    event_cards,
    highlights,
    hover_text,
    pieces,
    side_panel,
    text,
    top_bar,
)
from game.ui.expedition.company_controller import CompanyController, Course
from game.ui.expedition.company_dialog import CompanyDialog
from game.ui.expedition.controller import ActionCard, Controller
from game.ui.expedition.darkness import Darkness
from game.ui.expedition.framing import Framing
from game.ui.expedition.place_list import PlaceList
from game.ui.expedition.shadow_controller import ShadowController
from game.ui.map.layers import Layer
from game.ui.map.map_view import MapView
from game.ui.map.paint import place_markers
from game.ui.play import odds_card
from game.ui.play.click_result import ClickResult
from game.ui.play.dialogs import ScoreRow
from game.ui.play.hover_card import PICTURE, draw_hover_card
from game.ui.play.map_screen import MapScreen
from game.ui.play.order_bar import OrderBar
from game.ui.play.panel_card import PAD
from game.ui.play.playback import Animation
from game.ui.stances.art import halo
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import question

_CLEARANCE = 60  # between a piece and the cards
_ODDS_HEAD = 84  # what the odds' card takes besides its table
_PACE_ACTIONS = (do.Creep, do.Hasten, do.Grope, do.Search, do.Rest)


@dataclass
class SideMemory:
    """All that the screen remembers for one side, and must not show to the other."""

    framing: Framing
    course: Course
    found_place: Hex | None = None  # a place chosen from the list of places
    steps_read: int = 0  # the length of the history when the event cards were last dismissed


# A fight has a screen of its own, and these outlast it. They are by scenario and side.
_MEMORIES = WeakKeyDictionary[Match[Any], dict[tuple[str, str], SideMemory]]()


class ExpeditionScreen(MapScreen[Expedition]):
    controls = text.CONTROLS
    own_actions = (
        *_PACE_ACTIONS,
        do.ChooseCompany,
        do.Attempt,
        do.GiveBattle,
        do.SlipAway,
        do.Muster,
        do.Prowl,
        do.EndWatch,
    )
    is_private = True
    tray_height = action_cards.HEIGHT

    def build(self) -> None:
        super().build()
        self._darkness = Darkness(self.shown.scenario)
        self._memories = _MEMORIES.setdefault(self.session.root_match, {})
        self._controllers: dict[str, Controller] = {}

    def animate(self, position: Expedition, coming: Sequence[Event]) -> Animation:
        return animations.animate(self._darkness, position, coming)

    @property
    def memory(self) -> SideMemory:
        if (key := (self.shown.scenario.id, self.session.viewer)) not in self._memories:
            party = self.shown.state.party
            course = Course(party.pace if party and party.pace in do.JOURNEYS else "creep")
            self._memories[key] = SideMemory(Framing(self.map.camera.bounds), course)
        return self._memories[key]

    @property
    def controller(self) -> Controller:
        session = self.session
        if session.viewer not in self._controllers:
            self._controllers[session.viewer] = (
                CompanyController(session, self.memory.course, self._choose_company)
                if session.viewer == self.shown.scenario.company
                else ShadowController(session)
            )
        return self._controllers[session.viewer]

    @property
    def is_over(self) -> bool:
        return self.shown.state.outcome is not None

    @property
    def wants_minimap(self) -> bool:
        """A test or a contact needs the room for its odds."""
        return not (self.session.can_act and action_table.decision_name(self.shown) in ("test", "contact"))

    def viewer_changed(self) -> None:
        """The camera changes hands before anything that the next side is shown can move it."""
        super().viewer_changed()
        self.map.camera = self.memory.framing.camera

    @property
    def next_piece(self) -> Call | None:
        shadow = self.controller
        if self.session.can_act and isinstance(shadow, ShadowController) and shadow.movers:
            return shadow.select_next
        return None

    def prompt(self) -> str:
        return self.controller.prompt()

    def victory_text(self) -> str:
        return text.aims(self.shown.scenario)

    def score_rows(self) -> Sequence[ScoreRow]:
        return text.tallies(self.session.match.position)

    # Drawing

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        self.map.camera = self.memory.framing.camera
        super().draw_field(canvas, rect)

    def draw_map(self, canvas: Canvas) -> None:
        self._aim_camera()
        view = self.map.draw(canvas, "day", self.click, self.cancel, lambda lasso: None, self._layers)
        canvas.bind("n", self._show_places)
        canvas.bind("m", self._toggle_whole_map)
        canvas.bind("c home", lambda: self.show_hex(self.controller.focus_hexes()[0]))
        position = self.session.match.position if self.is_over else self.shown
        for_cards, for_notes = self._rooms(view)
        if self.is_over:
            highlights.draw_route(view, self._route())
            pieces.draw(view, position)
            pieces.draw_company(view, position)
        else:
            self._draw_pieces(view)
            event_cards.draw_situation(canvas, for_cards, position, self.session.viewer, self._latest())
        if self.map.is_pointed_at and not self.app.pointer.has_just_clicked:
            self.memory.found_place = None
        hex = self.memory.found_place or (self._pointed() if self.map.is_pointed_at else None)
        if hex and (notes := hover_text.notes(position, hex, canvas.px(PICTURE - 4))):
            draw_hover_card(canvas, for_notes, notes)
        if self.session.can_act and not self.toolbar.is_sighting:
            self._draw_plans(view)
        animation = self.session.playback.animation
        if animation and animation.draw and animations.WHOLE_MAP not in animation.hides:
            animation.draw(view, self.session.playback.progress)

    def _rooms(self, view: MapView) -> tuple[FRect, FRect]:
        """A column for the cards, at the right unless they would hide one's own side, and the rest."""
        cards = view.rect.move_to(w=event_cards.WIDTH + 16, right=view.rect.right)
        rest = view.rect.move_to(w=view.rect.w - cards.w + 8)
        if any(
            view.units(view.centre(hex)).x > cards.x - _CLEARANCE for hex in self.controller.focus_hexes()
        ):
            return cards.move_to(x=view.rect.x), rest.move_to(right=view.rect.right)
        return cards, rest

    def _layers(self) -> list[Layer]:
        """While the Company walks, its animation draws the dark and all that is in it."""
        animation, position = self.session.playback.animation, self.shown
        if animation and animation.draw and animations.WHOLE_MAP in animation.hides:
            return []
        gives_orders = self.session.can_act and not self.toolbar.is_sighting
        reach = self.controller.reach() if gives_orders else None

        def draw(view: MapView) -> None:
            if not self.is_over:
                self._darkness.draw(view, pieces.lamps(view, position))
            self.toolbar.draw_under(view)
            self.plan_display.draw_thrusts(view, self.plan)
            if reach is not None:
                highlights.draw_reach(view, position, reach)

        return [Layer((self.layer_key(), reach), draw, may_wait=False)]

    def pointed_on_map(self) -> object:
        return self.memory.framing.shows_whole_map

    def _draw_pieces(self, view: MapView) -> None:
        position, playback, controller = self.shown, self.session.playback, self.controller
        animation = playback.animation
        if animation and animation.draw and animations.WHOLE_MAP in animation.hides:
            animation.draw(view, playback.progress)
            return
        if self.session.can_act and not self.toolbar.is_sighting:
            onward = controller.onward() if isinstance(controller, CompanyController) else None
            if onward and not self.advice:
                highlights.draw_way(view, onward, theme.MUTED)
            if isinstance(controller, ShadowController):
                view.canvas.bind("tab", controller.select_next)
                if band := controller.band:
                    view.put(halo(theme.BRIGHT_GOLD, pieces.token_size(view)), view.centre(band.hex))
        if self.memory.found_place:
            view.ring([self.memory.found_place], theme.HINT)
        pieces.draw(view, position, animation.hides if animation else ())
        pieces.draw_company(view, position)

    def _draw_plans(self, view: MapView) -> None:
        """The order under the pointer or, with none there, the one that is hinted."""
        controller, hot = self.controller, view.canvas.hot
        hex = self._pointed() if self.map.is_pointed_at else None
        if isinstance(controller, ShadowController) and controller.kind and hot:
            lairs = {side_panel.lair_id(muster): at for at, muster in controller.lairs().items()}
            hex = lairs.get(hot.id, hex)
        hinted = controller.select_for(self.advice.action) if self.advice else None
        for at, colour in ((hinted, theme.HINT), (hex if hex != hinted else None, theme.BRIGHT_GOLD)):
            if plan := at and controller.plan(at):
                highlights.draw_way(view, plan, colour)
                highlights.draw_cost(view, plan, colour)

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        playback = self.session.playback
        is_beating = playback.animation and animations.DRUMS in playback.animation.hides
        top_bar.draw_bar(canvas, rect, self.shown, playback.progress if is_beating else 0)

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        if self.is_over:
            words = "The dark is lifted, and the green line is the way that the heroes went."
            canvas.text(words, rect.center, theme.PROSE.in_(theme.MUTED), "center")
        else:
            hinted = self.advice.action if self.advice else None
            action_cards.draw_tray(canvas, rect, self.controller.cards(), self._take, hinted)

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        controller, position = self.controller, self.shown

        def below(y: float) -> FRect:
            return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

        room = below(side_panel.draw_claims(canvas, rect, position)) if position.scenario.goal else rect
        if not isinstance(controller, ShadowController):
            room = below(side_panel.draw_party(canvas, room, position))
        elif controller.kind and self.session.can_act:
            room = below(side_panel.draw_lairs(canvas, room, controller, self._order))
        else:
            room = below(side_panel.draw_horde(canvas, room, controller))
        if (card := self._card_for_odds(canvas)) and card.odds:
            if odds_card.height(canvas, card.odds, rect.w - 2 * PAD) + _ODDS_HEAD > room.h:
                canvas.fill(room := rect, theme.BACK)
            return below(odds_card.draw_odds(canvas, room, card.odds))
        steps = self.session.playback.steps_shown
        if self.memory.steps_read != steps:
            recent = room.move_to(h=event_cards.draw_recent(canvas, room, position.scenario, self._latest()))
            put_away = partial(setattr, self.memory, "steps_read", steps)
            if recent.h:
                canvas.hit_area(HitArea(recent, "Tidings", "Click to see the chronicle.", put_away))
                return below(recent.bottom - 8)
        return room

    def end_buttons(self) -> list[Button]:
        controller, advice = self.controller, self.advice
        label, action = ("Take the hint", advice.action) if advice else controller.default_order()
        call = partial(self._play, action) if action else None
        if call and not advice and isinstance(controller, ShadowController) and controller.is_idle:
            why = "No warband has moved or been mustered."
            call = partial(self.app.show, question("End the watch?", why, label, call, "Go back"))
        is_lost = not action and action_table.decision_name(self.shown) == "pace"
        tip = "Click a far hex, and this goes on towards it in later watches." if is_lost else ""
        # One Enter too many should not throw away the chance to slip off.
        can_slip = bool(self.shown.state.contact and self.controller.reach() and not self.advice)
        places = Button("Places", self._show_places, "n", tip="Every place, and what it does.")
        return [places, Button(label, call, "" if can_slip else "return", not can_slip, tip, id="confirm")]

    def _card_for_odds(self, canvas: Canvas) -> ActionCard | None:
        """The card under the pointer or, at a test or a contact, the first that has odds."""
        cards = [card for card in self.controller.cards() if card.odds] if self.session.can_act else []
        pointed = [card for card in cards if canvas.hot and canvas.hot.id == card.id]
        unasked = [] if self.wants_minimap else sorted(cards, key=lambda card: not card.is_chosen)
        return next(iter(pointed + unasked), None)

    def _aim_camera(self) -> None:
        framing, controller = self.memory.framing, self.controller
        if self.is_over:
            framing.show_route(map(self.map.point, self._route()))
        else:
            points = [*map(self.map.point, controller.focus_hexes())]
            turn = self.shown.state.turn if self.session.can_act else None
            self.app.needs_redraw |= framing.follow(points, isinstance(controller, CompanyController), turn)

    def _pointed(self) -> Hex:
        """A place's roundel stands for the place."""
        pixel, scenario = self.app.pointer.at * self.app.canvas.scale, self.shown.scenario
        hex = self.map.hex_at(pixel)
        above = self.map.hex_at(pixel - place_markers.DROP * self.map.camera.radius)
        site = scenario.site_at.get(above)
        return above if hex not in scenario.ground and site and scenario.main_hex(site.name) == above else hex

    def _latest(self) -> list[Event]:
        """What the viewer has been shown since the Company last chose a pace. For the Shadow, nothing."""
        session, events = self.session, list[Event]()
        if not self.shown.state.party:
            return events
        for step in reversed(session.match.history[: session.playback.steps_shown]):
            events[:0] = session.match.events_seen_by(step, session.viewer)
            if any(isinstance(event, ev.Paced) for event in step):
                break
        return events

    def _route(self) -> list[Hex]:
        events = (event for step in self.session.match.history for event in step)
        moves = (event for event in events if isinstance(event, ev.Paced | ev.Withdrew))
        return [self.shown.scenario.start, *(hex for move in moves for hex in move.path[1:])]

    # Input

    def click_result(self) -> ClickResult:
        self.memory.found_place = None
        return self.controller.click_result(self._pointed()) if self.session.can_act else ClickResult()

    def deselect(self) -> None:
        self.memory.found_place = None
        self.controller.cancel()

    def show_advice(self, advice: Advice) -> None:
        self.advice = advice
        if hex := self.controller.select_for(advice.action):
            self.map.camera.bring_into_view([self.map.point(hex)])

    def _take(self, card: ActionCard) -> None:
        """A card may be chosen at any time, but played only in its turn."""

        def take() -> None:
            forbid(card.fault)
            if card.choose:
                card.choose()
            elif card.action and self.session.can_act:
                self.session.play(card.action)

        self.advice = self.memory.found_place = None
        self.attempt(take)

    def _play(self, action: Action) -> None:
        self.memory.found_place = None
        self.attempt(partial(self.session.play, action))

    def _order(self, hex: Hex) -> None:
        self.attempt(self.controller.click_result(hex).follow)

    def _choose_company(self) -> None:
        if self.session.can_act:
            self.app.show(CompanyDialog(self.shown, self._play))

    def _toggle_whole_map(self) -> None:
        self.memory.framing.toggle_whole_map(map(self.map.point, self.controller.focus_hexes()))

    def order_bar(self) -> OrderBar:
        label = "Close up" if self.memory.framing.shows_whole_map else "Whole map"
        return (
            super().order_bar()._replace(buttons=[Button(label, self._toggle_whole_map, "m", id="whole_map")])
        )

    def _show_places(self) -> None:
        self.app.show(PlaceList(self.shown, self._find_place))

    def _find_place(self, hex: Hex) -> None:
        self.memory.found_place = hex
        self.show_hex(hex)


SCREEN = ExpeditionScreen
