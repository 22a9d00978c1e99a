"""A user's solver, in a form that can be sent to a worker and called there."""

import inspect
import os
import pickle
import re
import signal
import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from time import perf_counter
from types import CodeType, FrameType, GeneratorType
from typing import Any

from ..definition import Definition
from ..problems.errors import InputError
from ..problems.problem import Instance, Problem
from ..running.parcels import pack
from ..source import Source, explain, is_ours, member, split_spec, users_line
from . import programs
from .conventions import Convention, Wanted, for_function, for_program
from .outputs import Capture, Failure, Output, plain
from .scripts import entry_points, load_definitions

UsersSolver = str | os.PathLike[str] | Callable[..., Any]
"""A function, `file.py:function`, a Python script, a C or C++ source, or an executable."""


@dataclass(frozen=True)
class Caller(ABC):
    label: str

    @abstractmethod
    def conventions(self, problem: Problem) -> list[Convention]:
        """The ways in which it might be called."""

    @abstractmethod
    def invoke(self, problem: Problem, convention: Convention, instance: Instance) -> Output: ...

    def prepare(self) -> None:  # noqa: B027
        """Do the loading that is not to be timed."""

    def reset(self) -> None:  # noqa: B027
        """Forget what earlier calls have left behind."""


@dataclass(frozen=True)
class Program(Caller):
    command: str | Sequence[str]
    with_optional: bool = False

    def conventions(self, problem: Problem) -> list[Convention]:
        return list(for_program(problem, self.with_optional))

    def invoke(self, problem: Problem, convention: Convention, instance: Instance) -> Output:
        return Output(printed=programs.run(self.command, problem.text_form(instance)))


live: dict["Function", Callable[..., Any]] = {}
"""The functions loaded in this worker, with whatever state they have built up."""


@dataclass(frozen=True)
class Function(Caller):
    origin: Source | bytes
    """The file that it is in, or the function itself, pickled."""
    name: str = ""

    def prepare(self) -> None:
        self.function()

    def reset(self) -> None:
        live.pop(self, None)

    def function(self) -> Callable[..., Any]:
        if self not in live:
            if isinstance(self.origin, bytes):
                live[self] = pickle.loads(self.origin)
            else:
                first, *rest = self.name.split(".")
                outer = member(load_definitions(self.origin, first), first)
                live[self] = reduce(attribute, rest, outer)
        return live[self]

    def conventions(self, problem: Problem) -> list[Convention]:
        if not callable(self.function()):
            raise InputError(f"{self.label} is not a function")
        wanted: list[Wanted] = []
        for slot in inspect.signature(self.function()).parameters.values():
            if slot.kind in (slot.VAR_POSITIONAL, slot.VAR_KEYWORD):
                named = {each.name for each in wanted}
                wanted += [
                    Wanted(name, field.default is slot.empty, True, slot.kind == slot.VAR_KEYWORD)
                    for name, field in problem.fields.items()
                    if name not in named and len(named) < len(problem.fields)
                ]
                break
            by_keyword = slot.kind != slot.POSITIONAL_ONLY
            wanted.append(
                Wanted(slot.name, slot.default is slot.empty, slot.default is None, by_keyword)
            )
        return list(for_function(problem, self.label, wanted))

    def invoke(self, problem: Problem, convention: Convention, instance: Instance) -> Output:
        function = self.function()
        original = convention.arguments(problem, instance)
        positional, named = arguments = pickle.loads(pickle.dumps(original))
        output = Output()
        with redirect_stdout(Capture()) as printed:
            try:
                started = perf_counter()
                result = function(*positional, **named)
                output.yielded = isinstance(result, GeneratorType)
                output.seconds = 0.0 if output.yielded else perf_counter() - started
                output.returned = plain(result)
            except SystemExit as exit:
                if exit.code:
                    raise
            except Exception as error:
                said = f"{type(error).__name__} {error}"
                if not re.search(r"(?i)no ?_?(solution|path|tour)|infeasible|unsolvable", said):
                    raise
        output.printed, output.changed_input = printed.getvalue(), arguments != original
        return output


def attribute(owner: Any, name: str) -> Any:
    """`Class.method` is the method of a new object. Whichever of the two asks gets the instance."""
    if not hasattr(owner, name):
        raise InputError(
            f"{getattr(owner, '__name__', owner)} has no {name}: name another function"
        )
    if not inspect.isclass(owner):
        return getattr(owner, name)
    constructor = inspect.signature(owner)
    if all(slot.default is not slot.empty for slot in constructor.parameters.values()):
        return getattr(owner(), name)

    def construct_and_call(*positional: Any, **named: Any) -> Any:
        return getattr(owner(*positional, **named), name)()

    construct_and_call.__signature__ = constructor  # type: ignore[attr-defined]
    return construct_and_call


def callers_of(
    solver: UsersSolver | None,
    problem: str,
    cmd: str | None = None,
    cflags: str = "",
    with_optional: bool = False,
) -> list[Caller]:
    """The ways to run a solver, likeliest first. Only a Python script may have two."""
    if (solver is None) == (not cmd):
        raise InputError('name one solver: file.py:function, a source, a program, or --cmd "..."')
    if cmd:
        return [Program(cmd, cmd, with_optional)]
    if callable(solver):
        return [Function(getattr(solver, "__name__", "solver"), pack(solver))]
    label = os.fspath(solver or "")
    path, name = split_spec(label)
    source, suffix = Source.read(path), Path(path).suffix.lower()
    if suffix in programs.COMPILERS:
        return [Program(label, [programs.built(source, cflags)], with_optional)]
    if name or suffix == ".py":
        script = Program(label, [sys.executable, source.path], with_optional)
        names = [name] if name else entry_points(source, problem)
        return [Function(f"{path}:{each}", source, each) if each else script for each in names]
    if not os.access(path, os.X_OK):
        raise InputError(
            f"{path} is not Python, C, C++ or executable: say how to run it with --cmd"
        )
    return [Program(label, [source.path], with_optional)]


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Interrupt Python code that overruns, which is quicker than losing the worker."""
    if sys.platform == "win32":
        yield
        return

    def ring(number: int, frame: FrameType | None) -> None:
        raise Failure.overrun(seconds)

    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def paused_time_limit() -> Iterator[None]:
    left = 0.0 if sys.platform == "win32" else signal.setitimer(signal.ITIMER_REAL, 0)[0]
    try:
        yield
    finally:
        if left:
            signal.setitimer(signal.ITIMER_REAL, left)


def call(
    caller: Caller, problem: Problem, convention: Convention, instance: Instance, seconds: float
) -> Output:
    started = perf_counter()
    try:
        with time_limit(seconds):
            output = caller.invoke(problem, convention, instance)
    except InputError:
        raise
    except Failure as failure:
        output = Output(failure=failure.with_traceback(None))
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        where = f"{type(error).__name__} {users_line(error)}"
        where = "memory" if isinstance(error, MemoryError) else where
        output = Output(failure=Failure("crash", explain(error), where))
    output.seconds = output.seconds or perf_counter() - started
    return output


def count_nodes(
    caller: Caller,
    definition: Definition,
    convention: Convention,
    instance: Instance,
    seconds: float,
) -> tuple[str, int] | None:
    """The name of the recursive function that is called most, and the number of its calls."""
    calls: Counter[CodeType] = Counter()
    active: Counter[CodeType] = Counter()
    recursive = set()

    def watch(frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if event == "return":
            active[code] -= 1
        elif event == "call":
            if active[code]:
                recursive.add(code)
            active[code] += 1
            # A generator is "called" each time that it resumes. The flag marks those we have seen.
            calls[code] += frame.f_trace_lines
            frame.f_trace_lines = False

    if not isinstance(caller, Function):
        return None
    caller.reset()
    caller.prepare()
    sys.setprofile(watch)
    try:
        output = call(caller, definition.problem, convention, instance, seconds)
    finally:
        sys.setprofile(None)
    own = [c for c in recursive if not is_ours(c.co_filename) and not c.co_name.startswith("<")]
    busiest = max(own, key=calls.__getitem__, default=None)
    return (busiest.co_name, calls[busiest]) if busiest and not output.failure else None
