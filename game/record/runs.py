"""A run's progress. It is kept in the record, so that one write both counts a siege and climbs the ladder."""

import secrets
from collections.abc import Collection, Mapping
from datetime import date

from msgspec.structs import replace

from game.files import BadFile
from game.rules.board import mid_sentence
from game.rules.text import counted
from game.saves import save_folder
from game.saves.format import SavedGame, read_game
from game.saves.record_entry import Entry
from game.saves.record_file import (
    RECORD,
    RUN_LENGTH,
    Level,
    PlayerRecord,
    Run,
    Seat,
    Siege,
    Soldier,
    change_record,
)

ROLES = ("Besieging", "Defending")  # by seat


def new_run(people: str, name: str, seat: Seat, level: Level, seed: int | None = None) -> Run:
    seed = secrets.randbits(32) if seed is None else seed
    return Run(
        id=secrets.token_hex(4), day=date.today(), seed=seed, people=people, name=name, seat=seat, level=level
    )


def store(before: Run | None, after: Run) -> Run:
    """Put `after` in place of the run in hand, unless another copy of the game has changed that."""

    def change(record: PlayerRecord) -> PlayerRecord:
        if record.run != before:
            problem = (
                "has been changed, perhaps by another copy of the game. The page shows the run as it is now."
            )
            raise BadFile(RECORD.path, problem)
        return with_run(record, after)

    change_record(change)
    return after


def with_run(record: PlayerRecord, run: Run) -> PlayerRecord:
    return replace(record, runs=(*(other for other in record.runs if other.id != run.id), run))


def with_army(run: Run, army: Mapping[str, int]) -> Run:
    return replace(run, army=dict(army), game=None, title="", fielded={})


def given_up(run: Run) -> Run:
    return replace(with_army(run, {}), is_given_up=True, day=date.today())


def begin_siege(run: Run, game: SavedGame, fielded: dict[str, Soldier]) -> SavedGame:
    """A siege that is begun again with the same army keeps its id, so an earlier save of it still counts."""
    id, scenario = run.game if run.game and run.fielded == fielded else game.id, game.match.scenario
    store(run, replace(run, game=id, title=scenario.title, fielded=fielded))
    sides = scenario.sides[0].id, scenario.sides[1].id
    entry = Entry(game=id, subject=scenario.id, sides=sides, players=game.players, run=run.id)
    return game._replace(id=id, entry=entry)


def saved_siege(run: Run) -> SavedGame | None:
    """The newest save of the siege in hand that can still count. Only those with its title are opened."""
    slots = save_folder.slots() if run.game else []
    for slot in (slot for slot in slots if slot.about and slot.about.title == run.title):
        try:
            game = read_game(slot.path)
        except BadFile:
            continue
        if (
            (entry := game.entry)
            and entry.game == run.game
            and entry.players == game.players
            and not entry.marks
        ):
            return game
    return None


def after_siege(run: Run, grade: int, lost: Collection[str]) -> Run:
    """`lost` holds the ids of units. Anything but a win ends the run."""
    assert run.game
    fallen = tuple(soldier.kind for id, soldier in run.fielded.items() if id in lost)
    veterans = tuple(Soldier(one.kind, one.sieges + 1) for id, one in run.fielded.items() if id not in lost)
    siege = Siege(game=run.game, title=run.title, grade=grade, fallen=fallen, survivors=len(veterans))
    return replace(with_army(run, {}), sieges=(*run.sieges, siege), veterans=veterans, day=date.today())


def who(run: Run) -> str:
    return f"{ROLES[run.seat]} as {mid_sentence(run.name)}, against the {run.level}"


def verdict(run: Run) -> str:
    """How it ended, or where it stands."""
    if run.wins == RUN_LENGTH:
        through = sum(soldier.sieges == RUN_LENGTH for soldier in run.veterans)
        return f"{counted(through, 'counter') if through else 'Nobody'} came through them all"
    if run.is_given_up:
        return f"Given up at siege {run.wins + 1}"
    if run.is_over:
        last = run.sieges[-1]
        return f"{'Lost' if last.grade else 'Ended by a draw'} in {mid_sentence(last.title)}"
    return f"Siege {run.wins + 1} is {'being fought' if run.game else 'next'}"
