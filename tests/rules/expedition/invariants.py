"""What the shared harness asks of an expedition: invariants, and two checks that no secret shows.

Neither check trusts the rules' own `view` to say what is hidden. Each makes two games that differ only in
a secret, and compares all that the other side is told.
"""

import msgspec
from msgspec.structs import replace

from game.ai.levels import computer
from game.ai.player import RandomPlayer
from game.rules.dice import Dice, draw
from game.rules.expedition import actions as do
from game.rules.expedition import paces
from game.rules.expedition.position import Trace, Warband
from game.rules.match import Match
from game.rules.registry import rules_for

# As far as the Company hears, which is further than anyone sees with the best lamp.
OUT_OF_SIGHT = 6


def faults(position, rules=None):
    scenario, state = position.scenario, position.state
    rules = rules or rules_for(scenario)
    rules.restore(scenario, state)
    party, bands, lit = state.party, state.horde.bands, paces.lit(position)
    if any(scenario.has(band.hex, "hallowed") for band in bands):
        yield "a warband is on hallowed ground"
    if state.phase == "shadow" and not (state.contact or state.outcome):
        seen = {band.hex for band in party.sightings if band.hex in lit}
        if seen != {band.hex for band in bands if band.hex in lit}:
            yield "what the Company sees in its light is not what is there"
    for side, twin in ((scenario.company, other_horde(position)), (scenario.shadow, other_party(position))):
        yield from _differences(Match(rules, position, Dice(0)), Match(rules, twin, Dice(0)), side)


def is_waylaid(known, action, events):
    """Whether a journey came to a warband that the Company had not seen, and so rolled no die for the way."""
    while known.inner:
        known = known.inner
    return isinstance(action, do.Journey) and "met" in events and action.to not in paces.zones(known)


def other_horde(position):
    """The same position, but for the Shadow's purse, its trail, and the warbands and falls out of sight."""
    twin, ground, horde = position.copy(), position.scenario.ground, position.state.horde
    near = ground.within(position.party.hex, OUT_OF_SIGHT)
    hex, (id, kind) = (
        next(hex for hex in position.scenario.board.terrain if hex in ground and hex not in near),
        [*position.scenario.kinds.items()][-1],
    )
    bands = (
        Warband(id="lurker", kind=id, foes=kind.foes, hex=hex),
        *(band for band in horde.bands if band.hex in near),
    )
    twin.change_horde(coins=horde.coins + 1, bands=bands, raised=99, trail=(Trace(hex, 0, "seen"),))
    twin.change_horde(falls=position.party.falls)
    return twin


def other_party(position):
    """The same position, but for the Company's light, health, finds and, if it is unseen, its hex."""
    twin, state = position.copy(), position.state
    heroes = tuple(replace(hero, fatigue=hero.fatigue + 1) for hero in state.party.heroes)
    twin.change_party(light=int(not state.party.light), heroes=heroes, visited=(), finds=(), sightings=())
    twin.change_party(falls=(), discovered=(), met=(), gear=())
    if state.phase == "company" and not state.scene:
        twin.change_party(
            tests=() if state.party.tests else (*position.scenario.hazards, *position.scenario.encounters)[:1]
        )
    if not (state.contact or state.horde.quarry):
        twin.change_party(hex=position.scenario.ground.exits[state.party.hex][0])
    return twin


def told(match, side):
    """All that a side can learn of a match."""
    view = match.view(side)
    actions = (
        []
        if view.position.inner
        else [action for id in (None, *view.actors()) for action in view.actions(id)]
    )
    near = [hex for hex in view.scenario.board.terrain if hex in view.scenario.ground][::40]
    probes = [
        *map(do.Hasten, near),
        *(do.Prowl(id, hex) for id in view.actors() for hex in near),
        do.Search(),
    ]
    return {
        "view": msgspec.json.encode(view.state),
        "decision": (view.decision, match.decision and match.decision.side),
        "actions": actions,
        "odds": [view.odds(action) for action in actions[:3]],
        "refusals": [view.why_not(action) for action in probes],
        "events": [event for step in match.history for event in match.events_seen_by(step, side)],
        "chronicle": match.chronicle(side),
    }


def _differences(one, other, side):
    this, that = told(one, side), told(other, side)
    return [f"a secret shows in the {what} of the side {side!r}" for what in this if this[what] != that[what]]


def hide_and_seek(scenario, seed, hider, rules=None):
    """Play two games in which one side makes different quiet choices, until anything could be seen.

    Returns the leaks, and for how many watches the games were compared.
    """
    rules, seeker = rules or rules_for(scenario), scenario.enemy(hider)
    games = [Match.begin(rules, scenario, seed) for _ in range(2)]
    while not games[0].outcome:
        if games[0].decision.side == seeker:
            action = RandomPlayer(seed + games[0].position.state.turn).choose(_stepless(games[0].view()))
            for game in games:
                game.play(action)
        else:
            for number, game in enumerate(games):
                _hide(game, seed + number, hider)
        if any(_could_be_seen(game.position, hider) for game in games):
            break
        if leaks := _differences(*games, seeker):
            return leaks, games[0].position.state.turn
    return [], games[0].position.state.turn


def _stepless(view):
    view.step = sum(band.has_moved for band in view.state.horde.bands) if view.state.horde else 0
    return view


def _hide(game, seed, hider):
    """The Company creeps or rests. The Shadow musters and roams in one game, and nothing in the other."""
    scenario, turn = game.scenario, game.position.state.turn
    while game.whose_turn == (turn, hider) and not _could_be_seen(game.position, hider):
        view = game.view()
        if hider == scenario.company:
            quiet = [
                do.Rest(),
                *(action for action in view.actions("company") if isinstance(action, do.Creep)),
            ]
            game.play(quiet[draw(len(quiet), seed, turn)])
        elif seed % 2:
            musters = [action for action in view.actions() if isinstance(action, do.Muster)]
            game.play(musters[draw(len(musters), seed, turn)] if musters else RandomPlayer(seed).choose(view))
        else:
            game.play(do.EndWatch())


def _could_be_seen(position, hider):
    scenario, state = position.scenario, position.state
    near = scenario.ground.within(state.party.hex, OUT_OF_SIGHT)
    sites = [scenario.site[name] for name in state.party.visited]
    if hider == scenario.company:
        is_betrayed = any(site.enter or {"watched", "echoing"} & set(site.traits) for site in sites)
        is_betrayed |= state.shown_in > 0
    else:
        is_betrayed = any(h and h.gain.survey for site in sites for h in (site.enter, site.search))
    return is_betrayed or any(band.hex in near for band in state.horde.bands)


class MapFighter:
    """Follows the captain on the map, so that the sides meet. It fights at random, on a map when it can."""

    def __init__(self, seed):
        self.captain, self.random = computer("captain", seed), RandomPlayer(seed)

    def choose(self, view):
        if view.position.inner:
            return self.random.choose(view)
        on_map = do.GiveBattle(on_map=True)
        return self.captain.choose(view) if view.why_not(on_map) else on_map
