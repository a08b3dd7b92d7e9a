"""A campaign played past the end of a part, which is longer than a seeded game is followed."""

from game import api


def rare_matches():
    match, player = api.new_game("balins-expedition", 1), api.computer("recruit", 1)
    while match.position.state.turn == 1:
        match.play(player.choose(match.view()))
    yield match
