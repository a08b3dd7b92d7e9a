"""The battle screen: joins the commander, the map and the panel."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ai.roster import Advice
from game.rules.battle.actions import Advance, EndPhase, Move, TakeLadder
from game.rules.battle.contact import obliged
from game.rules.battle.orders import PHASE_NAMES
from game.rules.battle.position import Battle, ids
from game.rules.battle.reminders import is_army_unmoved, left_undone
from game.rules.hexes import Hex
from game.rules.ruleset import Action
from game.saves.format import SavedGame
from game.ui.app import App
from game.ui.battle import cards, effects, guides, pieces, top_bar, wording
from game.ui.battle.commander import Commander, units_of
from game.ui.battle.inspector import notes
from game.ui.kit import theme
from game.ui.kit.canvas import Call, Canvas
from game.ui.kit.dialogs import question
from game.ui.kit.widgets import Button, button_row
from game.ui.table.commanded import Commanded
from game.ui.table.dialogs import Tally
from game.ui.table.inspector import draw_inspector
from game.ui.table.intent import Intent
from game.ui.table.layer import Lying
from game.ui.table.map_pane import is_shift_down
from game.ui.table.map_screen import MapScreen
from game.ui.table.map_view import MapView

# The zoom that a game opens at, as a hex's radius in interface units: counters must be legible.
_OPENING_ZOOM = (29, 42)


class BattleScreen(MapScreen[Battle], Commanded[Battle, Commander]):
    controls = wording.CONTROLS

    def __init__(self, app: App, game: SavedGame) -> None:
        super().__init__(app, game, effects.stage)
        self._framed: object = None  # the player turn that the camera was last brought to

    def new_commander(self) -> Commander:
        return Commander(self.session.view, self._order)

    @property
    def next_piece(self) -> Call | None:
        commander = self.commander
        return self._next_stack if commander and commander.fresh and not commander.opening else None

    def prompt(self) -> str:
        return wording.prompt(self._commander)

    def aims(self) -> str:
        return wording.aims(self.shown.scenario)

    def tallies(self) -> Sequence[Tally]:
        return wording.tallies(self.shown)

    # The map

    def draw_map(self, canvas: Canvas) -> None:
        battle, playback = self.shown, self.session.playback
        commander = None if self.toolbox.is_sighting else self.commander
        self._aim_camera()
        self.map.repaint(battle.ground.board)
        light = battle.scenario.light(battle.state.turn)
        emphasis = self._emphasis()
        orders = commander and (commander, commander.proposal)
        facts = self.app.commands, battle.copy().state, orders, emphasis, self.toolbox.overlay
        lying = Lying(facts, partial(self._draw_lying, commander, emphasis))
        view = self.map.draw(canvas, light, self.click, self.cancel, self._enclose, lying)
        hex = self._hex_under_pointer() if self.map.is_pointed_at else None

        view.occupied = battle.occupied
        if playback.effect and playback.effect.draw:
            playback.effect.draw(view, playback.progress)
        if commander:
            if self.advice:
                guides.draw_action(view, battle, self.advice.action, theme.HINT)
            guides.draw_offers(view, commander, self.attempt)
            if hex:
                guides.draw_intent(view, commander, hex, self.intent())
            guides.draw_fan(view, commander, self.attempt)
            canvas.bind("tab", self._next_stack)
            canvas.bind("ctrl+a", self._select_all)
            if commander.selected and not commander.opening:
                canvas.bind("escape", self.cancel)
        if hex and playback.is_idle:
            draw_inspector(canvas, view.rect, notes(canvas, self.map, battle, hex))

    def _draw_lying(self, commander: Commander | None, emphasis: pieces.Emphasis, view: MapView) -> None:
        """The counters and their guides: redrawn for a new position, a click, a key or the pointer."""
        battle = self.shown
        hex = self._hex_under_pointer() if self.map.is_pointed_at else None
        self.toolbox.draw_under(view)
        pieces.draw_works(view, battle)
        if commander:
            guides.draw_under(view, commander)
        if hex and hex not in (commander.marks if commander else ()):
            view.ring([hex], (*theme.WHITE, 170))
        pieces.draw_forces(view, battle, emphasis)
        if commander:
            guides.draw_over(view, commander)

    def _emphasis(self) -> pieces.Emphasis:
        commander, effect = self.commander, self.session.playback.effect
        if commander is None:
            return pieces.Emphasis(hidden=effect.hides if effect else ())
        army = commander.battle.army(commander.view.side)
        is_fighting = commander.phase in ("fire", "melee") and not commander.proposal
        is_moving = commander.phase == "move"
        spent = [it for it in army if it.has_fought or (is_moving and it.id not in commander.actors)]
        return pieces.Emphasis(
            selected=ids(commander.selected),
            ready=commander.actors if is_fighting else (),
            spent=[it.id for it in spent if not (commander.opening and it.id in commander.opening.units)],
            obliged=commander.obliged,
            targets=commander.marks,
        )

    def _aim_camera(self) -> None:
        """Open on the armies, and at each new phase see that a person's units and targets are in view."""
        battle, commander = self.shown, self.commander
        self.map.open_on((unit.hex for unit in battle.state.units.values()), *_OPENING_ZOOM)
        if commander and self._framed != (moment := (battle.clock, commander.phase)):
            self._framed = moment
            hexes = [battle.state.units[id].hex for id in commander.actors]
            self.map.attend(hexes + commander.marks, 0.5 if commander.phase == "move" else 1)

    def _hex_under_pointer(self) -> Hex | None:
        """The hex, or the tunnel if the pointer is on a counter there."""
        view, battle = self.map.view, self.shown
        if view is None:
            return None
        pixel = self.app.pointer.at * view.canvas.scale
        for tunnel in battle.ground.tunnels:
            away = pieces.place_of(view, battle, tunnel) - pixel
            if (
                battle.stack(tunnel)
                and max(abs(away.x), abs(away.y)) <= pieces.counter_size(view, tunnel) / 2
            ):
                return tunnel
        hex = self.map.hex_at(pixel)
        return hex if hex in battle.ground.terrain else None

    # The bar and the panel

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        top_bar.draw_bar(canvas, rect, self.shown)

    @property
    def wants_minimap(self) -> bool:
        return not (self.commander and cards.is_tall(self.commander))

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        battle, commander = self.shown, self.commander
        if commander and commander.proposal:
            is_hint = self.advice is not None and self.advice.action == commander.proposal
            y = cards.draw_proposal(
                canvas, rect, commander, commander.proposal, self.attempt, is_hint=is_hint
            )
        elif commander and commander.selected:
            y = cards.draw_selection(canvas, rect, commander, self.attempt)
        else:
            y = cards.draw_score(canvas, rect, battle)
        if commander and not commander.proposal and (aids := self._aids(commander)):
            button_row(canvas, FRect(rect.x, y + 8, rect.w, 30), aids)
            y += 38
        return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

    def _aids(self, commander: Commander) -> list[Button]:
        if self.advice:
            follow = partial(self.attempt, partial(commander.offer, self.advice.action))
            return [Button("Follow the hint", follow, "return", True)]
        if commander.phase == "move" and commander.fresh:
            return [
                Button(
                    "Next stack", self._next_stack, "tab", tip="Select the next stack that has not moved."
                ),
                Button("Select all", self._select_all, "ctrl+a", tip="Select every unit that has not moved."),
            ]
        return []

    def endings(self) -> list[Button]:
        commander = self._commander
        end_phase, end_turn = (
            partial(self.attempt, partial(self._end, commander, it)) for it in (False, True)
        )
        if commander.phase == "setup":
            return [Button("Accept set-up", end_phase, "space n ctrl+return", True)]
        refusal = commander.view.why_not(EndPhase())
        is_done = not (refusal or commander.proposal or commander.undone)
        is_done &= commander.phase != "move" or not commander.fresh
        later = commander.rest_of_turn[1:]
        if not later:
            return [Button("End turn", end_phase, "ctrl+return", is_done, refusal or "")]
        onward = Button(f"To {PHASE_NAMES[later[0].state.phase]}", end_phase, "space n", is_done)
        return [onward, Button("End turn", end_turn, "ctrl+return")]

    # Deeds

    def show_advice(self, advice: Advice) -> None:
        if commander := self.commander:
            self.advice, action = advice, advice.action
            units = [commander.battle.state.units[id] for id in units_of(action)]
            if isinstance(action, Advance) or commander.view.odds(action):
                commander.propose(action)
            else:
                commander.select(units)
            if units:
                self.map.camera.bring_into_view(self.map.point(unit.hex) for unit in units)

    def intent(self) -> Intent:
        commander, hex = self.commander, self._hex_under_pointer()
        return commander.intent(hex, is_shift_down()) if commander and hex else Intent()

    def _order(self, action: Action) -> None:
        """Play an action. Units that have moved up to siege work stay selected, so that it is offered."""
        self.session.play(action)
        self._commander = self.new_commander()
        if isinstance(action, Move | TakeLadder):
            commander = self._commander
            commander.select(commander.able(commander.battle.own(units_of(action))))
            if not commander.offers:
                commander.cancel()

    def _enclose(self, lasso: FRect) -> None:
        if (commander := self.commander) and (view := self.map.view) and not commander.opening:
            army = commander.able(commander.battle.army(commander.view.side))
            commander.select(it for it in army if lasso.collidepoint(view.units(view.centre(it.hex))))

    def _select_all(self) -> None:
        if (commander := self.commander) and commander.phase == "move":
            commander.select(commander.fresh)

    def _next_stack(self) -> None:
        if (commander := self.commander) and not commander.opening and commander.fresh:
            hexes = sorted({unit.hex for unit in commander.fresh})
            hex = next((hex for hex in hexes if [hex] > commander.stacks[:1]), hexes[0])
            commander.select(commander.able(commander.battle.stack(hex)))
            self.map.camera.bring_into_view([self.map.point(hex)])
            self.map.cursor.go(hex)

    def _end(self, commander: Commander, whole_turn: bool) -> None:
        """End the phase or the turn, asking first if that passes something up."""
        commander.view.check(EndPhase())
        phases = len(commander.rest_of_turn) if whole_turn else 1
        end = partial(self.attempt, partial(self._end_phases, phases))
        # A Melee phase with a compulsory attack will refuse to end, so nothing in it is passed up.
        passed = [
            it for it in commander.rest_of_turn[:phases] if it.state.phase != "melee" or not obliged(it)
        ]
        undone = [words for position in passed for words in left_undone(position)]
        if len(passed) == len(commander.rest_of_turn) and any(map(is_army_unmoved, passed)):
            undone.insert(0, "no unit has moved")
        if undone:
            what = "turn" if whole_turn or len(commander.rest_of_turn) == 1 else "phase"
            text = "\n".join(f"{words.capitalize()}." for words in undone)
            self.app.show(question(f"End the {what}?", text, f"End {what}", end, "Go back"))
        else:
            end()

    def _end_phases(self, count: int) -> None:
        for _ in range(count):
            self.session.play(EndPhase())
