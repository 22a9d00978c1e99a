"""Whole commands, from the start of the process to its end."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from ortools.sat.python import cp_model

from backcheck.checking.layers import Scope
from backcheck.problems import knapsack

from .inputs import Inputs
from .table import Match, row
from .timing import Timing, timed

SOLVER = Path(__file__).parents[2] / "examples" / "knapsack.py"
CASES = 10_000
SWEEP = """
problems = "clique"
sizes = "150..169"
seeds = "1..2"
claim = "one"
solvers = ["backtracker", "cp-sat"]
"""


def python(*words: str, **environment: str) -> str:
    with TemporaryDirectory() as folder:
        command = [sys.executable, *words]
        return subprocess.check_output(command, text=True, cwd=folder, env=os.environ | environment)


def started(*words: str) -> Timing:
    return timed(lambda seconds: bool(python("-m", "backcheck", *words)), 60, least=9)


def importing() -> dict[str, Timing]:
    """The import statement alone, without the start of Python."""
    code = (
        "from time import time; t = time(); import ortools.sat.python.cp_model; print(time() - t)"
    )
    seconds = median(float(python("-c", code)) for _ in range(9))
    return {"importing CP-SAT": Timing(True, seconds, seconds)}


@row(target=1 / 0.4)
def start_help(inputs: Inputs) -> Iterator[Match]:
    """`--help`, in at most 0.4 times what importing CP-SAT takes."""
    yield Match("--help", started("--help"), importing())


@row(target=1 / 0.8)
def start_solve(inputs: Inputs) -> Iterator[Match]:
    """A tiny `solve`, in at most 0.8 times what importing CP-SAT takes."""
    yield Match("solve queens --size 6", started("solve", "queens", "--size=6"), importing())


def plain_loop(seed: int) -> dict[str, Timing]:
    """The seconds for each case of a loop that asks default CP-SAT, on the cases of the check."""
    names: dict[str, object] = {}
    exec(SOLVER.read_text(), names)
    cases = [each.instance for each in Scope(knapsack.problem).inputs(seed, CASES)][::4]
    start, agreed = perf_counter(), True
    for case in cases:
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        take = [model.new_bool_var("") for _ in case["weights"]]
        model.add(cp_model.LinearExpr.weighted_sum(take, case["weights"]) <= case["capacity"])
        model.maximize(cp_model.LinearExpr.weighted_sum(take, case["values"]))
        solver.solve(model)
        agreed &= names["right"](**case)[0] == round(solver.objective_value)  # type: ignore[operator]
    seconds = (perf_counter() - start) / len(cases)
    return {"a loop over default CP-SAT": Timing(agreed, seconds, seconds)}


def checked(seed: int, cache: str) -> Timing:
    """The seconds for each case, as `check` reports them: all but the start of Python."""
    words = ["check", "knapsack", f"{SOLVER}:right", f"--cases={CASES}", f"--seed={seed}", "--json"]
    result = json.loads(python("-m", "backcheck", *words, BACKCHECK_CACHE=cache))
    seconds = result["seconds"] / result["cases"]
    return Timing(result["verdict"] == "agree", seconds, seconds)


@row(target=3, cores="all cores")
def check_first(inputs: Inputs) -> Iterator[Match]:
    """Checking a knapsack solver with an empty cache: the time for each case."""
    with TemporaryDirectory() as cache:
        yield Match("check, first run", checked(inputs.seed, cache), plain_loop(inputs.seed))


@row(target=10, cores="all cores")
def check_repeat(inputs: Inputs) -> Iterator[Match]:
    """The same check again."""
    with TemporaryDirectory() as cache:
        checked(inputs.seed, cache)
        yield Match("check, repeat", checked(inputs.seed, cache), plain_loop(inputs.seed))


@row(target=1.8, cores="2 cores against 1")
def sweep(inputs: Inputs) -> Iterator[Match]:
    """One experiment, reports included: 40 graphs, each by the backtracker and by CP-SAT."""

    def run(jobs: int) -> Timing:
        def once(seconds: float) -> object:
            with TemporaryDirectory() as folder:
                (plan := Path(folder, "sweep.toml")).write_text(SWEEP)
                words = ["run", str(plan), f"-j{jobs}", "--json"]
                return json.loads(python("-m", "backcheck", *words))["verdict"]

        return timed(once, 600, least=1)

    yield Match("clique, 150 to 169 vertices", run(2), {"one core": run(1)})
