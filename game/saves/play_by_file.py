"""Play by file: the save that one person sends, and the game that the other makes of it."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from game.files import BadFile, home
from game.rules.match import Match
from game.rules.nesting import nested_positions
from game.rules.rule_set import Side, apply_events
from game.saves import save_folder
from game.saves.format import ELSEWHERE, HUMANS, FileExchange, SavedGame, StandIn, write_game
from game.saves.json_file import JsonFile


class DiceKey(Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    key: str = ""


_DICE_KEY = JsonFile("dice-key", DiceKey)


def dice_salt(game: SavedGame) -> str:
    """This computer's part in the dice of a game by file. No save holds it, so no opponent foresees them."""
    if ELSEWHERE not in game.players:
        return ""
    key = ""
    with suppress(BadFile):
        key = _DICE_KEY.read().key
    if not key:
        key = secrets.token_hex(16)
        with suppress(BadFile):  # the autosave reports a folder that cannot be written to
            _DICE_KEY.write(DiceKey(key=key))
    return key + game.identity


def outbox() -> Path:
    """Apart from the saves, so that neither Continue nor the Load list opens the other side's view."""
    return home() / "to-send"


def is_sent_file(game: SavedGame) -> bool:
    """Whether it is a file as it was sent, which nobody has yet opened as their own."""
    return game.post.is_sent and ELSEWHERE in game.players


def own_seat(game: SavedGame) -> int:
    """The seat that is not played elsewhere. In a sent file, that is the recipient's."""
    return 1 - game.players.index(ELSEWHERE)


def recipient(sent: SavedGame) -> Side:
    return sent.match.scenario.sides[own_seat(sent)]


def file_to_send(game: SavedGame) -> SavedGame:
    """The game as the other person is to receive it."""
    sent = _from_other_seat(game, replace(game.post, is_sent=True, number=game.post.number + 1))
    return sent._replace(name=f"File {sent.post.number}, for {recipient(sent).name}")


def received(sent: SavedGame) -> SavedGame:
    """A sent file as its recipient's own game."""
    exchange = replace(sent.post, is_sent=False, seen=len(sent.match.history))
    return sent._replace(post=exchange, is_loaded=False)


def taken_back(sent: SavedGame) -> SavedGame:
    """A sent file as its sender's own game again."""
    return _from_other_seat(sent, replace(sent.post, is_sent=False, number=sent.post.number - 1))


def path_of(sent: SavedGame) -> Path:
    """Its name tells the scenario, which game of it, the file's number and whom it is for."""
    match = sent.match
    game = f"{save_folder.slug(match.scenario.title)}-{sent.identity[:4]}"
    return outbox() / f"{game}-{sent.post.number:03}-for-{save_folder.slug(recipient(sent).name)}.json"


def send(game: SavedGame) -> Path:
    sent = file_to_send(game)
    write_game(path := path_of(sent), sent)
    return path


def last_decided(match: Match[Any], side: str) -> int:
    """How many steps had been played when a side last decided anything."""
    position, played = match.opening.copy(), 0
    for number, step in enumerate(match.history, 1):
        if match.rules.decision(position).side == side:
            played = number
        apply_events(position, step)
    return played


def without_expired_stand_ins(exchange: FileExchange, match: Match[Any]) -> FileExchange:
    """The exchange without the stand-ins whose fight or turn is over."""
    games = [*nested_positions(match.position)]

    def is_active(stand_in: StandIn) -> bool:
        is_open = stand_in.depth < len(games) and not match.outcome
        return is_open and stand_in.turn in (None, games[stand_in.depth].state.turn)

    return replace(exchange, stand_ins=tuple(filter(is_active, exchange.stand_ins)))


def _from_other_seat(game: SavedGame, exchange: FileExchange) -> SavedGame:
    first, second = (ELSEWHERE if seat == own_seat(game) else HUMANS[seat] for seat in (0, 1))
    return game._replace(players=(first, second), post=exchange, is_loaded=False)
