"""Travelling salesman by branching on edges (Held and Karp, 1971; Volgenant and Jonker, 1982).

The first choice is which way round to travel. Each later one takes an edge or leaves it out, until
the pieces of path have grown into one. If the distances are not symmetric, city c is a piece from
the start: it is left at vertex c and entered at vertex n + c (Jonker and Volgenant, 1983).
"""

from typing import NamedTuple

import numpy as np

from ..problems.problem import Case
from .backtracker import NONE, Backtracker, Ordering, rule
from .one_tree import CLOSED, Graph, ascend
from .primitives import Array, ints, zeros
from .subsets import TAKE
from .tours import NO_ROAD, improve, reflect, reverse, road_matrix

BACKWARDS, SEARCH = 1, 2
"""The bits of the first choice. Without SEARCH, it is the first tour and nothing else."""

CHOICE, EDGE, LENGTH, PIECES, TRIP, COST, END_A, END_B = range(8)
"""The columns of `log`: the choice made at a depth; the edge to branch on, or NONE for any; the
length of the edges taken; the pieces that they form; at a leaf, the length of the tour; and what
`undo` needs."""


class State(NamedTuple):
    """n cities; distances[a, b], as in the permutation tree; two_way, whether the reverse of a
    tour is another of the same length; graph, what is left to join, with costs in `unit`s to a
    distance of 1; longest, a length that no tour exceeds; links[a], the neighbours of a vertex;
    log[depth]; prices[depth], the rows of which a very deep search uses again; guesses, whether
    there is a first tour; tours[0], that tour, and rows to work in; nearby[a], cities by distance.

    After the first, a choice is 2 * (a * vertices + b), plus 1 to take the edge from a to b."""

    n: int
    distances: Array
    two_way: bool
    graph: Graph
    unit: int
    longest: int
    links: Array
    log: Array
    prices: Array
    guesses: bool
    tours: Array
    nearby: Array


first_tour = Ordering("first-tour", "Try first a tour found by local search, then all the others.")


def start(distances: list[list[int | None]], on: frozenset[str]) -> State:
    matrix, symmetric = road_matrix(distances, on)
    n, roads = len(matrix), matrix < NO_ROAD
    two_way, top = symmetric and n > 2, int(matrix.max(initial=1, where=roads))
    unit = min(1 << 20, (1 << 54) // (n * top))  # As fine as the sums of prices leave room for.
    cost = np.where(roads, matrix * roads * unit, CLOSED)
    need, mate, links = ints([2] * n), np.arange(n), zeros(n, 2)
    if not two_way:
        closed = np.full((n, n), CLOSED)
        cost = np.block([[closed, cost], [cost.T, closed]])
        need, mate = ints([1] * 2 * n), np.roll(np.arange(2 * n), n)
        links = np.column_stack([mate, mate])
    size = len(need)
    log = zeros(n + 2 + int((cost < CLOSED).sum()) // 2, 8)
    log[0, PIECES] = n
    return State(
        n=n,
        distances=matrix,
        two_way=two_way,
        graph=Graph(ints(cost), need, mate, 4 * top * unit, zeros(size, size), zeros(8, size)),
        unit=unit,
        longest=n * top,
        links=links,
        log=log,
        prices=zeros(min(len(log), 4 * n), size),
        guesses=first_tour.name in on,
        tours=ints([[*range(n), 0]] * 3),
        nearby=ints(matrix.argsort(kind="stable")),
    )


def open_end(s: State) -> int:
    end = 0
    while not s.graph.need[end]:
        end += 1
    return end


def any_edge(s: State) -> int:
    """An edge from the first open end to another piece, or NONE."""
    g, a = s.graph, open_end(s)
    for b in range(len(g.need)):
        if g.need[b] and b != g.mate[a] and g.cost[a, b] != CLOSED:
            return a * len(g.need) + b
    return NONE


def next_choice(s: State, depth: int, last: int) -> int:
    if depth == 0:
        if last == NONE:
            return 0 if s.guesses else SEARCH
        choice = last + (1 if s.two_way else SEARCH)
        return choice if choice <= SEARCH + BACKWARDS else NONE
    if last != NONE:
        return last - TAKE if last & TAKE else NONE
    edge = any_edge(s) if s.log[depth, EDGE] == NONE else s.log[depth, EDGE]
    return NONE if edge == NONE else 2 * edge + TAKE


def decide(s: State, depth: int, choice: int) -> None:
    """Either way the edge is closed from now on. Taking it joins two pieces."""
    g, now, then = s.graph, s.log[depth], s.log[depth + 1]
    a, b = divmod(choice >> 1, len(g.need))
    now[COST] = g.cost[a, b]
    g.cost[a, b] = g.cost[b, a] = CLOSED
    if choice & TAKE:
        then[LENGTH], then[PIECES] = now[LENGTH] + now[COST], now[PIECES] - 1
        far_a, far_b = now[END_A], now[END_B] = g.mate[a], g.mate[b]
        g.mate[far_a], g.mate[far_b] = far_b, far_a
        g.need[a] -= 1
        g.need[b] -= 1
        s.links[a, g.need[a]], s.links[b, g.need[b]] = b, a


def do(s: State, depth: int, choice: int) -> None:
    now, then = s.log[depth], s.log[depth + 1]
    now[CHOICE], then[EDGE], then[LENGTH], then[PIECES] = choice, NONE, now[LENGTH], now[PIECES]
    if depth:
        decide(s, depth, choice)
    elif s.guesses and not now[TRIP]:  # The local search runs once, and here it runs compiled.
        improve(s.distances, s.nearby, s.two_way, s.tours[0], s.tours[1:])
        now[TRIP] = True
    if is_complete(s, depth + 1):
        then[TRIP] = write_out(s)


def undo(s: State, depth: int, choice: int) -> None:
    if depth == 0:
        return
    g, now = s.graph, s.log[depth]
    a, b = divmod(choice >> 1, len(g.need))
    g.cost[a, b] = g.cost[b, a] = now[COST]
    if choice & TAKE:
        g.mate[now[END_A]], g.mate[now[END_B]] = a, b
        g.need[a] += 1
        g.need[b] += 1


def is_complete(s: State, depth: int) -> bool:
    return depth > 0 and (s.log[depth, PIECES] == 1 or not s.log[0, CHOICE] & SEARCH)


def close(s: State, tour: Array) -> bool:
    """Join the ends of the last piece and list its cities. False if that edge is closed."""
    a = open_end(s)
    b = s.graph.mate[a]
    s.links[a, 0], s.links[b, 0] = b, a
    before, here = s.links[0, 1], 0
    for place in range(s.n):
        tour[place] = here
        before, here = here, s.links[here, 0] + s.links[here, 1] - before
        if here >= s.n:
            before, here = here, here - s.n
    return bool(s.graph.cost[a, b] != CLOSED)


def write_out(s: State) -> int:
    """Put the tour at a leaf in tours[1]. Returns its length, or NO_ROAD or more to refuse it.

    The search refuses the first tour, which has a leaf of its own.
    """
    first, tour, searched = s.tours[0], s.tours[1], s.log[0, CHOICE] & SEARCH
    if searched and not close(s, tour):
        return NO_ROAD
    length, same, opposite = 0, s.guesses, s.guesses and s.two_way
    for place in range(s.n - 1, -1, -1):
        tour[place] = tour[place] if searched else first[place]
        length += s.distances[tour[place], tour[place + 1]]
        same = same and tour[place] == first[place]
        opposite = opposite and tour[place] == first[s.n - place]
    if s.two_way and (tour[1] > tour[s.n - 1]) != (s.log[0, CHOICE] & BACKWARDS):
        reverse(tour, 1, s.n)
    return NO_ROAD if searched and (same or opposite) else length


@rule("symmetry")
def reversal(s: State, depth: int, choice: int, target: int) -> bool:
    """With symmetric distances, travel one way round; reversing gives the rest."""
    return depth == 0 and choice & BACKWARDS != 0


@rule()
def held_karp(s: State, depth: int, target: int) -> bool:
    """The rest of the trip is a 1-tree, and at some prices even the cheapest costs too much.

    A node that it lets through is left with the edge that is best to branch on.
    """
    if is_complete(s, depth):
        return False
    prices, inherited = s.prices[depth % len(s.prices)], s.prices[(depth - 1) % len(s.prices)]
    for end in range(len(prices)):
        prices[end] = inherited[end]
    allowed = min(target, s.longest) * s.unit - s.log[depth, LENGTH]
    # Later nodes start from good prices. The limit keeps a node of a large instance short.
    patience = min(len(prices) // 2 + 1 if depth == 1 else 5, 2 + 20_000_000 // len(prices) ** 2)
    s.log[depth, EDGE] = ascend(s.graph, prices, allowed, allowed + s.unit, patience)
    return bool(s.log[depth, EDGE] == NONE)


def describe(s: State, depth: int, choice: int, case: Case) -> str:
    if depth == 0:
        tours = "the first tour" if choice < SEARCH else "other tours" if s.guesses else "any tour"
        return tours + ", backwards" * (choice & BACKWARDS)
    a, b = (case.label(end % s.n) for end in sorted(divmod(choice >> 1, len(s.graph.need))))
    return f"{'take' if choice & TAKE else 'leave'} {a}{'-' if s.two_way else '>'}{b}"


backtracker = Backtracker(
    start=start,
    height=lambda s: len(s.log),
    next_choice=next_choice,
    do=do,
    undo=undo,
    is_complete=is_complete,
    accepts=lambda s, depth: s.log[depth, TRIP] < NO_ROAD,
    value=lambda s, depth: s.log[depth, TRIP],
    solution=lambda s, depth: s.tours[1, : s.n],
    mirror=(reversal, lambda s, rows: reflect(rows) if s.two_way else rows),
    rules=[reversal, held_karp],
    orderings=[first_tour],
    describe=describe,
)
