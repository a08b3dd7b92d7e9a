"""The spread of the coming part: its story, who goes, its aim, what carries over and the counsels."""

from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from game.rules.board import Board
from game.rules.campaign import carry_over, forces, routes, text_fitting
from game.rules.campaign.actions import Proceed
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Counsel
from game.rules.rule_set import Action
from game.rules.text import capital
from game.ui.app import App
from game.ui.campaign import book, text
from game.ui.campaign.book import Line, Option
from game.ui.campaign.portraits import LINE_UP_HEIGHT, draw_line_up
from game.ui.campaign.spread import Reading, Spread
from game.ui.map.thumbnail import Thumbnail
from game.ui.widgets.backdrops import backdrop
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Scroll

_PICTURE_SHARE, _LEAST_PICTURE_SHARE = 0.45, 0.25
_COUNSELS_SHARE = 0.68
_GAP = 14


class _Prospect(NamedTuple):
    """The coming part, as it would be with some counsel."""

    campaign: Campaign
    aim: str
    going: list[str]


class MapPicture:
    """A painted map, kept from frame to frame."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._kept: tuple[Board, tuple[int, int], Thumbnail] | None = None

    def draw(self, canvas: Canvas, frame: FRect, board: Board) -> FRect:
        size = canvas.pixels(frame).size
        if not self._kept or self._kept[0] is not board or self._kept[1] != size:
            self._kept = board, size, Thumbnail(board, size)
        thumbnail = self._kept[2]
        shown = FRect((0, 0), Vector2(thumbnail.size) / canvas.scale).move_to(midtop=frame.midtop)
        if picture := thumbnail.picture(self._app.in_hurry):
            canvas.blit(picture, shown.center)
        else:
            canvas.awaits_workers = True
        return shown


class NextPartSpread(Spread):
    name = "Next part"

    def __init__(self, app: App, *, tells_result: bool) -> None:
        """It tells how the last part ended if no other spread does."""
        super().__init__()
        self.picked = ""
        self._tells_result, self._picture, self._counsel_scroll = tells_result, MapPicture(app), Scroll()
        self._prospects: tuple[object, dict[str, _Prospect]] = (None, {})

    def counsels(self, reading: Reading) -> dict[str, Counsel]:
        return reading.campaign.counsels_for(reading.side) if reading.play else {}

    def is_undecided(self, reading: Reading) -> bool:
        return self.picked not in (self.counsels(reading) or [self.picked])

    def prompt(self, reading: Reading) -> str:
        return "click one counsel, then go on." if self.is_undecided(reading) else "go on when you are ready."

    def follow(self, action: Action) -> bool:
        if isinstance(action, Proceed):
            self._pick(action.counsel)
        return isinstance(action, Proceed)

    def _pick(self, label: str) -> None:
        self.picked = label

    def _prospect(self, reading: Reading, label: str) -> _Prospect:
        """With no label, before any counsel."""
        campaign, state = reading.campaign, reading.campaign.state
        key = (state.turn, state.choices, state.awards, state.built, reading.side)
        if self._prospects[0] != key:
            self._prospects = (key, {})
        if label not in (known := self._prospects[1]):
            supposed = routes.with_counsel(campaign, reading.side, label) if label else campaign.copy()
            game, first = carry_over.next_game(supposed), campaign.scenario.sides[0].id
            aim = game.carry_over.aim(game.scenario, game.inner_side(reading.side))
            known[label] = _Prospect(supposed, aim, forces.names(game, first))
        return known[label]

    def draw(self, canvas: Canvas, left: FRect, right: FRect, reading: Reading) -> None:
        counsels = self.counsels(reading)
        prospect = self._prospect(reading, self.picked if self.picked in counsels else "")
        campaign, aims_differ = (
            prospect.campaign,
            len({self._prospect(reading, one).aim for one in counsels}) > 1,
        )
        self._draw_story(canvas, left, prospect)
        options = [
            self._option(canvas, n, one, reading, aims_differ) for n, one in enumerate(counsels.values(), 1)
        ]
        if options:
            tall = min(book.options_height(canvas, options, right.w), right.h * _COUNSELS_SHARE)
            foot = right.move_to(h=tall, bottom=right.bottom)
            book.draw_options(canvas, foot, options, self._counsel_scroll)
            right.h = canvas.text("Choose one counsel", (foot.x, foot.y - 13), book.HEADING).top - 6 - right.y
        lines = text.opening_lines(campaign) if self._tells_result or not campaign.state.results else []
        aim = [Line(prospect.aim, book.AIM, 3)] * (bool(prospect.aim) and not aims_differ)
        if aim := aim + [Line(text.DEADLY, book.EFFECT, 3)] * campaign.part.is_deadly:
            lines += [Line("The stake" if aims_differ else "To win", book.HEADING, text.SECTION), *aim]
        lines += text.carried_lines(campaign, reading.side)
        lines[:1] = [line._replace(gap=0) for line in lines[:1]]
        book.write_scrolling(canvas, right, lines, self._right)

    def _draw_story(self, canvas: Canvas, leaf: FRect, prospect: _Prospect) -> None:
        campaign = prospect.campaign
        part, story = campaign.part, [Line(text_fitting.story(campaign), book.STORY)]
        leaf = book.write_title(canvas, leaf, text.part_heading(campaign), part.title)
        going = [person for person in campaign.scenario.roster if person.name in prospect.going]
        gap = _GAP + LINE_UP_HEIGHT * bool(going)
        spare = leaf.h - gap - book.height(canvas, story, leaf.w)
        frame = leaf.move_to(h=min(max(spare, leaf.h * _LEAST_PICTURE_SHARE), leaf.h * _PICTURE_SHARE))
        scenario = carry_over.scene(campaign).scenario
        if place := getattr(scenario, "backdrop", ""):
            frame = frame.inflate(-8, 0)
            shown = canvas.blit(backdrop(place, canvas.pixels(frame).size), frame.topleft, "topleft")
        else:
            shown = self._picture.draw(
                canvas, frame, scenario.board if scenario.board.rows else campaign.scenario.board
            )
        canvas.box(shown.inflate(6, 6), None, book.FADED, 0)
        leaf = book.below(leaf, shown.bottom + _GAP)
        leaf = book.below(leaf, draw_line_up(canvas, leaf, campaign, going))
        book.write_scrolling(canvas, leaf, story, self._left)

    def _option(
        self, canvas: Canvas, number: int, counsel: Counsel, reading: Reading, tells_aim: bool
    ) -> Option:
        label, prospect = counsel.label, self._prospect(reading, counsel.label)
        lines = text.option_lines(label, counsel.words, text.counsel_effects(prospect.campaign, reading.side))
        if tells_aim:
            noun = prospect.campaign.part.scene.noun
            is_other_kind = any(
                self._prospect(reading, one).campaign.part.scene.noun != noun
                for one in self.counsels(reading)
            )
            lines.append(Line(f"{capital(noun)}. " * is_other_kind + prospect.aim, book.AIM))
        pick = partial(self._pick, label)
        canvas.bind(str(number), pick)
        return Option(label, str(number), lines, pick, is_picked=label == self.picked)
