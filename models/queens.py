"""Queens: one in each row and column, at most one on each diagonal."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

from .building import Variables

if TYPE_CHECKING:
    from . import cpsat, pyconstraint


def cp_sat(model: cpsat.Model, n: int) -> Variables:
    lines = range(n)
    queen = [[model.new_bool_var("") for _ in lines] for _ in lines]
    for line in lines:
        model.add_exactly_one(queen[line])
        model.add_exactly_one(row[line] for row in queen)
    for shift in range(1 - n, n):
        rows = [row for row in lines if row + shift in lines]
        model.add_at_most_one(queen[row][row + shift] for row in rows)
        model.add_at_most_one(queen[row][n - 1 - row - shift] for row in rows)
    model.one_to_one()
    return [model.dot(lines, row) for row in queen]


def python_constraint(model: pyconstraint.Model, n: int) -> Variables:
    """A variable for each row, whose value is the column."""
    rows = range(n)
    model.addVariables(rows, range(n))
    for upper, lower in combinations(rows, 2):
        model.addConstraint(
            lambda a, b, gap=lower - upper: abs(a - b) not in (0, gap), [upper, lower]
        )
    return rows
