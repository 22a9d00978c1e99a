"""How a solver is timed."""

import multiprocessing
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from statistics import median
from time import perf_counter
from typing import Any

from backcheck.handwritten import driver
from backcheck.models import cpsat, pyconstraint
from backcheck.problems.answer import Answer, Budget, Claim
from backcheck.problems.problem import Instance, Problem

Solver = Callable[[float], object]
"""solver(seconds): an answer that can be compared, or None if it gives up or runs out of time."""

ENOUGH = 0.25
"""A solver is run again until it has taken this many seconds."""


@dataclass(frozen=True)
class Timing:
    """Without an answer, the seconds are a lower bound."""

    answer: object
    seconds: float
    first: float


def timed(solver: Solver, limit: float, least: int = 0) -> Timing:
    """A first run, then `least` repeats, or as many more as fit in a moment."""
    seconds: list[float] = []
    while len(seconds) <= least or (sum(seconds) < ENOUGH and len(seconds) < 30):
        started = perf_counter()
        answer = solver(limit)
        seconds.append(perf_counter() - started)
        if answer is None:
            return Timing(None, seconds[-1], seconds[0])
    return Timing(answer, median(seconds[1:] or seconds), seconds[0])


def ours(solver: Solver, limit: float = 10) -> Timing:
    return timed(solver, limit, least=3)


def stopped(solver: Solver, limit: float) -> Timing:
    """As `timed`, in a process of its own, for a solver that keeps no time limit itself."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(timed(solver, limit)))
    child.start()
    sender.close()
    try:
        # Repeats start only in the first moment, so by the end of this wait one run is over time.
        in_time = receiver.poll(limit + 2 * ENOUGH)
        return receiver.recv() if in_time else Timing(None, limit, limit)
    finally:
        child.kill()
        child.join()


def race(
    peers: Mapping[str, Solver], limit: float, timer: Callable[[Solver, float], Timing] = timed
) -> dict[str, Timing]:
    """Time each peer. Only the fastest counts, so none gets much longer than one before took."""
    timings = {}
    for name, solver in peers.items():
        timings[name] = timing = timer(solver, limit)
        if timing.answer is not None:
            limit = min(limit, 1.5 * timing.seconds + 0.05)
    return timings


def outcome(answer: Answer) -> object:
    """The count if there is one, else the optimum, else whether there is a solution."""
    facts = answer.count, answer.value, answer.exists
    return next(fact for fact in facts if fact is not None) if answer.complete else None


def module(package: str, problem: Problem) -> Any:
    return import_module(f"backcheck.{package}.{problem.name}")


def backtracker(
    problem: Problem, instance: Instance, claim: Claim = "one", cores: int = 1
) -> Solver:
    """The default strategy, from the instance to the answer, set-up included."""
    strategy = module("handwritten", problem).strategies[-1]
    return lambda seconds: outcome(
        driver.solve(strategy, problem, instance, claim, Budget(seconds, cores=cores))
    )


def cp_sat(problem: Problem, instance: Instance, claim: Claim = "one", cores: int = 1) -> Solver:
    """Our model and driver, building the model included."""
    build = module("models", problem).cp_sat
    return lambda seconds: outcome(
        cpsat.solve(build, problem, instance, claim, Budget(seconds, cores=cores))
    )


def python_constraint(problem: Problem, instance: Instance, claim: Claim = "one") -> Solver:
    build = module("models", problem).python_constraint
    return lambda seconds: outcome(
        pyconstraint.solve(build, problem, instance, claim, Budget(seconds))
    )
