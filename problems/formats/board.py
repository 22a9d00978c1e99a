"""Board files: `n m`, then a row of m flags for each of the n boards."""

from .. import limits
from ..problem import Case
from .drafts import draft
from .rows import Rows, lines_of, read_layout


def read(text: str, name: str) -> list[Case]:
    return read_layout(text, name, plain)


def plain(rows: Rows, name: str) -> Case:
    start = rows.next_line
    boards, nets = rows.take("the numbers of boards and nets", 2)
    n, m = rows.count("boards", limits.BOARDS, 1, boards), rows.count("nets", limits.NETS, 0, nets)
    flags = [rows.flags(f"row {board + 1} of {n}", m) for board in range(n if m else 0)]
    members = [[board for board in range(n) if flags[board][net]] for net in range(m)]
    return draft(name, start, {"n": n, "nets": members})


def write(n: int, nets: list[list[int]]) -> str:
    rows = [[n, len(nets)], *([int(board in net) for net in nets] for board in range(n))]
    return lines_of(rows)
