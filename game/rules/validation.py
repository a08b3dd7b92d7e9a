"""Checks that apply to every rule set's stored games, so that a bad file is refused before play."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple

from game.rules.board import BRIGHTEST_LIGHT, GREATEST_HEIGHT, OFF_MAP, Board
from game.rules.emblems import MOST_EMBLEM_BYTES, MOST_EMBLEMS
from game.rules.hexes import Hex, neighbours
from game.rules.rule_set import Event, Outcome, Scenario
from game.rules.story_entries import DRAW
from game.rules.terrains import MASONRY, MOST_OWN_TERRAINS, definition_faults

MOST_HEXES_ACROSS = 400
LARGEST_NUMBER = 10**10
LONGEST_TEXT = 10_000
DEEPEST = 32
MOST_STORY_EVENTS = 500


def faults(*stored: object) -> Iterator[str]:
    """What is impossible in a game's scenario, states and events, and in any game inside them.

    Later checks rely on the earlier, so take only the first.
    """
    records: list[Struct] = []
    yield from _size_faults(list(stored), records)
    scenarios = [record for record in records if isinstance(record, Scenario)]
    for board in dict.fromkeys(record for record in records if isinstance(record, Board)):
        yield from _board_faults(board)
    for first, second in (scenario.sides for scenario in scenarios):
        if not first.id or not second.id or first.id == second.id:
            yield "its two sides do not each have an id of their own"
    for scenario in scenarios:
        yield from _story_faults(scenario)
        if len(scenario.emblems) > MOST_EMBLEMS or any(
            len(one) > MOST_EMBLEM_BYTES for one in scenario.emblems
        ):
            yield f"it has more than {MOST_EMBLEMS} emblems, or one of more than {MOST_EMBLEM_BYTES:,} bytes"
    sides = {side.id for scenario in scenarios for side in scenario.sides}
    named = [record.winner for record in records if isinstance(record, Outcome)]
    named += [getattr(record, "side", None) for record in records if isinstance(record, Event)]
    yield from (f"there is no side called {side!r}" for side in named if side and side not in sides)


def out_of_range(what: str, record: object, **ranges: tuple[int, int]) -> Iterator[str]:
    """Each of a record's fields that is not between its least and its most."""
    for field, (least, most) in ranges.items():
        value = getattr(record, field)
        if value is not None and not least <= value <= most:
            yield f"{what} has {value} for `{field}`, which runs from {least} to {most:,}"


def off_map(what: str, hexes: Iterable[Hex], board: Board) -> Iterator[str]:
    outside = (hex for hex in hexes if hex.surface not in board.terrain)
    return (f"{what} is off the map, at {board.name(hex)}" for hex in outside)


def _story_faults(scenario: Scenario) -> Iterator[str]:
    """Pieces are not looked for, since a handicap or a campaign may have left out any of them."""
    story, epilogues = scenario.story, scenario.epilogues
    if max(len(story), len(epilogues)) > MOST_STORY_EVENTS:
        yield f"it has more than {MOST_STORY_EVENTS} story events or epilogues"
    if len(scenario.story_by_id) < len(story) or not all(entry.id and entry.title for entry in story):
        yield "its story events do not each have a title and an id of their own"
    ids = [id for entry in story for id in (entry.after, entry.unless) if id]
    ids += [id for epilogue in epilogues for id in (*epilogue.told, *epilogue.untold)]
    yield from (f"there is no story event called {id!r}" for id in ids if id not in scenario.story_by_id)
    winners = [*(entry.ends for entry in story), *(epilogue.winner for epilogue in epilogues)]
    named = [side for entry in story for side in (entry.side, entry.known_to)]
    named += [entry.points.side for entry in story if entry.points]
    named += [side for side in winners if side != DRAW]
    sides = ["", *(side.id for side in scenario.sides)]
    yield from (f"there is no side called {side!r}" for side in named if side not in sides)
    if any(entry.trigger == "losses" and not entry.side for entry in story):
        yield "a story event does not say whose losses it counts"


def _size_faults(values: list[object], records: list[Struct]) -> Iterator[str]:
    """Check sizes and nesting breadth first, adding each record that is met to `records`."""
    for _ in range(DEEPEST):
        inside: list[object] = []
        for value in values:
            if isinstance(value, int):
                if abs(value) > LARGEST_NUMBER:
                    yield f"it has a number beyond {LARGEST_NUMBER:,}"
            elif isinstance(value, str):
                if len(value) > LONGEST_TEXT:
                    yield f"it has a text of more than {LONGEST_TEXT:,} letters"
            elif isinstance(value, Hex):
                if max(map(abs, value)) > 2 * MOST_HEXES_ACROSS:
                    yield "it has a hex that is far off the map"
            elif isinstance(value, tuple | list | frozenset):
                inside += value
            elif isinstance(value, dict):
                inside += (*value, *value.values())
            elif isinstance(value, Struct):
                records.append(value)
                inside += astuple(value)
        values = inside
    if values:
        yield f"it is nested more than {DEEPEST} deep"


def _board_faults(board: Board) -> Iterator[str]:
    if max([len(board.rows), *(len(row.split()) for row in board.rows[:1])]) > MOST_HEXES_ACROSS:
        yield f"its map is more than {MOST_HEXES_ACROSS} hexes across"
    rows = [row.split() for row in board.rows]
    if len({len(row) for row in rows}) > 1:
        yield "the rows of its map are not all of one length"
    own = board.own_terrains
    if len(own) > MOST_OWN_TERRAINS or len({terrain.name for terrain in own}) < len(own):
        yield f"its map defines a terrain twice, or more than {MOST_OWN_TERRAINS}"
    for terrain in own:
        yield from (f"the terrain {terrain.name!r} {cause}" for cause, _ in definition_faults(terrain))
    for name in sorted({name for row in rows for name in row} - {*board.kinds, OFF_MAP}):
        yield f"there is no terrain called {name!r}"
    if rows and not board.terrain:
        yield "its map has no hexes"
    for side in board.hexsides:
        outer, inner = side.between
        what = f"the {side.kind} between {board.name(outer)} and {board.name(inner)}"
        if outer not in board.terrain or inner not in board.terrain:
            yield f"{what} is off the map"
        if inner not in neighbours(outer):
            yield f"{what} joins hexes that do not touch"
        if side.kind in ("parapet", "gate") and board.terrain[inner] not in MASONRY:
            yield f"{what} has no wall behind it"
    for place in board.places:
        if place.hex not in board.terrain:
            yield f"the place {place.name!r} is off the map"
        yield from out_of_range(f"the place {place.name!r}", place, light=(0, BRIGHTEST_LIGHT))
    for area in board.areas:
        if not area.hexes or any(hex not in board.terrain for hex in area.hexes):
            yield f"the area {area.name!r} is not on the map"
        yield from out_of_range(f"the area {area.name!r}", area, height=(0, GREATEST_HEIGHT))
    for label in board.labels:
        if label.size not in (1, 2, 3) or max(map(abs, (*label.shift, label.angle))) > 360:
            yield f"the label {label.text!r} cannot be lettered at its size, shift and angle"
