"""The spread of the roster: everyone on the left, and on the right one person and what he may gain."""

from functools import partial

from pygame import FRect

from game.rules.campaign import growth
from game.rules.campaign.actions import Award
from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Gain, Person
from game.rules.rule_set import Action
from game.rules.text import capital, counted
from game.ui.campaign import book, text
from game.ui.campaign.book import Line, Option
from game.ui.campaign.portraits import condition, draw_portrait
from game.ui.campaign.spread import Reading, Spread
from game.ui.widgets.canvas import Canvas, HitArea

_ROW, _LEAST_ROW, _LARGE_FACE = 56, 42, 84


class Company(Spread):
    name = "Company"

    def __init__(self) -> None:
        super().__init__()
        self._picked = ""

    def prompt(self, reading: Reading) -> str:
        if self.unspent(reading) is None:
            return "click anyone to read more, then turn the page."
        return "click a person, then a gain to award it. Honours that are not spent will keep."

    def unspent(self, reading: Reading) -> int | None:
        campaign = reading.campaign
        can_award = any(growth.candidates(campaign, reading.side, name) for name in campaign.living)
        return campaign.honours if can_award and not campaign.state.outcome else None

    def follow(self, action: Action) -> bool:
        if isinstance(action, Award):
            self._pick(action.person)
        return isinstance(action, Award)

    def _pick(self, name: str) -> None:
        self._picked, self._right.offset = name, 0

    def draw(self, canvas: Canvas, left: FRect, right: FRect, reading: Reading) -> None:
        campaign, roster = reading.campaign, reading.campaign.scenario.roster
        picked = self._picked or next(iter(campaign.living), roster[0].name)
        title = ("To award", counted(campaign.honours, "honour"))
        left = book.write_title(
            canvas, left, *(("At the end", "The company") if campaign.state.outcome else title)
        )
        key = text.growth_key(campaign)
        key_height = book.height(canvas, key, left.w) + text.SECTION
        step = min(max((left.h - key_height) / len(roster), _LEAST_ROW), _ROW)
        with self._left.area(canvas, left, step * len(roster) + key_height - 1) as y:
            for index, person in enumerate(roster):
                row = FRect(left.x, y + index * step, left.w, step - 3)
                is_hot = canvas.hit_area(HitArea(row, person.name, click=partial(self._pick, person.name)))
                if is_hot or person.name == picked:
                    edge = book.RUBRIC if person.name == picked else None
                    canvas.box(row, (255, 246, 220, 200 if edge else 120), edge)
                _draw_row(canvas, row, campaign, person)
            book.write(canvas, left.move_to(y=y + step * len(roster) + text.SECTION), key)
        self._draw_person(canvas, right, reading, next(one for one in roster if one.name == picked))

    def _draw_person(self, canvas: Canvas, leaf: FRect, reading: Reading, person: Person) -> None:
        campaign, name = reading.campaign, person.name
        middle = (leaf.x + _LARGE_FACE / 2 + 2, leaf.y + _LARGE_FACE / 2 + 2)
        draw_portrait(canvas, campaign, person, middle, _LARGE_FACE)
        x = leaf.x + _LARGE_FACE + 18
        canvas.text(name, (x, leaf.y + 14), book.TITLE, width=leaf.right - x)
        y = canvas.paragraph(person.about, (x, leaf.y + 32), book.NOTE, leaf.right - x)
        leaf, gains = book.below(leaf, max(y, leaf.y + _LARGE_FACE + 6)), campaign.gains_of(name)
        carried = [*person.gear, *(gain.name for gain in gains if gain.is_item)]
        lines = [
            Line(f"{what}: {capital(', '.join(names))}.", book.ASIDE, 3)
            for what, names in (
                ("Carried" if name in campaign.fallen else "Carries", carried),
                ("Has gained", [gain.name for gain in gains if not gain.is_item]),
            )
            if names
        ]
        offered = (
            growth.offered(campaign, name) if name in campaign.living and not campaign.state.outcome else []
        )
        lines += [Line("Gains, and their cost in honours", book.HEADING, text.SECTION)] * bool(offered)
        book.write(canvas, leaf, lines)
        options = [self._option(name, gain, reading) for gain in offered]
        book.draw_options(
            canvas, book.below(leaf, leaf.y + book.height(canvas, lines, leaf.w) + 6), options, self._right
        )

    def _option(self, name: str, gain: Gain, reading: Reading) -> Option:
        award = Award(name, gain.name)
        fault = growth.fault(reading.campaign, reading.side, award)
        item = "There is one, and it is lost with its bearer." * gain.is_item
        effects = ". ".join(filter(None, (text.qualities(gain), item)))
        lines = text.option_lines(gain.name, gain.words, effects)
        click = partial(reading.play, award) if reading.play and not fault else None
        return Option(gain.name, str(gain.cost), lines, click, fault or "", is_hinted=reading.hint == award)


def _draw_row(canvas: Canvas, row: FRect, campaign: Campaign, person: Person) -> None:
    """A portrait, a name, how he is, and the sum of his gains."""
    face, name = row.h - 8, person.name
    draw_portrait(canvas, campaign, person, (row.x + 6 + face / 2, row.centery), face)
    x, is_living = row.x + face + 18, name in campaign.living
    label = canvas.text(
        name, (x, row.centery - 9), book.NAME.in_(book.INK if is_living else book.FADED), width=row.w / 3
    )
    state = condition(campaign, name)
    if is_living:
        canvas.text(state, (label.right + 8, label.centery), book.EFFECT)
    gained = text.qualities(growth.growth_of(campaign, name)) if is_living else ""
    words = gained or (state if not is_living else "No gains")
    style = book.EFFECT.in_(book.GREEN) if gained else book.ASIDE
    canvas.text(words, (x, row.centery + 9), style, width=row.right - x)
