"""Works out the next click that a lesson points at."""

from game.rules.expedition import actions as do
from game.rules.rule_set import Action
from game.ui.expedition.company_controller import SLIP_CARDS
from game.ui.expedition.screen import ExpeditionScreen
from game.ui.lessons.next_click import NextClick, press, press_button


def next_click(screen: ExpeditionScreen, action: Action) -> NextClick:
    controller = screen.controller
    if not isinstance(action, do.Journey | do.SlipAway):
        return press_button(screen.end_buttons()[-1])
    if (plan := controller.plan(action.to)) and plan.action == action:
        return NextClick(action.to, "Click the marked hex")
    id = action.pace if isinstance(action, do.Journey) else SLIP_CARDS[action.spends_hope]
    return press(id, next(card.title for card in controller.cards() if card.id == id), is_last=False)
