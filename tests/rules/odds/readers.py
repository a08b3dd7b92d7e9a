"""For each action that rolls, what one play of it came to, read from its events.

A reader returns the words of the face that came up, and what the play adds to each figure that the odds
print. A figure is named by some of the words beside it. It is averaged over the plays that mention it,
so "holds" is the chance that armour holds when it is pierced.
"""

from game import api as battle
from game.rules.battle.breaches import WallBattered, WallBreached
from game.rules.battle.burning import FireQuenched, FireStarted
from game.rules.battle.combat_results import Destroyed, Disrupted, Harm, LeaderReduced, describe
from game.rules.battle.culvert import CulvertCollapsed
from game.rules.battle.engine_damage import EngineDamaged
from game.rules.battle.gates import GateBattered, GateBreached, GateDamaged
from game.rules.battle.ladders import LadderFell, LadderThrownDown
from game.rules.battle.melee import Repulsed
from game.rules.battle.oil import LaddersBurnt
from game.rules.battle.rally import Rallied
from game.rules.battle.shoring import GateShored
from game.rules.battle.units import names
from game.rules.campaign import actions as campaign
from game.rules.expedition import actions as expedition
from game.rules.expedition import events as expedition_ev
from game.rules.expedition.places import Effect
from game.rules.expedition.text import effect_words, encounter_words
from game.rules.nesting import GiveUpPart
from game.rules.rule_set import Ended
from game.rules.skirmish import actions as skirmish
from game.rules.skirmish import events as skirmish_ev
from game.rules.skirmish.events import magic
from game.rules.skirmish.shoving import brink_beyond
from game.rules.skirmish.spells import SPELLS
from game.rules.stances import actions as stances
from game.rules.stances import events as stances_ev
from game.rules.stances.special_actions import SPECIAL_ACTIONS
from game.rules.text import capital


def _only(kind, events):
    return [event for event in events if isinstance(event, kind)]


# Battles


def _harm_to(stack, events):
    destroyed = [id for event in _only(Destroyed, events) for id in event.units]
    disrupted = [id for event in _only(Disrupted, events) for id in event.units]
    reduced = [event.unit for event in _only(LeaderReduced, events)]
    return Harm(
        tuple(unit for unit in stack if unit.id in destroyed),
        tuple(unit for unit in stack if unit.id in disrupted and unit.id not in destroyed),
        tuple(unit for unit in stack if unit.id in reduced),
    )


def _harm_in(hex, play, events):
    stack = play.before.stack(hex)
    return describe(_harm_to(stack, events), stack)[0]


def volley_or_melee(play):
    events = list(play)
    if not _only(Repulsed, events):
        return _harm_in(play.action.target, play, events), {}
    costs = {Disrupted: "attackers disrupted", LadderFell: "ladders fall"}
    paid = ", ".join(words for kind, words in costs.items() if _only(kind, events))
    return f"Repulsed: {paid or 'no harm'}", {}


def blast(play):
    events, tunnel = list(play), play.before.state.units[play.action.unit].hex
    words = f"{_harm_in(tunnel, play, events)} in the tunnel"
    if play.before.stack(tunnel.surface):
        words += f". {_harm_in(tunnel.surface, play, events)} on the wall"
    return words, {}


def throw_down(play):
    events = list(play)
    if not _only(LadderThrownDown, events):
        return "The ladder stands", {}
    fall = _harm_to(play.before.stack(play.action.foot), events)
    return "Falls" + ", climber destroyed" * len(fall.destroyed) + ", climber disrupted" * len(
        fall.disrupted
    ), {}


def batter_gate(play):
    blow = play.until(GateBattered)
    points = play.after.gate(blow.outer, blow.inner).points
    return "Breached" if play.until(GateBreached) else f"Gate down to {points}", {}


def collapse(play):
    return "Collapsed" if play.until(CulvertCollapsed) else "The tunnel holds", {}


def _to_engines(stack, events):
    left = {event.unit: f"down to {event.hit_points}" for event in _only(EngineDamaged, events)}
    left |= {id: "wrecked" for event in _only(Destroyed, events) for id in event.units}
    return [f"{unit.name} {left[unit.id]}" for unit in stack if unit.hit_points and unit.id in left]


def stone(play):
    events, action = list(play), play.action
    stack = play.before.stack(events[0].fell_short or action.target)
    words = describe(_harm_to(stack, events), stack)[0]
    if events[0].fell_short:
        whose = "your own " * any(unit.side == play.before.state.side for unit in stack)
        is_harmed = _harm_to(stack, events) != Harm()
        return f"Short, on {whose}{names(stack)}: {words.lower()}" if is_harmed else "Falls short", {}
    if action.aim == "troops":
        return words, {}
    if _only(WallBreached | GateBreached, events):
        return "Breached" + f"; those on it: {words.lower()}" * (_harm_to(stack, events) != Harm()), {}
    left = [
        f"{action.aim.capitalize()} down to {event.points}"
        for event in _only(WallBattered | GateDamaged, events)
    ]
    return [*left, *_to_engines(stack, events), "No harm"][0], {}


def pour(play):
    events, stack = list(play), play.before.stack(play.action.target)
    harm = _harm_to([unit for unit in stack if not unit.hit_points], events)
    parts = _to_engines(stack, events) + ["ladders burnt"] * len(_only(LaddersBurnt, events))
    return capital(", ".join([describe(harm, stack)[0]] * (harm != Harm() or not parts) + parts)), {}


def shore(play):
    shored = play.until(GateShored)
    return f"Gate up to {shored.points}" if shored else "No gain", {}


def _trial(kind, success, failure):
    return lambda play: (success if play.until(kind) else failure, {})


# Skirmishes

_BLOWS = {
    "triple": "Triple damage", "double": "Double damage", "hit": "A hit", "miss": "A miss",
    "drop": "The weapon is dropped", "break": "The weapon breaks",
}  # fmt: skip
# This ends every action, before play passes on.
_NEXT = skirmish_ev.PhaseBegan


def _hit(play, is_hit):
    return {"to hit": is_hit, "Expected damage": play.until(skirmish_ev.Wounded).damage if is_hit else 0}


def strike(play):
    roll = play.until(skirmish_ev.Struck).roll
    return _BLOWS[roll.result], _hit(play, roll.is_success)


def missile(play):
    flight = play.until(skirmish_ev.Loosed)
    figures = _hit(play, flight.struck == flight.target)
    for met in flight.encounters:
        if met.figure != flight.target:
            figures[f"{play.before[met.figure].name} is "] = met.figure != flight.struck
    if flight.struck not in ("", flight.target):
        return "Strikes another figure on the line", figures
    [aimed] = [met.roll for met in flight.encounters if met.figure == flight.target]
    return _BLOWS[aimed.result], figures


def grapple(play):
    leap = play.until(skirmish_ev.Grappled, again_after=1)
    if not leap.dice:
        return strike(play)
    figures = {"to grapple": leap.is_success, "Expected damage": 0}
    if not leap.is_success:
        is_hit = isinstance(play.until(skirmish_ev.Wounded, _NEXT), skirmish_ev.Wounded)
        return "Beaten off with a free hit" if is_hit else "Held off", figures
    play.until(skirmish_ev.PulledDown)
    has_dagger = play.after.wields(play.after[leap.target], "dagger")
    if isinstance(blow := play.until(skirmish_ev.Struck, _NEXT), skirmish_ev.Struck):
        figures |= _hit(play, blow.roll.is_success)
    return "Both go down" + ", and the enemy has a dagger" * has_dagger, figures


def _whether(kind, yes, no, figure="to succeed"):
    """A reader for an action that either leads to an event or does not."""

    def read(play):
        has_happened = isinstance(play.until(kind, _NEXT), kind)
        return yes if has_happened else no, {figure: has_happened}

    return read


def cast(play):
    if SPELLS[play.action.spell].kind == "missile":
        return missile(play)
    play.until(magic.SpellCast)
    first = next(iter(play))
    has_worked = not isinstance(first, magic.Tired)
    figures = {"to succeed": has_worked}
    if isinstance(first, skirmish_ev.Fell) and isinstance(next(iter(play)), skirmish_ev.Tried):
        play.until(magic.Tired)
        figures["over the brink"] = play.action.target not in play.after
    return "The spell works" if has_worked else "The spell fails", figures


def _mishap(play):
    """What becomes of one who has failed to keep its feet."""
    for event in play:
        if isinstance(event, skirmish_ev.Lost) and event.fate == "fallen":
            return "Falls to its death"
        if isinstance(event, skirmish_ev.Ducked):
            return "Goes under"
        if isinstance(event, skirmish_ev.Stepped) and event.cause == "toppled":
            return "Goes over the edge"
        if isinstance(event, skirmish_ev.Fell | skirmish_ev.Lost):
            return "Is knocked down"
        if isinstance(event, magic.Vanished):
            return "Falls to its death"
    raise AssertionError("nothing came of the failed roll")


def shove(play):
    if not play.until(skirmish_ev.Shoved).roll.is_success:
        return _mishap(play), {"to fall": True}
    assert isinstance(play.until(skirmish_ev.Fell, skirmish_ev.Moved), skirmish_ev.Moved)
    figure, target = play.before[play.action.figure], play.before[play.action.target]
    return "Holds on" if brink_beyond(play.before, figure, target) else "Keeps its feet", {"to fall": False}


def push(play):
    if not play.until(skirmish_ev.Tried).roll.is_success:
        return _mishap(play), {"to fall": True}
    play.until(skirmish_ev.Lost, magic.Vanished, skirmish_ev.TurnBegan)
    assert play.after[play.action.target].hex == play.before[play.action.target].hex
    return "Holds on", {"to fall": False}


def break_bridge(play):
    if not isinstance(play.until(magic.BridgeBroken, _NEXT), magic.BridgeBroken):
        return "It stands", {"to succeed": False}
    play.until(magic.Tired, _NEXT, Ended)
    return "It breaks", {"to succeed": True, "It then drags": play.action.figure not in play.after}


def batter_door(play):
    damage = play.until(skirmish_ev.DoorBattered).damage
    words, figures = _whether(skirmish_ev.DoorBroken, "The door breaks", "The door holds", "to break it")(
        play
    )
    return words, figures | {"Expected damage": damage}


def initiative(play):
    winner, scenario = play.until(skirmish_ev.InitiativeRolled, again_after=2).winner, play.before.scenario
    return f"{scenario.side(winner).name} chooses", {"for each side": scenario.seat(winner)}


# Stance combat


def attack(play):
    """A hero who is asked whether to give ground stands firm."""
    events, target = list(play), play.action.target
    [blow], armour = _only(stances_ev.Attacked, events), _only(stances_ev.Pierced, events)
    damage = [event.damage for event in _only(stances_ev.Hurt, events)]
    is_felled = any(event.fighter == target for event in _only(stances_ev.Fell, events))
    for hung in _only(stances_ev.BlowPending, events):
        damage, is_felled = [hung.blow.damage], hung.blow.damage >= play.before[target].endurance
    figures = {"to hit": bool(damage), "to fell": is_felled}
    if armour:
        holds = play.after[target].wounds == play.before[target].wounds
        words = "A piercing blow that " + ("the armour turns" if holds else "wounds")
        return words, figures | {"holds": holds}
    if not damage:
        return "A miss", figures
    return "A hit with icons to spend" if blow.bought else f"A hit for {damage[0]}", figures


def task(play):
    event = play.until(stances_ev.Rolled)
    degree = min(3, event.roll.is_success + event.roll.icons)
    match event:
        case stances_ev.Intimidated():
            daunted = [foe.id for foe in play.before.foes if foe.might <= degree or degree == 3]
            assert list(event.weary) == daunted
        case stances_ev.Rallied():
            assert event.stances == degree
        case _:
            assert min(3, event.dice) == degree
    return ("Nothing comes of it", *SPECIAL_ACTIONS[type(play.action)].results)[degree], {
        "to succeed": bool(degree)
    }


def flee(play):
    has_fled = any(event.fighter == play.action.fighter for event in _only(stances_ev.Fled, play))
    return "Gets away" if has_fled else "Stays in the fight", {"to succeed": has_fled}


def heal(play):
    list(play)
    patient = play.after[play.action.target]
    lives = patient.fate != "dead"
    return f"{patient.name} {'lives' if lives else 'dies'}", {"to succeed": lives}


# Expeditions


def hazard(play):
    play.until(expedition_ev.HazardRolled)
    scenario = play.before.scenario
    match next(iter(play), None):
        case expedition_ev.Encountered(_, encounter) if encounter.is_hazard:
            return "A hazard, and a choice of evils", {}
        case expedition_ev.Encountered():
            return "Something is noticed, which may be turned to account", {}
        case expedition_ev.Challenged(_, happening):
            pass
        case expedition_ev.Affected(title=title):
            [happening] = [hazard for hazard in scenario.hazards if hazard.title == title]
        case _:
            return "The way is clear", {}
    return f"{happening.title}: {encounter_words(scenario, happening)}", {}


def attempt(play):
    is_success = play.until(expedition_ev.Attempted).roll.is_success
    befell = next(iter(play), None)
    effect = befell.effect if isinstance(befell, expedition_ev.Affected) else Effect()
    return f"{'Success' if is_success else 'Failure'}: {effect_words(play.before.scenario, effect)}", {}


def slip_away(play):
    is_caught = isinstance(play.until(expedition_ev.Caught, expedition_ev.Parted), expedition_ev.Caught)
    return "Caught: the foes shoot first" if is_caught else "Away without a fight", {}


READERS = {
    battle.Fire: volley_or_melee,
    battle.Melee: volley_or_melee,
    battle.Blast: blast,
    battle.ThrowDown: throw_down,
    battle.Batter: batter_gate,
    battle.Collapse: collapse,
    battle.Bombard: stone,
    battle.Pour: pour,
    battle.Shore: shore,
    battle.ThrowFire: _trial(FireStarted, "Set alight", "No harm"),
    battle.Quench: _trial(FireQuenched, "Put out", "It burns on"),
    battle.Rally: _trial(Rallied, "Rallied", "Still disrupted"),
    skirmish.Begin: initiative,
    skirmish.Strike: strike,
    skirmish.Throw: missile,
    skirmish.Shoot: missile,
    skirmish.Cast: cast,
    skirmish.Grapple: grapple,
    skirmish.DrawDagger: _whether(skirmish_ev.Readied, "It is out", "It stays sheathed"),
    skirmish.BreakFree: _whether(skirmish_ev.Stepped, "Up and away", "Held fast"),
    skirmish.BreakBridge: break_bridge,
    skirmish.Disbelieve: _whether(
        magic.Vanished, "An illusion would vanish", "Nothing happens", "if it is an illusion"
    ),
    skirmish.Batter: batter_door,
    skirmish.Shove: shove,
    skirmish.Push: push,
    stances.Attack: attack,
    **dict.fromkeys(SPECIAL_ACTIONS, task),
    stances.Flee: flee,
    stances.Heal: heal,
    expedition.Hasten: hazard,
    expedition.Grope: hazard,
    expedition.Creep: hazard,
    expedition.Attempt: attempt,
    expedition.SlipAway: slip_away,
}

# These roll nothing of their own. In a skirmish any order may go on to the lots or the next initiative.
NEVER_ROLL = {
    battle.EndPhase, battle.Deploy, battle.Move, battle.March, battle.RaiseLadder, battle.TakeLadder,
    battle.ManLadder, battle.Climb, battle.Advance, battle.Dock, battle.UseDeed, battle.ChooseForces,
    skirmish.ChooseFirst, skirmish.EndPhase, skirmish.March, skirmish.Deploy, skirmish.Leave,
    skirmish.Move, skirmish.Turn, skirmish.Hold,
    skirmish.Release, skirmish.Pass, skirmish.Guard, skirmish.Disengage, skirmish.Drop, skirmish.Stand,
    skirmish.Ready, skirmish.PickUp, skirmish.WorkDoor,
    stances.ChooseCompany, stances.ChooseWarband, stances.EndPhase, stances.TakeStance, stances.Engage,
    stances.StandBack, stances.Terrify, stances.GiveGround, stances.StandFirm,
    expedition.ChooseCompany, expedition.Search, expedition.Rest, expedition.GiveBattle, expedition.Muster,
    expedition.Prowl, expedition.EndWatch,
    campaign.Proceed,
    campaign.Award,
    campaign.Build,
    GiveUpPart,
}  # fmt: skip
