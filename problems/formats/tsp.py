"""The text form of tsp instances."""

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(distances: list[list[int | None]]) -> str:
    """A missing road is written as -1."""
    rows = [[len(distances)], *([-1 if d is None else d for d in row] for row in distances)]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
