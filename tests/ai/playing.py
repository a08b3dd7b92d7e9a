"""Has computer players play a game, for the tests."""

from game.ai.levels import computer

MOST_ACTIONS = 3000


def play(match, names, seed, *, is_forgetful=False, turns=99):
    """`Match.play` refuses anything illegal. A forgetful player is made afresh for each player turn."""
    players, turn = {}, None
    while (decision := match.decision) and match.position.state.turn <= turns:
        if is_forgetful and turn != match.whose_turn:
            players, turn = {}, match.whose_turn
        name = names[match.scenario.seat(decision.side)]
        match.play(players.setdefault(decision.side, computer(name, seed)).choose(match.view()))
        assert len(match.history) < MOST_ACTIONS
    return match


def play_turn(field, seed, level="captain"):
    """Play the current player turn, and return its actions."""
    player, turn, actions = computer(level, seed), field.match.whose_turn, []
    while field.match.whose_turn == turn:
        actions.append(player.choose(field.match.view()))
        field.match.play(actions[-1])
    return actions
