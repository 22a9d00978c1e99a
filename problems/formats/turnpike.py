"""The text form of turnpike instances."""

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(distances: list[int]) -> str:
    return f"{len(distances)}\n{' '.join(map(str, distances))}\n"
