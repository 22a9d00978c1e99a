"""Knapsacks against CP-SAT and each algorithm of OR-Tools' knapsack solver."""

# mypy: disable-error-code="import-untyped"

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random

from ortools.algorithms.python.knapsack_solver import KnapsackSolver, SolverType

from backcheck.problems import knapsack, loading
from backcheck.problems.problem import Instance, Problem

from .inputs import Inputs
from .table import Match, row
from .timing import Solver, backtracker, cp_sat, ours, race, stopped

LIMIT = 2

CLASSES: dict[str, Callable[[Random, int], tuple[int, int]]] = {
    "uncorrelated": lambda rng, x: (x, rng.randint(1, 1000)),
    "weakly correlated": lambda rng, x: (x, max(1, x + rng.randint(-100, 100))),
    "strongly correlated": lambda rng, x: (x, x + 100),
    "inverse strongly correlated": lambda rng, x: (x + 100, x),
    "almost strongly correlated": lambda rng, x: (x, x + rng.randint(98, 102)),
    "subset sum": lambda rng, x: (x, x),
}
"""Pisinger's classes: an item's weight and value, from a number drawn from 1 to 1000."""


def bag_of(rng: Random, items: list[tuple[int, int]]) -> Instance:
    weights, values = map(list, zip(*items, strict=True))
    return knapsack.bag(weights, values, round(sum(weights) * rng.uniform(0.1, 0.9)))


def of_class(name: str, rng: Random, size: int) -> Instance:
    return bag_of(rng, [CLASSES[name](rng, rng.randint(1, 1000)) for _ in range(size)])


def spanner(rng: Random, size: int) -> Instance:
    """Multiples of two small, strongly correlated items."""
    spans = [(x, x + 20) for x in rng.choices(range(1, 201), k=2)]
    pairs = zip(rng.choices(spans, k=size), rng.choices(range(1, 11), k=size), strict=True)
    return bag_of(rng, [(weight * times, value * times) for (weight, value), times in pairs])


def or_tools(algorithm: SolverType, instance: Instance) -> Solver:
    def solve(seconds: float) -> object:
        solver, weights = KnapsackSolver(algorithm, ""), instance["weights"]
        solver.init(instance.get("values", weights), [weights], [instance["capacity"]])
        return solver.solve()

    return solve


def in_turn(solvers: Iterable[Solver]) -> Solver:
    """The instances of one file count as one."""
    listed = list(solvers)

    def solve(seconds: float) -> object:
        answers = [solver(seconds) for solver in listed]
        return None if None in answers else answers

    return solve


def match(name: str, problem: Problem, instances: list[Instance]) -> Match:
    algorithms = {"branch and bound": SolverType.KNAPSACK_MULTIDIMENSION_BRANCH_AND_BOUND_SOLVER}
    if all(len(instance["weights"]) <= 64 for instance in instances):
        algorithms["64 items"] = SolverType.KNAPSACK_64ITEMS_SOLVER
    if all(instance["capacity"] <= 10**7 for instance in instances):  # Its table must fit.
        algorithms["divide and conquer"] = SolverType.KNAPSACK_DIVIDE_AND_CONQUER_SOLVER
    peers = {"CP-SAT": in_turn(cp_sat(problem, instance) for instance in instances)}
    for label, algorithm in algorithms.items():
        peers[f"OR-Tools, {label}"] = in_turn(or_tools(algorithm, one) for one in instances)
    us = ours(in_turn(backtracker(problem, instance) for instance in instances))
    return Match(name, us, race(peers, LIMIT, stopped))


@row(target=2)
def knapsack_files(inputs: Inputs) -> Iterator[Match]:
    """The Pisinger and kplib files, against the fastest peer on each."""
    for problem, pattern in (knapsack, "[fk]*"), (knapsack, "[0-9]*.kp"), (loading, "*.kp"):
        for name, instances in inputs.public(problem.problem, pattern):
            yield match(name, problem.problem, instances)


@row(target=2)
def knapsack_seeded(inputs: Inputs) -> Iterator[Match]:
    """Generated instances of Pisinger's classes, against the fastest peer on each."""
    classes = {name: partial(of_class, name) for name in CLASSES}
    spanners = inputs.seeded({"spanner": spanner}, 200, 1000)
    for name, instance in *inputs.seeded(classes, 1000, 10_000), *spanners:
        yield match(name, knapsack.problem, [instance])
