"""Checking a function against a model, for those who have no checker and no generator."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from inspect import Parameter, Signature, signature
from typing import Any

from ..definition import REFERENCES, Definition
from ..problems.answer import Budget
from ..problems.errors import InputError, unknown
from ..problems.problem import Problem, Solution
from ..running.pool import Pool
from .callers import UsersSolver
from .command import check
from .oracle import Oracle
from .results import Check, Checks


def check_model(
    model: Callable[..., Any],
    solver: UsersSolver,
    instances: Iterable[Mapping[str, Any]],
    *,
    library: str = "cp-sat",
    **options: Any,
) -> Check | Checks:
    """Check a solver against a model on these instances. The options are those of `check`.

    The model stands in for the checker: a solution is valid if the model has it among its best.
    """
    if library not in REFERENCES:
        raise unknown("library", library, REFERENCES)
    asked = list(instances)
    fields = [name for name in signature(model).parameters if name != "model"]
    if not asked or any(sorted(instance) != sorted(fields) for instance in asked):
        raise InputError(
            f"give instances that each have the model's parameters: {', '.join(fields)}"
        )
    given = [{name: instance[name] for name in fields} for instance in asked]
    known: dict[str, tuple[set[Solution], int | None]] = {}

    def is_solution(solution: Solution, **instance: Any) -> bool | str:
        return solution in known[repr(instance)][0] or "the model does not have it among its best"

    slots = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in ["_solution", *fields]]
    is_solution.__signature__ = Signature(slots)  # type: ignore[attr-defined]
    problem = Problem(
        name="the model",
        check=is_solution,
        generate=lambda rng, size: rng.choice(given),
        tiny=lambda: given,
        smaller=lambda **instance: (),
    )
    definition = Definition(problem, *(model if name == library else None for name in REFERENCES))  # type: ignore[arg-type]
    with Pool(1, private=True) as pool:
        truths = Oracle(definition, pool, Budget()).ask(given, "all")()
    for instance, truth in zip(given, truths, strict=True):
        if not truth:
            raise InputError(
                f"the model's solutions are too many or too slow to list on {instance}"
            )
        known[repr(instance)] = set(truth.solutions), truth.value
    if any(value is not None for _, value in known.values()):
        problem = replace(problem, objective=lambda solution, **i: known[repr(i)][1] or 0)
    options = {"out": None, "cases": len(given)} | options
    return check(replace(definition, problem=problem), solver, **options)
