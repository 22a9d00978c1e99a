"""An explicit game tree by minimax. A choice is the index of a child, and the root maximises."""

from functools import reduce
from itertools import compress, repeat
from operator import iadd
from typing import Any, NamedTuple

import numpy as np

from .backtracker import NONE, Game, ladder
from .minimax import alpha_beta
from .primitives import Array, zeros


class State(NamedTuple):
    """Nodes are numbered level by level. width[node], its number of children; first[node], the
    first of them; leaf[node], the value of a leaf; path[:depth + 1], the nodes from the root."""

    width: Array
    first: Array
    leaf: Array
    path: Array


def start(tree: Any) -> State:
    level, widths, leaves = [tree], [], []
    while level:
        is_inner = np.frombuffer(bytes(map(isinstance, level, repeat(list))), np.bool_)
        inner, (width, leaf) = list(compress(level, is_inner.data)), zeros(2, len(level))
        width[is_inner] = np.fromiter(map(len, inner), np.int64)
        leaf[~is_inner] = np.fromiter(compress(level, (~is_inner).data), np.int64)
        widths.append(width)
        leaves.append(leaf)
        level = reduce(iadd, inner, [])
    width = np.concatenate(widths)
    return State(width, 1 + np.cumsum(width) - width, np.concatenate(leaves), zeros(len(widths)))


def next_child(s: State, depth: int, last: int) -> int:
    return last + 1 if last + 1 < s.width[s.path[depth]] else NONE


def descend(s: State, depth: int, child: int) -> None:
    s.path[depth + 1] = s.first[s.path[depth]] + child


def maximising(s: State, depth: int) -> bool:
    return depth % 2 == 0


game = Game(
    start=start,
    height=lambda s: len(s.path),
    next_choice=next_child,
    do=descend,
    is_complete=lambda s, depth: s.width[s.path[depth]] == 0,
    value=lambda s, depth: s.leaf[s.path[depth]],
    maximising=maximising,
    rules=alpha_beta(maximising),
    describe=lambda s, depth, child, case: f"move {child}",
)

strategies = ladder(game, ("minimax", [], None), ("alpha-beta", ["alpha-cut", "beta-cut"], None))
