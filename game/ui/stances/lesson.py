"""Works out the next click that a lesson should point at, for the action that it wants."""

from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.ui.lessons.next_click import NextClick, press, press_button, select
from game.ui.stances import text
from game.ui.stances.controller import kind_of
from game.ui.stances.screen import StanceScreen


def next_click(screen: StanceScreen, action: Action) -> NextClick:
    controller = screen.controller
    assert controller
    fight, proposal = controller.fight, controller.proposal
    label = text.label(fight, action)
    if not isinstance(action, do.Deed | do.Engage | do.TakeStance):
        return press(action.kind, label)
    name = fight[action.fighter].name
    if isinstance(action, do.TakeStance):
        stance = text.RINGS[action.stance].name
        return NextClick(f"{action.stance}:{action.fighter}", f"Click {stance} on {name}’s card")
    if proposal == action:
        return press_button(screen.end_buttons()[-1])
    if controller.selected != action.fighter:
        return select(f"token:{action.fighter}", name)
    if isinstance(action, do.Engage):
        return NextClick(f"token:{action.target}", f"Click the {fight[action.target].name}")
    if kind_of(proposal) != kind_of(action):
        return press(f"propose:{kind_of(action)}", label, is_last=False)
    if (target := getattr(action, "target", "")) != getattr(proposal, "target", ""):
        return NextClick(f"token:{target}", f"Click the {fight[target].name}", is_last=False)
    if getattr(proposal, "boost", False) != (boost := getattr(action, "boost", False)):
        return NextClick("boost", f"{'Tick' if boost else 'Untick'} Spend 1 Hope", is_last=False)
    return select(f"token:{action.fighter}", name)
