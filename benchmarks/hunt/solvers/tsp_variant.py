"""Correct solvers of variants of tsp."""

from itertools import pairwise, permutations


def open_path(dist):
    """Does not return to the first city."""
    tours = {}
    for rest in permutations(range(1, len(dist))):
        legs = [dist[a][b] for a, b in pairwise((0, *rest))]
        if None not in legs:
            tours.setdefault(sum(legs), []).append((0, *rest))
    return tours[min(tours)] if tours else []
