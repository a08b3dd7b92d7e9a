"""Choosing a side's figures for the arena: ready-made, kept from before, or newly built."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.content import cast
from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.refusals import Refusal
from game.rules.skirmish.figure_design import RACES, Design, faults
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.line_up import MOST_FIGURES, design_faults, plain_name, with_line_up
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.text import capital
from game.ui.app import App, Screen
from game.ui.menus.page import header_buttons, page
from game.ui.menus.scenario_list import Draft
from game.ui.skirmish import tokens
from game.ui.skirmish.figure_builder import FigureBuilder
from game.ui.skirmish.figure_card import draw_card, figure_of, scores
from game.ui.skirmish.map_choice import MapChoice, map_name
from game.ui.skirmish.saved_figures import FIGURES, Figures
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, button, button_row, choice
from game.ui.widgets.dialogs import Message, question
from game.ui.widgets.theme import HEADING, SMALL, STRONG

_ROW = 50
_TOKEN = 38
_YOURS = "Yours"
_BUILDER_HEIGHT = 556
_NARROW_BUILDER_HEIGHT = 600  # its weapons take another row
_SMALL = STRONG._replace(size=12.5)


class LineUp(Screen):
    """Changes the draft as each choice is made, so that Back loses nothing."""

    def __init__(self, app: App, draft: Draft[SkirmishScenario], side: str) -> None:
        super().__init__(app)
        self.came_from, self.draft, self.side = app.screen, draft, draft.scenario.side(side)
        designs = (
            _design_of(figure, self.scenario) for figure in self.scenario.figures if figure.side == side
        )
        self.chosen = [design for design in designs if design]
        self.own: tuple[Design, ...] = ()
        with app.reporting_file_errors():
            self.own = FIGURES.read().figures
        self.builder = FigureBuilder(self.scenario.armoury, self._keep)
        self.card: Design | None = None  # shown in place of the builder
        self.shelf = _YOURS if self.own else next(iter(self._shelves()))
        self._scroll, self._builder_scroll = Scroll(), Scroll()

    @property
    def scenario(self) -> SkirmishScenario:
        return self.draft.scenario

    def draw(self, canvas: Canvas) -> None:
        back = partial(self.app.go, lambda app: self.came_from)
        room = page(canvas, f"Figures for {mid_sentence(self.side.name)}", 1360, back)
        choose_map = partial(self.app.go, lambda app: MapChoice(app, self.draft))
        header_buttons(
            canvas, room, Button(f"Map: {map_name(self.draft)}", choose_map, tip="Choose another.")
        )
        first, second = min(260, room.w * 0.235), min(320, room.w - 780)
        column = _column(canvas, room.move_to(w=first), f"In the fight: {len(self.chosen)} of {MOST_FIGURES}")
        for index, design in enumerate(self.chosen):
            row = FRect(column.x, column.y + index * _ROW, column.w, _ROW)
            others = self.chosen[:index] + self.chosen[index + 1 :]
            self._draw_row(canvas, row, design, [("Remove", partial(self._set_line_up, others))])
        done = Button("Done", back, is_primary=True)
        button(canvas, FRect(column.x, column.bottom - 38, column.w, 38), done)
        self._draw_library(canvas, FRect(room.x + first + 12, room.y, second, room.h))
        rest = room.move_to(w=room.w - first - second - 24, right=room.right)
        if self.card:
            self._draw_card(canvas, rest, self.card)
            return
        builder = _column(canvas, rest, "Build a figure")
        tall = builder.h if builder.h >= _BUILDER_HEIGHT else _NARROW_BUILDER_HEIGHT
        with self._builder_scroll.area(canvas, builder, tall) as y:
            self.builder.draw(canvas, builder.move_to(h=tall, y=y))

    def _shelves(self) -> dict[str, Sequence[Design]]:
        """The figures to choose from, under their headings."""
        ready, everyone = self.scenario.ready_made, cast.members()
        shelves = {
            "Heroes": [design for design in ready if design.emblem in cast.heroes()],
            "Foes": [design for design in ready if design.emblem in cast.monsters()],
            "Others": [design for design in ready if design.emblem not in everyone],
        }
        return {name: designs for name, designs in shelves.items() if designs} | {_YOURS: self.own}

    def _draw_library(self, canvas: Canvas, rect: FRect) -> None:
        rect, shelves = _column(canvas, rect, "To choose from"), self._shelves()
        tabs = {name: (name, "") for name in shelves}
        choice(canvas, rect.move_to(h=27), "Figures", tabs, self.shelf, self._open_shelf)
        rect, designs = FRect(rect.x, rect.y + 33, rect.w, rect.h - 33), shelves[self.shelf]
        if not designs:
            canvas.paragraph("The figures that you build and keep will be here.", rect.topleft, SMALL, rect.w)
        with self._scroll.area(canvas, rect, _ROW * len(designs)) as y:
            for index, design in enumerate(designs):
                buttons = [("Add", partial(self._add, design))]
                if self.shelf == _YOURS:
                    buttons.append(("Delete", partial(self._ask_to_delete, design)))
                self._draw_row(canvas, rect.move_to(y=y + index * _ROW, h=_ROW), design, buttons)

    def _draw_card(self, canvas: Canvas, rect: FRect, design: Design) -> None:
        canvas.box(rect, theme.CARD, radius=8)
        inside = rect.inflate(-24, -24)
        draw_card(canvas, inside, self.scenario, design, self.side.id)
        build = Button("Build your own", partial(setattr, self, "card", None))
        add = Button("Add to the fight", partial(self._add, design), is_primary=True)
        button_row(canvas, inside.move_to(h=38, bottom=inside.bottom), [build, add])

    def _draw_row(
        self, canvas: Canvas, row: FRect, design: Design, buttons: Sequence[tuple[str, Call]]
    ) -> None:
        armoury, problems = self.scenario.armoury, design_faults(self.scenario, design)
        figure, rule = figure_of(design, armoury, self.side.id), problems[0] if problems else None
        kit = ", ".join(map(armoury.name, filter(None, [*figure.held, *figure.carried, figure.armour])))
        how = "Click for its card." if self._has_card(design) else "Click to work on a copy."
        tip = f"{rule or capital(kit or 'unarmed') + '.'}\n{how}"
        is_hot = canvas.hit_area(
            HitArea(row.copy(), design.name, tip, partial(self._open, design), rule=rule)
        )
        if is_hot or design == self.card:
            canvas.box(row, theme.BACK)
        canvas.blit(tokens.token(self.scenario, figure, canvas.px(_TOKEN)), (row.x + 21, row.centery))
        x = row.right - 4
        for label, call in buttons:
            width = canvas.width(label, _SMALL) + 14
            x -= width + 4
            button(
                canvas,
                FRect(x + 4, row.y + 3, width, 24),
                Button(label, call),
                _SMALL,
                f"{label} {design.name}",
            )
        canvas.text(design.name, (row.x + 46, row.y + 15), STRONG, width=x - row.x - 46)
        canvas.text(scores(figure, armoury), (row.x + 46, row.y + 37), SMALL, width=row.w - 46)

    def _has_card(self, design: Design) -> bool:
        """Whether it is a ready-made figure that is no pattern for the builder."""
        is_special = design.emblem in cast.members() or faults(design, self.scenario.armoury)
        return design in self.scenario.ready_made and bool(is_special)

    def _open(self, design: Design) -> None:
        self.card = design if self._has_card(design) else None
        if not self.card:
            self.builder.load(design)

    def _open_shelf(self, shelf: str) -> None:
        self.shelf, self._scroll.offset = shelf, 0

    def _add(self, design: Design) -> None:
        self._set_line_up([*self.chosen, design])

    def _set_line_up(self, designs: list[Design]) -> None:
        try:
            self.draft.scenario = with_line_up(self.scenario, self.side.id, designs)
        except Refusal as refusal:
            rule = Button("See the rule", partial(self.app.show_rules, refusal.reason), "f1")
            ok = Button("OK", None, "return escape", True)
            self.app.show(Message("Not allowed", str(refusal), rule, ok))
        else:
            self.chosen = designs

    def _keep(self, design: Design) -> None:
        self._store((design, *(kept for kept in self.own if kept.name != design.name)))
        self._open_shelf(_YOURS)
        if design not in self.chosen:
            text = f"“{design.name}” is at the head of your figures. Should it join this fight?"
            self.app.show(question("Figure kept", text, "Add it", partial(self._add, design), "Not now"))

    def _ask_to_delete(self, design: Design) -> None:
        delete = partial(self._store, tuple(kept for kept in self.own if kept != design))
        text = f"“{design.name}” will be gone for good."
        self.app.show(question("Delete this figure?", text, "Delete", delete))

    def _store(self, figures: tuple[Design, ...]) -> None:
        self.own = figures
        FIGURES.write(Figures(figures=figures))


def _design_of(figure: Figure, scenario: SkirmishScenario) -> Design | None:
    """A design that gives this figure, if one is ready-made or points could buy it."""
    armoury, name = scenario.armoury, plain_name(figure)
    bare = replace(figure, name=name, id="", side="", hex=Hex(0, 0), facing=0)
    if ready := next((one for one in scenario.ready_made if figure_of(one, armoury) == bare), None):
        return ready
    items = (*figure.held, *figure.carried)
    for race in sorted(RACES, key=lambda race: race != figure.emblem):
        design = Design(
            name=name, race=race,
            st=figure.st, dx=figure.dx, iq=figure.iq,
            weapons=tuple(item for item in items if item in armoury.weapons), armour=figure.armour,
            shield=next((item for item in items if item in armoury.protections), ""),
            spells=figure.spells, emblem=figure.emblem, colour=figure.colour,
            sees_in_dark=figure.sees_in_dark,
        )  # fmt: skip
        if not faults(design, armoury):
            return design
    return None


def _column(canvas: Canvas, rect: FRect, title: str) -> FRect:
    canvas.box(rect, theme.CARD, radius=8)
    canvas.text(title, (rect.x + 14, rect.y + 22), HEADING)
    return FRect(rect.x + 12, rect.y + 44, rect.w - 24, rect.h - 56)
