"""Short games with the events that a seeded game may not reach."""

from game.ai.levels import computer
from game.rules.expedition import actions as do
from game.rules.expedition.places import Effect, Encounter
from game.rules.match import Match
from game.rules.skirmish.position import Casualty, DroppedItem
from tests.rules.expedition.positions import (
    RULES,
    ExpeditionGame,
    at,
    at_the_tomb,
    finish,
    long_dark,
    whole_long_dark,
    with_hall,
)


def played(game, *actions):
    for action in actions:
        game.play(action)
    return game.match


def caught():
    game = ExpeditionGame(5, ("soldiers", 8))
    game.play(do.Creep(at(7)))
    game.roll(do.SlipAway(at(9)), 1)
    return game.match


def back_from_a_map():
    """A hero has dropped a sword on a floor that the foes still hold, and another is dead."""
    game = at_the_tomb()
    game.play(do.GiveBattle(on_map=True))
    skirmish = game.position.inner
    skirmish.change("aragorn", weapon="")
    skirmish.state.litter = (DroppedItem("anduril", skirmish["aragorn"].hex),)
    skirmish.state.casualties = (Casualty("legolas", skirmish["legolas"].hex, "dead"),)
    skirmish.remove("legolas")
    game.match.history.append(finish(game, "company"))
    return game.match


def discovering():
    """The captain chooses his company, and meets falls and encounters."""
    for seed in range(10):
        match, captain = Match.begin(RULES, whole_long_dark(), seed), computer("captain", seed)
        while match.decision:
            match.play(captain.choose(match.view()) if match.decision.side == "company" else do.EndWatch())
            if match.position.party.falls and len(match.position.party.met) >= 3:
                return match
    raise AssertionError("no crossing met a fall and three encounters")


def rare_matches():
    axe = Encounter(title="An axe", gain=Effect(treasure="durins-axe"))
    yield played(ExpeditionGame(8, scenario=with_hall(search=axe, worth=1)), do.Search())
    yield played(ExpeditionGame(8, scenario=with_hall(traits=("haven",))), do.Rest())
    yield played(ExpeditionGame(5, ("scouts", 7)), do.Creep(at(7)))
    yield played(ExpeditionGame(14, phase="shadow", horde={"coins": 20}), do.Muster("soldiers", "Lair"))
    yield played(ExpeditionGame(0, ("guard", 23)), *[do.Rest(), do.EndWatch()] * 4)
    for drums in (long_dark().alarms[0], long_dark().kinds["troll"].wakes_at):
        yield played(ExpeditionGame(0, drums=drums - 1), do.Rest(), do.EndWatch())
    yield discovering()
    yield caught()
    yield back_from_a_map()
