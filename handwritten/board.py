"""Board permutation on the permutation tree. A choice is the board for the next slot."""

from typing import NamedTuple

from .backtracker import NONE, Backtracker, ladder, rule
from .primitives import Array, flags, ints, zeros


class State(NamedTuple):
    """n boards; member[board, net], 1 or 0; total[net] of boards; order[:depth], the boards in
    their slots; placed[board]; now[net], how many of its boards are placed; opened[net], the slot
    of the first of them; cost[depth], the density so far (or, if by_length, the longest net)."""

    n: int
    member: Array
    total: Array
    order: Array
    placed: Array
    now: Array
    opened: Array
    cost: Array
    by_length: bool


def start(n: int, nets: list[list[int]], on: frozenset[str]) -> State:
    member = ints([board in net for net in nets] for board in range(n))
    total, (now, opened) = member.sum(axis=0), zeros(2, len(nets))
    return State(
        n, member, total, zeros(n), flags(n), now, opened, zeros(n + 1), "longest-net" in on
    )


def next_board(s: State, slot: int, last: int) -> int:
    for board in range(last + 1, s.n):
        if not s.placed[board]:
            return board
    return NONE


def do(s: State, slot: int, board: int) -> None:
    """A net crosses the gap after this slot if some of its boards are placed, but not all."""
    s.order[slot], s.placed[board] = board, True
    crossing = longest = 0
    for net in range(len(s.total)):
        if s.now[net] == 0:
            s.opened[net] = slot
        s.now[net] += s.member[board, net]
        if 0 < s.now[net] < s.total[net]:
            crossing += 1
            longest = max(longest, slot + 1 - s.opened[net])
    s.cost[slot + 1] = max(s.cost[slot], longest if s.by_length else crossing)


def undo(s: State, slot: int, board: int) -> None:
    s.placed[board] = False
    for net in range(len(s.total)):
        s.now[net] -= s.member[board, net]


@rule("symmetry")
def reversal(s: State, slot: int, board: int, target: int) -> bool:
    """Board 0 comes before board 1; reversing gives the rest."""
    return board == 1 and not s.placed[0]


@rule()
def density(s: State, depth: int, target: int) -> bool:
    """The density is too high already, and more boards cannot lower it."""
    return bool(s.cost[depth] > target)


backtracker = Backtracker(
    start=start,
    height=lambda s: s.n,
    next_choice=next_board,
    do=do,
    undo=undo,
    is_complete=lambda s, depth: depth == s.n,
    value=lambda s, depth: s.cost[depth],
    solution=lambda s, depth: s.order,
    mirror=(reversal, lambda s, rows: rows[:, ::-1]),
    rules=[reversal, density],
    describe=lambda s, slot, board, case: f"board {case.label(board)}",
)

strategies = ladder(
    backtracker,
    ("brute", [], 10),
    ("density", ["density"], 13),
    ("reversal", ["reversal"], None),
)
