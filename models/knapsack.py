"""Knapsack: a 0/1 variable for each item."""

from __future__ import annotations

from itertools import compress
from typing import TYPE_CHECKING

from .building import Variables, chosen

if TYPE_CHECKING:
    from . import cpsat, pyconstraint


def cp_sat(
    model: cpsat.Model, weights: list[int], values: list[int], capacity: int, variant: str = ""
) -> Variables:
    take = [model.new_bool_var("") for _ in weights]
    least = capacity if variant == "exact" else 0
    model.add_linear_constraint(model.dot(weights, take), least, capacity)
    model.maximize(model.dot(values, take))
    model.one_to_one()
    return take, chosen


def python_constraint(
    model: pyconstraint.Model,
    weights: list[int],
    values: list[int],
    capacity: int,
    variant: str = "",
) -> Variables:
    items = range(len(weights))
    model.addVariables(items, (0, 1))
    model.addPartialConstraint(lambda *take: sum(compress(weights, take)) <= capacity, items)
    if variant == "exact":
        model.addConstraint(lambda *take: sum(compress(weights, take)) == capacity, items)
    model.maximize(lambda *take: sum(compress(values, take)), items)
    model.one_to_one()
    return items, chosen
