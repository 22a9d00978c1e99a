"""Loading: a 0/1 variable for each crate, set if it goes on the first ship."""

from __future__ import annotations

from itertools import compress
from typing import TYPE_CHECKING

from .building import Variables, chosen

if TYPE_CHECKING:
    from . import cpsat, pyconstraint


def cp_sat(
    model: cpsat.Model,
    weights: list[int],
    capacity: int,
    second_capacity: int | None = None,
    variant: str = "",
) -> Variables:
    """The heaviest crates come first, since they leave the fewest ways to make up the load."""
    crates = sorted(range(len(weights)), key=weights.__getitem__, reverse=True)
    aboard = [model.new_bool_var("") for _ in crates]
    load = model.dot([weights[crate] for crate in crates], aboard)
    model.add(load == capacity if variant == "exact" else load <= capacity)
    if second_capacity is not None:
        model.add(load >= sum(weights) - second_capacity)
    model.maximize(load)
    model.in_order()
    model.one_to_one()
    return aboard, lambda flags: tuple(sorted(compress(crates, flags)))


def python_constraint(
    model: pyconstraint.Model,
    weights: list[int],
    capacity: int,
    second_capacity: int | None = None,
    variant: str = "",
) -> Variables:
    def load(*aboard: int | None) -> int:
        return sum(compress(weights, aboard))

    crates = range(len(weights))
    model.addVariables(crates, (0, 1))
    model.addPartialConstraint(lambda *aboard: load(*aboard) <= capacity, crates)
    if variant == "exact":
        model.addConstraint(lambda *aboard: load(*aboard) == capacity, crates)
    if second_capacity is not None:
        least = sum(weights) - second_capacity
        model.addConstraint(lambda *aboard: load(*aboard) >= least, crates)
    model.maximize(load, crates)
    model.one_to_one()
    return crates, chosen
