"""The travelling salesman against CP-SAT."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from math import dist
from random import Random

from ortools.sat.python import cp_model

from backcheck.problems import tsp
from backcheck.problems.problem import Instance

from .inputs import Inputs
from .table import Match, row
from .timing import Solver, backtracker, ours, timed

CITIES, LIMIT = 60, 5


def tuned_cp_sat(distances: list[list[int | None]]) -> Solver:
    """A circuit; one worker, no presolve, and the full linear relaxation."""

    def solve(seconds: float) -> int | None:
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        pairs = permutations(range(len(distances)), 2)
        roads = {(a, b): length for a, b in pairs if (length := distances[a][b]) is not None}
        used = [model.new_bool_var("") for _ in roads]
        model.add_circuit([(a, b, arc) for (a, b), arc in zip(roads, used, strict=True)])
        model.minimize(cp_model.LinearExpr.weighted_sum(used, list(roads.values())))
        settings = solver.parameters
        settings.num_workers, settings.linearization_level = 1, 2
        settings.cp_model_presolve, settings.max_time_in_seconds = False, seconds
        return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None

    return solve


def clustered(rng: Random, size: int) -> Instance:
    centres = [(rng.uniform(0, 10_000), rng.uniform(0, 10_000)) for _ in range(6)]
    points = [(rng.gauss(x, 300), rng.gauss(y, 300)) for x, y in rng.choices(centres, k=size)]
    return tsp.roads(size, lambda a, b: round(dist(points[a], points[b])))


def one_way(rng: Random, size: int) -> Instance:
    return tsp.roads(size, lambda a, b: rng.randint(1, 1000))


def hilly(rng: Random, size: int) -> Instance:
    """A map on which each direction of a road takes up to a fifth longer."""
    flat = tsp.euclidean(rng, size)["distances"]
    return tsp.roads(size, lambda a, b: round(flat[a][b] * rng.uniform(10, 12)))


def matches(instances: Iterable[tuple[str, Instance]]) -> Iterator[Match]:
    for name, instance in instances:
        if len(instance["distances"]) <= CITIES:
            us = ours(backtracker(tsp.problem, instance))
            yield Match(name, us, {"CP-SAT": timed(tuned_cp_sat(**instance), LIMIT)})


@row(target=2)
def tsp_files(inputs: Inputs) -> Iterator[Match]:
    """The symmetric files of up to 60 cities, against tuned CP-SAT."""
    return matches((name, one) for name, (one,) in inputs.public(tsp.problem, "*.tsp"))


@row(target=1, each=True)
def atsp_files(inputs: Inputs) -> Iterator[Match]:
    """The asymmetric files, against tuned CP-SAT."""
    return matches((name, one) for name, (one,) in inputs.public(tsp.problem, "*.atsp"))


@row(target=2)
def tsp_seeded(inputs: Inputs) -> Iterator[Match]:
    """Generated instances, symmetric and not, against tuned CP-SAT."""
    symmetric = {"euclidean": tsp.euclidean, "clustered": clustered, "random": tsp.generate}
    return matches(inputs.seeded({**symmetric, "one way": one_way, "hilly": hilly}, 30, CITIES))
