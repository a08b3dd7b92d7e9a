"""A league of skirmish players with one idea each, and what happens in the two fights in Moria.

Each player of the league has 30 games against the captain, and 100 if it then seems to do better than the
captain does in its seat. The three that do best also play the general.
"""

from functools import partial
from statistics import mean
from typing import NamedTuple

import one_idea_skirmishers as ideas
from games import CAPTAINS, for_each_seed, play, replay
from league_table import Entrant, league_table
from reporting import Options, Table, main, share

from game.ai.skirmish.plans import Tactic
from game.content.scenarios import load_scenario
from game.rules.rule_set import Scenario
from game.rules.skirmish.events import Loosed, Struck
from game.rules.skirmish.facing import engagers

GAMES = 100
IN_MORIA = ("mazarbul", "durins-bridge")
HOBBITS = ("Frodo", "Sam", "Merry", "Pippin")


def _entrants(
    scenarios: tuple[str, ...],
    sides: tuple[str, ...],
    idea: str,
    tactic: Tactic | None,
    steer: ideas.Steering,
) -> list[Entrant]:
    player = partial(ideas.OneIdeaSkirmisher, tactic, steer)
    return [Entrant(scenario, side, idea, player) for scenario in scenarios for side in sides]


_COMPANY, _ORCS, _BANDS = (IN_MORIA, ("company",)), (IN_MORIA, ("orcs",)), (("arena",), ("west", "east"))
ENTRANTS = [
    *_entrants(*_COMPANY, "run for the exit", "run", ideas.run_for_the_exit),
    *_entrants(*_COMPANY, "stand fast, then run", None, ideas.stand_fast),
    *_entrants(*_COMPANY, "fight to the end", "attack", ideas.as_planned),
    *_entrants(("mazarbul",), ("company",), "stop the cracks with hobbits", None, ideas.stop_the_cracks),
    *_entrants(*_ORCS, "hunt the weakest", "hunt", ideas.hunt_the_weakest),
    *_entrants(*_ORCS, "hunt the Ring-bearer", "hunt", ideas.hunt_the_ring),
    *_entrants(*_ORCS, "go for the nearest", "attack", ideas.as_planned),
    *_entrants(*_ORCS, "crowd the exit", "attack", ideas.crowd_the_exit),
    *_entrants(*_BANDS, "hunt the weakest", "hunt", ideas.hunt_the_weakest),
    *_entrants(*_BANDS, "hunt the wizard", "hunt", ideas.hunt_the_wizard),
    *_entrants(*_BANDS, "stand fast", None, ideas.stand_fast),
]


def league(options: Options) -> Table:
    return league_table(sorted(ENTRANTS, key=lambda entrant: entrant[:2]), lambda _: GAMES, options)


class Account(NamedTuple):
    """Of one game."""

    empty_turns: list[bool]  # for each turn but the last, whether nobody struck or shot
    hobbits_attacks: int
    is_terror_faced: bool
    is_bridge_broken: bool


def in_moria(options: Options) -> Table:
    yield (
        "scenario",
        "games",
        "turns",
        "turns with no attack",
        "attacks by hobbits",
        "Gandalf engages the Balrog",
        "the bridge is broken",
    )
    for id in options.scenarios or IN_MORIA:
        scenario = load_scenario(id)
        games = for_each_seed(partial(_account, scenario), options.seeds(GAMES), options.jobs)
        faced, broken = [game.is_terror_faced for game in games], [game.is_bridge_broken for game in games]
        yield (
            id,
            str(len(games)),
            f"{1 + mean(len(game.empty_turns) for game in games):.1f}",
            share(is_empty for game in games for is_empty in game.empty_turns),
            f"{mean(game.hobbits_attacks for game in games):.1f}",
            *(share(found) if any(faced) else "" for found in (faced, broken)),
        )


def _account(scenario: Scenario, seed: int) -> Account:
    match, busy, attacks, is_faced = play(scenario, CAPTAINS, seed), set(), 0, False
    for skirmish, event in replay(match):
        if isinstance(event, Struck | Loosed):
            busy.add(skirmish.state.turn)
            attacks += skirmish[event.figure].name in HOBBITS
            terrors = (figure for figure in skirmish.state.figures.values() if figure.is_terror)
            is_faced |= any(engagers(skirmish, terror) for terror in terrors)
    state = match.position.state
    return Account([turn not in busy for turn in range(1, state.turn)], attacks, is_faced, bool(state.broken))


if __name__ == "__main__":
    main(__doc__, league, in_moria)
