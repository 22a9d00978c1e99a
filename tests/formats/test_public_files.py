"""The public collections, where they lie beside the repository, against their known answers."""

import csv
import re
from decimal import Decimal
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from formats.layouts import PROBLEMS

from backcheck.problems.files import read_cases

FOLDER = Path(__file__).parents[3] / "shared" / "instances"
INDEX = FOLDER / "answers.csv"
LISTED = list(csv.DictReader(INDEX.read_text("utf-8").splitlines())) if INDEX.exists() else []

pytestmark = pytest.mark.skipif(not LISTED, reason="the public instances are not here")


def listed(pattern):
    rows = [row for row in LISTED if re.fullmatch(pattern, row["file"])]
    return pytest.mark.parametrize(
        ("path", "answer"),
        [pytest.param(FOLDER / row["file"], row["answer"], id=row["file"]) for row in rows],
    )


def first(path):
    return read_cases(PROBLEMS[path.parent.name], [path])[0]


@pytest.mark.parametrize("problem", sorted({row["problem"] for row in LISTED}))
def test_a_folder_gives_every_listed_instance_and_no_tour(problem):
    files = [row["file"] for row in LISTED if row["problem"] == problem]
    expected = sum(100 if f.endswith(".csv") else not f.endswith(".tour") for f in files)
    assert len({c.name for c in read_cases(PROBLEMS[problem], [FOLDER / problem])}) == expected


@listed(r".*\.opt\.tour")
def test_optimal_tours_have_their_published_length(path, answer):
    case = first(path.with_name(path.name.replace(".opt.tour", ".tsp")))
    words = path.read_text().split("TOUR_SECTION")[1].split("-1")[0].split()
    tour = [case.labels.index(word) for word in [*words, words[0]]]
    assert sum(case.instance["distances"][a][b] for a, b in pairwise(tour)) == int(answer)


@listed("turnpike/.*")
def test_known_points_have_the_distances_that_are_read(path, answer):
    for points in answer.split("|"):
        gaps = [int(b) - int(a) for a, b in combinations(points.split(), 2)]
        assert sorted(first(path).instance["distances"]) == sorted(gaps)


@listed(r"knapsack/(f|sahni|knapPI_._100_|.*csv).*")
def test_dynamic_programming_finds_the_published_profit(path, answer):
    case = first(path)
    weights, values, capacity = case.instance.values()
    best = {0: 0}
    for weight, value in zip(weights, values, strict=True):
        for load, worth in list(best.items()):
            if load + weight <= capacity:
                best[load + weight] = max(best.get(load + weight, 0), worth + value)
    assert round(Decimal(case.number(max(best.values()))), 4) == Decimal(answer)


@listed("maze/.*")
def test_a_flood_reaches_the_goal_in_the_known_number_of_moves(path, answer):
    grid, start, goal = first(path).instance.values()
    free = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    wet = {tuple(start)}
    for _ in range(int(answer)):
        assert tuple(goal) not in wet
        wet |= free & {n for r, c in wet for n in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
    assert tuple(goal) in wet


def test_the_clique_that_brock200_2_names_is_one():
    path = FOLDER / "clique" / "brock200_2.clq"
    comment = re.search(r"Clique Elements are:((?:\s*c?\s+\d+)+)", path.read_text())[1]
    clique = sorted(map(int, re.findall(r"\d+", comment)))
    edges = first(path).instance["edges"]
    assert len(clique) == 12
    assert all(list(pair) in edges for pair in combinations(clique, 2))
