"""Choosing a side's figures for the arena: ready-made, kept from before, or newly built."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.refusals import Refusal
from game.rules.skirmish.figure_design import RACES, Armoury, Design, build_figure, faults
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.line_up import with_line_up
from game.rules.skirmish.scenario import SkirmishScenario
from game.ui.app import App, Screen
from game.ui.menus.page import page
from game.ui.skirmish import tokens
from game.ui.skirmish.figure_builder import FigureBuilder
from game.ui.skirmish.saved_figures import FIGURES, Figures
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, button
from game.ui.widgets.dialogs import Message, question
from game.ui.widgets.theme import HEADING, SMALL, STRONG

_ROW = 50
_TOKEN = 34
_BUILDER_HEIGHT = 556
_SMALL = STRONG._replace(size=12.5)


class LineUp(Screen):
    """Hands each change to `accept` as it is made, so that Back loses nothing."""

    def __init__(
        self, app: App, scenario: SkirmishScenario, side: str, accept: Callable[[SkirmishScenario], object]
    ) -> None:
        super().__init__(app)
        self.came_from, self._accept = app.screen, accept
        self.scenario, self.side = scenario, scenario.side(side)
        designs = (_design_of(figure, scenario.armoury) for figure in scenario.figures if figure.side == side)
        self.chosen = [design for design in designs if design]
        self.own: tuple[Design, ...] = ()
        with app.reporting_file_errors():
            self.own = FIGURES.read().figures
        self.builder = FigureBuilder(scenario.armoury, self._keep)
        self._scroll, self._builder_scroll = Scroll(), Scroll()

    def draw(self, canvas: Canvas) -> None:
        back = partial(self.app.go, lambda app: self.came_from)
        room = page(canvas, f"Figures for {mid_sentence(self.side.name)}", 1360, back)
        first, second = min(260, room.w * 0.225), min(320, room.w - 790)
        column = _column(canvas, room.move_to(w=first), "In the fight")
        for index, design in enumerate(self.chosen):
            row = FRect(column.x, column.y + index * _ROW, column.w, _ROW)
            others = self.chosen[:index] + self.chosen[index + 1 :]
            self._draw_row(canvas, row, design, [("Remove", partial(self._set_line_up, others))])
        done = Button("Done", back, is_primary=True)
        button(canvas, FRect(column.x, column.bottom - 38, column.w, 38), done)

        library = _column(canvas, FRect(room.x + first + 12, room.y, second, room.h), "Yours, and ready-made")
        designs = (*self.own, *self.scenario.ready_made)
        with self._scroll.area(canvas, library, _ROW * len(designs)) as y:
            for index, design in enumerate(designs):
                buttons = [("Add", partial(self._set_line_up, [*self.chosen, design]))]
                if index < len(self.own):
                    buttons.append(("Delete", partial(self._ask_to_delete, design)))
                self._draw_row(canvas, library.move_to(y=y + index * _ROW, h=_ROW), design, buttons)
        rest = room.move_to(w=room.w - first - second - 24, right=room.right)
        builder = _column(canvas, rest, "Build a figure")
        tall = max(builder.h, _BUILDER_HEIGHT)
        with self._builder_scroll.area(canvas, builder, tall) as y:
            self.builder.draw(canvas, builder.move_to(h=tall, y=y))

    def _draw_row(
        self, canvas: Canvas, row: FRect, design: Design, buttons: Sequence[tuple[str, Call]]
    ) -> None:
        armoury = self.scenario.armoury
        problems = faults(design, armoury)
        kit = filter(None, [*design.weapons, design.shield, design.armour])
        tip = problems[0] if problems else f"{', '.join(map(armoury.name, kit)).capitalize() or 'Unarmed'}."
        load, rule = partial(self.builder.load, design), problems[0] if problems else None
        area = HitArea(row.copy(), design.name, f"{tip}\nClick to work on a copy.", load, rule=rule)
        if canvas.hit_area(area):
            canvas.box(row, theme.BACK)
        if not problems:
            figure = build_figure(design, armoury, "", self.side.id, Hex(0, 0))
            canvas.blit(tokens.token(self.scenario, figure, canvas.px(_TOKEN)), (row.x + 20, row.centery))
        x = row.right - 4
        for label, call in buttons:
            width = canvas.width(label, _SMALL) + 16
            x -= width + 4
            cell = FRect(x + 4, row.centery - 13, width, 26)
            button(canvas, cell, Button(label, call), _SMALL, f"{label} {design.name}")
        canvas.text(design.name, (row.x + 44, row.y + 16), STRONG, width=x - row.x - 44)
        points = f"ST {design.st} · DX {design.dx} · IQ {design.iq}"
        if canvas.width(points, SMALL) > x - row.x - 44:
            points = points.replace(" · ", ", ")
        canvas.text(points, (row.x + 44, row.y + 34), SMALL, width=x - row.x - 44)

    def _set_line_up(self, designs: list[Design]) -> None:
        try:
            self.scenario = with_line_up(self.scenario, self.side.id, designs)
        except Refusal as refusal:
            rule = Button("See the rule", partial(self.app.show_rules, refusal.reason), "f1")
            ok = Button("OK", None, "return escape", True)
            self.app.show(Message("Not allowed", str(refusal), rule, ok))
        else:
            self.chosen = designs
            self._accept(self.scenario)

    def _keep(self, design: Design) -> None:
        self._store((design, *(kept for kept in self.own if kept.name != design.name)))
        self._scroll.offset = 0
        if design not in self.chosen:
            text = f"“{design.name}” is at the head of your figures. Should it join this fight?"
            add = partial(self._set_line_up, [*self.chosen, design])
            self.app.show(question("Figure kept", text, "Add it", add, "Not now"))

    def _ask_to_delete(self, design: Design) -> None:
        delete = partial(self._store, tuple(kept for kept in self.own if kept != design))
        text = f"“{design.name}” will be gone for good."
        self.app.show(question("Delete this figure?", text, "Delete", delete))

    def _store(self, figures: tuple[Design, ...]) -> None:
        self.own = figures
        FIGURES.write(Figures(figures=figures))


def _design_of(figure: Figure, armoury: Armoury) -> Design | None:
    """A design that points could buy and that gives this figure, if there is one."""
    items = (*figure.held, *figure.carried)
    for race in sorted(RACES, key=lambda race: race != figure.emblem):
        design = Design(
            name=figure.name.rstrip("0123456789 ") or figure.name, race=race,
            st=figure.st, dx=figure.dx, iq=figure.iq,
            weapons=tuple(item for item in items if item in armoury.weapons), armour=figure.armour,
            shield=next((item for item in items if item in armoury.protections), ""),
            spells=figure.spells, emblem=figure.emblem, colour=figure.colour,
        )  # fmt: skip
        if not faults(design, armoury):
            return design
    return None


def _column(canvas: Canvas, rect: FRect, title: str) -> FRect:
    canvas.box(rect, theme.CARD, radius=8)
    canvas.text(title, (rect.x + 14, rect.y + 22), HEADING)
    return FRect(rect.x + 12, rect.y + 44, rect.w - 24, rect.h - 56)
