import json
import shlex
import shutil
import sqlite3
import sys
import tomllib
from functools import cache
from itertools import combinations, permutations
from pathlib import Path

import pytest

import backcheck

HUNT = Path(__file__).parents[2] / "benchmarks" / "hunt"
CORPUS = tomllib.loads((HUNT / "solvers.toml").read_text())["solver"]
needs_compiler = pytest.mark.skipif(not shutil.which("c++"), reason="no C++ compiler")

pytestmark = pytest.mark.usefixtures("folder")


def best_value(weights, values, capacity):
    best = {0: 0}
    for weight, value in zip(weights, values, strict=True):
        for load, worth in list(best.items()):
            if load + weight <= capacity:
                best[load + weight] = max(best.get(load + weight, 0), worth + value)
    return max(best.values())


def queens(n):
    return [
        p
        for p in permutations(range(n))
        if all(abs(p[a] - p[b]) != b - a for a, b in combinations(range(n), 2))
    ]


def kinds(result):
    return sorted(finding.kind for finding in result.findings)


@pytest.mark.parametrize("entry", CORPUS[::4], ids=lambda entry: entry["solver"])
def test_a_quarter_of_the_benchmarks_solvers_get_what_they_deserve(entry):
    if ".py" not in entry["solver"] and not shutil.which("c++"):
        pytest.skip("no C++ compiler")
    options = {name: entry[name] for name in ("claim", "optional") if name in entry}
    cases = {"cases": 200, "budget": 4} if entry["expect"] == "correct" else {"budget": 120}
    result = backcheck.check(
        entry["problem"], HUNT / "solvers" / entry["solver"], **options, **cases
    )
    assert result.verdict == ("agree" if entry["expect"] == "correct" else "disagree"), result
    assert entry["expect"] != "variant" or result.solves_variant == entry["variant"]


def test_92_boards_with_some_twice_get_both_duplicate_and_missing():
    solver = HUNT / "solvers" / "queens_faulty.py:upside_down_mirror"
    result = backcheck.check("queens", solver, size=8)
    assert kinds(result) == ["duplicate", "missing"]


def test_a_crash_on_the_smallest_input_does_not_mask_three_other_faults():
    def solve(n):
        boards = queens(n)
        return {1: lambda: 1 / 0, 5: lambda: boards[1:], 6: lambda: boards * 2}.get(
            n, lambda: boards + [tuple(range(n))] * (n == 7)
        )()

    result = backcheck.check("queens", solve, size="1..7")
    found = {finding.kind: finding.instance["n"] for finding in result.findings}
    assert found == {"crash": 1, "missing": 5, "duplicate": 6, "invalid": 7}
    assert [finding.edges for finding in result.findings if finding.edges] == [["smallest"]]


def test_a_counterexample_is_shrunk_saved_and_replayed(cli, write):
    source = """
        def solve(weights, values, capacity):
            if not weights:
                return 0
            rest = solve(weights[1:], values[1:], capacity)
            if weights[0] < capacity:
                return max(rest, values[0] + solve(weights[1:], values[1:], capacity - weights[0]))
            return rest
    """
    done = cli("check", "knapsack", write("mine.py", source), "--json")
    (finding,) = done.document["findings"]
    assert (done.returncode, finding["kind"]) == (1, "wrong-value")
    assert finding["instance"] == {"weights": [1], "values": [1], "capacity": 1}
    assert finding["confirmed_by"] == ["cp-sat", "python-constraint"]
    replay = shlex.split(finding["replay"])[1:]
    assert cli(*replay).returncode == 1
    write("mine.py", source.replace("< capacity", "<= capacity"))
    assert cli(*replay).returncode == 0
    assert (
        cli("check", "knapsack", "mine.py", "--cases=50", "--json").document["layers"]["saved"] == 1
    )


def test_a_run_is_repeatable_and_its_seed_matters():
    def solve(weights, values, capacity):
        return best_value(weights, values, capacity) + (sum(values) % 97 == 60)

    def found(seed):
        return [
            f.instance for f in backcheck.check("knapsack", solve, seed=seed, out=None).findings
        ]

    assert found(1) == found(1) != []
    assert any(found(seed) != found(1) for seed in range(2, 6))


def test_a_failure_that_needs_an_earlier_call_says_so():
    memo = {}

    def solve(weights, values, capacity):
        return memo.setdefault((*weights, capacity), best_value(weights, values, capacity))

    (finding,) = backcheck.check("knapsack", solve, cases=300).findings
    (earlier,) = finding.after
    assert earlier["weights"] == finding.instance["weights"]
    assert "earlier call" in finding.remark
    assert backcheck.check("knapsack", solve, cases=300, fresh=True)


def test_a_failure_on_edge_inputs_alone_names_the_option_that_leaves_them_out():
    def solve(weights, values, capacity):
        return best_value(weights, values, capacity) if capacity else 0

    (finding,) = backcheck.check("knapsack", solve, cases=600).findings
    assert "--skip zeros" in finding.remark
    assert backcheck.check("knapsack", solve, cases=300, skip="zeros")


@pytest.mark.parametrize(
    ("misdeed", "kind", "words"),
    [
        ("while True: pass", "timeout", "hang"),
        ("import os; os.abort()", "crash", "signal"),
        ("import sys; sys.exit(3)", "crash", "SystemExit"),
        ("hoard = [bytearray(b'x' * 10**7) for _ in range(300)]", "crash", "200 MB"),
        ("while True: print('x' * 10000)", "unreadable", "MiB"),
        ("return 'purple'", "unreadable", "cannot be read"),
    ],
)
def test_misbehaviour_is_a_finding_and_the_hunt_goes_on(write, misdeed, kind, words):
    source = f"""
        def solve(n):
            if n == 2:
                {misdeed}
            return [1, 0, 0, 2, 10, 4, 40, 92, 353][n - 1]
    """
    result = backcheck.check("queens", write("mine.py", source), timeout=2, memory=200)
    found = {finding.instance["n"]: finding for finding in result.findings}
    assert (found[2].kind, found[9].kind) == (kind, "wrong-value")
    assert words in found[2].message


def test_a_slow_solver_is_not_wrong_and_the_sizes_are_stated(write):
    source = """
        import time
        def solve(n):
            time.sleep(30.0 ** (n - 6))
            return [1, 0, 0, 2, 10, 4, 40, 92, 352][n - 1]
    """
    result = backcheck.check("queens", write("mine.py", source), timeout=2)
    assert (result.verdict, result.sizes) == ("agree", [1, 2, 3, 4, 5, 6])
    assert "1 to 6" in str(result)


def test_a_given_instance_that_it_cannot_finish_is_inconclusive(write):
    source = """
        import time
        def solve(n):
            time.sleep(30.0 ** (n - 6))
            return [1, 0, 0, 2, 10, 4, 40, 92, 352][n - 1]
    """
    assert (
        backcheck.check("queens", write("m.py", source), instance={"n": 8}, timeout=2).exit_code
        == 3
    )


def test_lambdas_closures_and_cached_functions_work_with_the_assertion():
    @cache
    def count(n, columns=()):
        free = (
            c
            for c in range(n)
            if all(abs(c - d) not in (0, len(columns) - r) for r, d in enumerate(columns))
        )
        return 1 if len(columns) == n else sum(count(n, (*columns, c)) for c in free)

    backcheck.assert_correct("queens", lambda n: count(n), size="1..7")
    with pytest.raises(AssertionError, match="it counts 3 solutions, but there are 2"):
        backcheck.assert_correct("queens", lambda n: count(n) + (n == 4), size="1..7")


def test_a_wrong_reference_is_blamed_and_the_solver_is_not():
    from dataclasses import replace

    from backcheck.definition import define

    real = define("queens")

    def lacking(model, n):
        columns = real.cp_sat(model, n)
        model.add(columns[0] != 0)
        return columns

    definition = replace(real, cp_sat=lacking, python_constraint=None, origin=None)
    result = backcheck.check(definition, queens, size="4..6")
    assert (result.verdict, result.findings) == ("inconclusive", [])
    assert "A solver of record is at fault" in str(result)


def test_a_damaged_cache_changes_no_verdict(folder, monkeypatch):
    monkeypatch.setenv("BACKCHECK_CACHE", str(folder))
    assert backcheck.check("queens", queens, size="4..6")
    with sqlite3.connect(folder / "answers.sqlite") as database:
        assert (
            database.execute(
                "UPDATE answers SET answer = (SELECT max(answer) FROM answers)"
            ).rowcount
            == 3
        )
    database.close()
    assert backcheck.check("queens", queens, size="4..6")
    (folder / "answers.sqlite").write_bytes(b"not a database" * 1000)
    assert backcheck.check("queens", queens, size="4..6")


def test_a_folder_gets_a_row_for_each_submission(cli, write):
    counts = "[1, 0, 0, 2, 10, 4, 40, 92, 352][n - 1]"
    write("class/asks.py", f"def solve(n):\n    return {counts}\nprint(solve(int(input('n? '))))")
    write("class/broken.py", "def solve(n:\n")
    write("class/loops.py", "def solve(n):\n    while True: pass")
    write("class/script.py", f"n = int(input())\nprint({counts})")
    write("class/wrong.py", f"def queens(n):\n    return {counts} + (n > 4)")
    done = cli("check", "queens", "class", "--timeout=1", "--json")
    checks = {check["solver"]: check for check in done.document["checks"]}
    verdicts = [check["verdict"] for check in checks.values()]
    assert verdicts == ["agree", "inconclusive", "disagree", "agree", "disagree"]
    assert "SyntaxError" in checks["broken.py"]["error"]
    assert checks["loops.py"]["findings"][0]["kind"] == "timeout"
    assert checks["wrong.py"]["findings"][0]["instance"] == {"n": 5}


def test_a_script_is_checked_as_a_whole_and_its_function_only_if_it_cannot_be(write):
    solver = "def solve(n):\n    return [1, 0, 0, 2, 10, 4, 40, 92, 352][n - 1]\n"
    assert not backcheck.check("queens", write("a.py", solver + "print(solve(int(input())) + 1)"))
    result = backcheck.check("queens", write("b.py", solver + "input('Name? '); input('Ready? ')"))
    assert (result.verdict, result.solver) == ("agree", "b.py:solve")


def test_a_class_may_take_the_instance_in_its_method_or_in_its_constructor(write):
    counts = "[1, 0, 0, 2, 10, 4, 40, 92, 352]"
    write("a.py", f"class Solution:\n    def total(self, n):\n        return {counts}[n - 1]")
    write("pkg/__init__.py", f"COUNTS = {counts}")
    constructed = """
        from . import COUNTS
        class Board:
            def __init__(self, n):
                self.n = n
            def solve(self):
                return COUNTS[self.n - 1]
    """
    assert backcheck.check("queens", "a.py")
    assert backcheck.check("queens", write("pkg/b.py", constructed))


def test_a_table_as_long_as_the_capacity_is_not_blamed_for_large_numbers():
    def solve(weights, values, capacity):
        best = [0] * (capacity + 1)
        for weight, value in zip(weights, values, strict=True):
            for room in range(capacity, weight - 1, -1):
                best[room] = max(best[room], best[room - weight] + value)
        return best[capacity]

    result = backcheck.check("knapsack", solve, cases=200, timeout=1)
    assert result.verdict == "agree"
    assert "Large numbers took too much" in str(result)


def test_a_command_may_take_the_instance_as_a_file(cli, write):
    write("mine.py", "import sys; print([1, 0, 0, 2, 10, 4][int(open(sys.argv[1]).read()) - 1])")
    command = f"{shlex.quote(sys.executable)} mine.py {{}}"
    assert cli("check", "queens", "--cmd", command, "--size=1..6").returncode == 0
    assert cli("check", "queens", "--cmd", "no-such-program-here").returncode == 2


def test_glue_loads_definitions_sets_globals_and_captures_printing(write):
    script = """
        def place(columns):
            if len(columns) == N:
                print(*columns)
            for c in range(N):
                if all(abs(c - d) not in (0, len(columns) - r) for r, d in enumerate(columns)):
                    place(columns + [c])
        N = int(input())
        place([])
    """
    glue = """
        import backcheck
        def solve(n):
            return backcheck.printed(backcheck.load("script.py", N=n).place, [])
    """
    write("work/script.py", script)
    result = backcheck.check("queens", write("work/glue.py", glue), size="1..7")
    assert (result.verdict, result.claim) == ("agree", "all")


@needs_compiler
def test_glue_changes_a_constant_in_a_program_that_takes_no_input(write):
    program = """
        #include <cstdio>
        #define N 8
        int main() { int counts[] = {1, 0, 0, 2, 10, 5}; printf("%d ways\\n", counts[N - 1]); }
    """
    write("fixed.cpp", program)

    def solve(n):
        return backcheck.run_program("fixed.cpp", replace={"N 8": f"N {n}"})

    (finding,) = backcheck.check("queens", solve, size="3..6").findings
    assert finding.instance == {"n": 6}


@needs_compiler
def test_a_source_that_does_not_compile_gets_the_compilers_first_error(cli, write):
    done = cli("check", "queens", write("bad.cpp", "int main() { return x; }"))
    assert done.returncode == 2
    assert "bad.cpp:1" in done.stderr


def test_the_json_has_the_documented_fields(cli, write):
    document = cli("check", "queens", write("m.py", "def f(n): return n"), "--json").document
    assert {"verdict", "cases", "seconds", "findings"} <= document.keys()
    assert json.dumps(document["findings"][0]["instance"]).startswith('{"n":')
