"""One long search on two cores, against the same on one."""

from collections.abc import Iterator
from random import Random

from backcheck.problems import clique, queens
from backcheck.problems.answer import Claim
from backcheck.problems.problem import Instance, Problem

from .inputs import Inputs
from .table import Match, row
from .timing import backtracker, timed


def match(name: str, problem: Problem, instance: Instance, claim: Claim) -> Match:
    two, one = (timed(backtracker(problem, instance, claim, cores), 60, 2) for cores in (2, 1))
    return Match(name, two, {"one core": one})


@row(target=1.8, each=True, cores="2 cores against 1")
def two_cores(inputs: Inputs) -> Iterator[Match]:
    """A count and an optimum. The seed is fixed."""
    yield match("15 queens, count", queens.problem, {"n": 15}, "count")
    yield match(
        "clique, 500 vertices", clique.problem, clique.generate(Random(0), 500, 0.57), "one"
    )
