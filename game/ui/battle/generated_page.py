"""The page that deals generated battles: one to look at and begin, another, its code, or files to keep."""

from collections.abc import Callable
from functools import partial
from random import randrange

from pygame import FRect

from game.content.battle.generator.battles import keep, scenario_of
from game.content.battle.generator.recipe import LAST_SEED, SHORT_SEEDS, Recipe
from game.content.errors import ContentError
from game.record.battle.generated import generated_subject
from game.rules.rule_set import Scenario
from game.ui.app import App, Screen
from game.ui.menus.page import page
from game.ui.menus.picker import Picker
from game.ui.menus.scenario_card import ScenarioCard
from game.ui.menus.scenario_list import Draft
from game.ui.menus.side_cards import SideCards
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, TextField, button, choice
from game.ui.widgets.dialogs import BUTTON_HEIGHT, Dialog, NameDialog
from game.ui.widgets.theme import BODY, HEADING, SMALL

_COLUMN = 260
_KINDS = {
    "fortress": ("Fortress", "A siege in the open."),
    "hold": ("Hold", "A siege under the mountain."),
    "field": ("Field", "A battle with no walls."),
}
_SIZES = {
    "small": ("Small", "About 25 counters."),
    "medium": ("Medium", "About 50 counters."),
    "large": ("Large", "About 90 counters."),
}


class GeneratedPage(Screen):
    def __init__(self, app: App, recipe: Recipe | None = None) -> None:
        super().__init__(app)
        self.sides = SideCards(app)
        self._card = ScenarioCard(app, self.sides.record_panel)
        self._earlier: list[Recipe] = []
        self._show(recipe or Recipe(randrange(SHORT_SEEDS // 2)))

    def draw(self, canvas: Canvas) -> None:
        app = self.app
        room = page(canvas, "A new siege", 1360, lambda: app.go(app.routes.picker))
        self._draw_choices(canvas, room.move_to(w=_COLUMN))
        self._draw_code(canvas, room.move_to(w=_COLUMN))
        right = FRect(room.x + _COLUMN + 20, room.y, room.w - _COLUMN - 20, room.h)
        self._card.draw(canvas, self.sides.room_above(right), self.draft)
        self.sides.draw(canvas, right, self.draft)

    def _draw_choices(self, canvas: Canvas, rect: FRect) -> None:
        recipe, heading = self.recipe, HEADING._replace(size=14)
        row = FRect(rect.x, rect.y + 22, rect.w, 34)
        for name, options, chosen in (("Kind", _KINDS, recipe.kind), ("Size", _SIZES, recipe.size)):
            canvas.text(name, (row.x + 2, row.y - 14), heading)
            choice(canvas, row, name, options, chosen, partial(self._change, name.lower()))
            canvas.text(options[chosen][1], (row.x + 2, row.bottom + 13), SMALL)
            row = row.move(0, 92)
        deal = Button("Deal another", self._deal_another, "space", tip="Other ground, and other armies.")
        button(canvas, row.move_to(y=row.y - 18, h=44), deal)
        tip = "See the one that was dealt before." if self._earlier else "This is the first that was dealt."
        back = Button("The one before", self._go_back if self._earlier else None, tip=tip)
        button(canvas, row.move(0, 34), back)

    def _draw_code(self, canvas: Canvas, rect: FRect) -> None:
        recipe, heading = self.recipe, HEADING._replace(size=14)
        card = FRect(rect.x, self.sides.room_above(rect).bottom + 14, rect.w, 178)
        canvas.box(card, theme.CARD, radius=8)
        canvas.text("Its code", (card.x + 14, card.y + 22), heading)
        code = theme.STRONG._replace(size=28 if len(recipe.code) < 12 else 18).in_(theme.BRIGHT_GOLD)
        canvas.text(recipe.code, (card.centerx, card.y + 58), code, "center")
        words = "A friend who enters it is dealt the same map and armies."
        canvas.paragraph(words, (card.x + 14, card.y + 84), SMALL, card.w - 28)
        enter = Button("Enter a code…", lambda: self.app.show(CodeDialog(self._deal)))
        button(canvas, FRect(card.x + 14, card.bottom - 46, card.w - 28, 34), enter)
        tip = "Write its map and scenario into your folder, to play again or to edit."
        button(
            canvas, rect.move_to(y=rect.bottom - 44, h=44), Button("Keep as files…", self._ask_name, tip=tip)
        )

    def _show(self, recipe: Recipe) -> None:
        scenario = self.app.wait("Dealing a battle", partial(scenario_of, recipe), can_cancel=True)
        self.recipe = recipe
        self.draft: Draft[Scenario] = Draft(scenario, scenario, generated_subject(recipe))

    def _deal(self, recipe: Recipe) -> None:
        if (earlier := self.recipe) != recipe:
            self._show(recipe)
            self._earlier.append(earlier)

    def _deal_another(self) -> None:
        """The next seed always has another plan."""
        self._deal(Recipe((self.recipe.seed + 1) % LAST_SEED, self.recipe.kind, self.recipe.size))

    def _change(self, field: str, value: str) -> None:
        self._deal(self.recipe._replace(kind=value) if field == "kind" else self.recipe._replace(size=value))

    def _go_back(self) -> None:
        self._show(self._earlier[-1])
        self._earlier.pop()

    def _ask_name(self) -> None:
        self.app.show(NameDialog("Keep it as", self.draft.scenario.title, "Keep", self._keep))

    def _keep(self, name: str) -> None:
        path = self.app.wait("Writing the files", partial(keep, self.recipe, name))
        self.app.go(lambda app: Picker(app, path))


class CodeDialog(Dialog):
    """It stays open, and says why, while the code is not one."""

    def __init__(self, accept: Callable[[Recipe], object]) -> None:
        self.field, self.fault, self._accept = TextField(""), "", accept
        self._deal = Button("Deal it", self._try, "return", True)
        super().__init__("Enter a code", [Button("Cancel", None, "escape"), self._deal])

    def closing(self, spec: Button) -> Button:
        return spec if spec is self._deal else super().closing(spec)

    def body_height(self, canvas: Canvas, width: float) -> float:
        return BUTTON_HEIGHT + 10 + canvas.height(self._words, BODY, width)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        self.field.draw(canvas, rect.move_to(h=BUTTON_HEIGHT))
        style = BODY.in_(theme.BRIGHT_RED) if self.fault else BODY
        canvas.paragraph(self._words, (rect.x, rect.y + BUTTON_HEIGHT + 10), style, rect.w)

    @property
    def _words(self) -> str:
        return self.fault or "Type it in capitals or not, with or without its hyphen."

    def _try(self) -> None:
        try:
            self.close(partial(self._accept, Recipe.from_code(self.field.text)))
        except ContentError as error:
            self.fault = str(error)
