"""An experiment does what is missing or has changed, and no more."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from reporting.support import SUBSETS, rows, untimed

import backcheck
from backcheck import InputError
from backcheck.experiments import run
from backcheck.experiments.code import neighbours
from backcheck.experiments.plan import read_plan
from backcheck.reporting import history

QUEENS = """
problems = "queens"
claim = "all"
strategies = "scan"
solvers = ["backtracker", "python-constraint"]
"""


@pytest.fixture
def solved(tmp_path):
    """Runs an experiment with this text, and tells how many runs it had to solve."""

    def count(text):
        (tmp_path / "plan.toml").write_text(text)
        result = run(tmp_path / "plan.toml", out=tmp_path / "out", jobs=1)
        return int(re.search(r"Solved (\d+) run", str(result))[1])

    return count


def test_only_what_is_missing_is_solved_and_earlier_runs_stay(tmp_path, solved):
    assert solved(f"{QUEENS}sizes = '4..6'") == 6
    assert solved(f"{QUEENS}sizes = '4..6'") == 0
    assert solved(f"{QUEENS}sizes = '5..8'\ntimeout = 20") == 4
    assert [row["solutions"] for row in rows(tmp_path / "out")[::2]] == ["10", "4", "40", "92"]
    assert [len(list(saved.rows())) for saved in history(tmp_path / "out").runs] == [6, 8]


def test_a_time_out_is_tried_again_under_another_limit(tmp_path, solved):
    assert solved(f"{QUEENS}sizes = 9\ntimeout = 0.000001") == 2
    assert {row["status"] for row in rows(tmp_path / "out")} == {"timeout"}
    assert solved(f"{QUEENS}sizes = 9") == 2
    assert {row["solutions"] for row in rows(tmp_path / "out")} == {"352"}


def test_an_edit_to_an_instance_or_an_imported_file_is_noticed(tmp_path, solved):
    plan = """
        problems = "knapsack"
        files = "bag.txt"
        solvers = ["python-constraint", "mine.py:solve"]
    """
    (tmp_path / "mine.py").write_text(
        "import helper\ndef solve(weights, values, capacity):\n"
        "    return helper.solve(weights, values, capacity)"
    )
    (tmp_path / "helper.py").write_text(SUBSETS)
    (tmp_path / "bag.txt").write_text("3 30\n40 20\n25 15\n25 15\n")

    def outcome():
        count = solved(plan)
        mine = rows(tmp_path / "out")[1]
        return count, mine["value"], mine["verdict"]

    assert outcome() == (2, "50", "agree")
    (tmp_path / "bag.txt").write_text("3 35\n40 20\n25 15\n25 15\n")
    assert outcome() == (2, "65", "agree")
    (tmp_path / "helper.py").write_text(SUBSETS.replace("<= capacity", "< capacity or not s"))
    assert outcome() == (1, "50", "disagree")


def test_a_users_rule_gets_a_row_and_an_edit_to_it_is_noticed(tmp_path, solved):
    for body, count, verdict in ("False", 3, "agree"), ("choice == 1", 1, "disagree"):
        (tmp_path / "rule.py").write_text(f"def cut(s, depth, choice, target): return {body}")
        assert solved(f"{QUEENS}sizes = 4\nrules = 'rule.py:cut'") == count
        row = rows(tmp_path / "out")[1]
        assert (row["strategy"], row["verdict"]) == ("scan+rule.py:cut", verdict)


def test_what_a_file_mentions_is_followed(tmp_path):
    files = {
        "main.py": "from pack.deep import (\n    x,\n)\nopen('table.txt')",
        "pack/deep.py": "import os, top",
        "top.py": "'lib/a.h'",
        "lib/a.h": '#include "b.h"',
        "lib/b.h": "",
        "table.txt": "",
    }
    for name, text in (files | {"unrelated.py": ""}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    found = {"main.py", *(source.name for source in neighbours(tmp_path / "main.py"))}
    assert found == {Path(name).name for name in files}


def test_an_edit_to_our_code_or_a_new_library_marks_just_the_solvers_concerned(tmp_path):
    shutil.copytree(backcheck.__path__[0], tmp_path / "backcheck")
    (tmp_path / "plan.toml").write_text(QUEENS)
    script = """if True:
        from backcheck.experiments.plan import read_plan
        from backcheck.storing.plain import versions
        codes = lambda: [player.code for player in read_plan("plan.toml").groups[0].players]
        for name in "handwritten/tsp", "handwritten/queens", "models/queens", "problems/queens", "":
            before = codes()
            if name:
                with open(f"backcheck/{name}.py", "a") as file:
                    file.write("# edited")
            else:
                versions()["numba"] = "99"
            print(*(int(a != b) for a, b in zip(before, codes())), sep="")
    """
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.split() == ["00", "10", "01", "11", "11"], done.stderr


def test_damaged_entries_are_worked_out_again(tmp_path, solved):
    solved(f"{QUEENS}sizes = '4..6'")
    before = untimed(tmp_path / "out")
    with closing(sqlite3.connect(tmp_path / "out/results.sqlite")) as db, db:
        for name in "trials", "answers":
            db.execute(f"""UPDATE {name} SET data = replace(data, ':10,', ':11,')""")
    assert solved(f"{QUEENS}sizes = '4..6'") == 2
    assert untimed(tmp_path / "out") == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("timeuot = 1", "did you mean 'timeout'"),
        ("[[group]]\nsize = 4", "did you mean 'sizes'"),
        ("[[groups]]\nsizes = 4", "did you mean 'group'"),
        ("problems = 'queen'", "did you mean 'queens'"),
        ("solvers = 'cpsat'", "did you mean 'cp-sat'"),
        ("problems = 'queens'\nstrategies = 'bit'", "did you mean 'bits'"),
        ("timeout = 'long'", "`timeout` should be like 10"),
        ("timeout = [1, 2]", "`timeout` should be like 10"),
        ("problems = []", "`problems` should be like"),
        ("seeds = ['1..5', 3]", "each once"),
        ("group = 3", r"\[\[group\]\]"),
        ("solvers = 'cp-sat'\nrules = 'a.py:b'", 'need "backtracker"'),
        ("files = 'absent.txt'", "absent.txt"),
        ("sizes = 4..8", "line 1"),
    ],
)
def test_a_mistake_gets_one_line_and_nothing_is_written(tmp_path, solved, text, message):
    with pytest.raises(InputError, match=rf"^\S*plan.toml: .*{message}.*\Z"):
        solved(text)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[2].glob("reports/*.toml")), ids=lambda p: p.name
)
def test_the_experiments_in_reports_are_valid(path):
    assert all(map(len, read_plan(path).groups))
