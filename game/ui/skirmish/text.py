"""What the skirmish screen says: labels, the prompt, what is under the pointer, and how it is won."""

from collections.abc import Callable, Iterator

from game.rules.board import mid_sentence
from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.skirmish import abilities, departures, deployment, doors, ground_effects, options, victory
from game.rules.skirmish import actions as do
from game.rules.skirmish.events.magic import is_creature
from game.rules.skirmish.facing import engagers, front
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import OPTIONS
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import adj_dx
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.spells import SPELLS
from game.rules.text import capital, listed
from game.ui.play.dialogs import ScoreRow
from game.ui.play.sudden_endings import sudden_endings
from game.ui.skirmish import area_marks, ground_text
from game.ui.skirmish.controller import Controller

CONTROLS = (
    ("Deploy", "Click a figure, then a gold hex, or a friend to change places with"),
    ("Move", "Click a figure, then a lit hex, or an enemy to close with it"),
    ("Move several", "Drag with the right button or with Shift; Ctrl+A for all; then click a hex"),
    ("Face", "Click one of the small gold arrows round the selected figure"),
    ("Choose an option", "Click its card"),
    ("Act", "Enter does what the panel shows; or click another target first"),
    ("Cancel", "Right-click, or Esc"),
    ("Next figure", "Tab"),
    ("End moving", "Ctrl+Enter"),
)


def label(skirmish: Skirmish, action: Action) -> str:
    """An action in a word or three, for a button."""
    name = skirmish.scenario.armoury.name
    match action:
        case do.Begin():
            return "Done deploying" if deployment.next_side(skirmish) else "Roll for initiative"
        case do.Leave(figure=id):
            return (
                "Get out"
                if departures.way_out_at(skirmish, skirmish[id], skirmish[id].hex) == "exit"
                else "Withdraw"
            )
        case do.Pass(figure=id) | do.Guard(figure=id):
            option = skirmish[id].option
            return OPTIONS[option].title if option in options.GUARDS else "Do nothing"
        case do.Shoot(posture=posture):
            return {None: "Shoot", "kneeling": "Kneel, shoot", "prone": "Lie, shoot"}[posture]
        case do.Drop(posture=posture):
            return "Kneel" if posture == "kneeling" else "Lie flat"
        case do.Ready(weapon=weapon, shield=shield):
            arms = " and ".join(map(name, filter(None, (weapon, shield))))
            return f"Ready {arms}" if arms else "Empty hands"
        case do.PickUp(weapon=weapon, shield=shield):
            return "Take " + " and ".join(map(name, filter(None, (weapon, shield))))
        case do.WorkDoor(state=state):
            return {"open": "Open", "shut": "Shut", "wedged": "Wedge"}[state] + " door"
        case do.Cast(spell=spell, power=power):
            return f"Cast with {power} ST" if SPELLS[spell].kind == "missile" else "Cast"
        case do.Release(subject=subject, spell=spell):
            who = skirmish[subject].name
            return f"Dismiss {who}" if is_creature(spell) else f"End {SPELLS[spell].name} on {who}"
        case do.BreakBridge(figure=id, hex=hex):
            return "Break bridge" if hex in front(skirmish[id].hex, skirmish[id].facing) else "Break behind"
        case do.Push(follow=follow):
            return "Push and follow" if follow else "Push"
    return _LABELS.get(type(action), type(action).__name__)


_LABELS: dict[type[Action], str] = {
    do.DrawDagger: "Draw dagger",
    do.BreakFree: "Break free",
    do.Stand: "Stand up",
    do.Batter: "Batter door",
    do.Shove: "Push aside",
}
# The verbs for what a figure that would only keep its guard could do instead.
_INSTEAD: dict[type[Action], str] = {
    do.Strike: "strike",
    do.Shoot: "shoot",
    do.Throw: "throw a weapon",
    do.Grapple: "grapple",
    do.Disbelieve: "disbelieve",
}


def prompt(controller: Controller, *, is_book_shut: bool) -> str:
    side, figure = controller.skirmish.scenario.side(controller.view.side).name, controller.figure
    match controller.phase:
        case "start" if controller.is_deploying and figure:
            return f"Click a gold hex for {figure.name}, a friend to change places with, or an arrow to turn."
        case "start" if controller.is_deploying:
            return f"{side} may deploy. Click a figure to place it, or go on as they stand."
        case "start":
            return "Roll for the initiative: an even chance. The winner says who moves first."
        case "initiative":
            return f"{side} won the initiative. Moving second lets you see what the enemy does."
        case "move" if len(controller.selected) > 1:
            return "Click a hex or an enemy, and they all go as near as they can."
        case "move" if figure and figure.seized_by:
            return f"{figure.name} is seized, and cannot move until its holder is wounded."
        case "move" if figure and controller.routes and engagers(controller.skirmish, figure):
            name = figure.name
            return f"{name} is engaged. Click a lit hex to shift, or leave it to fight where it stands."
        case "move" if figure and controller.routes:
            return "Click a lit hex to move. The further you go, the more options you give up."
        case "move" if figure:
            return "Turn it with the gold arrows, change its option below, or select another figure."
        case "move" if not controller.actors:
            return "Nobody is left to move. Turn a figure or change its option, or click End moving."
        case "move" if _are_enough_out(controller.skirmish, controller.view.side):
            return "Enough are out. Bring out the rest before the last turn, or they are left behind."
        case "move":
            return f"{side} to move. Click a figure; any that you leave will stand still and face the enemy."
        case "review":
            return f"{side}: the enemy has closed in. Change any option before blows are struck."
        case "retreat":
            pusher = figure.name if figure else side
            return f"{pusher} may force a retreat. Click a lit hex to push the enemy there, or leave them be."
    if controller.spell and controller.proposal:
        return f"Cast {SPELLS[controller.spell].name} as the panel shows, or right-click for another spell."
    if controller.spell:
        return f"Click where {SPELLS[controller.spell].name} should go. Right-click for another spell."
    if figure and controller.is_casting:
        ways = ["take what the panel shows"] if controller.proposal else []
        ways.append("open the spell book" if is_book_shut else "choose a spell in the panel")
        others = (action for action in controller.figure_actions if action != controller.proposal)
        if any(isinstance(action, do.BreakBridge) for action in others):
            ways.append("break the bridge")
        return f"{figure.name} acts. {', '.join(ways).capitalize()}, or click another card."
    if figure and not controller.is_acting:
        return f"Change {figure.name}’s option if you like. Right-click to go back."
    who = figure.name if figure else side
    kinds = {type(action) for action in controller.figure_actions}
    if controller.is_idling and kinds & {do.WorkDoor, do.Batter}:
        return f"{who} is at a door, and can work it with the buttons in the panel."
    verbs = " or ".join(verb for kind, verb in _INSTEAD.items() if kind in kinds)
    if controller.is_idling and verbs:
        return f"{who} could {verbs} instead. Click a ringed enemy for the odds, or let the chance go."
    return f"{who} acts. Take what the panel shows, or click another card or target."


def _are_enough_out(skirmish: Skirmish, side: str) -> bool:
    return 0 < skirmish.scenario.side(side).must_escape <= victory.escaped(skirmish, side)


def ability_lines(figure: Figure) -> list[tuple[str, str]]:
    """The name and the rule of each ability that a figure has."""
    return [(ABILITY_NAMES[ability], abilities.TEXTS[ability]) for ability in figure.abilities]


def arms(skirmish: Skirmish, figure: Figure) -> str:
    armoury, weapon = skirmish.scenario.armoury, skirmish.weapon(figure)
    held = [f"{weapon.name} ({weapon.damage})" if weapon else "empty-handed"]
    held += map(armoury.name, filter(None, (figure.shield, figure.armour)))
    held += [f"hide stops {figure.hide}"] if figure.hide else []
    held += [f"reaches {weapon.reach} hexes"] if weapon and weapon.reach > 1 else []
    held += [f"{weapon.blows} blows"] if weapon and weapon.blows > 1 else []
    if skirmish.scenario.board.is_dark:
        held += [f"lights {figure.light} hexes"] if figure.light else []
        held += ["sees in the dark"] if figure.sees_in_dark else []
    return capital(", ".join(held))


def scores(skirmish: Skirmish, figure: Figure) -> str:
    dx = adj_dx(skirmish, figure)
    dexterity = f"DX {figure.dx}" if dx == figure.dx else f"adjDX {dx}"
    return f"ST {figure.st_left} of {figure.st} · {dexterity} · IQ {figure.iq} · MA {figure.ma}"


def condition(skirmish: Skirmish, figure: Figure) -> str:
    states = [options.footing(skirmish, figure).capitalize()]
    flags = (
        (figure.is_down, figure.posture),
        (figure.is_shaken, "shaken"),
        (figure.is_distracted, "distracted"),
        (abilities.trusts_to_ring(figure), "trusting to the Ring"),
        (figure.is_lame, "lame"),
        (figure.seized_by, "seized"),
        (figure.reload, "reloading"),
        (ground_effects.is_in_darkness(skirmish, figure), "in darkness"),
        (figure.spare_st, f"dies below ST −{figure.spare_st}"),
    )
    states += [word for is_set, word in flags if is_set]
    if figure.option:
        states.append(f"{'took' if figure.has_acted else 'holds'} {OPTIONS[figure.option].title}")
    return ", ".join(states)


def hex_notes(skirmish: Skirmish, hex: Hex) -> Iterator[str]:
    state, scenario = skirmish.state, skirmish.scenario
    yield from ground_text.notes(skirmish, hex)
    if hex in skirmish.bodies:
        for body in (body for body in state.casualties if body.hex == hex):
            fate = "dead" if body.fate == "dead" else "senseless"
            yield f"{scenario.roster[body.figure].name} lies here, {fate}."
        yield "A body slows and hinders."
    if hex in skirmish.fires:
        yield "It is on fire."
    if items := [scenario.armoury.name(litter.item) for litter in state.litter if litter.hex == hex]:
        yield f"On the floor: {', '.join(items)}."
    for doorway, door in zip(scenario.doorways, state.doors, strict=True):
        if any(hex in side for side in doorway.hexsides):
            yield f"{doorway.name} is {door.state}."
            if state.turn < doorway.opens_from:
                yield f"It will not stir before turn {doorway.opens_from}."
            elif door.is_shut:
                yield f"It can take {doors.points_left(door)} damage."
    yield from area_marks.notes(skirmish, hex)


def side_status(skirmish: Skirmish, side: str) -> str:
    terms = skirmish.scenario.side(side)
    if _are_enough_out(skirmish, side):
        return f"{victory.escaped(skirmish, side)} out, {victory.remaining(skirmish, side)} to go"
    if terms.exit:
        return f"{victory.escaped(skirmish, side)} of {terms.must_escape} out"
    return f"{victory.remaining(skirmish, side)} left"


def aims(scenario: SkirmishScenario) -> str:
    retreats = (
        f" {side.name} may withdraw alive by {mid_sentence(side.retreat)}, but that is not getting out."
        for side in scenario.sides
        if side.retreat
    )
    vital = [one.name for one in scenario.figures if one.must_survive and scenario.exits[one.side]]
    needed = f" {listed(vital)} must be among those who get out." if vital else ""
    return _main_aim(scenario) + "".join(retreats) + sudden_endings(scenario.sides, scenario.figures) + needed


def _main_aim(scenario: SkirmishScenario) -> str:
    for side in scenario.sides:
        if side.exit:
            return (
                f"{side.name} must get {side.must_escape} figures to the hexes marked Out by the end of "
                f"turn {scenario.turns}, or leave no enemy standing. Otherwise the other side wins."
            )
    return f"The last side standing wins. After turn {scenario.turns}, the side with more ST left does."


def tallies(skirmish: Skirmish) -> list[ScoreRow]:
    def row(label: str, count: Callable[[Skirmish, str], int]) -> ScoreRow:
        first, second = (str(count(skirmish, side.id)) for side in skirmish.scenario.sides)
        return ScoreRow(label, (first, second))

    rows = [row("Fallen", victory.fallen)]
    if any(skirmish.scenario.exits.values()):
        rows.append(row("Got out", victory.escaped))
    if skirmish.state.withdrawn:
        rows.append(row("Withdrew", victory.withdrawn))
    if left_behind := [skirmish[id].side for id in skirmish.state.left_behind]:
        return [*rows, row("Left behind", lambda _, side: left_behind.count(side))]
    return [*rows, row("Still in the fight", victory.remaining), row("ST left on the field", victory.st_left)]
