"""Tic-tac-toe files: three rows of marks, or all nine on one line."""

import re
from itertools import dropwhile
from reprlib import repr as brief

from ..problem import Case
from .drafts import draft, whole
from .rows import Row, Rows, is_title, rows_in


def read(text: str, name: str) -> list[Case]:
    rows = Rows(dropwhile(is_heading, rows_in(text)))
    start, board = rows.next_line, ""
    while len(board) < 9:
        written = "".join(rows.take(f"row {len(board) // 3 + 1} of the board"))
        marks = re.sub("[-_]", ".", written.upper().replace("|", ""))
        if not re.fullmatch("[XO.]{3}" if board else "[XO.]{3}|[XO.]{9}", marks):
            raise rows.fault(f"a row is three of X, O and '.', not {brief(written)}")
        board += marks
    depth = (
        whole(rows.next_line, "the depth", rows.take("the depth", 1)[0], 9, 1)
        if rows.ahead
        else None
    )
    rows.end()
    return [draft(name, start, {"board": board, "depth": depth})]


def is_heading(row: Row) -> bool:
    return is_title(row) and bool(row[1][0].upper().strip("XO.-_|"))


def write(board: str, depth: int | None = None) -> str:
    """A depth, if there is one, follows the three rows."""
    return f"{board[:3]}\n{board[3:6]}\n{board[6:]}\n" + ("" if depth is None else f"{depth}\n")
