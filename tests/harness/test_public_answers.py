"""Public files against their published answers. tsp and knapsack are in test_strong_rules.py."""

import csv
from pathlib import Path

import pytest

import backcheck

PUBLIC = Path(__file__).parents[3] / "shared" / "instances"


def published():
    if not PUBLIC.exists():
        return []
    with (PUBLIC / "answers.csv").open() as file:
        return [row for row in csv.DictReader(file) if row["problem"] not in ("tsp", "knapsack")]


@pytest.mark.parametrize("row", published(), ids=lambda row: row["file"])
def test_the_backtracker_gives_the_published_answer(row):
    problem, path, answer = row["problem"], PUBLIC / row["file"], row["answer"]
    if problem == "turnpike":
        found = backcheck.solve(problem, path, claim="all").solutions
        assert all(tuple(map(int, points.split())) in found for points in answer.split("|"))
    elif answer.endswith("feasible"):
        assert backcheck.solve(problem, path).answer.exists == (answer == "feasible")
    else:
        result = backcheck.solve(problem, path, variant="shortest" * (problem == "maze"))
        assert (result.status, result.value) == ("complete", int(answer))
