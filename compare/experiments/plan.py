"""Reads an experiment file. All that is wrong with it is found before anything runs."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..definition import Definition, define
from ..options import budget_of, generated, given_cases, listed, sizes_in, valid_claim
from ..problems import NAMES
from ..problems.answer import Budget, Claim
from ..problems.errors import InputError, unknown
from ..problems.fields import integer
from ..problems.files import blaming
from ..problems.problem import Case
from ..running.runs import Backtracking
from ..storing.plain import digest
from ..storing.store import Data
from ..trials import REPEATS, within_reach
from .code import Player, player
from .solvers import cast

KEYS: dict[str, tuple[Any, str]] = {
    "problems": (str, '["queens", "mine.py"]'),
    "variant": (str, '"shortest"'),
    "sizes": (int | str, '"4..12" or [4, 8]'),
    "seeds": (int | str, '"1..5" or [1, 2]'),
    "files": (str, '["burma14.tsp"]'),
    "instances": (dict, "[{n = 8}]"),
    "claim": (str, '"all"'),
    "solvers": (str, '["backtracker", "cp-sat", "mine.py:solve"]'),
    "strategies": (str, '["brute"]'),
    "rules": (str, '["mine.py:bound"]'),
    "orders": (str, '["mine.py:nearest"]'),
    "timeout": (int | float, "10"),
    "memory": (int, "4096"),
    "repeats": (int, "3"),
}
"""The type of each key's values, and an example. A key whose example is a list takes several."""

DEFAULTS = {"seeds": 0, "timeout": 10, "memory": Budget.megabytes, "repeats": REPEATS}


@dataclass(frozen=True)
class Group:
    """The cases of one problem, and who is to solve them."""

    definition: Definition
    given: Sequence[Case]
    sizes: Sequence[int]
    seeds: Sequence[range]
    claim: Claim | None
    players: Sequence[Player]
    by_reach: bool
    """No strategies were named, so each joins only where it can be expected to finish."""
    budget: Budget
    repeats: int

    def __len__(self) -> int:
        return len(self.given) + len(self.sizes) * sum(map(len, self.seeds))

    def cases(self) -> Iterator[Case]:
        yield from self.given
        for size in self.sizes:
            for seeds in self.seeds:
                yield from (generated(self.definition.problem, size, seed) for seed in seeds)

    def players_for(self, case: Case) -> list[Player]:
        reached = within_reach(self.definition, case)
        return [
            each
            for each in self.players
            if not (self.by_reach and type(each.solver) is Backtracking)
            or each.solver.strategy in reached
        ]


@dataclass(frozen=True)
class Plan:
    title: str
    text: str
    settings: Data
    groups: Sequence[Group]

    @property
    def key(self) -> str:
        """It changes with the file, with any instance that it names, and with any code."""
        contents = [
            (list(map(vars, group.given)), [each.code for each in group.players])
            for group in self.groups
        ]
        return digest(self.text, contents)

    @property
    def needs(self) -> dict[str, str]:
        players = (each for group in self.groups for each in group.players)
        return {path: wanted for each in players for path, wanted in each.needs.items()}


def read_plan(path: str | os.PathLike[str]) -> Plan:
    with blaming(os.fspath(path)):
        text = Path(path).read_text("utf-8-sig")
        top = tomllib.loads(text)
        title, tables = top.pop("title", Path(path).stem), listed(top.pop("group", None))
        if not isinstance(title, str) or not all(isinstance(table, dict) for table in tables):
            raise InputError("`title` is a string, and each `group` a [[group]] table")
        shared = DEFAULTS | checked(top, "title", "group")
        tables = [shared | checked(table) for table in tables] or [shared]
        with chdir(Path(path).absolute().parent):  # Paths in the file start from its folder.
            groups = [
                group_of(problem, table)
                for table in tables
                for problem in dict.fromkeys(listed(table.get("problems", NAMES)))
            ]
    settings = {key: "; ".join({str(table[key]): 0 for table in tables}) for key in DEFAULTS}
    return Plan(title, text, settings, groups)


def checked(table: Data, *other_keys: str) -> Data:
    for key, value in table.items():
        if key not in KEYS:
            raise unknown("key", key, [*KEYS, *other_keys])
        kind, example = KEYS[key]
        values = listed(value) if "[" in example else [value]
        if not values or any(isinstance(v, bool) or not isinstance(v, kind) for v in values):
            raise InputError(f"`{key}` should be like {example}, not {value!r}")
    return table


def group_of(name: str, table: Data) -> Group:
    definition = define(name, table.get("variant"))
    problem = definition.problem
    given = given_cases(problem, table.get("files", ()), table.get("instances"))
    sizes = [size for part in listed(table.get("sizes")) for size in sizes_in(part, problem)]
    claim = valid_claim(table["claim"], problem) if "claim" in table else None
    return Group(
        definition,
        given,
        list(dict.fromkeys(sizes if sizes or given else problem.sizes)),
        seeds_in(table["seeds"]),
        claim,
        [player(definition, solver, files) for solver, files in cast(definition, table)],
        "strategies" not in table,
        budget_of(table["timeout"], table["memory"]),
        integer("repeats", table["repeats"], 1, 1000),
    )


def seeds_in(value: object) -> list[range]:
    spans: list[range] = []
    for part in ",".join(map(str, listed(value))).split(","):
        match = re.fullmatch(r"\s*(\d{1,18})\s*(?:\.\.\s*(\d{1,18})\s*)?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not span or any(span.start in other or other.start in span for other in spans):
            raise InputError(f'`seeds` should be like "1..5" or [1, 2], each once, not {value!r}')
        spans.append(span)
    return spans
