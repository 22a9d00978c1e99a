"""The text form of queens instances."""

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(n: int) -> str:
    return f"{n}\n"
