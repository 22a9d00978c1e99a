"""The definition of a problem. It shares no logic with any solver, so it can judge them all."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from inspect import Parameter, signature
from random import Random
from typing import Any

from .dialects import Dialect
from .errors import InputError, unknown

Instance = dict[str, Any]
"""A JSON object. Functions of an instance take its fields as keyword arguments."""

Solution = Any
"""An int, a tuple of ints, or a tuple of equally long tuples of ints."""

Generator = Callable[[Random, int], Instance]
"""Makes a random instance of a given size."""

DISTINCT = "distinct"
"""The variant of every problem with symmetries that asks for one solution of each class."""


@dataclass(frozen=True)
class Case:
    """An instance, with what is needed to speak of it in its author's terms."""

    name: str
    instance: Instance
    labels: Sequence[str] = ()
    """What the author calls index 0, 1, ... Without labels, indices stand for themselves."""
    places: int = 0
    """The author's numbers were multiplied by 10**places to make them whole."""
    size: int | None = field(default=None, kw_only=True)
    """The size that it was generated at."""

    def label(self, index: int) -> str:
        return self.labels[index] if 0 <= index < len(self.labels) else str(index)

    def number(self, scaled: int) -> str:
        """A weight, value or distance in the author's units."""
        return f"{Decimal(scaled).scaleb(-self.places):f}"

    def amount(self, scaled: int | None) -> int | float | None:
        """The same as a number, for tables and JSON."""
        return float(self.number(scaled)) if self.places and scaled is not None else scaled


def spell_indices(case: Case, solution: Solution) -> str:
    """A solution that is made of indices, on one line, in the author's labels."""
    if isinstance(solution, int):
        return case.label(solution)
    parts = [
        case.label(part) if isinstance(part, int) else f"({','.join(map(case.label, part))})"
        for part in solution
    ]
    return " ".join(parts) or "(empty)"


@dataclass(frozen=True, kw_only=True)
class Problem:
    """What a problem is. Only `name`, `check` and `generate` are required."""

    name: str
    summary: str = ""

    check: Callable[..., bool | str]
    """check(solution, **instance): True for a solution, else False or the reason why not."""
    objective: Callable[..., int] | None = None
    """objective(solution, **instance). With one, "the solutions" are the optimal ones."""
    maximise: bool | Callable[..., bool] = False
    """Whether a larger objective is better. In a game, that depends on the instance."""
    symmetries: Callable[..., Iterable[Solution]] | None = None
    """symmetries(solution, **instance): its whole symmetry class."""
    candidates: Callable[..., Iterable[Solution]] | None = None
    """candidates(**instance): every solution and more, each once, for brute force."""
    validate: Callable[..., Instance] | None = None
    """validate(**fields): the instance in normal form. Raises InputError."""

    generate: Generator
    """Ordinary random instances."""
    layers: Mapping[str, Generator] = field(default_factory=dict)
    """Random instances of special kinds: ties, zeros, planted boundaries, large values."""
    tiny: Callable[[], Iterable[Instance]] = tuple
    """Every tiny instance, smallest first."""
    hard: Sequence[Instance] = ()
    """Instances of a kind that chance seldom makes."""
    smaller: Callable[..., Iterable[Instance]] | None = None
    """smaller(**instance): simpler instances that are one step away, boldest step first."""
    size: Callable[..., int] | None = None
    """size(**instance), in the unit that `generate` takes."""
    sizes: Sequence[int] = (3, 4, 5)
    """The sizes to run when none are asked for: every solver finishes them in a moment."""
    largest: int = 10_000
    """The largest size that may be generated."""
    edges: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    """Kinds of instance that an author may have left out of scope, each with a test for it."""
    dialect: Dialect = field(default_factory=Dialect)
    """How people's solvers take instances and give solutions."""

    read: Callable[[str, str], list[Case]] | None = None
    """read(text, name): the cases in a file. JSON needs no reader."""
    write: Callable[..., str] | None = None
    """write(**instance): the text form, which programs get on standard input."""
    spell: Callable[[Case, Solution], str] = spell_indices
    """A solution on one line."""
    draw: Callable[[Case, Solution], str] | None = None
    """A picture of a valid solution, in text."""

    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Other problems that go by the same name: for each, the attributes that differ."""
    variant: str = ""

    @cached_property
    def fields(self) -> Mapping[str, Parameter]:
        """The fields of an instance, in order."""
        if self.validate:
            return signature(self.validate).parameters
        return dict(list(signature(self.check).parameters.items())[1:])

    @property
    def title(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name

    @property
    def variant_names(self) -> list[str]:
        return [*self.variants, *([DISTINCT] if self.symmetries else [])]

    def as_variant(self, name: str) -> "Problem":
        if not name:
            return self
        if name not in self.variant_names:
            raise unknown(f"variant of {self.name}", name, self.variant_names)
        return replace(self, variant=name, **self.variants.get(name, {}))

    def instance(self, data: object) -> Instance:
        """`data` as a valid instance in normal form."""
        fields = self.fields
        if not isinstance(data, Mapping):
            raise InputError(f"a {self.name} instance is an object with {', '.join(fields)}")
        for name in data:
            if name not in fields:
                raise unknown(f"field of {self.name}", str(name), fields)
        for name, parameter in fields.items():
            if name not in data and parameter.default is Parameter.empty:
                raise InputError(f"a {self.name} instance needs the field {name!r}")
        if self.validate:
            return self.validate(**data)
        return {name: data[name] for name in fields if name in data}

    def fault(self, instance: Instance, solution: Solution) -> str | None:
        """Why this is not a feasible solution, or None if it is one."""
        try:
            result = self.check(solution, **instance)
        except (TypeError, ValueError, LookupError) as error:
            return f"the checker cannot take it ({type(error).__name__}: {error})"
        if isinstance(result, str):
            return result
        return None if result else "the checker rejects it"

    def text_form(self, instance: Instance) -> str:
        return self.write(**instance) if self.write else json.dumps(instance) + "\n"

    def maximises(self, instance: Instance) -> bool:
        return self.maximise(**instance) if callable(self.maximise) else self.maximise

    def canonical(self, instance: Instance, solution: Solution) -> Solution:
        """The one solution that stands for this one's symmetry class."""
        return min(self.symmetries(solution, **instance)) if self.symmetries else solution

    def brute_force(self, instance: Instance) -> list[Solution]:
        """The solutions, by passing every candidate through the checker."""
        if not self.candidates:
            raise InputError(f"brute force needs `candidates`, which {self.name} does not define")
        found = [s for s in self.candidates(**instance) if self.fault(instance, s) is None]
        if self.objective and found:
            values = [self.objective(s, **instance) for s in found]
            best = max(values) if self.maximises(instance) else min(values)
            found = [s for s, value in zip(found, values, strict=True) if value == best]
        if self.variant == DISTINCT:
            found = list({self.canonical(instance, s) for s in found})
        return sorted(found)
