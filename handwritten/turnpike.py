"""Turnpike reconstruction (Skiena, Smith and Lemke, 1990). A choice is a point.

The largest distance not yet explained runs from one of the two ends to a new point.
"""

from collections import Counter
from math import isqrt
from typing import NamedTuple

from .backtracker import NONE, Backtracker, ladder, rule
from .primitives import Array, ints, zeros


class State(NamedTuple):
    """n points; width; points[:depth + 2], those placed, from 0 and width on; lengths, the
    different distances, ascending after a leading 0; copies[i] of lengths[i] still unexplained;
    largest[depth], the index of the largest of those; missing[depth], how many distances between
    the placed points the input does not have."""

    n: int
    width: int
    points: Array
    lengths: Array
    copies: Array
    largest: Array
    missing: Array


def start(distances: list[int]) -> State:
    n, width = isqrt(2 * len(distances)) + 1, max(distances, default=0)
    copies = Counter(sorted(distances)[:-1])
    points, largest = ints([0, width, *[0] * n]), ints([len(copies)] * n)
    return State(
        n, width, points, ints([0, *copies]), ints([0, *copies.values()]), largest, zeros(n)
    )


def index_of(s: State, length: int) -> int:
    """Where the length is in `lengths`, by binary search. 0 if it is not there."""
    low, high = 0, len(s.lengths) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if s.lengths[middle] < length else (low, middle)
    return low if s.lengths[low] == length else 0


def next_point(s: State, depth: int, last: int) -> int:
    """Measure from the left end, then from the right end.

    A solution with both points gets them in that order alone, so none is found twice.
    """
    far = int(s.lengths[s.largest[depth]])
    near = s.width - far
    if last == near or s.points[depth + 1] == near:
        return NONE
    return far if last == NONE else near


def do(s: State, depth: int, point: int) -> None:
    missing, largest = s.missing[depth], s.largest[depth]
    for other in s.points[: depth + 2]:
        index = index_of(s, abs(point - other))
        s.copies[index] -= 1
        missing += s.copies[index] < 0
    while largest > 0 and s.copies[largest] <= 0:
        largest -= 1
    s.points[depth + 2], s.missing[depth + 1], s.largest[depth + 1] = point, missing, largest


def undo(s: State, depth: int, point: int) -> None:
    for other in s.points[: depth + 2]:
        s.copies[index_of(s, abs(point - other))] += 1


@rule("solutions")
def distances(s: State, depth: int, target: int) -> bool:
    """The new point is at a distance from another that the input does not have, or not so often."""
    return bool(s.missing[depth] > 0)


backtracker = Backtracker(
    start=start,
    height=lambda s: s.n,
    next_choice=next_point,
    do=do,
    undo=undo,
    is_complete=lambda s, depth: depth + 2 >= s.n,
    accepts=lambda s, depth: s.missing[depth] == 0,
    solution=lambda s, depth: s.points[: s.n],
    ascending=True,
    rules=[distances],
    describe=lambda s, depth, point, case: f"point {case.number(point)}",
)

strategies = ladder(backtracker, ("brute", [], 20), ("distances", ["distances"], None))
