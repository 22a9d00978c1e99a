"""Clique: a 0/1 variable for each vertex. Two strangers, not joined, are never both inside."""

from __future__ import annotations

from collections.abc import Iterator
from math import comb
from typing import TYPE_CHECKING

from .building import Variables, chosen, within_reach

if TYPE_CHECKING:
    from . import cpsat, pyconstraint


def strangers_of(n: int, edges: list[list[int]]) -> list[set[int]]:
    within_reach(comb(n, 2) - len(edges), "constraints")
    strangers = [set(range(n)) - {v} for v in range(n)]
    for u, v in edges:
        strangers[u].remove(v)
        strangers[v].remove(u)
    return strangers


def groups_of(strangers: list[set[int]]) -> Iterator[list[int]]:
    """Groups of mutual strangers, such that any two strangers share a group."""
    unmet = [set(others) for others in strangers]
    for u, others in enumerate(strangers):
        while unmet[u]:
            group, welcome = [u], others
            while welcome:
                group.append(min(welcome & unmet[u] or welcome))
                welcome = welcome & strangers[group[-1]]
            for v in group:
                unmet[v].difference_update(group)
            yield group


def cp_sat(model: cpsat.Model, n: int, edges: list[list[int]], variant: str = "") -> Variables:
    strangers = strangers_of(n, edges)
    inside = [model.new_bool_var("") for _ in range(n)]
    for group in groups_of(strangers):
        model.add_at_most_one(inside[v] for v in group)
    if variant == "maximal":
        for v in range(n):
            model.add_bool_or(inside[u] for u in (v, *strangers[v]))
    else:
        model.maximize(model.dot([1] * n, inside))
        model.use_core()
        if len(edges) > 0.6 * comb(n, 2):
            model.use_lp()
    model.one_to_one()
    return inside, chosen


def python_constraint(
    model: pyconstraint.Model, n: int, edges: list[list[int]], variant: str = ""
) -> Variables:
    strangers = strangers_of(n, edges)
    vertices = range(n)
    model.addVariables(vertices, (0, 1))
    for u in vertices:
        for v in strangers[u]:
            if u < v:
                model.addConstraint(lambda a, b: a + b <= 1, [u, v])
    if variant == "maximal":
        for v in vertices:
            model.addConstraint(lambda *inside: any(inside), [v, *strangers[v]])
    else:
        model.maximize(lambda *inside: sum(inside), vertices)
    model.one_to_one()
    return vertices, chosen
