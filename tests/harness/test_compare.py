import csv
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import backcheck
from backcheck.definition import define
from backcheck.problems import NAMES

QUEENS = define("queens")


def test_the_main_job_runs_every_problem_three_ways_beside_a_users_own_models_py(
    cli, write, folder
):
    for name in "models", "problems", "compare", "handwritten":
        write(f"{name}.py", "raise SystemExit('the wrong module')")
    done = cli("compare")
    assert done.returncode == 0
    rows = list(
        csv.DictReader((folder / "backcheck-results/results.csv").open(encoding="utf-8-sig"))
    )
    solvers = {"backtracker", "cp-sat", "python-constraint"}
    assert {(r["problem"], r["solver"]) for r in rows} == {(p, s) for p in NAMES for s in solvers}
    assert {(r["status"], r["verdict"], r["claim"]) for r in rows} == {("complete", "agree", "all")}
    assert {"instance", "strategy", "solutions", "value", "nodes", "seconds"} <= rows[0].keys()
    assert (folder / "backcheck-results/report.md").exists()


def test_a_wrong_backtracker_is_shown_with_the_solutions_that_it_lacks():
    corner = backcheck.rule("solutions")(lambda s, row, column, target: row == column == 0)
    scan = QUEENS.strategy("scan")
    tree = replace(scan.tree, rules=[*scan.tree.rules, corner])
    wrong = backcheck.Strategy("wrong", tree, ["attacked", "lambda"])
    result = backcheck.compare(replace(QUEENS, strategies=[wrong], origin=None), size=5)
    assert [row.verdict for row in result.rows] == ["disagree", "agree", "agree"]
    assert sorted(result.rows[0].faults[0].solutions) == [(0, 2, 4, 1, 3), (0, 3, 1, 4, 2)]
    assert "0 2 4 1 3" in str(result)
    assert result.exit_code == 1


def test_a_wrong_model_is_named_as_the_one_at_fault():
    def lacking(model, n):
        columns = QUEENS.cp_sat(model, n)
        model.add(columns[0] != 0)
        return columns

    result = backcheck.compare(
        replace(QUEENS, cp_sat=lacking, origin=None), size=5, strategy="bits"
    )
    assert [(row.solver, row.verdict) for row in result.rows] == [
        ("backtracker", "agree"),
        ("cp-sat", "disagree"),
        ("python-constraint", "agree"),
    ]
    assert "cp-sat: missing: the solver of record is at fault" in str(result)


def test_a_time_out_is_inconclusive(cli):
    done = cli("compare", "queens", "--size=30", "--claim=count", "--timeout=0.2", "--json")
    assert (done.returncode, done.document["verdict"]) == (3, "inconclusive")
    assert {row["status"] for row in done.document["rows"]} == {"timeout"}


def test_solutions_too_many_to_list_are_compared_by_one():
    result = backcheck.compare("maze", instance={"grid": [[0] * 6] * 6}, strategy="reachable")
    assert (result.verdict, {row.claim for row in result.rows}) == ("agree", {"one"})


def test_a_users_solver_joins_the_table_with_its_nodes():
    def count(n, columns=()):
        free = (
            c
            for c in range(n)
            if all(abs(c - d) not in (0, len(columns) - r) for r, d in enumerate(columns))
        )
        return 1 if len(columns) == n else sum(count(n, (*columns, c)) for c in free)

    table = backcheck.compare("queens", size=8, strategy="bits", solver=count).to_pandas()
    row = table.set_index("solver").loc["count"]
    assert (row.verdict, row.solutions, row.nodes) == ("agree", 92, 2057)


def test_an_unfinished_solve_gives_the_best_so_far(cli):
    done = cli("solve", "tsp", "--size=30", "--strategy=length", "--timeout=0.2", "--json")
    (tour,) = done.document["solutions"]
    assert (done.returncode, done.document["status"], sorted(tour)) == (
        3,
        "timeout",
        list(range(30)),
    )


def test_the_time_limit_holds_inside_compiled_code():
    def endless(s, depth, target):
        while s.n > 0:
            s.columns[0] += 1
        return False

    assert backcheck.solve("queens", size=4, rule=endless, timeout=0.1).status == "timeout"


def test_the_memory_limit_holds():
    result = backcheck.solve("maze", instance={"grid": [[0] * 9] * 9}, claim="all", memory=20)
    assert (result.status, result.exit_code) == ("memory", 3)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("sent", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_an_interrupted_comparison(folder, write, sent):
    slow = """
        import pathlib, time
        def solve(n):
            if n == 12:
                pathlib.Path("started").touch()
                time.sleep(600)
            return [1, 0, 0, 2, 10, 4, 40, 92][n - 1]
    """
    words = [
        "compare",
        "queens",
        "--size=4,12",
        "--solver",
        write("slow.py", slow),
        "--timeout=600",
        "-j1",
    ]
    process = subprocess.Popen([sys.executable, "-m", "backcheck", *words], stdout=subprocess.PIPE)
    deadline = time.monotonic() + 120
    while not Path("started").exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    workers = psutil.Process(process.pid).children(recursive=True)
    os.kill(process.pid, getattr(signal, sent))
    process.communicate(timeout=60)
    while any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert workers
    if sent == "SIGINT":
        assert process.returncode == 3
        assert "size 4" in (folder / "backcheck-results/results.csv").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve quens", "did you mean 'queens'"),
        ("solve queens --size 0", "from 1 to 200"),
        ("compare tsp --size 1..1000000000", "from 1 to 2,000"),
        ("solve queens --size x", "like 8"),
        ("solve queens --claim value", "no objective"),
        ("solve queens --strategy bit", "did you mean 'bits'"),
        ("solve queens --variant exact", "choose from distinct"),
        ("solve queens --timeout nan", "positive"),
        ("solve queens missing.txt", "missing.txt"),
        ('solve knapsack --instance {"weights":[1]}', "needs the field 'values'"),
        ('solve turnpike --instance {"distances":[1,2]}', "2 distances"),
        ('solve tictactoe --instance {"board":"XX......."}', "cannot arise"),
        ("solve queens --frobnicate", "No such option"),
        ("solve", "PROBLEM"),
        ("check queens", "name one solver"),
        ("check queens nothing.py", "nothing.py"),
        ("ablate queens --rule nothing.py:f", "nothing.py"),
        ("new queens", "built in"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(cli, words, cause):
    done = cli(*words.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize("name", NAMES)
def test_every_problem_is_listed_solved_and_drawn(name):
    assert define(name).strategy().name in str(backcheck.list(name))
    result = backcheck.solve(name)
    drawing = result.problem.draw(result.case, result.solutions[0])
    assert drawing.strip()
    assert drawing in str(result)


def test_a_file_gets_its_own_numbering_and_units_on_the_terminal_and_indices_in_json(cli, write):
    items = write("items.csv", "name,weight,value,capacity\ntent,2.5,1.25,3\nstove,1,0.5,\n")
    assert "Optimum 1.25\n\ntent" in cli("solve", "knapsack", items).stdout
    document = cli("solve", "knapsack", items, "--json").document
    assert (document["value"], document["solutions"]) == (1.25, [[0]])
