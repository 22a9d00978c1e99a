"""How a command was called: kept with its results, so that a report can say how to repeat it."""

import inspect
import json
import os
import shlex
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from .definition import Definition
from .display import Result
from .options import listed

P = ParamSpec("P")
R = TypeVar("R", bound=Result)


def stored(command: Callable[P, R]) -> Callable[P, R]:
    """Have a command store its result, with reports, in the folder that its `out` names."""
    signature = inspect.signature(command)

    @wraps(command)
    def storing(*positional: P.args, **named: P.kwargs) -> R:
        call = signature.bind(*positional, **named)
        call.apply_defaults()
        given = call.arguments
        for name, value in given.items():
            given[name] = list(value) if isinstance(value, Iterator) else value
        if out := given["out"]:
            from . import reporting

            reporting.ensure_writable(out)
        result = command(*call.args, **call.kwargs)
        result.settings = {name: given[name] for name in ("seed", "timeout", "memory")}
        if out:
            line = shlex.join(["backcheck", command.__name__, *words(signature, given)])
            result.stored = reporting.publish(result, out, line)
        return result

    return storing


def words(signature: inspect.Signature, given: Mapping[str, Any]) -> Iterator[str]:
    for name, slot in signature.parameters.items():
        value = given[name]
        if (
            value is None
            or name == "out"
            or (isinstance(value, int | float | str | tuple) and value == slot.default)
        ):
            continue
        if name == "instance":
            values = [
                value if isinstance(value, str) else json.dumps(value, default=lambda x: x.tolist())
            ]
        elif name == "size":
            values = [",".join(map(str, listed(value)))]
        else:
            values = [word(each) for each in listed(value)]
        for text in values:
            option = [f"--{name}"] * (slot.kind == slot.KEYWORD_ONLY)
            yield from option if value is True else [*option, text]


def word(value: object) -> str:
    if isinstance(value, Definition):
        return value.argument
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    return f"{value:g}" if isinstance(value, float) else getattr(value, "__name__", str(value))
