"""Counterexamples on disk, which later checks try first."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..problems.problem import Instance, Problem
from .findings import Finding

FORMAT = 1


def folder_of(out: str | os.PathLike[str], problem: Problem) -> Path:
    return Path(out, "counterexamples", re.sub(r"\W+", "-", problem.title).strip("-"))


def save(out: str | os.PathLike[str], problem: Problem, finding: Finding) -> None:
    """The file is named after its content, so no other is ever overwritten."""
    record = {"format": FORMAT, "instance": finding.instance, "after": finding.after}
    text = json.dumps(record) + "\n"
    path = folder_of(out, problem) / f"{sha256(text.encode()).hexdigest()[:12]}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError), path.open("x") as file:
        file.write(text)


def saved_instances(out: str | os.PathLike[str], problem: Problem) -> Iterator[Instance]:
    """Each one, after the calls that it depends on. Files that cannot be used are passed over."""
    for path in sorted(folder_of(out, problem).glob("*.json")):
        with suppress(OSError, ValueError, LookupError, TypeError):
            record = json.loads(path.read_bytes())
            if record["format"] == FORMAT:
                yield from [problem.instance(i) for i in [*record["after"], record["instance"]]]
