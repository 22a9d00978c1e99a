"""Tic-tac-toe, as a position for each board that can follow. Turned or mirrored, it is the same."""

from __future__ import annotations

from operator import itemgetter
from typing import TYPE_CHECKING

from . import games
from .building import Variables

if TYPE_CHECKING:
    from . import cpsat, pyconstraint

LINES = [slice(0, 3), slice(3, 6), slice(6, 9), slice(0, 9, 4), slice(2, 7, 2)]
LINES += [slice(column, 9, 3) for column in range(3)]

VIEWS = [
    itemgetter(*(3 * b + a if turned else 3 * a + b for a in down for b in across))
    for down in ((0, 1, 2), (2, 1, 0))
    for across in ((0, 1, 2), (2, 1, 0))
    for turned in (False, True)
]
"""The eight symmetries of a square."""


def score(board: str, depth: int | None) -> int | None:
    """What a board is worth to X if play stops there, or None if play goes on."""
    lines = [board[line] for line in LINES]
    win = 1 if depth is None else 9
    if "XXX" in lines or "OOO" in lines:
        return win if "XXX" in lines else -win
    if depth == 0 or "." not in board:
        return sum("O" not in line for line in lines) - sum("X" not in line for line in lines)
    return None


def positions(board: str, depth: int | None) -> games.Game:
    game: games.Game = []
    known: dict[str, int] = {}

    def index(board: str, depth: int | None) -> int:
        if board not in known:
            if (final := score(board, depth)) is not None:
                game.append(final)
            else:
                mark = "X" if board.count(".") % 2 else "O"
                moves = {
                    cell: index(board[:cell] + mark + board[cell + 1 :], depth and depth - 1)
                    for cell in range(9)
                    if board[cell] == "."
                }
                game.append(games.Choice(mark == "X", moves))
            known.update({"".join(view(board)): len(game) - 1 for view in VIEWS})
        return known[board]

    index(board, depth)
    return game


def cp_sat(model: cpsat.Model, board: str, depth: int | None = None) -> Variables:
    return games.cp_sat(model, positions(board, depth))


def python_constraint(model: pyconstraint.Model, board: str, depth: int | None = None) -> Variables:
    return games.python_constraint(model, positions(board, depth))
