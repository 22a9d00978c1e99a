"""Runs the manual. In each page, in order:

- a Python or TOML block that starts with `# name` is saved as that file;
- any other Python block is run;
- each command in a console block is run, and must print the lines shown. `...` skips some.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import backcheck

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

VARYING = [
    r"[\d.,e+]+ m?s\b",  # Times, and what follows from them.
    r"(?<= )(yes|no|even)(?= +\||$)",
    r"[\d,]+ (cases|probes|cuts, on \d+ small)|sizes \d+ to \d+|Tried: .*|backcheck-results:\d+",
]


def steady(line):
    return " ".join(re.sub("|".join(VARYING), "~", line).split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_code_runs_and_the_output_shown_is_real(page, folder, cli):
    shutil.copytree(ROOT / "examples", folder / "examples")
    text = page.read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language in ("python", "toml") and (name := re.match(r"# (\w+\.\w+)\n", block)):
            (folder / name[1]).write_text(block)
        elif language == "python":
            subprocess.run([sys.executable, "-c", block], check=True)
        elif language == "console":
            for command, *shown in (part.splitlines() for part in re.split(r"(?m)^\$ ", block)[1:]):
                done = cli(*shlex.split(command)[1:])
                printed = iter(map(steady, done.stdout.splitlines()))
                assert done.returncode != 2, done.stderr
                for line in filter(lambda line: line.strip() not in ("", "..."), shown):
                    assert steady(line) in printed, f"{command}\n{line}\n{done.stdout}"
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link


def test_the_api_page_names_everything_public():
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in backcheck.__all__ if f"`{name}`" not in text] == []


def test_the_walk_through_ends_on_four_items_at_most():
    text = (ROOT / "docs" / "pruning.md").read_text(encoding="utf-8")
    assert len(re.search(r'instance +\{"weights": \[(.*?)\]', text)[1].split(",")) <= 4


@pytest.mark.parametrize(
    ("problem", "right", "wrong"),
    [
        ("knapsack", "knapsack.py:right", "knapsack.py:wrong"),
        ("queens", "queens.py:right", "queens.py:wrong"),
        ("turnpike", "turnpike.cpp", "turnpike.cpp"),
    ],
)
def test_the_example_solvers_are_right_and_wrong_as_they_say(folder, problem, right, wrong):
    if right.endswith(".cpp") and not shutil.which("c++"):
        pytest.skip("no C++ compiler")
    assert backcheck.check(problem, ROOT / "examples" / right, cases=300)
    assert backcheck.check(problem, ROOT / "examples" / wrong, cflags="-DWRONG").findings
