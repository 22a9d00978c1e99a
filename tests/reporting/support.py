"""Made-up results, whose right summaries can be worked out by hand, and ways to read real ones."""

import csv
import subprocess
import sys
from pathlib import Path

from backcheck.storing.plain import run_facts
from backcheck.storing.store import opened

BACKCHECK = [sys.executable, "-m", "backcheck"]

SUBSETS = """
from itertools import combinations

def solve(weights, values, capacity):
    items = range(len(weights))
    subsets = (s for k in range(len(weights) + 1) for s in combinations(items, k))
    fitting = [s for s in subsets if sum(weights[i] for i in s) <= capacity]
    return max(sum(values[i] for i in s) for s in fitting)
"""


def row(solver="backtracker", strategy="brute", **changes):
    return {
        "problem": "queens", "variant": "", "claim": "all", "solver": solver,
        "strategy": strategy if solver == "backtracker" else "", "status": "complete",
        "verdict": "agree", "solutions": 4, "value": None, "nodes": 100, "cuts": 0,
        "branches": None, "conflicts": None, "seconds": 1.0, "spread": None, "note": "",
        "machine": "a", "faults": "", "cuts_by_rule": {}, "findings": [],
    } | changes  # fmt: skip


def trial(size, *rows, name=None, **changes):
    name = name or f"size {size}"
    wrong = any(each["verdict"] == "disagree" for each in rows)
    return {
        "title": "queens", "name": name, "digest": str(size), "input": "",
        "verdict": "disagree" if wrong else "agree", "complaints": [], "example": "",
        "rows": [each | {"instance": name, "size": size} for each in rows],
        "machines": {each["machine"]: "an abacus" for each in rows},
    } | changes  # fmt: skip


def stored(folder, trials, **facts):
    folder.mkdir(exist_ok=True)
    facts = run_facts("compare", "backcheck compare", {}) | {"instances": len(trials)} | facts
    with opened(folder, create=True) as store, store.together():
        number = store.begin(str(len(store.numbers())), facts)
        for position, each in enumerate(trials):
            store.add_trial(number, position, each)
    return folder


def table(folder, column):
    """The first table of report.md that has this column, as a dict for each row."""
    for block in (folder / "report.md").read_text("utf-8").split("\n\n"):
        lines = [[cell.strip() for cell in line[1:-1].split(" | ")] for line in block.splitlines()]
        if block.startswith("|") and column in lines[0]:
            return [dict(zip(lines[0], line, strict=True)) for line in lines[2:]]
    raise LookupError(column)


def rows(folder, name="results.csv"):
    with Path(folder, name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def untimed(folder):
    return [row | {"seconds": "", "spread": ""} for row in rows(folder)]


def backcheck(*words, **options):
    command = [*BACKCHECK, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
