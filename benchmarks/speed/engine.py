"""The engine against the same searches in C. Both are timed on the search alone."""

import ctypes
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from backcheck.handwritten import driver
from backcheck.problems import clique, knapsack, queens, tsp
from backcheck.problems.answer import Claim
from backcheck.problems.problem import Instance, Problem

from .inputs import Inputs
from .knapsacks import of_class
from .table import Match, row
from .timing import module, ours, outcome

Arguments = Callable[[Any], Sequence[Any]]
"""What the C function takes, from the state at the root."""


def match(
    c: ctypes.CDLL, problem: Problem, name: str, instance: Instance, arguments: Arguments
) -> Match:
    strategy = next(s for s in module("handwritten", problem).strategies if s.name == name)
    claim: Claim = "one" if problem.objective else "count"
    searches = [driver.begin(strategy, problem, instance, claim) for _ in range(31)]
    root = driver.begin(strategy, problem, instance, claim).state
    passed = [
        x.ctypes.data_as(ctypes.c_void_p) if isinstance(x, np.ndarray) else ctypes.c_int64(x)
        for x in arguments(root)
    ]

    def in_python(seconds: float) -> object:
        search = searches.pop()
        search.compile()
        search.finish()
        return (answer := search.answer()).nodes, outcome(answer)

    def in_c(seconds: float) -> object:
        c[problem.name](*passed)
        return c.nodes_visited(), c.best_found()

    return Match(f"{problem.name}, {name}", ours(in_python), {"C": ours(in_c)})


@row(target=1 / 1.3, each=True)
def engine(inputs: Inputs) -> Iterator[Match]:
    """The same nodes and answer as C at -O2, in at most 1.3 times its time. The seeds are fixed."""
    if not (compiler := shutil.which("cc")):
        return
    with TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("baseline.c"), f"{folder}/baseline.so"
        subprocess.run([compiler, "-O2", "-shared", "-fPIC", "-o", library, source], check=True)
        c = ctypes.CDLL(library)
    c.nodes_visited.restype = c.best_found.restype = ctypes.c_int64
    yield match(c, queens.problem, "bits", {"n": 14}, lambda s: [s.n])
    bag = of_class("strongly correlated", Random(5), 80)
    yield match(
        c,
        knapsack.problem,
        "fractional",
        bag,
        lambda s: [s.n, s.weights, s.values, s.rest, s.room[0]],
    )
    graph = clique.generate(Random(0), 200, 0.75)
    yield match(
        c,
        clique.problem,
        "colouring",
        graph,
        lambda s: [s.n, len(s.free), s.neighbours, s.uncoloured],
    )
    cities = tsp.euclidean(Random(0), 24)
    yield match(c, tsp.problem, "spanning-tree", cities, lambda s: [s.n, s.distances, s.nearby])
