"""The text form of tictactoe instances."""

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(board: str, depth: int | None = None) -> str:
    """A depth, if there is one, follows the three rows."""
    return f"{board[:3]}\n{board[3:6]}\n{board[6:]}\n" + ("" if depth is None else f"{depth}\n")
