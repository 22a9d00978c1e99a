"""A run is one solver, asked one claim about one instance."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from statistics import median
from sys import modules
from typing import Any

from ..definition import Definition
from ..handwritten import driver
from ..handwritten.backtracker import Strategy
from ..lab.plugins import Plugins
from ..problems.answer import Answer, Budget, Claim
from ..problems.errors import InputError
from ..problems.problem import DISTINCT, Instance, Problem
from ..problems.solutions import Solutions
from ..source import blaming_user
from .child import off_the_clock
from .worker import Stopped, Worker

DRIVERS = {"cp-sat": "cpsat", "python-constraint": "pyconstraint"}

SHORT = 0.02
"""A run that takes less than this many seconds may be repeated, to steady its timing."""


@dataclass(frozen=True)
class Solver(ABC):
    name: str
    strategy: str = ""

    @property
    def claim(self) -> Claim | None:
        """What it answers whatever it is asked, if it cannot be told."""
        return None

    @abstractmethod
    def answer(self, run: "Run") -> Answer:
        """Called in a worker."""


@dataclass(frozen=True)
class Run:
    definition: Definition
    instance: Instance
    solver: Solver
    claim: Claim
    budget: Budget
    repeats: int = 1
    """How often to time a short run."""


class OwnSolver(Solver):
    """A solver from a Definition. It lists whole symmetry classes, which may have to be folded."""

    @abstractmethod
    def solve(self, run: Run) -> Answer: ...

    def answer(self, run: Run) -> Answer:
        problem = run.definition.problem
        if problem.variant != DISTINCT or run.claim not in ("all", "count"):
            return self.solve(run)
        return folded(problem, run.instance, self.solve(replace(run, claim="all")))


def folded(problem: Problem, instance: Instance, answer: Answer) -> Answer:
    kept = Solutions.of(
        solution
        for solution in answer.solutions
        if problem.fault(instance, solution) or problem.canonical(instance, solution) == solution
    )
    return replace(answer, solutions=kept, count=len(kept))


@dataclass(frozen=True)
class Reference(OwnSolver):
    """A solver of record."""

    def solve(self, run: Run) -> Answer:
        definition = run.definition
        if self.name not in definition.models:
            wanted = self.name.replace("-", "_")
            raise InputError(f"{definition.problem.name} has no {self.name} model: define {wanted}")
        build = definition.models[self.name]
        answer: Answer = library(self.name).solve(
            build, definition.problem, run.instance, run.claim, run.budget
        )
        return answer


def library(name: str) -> Any:
    module = f"backcheck.models.{DRIVERS[name]}"
    if module not in modules:
        with off_the_clock():
            import_module(module)
    return modules[module]


@dataclass(frozen=True)
class Backtracking(OwnSolver):
    name: str = "backtracker"
    plugins: Plugins = Plugins()  # noqa: RUF009
    on: tuple[str, ...] | None = None
    """Switches in place of the strategy's own."""
    compiled: bool = True

    def chosen(self, definition: Definition) -> Strategy:
        strategy = self.plugins.joined_to(definition.strategy(self.strategy))
        if self.on is None:
            return strategy
        # A user's rule that is off must not decide whether the search can be compiled.
        own, tree = definition.strategy(self.strategy).tree, strategy.tree
        rules = [r for r in tree.rules if r.name in self.on or r in own.rules]
        orderings = [o for o in tree.orderings if o.name in self.on or o in own.orderings]
        same = len(rules) + len(orderings) == len(own.rules) + len(own.orderings)
        return replace(
            strategy,
            tree=own if same else replace(tree, rules=rules, orderings=orderings),
            on=self.on,
        )

    def solve(self, run: Run) -> Answer:
        task = self.chosen(run.definition), run.definition.problem, run.instance, run.claim
        if self.compiled and run.definition.is_built_in and not self.plugins:
            return driver.solve(*task, run.budget, off_the_clock)
        # Only the interpreter can say at which line of the user's code an error arose.
        with blaming_user():
            if self.compiled:
                with suppress(IndexError, ArithmeticError, AssertionError, ValueError):
                    return driver.solve(*task, run.budget, off_the_clock)
            return driver.solve(*task, run.budget, None)


def timed(run: Run) -> Answer:
    """The answer, with the median time of its repeats if it was quick."""
    answer = run.solver.answer(run)
    if run.repeats > 1 and answer.complete and answer.seconds and answer.seconds < SHORT:
        again = [run.solver.answer(run).seconds or 0.0 for _ in range(run.repeats)]
        answer.seconds, answer.spread = median(again), max(again) - min(again)
    return answer


def with_grace(budget: Budget) -> Budget:
    """Solvers stop on time and hand in what they have. This limit is for those that fail to."""
    return replace(budget, seconds=1.1 * budget.seconds + 1.5)


def execute(worker: Worker, run: Run) -> Answer:
    try:
        return worker.call(timed, run, budget=with_grace(run.budget))
    except Stopped as stop:
        return Answer(status=stop.status, note=str(stop))
