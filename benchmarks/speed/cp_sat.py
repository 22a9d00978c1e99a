"""Our use of CP-SAT against the plain use of it."""

# mypy: disable-error-code="import-untyped"

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import permutations
from random import Random
from typing import Any

import cpmpy
from ortools.sat.python import cp_model

from backcheck.models import cpsat
from backcheck.models.building import Clock
from backcheck.problems import board, clique, knapsack, loading, queens, tsp
from backcheck.problems.problem import Instance, Problem

from .inputs import Inputs
from .table import Match, row
from .timing import Timing, cp_sat, module, race, timed

LIMIT = 15

RNG = Random(0)
CRATES = {"weights": [RNG.randint(1, 100) for _ in range(22)], "capacity": 600}
CITIES = tsp.roads(9, lambda a, b: None if a // 2 == b // 2 and a < 6 else 1)
"""Two instances with over 10,000 best solutions. The plain models are told the optimum."""


def plain_queens(model: cp_model.CpModel, n: int) -> Sequence[Any]:
    columns = [model.new_int_var(0, n - 1, "") for _ in range(n)]
    for slope in -1, 0, 1:
        model.add_all_different(column + slope * r for r, column in enumerate(columns))
    return columns


def plain_loading(model: cp_model.CpModel, weights: list[int], capacity: int) -> Sequence[Any]:
    aboard = [model.new_bool_var("") for _ in weights]
    model.add(cp_model.LinearExpr.weighted_sum(aboard, weights) == capacity)
    return aboard


def plain_tsp(model: cp_model.CpModel, distances: list[list[Any]]) -> Sequence[Any]:
    pairs = permutations(range(len(distances)), 2)
    arcs = [(a, b, model.new_bool_var("")) for a, b in pairs if distances[a][b] is not None]
    model.add_circuit(arcs)
    return [used for _, _, used in arcs]


def by_callback(build: Callable[..., Sequence[Any]], instance: Instance, seconds: float) -> object:
    model, solver, found = cp_model.CpModel(), cp_model.CpSolver(), []
    variables = build(model, **instance)

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            found.append([self.value(variable) for variable in variables])

    solver.parameters.enumerate_all_solutions = True
    solver.parameters.max_time_in_seconds = seconds
    return len(found) if solver.solve(model, Collector()) == cp_model.OPTIMAL else None


def cpmpy_queens(n: int) -> tuple[Any, list[Any]]:
    columns = cpmpy.intvar(0, n - 1, shape=n)
    lines = ([columns[r] + slope * r for r in range(n)] for slope in (-1, 0, 1))
    return columns, [cpmpy.AllDifferent(line) for line in lines]


def cpmpy_loading(weights: list[int], capacity: int) -> tuple[Any, list[Any]]:
    aboard = cpmpy.boolvar(shape=len(weights))
    return aboard, [cpmpy.sum(aboard * weights) == capacity]


def cpmpy_tsp(distances: list[list[Any]]) -> tuple[Any, list[Any]]:
    after = cpmpy.intvar(0, len(distances) - 1, shape=len(distances))
    pairs = permutations(range(len(distances)), 2)
    missing = [after[a] != b for a, b in pairs if distances[a][b] is None]
    return after, [cpmpy.Circuit(after), *missing]


def by_cpmpy(build: Callable[..., Any], instance: Instance, seconds: float) -> object:
    variables, constraints = build(**instance)
    model, found = cpmpy.Model(constraints), []
    model.solveAll(display=lambda: found.append(variables.value()), time_limit=seconds)
    return len(found) if model.status().exitstatus.name == "OPTIMAL" else None


LISTINGS: dict[str, tuple[Problem, Instance, Callable[..., Any], Callable[..., Any]]] = {
    "12 queens": (queens.problem, {"n": 12}, plain_queens, cpmpy_queens),
    "loading, 22 crates": (loading.problem, CRATES, plain_loading, cpmpy_loading),
    "tsp, 9 cities that tie": (tsp.problem, CITIES, plain_tsp, cpmpy_tsp),
}


@cache
def listers(name: str) -> dict[str, Timing]:
    """CP-SAT lists solutions on one core only, so one timing serves both rows."""
    _, instance, plain, modelled = LISTINGS[name]
    peers = {
        "a callback": partial(by_callback, plain, instance),
        "CPMpy": partial(by_cpmpy, modelled, instance),
    }
    return race(peers, LIMIT)


def listings(cores: int) -> Iterator[Match]:
    for name, (problem, instance, _, _) in LISTINGS.items():
        yield Match(name, timed(cp_sat(problem, instance, "all", cores), LIMIT), listers(name))


@row(target=4, each=True)
def listing(inputs: Inputs) -> Iterator[Match]:
    """All solutions by CP-SAT, against a plain model with a callback and CPMpy's solveAll."""
    return listings(1)


@row(target=7, each=True, cores="2 cores")
def listing_shared(inputs: Inputs) -> Iterator[Match]:
    """All solutions by CP-SAT on two cores, against the same peers."""
    return listings(2)


def by_default(problem: Problem, instance: Instance, seconds: float) -> object:
    model, solver = cpsat.Model(Clock(seconds)), cp_model.CpSolver()
    module("models", problem).cp_sat(model, **instance)
    solver.parameters.max_time_in_seconds = seconds
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


@row(target=2, cores="1 core against all")
def optimising(inputs: Inputs) -> Iterator[Match]:
    """One optimum by CP-SAT, against the same model with CP-SAT's default settings."""
    for problem, generate, sizes in (
        (tsp.problem, tsp.euclidean, (8, 40)),
        (knapsack.problem, knapsack.generate, (10, 1000)),
        (loading.problem, loading.generate, (10, 1000)),
        (clique.problem, clique.generate, (11, 70)),
        (board.problem, board.generate, (6, 20)),
    ):
        for name, instance in inputs.seeded({problem.name: generate}, *sizes):
            peer = timed(partial(by_default, problem, instance), 5)
            yield Match(name, timed(cp_sat(problem, instance), 5), {"defaults": peer})
