"""The army page: buy a force from a people's list, have the computer buy it, or use one that was kept."""

import random
from functools import partial

from pygame import FRect

from game.content.battle.armies.buying import buy, fitted
from game.content.battle.armies.lists import Item, Purchase
from game.content.battle.armies.muster import UNNAMED
from game.content.battle.armies.placing import BUYING
from game.rules.refusals import Reason
from game.saves.kept_armies import ARMIES, KeptArmies, KeptArmy
from game.ui.app import App, Screen
from game.ui.battle.army.item_list import ItemList
from game.ui.battle.army.kept_dialog import KeptArmiesDialog, listed_part
from game.ui.battle.army.shop import Order, Shop, review, with_count
from game.ui.battle.army.tray import POINTS_HEIGHT, draw_points, draw_tray
from game.ui.menus.page import header_buttons, page
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import GAP, Button, Scroll, button
from game.ui.widgets.dialogs import NameDialog, question
from game.ui.widgets.theme import BODY, STRONG, Colour

_FOOT = 40
_MOST_NOTES = 3
_NOTE = BODY._replace(size=13)


class ArmyPage(Screen):
    def __init__(self, app: App, shop: Shop) -> None:
        super().__init__(app)
        self.came_from, self.shop, self.allowed = app.screen, shop, shop.allowed
        self.item_list, self._scroll = ItemList(shop, self._set_count), Scroll()
        self._seed = random.randrange(10**6)
        self._last_name = ""  # of the kept army that this one was made from
        self.kept: tuple[KeptArmy, ...] = ()  # of every people
        with app.reporting_file_errors():
            self.kept = ARMIES.read().armies
        self._set(shop.first)

    def draw(self, canvas: Canvas) -> None:
        room = page(canvas, self.shop.title, 1360, self._ask_to_leave)
        rule = partial(self.app.show_rules, Reason("Buying an army", BUYING))
        header_buttons(
            canvas, room, Button("The rules", rule, tip="How an army is bought, and where it stands.")
        )
        body = room.move_to(h=room.h - _FOOT - 12)
        card = body.move_to(w=round(room.w * 0.37), right=room.right)
        self.item_list.draw(canvas, body.move_to(w=room.w - card.w - 16), self.order.army)
        self._draw_army(canvas, card)
        self._draw_foot(canvas, room.move_to(h=_FOOT, bottom=room.bottom))

    def _draw_army(self, canvas: Canvas, card: FRect) -> None:
        canvas.box(card, theme.CARD, radius=8)
        rect, notes = card.inflate(-28, -24), self._notes()
        draw_points(canvas, rect, self.shop, self.order, self.review)
        y = rect.bottom - sum(canvas.height(text, _NOTE, rect.w - 14) + 5 for text, _ in notes) + 5
        tray = FRect(rect.x, rect.y + POINTS_HEIGHT, rect.w, y - rect.y - POINTS_HEIGHT - 12)
        draw_tray(canvas, tray, self._scroll, self.shop, self.review.units)
        canvas.fill(FRect(rect.x, y - 9, rect.w, 1), theme.RAISED)
        for text, colour in notes:
            below = canvas.paragraph(text, (rect.x + 14, y), _NOTE, rect.w - 14)
            canvas.box(FRect(rect.x, y + 1, 4, below - y - 2), colour, radius=2)
            y = below + 5

    def _notes(self) -> list[tuple[str, Colour]]:
        if self.order is self.shop.usual:
            return [("Change it with + and −, or let the computer buy another.", theme.GOLD)]
        notes = [(fault, theme.BRIGHT_RED) for fault in self.review.faults]
        notes += [(doubt, theme.ORANGE) for doubt in self.review.doubts]
        idea = [(self.order.text, theme.GOLD)] * bool(self.order.text)
        return [*idea, *(notes or [("It is ready to march.", theme.GREEN)])][:_MOST_NOTES]

    def _draw_foot(self, canvas: Canvas, rect: FRect) -> None:
        usual, army, own = self.shop.usual, self.order.army, self._own_kept()
        specs = [
            Button("Let the computer buy", self._buy, tip="Click again for another way of fighting."),
            Button("Fit to points", self._fit if army else None, tip="The same mix, larger or smaller."),
            Button(
                "Clear",
                partial(self._set, Order(self.shop.least, UNNAMED)) if army else None,
                tip="Begin from nothing.",
            ),
            Button("Keep…", self._ask_name if army else None, tip="Keep it under a name, for any battle."),
            Button(
                f"Kept ({len(own)})…",
                self._show_kept if own else None,
                tip=f"Your kept armies from this list{'' if own else ' will be here'}.",
            ),
        ]
        if usual:
            specs.insert(0, Button("Usual force", partial(self._set, usual), tip="As the scenario gives it."))
        x = rect.x
        for spec in specs:
            width = canvas.width(spec.label, STRONG) + 32
            button(canvas, FRect(x, rect.y, width, rect.h), spec)
            x += width + GAP
        fault = next(iter(self.review.faults), "")
        done = Button("Take this army", None if fault else self._finish, "return", True, fault)
        button(canvas, rect.move_to(w=240, right=rect.right), done)

    def _set(self, order: Order) -> None:
        self.order, self.review = order, review(self.shop, order)

    def _set_count(self, item: Item, count: int) -> None:
        self._set(Order(with_count(self.shop, self.order.army, item, count), UNNAMED))

    def _buy(self) -> None:
        self._seed += 1
        doctrine, army = buy(
            self.allowed.people, self.allowed.points, self.shop.task, self._seed, self.shop.least
        )
        self._set(Order(army, doctrine.name, doctrine.text))

    def _fit(self) -> None:
        army = self._fitted(self.order.army)
        self._set(Order(army, UNNAMED if self.order is self.shop.usual else self.order.name))

    def _fitted(self, army: Purchase) -> Purchase:
        return fitted(self.allowed.people, self.allowed.points, self.shop.task, army, self.shop.least)

    def _finish(self) -> None:
        self._leave()
        self.shop.done(self.order)

    def _leave(self) -> None:
        self.app.go(lambda app: self.came_from)

    def _ask_to_leave(self) -> None:
        if self.order.army == self.shop.first.army:
            self._leave()
        else:
            text = "The side will have the force that it had before."
            self.app.show(question("Leave this army?", text, "Leave it", self._leave, "Stay"))

    # Kept armies

    def _own_kept(self) -> list[KeptArmy]:
        return [kept for kept in self.kept if kept.people == self.allowed.people.id]

    def _show_kept(self) -> None:
        self.app.show(KeptArmiesDialog(self.allowed.people, self._own_kept(), self._use, self._ask_to_delete))

    def _use(self, kept: KeptArmy) -> None:
        people, self._last_name = self.allowed.people, kept.name
        army = listed_part(people, kept)
        self._set(Order(army, kept.name))
        lacks_veterans = any(army.get(id, 0) < count for id, count in self.shop.least.items())
        if self.review.faults or lacks_veterans or army.keys() & self.shop.barred.keys():
            text = f"It was kept at {people.cost(army)} points, and is made to fit this battle."
            self._set(Order(self._fitted(army), kept.name, text))

    def _ask_name(self) -> None:
        name = self.order.name if self.order.name != UNNAMED else self._last_name or "My army"
        self.app.show(NameDialog("Keep this army", name, "Keep", self._ask_to_keep))

    def _ask_to_keep(self, name: str) -> None:
        new = KeptArmy(name, self.allowed.people.id, dict(self.order.army))
        old = next((kept for kept in self._own_kept() if kept.name == name), None)
        if old and old != new:
            text = f"You have kept another army as “{name}”."
            self.app.show(question("Replace it?", text, "Replace", partial(self._keep, new, old)))
        else:
            self._keep(new, old)

    def _keep(self, new: KeptArmy, old: KeptArmy | None) -> None:
        self._store((new, *(kept for kept in self.kept if kept is not old)))
        self._last_name = new.name
        self._set(Order(new.items, new.name))

    def _ask_to_delete(self, doomed: KeptArmy) -> None:
        delete = partial(self._store, tuple(kept for kept in self.kept if kept is not doomed))
        self.app.show(
            question("Delete this army?", f"“{doomed.name}” will be gone for good.", "Delete", delete)
        )

    def _store(self, armies: tuple[KeptArmy, ...]) -> None:
        ARMIES.write(KeptArmies(armies=armies))
        self.kept = armies
