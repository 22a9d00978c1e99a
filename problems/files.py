"""Finding and opening the files that hold instances."""

import json
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from .problem import Case, Problem


def read_cases(problem: Problem, paths: Iterable[str | PathLike[str]]) -> list[Case]:
    """The cases in these files and folders."""
    return [
        case
        for path in map(Path, paths)
        for case in parse_json(problem, path.read_text(encoding="utf-8-sig"), path.name)
    ]


def parse_json(problem: Problem, text: str, name: str) -> list[Case]:
    """The cases in a JSON text."""
    return [Case(name, problem.instance(json.loads(text)))]
