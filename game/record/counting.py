"""Decides which games count, and enters each in the record once."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import cast

from msgspec.structs import replace

from game.ai.levels import HUMAN, LEVELS
from game.files import BadFile
from game.record import runs
from game.record.subject import Subject
from game.rules.feats import DEGREE_RANKS
from game.rules.registry import find
from game.rules.rule_set import Outcome
from game.saves.format import HUMANS, SavedGame, new_game
from game.saves.record_entry import Entry
from game.saves.record_file import Duel, Level, PlayerRecord, Result, change_record

NO_NAMES = ("", "")


def entered(
    game: SavedGame,
    subject: Subject,
    names: tuple[str, str] = NO_NAMES,
    handicaps: tuple[int, int] = (0, 0),
    *,
    is_as_written: bool = True,
) -> SavedGame:
    """A new game, entered for the record if its players can be."""
    entry = Entry(
        game=game.id,
        subject=subject.id,
        sides=subject.sides,
        players=game.players,
        names=names if game.players == HUMANS else NO_NAMES,
        handicaps=handicaps,
        marks=() if is_as_written else ("chosen",),
        feats=subject.feats,
    )
    return _begun(game, entry)


def rematch(game: SavedGame) -> SavedGame:
    """The same scenario with new dice, and the players and their names on the other sides."""
    first, second = game.players
    again, entry = new_game(game.match.opening.scenario, players=(second, first)), game.entry
    if entry is None or entry.run:
        return again
    names = entry.names[::-1] if again.players == HUMANS else NO_NAMES
    marks = tuple(mark for mark in entry.marks if mark == "chosen")
    return _begun(again, replace(entry, game=again.id, players=again.players, names=names, marks=marks))


def _begun(game: SavedGame, entry: Entry) -> SavedGame:
    """Only a game that this record saw begin can count in it, so a friend's save never does."""
    if not (is_duel(entry) or lone_seat(entry.players) is not None):
        return game
    with suppress(BadFile):  # the autosave reports a folder that cannot be written to
        change_record(lambda record: replace(record, begun=(*record.begun, entry.game)))
    return game._replace(entry=entry)


def lone_seat(players: tuple[str, str]) -> int | None:
    """The seat of the person, if one plays against a level of the computer."""
    return next((seat for seat in (0, 1) if players[seat] == HUMAN and players[1 - seat] in LEVELS), None)


def is_duel(entry: Entry) -> bool:
    first, second = entry.names
    return entry.players == HUMANS and bool(first and second) and first.casefold() != second.casefold()


def why_uncounted(entry: Entry) -> str:
    """Why a game that was entered can no longer count, if it cannot."""
    if "players" in entry.marks:
        return "its players were changed"
    if "delegated" in entry.marks and is_duel(entry):
        return "a part of it was left to the computer"
    return ""


def count(game: SavedGame) -> PlayerRecord:
    """Enter a finished game, unless some line of it has been entered already. Returns the record."""
    return change_record(partial(_with_game, game))


def _with_game(game: SavedGame, record: PlayerRecord) -> PlayerRecord:
    entry, outcome = game.entry, game.match.outcome
    if not (entry and outcome) or why_uncounted(entry):
        return record
    if (run := record.run) and run.game == entry.game:
        scenario, carry_over = (
            game.match.scenario,
            find("rules", game.match.rules.name, "nesting:INNER_GAME").carry_over,
        )
        grade, lost = (
            grade_of(outcome, scenario.sides[run.seat].id),
            {*carry_over.lost(game.match.position.state)},
        )
        return runs.with_run(record, runs.after_siege(run, grade, lost))
    if entry.game not in record.begun:
        return record
    record = replace(record, begun=tuple(id for id in record.begun if id != entry.game))
    if (seat := lone_seat(entry.players)) is not None:
        return replace(record, results=(*record.results, result_of(game, entry, outcome, seat)))
    return replace(record, duels=(*record.duels, duel_of(game, entry, outcome))) if is_duel(entry) else record


def grade_of(outcome: Outcome, side: str) -> int:
    """From −3 for a decisive defeat to 3 for a decisive victory. To give up is the worst of defeats."""
    if outcome.winner is None:
        return 0
    rank = DEGREE_RANKS.get(outcome.degree, 1)
    return rank if outcome.winner == side else -3 if outcome.degree == "conceded" else -rank


def result_of(game: SavedGame, entry: Entry, outcome: Outcome, seat: int) -> Result:
    """A handicap on the person's own side only makes the game harder, so it leaves no mark."""
    position, story = game.match.position, game.match.rules.story_rules
    scenario, marks = (
        position.scenario,
        (entry.marked("handicap") if entry.handicaps[1 - seat] else entry).marks,
    )
    side = scenario.sides[seat]
    has_pieces = any(piece.side == side.id for piece in story.pieces(scenario))
    done = (feat.id for feat in entry.feats if feat.seat == seat and feat.is_done(position))
    return Result(
        game=entry.game,
        day=date.today(),
        subject=entry.subject,
        title=scenario.title,
        side=entry.sides[seat],
        side_name=side.name,
        level=cast(Level, entry.players[1 - seat]),
        grade=grade_of(outcome, side.id),
        turn=position.state.turn,
        losses=story.losses(position, side.id) if has_pieces else None,
        marks=marks,
        feats=() if marks else tuple(done),
    )


def duel_of(game: SavedGame, entry: Entry, outcome: Outcome) -> Duel:
    scenario = game.match.scenario
    duel = Duel(game=entry.game, day=date.today(), title=scenario.title, names=entry.names)
    return replace(duel, winner=scenario.seat(outcome.winner)) if outcome.winner else duel
