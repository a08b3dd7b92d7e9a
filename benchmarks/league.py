"""A league of battle players with one idea each, to show that no one trick wins a scenario.

Each plays 30 games against the captain, and 200 if it then seems to do better than the captain does
in its seat: 80 in Minas Tirith, where games are long. The three that do best also play the general.
"""

from functools import partial

from league_table import Entrant, league_table
from one_idea_players import IDEAS, OneIdeaPlayer
from reporting import Options, Table, main

CLOSER_LOOK = 200
SHORTER_LOOKS = {"minas-tirith": 80}


def league(options: Options) -> Table:
    entrants = [
        Entrant(idea.scenario, idea.side, idea.words, partial(OneIdeaPlayer, number))
        for number, idea in enumerate(IDEAS)
    ]
    return league_table(entrants, lambda id: SHORTER_LOOKS.get(id, CLOSER_LOOK), options)


if __name__ == "__main__":
    main(__doc__, league)
