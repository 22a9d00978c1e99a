"""The text form of knapsack instances."""

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(weights: list[int], values: list[int], capacity: int) -> str:
    items = "".join(f"{value} {weight}\n" for value, weight in zip(values, weights, strict=True))
    return f"{len(weights)} {capacity}\n{items}"
