"""Maximum clique: on the subset tree, and by colouring on bit sets (Tomita; San Segundo)."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from .backtracker import NONE, Backtracker, Ordering, ladder, rule
from .primitives import WORD, Array, flags, ints, lowest_bit, natural, zeros
from .subsets import SUBSET_TREE, TAKE, note_choice


def adjacency_matrix(n: int, edges: list[list[int]]) -> Array:
    joined = flags(n, n)
    ends = np.fromiter(chain.from_iterable(edges), np.int64, 2 * len(edges))
    joined[ends[::2], ends[1::2]] = True
    return joined | joined.T


class Subset(NamedTuple):
    """n vertices, of which those from `depth` on are undecided; joined[u, v];
    chosen[:size[depth]], the vertices taken. Choice 1 takes a vertex, 0 leaves it."""

    n: int
    joined: Array
    items: Array
    chosen: Array
    size: Array
    maximal: bool


def start_subset(n: int, edges: list[list[int]], on: frozenset[str]) -> Subset:
    joined = adjacency_matrix(n, edges)
    return Subset(n, joined, ints(range(n)), zeros(n), zeros(n + 1), "maximal" in on)


def joins_first(s: Subset, count: int, vertex: int) -> bool:
    """Whether the vertex is joined to each of the first `count` chosen ones."""
    for other in s.chosen[:count]:  # noqa: SIM110 (Numba does not compile all() of a generator.)
        if not s.joined[vertex, other]:
            return False
    return True


def is_clique(s: Subset, depth: int) -> bool:
    for place in range(s.size[depth]):
        if not joins_first(s, place, s.chosen[place]):
            return False
    for vertex in range(s.n if s.maximal else 0):
        if joins_first(s, s.size[depth], vertex):
            return False
    return True


@rule("solutions")
def adjacency(s: Subset, depth: int, choice: int, target: int) -> bool:
    """The vertex is not joined to all those taken."""
    return choice == TAKE and not joins_first(s, s.size[depth], depth)


@rule()
def remaining(s: Subset, depth: int, target: int) -> bool:
    """Even all the remaining vertices would not reach the target."""
    return bool(s.size[depth] + s.n - depth < target)


class Colours(NamedTuple):
    """n vertices, numbered in the order of the search; items[v], the index in the instance;
    neighbours[v], a bit set of 63 bits a word; chosen[:depth], the clique; colour[depth, v] of
    each candidate, from 1; uncoloured[depth, k], the candidates with a colour above k, so that
    uncoloured[depth, 0] is all of them; after[depth, v], the next to try. A choice is a vertex."""

    n: int
    items: Array
    neighbours: Array
    chosen: Array
    colour: Array
    uncoloured: Array
    after: Array
    free: Array


degree = Ordering("degree", "Number the vertices so that those of least degree come last.")


def smallest_last(joined: Array) -> Array:
    degrees, order = joined.sum(axis=1), []
    for _ in joined:
        order.append(vertex := degrees.argmin())
        degrees -= joined[vertex]
        degrees[vertex] = 2 * len(joined)
    return ints(order[::-1])


def bit_sets(rows: Array) -> Array:
    """Each row of flags as words of bits."""
    count, words = len(rows), rows.shape[1] // WORD + 1
    padded = np.pad(rows, ((0, 0), (0, words * WORD - rows.shape[1])))
    packed = np.packbits(padded.reshape(count, words, WORD), axis=2, bitorder="little")
    return ints(np.ascontiguousarray(packed).view("<i8").reshape(count, words))


def start_colours(n: int, edges: list[list[int]], on: frozenset[str]) -> Colours:
    joined = adjacency_matrix(n, edges)
    items = smallest_last(joined) if degree.name in on else ints(range(n))
    joined = joined[items][:, items]
    neighbours = bit_sets(joined)
    # Greedy colouring needs at most one more colour than a vertex has earlier neighbours.
    most, words = int(np.tril(joined).sum(axis=1).max(initial=0)) + 1, neighbours.shape[1]
    uncoloured = zeros(most + 1, most + 1, words)
    uncoloured[0, 0] = bit_sets(~flags(1, n))
    colour, after = zeros(most + 1, n), zeros(most + 1, n)
    return Colours(n, items, neighbours, zeros(most), colour, uncoloured, after, zeros(words))


def colour_greedily(s: Colours, depth: int) -> int:
    """Give each colour in turn to as many candidates as can share it. Returns the last one."""
    words, colour, last = len(s.free), 0, NONE
    while True:
        left = 0
        for word in range(words):
            s.free[word] = s.uncoloured[depth, colour, word]
            left |= s.free[word]
        if not left:
            return last
        colour = natural(colour + 1)
        for word in range(words):
            free, uncoloured = s.free[word], s.uncoloured[depth, colour - 1, word]
            while free:
                bit = free & -free
                vertex = natural(word * WORD + lowest_bit(free))
                uncoloured ^= bit
                free &= ~(bit | s.neighbours[vertex, word])
                for later in range(word + 1, words):
                    s.free[natural(later)] &= ~s.neighbours[vertex, natural(later)]
                s.colour[depth, vertex], s.after[depth, vertex], last = colour, last, vertex
            s.uncoloured[depth, colour, word] = uncoloured


def next_vertex(s: Colours, depth: int, last: int) -> int:
    """From the highest colour down."""
    return colour_greedily(s, depth) if last == NONE else int(s.after[depth, last])


def add_vertex(s: Colours, depth: int, vertex: int) -> None:
    """The candidates are now its neighbours of lower colour, so no clique is built twice."""
    s.chosen[depth] = s.items[vertex]
    for word in range(len(s.free)):
        lower = s.uncoloured[depth, 0, word] ^ s.uncoloured[depth, s.colour[depth, vertex], word]
        s.uncoloured[depth + 1, 0, word] = lower & s.neighbours[vertex, word]


def no_candidates(s: Colours, depth: int) -> bool:
    left = 0
    for word in range(len(s.free)):
        left |= s.uncoloured[depth, 0, word]
    return not left


@rule()
def colouring(s: Colours, depth: int, vertex: int, target: int) -> bool:
    """A clique takes one vertex of a colour at most, and too few colours are left."""
    return bool(depth + s.colour[depth, vertex] < target)


by_subsets = Backtracker(
    start=start_subset,
    do=note_choice,
    accepts=is_clique,
    value=lambda s, depth: s.size[depth],
    rules=[adjacency, remaining],
    **SUBSET_TREE,
)
by_colours = Backtracker(
    start=start_colours,
    height=lambda s: len(s.chosen),
    next_choice=next_vertex,
    do=add_vertex,
    is_complete=no_candidates,
    value=lambda s, depth: depth,
    solution=lambda s, depth: s.chosen[:depth],
    ascending=True,
    rules=[colouring],
    orderings=[degree],
    describe=lambda s, depth, vertex, case: f"take {case.label(int(s.items[vertex]))}",
)

strategies = [
    *ladder(
        by_subsets,
        ("brute", [], 24),
        ("adjacency", ["adjacency"], 50),
        ("remaining", ["remaining"], 60),
    ),
    *ladder(by_colours, ("colouring", ["degree", "colouring"], None)),
]
variants = {"maximal": ladder(by_subsets, ("brute", [], 24), ("adjacency", ["adjacency"], None))}
