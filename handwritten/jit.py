"""Compiles a plain function, and all the plain functions that it calls, with Numba.

Backtrackers never import Numba. They are copied here with their globals and closures pointing at
compiled copies, so the same source runs both ways.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..problems.cache import cache_folder
from .backtracker import Function
from .primitives import lowest_bit, natural


class CannotCompile(Exception):
    """The message says why, in one line."""


loaded: dict[str, Function | CannotCompile] = {}
"""What this process has compiled or failed to compile, by fingerprint."""

settled: WeakKeyDictionary[Function, str] = WeakKeyDictionary()
"""The fingerprints of functions that hold no code of a user's, and so cannot change."""


def inline(function: Function) -> Function:
    """Have Numba paste this function into its callers instead of compiling it on its own."""
    function.inline = True  # type: ignore[attr-defined]
    return function


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def fingerprint(function: Function) -> str:
    """A digest of everything that compiling would freeze: code, constants and callees.

    Numba's own cache looks at one file alone, and would miss an edit to a rule in another.
    """
    if function in settled:
        return settled[function]
    digest, seen, packages = sha256(), set(), set()

    def add(value: Any, names: tuple[str, ...] = ()) -> None:
        value = getattr(value, "py_func", value)
        if isinstance(value, FunctionType | ModuleType) and (id(value), names) in seen:
            digest.update(value.__name__.encode())
        elif isinstance(value, FunctionType):
            seen.add((id(value), names))
            packages.add((value.__module__ or "").partition(".")[0])
            used = tuple(names_in(value.__code__))
            parts = [value.__code__, value.__defaults__, value.__module__]
            parts += [cell.cell_contents for cell in value.__closure__ or ()]
            parts += [value.__globals__[name] for name in used if name in value.__globals__]
            for part in parts:
                add(part, used)
        elif isinstance(value, ModuleType):
            seen.add((id(value), names))
            for name in names:
                add(vars(value).get(name), names)
        elif isinstance(value, CodeType):
            add((value.co_code, value.co_names, value.co_consts))
        elif isinstance(value, tuple):
            digest.update(b"(%d" % len(value))
            for entry in value:
                add(entry, names)
        elif isinstance(value, np.ndarray):
            add((value.shape, value.dtype.str, value.tobytes()))
        else:
            digest.update(re.sub(r" at 0x\w+", "", f"{value!r};").encode())

    add(function)
    add(translate)
    key = digest.hexdigest()[:24]
    if packages <= {"backcheck", "numpy"}:
        settled[function] = key
    return key


def compiled(function: Function, *arguments: Any) -> Function:
    """`function` compiled for arguments like these, from the disk cache if it is there."""
    key = fingerprint(function)
    try:
        if key not in loaded:
            loaded[key] = build(function, key, arguments)
    except CannotCompile as error:
        loaded[key] = error
    if isinstance(result := loaded[key], CannotCompile):
        raise result
    return result


def build(function: Function, key: str, arguments: tuple[Any, ...]) -> Function:
    import numba

    teach_primitives()
    try:
        types = tuple(numba.typeof(argument) for argument in arguments)
    except Exception as error:
        raise CannotCompile("the state is not a NamedTuple of numbers and arrays") from error
    # Reference counting makes a search ten times slower, so it is only for code that allocates.
    with suppress(Exception):
        return cached(function, key, types, allocates=False)
    try:
        return cached(function, key, types, allocates=True)
    except Exception as error:
        lines = re.sub(r"\x1b\[\d*m", "", str(error)).splitlines()
        causes = [line.strip() for line in lines if line.strip() and "Failed in" not in line]
        cause = causes[0][:160] if causes else type(error).__name__
        place = re.search(r'File "(?:.*[/\\])?(.*)", line (\d+)', str(error))
        raise CannotCompile(f"{cause} ({place[1]}:{place[2]})" if place else cause) from error


def cached(function: Function, key: str, types: tuple[Any, ...], allocates: bool) -> Function:
    import numba

    # Numba keys its cache on a function's name and closure, so the entry point has no closure.
    body = translate(function, allocates, {})
    entry = FunctionType(call_body.__code__, {"body": body, "__name__": __name__})
    entry.__qualname__ = f"{key}{'_allocating' * allocates}"
    jit = numba.njit(nogil=True, _nrt=allocates, no_cfunc_wrapper=True)
    dispatcher: Function = jit(entry)
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder() / "compiled")
    try:
        dispatcher.enable_caching()  # type: ignore[attr-defined]
        dispatcher.compile(types)  # type: ignore[attr-defined]
    except numba.core.errors.NumbaError:
        raise
    except Exception:  # The cache is damaged, or cannot be written.
        dispatcher = jit(entry)
        dispatcher.compile(types)  # type: ignore[attr-defined]
    finally:
        numba.config.CACHE_DIR = theirs
    return dispatcher


def call_body(s: Any, book: Any, plan: Any, place: Any) -> Any:
    return body(s, book, plan, place)  # type: ignore[name-defined]  # noqa: F821


def translate(value: Any, allocates: bool, done: dict[int, Any]) -> Any:
    """A plain function as a Numba function that calls Numba functions. Other values stay."""
    import numba

    value = getattr(value, "py_func", value)
    if not isinstance(value, FunctionType) or value in (lowest_bit, natural):
        return value
    package = (value.__module__ or "").partition(".")[0]
    if package in ("numpy", "numba"):
        return value
    if id(value) not in done:
        names = dict(value.__globals__)
        cells = tuple(CellType() for _ in value.__closure__ or ())
        copy = FunctionType(value.__code__, names, value.__name__, value.__defaults__, cells)
        done[id(value)] = numba.njit(
            inline="always" if hasattr(value, "inline") else "never",
            forceinline=True,
            _nrt=allocates,
            # Users' code gets the errors that it would get interpreted.
            boundscheck=package != "backcheck",
            error_model="numpy" if package == "backcheck" else "python",
            no_cpython_wrapper=True,
            no_cfunc_wrapper=True,
        )(copy)
        for name in set(names_in(value.__code__)) & names.keys():
            names[name] = translate(names[name], allocates, done)
        for cell, original in zip(cells, value.__closure__ or (), strict=True):
            cell.cell_contents = translate(original.cell_contents, allocates, done)
    return done[id(value)]


@cache
def teach_primitives() -> None:
    from numba import extending, types

    @extending.type_callable(lowest_bit)  # type: ignore[untyped-decorator]
    @extending.type_callable(natural)  # type: ignore[untyped-decorator]
    def int_to_int(context: Any) -> Function:
        return lambda number: types.int64

    @extending.lower_builtin(lowest_bit, types.int64)  # type: ignore[untyped-decorator]
    def count_trailing_zeros(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(types.boolean, True))

    @extending.lower_builtin(natural, types.int64)  # type: ignore[untyped-decorator]
    def assume_natural(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.assume(builder.icmp_signed(">=", values[0], values[0].type(0)))
        return values[0]
