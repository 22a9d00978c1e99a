"""The 1-tree bound on a round trip (Held and Karp, 1970 and 1971).

The edges taken so far form pieces of path. What joins the pieces into a round trip is a 1-tree: a
tree that spans all pieces but one, and an edge from each end of that one. So the cheapest 1-tree
is a lower bound. Putting a price on each end changes the cost of all round trips alike, but not
that of all 1-trees, and good prices lift the bound to within a hundredth or so of the optimum.

The sums are in whole numbers, so the bound is exact whatever the prices are.
"""

from math import sqrt
from typing import NamedTuple

from .backtracker import NONE
from .primitives import Array, natural

CLOSED = 1 << 61
"""The cost of an edge that may not be used. No sum of costs and prices comes near half of it."""

ENDS, COST, NEAREST, EXCESS, PRICE, DRIFT, TAILS, HEADS = range(8)
"""The rows of `work`."""


class Graph(NamedTuple):
    """cost[a, b] of each edge; need[a], the edges that vertex a still lacks; mate[a], the other end
    of the piece that a ends; dearest, the limit on a price; uses[a, b], how many of the latest
    1-trees have the edge; work, rows to work in."""

    cost: Array
    need: Array
    mate: Array
    dearest: int
    uses: Array
    work: Array


def span(g: Graph, count: int) -> int:
    """List the edges of the cheapest tree over the pieces in ENDS[:count] (Prim's algorithm)."""
    ends, cost, nearest, price = g.work[ENDS], g.work[COST], g.work[NEAREST], g.work[PRICE]
    edges, closest, joined = 0, 0, NONE
    while count:
        end = natural(ends[closest])
        if joined != NONE and end != g.mate[joined]:
            g.work[TAILS, edges], g.work[HEADS, edges] = nearest[closest], end
            edges += 1
        count, joined, least = natural(count - 1), end, 2 * CLOSED
        ends[closest], cost[closest], nearest[closest] = ends[count], cost[count], nearest[count]
        mate, fee = g.mate[joined], price[joined]
        for place in range(count):
            end = natural(ends[place])
            offer = -CLOSED if end == mate else g.cost[joined, end] + fee + price[end]
            known, source = cost[place], nearest[place]
            cost[place], nearest[place] = min(known, offer), joined if offer < known else source
            if min(known, offer) < least:
                closest, least = place, min(known, offer)
    return edges


def cheapest_one_tree(g: Graph) -> int:
    """List its edges in TAILS and HEADS, and return how many they are."""
    ends, price = g.work[ENDS], g.work[PRICE]
    count, special = 0, NONE
    for end in range(len(g.need)):
        if g.need[end] and special == NONE:
            special = end
        elif g.need[end] and g.mate[end] != special:
            ends[count], g.work[COST, count] = end, 2 * CLOSED
            count += 1
    edges, used = span(g, count), NONE
    for tail in special, g.mate[special]:
        head, least = NONE, 2 * CLOSED
        for end in range(len(g.need)):
            free = g.need[end] and end != tail and end != g.mate[tail] and end != used
            if free and g.cost[tail, end] + price[end] < least:
                head, least = end, g.cost[tail, end] + price[end]
        g.work[TAILS, edges], g.work[HEADS, edges] = tail, head
        edges, used = edges + 1, head if g.need[tail] == 2 else NONE
    return edges


def appraise(g: Graph, edges: int) -> int:
    """The bound that the listed 1-tree gives. EXCESS gets each end's edges, less its need."""
    excess, bound = g.work[EXCESS], 0
    for end in range(len(g.need)):
        excess[end] = -g.need[end]
    for edge in range(edges):
        tail, head = natural(g.work[TAILS, edge]), natural(g.work[HEADS, edge])
        if g.cost[tail, head] == CLOSED:
            return CLOSED
        bound += g.cost[tail, head]
        excess[tail] += 1
        excess[head] += 1
        g.uses[min(tail, head), max(tail, head)] += 1
    for end in range(len(g.need)):
        bound += excess[end] * g.work[PRICE, end]
    return bound


def reprice(g: Graph, gap: float) -> bool:
    """Make ends with too many edges dearer, to close about this gap. False if there are none."""
    excess, drift, price = g.work[EXCESS], g.work[DRIFT], g.work[PRICE]
    uneven, norm = 0, 1.0
    for end in range(len(g.need)):
        uneven |= excess[end]
        drift[end] = 1024 * excess[end] + int(0.6 * drift[end])  # Momentum damps the zigzag.
        norm += float(drift[end]) * drift[end]
    step, limit = 1024 * gap / norm, float(g.dearest)
    for end in range(len(g.need)):
        price[end] = int(max(-limit, min(limit, price[end] + step * drift[end])))
    return uneven != 0


def ascend(g: Graph, prices: Array, allowed: int, aim: int, patience: int) -> int:
    """Improve the prices until the bound is over what is allowed, or has stopped rising.

    Returns NONE in the first case, and else an edge to branch on, as a * vertices + b. Steps are
    sized to reach `aim`, and halved when `patience` of them in a row have not raised the bound.
    """
    vertices = len(g.need)
    for a in range(vertices):
        g.work[PRICE, a], g.work[DRIFT, a] = prices[a], 0
        for b in range(a, vertices):
            g.uses[a, b] = 0
    best, pace, idle, trees, edges = -CLOSED, 1.0, 0, 0, 0
    while pace > 0.1 and trees < 12 * patience:
        edges = cheapest_one_tree(g)
        bound = appraise(g, edges)
        if bound > allowed:
            return NONE
        trees, idle = trees + 1, 0 if bound > best else idle + 1
        if bound >= best:
            best = bound
            for a in range(vertices):
                prices[a] = g.work[PRICE, a]
        if idle == patience:
            pace, idle = pace / 2, 0
        if not reprice(g, pace * min(aim - bound, g.dearest >> 3)):
            break
    return most_doubtful(g, edges, trees)


def most_doubtful(g: Graph, edges: int, trees: int) -> int:
    """The listed edge that the 1-trees disagree on most, a long one for choice."""
    chosen, most = NONE, -1.0
    for edge in range(edges):
        tail, head = g.work[TAILS, edge], g.work[HEADS, edge]
        uses = g.uses[min(tail, head), max(tail, head)]
        doubt = uses * (trees - uses) * sqrt(1.0 + g.cost[tail, head])
        if doubt > most:
            chosen, most = tail * len(g.need) + head, doubt
    return chosen
