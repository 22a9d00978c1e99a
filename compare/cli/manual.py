"""What `--help` says of each command and each option."""

from typing import NamedTuple

OVERVIEW = """Check backtracking solvers against CP-SAT and python-constraint.

\b
Examples:
  backcheck compare
  backcheck check knapsack mine.py:solve
  backcheck ablate tsp --size 10
  backcheck tree queens --size 4

Exit status: 0 agree or done, 1 disagree, 2 bad usage or input, 3 inconclusive.
"""


class Command(NamedTuple):
    function: str
    summary: str
    examples: list[str]
    more: str = ""
    several: tuple[str, ...] = ()
    """Its options that may be repeated, beyond those that always may."""


COMMANDS = {
    "compare": Command(
        "comparing:compare",
        "Compare backtrackers with both solvers of record.",
        ["", "queens --size 4..10", "tsp burma14.tsp --solver mine.py:solve"],
        several=("strategy", "solver"),
    ),
    "check": Command(
        "checking.command:check",
        "Check your solver, and find the smallest input that breaks it.",
        [
            "knapsack mine.py:solve",
            "turnpike turnpike.cpp --cflags=-fsanitize=address",
            'queens --cmd "java Queens"',
            "knapsack submissions/",
        ],
        "SOLVER is file.py:function, a script, a C or C++ source, an executable, or a folder of "
        "sources. It runs with your own rights.",
    ),
    "solve": Command(
        "solving:solve",
        "Solve one instance, and draw the answer.",
        [
            "queens --size 12 --claim count",
            "maze maze.txt --variant shortest --solver cp-sat",
            """turnpike --instance '{"distances": [2, 2, 4, 4, 6, 8]}' --claim all""",
        ],
    ),
    "ablate": Command(
        "lab.ablating:ablate",
        "Show what each pruning rule buys, and whether it is sound.",
        ["knapsack", "knapsack --rule bound.py:densest", "tsp gr17.tsp --subsets"],
    ),
    "tree": Command(
        "lab.viewing:tree",
        "Draw, trace or estimate a search tree.",
        [
            "queens --size 4 --trace",
            "gametree --instance '[[3, 12, 8], [2, 4, 6], [14, 5, 2]]'",
            "knapsack --strategy capacity --strategy fractional --svg both.svg",
            "queens --size 16 --estimate",
        ],
        several=("strategy",),
    ),
    "run": Command(
        "experiments:run",
        "Run an experiment, or what is missing of it, and report on it.",
        ["sweep.toml", "sweep.toml --cluster tcp://127.0.0.1:8786"],
        '\b\nEXPERIMENT is a file such as:\n  problems = ["knapsack", "tsp"]\n  sizes = "6..12"\n'
        '  seeds = "1..5"\n  timeout = 10',
    ),
    "report": Command(
        "reporting:report",
        "Write the reports of stored results again, without solving.",
        ["", "backcheck-results:2 --out second", "new --baseline old --fail-on-nodes"],
        "FOLDERS hold results. DIR stands for the latest run in DIR, and DIR:3 for the third.",
    ),
    "history": Command("reporting:history", "List the runs that are stored.", ["", "old new"]),
    "list": Command(
        "listing:list_problems",
        "Show the problems, or the strategies, rules and state of one.",
        ["", "knapsack"],
    ),
    "new": Command("starting:new", "Write NAME.py, a problem to change into your own.", ["tiling"]),
}

PROBLEM = "PROBLEM is a name from `backcheck list`, or the path of your own problem file."

SEVERAL = ("files", "folders", "rule", "order", "skip")

OPTIONS = {
    "instance": ("JSON", "An instance, or a list of them."),
    "size": ("SIZES", "Generated sizes: 8, 4..12 or 4,6,8."),
    "seed": ("N", "The seed for generated instances."),
    "pick": ("N", "Which instance of a file that has several."),
    "claim": ("CLAIM", "all, one, count, exists or value."),
    "variant": ("NAME", "A variant of the problem."),
    "solver": (
        "SOLVER",
        "For solve: backtracker, cp-sat or python-constraint. For compare: yours.",
    ),
    "strategy": ("NAME", "A strategy. NAME+RULE switches a further rule on."),
    "rule": ("FILE:FUNCTION", "A rule of your own."),
    "order": ("FILE:FUNCTION", "An ordering of your own."),
    "cmd": ("COMMAND", "A command to check. {} stands for the input file."),
    "cases": ("N", "How many random instances to try."),
    "budget": ("SECONDS", "The time for the whole hunt."),
    "skip": ("EDGE", "Leave out a kind of input, such as zeros."),
    "fresh": ("", "Load the solver anew for each call."),
    "optional": ("", "The program reads the optional fields too."),
    "cflags": ("FLAGS", "Further flags for the compiler."),
    "subsets": ("", "Measure every subset of the switches too."),
    "trace": ("", "List the steps instead."),
    "estimate": ("", "Estimate the nodes and the time instead."),
    "lines": ("N", "Fold the tree to about this many lines."),
    "depth": ("N", "Fold the tree below this depth."),
    "svg": ("FILE", "Write the picture as SVG."),
    "dot": ("FILE", "Write the picture for Graphviz."),
    "cluster": ("ADDRESS", "A Dask scheduler to run the tasks on."),
    "baseline": ("DIR", "An earlier run: show what has changed since."),
    "fail_on_nodes": ("", "Exit 1 if a search has more nodes than in the baseline."),
    "timeout": ("SECONDS", "The time limit for each run."),
    "memory": ("MB", "The memory limit for each run."),
    "jobs": ("N", "How many cores to use."),
    "out": ("DIR", "The folder for results and reports."),
}
"""Each keyword of the Python functions: what it takes (nothing, for a flag), and what it does."""
