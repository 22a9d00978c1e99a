"""Maximum clique: on the subset tree, and by colouring on bit sets (Tomita; San Segundo)."""

from typing import NamedTuple

import numpy as np

from .backtracker import NONE, Backtracker, Ordering, ladder, rule
from .primitives import WORD, Array, flags, flattened, ints, lowest_bit, natural, zeros
from .subsets import SUBSET_TREE, TAKE, note_choice


def both_ways(edges: list[list[int]]) -> tuple[Array, Array]:
    """The tails and the heads of the edges, taken in both directions."""
    ends = flattened(edges)
    return ends, ends.reshape(-1, 2)[:, ::-1].ravel()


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
    joined = flags(n, n)
    joined[both_ways(edges)] = True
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


def smallest_last(n: int, tails: Array, heads: Array) -> Array:
    """Take away a vertex of least degree, again and again, and list them from the last back."""
    degrees, order = np.bincount(tails, minlength=n).astype(np.int16), []
    change = np.zeros((n, n), np.int16)
    change.ravel()[tails * n + heads] = -1
    change.ravel()[:: n + 1] = 2 * n  # A vertex that is taken away is never the least again.
    for _ in range(n):
        order.append(vertex := degrees.argmin())
        degrees += change[vertex]
    return ints(order[::-1])


def bit_sets(count: int, words: int, sets: Array | int, members: Array) -> Array:
    """This many sets, with members[i] in the set numbered sets[i]."""
    bits = flags(count * words * 64)
    bits[sets * (words * 64) + members + members // WORD] = True
    return ints(np.packbits(bits, bitorder="little").view("<i8").reshape(count, words))


def start_colours(n: int, edges: list[list[int]], on: frozenset[str]) -> Colours:
    tails, heads = both_ways(edges)
    items = smallest_last(n, tails, heads) if degree.name in on else np.arange(n)
    number, words = items.argsort(), n // WORD + 1
    tails, heads = number[tails], number[heads]
    neighbours = bit_sets(n, words, tails, heads)
    # Greedy colouring needs at most one more colour than a vertex has earlier neighbours.
    most = int(np.bincount(np.maximum(tails[::2], heads[::2]), minlength=1).max()) + 1
    uncoloured = zeros(most + 1, most + 1, words)
    uncoloured[0, 0] = bit_sets(1, words, 0, items)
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
