"""Helpers for the few lines that adapt an awkward solver."""

import os
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import replace as changed
from pathlib import Path
from types import ModuleType
from typing import Any

from ..definition import Subject, define
from ..problems.errors import InputError
from ..running.child import off_the_clock
from ..source import Source
from . import programs
from .callers import paused_time_limit
from .outputs import Capture
from .scripts import load_definitions


def beside_caller(path: str | os.PathLike[str]) -> Source:
    """A relative path is looked for beside the glue's own file, and then where we are."""
    nearby = Path(sys._getframe(2).f_code.co_filename).parent / path
    return Source.read(nearby if nearby.exists() else path)


def load(path: str | os.PathLike[str], **variables: Any) -> ModuleType:
    """A script's definitions, new each time, without its demo. `variables` become its globals."""
    module = load_definitions(beside_caller(path))
    vars(module).update(variables)
    return module


def printed(function: Callable[..., Any], *arguments: Any, **named: Any) -> str:
    """What a function prints."""
    with redirect_stdout(Capture()) as text:
        function(*arguments, **named)
    return text.getvalue()


def run_program(
    path: str | os.PathLike[str],
    text: str = "",
    *,
    replace: Mapping[str, str] | None = None,
    cflags: str = "",
) -> str:
    """What a C or C++ source or an executable prints, given `text` on standard input.

    `replace` changes a copy of the source first, for programs that have their input built in.
    """
    source = beside_caller(path)
    if Path(source.path).suffix.lower() not in programs.COMPILERS:
        return programs.run([source.path], text)
    for old, new in (replace or {}).items():
        if old.encode() not in source.code:
            raise InputError(f"{source.name} does not contain {old!r}")
        source = changed(source, code=source.code.replace(old.encode(), new.encode()))
    with off_the_clock(), paused_time_limit():
        program = programs.built(source, cflags)
    return programs.run([program], text)


def text_form(problem: Subject, **instance: Any) -> str:
    """An instance as programs get it on standard input."""
    subject = define(problem).problem
    return subject.text_form(subject.instance(instance))
