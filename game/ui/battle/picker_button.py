"""The picker's button for buying a side's army."""

from collections.abc import Sequence
from functools import partial

from game.content.battle.armies.allowance import allowance
from game.content.battle.armies.counters import purchase_like, units_of
from game.content.battle.armies.lists import Purchase, people
from game.content.battle.armies.muster import with_army, with_units
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.board import mid_sentence
from game.ui.app import App
from game.ui.battle.army.page import ArmyPage
from game.ui.battle.army.shop import Order, Shop
from game.ui.menus.scenario_list import Draft
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import Message


def side_button(app: App, draft: Draft[BattleScenario], seat: int, players: Sequence[str]) -> Button | None:
    """Armies are bought in the open, so two people at one screen simply take turns."""
    side = draft.scenario.sides[seat]
    if not side.people:
        return None
    tip = (
        f"“{side.army_name}”. Click to change it." if side.army_name else "Buy this side’s force with points."
    )
    label = "Army: bought" if side.army_name else "Choose army…"
    return Button(label, partial(_open, app, draft, side.id), tip=tip, id="army")


def _open(app: App, draft: Draft[BattleScenario], side: str) -> None:
    base = _with_enemy_army(draft, side)
    allowed, name = allowance(base, side), mid_sentence(base.side(side).name)
    if allowed is None:
        app.show(Message("Nothing to buy", f"The story of this battle needs all the troops of {name}."))
        return
    usual = Order(purchase_like(allowed.people, allowed.replaced), "The usual force")

    def set_up(army: Purchase) -> Sequence[Unit]:
        units = units_of(allowed.people, army)
        mustered = with_units(base, side, units, "").units
        return mustered[len(mustered) - len(units) :]

    def done(order: Order) -> None:
        draft.scenario = base if order is usual else with_army(base, side, order.army, order.name)

    first = _bought(draft, side) or usual
    shop = Shop(f"An army for {name}", base, side, allowed, first, done, usual, set_up)
    app.go(lambda app: ArmyPage(app, shop))


def _with_enemy_army(draft: Draft[BattleScenario], side: str) -> BattleScenario:
    """The scenario as written, but for what the other side has bought."""
    enemy = draft.scenario.enemy(side)
    order, written = _bought(draft, enemy), draft.as_written
    if not order:
        return written
    units = units_of(people(written.side(enemy).people), order.army)
    return with_units(written, enemy, units, order.name)


def _bought(draft: Draft[BattleScenario], side: str) -> Order | None:
    name, allowed = draft.scenario.side(side).army_name, allowance(draft.as_written, side)
    if not (name and allowed):
        return None
    kept = {unit.id for unit in allowed.kept}
    units = (unit for unit in draft.scenario.units if unit.side == side and unit.id not in kept)
    return Order(purchase_like(allowed.people, units), name)
