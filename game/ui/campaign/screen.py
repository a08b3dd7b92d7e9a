"""The page between the parts of a campaign, and its last page."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect, Vector2

from game.ai.levels import Advice
from game.rules.board import Board
from game.rules.campaign import carry_over
from game.rules.campaign.actions import COUNSELS, Proceed
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Counsel
from game.rules.refusals import Reason
from game.ui.campaign import book, text
from game.ui.campaign.book import Line
from game.ui.map.thumbnail import Thumbnail
from game.ui.play.dialogs import ScoreRow
from game.ui.play.game_screen import GameScreen
from game.ui.play.panel_card import card
from game.ui.play.top_bar import draw_title
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, badge
from game.ui.widgets.theme import SMALL, STRONG

_PART_ROW = 42
_PICTURE_SHARE = 0.4
# Nothing moves on a page, so a frame can spare the painter this many turns.
_PAINTING_PASSES = 8


class CampaignScreen(GameScreen[Campaign]):
    controls = (("Choose a counsel", "Click it, or press its number"),)
    has_long_turns = False
    own_actions = (Proceed,)

    def build(self) -> None:
        self._picked = ""
        self._picture: tuple[Board, Thumbnail] | None = None
        self._left, self._right = Scroll(), Scroll()
        self.flow.is_ending_due = False  # the last page tells it

    @property
    def _counsels(self) -> dict[str, Counsel]:
        return self.shown.part.counsels_for(self.session.viewer) if self.session.can_act else {}

    def deselect(self) -> None:
        self._picked = ""

    def prompt(self) -> str:
        name = self.shown.scenario.side(self.session.viewer).name
        is_open = self._counsels and self._picked not in self._counsels
        return f"{name}: " + ("click one counsel, then go on." if is_open else "go on when you are ready.")

    def victory_text(self) -> str:
        return text.aims(self.shown.scenario)

    def score_rows(self) -> Sequence[ScoreRow]:
        return text.tallies(self.shown)

    def show_advice(self, advice: Advice) -> None:
        assert isinstance(advice.action, Proceed)
        self.advice, self._picked = advice, advice.action.counsel

    def end_buttons(self) -> list[Button]:
        if self._counsels and self._picked not in self._counsels:
            return [Button("Go on", None, tip=Reason("Choose a counsel first.", COUNSELS))]
        return [Button("Go on", partial(self.attempt, self._proceed), "return space", True)]

    def _proceed(self) -> None:
        self.app.speaker.play("page")
        self.session.play(Proceed(self._picked if self._counsels else ""))
        self.deselect()

    def _pick(self, label: str) -> None:
        self.advice, self._picked = None, label

    # The book

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        campaign, state = self.shown, self.shown.state
        left, right = book.open_book(canvas, rect)
        if state.outcome:
            is_finished = len(state.results) == len(campaign.scenario.parts)
            title = carry_over.ending(campaign).title if is_finished else "The tale is broken off"
            self._draw_story(canvas, left, "The end", title, state.outcome.reason, campaign.scenario.board)
            book.write_scrolling(canvas, right, text.all_results(campaign), self._right)
            return
        part = campaign.part
        above = f"Part {state.turn} of {len(campaign.scenario.parts)}: {part.scene.noun}"
        board = part.scene.scenario.board if part.scene.scenario.board.rows else campaign.scenario.board
        self._draw_story(canvas, left, above, part.title, part.story, board)
        right.h = self._draw_counsels(canvas, right) - right.y
        book.write_scrolling(canvas, right, text.before_a_part(campaign), self._right)

    def _draw_story(
        self, canvas: Canvas, rect: FRect, above: str, title: str, story: str, board: Board
    ) -> None:
        canvas.text(above, (rect.centerx, rect.y + 8), book.HEADING, "center", rect.w)
        canvas.text(title, (rect.centerx, rect.y + 36), book.TITLE, "center", rect.w)
        frame = FRect(rect.x, rect.y + 62, rect.w, rect.h * _PICTURE_SHARE)
        size = canvas.pixels(frame).size
        if not self._picture or self._picture[0] is not board or self._picture[1].size != size:
            self._picture = board, Thumbnail(board, size, "day")
        thumbnail = self._picture[1]
        shown = FRect((0, 0), Vector2(thumbnail.picture.size) / canvas.scale).move_to(midtop=frame.midtop)
        if any(thumbnail.work(self.app.in_hurry) for _ in range(_PAINTING_PASSES)):
            canvas.blit(thumbnail.picture, shown.center)
        else:
            self.app.needs_redraw = True
        canvas.box(shown.inflate(6, 6), None, book.FADED, 0)
        below = FRect(rect.x, shown.bottom + 14, rect.w, rect.bottom - shown.bottom - 14)
        book.write_scrolling(canvas, below, [Line(story, book.STORY)], self._left)

    def _draw_counsels(self, canvas: Canvas, rect: FRect) -> float:
        """From the foot of the leaf upwards. Returns the y above them."""
        y, width = rect.bottom, rect.w - 44
        for number, counsel in reversed([*enumerate(self._counsels.values(), 1)]):
            lines = text.counsel_lines(self.shown, counsel)
            box = FRect(rect.x, 0, rect.w, book.height(canvas, lines, width) + 12).move_to(bottom=y)
            pick = partial(self._pick, counsel.label)
            canvas.bind(str(number), pick)
            is_hot = canvas.hit_area(HitArea(box, counsel.label, click=pick))
            is_picked = counsel.label == self._picked
            wash = (255, 246, 220, 200 if is_picked else 130 if is_hot else 50)
            canvas.box(box, wash, book.RUBRIC if is_picked else book.FADED)
            seal = FRect(box.x + 8, box.centery - 10, 20, 20)
            canvas.box(seal, book.RUBRIC if is_picked else None, book.FADED, 10)
            ink = book.PARCHMENT if is_picked else book.FADED
            canvas.text(str(number), seal.center, book.EFFECT.in_(ink), "center")
            book.write(canvas, FRect(box.x + 36, box.y + 4, width, box.h), lines)
            y = box.y - 6
        if not self._counsels:
            return y
        return canvas.text("Choose one counsel", (rect.x, y - 8), book.HEADING).top - 8

    # Around it

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        draw_title(canvas, rect, self.shown.scenario.title, rect.w - 32)

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        scenario, state = self.shown.scenario, self.shown.state
        step = min(_PART_ROW, rect.h * 0.7 / len(scenario.parts))
        body = card(canvas, rect, step * len(scenario.parts) - 6)
        for index, part in enumerate(scenario.parts):
            row = FRect(body.x, body.y + index * step, body.w, step - 6)
            result = state.results[index] if index < len(state.results) else None
            is_next = index == len(state.results) and not state.outcome
            disc = FRect(row.x, row.centery - 14, 28, 28)
            if result and result.outcome.winner:
                badge(canvas, scenario.side(result.outcome.winner), disc.center, disc.w)
            else:
                canvas.box(disc, theme.GOLD if is_next else theme.RAISED, radius=14)
                ink = theme.INK if is_next else theme.MUTED
                canvas.text(str(index + 1), disc.center, STRONG.in_(ink), "center")
            scale = part.scene.noun.capitalize()
            words = text.winner_words(scenario, result) if result else scale
            style = STRONG.in_(theme.GOLD if is_next else theme.TEXT)
            canvas.text(part.title, (row.x + 38, row.centery - 8), style, width=row.w - 38)
            canvas.text(words, (row.x + 38, row.centery + 9), SMALL, width=row.w - 38)
        return FRect(rect.x, body.bottom + 22, rect.w, rect.bottom - body.bottom - 22)


SCREEN = CampaignScreen
