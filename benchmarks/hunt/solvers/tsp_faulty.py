"""Faulty tsp solvers, with one fault each."""

import math
from functools import cache


def straight_home_bound(graph):
    """The bound adds the direct road home, though a detour may be shorter."""
    n = len(graph)
    best, best_tour = math.inf, []

    def visit(tour, cost):
        nonlocal best, best_tour
        here = tour[-1]
        if cost + (graph[here][0] or 0) >= best:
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


def zero_is_no_road(graph):
    """Takes a distance of zero for a missing road."""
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
            if city not in tour and graph[here][city]:
                visit([*tour, city], cost + graph[here][city])

    visit([0], 0)
    return best, best_tour


def cost_not_carried(graph):
    """Passes on the last leg in place of the running cost."""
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
                visit([*tour, city], graph[here][city])

    visit([0], 0)
    return best, best_tour


def float_rebuild(matrix):
    """Works in kilometres and rebuilds the tour by subtracting and comparing floats."""
    n = len(matrix)
    d = [[math.inf if x is None else x / 1000 for x in row] for row in matrix]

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
                left -= d[here][c]
                break
    return tour


def memo_by_count(matrix):
    """Remembers a city and how many were seen, not which."""
    n = len(matrix)
    d = [[math.inf if x is None else x for x in row] for row in matrix]
    memo = {}

    def to_go(city, seen):
        onward = [c for c in range(n) if not seen >> c & 1]
        key = city, len(onward)
        if key not in memo:
            costs = (d[city][c] + to_go(c, seen | 1 << c) for c in onward)
            memo[key] = min(costs, default=d[city][0])
        return memo[key]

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
