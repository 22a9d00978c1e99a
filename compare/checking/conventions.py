"""Which part of an instance goes to which parameter of a user's function, and in what form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from inspect import Parameter as Slot
from itertools import islice, product
from typing import Any, NamedTuple

from ..problems.dialects import Parameter
from ..problems.errors import InputError
from ..problems.problem import Instance, Problem


class Wanted(NamedTuple):
    """A parameter of the user's function."""

    name: str
    required: bool
    defaults_to_none: bool
    by_keyword: bool


@dataclass(frozen=True)
class Convention:
    bindings: Sequence[tuple[Wanted, int, str]] = ()
    """For each parameter: its place in `offered(problem)`, and the name of its form."""
    needs: frozenset[str] = frozenset()
    """The optional fields that the solver must have."""
    takes: frozenset[str] = frozenset()
    """The optional fields that it can have."""

    def arguments(self, problem: Problem, instance: Instance) -> tuple[list[Any], dict[str, Any]]:
        offers, positional, named = offered(problem), [], {}
        for wanted, index, form in self.bindings:
            offer = offers[index]
            if not set(offer.covers) <= instance.keys():
                continue
            value = offer.forms[form](**instance) if offer.forms else instance[offer.covers[0]]
            if wanted.by_keyword:
                named[wanted.name] = value
            else:
                positional.append(value)
        return positional, named

    def adapted(self, problem: Problem, instance: Instance) -> Instance | None:
        """Without the optional fields that the solver does not take. None if it lacks one."""
        if not self.needs <= instance.keys():
            return None
        unused = optional_fields(problem).intersection(instance) - self.takes
        if not unused:
            return instance
        return problem.instance({name: instance[name] for name in instance if name not in unused})

    def guesses(self, problem: Problem) -> list[str]:
        """The parameters that stand for several fields at once, in a form that is a guess."""
        offers = offered(problem)
        return [wanted.name for wanted, index, _ in self.bindings if len(offers[index].covers) > 1]

    def describe(self, problem: Problem) -> str:
        offers, parts = offered(problem), []
        for wanted, index, form in self.bindings:
            meaning = form or " and ".join(offers[index].covers)
            parts.append(wanted.name if meaning == wanted.name else f"{wanted.name} = {meaning}")
        return ", ".join(parts)


def optional_fields(problem: Problem) -> frozenset[str]:
    return frozenset(
        name for name, slot in problem.fields.items() if slot.default is not Slot.empty
    )


def offered(problem: Problem) -> list[Parameter]:
    return [*problem.dialect.parameters, *(Parameter(name, [name]) for name in problem.fields)]


def for_function(
    problem: Problem, label: str, parameters: Sequence[Wanted]
) -> Iterator[Convention]:
    """The ways to call a function with these parameters, likeliest first."""
    offers, optional = offered(problem), optional_fields(problem)
    required = [name for name in problem.fields if name not in optional]

    def named(name: str) -> int | None:
        spellings = product([name, name.lower()], enumerate(offers))
        return next((i for word, (i, offer) in spellings if word in offer.names.split()), None)

    def bind(by_name: bool) -> dict[Wanted, int] | None:
        chosen: dict[Wanted, int] = {}
        for wanted in parameters:
            index = named(wanted.name) if by_name or wanted.name in problem.fields else None
            covers = set() if index is None else set(offers[index].covers)
            # A default such as depth=0 marks the state of a recursion, and not an optional field.
            fits = wanted.required or (
                covers and (wanted.defaults_to_none or not covers & optional)
            )
            if index is not None and fits and index not in chosen.values():
                chosen[wanted] = index
        left = [
            f for f in problem.fields if all(f not in offers[i].covers for i in chosen.values())
        ]
        for wanted in parameters:
            if wanted not in chosen and (wanted.required or (left and left[0] in required)):
                if not left:
                    return None
                field = left.pop(0)
                chosen[wanted] = next(
                    i for i, offer in enumerate(offers) if [*offer.covers] == [field]
                )
        return None if set(left) & set(required) else chosen

    chosen = bind(by_name=True) or bind(by_name=False)
    if chosen is None:
        theirs, ours = ", ".join(wanted.name for wanted in parameters), ", ".join(problem.fields)
        raise InputError(f"{label} takes ({theirs}): wrap it in a function that takes ({ours})")
    order = [wanted for wanted in parameters if wanted in chosen]
    takes = optional.intersection(field for w in order for field in offers[chosen[w]].covers)
    needs = optional.intersection(f for w in order if w.required for f in offers[chosen[w]].covers)
    for forms in islice(product(*(offers[chosen[w]].forms or [""] for w in order)), 16):
        bindings = [(w, chosen[w], form) for w, form in zip(order, forms, strict=True)]
        yield Convention(bindings, needs, takes)


def for_program(problem: Problem, with_optional: bool) -> Iterator[Convention]:
    """A program that reads a word at a time cannot tell whether an optional field is there."""
    optional = optional_fields(problem)
    yield Convention(takes=optional if with_optional else frozenset())
    if optional and not with_optional:
        yield Convention(needs=optional, takes=optional)
