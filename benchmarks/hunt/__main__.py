"""How well and how fast `backcheck check` tells faulty solvers from correct ones.

Run from the repository root: python -m benchmarks.hunt [--seeds 5] [--only TEXT] [--cold]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent


def is_right(entry, result):
    """Whether the outcome is what this kind of solver deserves."""
    findings = result.get("findings")
    match entry["expect"]:
        case "correct":
            return result["verdict"] == "agree"
        case "faulty":
            return result["verdict"] == "disagree"
        case "limited":
            return bool(findings) and all(finding["edges"] for finding in findings)
    return result.get("solves_variant") == entry["variant"]


def checked(entry, seed, cold):
    """The outcome of the command, and the seconds from its start to its end."""
    command = [sys.executable, "-m", "backcheck", "check", entry["problem"]]
    command += [str(HERE / "solvers" / entry["solver"]), "--json", f"--seed={seed}"]
    command += [f"--claim={entry['claim']}"] if "claim" in entry else []
    command += ["--optional"] if entry.get("optional") else []
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | ({"BACKCHECK_CACHE": f"{scratch}/cache"} if cold else {})
        started = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, cwd=scratch, env=environment)
        seconds = time.perf_counter() - started
    return json.loads(done.stdout or json.dumps({"verdict": done.stderr.strip()[-300:]})), seconds


def import_seconds():
    code = (
        "import time; t = time.time(); import ortools.sat.python.cp_model; print(time.time() - t)"
    )
    return median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="for the faulty solvers")
    parser.add_argument("--only", default="", help="the solvers with this in their name")
    parser.add_argument("--cold", action="store_true", help="an empty cache for each check")
    options = parser.parse_args()
    entries = tomllib.loads((HERE / "solvers.toml").read_text())["solver"]
    unit, outcomes = import_seconds(), {}
    for entry in (entry for entry in entries if options.only in entry["solver"]):
        for seed in range(options.seeds if entry["expect"] == "faulty" else 1):
            result, seconds = checked(entry, seed, options.cold)
            right = is_right(entry, result)
            outcomes.setdefault(entry["expect"], []).append(
                (right, seconds, result.get("cases", 0))
            )
            kinds = " ".join(finding["kind"] for finding in result.get("findings", []))
            print(
                f"{'ok' if right else 'WRONG':5} {entry['solver']:50} seed {seed} {seconds:5.1f} s "
                f"{result.get('cases', 0):5} cases  {result['verdict']} {kinds}",
                flush=True,
            )
    print(f"\nImporting CP-SAT takes {unit:.2f} s.")
    for expect, runs in outcomes.items():
        right, seconds, cases = zip(*runs, strict=True)
        print(
            f"{expect}: {sum(right)} of {len(runs)} right; median {median(seconds):.2f} s "
            f"({median(seconds) / unit:.1f} imports), longest {max(seconds):.1f} s; "
            f"median {median(cases):.0f} cases"
        )
    judged = [runs for expect, runs in outcomes.items() if expect != "limited"]
    sys.exit(not all(right for runs in judged for right, _, _ in runs))


if __name__ == "__main__":
    main()
