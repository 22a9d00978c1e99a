"""Place n queens on an n by n board so that none attacks another."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from . import dialects, limits
from .dialects import Dialect, Shape
from .fields import integer
from .formats import queens as files
from .parts import is_permutation
from .problem import Case, Instance, Problem

Columns = tuple[int, ...]


def validate(n: object) -> Instance:
    return {"n": integer("n", n, 1, limits.QUEENS)}


def check(columns: Columns, n: int) -> bool | str:
    if not is_permutation(columns, n):
        return f"it does not put one queen in each of the {n} rows and columns"
    rising = {row + column for row, column in enumerate(columns)}
    falling = {row - column for row, column in enumerate(columns)}
    return len(rising) == len(falling) == n or "two queens share a diagonal"


def symmetries(columns: Columns, n: int) -> Iterator[Columns]:
    """The four rotations and their mirror images."""
    for _ in range(4):
        columns = tuple(n - 1 - columns.index(row) for row in range(n))
        yield from (columns, columns[::-1])


def draw(case: Case, columns: Columns) -> str:
    squares = range(len(columns))
    return "\n".join(" ".join("Q" if c == column else "." for c in squares) for column in columns)


def from_pairs(raw: Any, base: int, n: int) -> Columns:
    squares = sorted(dialects.pairs(raw, base))
    return tuple(c if r == row else -1 for row, (r, c) in enumerate(squares))


def from_grid(raw: Any, n: int) -> Columns:
    """A row without just one queen gets the column -1."""
    rows = [dialects.cells(row) for row in raw]
    if {len(rows), *map(len, rows)} != {n}:
        raise ValueError("not a board")
    queens = [[c for c, mark in enumerate(row) if mark in (1, *QUEEN_MARKS)] for row in rows]
    return tuple(row[0] if len(row) == 1 else -1 for row in queens)


QUEEN_MARKS = "1QqXx♛♕"
dialect = Dialect(
    shapes=[
        *dialects.sequences("the column in each row", lambda n: n),
        *dialects.in_both_bases("(row, column) pairs", from_pairs),
        Shape(
            "a board",
            from_grid,
            lambda text, n: dialects.grids(text, n, n, f"{QUEEN_MARKS}0.-_*#·"),
        ),
    ]
)

problem = Problem(
    name="queens",
    summary="n queens on an n by n board, none attacking another",
    validate=validate,
    check=check,
    symmetries=symmetries,
    candidates=lambda n: permutations(range(n)),
    generate=lambda rng, size: {"n": size},
    tiny=lambda: ({"n": n} for n in range(1, 9)),
    smaller=lambda n: ({"n": less} for less in range(1, n)),
    size=lambda n: n,
    sizes=(4, 6, 8),
    largest=limits.QUEENS,
    edges={"smallest": lambda n: n < 4},
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=draw,
)
