"""Tic-tac-toe by minimax. A choice is a cell, 0 to 8, and X maximises."""

from typing import NamedTuple

from .backtracker import NONE, Game, ladder, ordering
from .minimax import alpha_beta
from .primitives import Array, ints

LINES = ints(
    [0b111 << 3 * row for row in range(3)]
    + [0b1001001 << column for column in range(3)]
    + [0b100010001, 0b001010100]
)
FULL = 0b111111111


class State(NamedTuple):
    """marks[0] and marks[1], the cells of X and of O as bits; played, the marks at the root;
    horizon, the depth at which to stop; limited, whether the instance gave that depth."""

    marks: Array
    played: int
    horizon: int
    limited: bool


def start(board: str, depth: int | None = None) -> State:
    marks = [sum(1 << cell for cell in range(9) if board[cell] == player) for player in "XO"]
    return State(ints(marks), 9 - board.count("."), depth or 9, depth is not None)


def next_cell(s: State, depth: int, last: int) -> int:
    for cell in range(last + 1, 9):
        if not (s.marks[0] | s.marks[1]) >> cell & 1:
            return cell
    return NONE


def toggle(s: State, depth: int, cell: int) -> None:
    """Both makes the move and takes it back."""
    s.marks[(s.played + depth) & 1] ^= 1 << cell


def x_to_move(s: State, depth: int) -> bool:
    return (s.played + depth) & 1 == 0


def winner(s: State) -> int:
    for line in LINES:
        if s.marks[0] & line == line:
            return 1
        if s.marks[1] & line == line:
            return -1
    return 0


def is_over(s: State, depth: int) -> bool:
    return depth == s.horizon or s.marks[0] | s.marks[1] == FULL or winner(s) != 0


def goodness(s: State) -> int:
    """The lines still open to X, less those still open to O."""
    balance = 0
    for line in LINES:
        balance += int(s.marks[1] & line == 0) - int(s.marks[0] & line == 0)
    return balance


def score(s: State, depth: int) -> int:
    result = winner(s)
    if not s.limited:
        return result
    return 9 * result if result else goodness(s)


def position(s: State, depth: int) -> int:
    """The board as a number in base 3."""
    number = 0
    for cell in range(9):
        number = 3 * number + (s.marks[0] >> cell & 1) + 2 * (s.marks[1] >> cell & 1)
    return number


@ordering
def centre_first(s: State, depth: int, cell: int) -> int:
    """Try the cells on most lines first: the centre, the corners, the edges."""
    return 0 if cell == 4 else 1 + cell % 2


game = Game(
    start=start,
    height=lambda s: 9,
    next_choice=next_cell,
    do=toggle,
    undo=toggle,
    is_complete=is_over,
    value=score,
    maximising=x_to_move,
    position=position,
    positions=3**9,
    rules=alpha_beta(x_to_move),
    orderings=[centre_first],
    describe=lambda s, depth, cell, case: f"{'X' if x_to_move(s, depth) else 'O'} at {cell}",
)

strategies = ladder(
    game,
    ("minimax", [], None),
    ("alpha-beta", ["alpha-cut", "beta-cut"], None),
    ("ordered", ["centre-first"], None),
    ("table", ["table"], None),
)
