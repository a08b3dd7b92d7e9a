"""Where a lesson points, on the way to an order."""

from game.rules.expedition import actions as do
from game.rules.expedition.paces import PACES
from game.rules.rule_set import Action
from game.ui.expedition.action_cards import hit_area_name
from game.ui.expedition.screen import ExpeditionScreen
from game.ui.lessons.next_click import NextClick, press_button


def next_click(screen: ExpeditionScreen, action: Action) -> NextClick:
    controller = screen.controller
    if not isinstance(action, do.Journey | do.SlipAway):
        return press_button(screen.endings()[-1])
    if (plan := controller.plan(action.to)) and plan.action == action:
        return NextClick(action.to, "Click the marked hex")
    if isinstance(action, do.Journey):
        title = PACES[action.pace].title
    else:
        title = "Slip with Hope" if action.spends_hope else "Slip away"
    card = next(option for option in controller.options() if option.title == title)
    return NextClick(hit_area_name(card), f"Click {title}", is_last=False)
