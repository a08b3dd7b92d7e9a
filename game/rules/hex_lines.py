"""Traces straight lines across hexes for line of sight, in integer arithmetic."""

from functools import cache

from game.rules.hexes import DIRECTIONS, Hex

# Corner i lies between directions i and i + 1, in thirds of a step.
_CORNERS = tuple(
    (q + next_q, r + next_r)
    for (q, r), (next_q, next_r) in zip(DIRECTIONS, DIRECTIONS[1:] + DIRECTIONS[:1], strict=True)
)


def trace(start: Hex, end: Hex) -> list[list[Hex]]:
    """The hexes under a line from centre to centre, traced with a tiny nudge to each side.

    Each hex shares the side that the line crosses with the next. Where the line touches no corner,
    both traces are the same and one is returned.

    >>> [[hex[:2] for hex in line] for line in trace(Hex(0, 0), Hex(1, 1))]
    [[(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1), (1, 1)]]
    """
    lines = _traces(end.q - start.q, end.r - start.r)
    return [[Hex(start.q + q, start.r + r) for q, r in line] for line in lines]


def bearing(start: Hex, end: Hex) -> int:
    """The index of the direction that points most nearly from one hex to another.

    >>> bearing(Hex(0, 0), Hex(-5, 1))
    3
    """
    return _bearing(end.q - start.q, end.r - start.r)


@cache
def _bearing(dq: int, dr: int) -> int:
    return max(range(6), key=lambda i: DIRECTIONS[i][0] * (2 * dq + dr) + DIRECTIONS[i][1] * (2 * dr + dq))


@cache
def _traces(dq: int, dr: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    return tuple(dict.fromkeys(_walk(dq, dr, nudge) for nudge in (1, -1)))


def _walk(dq: int, dr: int, nudge: int) -> tuple[tuple[int, int], ...]:
    q = r = 0
    line = [(q, r)]
    while (q, r) != (dq, dr):
        # The line leaves by the side whose two corners lie on opposite sides of it.
        beyond = [2 * (dq * (3 * r + cr) - dr * (3 * q + cq)) + nudge > 0 for cq, cr in _CORNERS]
        step_q, step_r = next(DIRECTIONS[i] for i in range(6) if beyond[i] and not beyond[i - 1])
        q, r = q + step_q, r + step_r
        line.append((q, r))
    return tuple(line)
