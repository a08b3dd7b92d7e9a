"""The battle screen: joins the controller, the map and the panel."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ai.levels import Advice
from game.rules.battle.action_table import ACTIONS, PHASE_NAMES
from game.rules.battle.advance import Advance
from game.rules.battle.deployment import Deploy
from game.rules.battle.events import Placed
from game.rules.battle.fire import Fire
from game.rules.battle.force_choices import ChooseForces
from game.rules.battle.group_move import March
from game.rules.battle.ladders import TakeLadder
from game.rules.battle.melee import Melee
from game.rules.battle.melee_targets import obliged
from game.rules.battle.movement import Move
from game.rules.battle.position import Battle, ids
from game.rules.battle.reminders import is_army_unmoved, phase_reminders
from game.rules.battle.turn import EndPhase
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.rule_set import Action, Event
from game.ui.battle import (
    animations,
    force_choice_card,
    highlights,
    pieces,
    side_panel,
    siege_marks,
    text,
    top_bar,
)
from game.ui.battle.bar_buttons import bar_buttons
from game.ui.battle.controller import Controller
from game.ui.battle.dangers import is_at_hand
from game.ui.battle.framing import Framing
from game.ui.battle.hover_text import notes
from game.ui.battle.marches import StandingMarches
from game.ui.battle.rolls import RollQueue
from game.ui.battle.siege_work import units_of
from game.ui.map.layers import Layer
from game.ui.map.map_pane import is_shift_down
from game.ui.map.map_view import MapView
from game.ui.play import order_bar
from game.ui.play.click_result import ClickResult
from game.ui.play.current_controller import ControllerCache
from game.ui.play.dialogs import ScoreRow
from game.ui.play.hover_card import draw_hover_card
from game.ui.play.map_screen import MapScreen
from game.ui.play.order_bar import OrderBar
from game.ui.play.playback import Animation
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, button_row
from game.ui.widgets.dialogs import question

_SIEGE_WORK = [kind for kind, row in ACTIONS.items() if row.button]


class BattleScreen(MapScreen[Battle]):
    controls = text.CONTROLS
    own_actions = (EndPhase, ChooseForces, Deploy, Fire, March, Melee, Advance, *_SIEGE_WORK)
    order_bar_height = order_bar.TALL

    def build(self) -> None:
        super().build()
        self.marches, self.rolls = StandingMarches(self.session, self.toast.show), RollQueue(self.app.wait)
        self._controllers = ControllerCache(
            self.session, lambda view: Controller(view, self._order, self.marches)
        )
        self._pointed = ClickResult()  # what a click would do, as the map was last drawn
        self._framing = Framing(self.map)

    @property
    def controller(self) -> Controller | None:
        return self._controllers.active

    def deselect(self) -> None:
        self.rolls.stop()
        self._controllers.latest.cancel()

    def update(self, seconds: float) -> bool:
        is_moving = super().update(seconds)
        if (controller := self.controller) and not self.app.dialog:
            is_moving |= self.rolls.follow(controller) | self.marches.open_phase()
        return is_moving

    def animate(self, position: Battle, coming: Sequence[Event]) -> Animation:
        """The map keeps still under a person's own orders, unless a blow or a great moment is out of view."""
        animation, session = animations.animate(position, coming), self.session
        is_own = position.state.side == session.viewer and session.viewer in session.human_sides
        if (
            is_own
            and animation.focus
            and not (animation.is_great or session.is_replay or session.is_computer_playing)
        ):
            is_seen = self.map.camera.seen.collidepoint(self.map.point(animation.focus))
            if is_seen or isinstance(coming[0], Placed):
                animation.focus = None
        return animation

    @property
    def next_piece(self) -> Call | None:
        controller = self.controller
        return self._next_stack if controller and controller.yet_to_act and not controller.offer else None

    def prompt(self) -> str:
        controller = self._controllers.latest
        return text.prompt(
            controller, bool(self.rolls.left(controller)) or self.rolls.has_seen_all(controller)
        )

    def victory_text(self) -> str:
        return text.aims(self.shown.scenario)

    def score_rows(self) -> Sequence[ScoreRow]:
        return text.tallies(self.shown)

    # The map

    def draw_map(self, canvas: Canvas) -> None:
        battle, playback = self.shown, self.session.playback
        controller = None if self.toolbar.is_sighting else self.controller
        self._framing.follow(battle, self.controller, self.rolls.is_running)
        self.map.repaint(battle.ground.board)
        light = battle.scenario.light(battle.state.turn)
        layers = partial(self._layers, controller)
        view = self.map.draw(
            canvas, light, self.click, self.cancel, self._select_in_lasso, layers, fades_names=True
        )
        hex = self._under_pointer()[0] if self.map.is_pointed_at else None

        view.occupied = battle.occupied
        if playback.animation and playback.animation.draw:
            playback.animation.draw(view, playback.progress)
        self._pointed = ClickResult()
        if controller:
            if self.advice:
                highlights.draw_action(view, battle, self.advice.action, theme.HINT)
            if work := siege_marks.add_hit_areas(view, controller, self.attempt):
                self._pointed = ClickResult(action=work)
            elif hex:
                self._pointed = self.click_result()
            if self._pointed.action:
                highlights.draw_preview(view, controller, self._pointed.action)
            if work:
                siege_marks.draw_pointed(view, battle, controller.siege_work[work])
            canvas.bind("tab", self._next_stack)
            canvas.bind("ctrl+a", self._select_all)
            if controller.selected and not controller.offer:
                canvas.bind("escape", self.cancel)
        if hex and playback.is_idle:
            draw_hover_card(canvas, view.rect, notes(canvas, self.map, battle, hex))

    def _layers(self, controller: Controller | None) -> list[Layer]:
        orders = controller and (controller, controller.proposal, controller.selected)
        key = self.layer_key(), orders, self.marches.goals
        hex = self._under_pointer()[0] if self.map.is_pointed_at else None
        ringed = [hex] if hex and hex not in (controller.targets if controller else ()) else []
        return [
            Layer(key, self.toolbar.draw_under, may_wait=False),
            Layer(key, partial(self._draw_guides, controller)),
            Layer(ringed, lambda view: view.ring(ringed, (*theme.WHITE, 170))),
            Layer(key, partial(self._draw_forces, controller)),
        ]

    def _draw_guides(self, controller: Controller | None, view: MapView) -> None:
        battle = self.shown
        if controller:
            highlights.draw_under(view, controller)
            highlights.draw_marches(view, battle, self.marches.goals)
        self.last_turn.draw_under(view)
        self.plan_display.draw_thrusts(view, self.plan)
        if controller:
            siege_marks.draw_glows(view, controller)
        pieces.draw_map_features(view, battle)

    def _draw_forces(self, controller: Controller | None, view: MapView) -> None:
        pieces.draw_forces(view, self.shown, self._emphasis())
        if controller:
            highlights.draw_over(view, controller)

    def _emphasis(self) -> pieces.Emphasis:
        controller, animation = self.controller, self.session.playback.animation
        if controller is None:
            return pieces.Emphasis(hidden=animation.hides if animation else ())
        army = controller.battle.army(controller.view.side)
        is_fighting = controller.phase in ("fire", "melee") and not controller.proposal
        is_moving = controller.phase == "move"
        spent = [unit for unit in army if unit.has_fought or (is_moving and unit.id not in controller.actors)]
        return pieces.Emphasis(
            selected=ids(controller.selected),
            ready=controller.actors if is_fighting else (),
            spent=[unit.id for unit in spent if not (controller.offer and unit.id in controller.offer.units)],
            obliged=controller.obliged,
            targets=controller.targets,
        )

    def pointed_on_map(self) -> object:
        return self._under_pointer(), is_shift_down()

    def _under_pointer(self) -> tuple[Hex | None, Unit | None]:
        """The hex, or the tunnel if the pointer is on a counter there; and that counter's unit."""
        view, battle = self.map.view, self.shown
        if view is None:
            return None, None
        pixel = self.app.pointer.at * view.canvas.scale
        if unit := pieces.unit_at(view, battle, pixel):
            return unit.hex, unit
        hex = self.map.hex_at(pixel)
        return hex if hex in battle.ground.terrain else None, None

    # The bar and the panel

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        top_bar.draw_bar(canvas, rect, self.shown)

    def order_bar(self) -> OrderBar:
        bar = super().order_bar()
        controller = None if self.toolbar.is_sighting else self.controller
        if controller is None:
            return bar
        buttons = bar_buttons(
            controller, self.rolls, self.attempt, has_keys=not self.advice and self.wants_prompt
        )
        bar = bar._replace(heading=text.heading(controller), buttons=buttons)
        _, action, refusal = self._pointed
        if action:
            threats = highlights.dangers_after(controller, action)
            colour = theme.BRIGHT_RED if is_at_hand(threats) else theme.ORANGE if threats else theme.TEXT
            words = text.preview(controller, action, threats)
            return bar._replace(words=words or bar.words, colour=colour, is_preview=bool(words))
        if self.rolls.is_running and not controller.offer:
            return bar._replace(words=text.NEXT_ROLL)
        is_choosing = controller.selected and not controller.offer
        if refusal and is_choosing and self._under_pointer()[0] in self.shown.occupied:
            return bar._replace(words=refusal, colour=theme.BRIGHT_RED)
        return bar

    @property
    def wants_minimap(self) -> bool:
        """A tall card takes its room, as does a hint's plan."""
        controller, has_plan = self.controller, self.advice and self.plan
        is_tall = controller and (side_panel.is_tall(controller) or force_choice_card.on_offer(controller))
        return not (has_plan or is_tall)

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        battle, controller = self.shown, self.controller
        if controller and controller.proposal:
            is_hint = self.advice is not None and self.advice.action == controller.proposal
            y = side_panel.draw_proposal(
                canvas, rect, controller, controller.proposal, self.attempt, is_hint=is_hint
            )
        elif controller and controller.selected:
            y = side_panel.draw_selection(canvas, rect, controller, self.attempt)
        elif controller and force_choice_card.on_offer(controller):
            y = force_choice_card.draw(canvas, rect, controller, self.attempt)
        else:
            y = side_panel.draw_score(canvas, rect, battle)
        if controller and not controller.proposal and (aids := self._helper_buttons(controller)):
            button_row(canvas, FRect(rect.x, y + 8, rect.w, 30), aids)
            y += 38
        return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

    def _helper_buttons(self, controller: Controller) -> list[Button]:
        if self.advice:
            follow = partial(self.attempt, partial(controller.play_or_propose, self.advice.action))
            return [Button("Follow the hint", follow, "return", True)]
        if controller.phase == "move" and controller.yet_to_act:
            return [
                Button(
                    "Next stack", self._next_stack, "tab", tip="Select the next stack that has not moved."
                ),
                Button("Select all", self._select_all, "ctrl+a", tip="Select every unit that has not moved."),
            ]
        return []

    def end_buttons(self) -> list[Button]:
        controller = self._controllers.latest
        end_phase = partial(self.attempt, partial(self._end, controller, whole_turn=False))
        end_turn = partial(self.attempt, partial(self._end, controller, whole_turn=True))
        if controller.phase == "setup":
            return [Button("Accept set-up", end_phase, "space n ctrl+return", True, id="end_phase")]
        refusal = controller.view.why_not(EndPhase())
        is_done = not (
            refusal
            or controller.proposal
            or (controller.reminders and not self.rolls.has_seen_all(controller))
        )
        is_done &= controller.phase != "move" or not controller.yet_to_act
        later = controller.rest_of_turn[1:]
        if not later:
            return [Button("End turn", end_phase, "ctrl+return", is_done, refusal or "", id="end_phase")]
        label = f"To {PHASE_NAMES[later[0].state.phase]}"
        onward = Button(label, end_phase, "space n", is_done, id="end_phase")
        if controller.phase == "fire" and self.marches.goals:
            return [onward, Button("End turn", None, tip="Your marches go on in the Move phase.")]
        return [onward, Button("End turn", end_turn, "ctrl+return")]

    # Commands

    def show_advice(self, advice: Advice) -> None:
        if controller := self.controller:
            super().show_advice(advice)
            action = advice.action
            units = [controller.battle.state.units[id] for id in units_of(action)]
            if isinstance(action, Advance) or action in controller.all_aims or controller.view.odds(action):
                controller.propose(action)
            else:
                controller.select(units)
            if units:
                self.map.camera.bring_into_view(self.map.point(unit.hex) for unit in units)

    def click_result(self) -> ClickResult:
        controller, (hex, unit) = self.controller, self._under_pointer()
        return controller.click_result(hex, is_shift_down(), unit) if controller and hex else ClickResult()

    def _order(self, action: Action) -> None:
        """Play an action. Units that have moved up to siege work stay selected, so that it is offered."""
        self.marches.play(action)
        self._controllers.renew()
        if isinstance(action, Move | TakeLadder):
            controller = self._controllers.latest
            controller.select(controller.able(controller.battle.own(units_of(action))))
            if not controller.siege_work:
                controller.cancel()

    def _select_in_lasso(self, lasso: FRect) -> None:
        if (controller := self.controller) and (view := self.map.view) and not controller.offer:
            army = controller.able(controller.battle.army(controller.view.side))
            controller.select(unit for unit in army if lasso.collidepoint(view.units(view.centre(unit.hex))))

    def _select_all(self) -> None:
        if (controller := self.controller) and controller.phase == "move":
            controller.select(controller.yet_to_act)

    def _next_stack(self) -> None:
        if (controller := self.controller) and not controller.offer and controller.yet_to_act:
            hexes = sorted({unit.hex for unit in controller.yet_to_act})
            hex = next((hex for hex in hexes if [hex] > controller.stacks[:1]), hexes[0])
            controller.select(controller.able(controller.battle.stack(hex)))
            self.map.camera.bring_into_view([self.map.point(hex)])
            self.map.cursor.go(hex)

    def _end(self, controller: Controller, whole_turn: bool) -> None:
        """End the phase or the turn, asking first if that passes something up."""
        controller.view.check(EndPhase())
        phases = len(controller.rest_of_turn) if whole_turn else 1
        end = partial(self.attempt, partial(self._end_phases, phases))
        # A Melee phase with a compulsory attack will refuse to end, so nothing in it is passed up.
        ended = controller.rest_of_turn[:phases]
        passed = [battle for battle in ended if battle.state.phase != "melee" or not obliged(battle)]
        is_whole_turn = len(passed) == len(controller.rest_of_turn)
        passed = passed[self.rolls.has_seen_all(controller) :]
        reminders = [words for position in passed for words in phase_reminders(position)]
        if is_whole_turn and any(map(is_army_unmoved, [*self._before_last_order(), *passed])):
            reminders.insert(0, "no unit has moved")
        if reminders:
            what = "turn" if whole_turn or len(controller.rest_of_turn) == 1 else "phase"
            why = "\n".join(f"{words.capitalize()}." for words in reminders)
            self.app.show(question(f"End the {what}?", why, f"End {what}", end, "Go back"))
        else:
            end()

    def _before_last_order(self) -> list[Battle]:
        """The Move phase, if the last order ended it and can be undone. One Space too many does that."""
        earlier = self.session.match.copy()
        if not (earlier.undoable and earlier.position.state.phase == "melee"):
            return []
        earlier.undo()
        return [earlier.position]

    def _end_phases(self, count: int) -> None:
        for _ in range(count):
            self.marches.play(EndPhase())


SCREEN = BattleScreen
