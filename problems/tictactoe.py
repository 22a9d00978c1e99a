"""Find the best moves in a game of tic-tac-toe. Values are from X's side."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from random import Random
from typing import Any

from . import dialects
from .dialects import Dialect, Parameter
from .errors import InputError
from .fields import integer, sequence
from .formats import tictactoe as files
from .problem import Case, Instance, Problem

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
EMPTY = "." * 9


def validate(board: object, depth: object = None) -> Instance:
    cells = board if isinstance(board, str) else "".join(map(str, sequence("board", board, 9, 9)))
    cells = cells.upper()
    if len(cells) != 9 or set(cells) - set("XO."):
        raise InputError(f"board must be nine of X, O and '.', not {cells[:20]!r}")
    if cells.count("X") - cells.count("O") not in (0, 1):
        raise InputError(f"the board {cells} cannot arise: X starts, and the players take turns")
    if has_won(cells, to_move(cells)):
        raise InputError(f"the board {cells} cannot arise: play went on after a win")
    return {"board": cells} | ({} if depth is None else {"depth": integer("depth", depth, 1, 9)})


def to_move(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


def has_won(board: str, player: str) -> bool:
    return any(board[a] == board[b] == board[c] == player for a, b, c in LINES)


def moves(board: str) -> list[int]:
    over = has_won(board, "X") or has_won(board, "O")
    return [] if over else [cell for cell in range(9) if board[cell] == "."]


def play(board: str, cell: int) -> str:
    return board[:cell] + to_move(board) + board[cell + 1 :]


@cache
def worth(board: str, depth: int | None) -> int:
    """The value of a position, by definition."""
    if depth != 0 and (cells := moves(board)):
        best = max if to_move(board) == "X" else min
        return best(value(cell, board, depth) for cell in cells)
    if winner := has_won(board, "X") - has_won(board, "O"):
        return winner * (1 if depth is None else 9)
    lines = [{board[cell] for cell in line} for line in LINES]
    return sum(("O" not in line) - ("X" not in line) for line in lines)


def value(cell: int, board: str, depth: int | None = None) -> int:
    return worth(play(board, cell), None if depth is None else depth - 1)


def check(cell: int, board: str, depth: int | None = None) -> bool | str:
    return cell in moves(board) or "it is not a legal move"


def generate(rng: Random, size: int) -> Instance:
    """An unfinished game with `size` empty cells."""
    while True:
        board = EMPTY
        while board.count(".") > size and moves(board):
            board = play(board, rng.choice(moves(board)))
        if moves(board):
            return {"board": board}


def tiny() -> Iterator[Instance]:
    """All 5,478 positions, fullest first."""
    levels = [[EMPTY]]
    while levels[-1]:
        levels.append(sorted({play(board, cell) for board in levels[-1] for cell in moves(board)}))
    return ({"board": board} for level in reversed(levels) for board in level)


def smaller(board: str, **horizon: int) -> Iterator[Instance]:
    """Later positions: one or two moves on."""
    later = [play(board, cell) for cell in moves(board)]
    later = [play(after, cell) for after in later for cell in moves(after)] + later
    yield from ({"board": after, **horizon} for after in later)
    yield from ({"board": board, "depth": depth} for depth in range(1, horizon.get("depth", 0)))


def draw(case: Case, cell: int) -> str:
    board = play(case.instance["board"], cell)
    marks = [f"[{mark}]" if index == cell else f" {mark} " for index, mark in enumerate(board)]
    return "\n".join("".join(marks[start : start + 3]).rstrip() for start in (0, 3, 6))


def from_square(raw: Any, base: int, **instance: Any) -> int:
    ((row, column),) = dialects.pairs(raw, base)
    return 3 * row + column if 0 <= column < 3 else -1


def board_forms() -> Iterator[tuple[str, Callable[..., Any]]]:
    def form(blank: object, rows: bool) -> Callable[..., Any]:
        def arrange(board: str, depth: int | None = None) -> list[Any]:
            marks = [blank if mark == "." else mark for mark in board]
            return [marks[:3], marks[3:6], marks[6:]] if rows else marks

        return arrange

    yield "", lambda board, depth=None: board
    for blank, rows in product([".", " ", "_", "", None], [False, True]):
        yield f"{'three rows' if rows else 'a list'} with {blank!r} for empty", form(blank, rows)


def for_mover(number: float, board: str, depth: int | None = None) -> float:
    return number if to_move(board) == "X" else -number


def by_sign(number: float, board: str, depth: int | None = None) -> float:
    """Wins scored as 10 or 100, less the moves that they take."""
    if depth is None and number and not 1 < abs(number) <= 100:
        raise ValueError("not a scaled score")
    return number if depth else (number > 0) - (number < 0)


dialect = Dialect(
    shapes=[
        *dialects.in_both_bases("a cell", dialects.single),
        *dialects.in_both_bases("a (row, column) pair", from_square),
    ],
    parameters=[
        Parameter("board", ["board"], dict(board_forms())),
        Parameter("player turn to_move", forms={"X or O": lambda board, **_: to_move(board)}),
        Parameter(
            "maximizing maximising is_max is_maximizing maximizing_player x_turn",
            forms={"whether X is to move": lambda board, **_: to_move(board) == "X"},
        ),
    ],
    scores={
        "for the player to move": for_mover,
        "by its sign": by_sign,
        "by its sign, for the player to move": lambda x, **i: for_mover(by_sign(x, **i), **i),
    },
    signed=True,
)

problem = Problem(
    name="tictactoe",
    summary="the best moves in tic-tac-toe, to the end of the game or to a depth",
    validate=validate,
    check=check,
    objective=value,
    maximise=lambda board, depth=None: to_move(board) == "X",
    candidates=lambda board, depth=None: range(9),
    generate=generate,
    layers={"horizon": lambda rng, size: generate(rng, size) | {"depth": rng.randint(1, 4)}},
    tiny=tiny,
    smaller=smaller,
    size=lambda board, depth=None: board.count("."),
    sizes=(4, 7, 9),
    largest=9,
    edges={"finished": lambda board, depth=None: not moves(board)},
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=draw,
)
