"""N queens, a row at a time. A choice is a column.

The three states walk the same tree, and differ in how they know that a square is attacked.
"""

from typing import Any, NamedTuple

from ..problems.errors import OutOfReach
from .backtracker import NONE, Backtracker, ladder, rule
from .primitives import WORD, Array, ints, lowest_bit, zeros


class Board(NamedTuple):
    """n; columns[row], the column of the queen in each row below `depth`."""

    n: int
    columns: Array


def next_column(s: Any, row: int, last: int) -> int:
    return last + 1 if last + 1 < s.n else NONE


def place(s: Board, row: int, column: int) -> None:
    s.columns[row] = column


def is_attacked(s: Board, row: int, column: int) -> bool:
    for earlier in range(row):
        shift = abs(s.columns[earlier] - column)
        if shift == 0 or shift == row - earlier:
            return True
    return False


def is_peaceful(s: Board, depth: int) -> bool:
    for row in range(depth):  # noqa: SIM110 (Numba does not compile all() of a generator.)
        if is_attacked(s, row, s.columns[row]):
            return False
    return True


@rule("solutions")
def attacked(s: Board, row: int, column: int, target: int) -> bool:
    """A queen in an earlier row attacks the square, and always will."""
    return is_attacked(s, row, column)


class Flags(NamedTuple):
    """n; columns[row]; and 1 where free: column[c], rising[r + c], falling[r - c + n]."""

    n: int
    columns: Array
    column: Array
    rising: Array
    falling: Array


def start_flags(n: int) -> Flags:
    return Flags(n, zeros(n), ints([1] * n), ints([1] * 2 * n), ints([1] * 2 * n))


def occupy(s: Flags, row: int, column: int) -> None:
    s.columns[row] = column
    s.column[column] = s.rising[row + column] = s.falling[row - column + s.n] = 0


def release(s: Flags, row: int, column: int) -> None:
    s.column[column] = s.rising[row + column] = s.falling[row - column + s.n] = 1


@rule("solutions", required=True)
def taken(s: Flags, row: int, column: int, target: int) -> bool:
    """The square's column or one of its diagonals holds a queen already."""
    return not (s.column[column] and s.rising[row + column] and s.falling[row - column + s.n])


class Masks(NamedTuple):
    """n; columns[row]; and for each row, the squares in it as bits: free[row], and those attacked
    from straight above, above[row], and along the diagonals, left[row] and right[row]."""

    n: int
    columns: Array
    free: Array
    above: Array
    left: Array
    right: Array


def start_masks(n: int) -> Masks:
    if n >= WORD:
        raise OutOfReach(f"a bit mask holds {WORD - 1} columns: use the strategy flags")
    return Masks(n, zeros(n), ints([(1 << n) - 1] * (n + 1)), *zeros(3, n + 1))


def next_free(s: Masks, row: int, last: int) -> int:
    untried = s.free[row] & (-1 << (last + 1))
    return lowest_bit(untried) if untried else NONE


def cover(s: Masks, row: int, column: int) -> None:
    queen, squares = 1 << column, (1 << s.n) - 1
    above = s.above[row] | queen
    left = (s.left[row] | queen) >> 1
    right = (s.right[row] | queen) << 1
    s.columns[row] = column
    s.above[row + 1], s.left[row + 1], s.right[row + 1] = above, left, right
    s.free[row + 1] = squares & ~(above | left | right)


@rule("symmetry")
def mirror(s: Any, row: int, column: int, target: int) -> bool:
    """The first queen off the middle column stands on the left; mirroring gives the rest."""
    deciding = row == 0 or (row == 1 and 2 * s.columns[0] + 1 == s.n)
    return deciding and 2 * column + 1 > s.n


COMMON: dict[str, Any] = {
    "height": lambda s: s.n,
    "is_complete": lambda s, depth: depth == s.n,
    "solution": lambda s, depth: s.columns,
    "mirror": (mirror, lambda s, rows: s.n - 1 - rows),
    "describe": lambda s, row, column, case: f"column {column}",
}
scanning = Backtracker(
    start=lambda n: Board(n, zeros(n)),
    next_choice=next_column,
    do=place,
    accepts=is_peaceful,
    rules=[attacked, mirror],
    **COMMON,
)
flagging = Backtracker(
    start=start_flags,
    next_choice=next_column,
    do=occupy,
    undo=release,
    rules=[taken, mirror],
    **COMMON,
)
masking = Backtracker(start=start_masks, next_choice=next_free, do=cover, rules=[mirror], **COMMON)

strategies = [
    *ladder(scanning, ("brute", [], 8), ("scan", ["attacked"], 13)),
    *ladder(flagging, ("flags", [], 14)),
    *ladder(masking, ("bits", [], 15), ("mirror", ["mirror"], None)),
]
