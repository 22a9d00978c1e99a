"""What the two drivers share about building: the call, the clock, and reading what it returns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from inspect import signature
from itertools import compress
from reprlib import repr as brief
from time import perf_counter
from typing import Any

from backcheck.problems.errors import InputError, OutOfReach
from backcheck.problems.problem import Instance, Problem, Solution

Build = Callable[..., Any]
"""build(model, **instance) returns the variables of a solution, or (variables, decode)."""

Variables = Any
"""What a build function returns."""

VALUE_ONLY = object()
"""Returned in place of variables where there is a value but nothing to choose: a finished game."""

MAGNITUDE = 2**53
"""The most that the terms of one CP-SAT constraint or objective may add up to, signs aside."""

PIECES = 2_000_000
"""The most variables, domain values or literals that are worth building."""


class TimeUp(Exception):
    """The budget of time is spent."""


class Clock:
    def __init__(self, seconds: float) -> None:
        self.start = perf_counter()
        self.deadline = self.start + seconds

    @property
    def spent(self) -> float:
        return perf_counter() - self.start

    @property
    def left(self) -> float:
        return max(0.0, self.deadline - perf_counter())

    def check(self) -> None:
        if perf_counter() >= self.deadline:
            raise TimeUp


def within_reach(count: int, what: str, most: int = PIECES) -> None:
    """Give up on a model before it is built, if it would be too large."""
    if count > most:
        raise OutOfReach(f"the model would need {count:,} {what}; the limit is {most:,}")


@lru_cache(maxsize=64)
def takes_model(build: Build) -> bool:
    """Whether `build` fills in a model that it is given, rather than making its own."""
    return next(iter(signature(build).parameters), None) == "model"


def arguments(problem: Problem, instance: Instance) -> Instance:
    named = problem.variant in problem.variants
    return {**instance, "variant": problem.variant} if named else instance


def own_model(result: object, kind: type) -> tuple[Any, Variables]:
    """The model and the variables, from a build function that makes its own model."""
    if not (isinstance(result, tuple) and len(result) in (2, 3) and isinstance(result[0], kind)):
        raise InputError(
            "a model function either has a first parameter named `model`, "
            f"or returns (model, variables) with a {kind.__name__} of its own"
        )
    return result[0], result[1] if len(result) == 2 else result[1:]


@dataclass(frozen=True)
class Reader:
    """How to get a solution out of a solver."""

    variables: list[Any]
    solution: Callable[[Sequence[Any]], Solution]
    """From the values of `variables`, in the same order."""
    decodes: bool = False

    @classmethod
    def of(cls, returned: Variables, is_variable: Callable[[Any], bool]) -> "Reader":
        if returned is VALUE_ONLY:
            return cls([], lambda values: VALUE_ONLY, decodes=True)
        decodes = isinstance(returned, tuple) and len(returned) == 2 and callable(returned[1])
        shape, decode = returned if decodes else (returned, None)
        variables: list[Any] = []

        def layout(part: Any) -> Callable[[Sequence[Any]], Any]:
            """Lists the variables in `part`, and gives what puts their values in its shape."""
            start = len(variables)
            if is_variable(part):
                variables.append(part)
                return lambda values: values[start]
            if isinstance(part, Mapping):
                keys, row = list(part), layout(list(part.values()))
                return lambda values: dict(zip(keys, row(values), strict=True))
            if isinstance(part, str) or not isinstance(part, Iterable):
                raise InputError(
                    "a model function returns the variables that make up a solution, "
                    f"and {brief(part)} is not a variable of its model"
                )
            if all(map(is_variable, items := list(part))):
                variables.extend(items)
                return lambda values: tuple(values[start : start + len(items)])
            rows = [layout(item) for item in items]
            return lambda values: tuple([row(values) for row in rows])

        arrange = layout(shape)
        if decode is None:
            return cls(variables, arrange)
        return cls(variables, lambda values: frozen(decode(arrange(values))), decodes=True)


def frozen(solution: Any) -> Solution:
    """With tuples for lists."""
    if isinstance(solution, list | Iterator) or (
        isinstance(solution, tuple) and solution and isinstance(solution[0], list)
    ):
        return tuple([tuple(part) if isinstance(part, list) else part for part in solution])
    return solution


def chosen(flags: Sequence[int]) -> tuple[int, ...]:
    """Decodes a flag for each index as the indices whose flag is set."""
    return tuple(compress(range(len(flags)), flags))
