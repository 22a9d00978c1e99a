"""Roads and tours, and a good tour by iterated local search (Martin, Otto and Felten, 1991).

A tour is an array of cities. Every move keeps city 0 in first place. `nearby[a]` lists the cities
by their distance from a. A missing road is just a very long one.
"""

import numpy as np

from .backtracker import INFINITY
from .primitives import Array, ints, natural

NO_ROAD = INFINITY + 1

NEIGHBOURS = 7
"""A new road leads to one of this many nearest cities."""

PRIME = 2**31 - 1


def road_matrix(distances: list[list[int | None]], on: frozenset[str]) -> tuple[Array, bool]:
    """The distances of the round trip to be found, and whether they are symmetric."""
    matrix = ints([NO_ROAD if d is None else d for d in row] for row in distances)
    np.fill_diagonal(matrix, NO_ROAD if len(matrix) > 1 else 0)
    if "path" in on:  # A path is a round trip with a free ride home.
        matrix[1:, 0] = 0
    return matrix, "path" not in on and bool((matrix == matrix.T).all())


def reflect(tours: Array) -> Array:
    """Each row the other way round."""
    return np.roll(tours[:, ::-1], 1, axis=1)


def reverse(tour: Array, low: int, high: int) -> None:
    """Turn tour[low:high] round."""
    for step in range((high - low) >> 1):
        left, right = natural(low + step), natural(high - 1 - step)
        tour[left], tour[right] = tour[right], tour[left]


def rearrange(tour: Array, place: Array, low: int, middle: int, high: int) -> None:
    """Swap tour[low:middle] with tour[middle:high], or if there is no middle, reverse them."""
    for start, stop in (low, middle), (middle, high), (low, high):
        reverse(tour, start, stop)
        if middle == high:
            break
    for index in range(low, high):
        place[tour[index]] = index


def better_move(
    distances: Array, nearby: Array, symmetric: bool, tour: Array, place: Array, cut: int
) -> tuple[int, int, int]:
    """A move that shortens the tour by replacing the road into tour[cut], or three zeros.

    One of the new roads of such a move must be shorter than the road that it replaces, so only
    near cities are tried. City 0 counts as being in the last place.
    """
    n, a, b = len(tour) - 1, tour[cut - 1], tour[cut]
    for c in nearby[a, :NEIGHBOURS]:
        second, gain = place[c], distances[a, b] - distances[a, c]
        if gain <= 0:
            break
        beyond = second + 1 if second < n else 1
        if symmetric and gain + distances[c, tour[beyond]] > distances[b, tour[beyond]]:
            return min(cut, beyond), max(cut, beyond), max(cut, beyond)
        before = tour[second - 1]
        for d in nearby[before, :NEIGHBOURS]:
            third, so_far = place[d], gain + distances[before, c] - distances[before, d]
            if so_far <= 0:
                break
            in_order = cut < second < third or second < third < cut or third < cut < second
            if in_order and so_far + distances[tour[third - 1], d] > distances[tour[third - 1], b]:
                low, high = min(cut, second, third), max(cut, second, third)
                return low, cut + second + third - low - high, high
    return 0, 0, 0


def improve(distances: Array, nearby: Array, symmetric: bool, best: Array, work: Array) -> None:
    """Descend to a local optimum; kick it, descend again, and keep the better; and so on.

    `best` and the two rows of `work` have room for city 0 once more at the end.
    """
    n, tour, place = len(best) - 1, work[0], work[1]
    shortest, seed = -1, 1
    for kick in range(min(n * n // 4, 200_000 // n) + 1):
        for index in range(1, n + 1):
            tour[index], place[best[index]] = best[index], index
        low = middle = high = 1
        if kick and n > 2:
            seed = seed * 48271 % PRIME
            low = 1 + seed % (n - 2)
            middle = low + 1 + (seed >> 10) % (n - low - 1)
            high = middle + 1 + (seed >> 20) % (n - middle)
            if kick % 4 == 0:  # One-way distances get no other chance of a reversal.
                middle = high
        cut, idle = low, 0
        while idle < n:
            if high:
                rearrange(tour, place, low, middle, high)
            cut = cut + 1 if cut < n else 1
            low, middle, high = better_move(distances, nearby, symmetric, tour, place, cut)
            idle = 0 if high else idle + 1
        length = 0
        for index in range(n):
            length += distances[tour[index], tour[index + 1]]
        if kick == 0 or length <= shortest:
            shortest = length
            for index in range(n):
                best[index] = tour[index]
