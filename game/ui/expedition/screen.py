"""The expedition's screen: joins the two commanders, the dark map, the tray and the panel.

Until the game is over it draws only from the viewer's own view, and each side has a camera of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect, Vector2

from game.ai.levels import Advice
from game.rules.expedition import action_table
from game.rules.expedition import actions as do
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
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
from game.ui.expedition.company_controller import CompanyController
from game.ui.expedition.controller import Controller, Option
from game.ui.expedition.darkness import Darkness
from game.ui.expedition.place_list import PlaceList
from game.ui.expedition.shadow_controller import ShadowController
from game.ui.map.camera import Camera
from game.ui.map.map_view import MapView
from game.ui.map.paint import place_markers
from game.ui.play import odds_card
from game.ui.play.click_result import ClickResult
from game.ui.play.dialogs import Tally
from game.ui.play.hover_card import PICTURE, draw_inspector
from game.ui.play.map_screen import MapScreen
from game.ui.play.panel_card import PAD
from game.ui.play.playback import Animation
from game.ui.stances.art import halo
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import question

# The radius of a hex when the map opens, for each side, and the room that the camera keeps round a piece.
_NEAR, _FAR = 28, 20
_ELBOW_ROOM = Vector2(13, 5)
_ODDS_HEAD = 84  # what the odds' card takes besides its table


@dataclass
class Seat:
    """All that the screen remembers for one side, and must not show to the other."""

    controller: Controller
    camera: Camera
    attended: object = None  # what the camera last turned to
    sought: Hex | None = None  # a place chosen from the legend
    read: int = 0  # the length of the history when the tidings were last put away


class ExpeditionScreen(MapScreen[Expedition]):
    controls = text.CONTROLS
    own_actions = (
        do.Creep, do.Hasten, do.Grope, do.Search, do.Rest, do.Attempt, do.GiveBattle, do.SlipAway,
        do.Muster, do.Prowl, do.EndWatch,
    )  # fmt: skip
    is_private = True
    tray_height = action_cards.HEIGHT

    def build(self) -> None:
        super().build()
        self._darkness = Darkness(self.shown.scenario)
        self._seats: dict[str, Seat] = {}

    def animate(self, position: Expedition, coming: Sequence[Event]) -> Animation:
        return animations.animate(self._darkness, position, coming)

    @property
    def seat(self) -> Seat:
        viewer = self.session.viewer
        if viewer not in self._seats:
            controller = CompanyController if viewer == self.shown.scenario.company else ShadowController
            self._seats[viewer] = Seat(controller(self.session), Camera(self.map.camera.bounds))
        return self._seats[viewer]

    @property
    def controller(self) -> Controller:
        return self.seat.controller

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
        self.map.camera = self.seat.camera

    @property
    def next_piece(self) -> Call | None:
        hunter = self.controller
        return (
            hunter.select_next
            if self.session.can_act and isinstance(hunter, ShadowController) and hunter.movers
            else None
        )

    def prompt(self) -> str:
        return self.controller.prompt()

    def aims(self) -> str:
        return text.aims(self.shown.scenario)

    def tallies(self) -> Sequence[Tally]:
        return text.tallies(self.session.match.position)

    # Drawing

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        self.map.camera = self.seat.camera
        super().draw_field(canvas, rect)

    def draw_map(self, canvas: Canvas) -> None:
        self._aim_camera()
        view = self.map.draw(canvas, "day", self.click, self.cancel, lambda lasso: None)
        canvas.bind("p", self._show_legend)
        canvas.bind("c home", lambda: self.show_hex(self.controller.interests()[0]))
        position = self.session.match.position if self.is_over else self.shown
        if self.is_over:
            self.toolbar.draw_under(view)
            highlights.draw_route(view, self._route())
            pieces.draw(view, position)
            pieces.draw_company(view, position)
        else:
            self._draw_dark(view)
            event_cards.draw_facing(canvas, view.rect, position, self.session.viewer)
        if self.map.is_pointed_at and not self.app.pointer.has_just_clicked:
            self.seat.sought = None
        hex = self.seat.sought or (self._pointed() if self.map.is_pointed_at else None)
        if hex and (notes := hover_text.notes(position, hex, canvas.px(PICTURE - 4))):
            draw_inspector(canvas, view.rect.move_to(w=view.rect.w - event_cards.WIDTH - 8), notes)
        if self.session.can_act and not self.toolbar.is_sighting:
            self._draw_plans(view)
        if (effect := self.session.playback.effect) and effect.draw and animations.SCENE not in effect.hides:
            effect.draw(view, self.session.playback.progress)

    def _draw_dark(self, view: MapView) -> None:
        position, playback, controller = self.shown, self.session.playback, self.controller
        effect = playback.effect
        if effect and effect.draw and animations.SCENE in effect.hides:
            effect.draw(view, playback.progress)
            return
        self._darkness.draw(view, pieces.lamps(view, position))
        self.toolbar.draw_under(view)
        if self.session.can_act and not self.toolbar.is_sighting:
            highlights.draw_reach(view, position, controller.reach())
            if (
                isinstance(controller, CompanyController)
                and not self.advice
                and (onward := controller.onward())
            ):
                highlights.draw_way(view, onward, theme.MUTED)
            if isinstance(controller, ShadowController):
                view.canvas.bind("tab", controller.select_next)
                if band := controller.band:
                    view.put(halo(theme.BRIGHT_GOLD, pieces.token_size(view)), view.centre(band.hex))
        if self.seat.sought:
            view.ring([self.seat.sought], theme.HINT)
        pieces.draw(view, position, effect.hides if effect else ())
        pieces.draw_company(view, position)

    def _draw_plans(self, view: MapView) -> None:
        """The order under the pointer or, with none there, the one that is hinted."""
        controller, hot = self.controller, view.canvas.hot
        hex = self._pointed() if self.map.is_pointed_at else None
        if isinstance(controller, ShadowController) and controller.kind and hot:
            lairs = {side_panel.lair_id(muster): at for at, muster in controller.lairs().items()}
            hex = lairs.get(hot.id, hex)
        hinted = controller.adopt(self.advice.action) if self.advice else None
        for at, colour in ((hinted, theme.HINT), (hex if hex != hinted else None, theme.BRIGHT_GOLD)):
            if plan := at and controller.plan(at):
                highlights.draw_way(view, plan, colour)
                highlights.draw_toll(view, plan, colour)

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        playback = self.session.playback
        is_beating = playback.effect and animations.DRUMS in playback.effect.hides
        top_bar.draw_bar(canvas, rect, self.shown, playback.progress if is_beating else 0)

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        if self.is_over:
            words = "The dark is lifted, and the green line is the way that the heroes went."
            canvas.text(words, rect.center, theme.PROSE.in_(theme.MUTED), "center")
        else:
            hinted = self.advice.action if self.advice else None
            action_cards.draw_tray(canvas, rect, self.controller.options(), self._take, hinted)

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
        if (option := self._option_in_mind(canvas)) and option.odds:
            if odds_card.height(canvas, option.odds, rect.w - 2 * PAD) + _ODDS_HEAD > room.h:
                canvas.fill(room := rect, theme.BACK)
            return below(odds_card.draw_odds(canvas, room, option.odds))
        steps = self.session.playback.steps_shown
        if self.seat.read != steps:
            told = room.move_to(h=event_cards.draw_befallen(canvas, room, position.scenario, self._latest()))
            put_away = partial(setattr, self.seat, "read", steps)
            if told.h:
                canvas.hit_area(HitArea(told, "Tidings", "Click to see the chronicle.", put_away))
                return below(told.bottom - 8)
        return room

    def endings(self) -> list[Button]:
        label, action = (
            ("Take the hint", self.advice.action) if self.advice else self.controller.standing_order()
        )
        call = partial(self._play, action) if action else None
        if (
            call
            and not self.advice
            and isinstance(hunter := self.controller, ShadowController)
            and hunter.is_idle
        ):
            why = "No warband has moved or been mustered."
            call = partial(self.app.show, question("End the watch?", why, label, call, "Go back"))
        tip = "" if action else "Click a far hex, and this goes on towards it in later watches."
        # One Enter too many should not throw away the chance to slip off.
        is_rash = bool(self.shown.state.contact and self.controller.reach() and not self.advice)
        places = Button("Places", self._show_legend, "p", tip="Every place, and what it does.")
        return [places, Button(label, call, "" if is_rash else "return", not is_rash, tip, id="confirm")]

    def _option_in_mind(self, canvas: Canvas) -> Option | None:
        """The card under the pointer or, at a test or a contact, the first that has odds."""
        options = (
            [option for option in self.controller.options() if option.odds] if self.session.can_act else []
        )
        pointed = [option for option in options if canvas.hot and canvas.hot.id == option.id]
        unasked = [] if self.wants_minimap else sorted(options, key=lambda option: not option.is_chosen)
        return next(iter(pointed + unasked), None)

    def _aim_camera(self) -> None:
        """Open on the viewer's own side, and turn to it again whenever it has something new to decide."""
        seat, camera = self.seat, self.map.camera
        points = [self.map.point(hex) for hex in seat.controller.interests()]
        if self.is_over:
            if seat.attended != "the end":
                seat.attended = "the end"
                camera.frame(map(self.map.point, self._route()), 0, _NEAR)
        elif seat.attended is None:
            seat.attended = "the start"
            radius = _NEAR if isinstance(seat.controller, CompanyController) else _FAR
            camera.frame(points or [camera.centre], radius, radius)
        elif points and self.session.can_act and seat.attended != (now := (self.shown.state.turn, points)):
            seat.attended, self.app.is_stale = now, True
            room = Vector2(min(_ELBOW_ROOM.x, camera.seen.w / 2.8), min(_ELBOW_ROOM.y, camera.seen.h / 6))
            camera.bring_into_view([points[0] - room, points[0] + room])

    def _pointed(self) -> Hex:
        """A place's roundel stands for the place."""
        pixel, scenario = self.app.pointer.at * self.app.canvas.scale, self.shown.scenario
        hex, above = (
            self.map.hex_at(pixel),
            self.map.hex_at(pixel - place_markers.DROP * self.map.camera.radius),
        )
        site = scenario.site_at.get(above)
        return above if hex not in scenario.ground and site and scenario.heart_of(site.name) == above else hex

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
        moves = (
            event
            for step in self.session.match.history
            for event in step
            if isinstance(event, ev.Paced | ev.Withdrew)
        )
        return [self.shown.scenario.start, *(hex for move in moves for hex in move.path[1:])]

    # Deeds

    def click_result(self) -> ClickResult:
        self.seat.sought = None
        return self.controller.click_result(self._pointed()) if self.session.can_act else ClickResult()

    def deselect(self) -> None:
        self.seat.sought = None
        self.controller.cancel()

    def show_advice(self, advice: Advice) -> None:
        self.advice = advice
        if hex := self.controller.adopt(advice.action):
            self.map.camera.bring_into_view([self.map.point(hex)])

    def _take(self, option: Option) -> None:
        """A card may be chosen at any time, but played only in its turn."""

        def take() -> None:
            forbid(option.fault)
            if option.choose:
                option.choose()
            elif option.action and self.session.can_act:
                self.session.play(option.action)

        self.advice = self.seat.sought = None
        self.attempt(take)

    def _play(self, action: Action) -> None:
        self.seat.sought = None
        self.attempt(partial(self.session.play, action))

    def _order(self, hex: Hex) -> None:
        self.attempt(self.controller.click_result(hex).follow)

    def _show_legend(self) -> None:
        self.app.show(PlaceList(self.shown, self._seek))

    def _seek(self, hex: Hex) -> None:
        self.seat.sought = hex
        self.show_hex(hex)


SCREEN = ExpeditionScreen
