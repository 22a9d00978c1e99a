"""Shrinks a failing instance by steps that keep it valid, until no step helps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from time import monotonic
from typing import Any

from ..problems.parts import dropped, lesser
from ..problems.problem import Instance
from .layers import Scope

STEP = 8
"""How many candidates are tried at once."""

PATIENCE = 15.0
"""The seconds after which shrinking settles for what it has."""


def shrink(
    scope: Scope, instance: Instance, fails: Callable[[Sequence[Instance]], Sequence[bool]]
) -> tuple[Instance, bool]:
    """The simplest instance reached on which `fails` holds, and whether no step from it helps.

    `fails` gets a few candidates, and answers for the first and for as many more as it likes.
    The instance never gains an edge, such as a zero, that would make the failure seem exotic.
    """
    allowed = scope.edges(instance) | {"smallest"}
    tried, deadline = {repr(instance)}, monotonic() + PATIENCE
    resume = 0  # Steps that have just failed are likely to fail again, so they come last.
    while monotonic() < deadline:
        steps = enumerate(neighbours(scope, instance))
        fresh = (
            (index, candidate)
            for index, candidate in islice(steps, resume, None)
            if repr(candidate) not in tried and scope.edges(candidate) <= allowed
        )
        batch: list[tuple[int, Instance]] = []
        while (batch := [*batch, *islice(fresh, STEP - len(batch))]) and monotonic() < deadline:
            verdicts = fails([candidate for _, candidate in batch])
            tried.update(
                repr(each[1]) for each, bad in zip(batch, verdicts, strict=False) if not bad
            )
            if any(verdicts):
                resume, instance = batch[list(verdicts).index(True)]
                tried.add(repr(instance))
                break
            del batch[: len(verdicts)]
        else:
            if not resume and not batch:
                return instance, True
            resume = 0
    return instance, False


def neighbours(scope: Scope, instance: Instance) -> Iterator[Instance]:
    problem = scope.problem
    for candidate in problem.smaller(**instance) if problem.smaller else simpler(instance):
        with suppress(ValueError, TypeError, LookupError):
            if admitted := scope.admit("shrunk", problem.instance(candidate)):
                yield admitted.instance


def simpler(value: Any) -> Iterator[Any]:
    """Steps for any JSON value, where the problem has none of its own."""
    if type(value) is int:
        yield from lesser(value)
    elif isinstance(value, list | tuple):
        yield from (dropped(value, index) for index in range(len(value)))
        for index, entry in enumerate(value):
            yield from ([*value[:index], less, *value[index + 1 :]] for less in simpler(entry))
    elif isinstance(value, dict):
        lists = {name: entry for name, entry in value.items() if isinstance(entry, list)}
        for length in {len(entry) for entry in lists.values()}:
            parallel = {name: entry for name, entry in lists.items() if len(entry) == length}
            for index in range(length):  # Lists of one length are likely to belong together.
                yield value | {name: dropped(entry, index) for name, entry in parallel.items()}
        for name, entry in value.items():
            yield from (value | {name: less} for less in simpler(entry))
