"""Results as plain data: the stored format. A later release may add keys, and change none."""

import json
import os
import platform
import re
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path
from zlib import compress, decompress

import numpy as np
import psutil

from ..display import EXIT_CODES, Result, Table, clipped, picture, spelt
from ..problems.answer import Answer
from ..problems.problem import Solution
from ..problems.solutions import Solutions
from ..trials import Trial
from .store import Data

LIBRARIES = ("backcheck", "ortools", "python-constraint2", "numba", "numpy")


def digest(*parts: object) -> str:
    return sha256(json.dumps(parts, default=repr).encode()).hexdigest()[:32]


@cache
def versions() -> dict[str, str]:
    found = {name: metadata.version(name) for name in LIBRARIES}
    return found | {"Python": platform.python_version()}


@cache
def hardware() -> str:
    processor = platform.machine()
    with suppress(OSError):
        if name := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            processor = name[1]
    memory = psutil.virtual_memory().total / 2**30
    return f"{processor}, {os.cpu_count()} cores, {memory:.0f} GB, {platform.system()}"


def run_facts(kind: str, command: str, settings: Data) -> Data:
    """What is recorded of every run."""
    return {
        "kind": kind,
        "command": command,
        "date": datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        "settings": settings,
        "versions": versions(),
        "hardware": hardware(),
    }


def plain_result(result: Result) -> Data:
    """A result that is not made of trials: what it prints, its rows and its JSON document."""
    parts = [asdict(part) if isinstance(part, Table) else part for part in result.parts() if part]
    verdict = next(name for name, code in EXIT_CODES.items() if code == result.exit_code)
    lines = (line for part in parts if isinstance(part, str) for line in part.splitlines())
    summaries = [line.partition(": ")[2] for line in lines if line.startswith(f"{verdict}: ")]
    return {
        "verdict": verdict,
        "scope": (summaries or ["see below"])[-1].rstrip("."),
        "parts": parts,
        "records": list(result.records()),
        "document": result.to_dict(),
    }


def plain_trial(trial: Trial, machines: dict[str, str]) -> Data:
    """`machines` has the hardware of each machine that the rows name."""
    problem, case = trial.problem, trial.case
    witnesses = [fault.solutions[:1] for row in trial.rows for fault in row.faults]
    complaints = [
        {"text": text, "picture": "".join(drawn(trial, s) for s in witness)}
        for text, witness in zip(trial.complaints(), witnesses, strict=True)
    ]
    example = ""
    if trial.example is not None:
        (line,) = spelt(problem, case, [trial.example])
        example = f"{line}\n\n{drawn(trial, trial.example)}".rstrip()
    return {
        "title": problem.title,
        "name": case.name,
        "digest": digest(case.instance, case.places),
        "input": clipped(json.dumps(case.instance, default=repr), 10**5) if complaints else "",
        "verdict": trial.verdict,
        "rows": [
            row.record() | {"cuts_by_rule": row.cuts, "findings": list(map(vars, row.faults))}
            for row in trial.rows
        ],
        "complaints": complaints,
        "example": example,
        "machines": machines,
    }


def drawn(trial: Trial, solution: Solution) -> str:
    with suppress(Exception):  # An error in a user's `draw` must not cost them the results.
        return picture(trial.problem, trial.case, solution)
    return ""


def plain_answer(answer: Answer) -> Data:
    np.save(array := BytesIO(), answer.solutions.rows, allow_pickle=False)
    packed = b64encode(compress(array.getbuffer(), 1)).decode()
    return vars(answer) | {"solutions": {"npy": packed, "group": answer.solutions.group}}


def answer_from(data: Data) -> Answer:
    packed = data["solutions"]
    rows = np.load(BytesIO(decompress(b64decode(packed["npy"]))), allow_pickle=False)
    return replace(Answer(**data), solutions=Solutions([rows], packed["group"]))
