"""Writes and prunes autosaves: a numbered series for each line of play, whose latest always stays."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from itertools import groupby, pairwise

import msgspec

from game.files import BadFile, home
from game.saves import save_folder
from game.saves.atomic_write import clear_temp_files
from game.saves.format import ELSEWHERE, SavedGame
from game.saves.save_folder import Slot

AUTOSAVES_PER_SERIES = 3
MOST_EARLIER_AUTOSAVES = 40


def autosave(game: SavedGame) -> None:
    """Carry on the series whose latest save this game has passed through, or else begin a new one."""
    lengths = {fingerprint: length for length, fingerprint in enumerate(_fingerprints(game))}
    present = next(reversed(lengths))
    latest = [slot.autosave_id for slot in save_folder.slots() if not slot.later]
    passed = [id for id in latest if id.fingerprint in lengths]
    if last := max(passed, key=lambda id: lengths[id.fingerprint], default=None):
        series, number = last.series, last.number + (last.fingerprint != present)
    else:
        series, number = f"autosave-{save_folder.slug(game.match.scenario.id)}-{secrets.token_hex(4)}", 1
    save_folder.write(f"{series}.{number}.{present}.json", game._replace(name=save_folder.AUTOSAVE))
    _drop_surplus()
    clear_temp_files(save_folder.folder())
    clear_temp_files(home())


def _fingerprints(game: SavedGame) -> Iterator[str]:
    """A hash of the game as it stood at its opening, and after each step."""
    match, running = game.match, blake2b(digest_size=6)
    seats_elsewhere = [player == ELSEWHERE for player in game.players]
    for part in ((game.identity, seats_elsewhere, match.scenario.id, match.opening.state), *match.history):
        running.update(msgspec.json.encode(part, order="deterministic"))
        yield running.hexdigest()


def _drop_surplus() -> None:
    """Of each series, keep the latest and the first autosave of each of the turns before it."""
    autosaves = [slot for slot in save_folder.slots() if slot.autosave_id.series]
    wanted: list[Slot] = []
    in_order = sorted(autosaves, key=lambda slot: slot.autosave_id)
    for _, series in groupby(in_order, lambda slot: slot.autosave_id.series):
        earlier = [*series][:-1]
        beginnings = earlier[:1] + [
            slot for before, slot in pairwise(earlier) if _status(slot) != _status(before)
        ]
        wanted += beginnings[1 - AUTOSAVES_PER_SERIES :]
    kept = sorted(wanted, key=autosaves.index)[:MOST_EARLIER_AUTOSAVES]
    for slot in autosaves:
        if slot.later and slot not in kept:
            with suppress(BadFile):
                save_folder.delete(slot.path)


def _status(slot: Slot) -> str:
    return slot.about.status if slot.about else ""
