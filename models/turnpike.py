"""Turnpike. The largest distance fixes the ends, and any other point is at a listed distance
from both."""

from __future__ import annotations

from collections import Counter
from itertools import combinations, compress
from math import comb, isqrt
from typing import TYPE_CHECKING

from .building import Variables, within_reach

if TYPE_CHECKING:
    from . import cpsat, pyconstraint


def places_of(distances: list[int]) -> list[int]:
    """Where a point may be, the ends included."""
    listed = {0, *distances}
    width = max(listed)
    return sorted(place for place in listed if width - place in listed)


def point_count(distances: list[int]) -> int:
    return isqrt(2 * len(distances)) + 1


def cp_sat(model: cpsat.Model, distances: list[int]) -> Variables:
    """A 0/1 variable for each place, and one for each pair of places at a listed distance."""
    places, wanted = places_of(distances), Counter(distances)
    within_reach(comb(len(places), 2), "pairs of places")
    used = {place: model.new_bool_var("") for place in places}
    model.add_bool_and(used[0], used[places[-1]])
    model.add(sum(used.values()) == point_count(distances))
    pairs: dict[int, list[cpsat.Variable]] = {distance: [] for distance in wanted}
    for (a, first), (b, second) in combinations(used.items(), 2):
        if b - a in wanted:
            both = model.new_bool_var("")
            model.add_bool_and(first, second).only_enforce_if(both)
            model.add_bool_or(~first, ~second, both)
            pairs[b - a].append(both)
        else:
            model.add_at_most_one(first, second)
    for distance, count in wanted.items():
        model.add(sum(pairs[distance]) == count)
    model.one_to_one()
    return list(used.values()), lambda flags: tuple(compress(places, flags))


def python_constraint(model: pyconstraint.Model, distances: list[int]) -> Variables:
    """A variable for each point, from left to right, whose value is its place."""
    places, wanted = places_of(distances), Counter(distances)
    points = range(point_count(distances))

    def are_listed(*at: int | None) -> bool:
        pairs = combinations([place for place in at if place is not None], 2)
        return all(wanted[gap] >= count for gap, count in Counter(b - a for a, b in pairs).items())

    for point in points:
        ends = {0: places[:1], points[-1]: places[-1:]}
        model.addVariable(point, ends.get(point, places[1:-1]))
    for pair in combinations(points, 2):
        model.addConstraint(lambda a, b: b - a in wanted, pair)
    model.addPartialConstraint(are_listed, points)
    return points
