"""The options that the commands share, turned into cases, claims and budgets."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from .problems.answer import CLAIMS, Budget, Claim
from .problems.errors import InputError, unknown
from .problems.fields import integer
from .problems.files import parse_json, read_cases
from .problems.problem import Case, Problem
from .source import blaming_user

File = str | os.PathLike[str]
Files = File | Iterable[File]
Sizes = int | str | Iterable[int]
"""8, "4..12", "4,6,8" or any iterable of ints."""
Instances = str | Mapping[str, Any] | Iterable[Mapping[str, Any]]
"""An instance, several of them, or JSON text."""


def listed(value: Any) -> list[Any]:
    """An option that takes one thing or several, as a list."""
    if value is None:
        return []
    several = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    return list(value) if several else [value]


def names_in(value: str | Iterable[str] | None) -> list[str]:
    """Names, given one by one or with commas between."""
    return [name.strip() for entry in listed(value) for name in entry.split(",")]


def sizes_in(size: Sizes | None, problem: Problem) -> list[int]:
    def valid(number: object) -> int:
        return integer(f"the size for {problem.name}", number, 1, problem.largest)

    if not isinstance(size, str):
        return [valid(number) for number in listed(size)]
    sizes: list[int] = []
    for part in size.split(","):
        match = re.fullmatch(r"\s*(\d{1,18})\s*(?:\.\.\s*(\d{1,18})\s*)?", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise InputError(f"a size is like 8, 4..12 or 4,6,8, not {size!r}")
        sizes += range(valid(int(match[1])), valid(int(match[2] or match[1])) + 1)
    return sizes


def generated(problem: Problem, size: int, seed: int) -> Case:
    with blaming_user():
        instance = problem.instance(problem.generate(Random(f"{size}/{seed}"), size))
    return Case(f"size {size}" + (f", seed {seed}" if seed else ""), instance, size=size)


def given_cases(problem: Problem, files: Files, instance: Instances | None) -> list[Case]:
    cases = read_cases(problem, listed(files))
    if isinstance(instance, str):
        return cases + parse_json(problem, instance, "instance")
    instances: list[Mapping[str, Any]] = listed(instance)
    for number, fields in enumerate(instances, 1):
        name = "instance" if len(instances) == 1 else f"instance {number}"
        cases.append(Case(name, problem.instance(fields)))
    return cases


def cases_for(
    problem: Problem,
    files: Files,
    instance: Instances | None,
    size: Sizes | None,
    seed: int,
    default: Iterable[int],
    seeds: int = 1,
) -> Iterator[Case]:
    """The cases that were asked for, or else those of the default sizes."""
    sizes, cases = sizes_in(size, problem), given_cases(problem, files, instance)
    yield from cases
    for number in dict.fromkeys(sizes if sizes or cases else default):
        yield from (generated(problem, number, each) for each in range(seed, seed + seeds))


def one_case(
    problem: Problem,
    file: File | None,
    instance: Instances | None,
    size: Sizes | None,
    seed: int,
    pick: int | None,
    default: int,
) -> tuple[Case, str]:
    """The single case of a command that takes one, and a note if there were others."""
    if sum(option is not None for option in (file, instance, size)) > 1:
        raise InputError("give one of a file, --instance and --size")
    if len(sizes_in(size, problem)) > 1:
        raise InputError("this command takes one size: for several, use compare")
    cases = list(cases_for(problem, listed(file), instance, size, seed, [default]))
    case = cases[integer("--pick", 1 if pick is None else pick, 1, len(cases)) - 1]
    others = pick is None and len(cases) > 1
    return case, f"This is the first of {len(cases):,} instances: --pick N takes another." * others


def valid_claim(claim: str, problem: Problem) -> Claim:
    if claim not in CLAIMS:
        raise unknown("claim", claim, CLAIMS)
    if claim == "value" and not problem.objective:
        raise InputError(f"{problem.title} has no objective, so no value: try --claim one or count")
    return claim


def budget_of(timeout: float, memory: int, cores: int = 1, option: str = "--timeout") -> Budget:
    if not 0 < timeout < 10**9:
        raise InputError(f"{option} must be a positive number of seconds, not {timeout}")
    megabytes = integer("--memory (megabytes)", memory, 1)
    return replace(Budget(), seconds=timeout, megabytes=megabytes, cores=cores)


def cores_in(jobs: int | None) -> int:
    if jobs is not None:
        return integer("--jobs", jobs, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
