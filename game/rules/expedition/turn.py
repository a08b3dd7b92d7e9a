"""The order of a watch, what follows a fight, and how an expedition ends."""

from collections.abc import Iterator

from game.rules.board import mid_sentence
from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import (
    contact,
    drums,
    map_fights,
    pursuit,
    spotting,
    stance_fights,
    warbands,
)
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition, ExpeditionState, Horde, Party, Trace
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.text import place_words
from game.rules.nesting import InnerGame
from game.rules.refusals import RuleId
from game.rules.rule_set import Ended, Event, Outcome
from game.rules.skirmish.nesting import InnerSkirmish
from game.rules.skirmish.position import Skirmish
from game.rules.stances.nesting import InnerStanceFight

WATCH_ORDER = RuleId("order-of-a-watch")


def opening(scenario: ExpeditionScenario) -> Expedition:
    """The Shadow has heard the Company come in."""
    site, noise = scenario.site_at.get(scenario.start), Trace(scenario.start, 0, "heard")
    party = Party(
        hex=scenario.start,
        light=scenario.light,
        heroes=scenario.heroes,
        is_lit=scenario.light > 0,
        visited=(site.name,) if site else (),
    )
    horde = Horde(coins=scenario.coins, trail=(noise,))
    state = ExpeditionState(turn=1, drums=scenario.drums, noise=noise, party=party, horde=horde)
    return Expedition(scenario, state)


def advance(position: Expedition) -> Iterator[Event]:
    """Move on once the Company has acted or fought. A contact ends the half-watch that it falls in."""
    if position.party.tests and not position.is_broken:
        return
    if outcome := check_victory(position):
        yield Ended(outcome)
    elif position.state.contact is None and position.state.phase == "company":
        yield from spotting.look(position)
        yield ev.HuntBegan()
    elif position.state.contact is None:
        yield from end_watch(position)


def end_watch(position: Expedition) -> Iterator[Event]:
    scenario = position.scenario
    if position.state.turn >= scenario.watches:
        name = scenario.sides[0].name
        reason = f"The last watch ended with {mid_sentence(name)} still in the dark."
        if not scenario.exit:
            reason = f"The last watch ended with {position.score} claimed of the {scenario.goal} needed."
        yield Ended(Outcome(scenario.shadow, "clear", reason))
        return
    yield from warbands.send_idle_home(position)
    yield from spotting.look(position)
    yield ev.WatchBegan(position.state.turn + 1)
    yield from drums.add(position, drums.PER_WATCH)


def give_battle(position: Expedition, action: do.GiveBattle, dice: Dice) -> Iterator[Event]:
    if action.on_map:
        skirmish = map_fights.skirmish_scenario(position)
        yield ev.FoughtOnMap(skirmish.title)
        yield InnerSkirmish.opening(skirmish)
    else:
        yield InnerStanceFight.opening(stance_fights.stance_scenario(position))


def aftermath(position: Expedition, fight: InnerGame, dice: Dice) -> Iterator[Event]:
    """A victory rids the Company of every warband in contact. After anything else it falls back."""
    met, has_won = position.contact, fight.state.outcome.winner == position.scenario.company
    if isinstance(fight, InnerStanceFight):
        eyes, gone = fight.state.eyes, [foe.id for foe in fight.state.foes.values() if not foe.is_fighting]
        yield from stance_fights.carry_back(position, fight.state)
    else:
        eyes, gone = 0, [casualty.figure for casualty in fight.state.casualties]
    left = {} if has_won else stance_fights.survivors(position, gone)
    if isinstance(fight, InnerSkirmish):
        yield from map_fights.carry_back(position, Skirmish(fight.scenario, fight.state), has_won=has_won)
        yield from pursuit.pursue(position, (foe for foes in left.values() for foe in foes), gone, dice)
    yield from contact.end_contact(position, "won" if has_won else "fled", left)
    yield from drums.add(position, drums.PER_FIGHT + drums.PER_EYE * eyes)
    if not has_won and not position.is_broken:
        yield from contact.fall_back(position, met)
    yield from advance(position)


def check_victory(position: Expedition) -> Outcome | None:
    scenario, heroes = position.scenario, position.party.heroes
    name, count = scenario.sides[0].name, f"{len(heroes)} of the {len(scenario.heroes)}"
    degree = "clear" if position.state.fallen else "decisive"
    if not heroes:
        return Outcome(scenario.shadow, "decisive", "Not one of the heroes was left alive.")
    if len(heroes) < scenario.must_live:
        return Outcome(scenario.shadow, "decisive", f"Only {count} lived, too few to go on.")
    for id in (id for id in scenario.vital if id in position.state.fallen):
        return Outcome(
            scenario.shadow, "decisive", f"Without {scenario.roster[id].name} there was no going on."
        )
    if position.party.hex in scenario.exits:
        return Outcome(scenario.company, degree, f"{count} came out by {place_words(scenario.exit)}.")
    if not scenario.exit and position.score >= scenario.goal:
        return Outcome(scenario.company, degree, f"{name} reclaimed enough of the halls, with {count} alive.")
    return None
