"""The command. To add rows, write a module with `@row` functions and list it in GROUPS."""

import os
import platform
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from .inputs import Inputs
from .table import ROWS, report

GROUPS = ("tours", "knapsacks", "cliques", "models", "engine", "queens", "cp_sat", "cores")
GROUPS += ("rules", "commands")


def main() -> int:
    for group in GROUPS:
        import_module(f".{group}", __package__)
    parser = ArgumentParser(prog="python -m benchmarks.speed", description="Time us and our peers.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--instances", type=Path, metavar="DIR", help="a folder for each problem")
    parser.add_argument("--seed", type=int, default=0, help="for the generated instances")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}: choose from {', '.join(ROWS)}")
    if options.instances and not options.instances.is_dir():
        parser.error(f"{options.instances} is not a folder")

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("Times are medians of repeat runs, by the wall clock. A ratio over 1 is in our favour.")
    print("'first' is our first run, which compiles a search tree the first time that it is met.")
    inputs = Inputs(options.instances, options.seed)
    with TemporaryDirectory() as cache:
        os.environ["BACKCHECK_CACHE"] = cache
        results = [report(ROWS[name], inputs) for name in options.rows or ROWS]
    print("", *(summary for summary, _ in results), sep="\n")
    return 0 if all(agreed for _, agreed in results) else 1


sys.exit(main())
