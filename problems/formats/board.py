"""The text form of board instances."""

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(n: int, nets: list[list[int]]) -> str:
    rows = [[n, len(nets)], *([int(board in net) for net in nets] for board in range(n))]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
