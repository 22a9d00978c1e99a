"""Slips that leave no trace in a finished model, caught while it is being built.

The library wraps 64-bit products, takes another model's variable by its index, and lets Python
cut a chained comparison short, all in silence. Its classes are compiled, so the only place to
see these is in their methods, which `watching` replaces for the time of one build.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any, NoReturn

from ortools.sat.python import cp_model
from ortools.sat.python import cp_model_helper as core

from backcheck.problems.errors import InputError

from .audit import magnitude, require_small

Method = Callable[..., Any]


def variables_in(part: Any) -> Iterator[Any]:
    if isinstance(part, core.IntVar | core.IntervalVar):
        yield part
    elif isinstance(part, core.NotBooleanVariable):
        yield part.negated()
    elif isinstance(part, core.BoundedLinearExpression):
        yield from part.vars
    elif isinstance(part, core.LinearExpr):
        yield from (core.FlatIntExpr if part.is_integer() else core.FlatFloatExpr)(part).vars
    elif isinstance(part, Iterable) and not isinstance(part, str):
        for item in part:
            yield from variables_in(item)


def require_own(owner: Any, part: Any) -> None:
    for variable in variables_in(part):
        if variable.model_proto is not owner.model_proto:
            raise InputError(f"the variable {variable} belongs to another CpModel")


def with_own_variables(method: Method) -> Method:
    def checked(owner: Any, *arguments: Any, **options: Any) -> Any:
        listed = [list(part) if isinstance(part, Iterator) else part for part in arguments]
        require_own(owner, listed)
        return method(owner, *listed, **options)

    return checked


def require_small_product(expression: Any, factor: Any) -> None:
    if isinstance(factor, Integral) and isinstance(expression, core.LinearExpr):
        require_small("a product", max(1, magnitude(expression)) * abs(int(factor)))


def with_small_product(method: Method) -> Method:
    def checked(expression: Any, factor: Any, *offset: Any) -> Any:
        require_small_product(expression, factor)
        return method(expression, factor, *offset)

    return checked


def with_small_products(method: Method) -> Method:
    def checked(expressions: Any, coefficients: Any) -> Any:
        for expression, factor in zip(expressions, coefficients, strict=False):
            require_small_product(expression, factor)
        return method(expressions, coefficients)

    return checked


def with_no_negative_index(method: Method) -> Method:
    def checked(model: Any, index: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(index, Integral) and int(index) < 0:
            raise InputError(f"add_element would count the index {index} from the end")
        return method(model, index, *arguments, **options)

    return checked


def refuse_truth(comparison: Any) -> NoReturn:
    raise InputError(
        f"the comparison {comparison} is used as True or False: give each comparison to its "
        "own model.add(), and do not chain them or use `if`, `and`, `or` or `in`"
    )


def replacements() -> Iterator[tuple[type, str, Any]]:
    def wrapped(kind: Any, names: Iterable[str], wrap: Callable[[Method], Any]) -> Iterator[Any]:
        return ((kind, name, wrap(getattr(kind, name))) for name in names if name in vars(kind))

    adders = [name for name in vars(core.CpBaseModel) if name.startswith(("_add_", "_new_"))]
    yield from wrapped(core.CpBaseModel, adders, with_own_variables)
    yield from wrapped(cp_model.CpModel, ["_set_objective"], with_own_variables)
    yield from wrapped(core.Constraint, ["only_enforce_if", "OnlyEnforceIf"], with_own_variables)
    yield from wrapped(cp_model.CpModel, ["add_element"], with_no_negative_index)
    products = ["__mul__", "__rmul__", "term", "Term", "affine"]
    for kind in core.LinearExpr, *core.LinearExpr.__subclasses__():
        yield from wrapped(kind, products, with_small_product)
    yield from wrapped(core.LinearExpr, ["weighted_sum", "WeightedSum"], with_small_products)
    yield core.BoundedLinearExpression, "__bool__", refuse_truth


REPLACEMENTS = [(kind, name, vars(kind)[name], new) for kind, name, new in replacements()]


@contextmanager
def watching() -> Iterator[None]:
    for kind, name, _, replacement in REPLACEMENTS:
        setattr(kind, name, replacement)
    try:
        yield
    finally:
        for kind, name, original, _ in REPLACEMENTS:
            setattr(kind, name, original)
