"""Works out the next click that a lesson points at, on the way to an action."""

from game.rules.battle.action_button import MapButton
from game.rules.battle.advance import Advance
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.position import ids
from game.rules.rule_set import Action
from game.ui.battle.controller import Controller
from game.ui.battle.screen import BattleScreen
from game.ui.battle.side_panel import confirm_label
from game.ui.battle.siege_marks import mark_name
from game.ui.battle.siege_work import units_of
from game.ui.battle.wall_examples_screen import open_examples
from game.ui.lessons.next_click import NextClick, press, press_button, select


def next_click(screen: BattleScreen, action: Action) -> NextClick:
    controller = screen.controller
    assert controller
    units = controller.battle.state.units
    match action:
        case Fire(target=target) | Melee(target=target):
            if controller.proposal == action:
                return press("confirm", confirm_label(action))
            return select(target, f"the enemy {controller.battle.stack(target)[0].name}")
        case Advance(units=chosen):
            if controller.proposal == action:
                return press("confirm", confirm_label(action))
            return NextClick(units[chosen[0]].hex, f"Click your {units[chosen[0]].name}", is_last=False)
        case Move(units=chosen, to=to) if ids(controller.selected) == chosen:
            return NextClick(to, "Click the marked hex")
    if work := controller.all_aims.get(action):
        return _towards_aim(controller, action, work)
    if work := controller.siege_work.get(action):
        return NextClick(mark_name(controller.battle, work), f"Click the gold glow to {work.label.lower()}")
    if chosen := units_of(action):
        return select(units[chosen[0]].hex, f"your {units[chosen[0]].name}")
    return press_button(screen.end_buttons()[0])


def _towards_aim(controller: Controller, action: Action, work: MapButton) -> NextClick:
    unit = controller.battle.state.units[units_of(action)[0]]
    if controller.proposal == action:
        return press("confirm", confirm_label(action))
    if unit not in controller.selected:
        return select(unit.hex, f"your {unit.name}")
    shown = controller.proposal and controller.all_aims.get(controller.proposal)
    if work.end in (work.start, shown and shown.end, *controller.targets):
        return press(work.label, work.label, is_last=False)
    return NextClick(work.end, "Click the marked hex", is_last=False)


# A board for free play in the list of lessons: its title, summary and emblem, and what opens it.
FREE_PLAY = (
    "Wall Examples",
    "Who may shoot and strike at whom, on a board where you can try anything.",
    "bow",
    open_examples,
)
