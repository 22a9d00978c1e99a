"""How long each command and its Python function keep a user waiting.

Run from the repository root: python -m benchmarks.waits
Each row starts with an empty cache, so that its first run includes all compiling.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

SOLVER = f"{Path(__file__).parents[1] / 'examples' / 'knapsack.py'}:right"

JOBS = [
    ("solve", ["queens"], {"size": 6}),
    ("solve", ["queens"], {"size": 15, "claim": "count"}),
    ("solve", ["tsp"], {"size": 60}),
    ("compare", ["queens"], {"size": 6}),
    ("compare", [], {}),
    ("check", ["knapsack", SOLVER], {}),
    ("ablate", ["knapsack"], {}),
    ("tree", ["queens"], {"size": 4}),
    ("tree", ["queens"], {"size": 12}),
]

TWICE = """
import backcheck, time
for _ in range(2):
    started = time.perf_counter()
    backcheck.{}(*{}, **{})
print(time.perf_counter() - started)
"""

print("command | first | again | in Python, second call")
for command, arguments, options in JOBS:
    words = [command, *arguments, *(f"--{name}={value}" for name, value in options.items())]
    with TemporaryDirectory() as folder:
        where = {"cwd": folder, "env": os.environ | {"BACKCHECK_CACHE": folder}}
        seconds = []
        for _ in range(2):
            started = perf_counter()
            subprocess.check_output([sys.executable, "-m", "backcheck", *words], **where)
            seconds.append(perf_counter() - started)
        code = TWICE.format(command, arguments, options)
        seconds.append(float(subprocess.check_output([sys.executable, "-c", code], **where)))
    print(" | ".join([" ".join(words), *(f"{each:.2g} s" for each in seconds)]), flush=True)
