"""The next click on the way to an order, worked out from whatever the learner has selected."""

from typing import NamedTuple

from game.rules.battle import actions as battle
from game.rules.battle.position import ids
from game.rules.expedition import actions as expedition
from game.rules.expedition.paces import PACES
from game.rules.hexes import Hex
from game.rules.ruleset import Action
from game.rules.skirmish import actions as skirmish
from game.rules.skirmish.options import OPTIONS
from game.rules.stances import actions as stances
from game.ui.battle import commander as battle_ui
from game.ui.expedition import commander as expedition_ui
from game.ui.expedition.tray import spot_name
from game.ui.kit.widgets import Button
from game.ui.skirmish import commander as skirmish_ui
from game.ui.skirmish import wording as skirmish_words
from game.ui.stances import commander as stances_ui
from game.ui.stances import wording as stances_words


class Aim(NamedTuple):
    target: Hex | str  # a hex, or the name of a spot
    words: str
    is_last: bool = True  # this click gives the order
    is_afresh: bool = False  # any selection must be dropped first, or the click would mean something else


def press(label: str, is_last: bool = True) -> Aim:
    return Aim(label, f"Click {label}", is_last)


def _choose(target: Hex | str, name: str) -> Aim:
    return Aim(target, f"Click {name}", is_last=False, is_afresh=True)


def in_battle(commander: battle_ui.Commander, action: Action, endings: list[Button]) -> Aim:
    units = commander.battle.state.units
    match action:
        case battle.Fire(target=target) | battle.Melee(target=target):
            if commander.proposal == action:
                return press("Shoot" if isinstance(action, battle.Fire) else "Attack")
            return _choose(target, f"the enemy {commander.battle.stack(target)[0].name}")
        case battle.Advance(units=chosen):
            if commander.proposal == action:
                return press("Advance")
            return Aim(units[chosen[0]].hex, f"Click your {units[chosen[0]].name}", is_last=False)
        case battle.Move(units=chosen, to=to) if ids(commander.selected) == chosen:
            return Aim(to, "Click the marked hex")
    if offer := next((it for it in commander.offers if it.action == action), None):
        return press(offer.label)
    if chosen := battle_ui.units_of(action):
        return _choose(units[chosen[0]].hex, f"your {units[chosen[0]].name}")
    return press(endings[0].label)


def in_skirmish(commander: skirmish_ui.Commander, action: Action, endings: list[Button]) -> Aim:
    position = commander.skirmish
    if isinstance(action, skirmish.ChooseFirst):
        return press("Move first" if action.side == commander.view.side else "Move second")
    if commander.proposal == action:
        return press(skirmish_words.label(position, action))
    if not isinstance(action, skirmish.FigureAction):
        return press(endings[0].label)
    figure = position[action.figure]
    if commander.figure != figure:
        return _choose(figure.hex, figure.name)
    match action:
        case skirmish.Move(to=to):
            return Aim(to, "Click the marked hex")
        case skirmish.Turn(facing=facing):
            return Aim(f"Face {facing}", "Click the small gold arrow")
        case skirmish.Hold(option=letter):
            return Aim(f"Option {letter}", f"Click {OPTIONS[letter].title}")
        case skirmish.Strike(target=id):
            return _choose(position[id].hex, f"the {position[id].name}")
    return press(skirmish_words.label(position, action))


def in_stances(commander: stances_ui.Commander, action: Action, endings: list[Button]) -> Aim:
    fight, proposal = commander.fight, commander.proposal
    label = stances_words.label(fight, action)
    if not isinstance(action, stances.Deed | stances.Engage | stances.TakeStance):
        return press(label)
    name = fight[action.fighter].name
    if isinstance(action, stances.TakeStance):
        stance = stances_words.RINGS[action.stance].name
        return Aim(f"{name}: {stance}", f"Click {stance} on {name}’s card")
    if proposal == action:
        return press(endings[-1].label)
    if commander.selected != action.fighter:
        return _choose(name, name)
    if isinstance(action, stances.Engage):
        return Aim(fight[action.target].name, f"Click the {fight[action.target].name}")
    if stances_ui.kind_of(proposal) != stances_ui.kind_of(action):
        return press(label, is_last=False)
    if (target := getattr(action, "target", "")) != getattr(proposal, "target", ""):
        return Aim(fight[target].name, f"Click the {fight[target].name}", is_last=False)
    if getattr(proposal, "boost", False) != (boost := getattr(action, "boost", False)):
        return Aim("Spend 1 Hope: +1d", f"{'Tick' if boost else 'Untick'} Spend 1 Hope", is_last=False)
    return _choose(name, name)


def in_expedition(commander: expedition_ui.Commander, action: Action, endings: list[Button]) -> Aim:
    if not isinstance(action, expedition.Journey | expedition.SlipAway):
        return press(endings[-1].label)
    if (plan := commander.plan(action.to)) and plan.action == action:
        return Aim(action.to, "Click the marked hex")
    if isinstance(action, expedition.Journey):
        title = PACES[action.pace].title
    else:
        title = "Slip with Hope" if action.spends_hope else "Slip away"
    card = next(it for it in commander.options() if it.title == title)
    return Aim(spot_name(card), f"Click {title}", is_last=False)
