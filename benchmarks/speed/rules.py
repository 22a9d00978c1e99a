"""A user's rule against the same rule built in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from backcheck.definition import define
from backcheck.handwritten import driver
from backcheck.lab.plugins import Plugins
from backcheck.problems.answer import Claim

from .inputs import Inputs
from .table import Match, row
from .timing import ours


def attacked(s, row, column, target):
    for earlier in range(row):
        shift = abs(s.columns[earlier] - column)
        if shift == 0 or shift == row - earlier:
            return True
    return False


def remaining(s, depth, target):
    return s.value[depth] + s.rest[depth] < target


def length(s, depth, target):
    return s.length[depth] > target


def match(name: str, strategy: str, size: int, rule: Callable[..., bool]) -> Match:
    definition = define(name)
    problem, built_in = definition.problem, definition.strategy(strategy)
    instance = problem.generate(Random(0), size)
    claim: Claim = "one" if problem.objective else "count"
    without = replace(built_in, on=[switch for switch in built_in.on if switch != rule.__name__])
    joined = Plugins.of(rule, None).joined_to(without)
    theirs, own = (
        ours(lambda seconds, each=each: driver.solve(each, problem, instance, claim).nodes)
        for each in (joined, built_in)
    )
    return Match(f"{name}, {rule.__name__}", theirs, {"built in": own})


@row(target=1 / 1.2, each=True)
def users_rule(inputs: Inputs) -> Iterator[Match]:
    """The same nodes, in at most 1.2 times the time. The seeds are fixed."""
    yield match("queens", "scan", 12, attacked)
    yield match("knapsack", "remaining", 38, remaining)
    yield match("tsp", "length", 14, length)
