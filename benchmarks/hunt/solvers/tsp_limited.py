"""Solvers for tsp that are right only within limits."""

import math
from functools import cache
from itertools import pairwise, permutations


def symmetric_only(matrix):
    """Reads the upper triangle alone."""
    n = len(matrix)
    d = [[math.inf if x is None else x for x in row] for row in matrix]
    d = [[d[min(a, b)][max(a, b)] for b in range(n)] for a in range(n)]

    @cache
    def to_go(city, seen):
        onward = [c for c in range(n) if not seen >> c & 1]
        return min((d[city][c] + to_go(c, seen | 1 << c) for c in onward), default=d[city][0])

    tour, seen, left = [0], 1, to_go(0, 1)
    if left == math.inf:
        return None
    for _ in range(n - 1):
        here = tour[-1]
        for c in range(n):
            if not seen >> c & 1 and d[here][c] + to_go(c, seen | 1 << c) == left:
                tour.append(c)
                seen |= 1 << c
                left = to_go(c, seen)
                break
    return tour


def complete_only(dist):
    """Takes every road to exist."""
    tours = {}
    for rest in permutations(range(1, len(dist))):
        legs = [dist[a][b] for a, b in pairwise((0, *rest, 0))]
        tours.setdefault(sum(legs), []).append((0, *rest))
    return tours[min(tours)]
