"""A real Dask scheduler and two workers, on loopback."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from reporting.support import rows, untimed

from backcheck import InputError
from backcheck.experiments import cluster, run
from backcheck.experiments.plan import read_plan
from backcheck.experiments.runner import Job, answer
from backcheck.running.runs import Run

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

SOLVER = """
import os, time
from itertools import permutations

def solve(n):
    if n == 13 and os.path.exists({hold!r}):
        open({busy!r}, "w").write(os.environ.get("WORKER", ""))
        while os.path.exists({hold!r}):
            time.sleep(0.01)
    if n == 13:
        return 73712
    if n == 14:
        while True:
            pass
    if n == 15:
        return len(b"x" * 2**29) + time.sleep(60)
    lines = lambda p, sign: len({{row + sign * column for row, column in enumerate(p)}})
    return sum(lines(p, 1) == lines(p, -1) == n for p in permutations(range(n)))
"""


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """The scheduler's address, and the workers' processes."""
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:

        def launch(kind, *words):
            command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *words, *LOOPBACK]
            process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        launch("scheduler", "--port", "0", "--scheduler-file", file := folder / "scheduler.json")
        text = until(
            lambda: file.exists() and file.read_text().rstrip().endswith("}") and file.read_text()
        )
        address, workers = json.loads(text)["address"], []
        for number in "01":
            patch.setenv("WORKER", number)
            options = "--nthreads", "1", "--no-nanny", "--local-directory", folder
            workers.append(launch("worker", address, *options))
        patch.undo()
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


@pytest.fixture
def plan(tmp_path):
    names = {name: str(tmp_path / name) for name in ("hold", "busy")}
    (tmp_path / "mine.py").write_text(SOLVER.format(**names))

    def write(text):
        (tmp_path / "plan.toml").write_text(f'problems = "queens"\nclaim = "count"\n{text}')
        return tmp_path / "plan.toml"

    return write


def test_limits_hold_on_the_cluster_and_no_process_stays(dask, plan, tmp_path):
    address, workers = dask
    path = plan("""
        solvers = "mine.py:solve"
        group = [{sizes = 14, timeout = 0.3}, {sizes = 15, memory = 100, timeout = 30}]
    """)
    run(path, out=tmp_path, cluster=address)
    assert [row["status"] for row in rows(tmp_path)] == ["timeout", "memory"]
    assert not any(psutil.Process(w.pid).children() for w in workers if w.poll() is None)


def test_a_function_and_a_program_travel_with_the_task(dask, plan, tmp_path):
    script = "n = int(input())\nprint([1, 0, 0, 2, 10, 4, 40, 92, 352, 724][n - 1])"
    (tmp_path / "script.py").write_text(script)
    (group,) = read_plan(plan('solvers = ["mine.py:solve", "script.py"]')).groups
    for name in "mine.py", "script.py":
        (tmp_path / name).unlink()
    runs = [Run(group.definition, {"n": 7}, p.solver, "count", group.budget) for p in group.players]
    with cluster.Cluster(dask[0], {}) as pool:
        results = list(pool.map(answer, [Job(each, 0, 0) for each in runs]))
    assert [result["answer"]["count"] for _, result in results] == [40, 40]


def test_a_worker_with_other_code_is_refused(dask, plan, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "our_code", lambda *names: "another")
    with pytest.raises(InputError, match="another version"):
        run(plan("sizes = 4\nsolvers = 'cp-sat'"), out=tmp_path, cluster=dask[0])


def test_a_worker_with_a_stale_copy_of_an_imported_file_is_refused(dask, plan, tmp_path):
    (tmp_path / "helper.py").write_text("import mine\ndef solve(n): return mine.solve(n)")
    needs = read_plan(plan('solvers = "helper.py:solve"')).needs
    (tmp_path / "mine.py").write_text("def solve(n): return 0")
    with cluster.Cluster(dask[0], needs) as pool, pytest.raises(InputError, match=r"mine\.py is"):
        list(pool.map(answer, [None]))


def test_an_absent_scheduler_gets_one_line(plan, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECTING", 0.2)
    with socket.socket() as silent, pytest.raises(InputError, match="no Dask scheduler"):
        silent.bind(("127.0.0.1", 0))
        run(plan("sizes = 4"), out=tmp_path, cluster=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def test_with_a_worker_killed_midway_the_rows_are_those_of_a_local_run(dask, plan, tmp_path):
    address, workers = dask
    path = plan("""
        strategies = "mirror"
        timeout = 100
        [[group]]
        sizes = "4..6"
        solvers = ["backtracker", "python-constraint", "mine.py:solve"]
        [[group]]
        sizes = 13
        solvers = ["backtracker", "mine.py:solve"]
        [[group]]
        sizes = "7..8"
        solvers = ["backtracker", "python-constraint"]
    """)
    run(path, out=tmp_path / "local", jobs=1)
    (tmp_path / "hold").touch()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(run, path, out=tmp_path / "remote", cluster=address)
        try:
            busy = tmp_path / "busy"
            workers[int(until(lambda: busy.exists() and busy.read_text()))].kill()
        finally:
            (tmp_path / "hold").unlink()
        running.result()
    assert untimed(tmp_path / "remote") == untimed(tmp_path / "local")
    assert [row["solutions"] for row in rows(tmp_path / "remote")[-6::2]] == ["73712", "40", "92"]
