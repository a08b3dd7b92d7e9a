"""What the ending says of the record."""

from typing import NamedTuple

from msgspec.structs import replace

from game.ai.levels import LEVELS
from game.files import BadFile
from game.record import counting, runs
from game.record.bests import best, feat_levels, figures, grade_words, mark_words
from game.record.tally import tally
from game.rules.text import counted, listed
from game.saves.format import SavedGame
from game.saves.record_entry import Entry
from game.saves.record_file import RECORD, RUN_LENGTH, Result, Run

_ANOTHER_ENDING = "The record keeps the first ending of this game, and not this one."


class News(NamedTuple):
    text: str
    is_great: bool = False


def news_of(game: SavedGame) -> News | None:
    """Counts a finished game, if that is yet to be done. The news is the same whenever it is asked for."""
    entry, outcome = game.entry, game.match.outcome
    if not (entry and outcome):
        return None
    if why := counting.why_uncounted(entry):
        return News(f"This game is not in the record, since {why}.")
    try:
        RECORD.read()
        record = counting.count(game)
    except BadFile as fault:
        return News(f"This game is not in the record: {RECORD.path.name} {fault.problem}")
    seat = counting.lone_seat(entry.players)
    for run in (run for run in record.runs if run.id == entry.run):
        return _of_run(run, entry.game, counting.grade_of(outcome, game.match.scenario.sides[run.seat].id))
    for index, result in enumerate(record.results):
        if result.game == entry.game and seat is not None:
            if replace(counting.result_of(game, entry, outcome, seat), day=result.day) != result:
                return News(_ANOTHER_ENDING)
            return _against_computer(result, record.results[:index], entry, game.match.rules.turn_word)
    for index, duel in enumerate(record.duels):
        if duel.game == entry.game:
            if duel.winner != counting.duel_of(game, entry, outcome).winner:
                return News(_ANOTHER_ENDING)
            return News(f"The tally: {tally(record.duels[: index + 1], duel.names).words}.", True)
    return News("This game is not in the record, which did not see it begin.")


def _of_run(run: Run, game: str, grade: int) -> News:
    number, siege = next(((n, one) for n, one in enumerate(run.sieges, 1) if one.game == game), (0, None))
    if siege is None:
        return News("This siege is no longer a part of your run.")
    if siege.grade != grade:
        return News(_ANOTHER_ENDING)
    if grade <= 0:
        return News(f"The run is over, with {number - 1} of its {RUN_LENGTH} sieges won.")
    if number == RUN_LENGTH:
        return News(f"The run is won, {RUN_LENGTH} sieges of {RUN_LENGTH}! {runs.verdict(run)}.", True)
    veterans = counted(siege.survivors, "veteran")
    return News(f"Siege {number} of {RUN_LENGTH} is won, and you go on with {veterans}.", True)


def _against_computer(result: Result, earlier: tuple[Result, ...], entry: Entry, turn_word: str) -> News:
    top = best((*earlier, result), result.subject, result.side, result.level) or result
    what = f"{grade_words(top.grade)} ({mark_words(top) or figures(top, turn_word)})"
    lead = "A new best" if top is result and top.grade > 0 else "Your best so far"
    words = f"{lead} against the {result.level}: a {what}."
    known, rank = feat_levels(earlier, result.subject), LEVELS.index(result.level)
    is_new = [id for id in result.feats if id not in known or LEVELS.index(known[id]) < rank]
    if titles := [f"“{feat.title}”" for feat in entry.feats if feat.id in is_new]:
        words = f"{'Feats' if titles[1:] else 'A feat'}: {listed(titles)}!  {words}"
    elif result.marks and result.grade > 0 and entry.feats:
        words += " Feats need the scenario as written, played unaided."
    return News(words, bool(titles) or (top is result and top.grade > 0))
