"""Refuses a finished model that CP-SAT could get wrong.

Reading a part of the model's proto that is not there creates it, so `has_...` always comes first.
"""

import re
from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python import cp_model_helper as core

from backcheck.problems.errors import InputError

from ..building import MAGNITUDE

KINDS = re.compile(r"^#k(\w+?)[\dN]?: \S+( \(#enforced)?", re.MULTILINE)
"""A line of `model_stats`: a kind of constraint, and whether any of that kind is conditional."""

BANNED = {"IntDiv": "add_division_equality", "IntMod": "add_modulo_equality"}
MAY_BE_CONDITIONAL = {"Linear", "BoolOr", "BoolAnd", "Interval"}


def listed(field: Any) -> list[Any]:
    """A repeated field of a proto. Iterating over one ends in an exception, which is slow."""
    return list(map(field.__getitem__, range(len(field))))


def span(expression: Any) -> tuple[int, int]:
    """Bounds on the value of a linear expression."""
    flat = core.FlatIntExpr(expression)
    low = high = flat.offset
    for variable, factor in zip(flat.vars, flat.coeffs, strict=True):
        domain = variable.domain
        ends = (0, 0) if domain.is_empty() else (factor * domain.min(), factor * domain.max())
        low, high = low + min(ends), high + max(ends)
    return low, high


def magnitude(expression: Any) -> int:
    return max(map(abs, span(expression))) if expression.is_integer() else 0


def require_small(what: str, size: float) -> None:
    if size > MAGNITUDE:
        raise InputError(
            f"{what} in the model can reach {size:.2e}, and CP-SAT is trusted only up to "
            f"2**53 ({MAGNITUDE:.2e}): use smaller numbers or tighter bounds"
        )


def audit(model: cp_model.CpModel) -> bool:
    """Raises InputError for what is unsafe. False if a domain is empty, so nothing is feasible."""
    proto = model.proto
    domains = [variable.domain for variable in listed(proto.variables)]
    if not all(map(len, domains)):
        return False
    sizes = [max(-domain[0], domain[len(domain) - 1]) for domain in domains]
    require_small("a variable", max(sizes, default=0))
    if proto.has_floating_point_objective():
        raise InputError("the objective has fractions in it: scale it to whole numbers")
    if len(proto.assumptions):
        raise InputError("add_assumption is refused: state the literal as a constraint")
    if complaint := model.validate():
        raise InputError(f"CP-SAT rejects the model: {' '.join(complaint.split())[:200]}")

    kinds = set()
    for kind, conditional in KINDS.findall(model.model_stats()):
        kinds.add(kind)
        if kind in BANNED:
            raise InputError(
                f"{BANNED[kind]} is refused, since CP-SAT's division gives wrong answers: "
                "write a == b * quotient + remainder, or use add_allowed_assignments"
            )
        if conditional and kind not in MAY_BE_CONDITIONAL:
            raise InputError(
                f"only_enforce_if is refused on a constraint of the kind {kind}: "
                "it is safe only on linear constraints, add_bool_or and add_bool_and"
            )

    if proto.has_objective():
        require_small("the objective", total(proto.objective, sizes) + abs(proto.objective.offset))
    if kinds & {"Linear", "Circuit"}:
        for constraint in listed(proto.constraints):
            if constraint.has_linear():
                require_small("a linear constraint", total(constraint.linear, sizes))
            elif constraint.has_circuit():
                require_every_node(constraint.circuit)
    return True


def total(linear: Any, sizes: Sequence[int]) -> int:
    terms = zip(listed(linear.vars), listed(linear.coeffs), strict=True)
    return sum([abs(factor) * sizes[max(index, ~index)] for index, factor in terms])


def require_every_node(circuit: Any) -> None:
    nodes = {*listed(circuit.tails), *listed(circuit.heads)}
    first = min(nodes, default=0)
    for node in range(first, first + len(nodes)):
        if node not in nodes:
            raise InputError(
                f"add_circuit has no arc at node {node}, and would leave it out of the tour: "
                "give it an arc whose literal is False, or number the nodes without gaps"
            )
