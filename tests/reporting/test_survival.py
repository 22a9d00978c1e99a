"""An experiment under kills, rivals and a full disk. BACKCHECK_KILLS=20 makes the first longer."""

import os
import random
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from reporting.support import BACKCHECK, backcheck, untimed

resource = pytest.importorskip("resource")

KILLS = int(os.environ.get("BACKCHECK_KILLS", "3"))
SEEDS = 80 * KILLS
ROWS = 4 * SEEDS


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    path = tmp_path_factory.mktemp("plan") / "plan.toml"
    path.write_text(f"""
        problems = "knapsack"
        sizes = [6, 8]
        claim = "all"
        seeds = "1..{SEEDS}"
        strategies = "capacity"
        solvers = ["backtracker", "python-constraint"]
    """)
    return path


@pytest.fixture(scope="module")
def unbroken(plan):
    assert backcheck("run", plan, "--out", plan.parent, "-j", 1).returncode == 0
    rows = untimed(plan.parent)
    assert len(rows) == ROWS
    return rows


def start(plan, out):
    command = [*BACKCHECK, "run", plan, "--out", out, "-j", "1"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def answers(out):
    try:
        with closing(sqlite3.connect(f"file:{out}/results.sqlite?mode=ro", uri=True)) as db:
            return set(db.execute("SELECT data FROM answers WHERE data LIKE '%seconds%'"))
    except sqlite3.OperationalError:
        return set()


def await_answers(process, out, count):
    while len(answers(out)) < count:
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.005)


def test_killed_and_resumed_it_ends_as_if_unbroken(plan, unbroken, tmp_path):
    rng, kept = random.Random(0), set()
    for kill in range(KILLS):
        with start(plan, tmp_path) as process:
            if kill % 4:
                await_answers(process, tmp_path, len(kept) + rng.randint(1, 30))
            time.sleep(rng.uniform(0, 0.01 if kill % 4 else 1.2))
            process.kill()
        assert process.returncode == -signal.SIGKILL
        before, kept = kept, answers(tmp_path)
        assert before <= kept
    assert 0 < len(kept) < ROWS
    assert backcheck("report", tmp_path).returncode == 3
    assert f"Solved {ROWS - len(kept):,} run" in backcheck("run", plan, "--out", tmp_path).stdout
    assert kept <= answers(tmp_path)
    assert untimed(tmp_path) == unbroken


def test_ctrl_c_keeps_what_is_finished_and_claims_no_agreement(plan, tmp_path):
    with start(plan, tmp_path) as process:
        await_answers(process, tmp_path, 10)
        process.send_signal(signal.SIGINT)
        assert "Run again to go on" in process.stdout.read()
    assert process.returncode == 3
    assert all('"status":"complete"' in data for (data,) in answers(tmp_path))


def test_two_at_once_both_end_right(plan, unbroken, tmp_path):
    for process in [start(plan, tmp_path), start(plan, tmp_path)]:
        assert f"agree: {ROWS:,} runs" in process.communicate()[0]
    assert untimed(tmp_path) == unbroken
    assert not list(tmp_path.rglob("*-2.*"))


def test_a_full_disk_gets_one_line_and_the_run_resumes(plan, unbroken, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000, 1_500_000))

    full = backcheck("run", plan, "--out", tmp_path, "-j", 1, preexec_fn=limit)
    assert (full.returncode, full.stdout) == (2, "")
    assert "make room" in full.stderr.splitlines()[-1]
    assert "Traceback" not in full.stderr
    kept = answers(tmp_path)
    assert kept
    assert f"Solved {ROWS - len(kept):,} run" in backcheck("run", plan, "--out", tmp_path).stdout
    assert untimed(tmp_path) == unbroken
