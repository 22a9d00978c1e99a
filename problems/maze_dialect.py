"""How people's maze solvers take a maze and give a path."""

import re
from itertools import accumulate
from typing import Any

from .dialects import Dialect, Parameter, Shape, cells, grids, in_both_bases, pairs

Cell = tuple[int, int]
Grid = list[list[int]]

COMPASS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
COMPASS |= dict(zip("NSWE", list(COMPASS.values()), strict=True))


def from_moves(raw: Any, grid: Grid, start: list[int], goal: list[int]) -> tuple[Cell, ...]:
    """From a string of letters, or a list of letters or words."""
    steps = (COMPASS[move[0].upper()] for move in raw)
    first = (start[0], start[1])
    return tuple(accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=first))


def scan_moves(text: str, grid: Grid, start: list[int], goal: list[int]) -> list[str]:
    found = re.findall(r"\b(?:[UDLR]+|[NSEW]+)\b", text)
    return found or [""] * (
        start == goal and not grid[start[0]][start[1]] and "no" not in text.lower()
    )


def from_mask(raw: Any, grid: Grid, start: list[int], goal: list[int]) -> tuple[Cell, ...]:
    """A path through just the marked cells, or else those cells as they come."""
    rows = [cells(row) for row in raw]
    if len(rows) != len(grid) or {len(row) for row in rows} != {len(grid[0])}:
        raise ValueError("not a mask")
    ones = [1, "1"] if all(mark in (0, 1, "0", "1") for row in rows for mark in row) else []
    marks = ones or [2, *"2*+oxSG"]
    marked = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks}
    walks: list[tuple[Cell, ...]] = [((start[0], start[1]),)] if tuple(start) in marked else []
    while walks:
        walk = walks.pop()
        if list(walk[-1]) != goal:
            r, c = walk[-1]
            onward = {(r + dr, c + dc) for dr, dc in COMPASS.values()} & marked.difference(walk)
            walks += [(*walk, cell) for cell in sorted(onward)]
        elif len(walk) == len(marked):
            return walk
    return tuple(sorted(marked))


def scan_masks(text: str, grid: Grid, **ends: list[int]) -> list[Any]:
    return grids(text, len(grid), len(grid[0]), "012*+oxSG#.")


def cell(name: str) -> dict[str, Any]:
    """As JSON has it, and as a tuple, which can be compared with tuples and put in a set."""
    return {"": lambda **instance: instance[name], "a tuple": lambda **i: tuple(i[name])}


dialect = Dialect(
    shapes=[
        *in_both_bases("(row, column) pairs", lambda raw, base, **_: tuple(pairs(raw, base))),
        Shape("(column, row) pairs", lambda raw, **_: tuple(pair[::-1] for pair in pairs(raw))),
        Shape("(row, column) pairs from the goal back", lambda raw, **_: tuple(pairs(raw))[::-1]),
        Shape("moves as letters", from_moves, scan_moves),
        Shape("a grid with the path marked", from_mask, scan_masks),
    ],
    parameters=[
        Parameter(
            "grid maze",
            ["grid"],
            {
                "": lambda grid, **_: grid,
                "1 for open and 0 for wall": lambda grid, **_: [[1 - x for x in r] for r in grid],
            },
        ),
        Parameter("start source src begin", ["start"], cell("start")),
        Parameter("goal end target dest destination finish", ["goal"], cell("goal")),
        Parameter("n rows height", forms={"the number of rows": lambda grid, **_: len(grid)}),
        Parameter("m cols columns width", forms={"the columns": lambda grid, **_: len(grid[0])}),
    ],
)
