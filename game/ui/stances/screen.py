"""The stance screen: joins the commander, the diagram and the panel."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ai.roster import Advice
from game.rules.ruleset import Action
from game.rules.stances import actions as do
from game.rules.stances import engagement
from game.rules.stances import events as ev
from game.rules.stances.position import Fight
from game.saves.format import SavedGame
from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import Button
from game.ui.stances import effects, panel, top_bar, wording
from game.ui.stances.commander import Commander
from game.ui.stances.field import Field
from game.ui.stances.line_ups import draw_line_ups
from game.ui.table.commanded import Commanded
from game.ui.table.dialogs import Tally
from game.ui.table.intent import Intent
from game.ui.table.odds_card import draw_odds


class StanceScreen(Commanded[Fight, Commander]):
    controls = wording.CONTROLS
    has_long_turns = False

    def __init__(self, app: App, game: SavedGame) -> None:
        super().__init__(app, game, effects.stage)
        self.field = Field(self)

    def new_commander(self) -> Commander:
        return Commander(self.session.view, self.session.play)

    def update(self, seconds: float) -> bool:
        is_moving = super().update(seconds)
        return self.field.glide(self.shown, seconds * self.app.settings.pace) or is_moving

    def prompt(self) -> str:
        commander, decision = self.commander, self.session.match.decision
        assert commander and decision
        name = commander.fight[commander.selected].name if commander.selected else ""
        match commander.phase:
            case "stances" if name:
                return f"Click a circle for {name}."
            case "stances":
                return "Drag heroes between the circles to change their stances. Then join battle."
            case "engage" if engagement.may_stand_back(commander.fight):
                return f"{name} is left over. Click a hero for it to join in on, or have it stand back."
            case "engage":
                return f"Click an enemy for {name} to engage, or drag anyone onto one."
            case "volley" | "heroes" | "foes" if commander.proposal:
                return f"{name} acts. Take what the panel shows, or choose another target or deed."
            case "volley" | "heroes" | "foes":
                return f"{name} has nothing to shoot with, and may flee or wait."
        return decision.prompt

    def aims(self) -> str:
        return wording.aims(self.shown.scenario)

    def tallies(self) -> Sequence[Tally]:
        return wording.tallies(self.session.match.position)

    # Drawing

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        fight, playback = self.shown, self.session.playback
        diagram = self.field.open(canvas, rect, fight)
        hinted = self.advice.action if self.advice else None
        if fight.state.phase in ("company", "warband"):
            draw_line_ups(canvas, rect, fight, self._choose, hinted)
            return
        effect, shown = playback.effect, self._in_mind()
        colour = theme.HINT if hinted and shown == hinted else theme.BRIGHT_GOLD
        self.field.draw(diagram, effect.hides if effect else frozenset(), shown, colour)
        if rolled := self._last_roll():
            effects.draw_plaque(canvas, self.field.corner(diagram), fight, rolled)
        if effect and effect.draw:
            effect.draw(diagram, playback.progress)
        if (commander := self.commander) and commander.actors:
            canvas.bind("tab", commander.select_next)

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        top_bar.draw_bar(canvas, rect, self.shown)

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        commander, fight, action = self.commander, self.shown, self._in_mind()
        pointed, _ = self.field.pointed(canvas.pointer)
        is_aimed = pointed in (None, getattr(action, "target", None), getattr(action, "fighter", None))
        odds = commander.view.odds(action) if commander and action and is_aimed else None
        if odds and not self.field.is_on_card(canvas.pointer):
            y = draw_odds(canvas, rect, odds)
            if not isinstance(action, do.Attack):
                y = panel.draw_results(canvas, FRect(rect.x, y, rect.w, 0), odds)
        elif commander and fight.state.blow and not pointed:
            y = panel.draw_blow(canvas, rect, fight, fight.state.blow)
        elif id := pointed or (commander and commander.selected):
            y = panel.draw_sheet(canvas, rect, fight, id)
        else:
            y = panel.draw_standing(canvas, rect, fight)
        if commander:
            y = panel.draw_choices(canvas, FRect(rect.x, y + 6, rect.w, 0), commander, self.attempt) - 4
        return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

    def endings(self) -> list[Button]:
        commander = self._commander

        def order(action: Action, keys: str = "return") -> Button:
            label = wording.label(commander.fight, action)
            label = "Roll" if commander.view.odds(action) else label
            return Button(label, partial(self.attempt, partial(commander.play, action)), keys, bool(keys))

        chosen = commander.proposal
        if blow := commander.fight.state.blow:
            both = do.StandFirm(blow.hero), do.GiveGround(blow.hero)
            return [order(it, "return" * (it == chosen)) for it in both]
        buttons = []
        if commander.is_acting and isinstance(chosen, do.Attack):
            tip = "Everyone who has yet to act makes a plain attack, with nothing spent."
            buttons.append(
                Button("All attack", partial(self.attempt, self._all_attack), "ctrl+return", tip=tip)
            )
        elif not commander.view.why_not(end := do.EndPhase()) and chosen != end:
            buttons.append(order(end, "" if chosen else "return"))
        return buttons + [order(it) for it in (chosen,) if it]

    def _in_mind(self) -> Action | None:
        """What a click would do where the pointer is, or else what is proposed."""
        commander = self.commander
        return (self.intent().action or commander.proposal) if commander else None

    def _last_roll(self) -> ev.Rolled | None:
        shown = self.session.match.history[: self.session.playback.steps_shown]
        return next((it for step in reversed(shown) for it in step if isinstance(it, ev.Rolled)), None)

    # Deeds

    def intent(self) -> Intent:
        return self.field.intent(self.app.pointer.at)

    def show_advice(self, advice: Advice) -> None:
        if commander := self.commander:
            self.advice = advice
            commander.propose(advice.action)

    def _choose(self, action: Action) -> None:
        if self.session.can_act:
            self.attempt(partial(self.session.play, action))

    def _all_attack(self) -> None:
        """The attack on the panel, and then a plain one by everyone else, until play passes."""
        session, commander = self.session, self._commander
        began = session.match.whose_turn, commander.phase
        while (session.match.whose_turn, commander.phase) == began:
            session.play(commander.proposal or do.EndPhase())
            commander = self.new_commander()
