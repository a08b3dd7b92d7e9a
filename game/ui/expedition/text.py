"""The text of the expedition's screen: controls, costs of paces, tips and the final tallies."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from game.rules.expedition import company_turn, drums, encounters, paces, spotting, warbands
from game.rules.expedition.actions import Attempt
from game.rules.expedition.places import Effect
from game.rules.expedition.position import Expedition, First, PaceName, Warband
from game.rules.expedition.scenario import ExpeditionScenario, WarbandKind
from game.rules.expedition.text import effect_words, encounter_words, foes_words, in_sentence, place_words
from game.rules.hexes import Hex
from game.rules.odds import percent
from game.rules.stances.fighters import Hero
from game.rules.stances.rolls import PendingRoll, chance
from game.rules.text import capital, counted, listed, signed
from game.ui.expedition.controller import Way
from game.ui.play.dialogs import ScoreRow

CONTROLS = (
    ("Choose a card", "Click it in the tray under the map; 1 to 9"),
    ("Move", "Click a hex. Towards a far one you go as far as one watch allows."),
    ("Go on, roll, end watch", "Enter"),
    ("Muster", "Click a warband’s card, and then a lair"),
    ("Next warband", "Click it; Tab"),
    ("Think again", "Right-click"),
    ("See the whole map, and come back", "M"),
    ("List the places", "N"),
    ("Find your own side", "C"),
)
FIRSTS: dict[First, str] = {
    "company": "You saw them first.",
    "shadow": "They have taken you by surprise.",
    "both": "Each side saw the other coming.",
    "neither": "You have blundered into each other.",
}


def age(position: Expedition, watch: int) -> str:
    watches = position.state.turn - watch
    return f"{counted(watches, 'watch', 'watches')} ago" if watches else "in this watch"


def aims(scenario: ExpeditionScenario) -> str:
    heroes, shadow = (side.name for side in scenario.sides)
    exit, goal = scenario.exit, scenario.goal
    vital = (
        f", {listed(scenario.roster[id].name for id in scenario.vital)} among them" if scenario.vital else ""
    )
    task = f"reaching {place_words(exit)}" if exit else f"claiming places worth {goal}"
    return (
        f"{heroes}: win by {task} by the end of watch {scenario.watches}, with at least"
        f" {scenario.must_live} of the {len(scenario.heroes)} heroes alive{vital}. {shadow}: prevent it."
    )


def tallies(position: Expedition) -> list[ScoreRow]:
    """Of a game that is over, with nothing hidden."""
    scenario, party, horde = position.scenario, position.party, position.horde
    rows = [
        ScoreRow("Heroes alive", (f"{len(party.heroes)} of {len(scenario.heroes)}", "")),
        ScoreRow("Warbands lost", ("", str(len(horde.beaten)))),
        ScoreRow("Light left", (str(party.light), "")),
        ScoreRow("Places seen", (f"{len(party.visited)} of {len(scenario.sites)}", "")),
        ScoreRow("Treasures found", (str(len(party.finds)), "")),
        ScoreRow("The Drums", ("", str(position.state.drums))),
    ]
    return rows + [ScoreRow("Worth claimed", (str(position.score), ""), True)] * bool(scenario.goal)


# Paces


def cost_words(position: Expedition, name: PaceName, end: Hex | None) -> str:
    """Such as "Light −1, Drums +2, heard". With no `end`, the place is left out of it."""
    pace, meets = paces.PACES[name], encounters.meets_on(position.scenario, name)
    end = end or _plain_hex(position.scenario)
    price = paces.cost_of(position, name, end)
    rolls = encounters.rolls_for_the_way(position.scenario, name, end, is_met=end in paces.zones(position))
    parts = (
        (price.light, f"Light {signed(-price.light)}"),
        (not price.light, "No light spent" if price.is_lit else "In the dark"),
        (price.drums, f"Drums {signed(price.drums)}"),
        (price.fatigue, f"fatigue {signed(price.fatigue)}"),
        (price.is_loud, "heard"),
        (not price.is_loud, "silent"),
        (
            rolls,
            f"{'hazard' if pace.is_risky else 'discovery'} {meets} in {encounters.HAZARD_DIE}",
        ),
    )
    return ", ".join(words for has, words in parts if has)


def _plain_hex(scenario: ExpeditionScenario) -> Hex:
    """A hex that is in no place, at which a pace has its plain cost."""
    return next((hex for hex in scenario.board.terrain if hex not in scenario.site_at), scenario.start)


def pace_words(position: Expedition, name: PaceName) -> str:
    party, site = position.party, position.site
    listens = f"\n{watchfulness(position, name)}."
    if paces.PACES[name].hexes:
        return f"{cost_words(position, name, None)}.{listens}"
    price = cost_words(position, name, party.hex)
    if name == "rest":
        is_long = site and paces.is_haven(position, site)
        return f"{'A long rest: all mends' if is_long else 'Some Endurance returns'}.\n{price}.{listens}"
    return f"{price}.\n{_findings(position)}"


def watchfulness(position: Expedition, name: PaceName) -> str:
    """Whether the Company would see a warband before it was seen."""
    pace, price = paces.PACES[name], paces.cost_of(position, name, _plain_hex(position.scenario))
    edge = paces.sight_at(position, name, is_lit=price.is_lit) - pace.shows
    return "Never surprised" if edge > 0 else "Invites surprise" if edge < 0 else "May be surprised"


def pace_tip(position: Expedition, name: PaceName) -> str:
    pace, site = paces.PACES[name], position.site
    tip = f"You see {counted(pace.sees, 'hex', 'hexes')}, and are seen from {pace.shows}."
    tip += "" if pace.is_loud else f" You hear warbands that move within {spotting.HEARING}."
    tip += " A surprised Company cannot slip away, and is shot at first." * (pace.sees <= pace.shows)
    if name == "search":
        search = site and position.search_at(site)
        return f"{capital(encounter_words(position.scenario, search))}.\n{tip}" if search else tip
    if name == "rest":
        is_long = site is not None and paces.is_haven(position, site)
        heroes = [
            (hero, company_turn.rested(position, hero, is_long=is_long)) for hero in position.party.heroes
        ]
        gains = [(old.name, new.endurance - old.endurance) for old, new in heroes]
        words = ", ".join(f"{hero} {signed(gain)}" for hero, gain in gains if gain > 0) or "nobody lacks any"
        long = f" Wounds heal, fatigue goes, and Hope rises by {company_turn.LONG_REST_HOPE}."
        return f"Endurance: {words}.{long if is_long else ''}\n{tip}"
    return tip


def _findings(position: Expedition) -> str:
    """Short enough for a card: a treasure's power and the price of a failure are left to the tip."""
    site, scenario = position.site, position.scenario
    parts = [f"claim it for {site.worth}"] if site and site.worth else []
    if site and site.finds and not position.search_at(site):
        parts.append("see what is here")
    if search := site and position.search_at(site):
        treasure, rest = scenario.treasures.get(search.gain.treasure), replace(search.gain, treasure="")
        gains = [in_sentence(treasure.name)] if treasure else []
        gains += [effect_words(scenario, rest)] * (rest != Effect() or not gains)
        parts.append(f"{f'test {search.skill} for' if search.skill else 'get'} {', '.join(gains)}")
    return f"{capital('; '.join(parts))}."


def journey(position: Expedition, name: PaceName, way: Way) -> str:
    """What this watch's leg costs, and how long the whole way is."""
    pace, end = paces.PACES[name], way.leg[-1]
    head = f"{pace.title} {counted(len(way.leg) - 1, 'hex', 'hexes')}"
    head += ", into a fight" if end in paces.zones(position) else onward(way, pace.hexes)
    return f"{head}\n{cost_words(position, name, end)}"


def onward(way: Way, hexes_a_watch: int) -> str:
    if not way.rest:
        return ""
    left = len(way.rest) - 1
    return f" of {len(way.leg) - 1 + left}: about {1 + math.ceil(left / hexes_a_watch)} watches"


def trial_words(hero: Hero, trial: PendingRoll, spends_hope: bool) -> tuple[str, str]:
    """Who rolls what, and the chance of success."""
    hope = f", and has {hero.hope - 1} Hope left" if spends_hope else ""
    return f"{hero.name} rolls {trial.headline}{hope}.", percent(chance(trial.pool))


def choice_words(position: Expedition, action: Attempt) -> tuple[str, str]:
    """What a choice in an encounter would bring, and for a test the chance of success."""
    choice = encounters.chosen(position, action)
    gain, loss = (effect_words(position.scenario, effect) for effect in (choice.gain, choice.loss))
    if not choice.skill:
        return f"{capital(gain)}.", ""
    hero, trial = encounters.waiting_test(position, action)
    return f"{hero.name}’s {choice.skill.capitalize()}: {gain}.\nFailure: {loss}.", percent(
        chance(trial.pool)
    )


# The Drums and the warbands


def drums_tip(position: Expedition) -> str:
    return (
        f"The Drums stand at {position.state.drums}. They rise by {drums.PER_WATCH} each watch, by"
        f" {drums.PER_FIGHT} for a fight, and for marching, searching and the Eye."
        " Each point pays the enemy of the heroes a coin."
    )


def kind_words(scenario: ExpeditionScenario, kind: WarbandKind, foes: Iterable[str]) -> str:
    words = f"{foes_words(scenario, foes)}. " + (f"Moves {kind.move}." if kind.move else "Never moves.")
    words += " It only spies, and scatters if the heroes come beside it." if kind.is_shy else ""
    return f"{words} It rises at water." if kind.is_aquatic else words


def risk_of_being_heard(position: Expedition, kind: WarbandKind, end: Hex) -> str:
    """As the Shadow can judge it: heroes who were heard in this watch are probably not listening."""
    trace, noise, turn = position.horde.trail[-1], position.state.noise, position.state.turn
    is_near = position.ground.distance(trace.hex, end) <= spotting.HEARING + 2 * (turn - trace.watch)
    is_listening = not (noise and noise.watch == turn)
    return "\nThe heroes may hear it" if is_near and is_listening and not kind.is_shy else ""


def patience(position: Expedition, band: Warband) -> str:
    if warbands.has_news(position, band):
        return "has news"
    left = warbands.PATIENCE - band.idle
    return f"no news: stays {left} more" if left else "no news: going home"
