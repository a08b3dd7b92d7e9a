"""Works out the next click towards a lesson's action, for the lesson to point at."""

from game.rules.rule_set import Action
from game.rules.skirmish import actions as do
from game.rules.skirmish.options import OPTIONS
from game.ui.lessons.next_click import NextClick, press, press_button, select
from game.ui.skirmish import text
from game.ui.skirmish.screen import SkirmishScreen, button_id


def next_click(screen: SkirmishScreen, action: Action) -> NextClick:
    controller = screen.controller
    assert controller
    position = controller.skirmish
    if isinstance(action, do.ChooseFirst):
        return press_button(screen.end_buttons()[0 if action.side == controller.view.side else 1])
    if controller.proposal == action:
        return press_button(screen.end_buttons()[-1])
    if not isinstance(action, do.FigureAction):
        return press_button(screen.end_buttons()[0])
    figure = position[action.figure]
    if controller.figure != figure:
        return select(figure.hex, figure.name)
    match action:
        case do.Move(to=to):
            return NextClick(to, "Click the marked hex")
        case do.Turn(facing=facing):
            return NextClick(f"face-{facing}", "Click the small gold arrow")
        case do.Hold(option=letter):
            return NextClick(f"option-{letter}", f"Click {OPTIONS[letter].title}")
        case do.Strike(target=id):
            return select(position[id].hex, f"the {position[id].name}")
        case do.Guard():  # it is offered again once whatever else was proposed is called off
            return select(figure.hex, figure.name)
    return press(button_id(action), text.label(position, action))
