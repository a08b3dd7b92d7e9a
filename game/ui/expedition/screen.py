"""The expedition's screen: joins the two commanders, the dark map, the tray and the panel.

Until the game is over it draws only from the viewer's own view, and each side has a camera of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect, Vector2

from game.ai.roster import Advice
from game.rules.expedition import events as ev
from game.rules.expedition import orders
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.rules.inner import innermost
from game.rules.ruleset import Action, Event, Refusal
from game.saves.format import SavedGame
from game.ui.app import App
from game.ui.expedition import effects, guides, inspector, panel, pieces, tidings, top_bar, tray, wording
from game.ui.expedition.commander import Commander, Option
from game.ui.expedition.hunter import Hunter
from game.ui.expedition.leader import Leader
from game.ui.expedition.legend import Legend
from game.ui.expedition.veil import Veil
from game.ui.kit import theme
from game.ui.kit.canvas import Call, Canvas, Spot
from game.ui.kit.dialogs import question
from game.ui.kit.widgets import Button
from game.ui.paint import signs
from game.ui.stances.art import halo
from game.ui.table import odds_card
from game.ui.table.camera import Camera
from game.ui.table.card import PAD
from game.ui.table.dialogs import Tally
from game.ui.table.inspector import PICTURE, draw_inspector
from game.ui.table.intent import Intent
from game.ui.table.map_screen import MapScreen
from game.ui.table.map_view import MapView

# The radius of a hex when the map opens, for each side, and the room that the camera keeps round a piece.
_NEAR, _FAR = 28, 20
_ELBOW_ROOM = Vector2(13, 5)
_ODDS_HEAD = 84  # what the odds' card takes besides its table


@dataclass
class Seat:
    """All that the screen remembers for one side, and must not show to the other."""

    commander: Commander
    camera: Camera
    attended: object = None  # what the camera last turned to
    sought: Hex | None = None  # a place chosen from the legend
    read: int = 0  # the length of the history when the tidings were last put away


class ExpeditionScreen(MapScreen[Expedition]):
    controls = wording.CONTROLS
    is_private = True
    tray_height = tray.HEIGHT

    def __init__(self, app: App, game: SavedGame) -> None:
        self._veil = Veil(innermost(game.match)[0].position.scenario)
        super().__init__(app, game, partial(effects.stage, self._veil))
        self._seats: dict[str, Seat] = {}

    @property
    def seat(self) -> Seat:
        viewer = self.session.viewer
        if viewer not in self._seats:
            commander = Leader if viewer == self.shown.scenario.company else Hunter
            self._seats[viewer] = Seat(commander(self.session), Camera(self.map.camera.bounds))
        return self._seats[viewer]

    @property
    def commander(self) -> Commander:
        return self.seat.commander

    @property
    def is_over(self) -> bool:
        return self.shown.state.outcome is not None

    @property
    def wants_minimap(self) -> bool:
        """A test or a contact needs the room for its odds."""
        return not (self.session.can_act and orders.point(self.shown) in ("test", "contact"))

    def _pass_play(self) -> None:
        """The camera changes hands before anything that the next side is shown can move it."""
        super()._pass_play()
        self.map.camera = self.seat.camera

    @property
    def next_piece(self) -> Call | None:
        hunter = self.commander
        return (
            hunter.select_next
            if self.session.can_act and isinstance(hunter, Hunter) and hunter.movers
            else None
        )

    def prompt(self) -> str:
        return self.commander.prompt()

    def aims(self) -> str:
        return wording.aims(self.shown.scenario)

    def tallies(self) -> Sequence[Tally]:
        return wording.tallies(self.session.match.position)

    # Drawing

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        self.map.camera = self.seat.camera
        super().draw_field(canvas, rect)

    def draw_map(self, canvas: Canvas) -> None:
        self._aim_camera()
        view = self.map.draw(canvas, "day", self.click, self.cancel, lambda lasso: None)
        canvas.bind("p", self._show_legend)
        canvas.bind("c home", lambda: self.show_hex(self.commander.interests()[0]))
        position = self.session.match.position if self.is_over else self.shown
        if self.is_over:
            self.toolbox.draw_under(view)
            guides.draw_route(view, self._route())
            pieces.draw(view, position)
            pieces.draw_company(view, position)
        else:
            self._draw_dark(view)
            tidings.draw_facing(canvas, view.rect, position, self.session.viewer)
        if self.map.is_pointed_at and not self.app.pointer.has_just_clicked:
            self.seat.sought = None
        hex = self.seat.sought or (self._pointed() if self.map.is_pointed_at else None)
        if hex and (notes := inspector.notes(position, hex, canvas.px(PICTURE - 4))):
            draw_inspector(canvas, view.rect.move_to(w=view.rect.w - tidings.WIDTH - 8), notes)
        if self.session.can_act and not self.toolbox.is_sighting:
            self._draw_plans(view)
        if (effect := self.session.playback.effect) and effect.draw and effects.SCENE not in effect.hides:
            effect.draw(view, self.session.playback.progress)

    def _draw_dark(self, view: MapView) -> None:
        position, playback, commander = self.shown, self.session.playback, self.commander
        effect = playback.effect
        if effect and effect.draw and effects.SCENE in effect.hides:
            effect.draw(view, playback.progress)
            return
        self._veil.draw(view, pieces.lamps(view, position))
        self.toolbox.draw_under(view)
        if self.session.can_act and not self.toolbox.is_sighting:
            guides.draw_reach(view, position, commander.reach())
            if isinstance(commander, Leader) and not self.advice and (onward := commander.onward()):
                guides.draw_way(view, onward, theme.MUTED)
            if isinstance(commander, Hunter):
                view.canvas.bind("tab", commander.select_next)
                if band := commander.band:
                    view.put(halo(theme.BRIGHT_GOLD, pieces.token_size(view)), view.centre(band.hex))
        if self.seat.sought:
            view.ring([self.seat.sought], theme.HINT)
        pieces.draw(view, position, effect.hides if effect else ())
        pieces.draw_company(view, position)

    def _draw_plans(self, view: MapView) -> None:
        """The order under the pointer or, with none there, the one that is hinted."""
        commander, hot = self.commander, view.canvas.hot
        hex = self._pointed() if self.map.is_pointed_at else None
        if isinstance(commander, Hunter) and commander.kind and hot:
            hex = next((at for at, it in commander.lairs().items() if panel.lair_name(it) == hot.name), hex)
        hinted = commander.adopt(self.advice.action) if self.advice else None
        for at, colour in ((hinted, theme.HINT), (hex if hex != hinted else None, theme.BRIGHT_GOLD)):
            if plan := at and commander.plan(at):
                guides.draw_way(view, plan, colour)
                guides.draw_toll(view, plan, colour)

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        playback = self.session.playback
        is_beating = playback.effect and effects.DRUMS in playback.effect.hides
        top_bar.draw_bar(canvas, rect, self.shown, playback.progress if is_beating else 0)

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        if self.is_over:
            words = "The dark is lifted, and the green line is the way that the heroes went."
            canvas.text(words, rect.center, theme.PROSE.in_(theme.MUTED), "center")
        else:
            hinted = self.advice.action if self.advice else None
            tray.draw_tray(canvas, rect, self.commander.options(), self._take, hinted)

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        commander, position = self.commander, self.shown

        def below(y: float) -> FRect:
            return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

        room = below(panel.draw_claims(canvas, rect, position)) if position.scenario.goal else rect
        if not isinstance(commander, Hunter):
            room = below(panel.draw_party(canvas, room, position))
        elif commander.kind and self.session.can_act:
            room = below(panel.draw_lairs(canvas, room, commander, self._order))
        else:
            room = below(panel.draw_horde(canvas, room, commander))
        if (option := self._option_in_mind(canvas)) and option.odds:
            if odds_card.height(canvas, option.odds, rect.w - 2 * PAD) + _ODDS_HEAD > room.h:
                canvas.fill(room := rect, theme.BACK)
            return below(odds_card.draw_odds(canvas, room, option.odds))
        steps = self.session.playback.steps_shown
        if self.seat.read != steps:
            told = room.move_to(h=tidings.draw_befallen(canvas, room, position.scenario, self._latest()))
            put_away = partial(setattr, self.seat, "read", steps)
            if told.h:
                canvas.spot(Spot(told, "Tidings", "Click to see the chronicle.", put_away))
                return below(told.bottom - 8)
        return room

    def endings(self) -> list[Button]:
        label, action = (
            ("Take the hint", self.advice.action) if self.advice else self.commander.standing_order()
        )
        call = partial(self._play, action) if action else None
        if call and not self.advice and isinstance(hunter := self.commander, Hunter) and hunter.is_idle:
            text = "No warband has moved or been mustered."
            call = partial(self.app.show, question("End the watch?", text, label, call, "Go back"))
        tip = "" if action else "Click a far hex, and this goes on towards it in later watches."
        # One Enter too many should not throw away the chance to slip off.
        is_rash = bool(self.shown.state.contact and self.commander.reach() and not self.advice)
        places = Button("Places", self._show_legend, "p", tip="Every place, and what it does.")
        return [places, Button(label, call, "" if is_rash else "return", not is_rash, tip)]

    def _option_in_mind(self, canvas: Canvas) -> Option | None:
        """The card under the pointer or, at a test or a contact, the first that has odds."""
        options = [it for it in self.commander.options() if it.odds] if self.session.can_act else []
        pointed = [it for it in options if canvas.hot and canvas.hot.name == tray.spot_name(it)]
        unasked = [] if self.wants_minimap else sorted(options, key=lambda it: not it.is_chosen)
        return next(iter(pointed + unasked), None)

    def _aim_camera(self) -> None:
        """Open on the viewer's own side, and turn to it again whenever it has something new to decide."""
        seat, camera = self.seat, self.map.camera
        points = [self.map.point(hex) for hex in seat.commander.interests()]
        if self.is_over:
            if seat.attended != "the end":
                seat.attended = "the end"
                camera.frame(map(self.map.point, self._route()), 0, _NEAR)
        elif seat.attended is None:
            seat.attended = "the start"
            radius = _NEAR if isinstance(seat.commander, Leader) else _FAR
            camera.frame(points or [camera.centre], radius, radius)
        elif points and self.session.can_act and seat.attended != (now := (self.shown.state.turn, points)):
            seat.attended, self.app.is_stale = now, True
            room = Vector2(min(_ELBOW_ROOM.x, camera.seen.w / 2.8), min(_ELBOW_ROOM.y, camera.seen.h / 6))
            camera.bring_into_view([points[0] - room, points[0] + room])

    def _pointed(self) -> Hex:
        """A place's roundel stands for the place."""
        pixel, scenario = self.app.pointer.at * self.app.canvas.scale, self.shown.scenario
        hex, above = self.map.hex_at(pixel), self.map.hex_at(pixel - signs.DROP * self.map.camera.radius)
        site = scenario.site_at.get(above)
        return above if hex not in scenario.ground and site and scenario.heart_of(site.name) == above else hex

    def _latest(self) -> list[Event]:
        """What the viewer has been shown since the Company last chose a pace. For the Shadow, nothing."""
        session, events = self.session, list[Event]()
        if not self.shown.state.party:
            return events
        for step in reversed(session.match.history[: session.playback.steps_shown]):
            events[:0] = session.match.witnessed(step, session.viewer)
            if any(isinstance(it, ev.Paced) for it in step):
                break
        return events

    def _route(self) -> list[Hex]:
        moves = (
            it for step in self.session.match.history for it in step if isinstance(it, ev.Paced | ev.Withdrew)
        )
        return [self.shown.scenario.start, *(hex for it in moves for hex in it.path[1:])]

    # Deeds

    def intent(self) -> Intent:
        self.seat.sought = None
        return self.commander.intent(self._pointed()) if self.session.can_act else Intent()

    def deselect(self) -> None:
        self.seat.sought = None
        self.commander.cancel()

    def show_advice(self, advice: Advice) -> None:
        self.advice = advice
        if hex := self.commander.adopt(advice.action):
            self.map.camera.bring_into_view([self.map.point(hex)])

    def _take(self, option: Option) -> None:
        """A card may be chosen at any time, but played only in its turn."""

        def take() -> None:
            if option.fault:
                raise Refusal(option.fault)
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
        self.attempt(self.commander.intent(hex).follow)

    def _show_legend(self) -> None:
        self.app.show(Legend(self.shown, self._seek))

    def _seek(self, hex: Hex) -> None:
        self.seat.sought = hex
        self.show_hex(hex)
