"""Correct tsp solvers, in differing styles."""

import math
from functools import cache
from itertools import pairwise, permutations


def closed_tour(graph):
    """Returns the length and a closed tour, or infinity and an empty list."""
    n = len(graph)
    best, best_tour = math.inf, []

    def visit(tour, cost):
        nonlocal best, best_tour
        here = tour[-1]
        if cost >= best:
            return
        if len(tour) == n:
            home = graph[here][0]
            if home is not None and cost + home < best:
                best, best_tour = cost + home, [*tour, 0]
            return
        for city in range(n):
            if city not in tour and graph[here][city] is not None:
                visit([*tour, city], cost + graph[here][city])

    visit([0], 0)
    return best, best_tour


def every_permutation(dist):
    """Returns every shortest tour, by brute force."""
    tours = {}
    for rest in permutations(range(1, len(dist))):
        legs = [dist[a][b] for a, b in pairwise((0, *rest, 0))]
        if None not in legs:
            tours.setdefault(sum(legs), []).append((0, *rest))
    return tours[min(tours)] if tours else []


def held_karp(matrix):
    """Fills a table over subsets and rebuilds one tour from it, or returns None."""
    n = len(matrix)
    d = [[math.inf if x is None else x for x in row] for row in matrix]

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
