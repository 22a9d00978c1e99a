"""The text form of maze instances."""

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(grid: list[list[int]], start: list[int], goal: list[int]) -> str:
    """Ends other than the corners follow the grid, as a row and a column each, from 0."""
    corners = [start, goal] == [[0, 0], [len(grid) - 1, len(grid[0]) - 1]]
    rows = [[len(grid), len(grid[0])], *grid, *([] if corners else [start, goal])]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
