"""The driver for python-constraint2.

The library is used only where it matches brute force: plain functions, AllDifferent and
AllEqual, under its default solver. It has no objective and no time limit, so the driver walks
through every feasible assignment, keeps the best, and watches the clock.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from numbers import Integral
from reprlib import repr as brief
from typing import Any

import constraint as library
import numpy as np

from backcheck.problems.answer import Answer, Budget, Claim
from backcheck.problems.errors import InputError, OutOfReach
from backcheck.problems.problem import Instance, Problem

from .building import Build, Clock, Reader, arguments, own_model, takes_model, within_reach
from .tally import Tally, answered

if not hasattr(library, "OptimizedBacktrackingSolver"):
    raise ImportError(
        "the package `constraint` is python-constraint 1, which loses solutions: "
        "uninstall python-constraint, then reinstall python-constraint2"
    )

VARIABLES = 5_000
"""Forward checking saves every later domain at every depth, so memory grows as the square."""

Names = Iterable[Hashable]
Assignment = dict[Hashable, Any]


class Model:
    """What a build function fills in. The methods of `constraint.Problem`, and a few more."""

    def __init__(self, clock: Clock) -> None:
        self.domains: dict[Hashable, list[Any]] = {}
        self.constraints: list[tuple[Any, list[Hashable] | None]] = []
        self.objective: tuple[int, Callable[..., int], list[Hashable]] | None = None
        self.is_in_order = self.is_one_to_one = False
        self._clock = clock
        self._values = 0

    def addVariable(self, variable: Hashable, domain: Iterable[Any]) -> None:
        """A value given twice counts once. An empty domain means that there is no solution."""
        self._clock.check()
        if variable in self.domains:
            raise InputError(f"the model adds the variable {variable!r} twice")
        if len(self.domains) == VARIABLES:
            raise OutOfReach(f"the model needs more than {VARIABLES:,} variables")
        if isinstance(domain, range):
            within_reach(len(domain), "values in one domain")
        self.domains[variable] = values = without_repeats(list(domain))
        self._values += len(values)
        within_reach(self._values, "or more values in its domains")

    def addVariables(self, variables: Names, domain: Iterable[Any]) -> None:
        values = list(domain) if isinstance(domain, Iterator) else domain
        for variable in variables:
            self.addVariable(variable, values)

    def addConstraint(self, constraint: Any, variables: Names | None = None) -> None:
        """A predicate, AllDifferentConstraint or AllEqualConstraint. None is all variables."""
        self._clock.check()
        self.constraints.append((safe(constraint), None if variables is None else list(variables)))

    def addAllDifferent(self, variables: Names | None = None) -> None:
        self.addConstraint(library.AllDifferentConstraint(), variables)

    def addPartialConstraint(self, predicate: Callable[..., bool], variables: Names) -> None:
        """A predicate that is also asked along the way, with None for each variable not yet set."""
        unset = library.Unassigned

        def partial(*values: Any) -> bool:
            return predicate(*[None if value is unset else value for value in values])

        self.addConstraint(library.FunctionConstraint(partial, assigned=False), variables)

    def maximize(self, function: Callable[..., int], variables: Names) -> None:
        self.objective = (1, function, list(variables))

    def minimize(self, function: Callable[..., int], variables: Names) -> None:
        self.objective = (-1, function, list(variables))

    def in_order(self) -> None:
        """Assign the variables in the order they were added, not the most constrained first."""
        self.is_in_order = True

    def one_to_one(self) -> None:
        """Promise that no two assignments give one solution, so that a count need keep none."""
        self.is_one_to_one = True

    def has(self, variable: object) -> bool:
        try:
            return variable in self.domains
        except TypeError:
            return False

    def scope(self, variables: list[Hashable] | None) -> list[Hashable]:
        for variable in variables or ():
            if not self.has(variable):
                raise InputError(f"the model uses the variable {variable!r}, but never adds it")
        return list(self.domains) if variables is None else variables


def without_repeats(values: list[Any]) -> list[Any]:
    try:
        return list(dict.fromkeys(values))
    except TypeError:
        return [value for index, value in enumerate(values) if value not in values[:index]]


def safe(constraint: Any) -> Any:
    """A fresh constraint that means the same, of a kind that can be trusted."""
    kind = type(constraint)
    if kind in (library.AllDifferentConstraint, library.AllEqualConstraint):
        return kind()
    if kind is library.FunctionConstraint:
        return library.FunctionConstraint(strict(constraint._func), constraint._assigned)
    if isinstance(constraint, str | list):
        raise InputError(
            f"python-constraint misreads some string constraints: write {brief(constraint)} "
            "as a function"
        )
    if isinstance(constraint, library.Constraint | type) or not callable(constraint):
        raise InputError(
            f"{kind.__name__} is refused, since python-constraint's sum and product constraints "
            "lose solutions: use a function, AllDifferentConstraint() or AllEqualConstraint()"
        )
    return library.FunctionConstraint(strict(constraint))


def strict(predicate: Callable[..., object]) -> Callable[..., bool]:
    """The library would take a forgotten `return` for False."""

    def checked(*values: Any) -> bool:
        result = predicate(*values)
        if result is True or result is False or isinstance(result, np.bool_):
            return bool(result)
        name = getattr(predicate, "__name__", predicate)
        raise InputError(f"the constraint {name} returned {brief(result)}, not True or False")

    return checked


class CountingSolver(library.OptimizedBacktrackingSolver):  # type: ignore[misc]
    """The default solver, with a node counter and a clock. Neither alters the search."""

    def __init__(self, in_order: bool, tally: Tally, clock: Clock) -> None:
        super().__init__()
        self.in_order, self.tally, self.clock = in_order, tally, clock

    def getSortedVariables(self, domains: Any, vconstraints: Any) -> Any:
        return list(domains) if self.in_order else super().getSortedVariables(domains, vconstraints)

    def getSolutionIter(self, domains: Any, constraints: Any, vconstraints: Any) -> Any:
        for checks in vconstraints.values():
            checks.insert(0, (self.count, ()))
        return super().getSolutionIter(domains, constraints, vconstraints)

    def count(self, *state: object) -> bool:
        """Comes first among each variable's constraints, so it sees every value tried."""
        self.tally.nodes = (self.tally.nodes or 0) + 1
        self.clock.check()
        return True


def assignments(model: Model, tally: Tally, clock: Clock) -> Iterable[Assignment]:
    """Every feasible assignment. The library gets the empty cases wrong, so they end here."""
    constraints = [(rule, model.scope(variables)) for rule, variables in model.constraints]
    if not all(model.domains.values()):
        return []
    if not all(rule([], {}, {}) for rule, scope in constraints if not scope):
        return []
    if not model.domains:
        return [{}]
    problem = library.Problem(CountingSolver(model.is_in_order, tally, clock))
    for variable, domain in model.domains.items():
        problem.addVariable(variable, domain)
    for rule, scope in constraints:
        if scope:
            problem.addConstraint(rule, scope)
    found: Iterable[Assignment] = problem.getSolutionIter()
    return found


def built(build: Build, fields: Instance, clock: Clock) -> tuple[Model, Reader]:
    model = Model(clock)
    if takes_model(build):
        returned = build(model, **fields)
    else:
        own, returned = own_model(build(**fields), library.Problem)
        for variable, domain in own._variables.items():
            model.addVariable(variable, domain)
        for rule, variables in [
            *((text, None) for text in own._str_constraints),
            *own._constraints,
        ]:
            model.addConstraint(rule, variables)
    return model, Reader.of(returned, model.has)


def search(model: Model, reader: Reader, tally: Tally, clock: Clock) -> None:
    shows_all = not reader.decodes and set(reader.variables) == set(model.domains)
    tally.one_to_one = model.is_one_to_one or shows_all
    tally.nodes = 0
    objective = None if tally.claim == "exists" else model.objective
    if objective:
        sign, function, scope = objective
        model.scope(scope)
    for assignment in assignments(model, tally, clock):
        if objective:
            value = whole(function(*[assignment[variable] for variable in scope]))
            if tally.value is None or sign * value > sign * tally.value:
                tally.restart(value)
            elif value != tally.value or not tally.wants_all:
                continue
        tally.add(reader.solution([assignment[variable] for variable in reader.variables]))
        # With an objective, a better solution may yet empty a tally that is full.
        if not objective and (tally.full or not tally.wants_all):
            return


def whole(value: object) -> int:
    if type(value) is int or isinstance(value, Integral):
        return int(value)
    raise InputError(f"the objective gave {brief(value)}: scale it to whole numbers")


def solve(
    build: Build, problem: Problem, instance: Instance, claim: Claim, budget: Budget
) -> Answer:
    """Answer the claim by python-constraint, with the model that `build` makes."""

    def run(tally: Tally, clock: Clock) -> None:
        search(*built(build, arguments(problem, instance), clock), tally, clock)

    return answered(run, claim, budget)
