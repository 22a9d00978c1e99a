"""The solvers that an experiment names, in forms that can be sent to another machine."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from ..checking.callers import Caller, Program, callers_of
from ..checking.entrant import Entrant, entrant
from ..definition import Definition
from ..handwritten.backtracker import Strategy
from ..lab.plugins import Plugins
from ..options import listed
from ..problems.answer import Answer
from ..problems.cache import cache_folder
from ..problems.errors import InputError, unknown
from ..running.child import off_the_clock
from ..running.runs import Backtracking, Reference, Run, Solver
from ..source import Source, split_spec
from ..storing.folder import Folder
from ..storing.store import Data

Cast = Iterator[tuple[Solver, list[Source]]]
"""Solvers, each with the user's files that it is made of."""


@dataclass(frozen=True)
class Extended(Backtracking):
    """A strategy with a user's rule or ordering, which its name shows."""

    base: str = ""

    def chosen(self, definition: Definition) -> Strategy:
        return self.plugins.joined_to(definition.strategy(self.base))


@dataclass(frozen=True, kw_only=True)
class Shipped(Entrant):
    """A user's program, which is built from its source wherever it runs."""

    source: Source

    def answer(self, run: Run) -> Answer:
        with off_the_clock():
            caller = unpacked(self.source, run.definition.problem.name)
        return Entrant.answer(replace(self, caller=caller), run)


@cache
def unpacked(source: Source, problem: str) -> Caller:
    with suppress(InputError):
        if Source.read(source.path) == source:
            return as_program(callers_of(source.path, problem))
    folder = Folder(cache_folder() / "shipped" / source.digest)
    copy = folder.path / folder.write(source.name, source.code, mode=0o755)
    return as_program(callers_of(copy, problem))


def as_program(callers: list[Caller]) -> Caller:
    return next(caller for caller in callers if isinstance(caller, Program))


def cast(definition: Definition, table: Data) -> Cast:
    usual = [Backtracking.name] * bool(definition.strategies) + list(definition.models)
    names = dict.fromkeys(listed(table.get("solvers", usual)))
    if not definition.models:
        raise InputError(
            f"{definition.problem.name} has no model: define cp_sat or python_constraint"
        )
    if Backtracking.name not in names and table.keys() & {"strategies", "rules", "orders"}:
        raise InputError('strategies, rules and orders need "backtracker" among the solvers')
    for name in names:
        if name == Backtracking.name:
            yield from backtrackers(definition, table)
        elif name in definition.models:
            yield Reference(name), []
        elif re.search(r"[./]", name):
            source = Source.read(split_spec(name)[0])
            solver = entrant(definition, name, table.get("claim"))
            is_program = isinstance(solver.caller, Program)
            yield Shipped(**vars(solver), source=source) if is_program else solver, [source]
        else:
            raise unknown("solver", name, [*usual, "FILE.py:FUNCTION"])


def backtrackers(definition: Definition, table: Data) -> Cast:
    """The strategies, then each rule and ordering of the user's alone on top of the last one."""
    definition.strategy()  # It raises the right error if there is none.
    specs = listed(table.get("strategies")) or [each.name for each in definition.strategies]
    names = list(dict.fromkeys(definition.strategy(spec).name for spec in specs))
    yield from ((Backtracking(strategy=name), []) for name in names)
    for key in "rules", "orders":
        for spec in dict.fromkeys(listed(table.get(key))):
            plugins = Plugins.of(spec, None) if key == "rules" else Plugins.of(None, spec)
            solver = Extended(strategy=f"{names[-1]}+{spec}", plugins=plugins, base=names[-1])
            solver.chosen(definition)
            yield solver, [named.source for named in plugins.rules + plugins.orders]
