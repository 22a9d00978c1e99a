"""A problem together with its solvers. The ten built in and users' own are loaded alike."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from .handwritten.backtracker import Strategy
from .problems import NAMES
from .problems.errors import InputError, unknown
from .problems.problem import Problem
from .source import Source, load

REFERENCES = ("cp-sat", "python-constraint")


@dataclass(frozen=True)
class Definition:
    """A problem, its models and its backtrackers, the weakest strategy first."""

    problem: Problem
    cp_sat: Callable[..., Any] | None = None
    python_constraint: Callable[..., Any] | None = None
    strategies: Sequence[Strategy] = ()
    origin: str | Source | None = field(default=None, repr=False)
    """The name or the file that it was loaded from."""

    def __reduce__(self) -> tuple[Any, ...]:
        if self.origin:
            return from_origin, (self.origin, self.problem.variant)
        return Definition, (self.problem, self.cp_sat, self.python_constraint, self.strategies)

    @property
    def models(self) -> dict[str, Callable[..., Any]]:
        builds = zip(REFERENCES, (self.cp_sat, self.python_constraint), strict=True)
        return {name: build for name, build in builds if build}

    @property
    def is_built_in(self) -> bool:
        return self.origin in NAMES

    @property
    def argument(self) -> str:
        """What stands for PROBLEM in a command."""
        if isinstance(self.origin, Source):
            return os.path.relpath(self.origin.path)
        return self.problem.name

    def as_variant(self, variant: str) -> "Definition":
        if not variant or variant == self.problem.variant:
            return self
        if self.origin:
            return from_origin(self.origin, variant)
        return replace(self, problem=self.problem.as_variant(variant))

    def textbook(self) -> Strategy:
        """The strongest strategy over the first state, which is the one that textbooks give."""
        self.strategy()
        return [each for each in self.strategies if each.tree is self.strategies[0].tree][-1]

    def strategy(self, spec: str | None = None) -> Strategy:
        """A strategy by name, with further switches after `+`. By default the strongest."""
        if not self.strategies:
            raise InputError(f"{self.problem.name} has no backtracker: define `strategies`")
        if not spec:
            return self.strategies[-1]
        name, *more = spec.split("+")
        named = {strategy.name: strategy for strategy in self.strategies}
        if name not in named:
            raise unknown(f"strategy for {self.problem.title}", name, named)
        return (
            replace(named[name].only([*named[name].on, *more]), name=spec) if more else named[name]
        )


Subject = str | os.PathLike[str] | Definition
"""A problem as the public functions take it: a name, a file, or a Definition."""


def define(problem: Subject, variant: str | None = None) -> Definition:
    if isinstance(problem, Definition):
        return problem.as_variant(variant or "")
    name = os.fspath(problem)
    if name.lower() in NAMES:
        return from_origin(name.lower(), variant or "")
    if name.endswith(".py"):
        return from_origin(Source.read(name), variant or "")
    if Path(name).exists():
        raise InputError(
            f"name the problem before {name}: one of {', '.join(NAMES)}, or a .py file"
        )
    raise unknown("problem", name, NAMES)


@cache
def from_origin(origin: str | Source, variant: str) -> Definition:
    if isinstance(origin, Source):
        problems = handwritten = models = load(origin)
        if not isinstance(getattr(problems, "problem", None), Problem):
            raise InputError(
                f"{origin.name} does not define `problem`: see what `backcheck new NAME` writes"
            )
    else:
        problems, handwritten, models = (
            import_module(f"backcheck.{folder}.{origin}")
            for folder in ("problems", "handwritten", "models")
        )
    strategies = getattr(handwritten, "strategies", ())
    return Definition(
        problems.problem.as_variant(variant),
        getattr(models, "cp_sat", None),
        getattr(models, "python_constraint", None),
        getattr(handwritten, "variants", {}).get(variant, strategies),
        origin,
    )
