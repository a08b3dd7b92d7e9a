"""A campaign played past the end of a part, which is longer than a seeded game is followed."""

from game import api


def rare_matches():
    match = api.new_game("balins-expedition", 1)
    for action in (api.Proceed(), api.Proceed(), api.GiveUpPart()):
        match.play(action)
    match.play(api.Build("Press oil for lamps"))
    match.play(api.Award("Frár", "Doorpost"))
    yield match
