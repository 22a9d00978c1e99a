"""Board permutation on the permutation tree. A choice is the board for the next slot."""

from typing import NamedTuple

from .backtracker import NONE, Backtracker, ladder, rule
from .memory import meet, memory
from .primitives import WORD, Array, flags, ints, zeros


class State(NamedTuple):
    """n boards; member[board, net], 1 or 0; total[net] of boards; order[:depth], the boards in
    their slots; placed[board]; now[net], how many of its boards are placed; opened[net], the slot
    of the first of them; cost[depth], the density so far (or, if by_length, the longest net);
    behind[depth], the first 63 boards as bits, set if placed; the rest serves single rules."""

    n: int
    member: Array
    total: Array
    order: Array
    placed: Array
    now: Array
    opened: Array
    cost: Array
    by_length: bool
    behind: Array
    met: Array
    harmless: Array


UNKNOWN = -2


def start(n: int, nets: list[list[int]], on: frozenset[str]) -> State:
    member = ints([board in net for net in nets] for board in range(n))
    total, (now, opened) = member.sum(axis=0), zeros(2, len(nets))
    return State(
        n=n,
        member=member,
        total=total,
        order=zeros(n),
        placed=flags(n),
        now=now,
        opened=opened,
        cost=zeros(n + 1),
        by_length="longest-net" in on,
        behind=zeros(n + 1),
        met=memory(n + 1 if same_boards.name in on else 0),
        harmless=ints([UNKNOWN] * (n + 1)),
    )


def next_board(s: State, slot: int, last: int) -> int:
    for board in range(last + 1, s.n):
        if not s.placed[board]:
            return board
    return NONE


def do(s: State, slot: int, board: int) -> None:
    """A net crosses the gap after this slot if some of its boards are placed, but not all."""
    s.order[slot], s.placed[board] = board, True
    s.behind[slot + 1] = s.behind[slot] | (1 << board if board < WORD else 0)
    s.harmless[slot + 1] = UNKNOWN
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


def first_harmless(s: State) -> int:
    """The first board that would close as many nets as it opens, and that `reversal` allows."""
    for board in range(s.n):
        if not s.placed[board] and (board != 1 or s.placed[0]):
            more = 0
            for net in range(len(s.total)):
                opens, closes = int(s.now[net] == 0), int(s.now[net] == s.total[net] - 1)
                more += s.member[board, net] * (opens - closes)
            if more <= 0:
                return board
    return NONE


@rule("one")
def harmless_first(s: State, slot: int, board: int, target: int) -> bool:
    """Another board would close as many nets as it opens, so it may as well come next.

    Later on it could only close more and open fewer, so bringing it forward adds to no gap.
    """
    if s.harmless[slot] == UNKNOWN:
        s.harmless[slot] = NONE if s.by_length else first_harmless(s)
    return bool(s.harmless[slot] != NONE and s.harmless[slot] != board)


@rule("one")
def same_boards(s: State, depth: int, target: int) -> bool:
    """These boards have been placed in another order, at no higher density.

    The nets over the gaps to come depend on which boards are placed, and not on their order.
    """
    if s.by_length or s.n > WORD:
        return False
    return meet(s.met, depth, s.behind[depth], -s.cost[depth]) <= 0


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
    rules=[reversal, harmless_first, density, same_boards],
    describe=lambda s, slot, board, case: f"board {case.label(board)}",
)

strategies = ladder(
    backtracker,
    ("brute", [], 10),
    ("density", ["density"], 13),
    ("reversal", ["reversal"], 13),
    ("harmless-first", ["harmless-first"], 22),
    ("same-boards", ["same-boards"], None),
)
