"""The text form of loading instances."""

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(weights: list[int], capacity: int, second_capacity: int | None = None) -> str:
    head = [len(weights), capacity] + ([] if second_capacity is None else [second_capacity])
    return "".join(" ".join(map(str, row)) + "\n" for row in (head, weights))
