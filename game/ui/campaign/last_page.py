"""The spread at the end of a campaign: its ending, what became of the roster, and every result."""

from pygame import FRect

from game.rules.campaign import routes
from game.ui.app import App
from game.ui.campaign import book, text
from game.ui.campaign.book import Line
from game.ui.campaign.next_part_spread import MapPicture
from game.ui.campaign.portraits import draw_line_up
from game.ui.campaign.spread import Reading, Spread
from game.ui.play.story_card import PICTURE_SHAPE, draw_picture
from game.ui.widgets.canvas import Canvas

_PICTURE_SHARE = 0.42


class LastPage(Spread):
    name = "The end"

    def __init__(self, app: App) -> None:
        super().__init__()
        self._picture = MapPicture(app)

    def prompt(self, reading: Reading) -> str:
        return ""

    def draw(self, canvas: Canvas, left: FRect, right: FRect, reading: Reading) -> None:
        campaign, state = reading.campaign, reading.campaign.state
        assert state.outcome
        ending = routes.ending_reached(campaign)
        left = book.write_title(canvas, left, self.name, ending.title if ending else "The tale is broken off")
        frame = left.move_to(h=min(left.h * _PICTURE_SHARE, left.w / PICTURE_SHAPE))
        if ending and ending.picture:
            shown = draw_picture(
                canvas, ending.picture, (frame.centerx - frame.h * PICTURE_SHAPE / 2, frame.y), frame.h
            )
        else:
            shown = self._picture.draw(canvas, frame, campaign.scenario.board)
        canvas.box(shown.inflate(6, 6), None, book.FADED, 0)
        words = [Line(state.outcome.reason, book.STORY)]
        book.write_scrolling(canvas, book.below(left, shown.bottom + 14), words, self._left)

        right = book.below(right, draw_line_up(canvas, right, campaign, campaign.scenario.roster))
        book.write_scrolling(canvas, right, text.all_results(campaign), self._right)
