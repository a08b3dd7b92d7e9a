"""Pictures from outside their map's folder. They are drawn, but stored only if the player agrees.

A stranger's map could name any picture on the computer, and a save or a pack is often sent on.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.rules.board import Board
from game.rules.hexes import Hex

T = TypeVar("T")


def outside_pictures(value: object) -> tuple[str, ...]:
    """The path of each, in a scenario and in its parts."""
    found: set[str] = set()

    def note(board: Board) -> Board:
        found.update(board.artwork.outside if board.artwork else ())
        return board

    with_boards(value, note)
    return tuple(sorted(found))


def agreed(value: T) -> T:
    """With its outside pictures made its own, so that they are stored."""

    def own(board: Board) -> Board:
        artwork = board.artwork
        return replace(board, artwork=replace(artwork, outside=())) if artwork and artwork.outside else board

    return with_boards(value, own)


def withheld(value: T) -> T:
    """Without the artwork of any map that has an outside picture, so that the game paints that map."""
    return with_boards(
        value,
        lambda board: replace(board, artwork=None) if board.artwork and board.artwork.outside else board,
    )


def with_boards(value: T, change: Callable[[Board], Board]) -> T:
    """A stored value with each board in it changed, however deep. What holds no change is not copied."""

    def visit(old: Any) -> Any:
        if isinstance(old, Board):
            return change(old)
        if isinstance(old, Struct):
            fields = zip(old.__struct_fields__, astuple(old), strict=True)
            changed = {name: new for name, field in fields if (new := visit(field)) is not field}
            return replace(old, **changed) if changed else old
        if isinstance(old, dict):
            entries = {key: new for key, entry in old.items() if (new := visit(entry)) is not entry}
            return old | entries if entries else old
        if isinstance(old, tuple | list) and not isinstance(old, Hex):
            items = [*map(visit, old)]
            if any(new is not item for new, item in zip(items, old, strict=True)):
                return getattr(old, "_make", type(old))(items)
        return old

    result: T = visit(value)
    return result
