"""Travelling salesman. A path is a round trip whose way home is free."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, pairwise, permutations
from typing import TYPE_CHECKING

from .building import MAGNITUDE, Variables, within_reach

if TYPE_CHECKING:
    from . import cpsat, pyconstraint

Matrix = list[list[int | None]]


def roads_of(distances: Matrix, variant: str) -> dict[tuple[int, int], int]:
    """The length of each road that exists. A lone city has a road to itself."""
    n = len(distances)
    within_reach(n * (n - 1), "roads")
    roads = {
        (a, b): length
        for a, b in permutations(range(n), 2)
        if (length := 0 if variant == "path" and b == 0 else distances[a][b]) is not None
    }
    return roads if n > 1 else {(0, 0): 0}


def cp_sat(model: cpsat.Model, distances: Matrix, variant: str = "") -> Variables:
    """A 0/1 variable for each road. Those that are taken form one circuit."""
    cities, roads = range(len(distances)), roads_of(distances, variant)
    within_reach(sum(roads.values()), "as the sum of its distances", MAGNITUDE)
    taken = {road: model.new_bool_var("") for road in roads}
    if {a for a, _ in roads} == set(cities):
        model.add_circuit([(a, b, flag) for (a, b), flag in taken.items()])
    else:
        model.add(False)  # A city has no way out, and the circuit might not know of it.
    model.minimize(model.dot(roads.values(), taken.values()))
    model.use_lp()
    model.one_to_one()

    def tour(flags: Sequence[int]) -> tuple[int, ...]:
        after, order = dict(compress(roads, flags)), [0]
        while city := after[order[-1]]:
            order.append(city)
        return tuple(order)

    return list(taken.values()), tour


def python_constraint(model: pyconstraint.Model, distances: Matrix, variant: str = "") -> Variables:
    """A variable for each stop on the trip, whose value is the city."""
    stops, roads = range(len(distances)), roads_of(distances, variant)
    model.addVariable(0, [0])
    model.addVariables(stops[1:], stops[1:])
    model.addAllDifferent(stops)
    for leg in pairwise([*stops, 0]):
        model.addConstraint(lambda *road: road in roads, leg)
    model.minimize(lambda *trip: sum(roads[road] for road in pairwise(trip)), [*stops, 0])
    model.in_order()
    return stops
