"""The spread that tells how the last part ended and what it brought in, and offers the works."""

from functools import partial

from pygame import FRect

from game.rules.campaign import works
from game.rules.campaign.actions import Build
from game.rules.campaign.scenario import Work
from game.rules.rule_set import Action
from game.rules.text import counted, signed
from game.ui.campaign import book, text
from game.ui.campaign.book import Line, Option
from game.ui.campaign.portraits import draw_line_up
from game.ui.campaign.spread import Reading, Spread
from game.ui.widgets.canvas import Canvas


class ResultSpread(Spread):
    name = "Stores"

    def prompt(self, reading: Reading) -> str:
        if self.unspent(reading) is None:
            return "there is nothing that you can build now. Turn the page."
        return "click a work to build it. Stores that are not spent will keep."

    def unspent(self, reading: Reading) -> int | None:
        campaign, side = reading.campaign, reading.side
        return campaign.stores(side) if works.candidates(campaign, side) else None

    def follow(self, action: Action) -> bool:
        return isinstance(action, Build)

    def draw(self, canvas: Canvas, left: FRect, right: FRect, reading: Reading) -> None:
        campaign, side = reading.campaign, reading.side
        self._draw_result(canvas, left, reading)
        right = book.write_title(canvas, right, "To build with", counted(campaign.stores(side), "store"))
        options = [self._option(work, reading) for work in works.offered(campaign, side)]
        book.draw_options(canvas, right, options, self._right)

    def _draw_result(self, canvas: Canvas, leaf: FRect, reading: Reading) -> None:
        campaign, results = reading.campaign, reading.campaign.state.results
        heading, *lines = text.opening_lines(campaign)
        leaf = book.write_title(canvas, leaf, "What came of" if results else "Before all", heading.text)
        leaf = book.below(leaf, draw_line_up(canvas, leaf, campaign, campaign.scenario.roster))
        if earned := text.earning_lines(campaign, reading.side):
            lines += [Line("What it brought", book.HEADING, text.SECTION), *earned]
        for side in campaign.scenario.sides:
            if names := [work.name for work in campaign.works if work.side == side.id]:
                whose = "Your works" if side.id == reading.side else "The enemy’s works"
                lines += [Line(whose, book.HEADING, text.SECTION), Line(". ".join(names) + ".", book.NOTE, 3)]
        book.write_scrolling(canvas, leaf, lines, self._left)

    def _option(self, work: Work, reading: Reading) -> Option:
        campaign, build = reading.campaign, Build(work.name)
        fault = works.fault(campaign, reading.side, build)
        lines = text.option_lines(work.name, work.words, text.work_effects(campaign, work))
        click = partial(reading.play, build) if reading.play and not fault else None
        price = signed(-work.cost) if work.cost < 0 else str(work.cost)
        return Option(work.name, price, lines, click, fault or "", is_hinted=reading.hint == build)
