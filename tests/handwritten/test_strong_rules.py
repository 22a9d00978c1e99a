"""The rules beyond the textbook's keep what they promise, and reach the published optima."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from backcheck.handwritten import board, clique, driver, knapsack, loading, tsp, tsp_edges
from backcheck.handwritten.backtracker import Strategy
from backcheck.problems import board as boards
from backcheck.problems import clique as graphs
from backcheck.problems import knapsack as bags
from backcheck.problems import limits
from backcheck.problems import loading as ships
from backcheck.problems import tsp as maps
from backcheck.problems.answer import CLAIMS, Answer, Budget, Claim
from backcheck.problems.files import read_cases
from backcheck.problems.problem import Instance, Problem

PUBLIC = Path(__file__).parents[2] / ".." / "shared" / "instances"

STRONGEST = {
    "tsp": (maps.problem, tsp.strategies[-1]),
    "knapsack": (bags.problem, knapsack.strategies[-1]),
    "board": (boards.problem, board.strategies[-1]),
    "clique": (graphs.problem, clique.strategies[-1]),
    "loading": (ships.problem, loading.strategies[-1]),
}
NEW = {
    "tsp": ["held-karp", "first-tour"],
    "knapsack": ["fractional", "cardinality", "dominated", "tied"],
    "board": ["same-boards", "harmless-first"],
}
SMALL = {"tsp": 7, "knapsack": 9, "board": 6}
RARE = {"knapsack": [bags.bag([4, 4, 2, 4], [6, 5, 1, 4], 7)]}
"""Here `dominated` fires with all the other rules on, as it seldom does at this size."""
VARIANTS = [(name, variant) for name in NEW for variant in ("", *STRONGEST[name][0].variants)]


def solve(strategy: Strategy, problem: Problem, instance: Instance, claim: Claim) -> Answer:
    answer = driver.solve(strategy, problem, instance, claim)
    assert (answer.status, answer.note) == ("complete", "")
    return answer


def instances(problem: Problem, sizes: range | list[int]) -> Iterator[Instance]:
    rng = Random(1)
    for generate in problem.generate, *problem.layers.values():
        yield from (problem.instance(generate(rng, size)) for size in sizes)


@pytest.mark.parametrize(("name", "variant"), VARIANTS)
def test_new_rules_alone_and_together_agree_with_brute_force(name: str, variant: str) -> None:
    problem, strongest = STRONGEST[name]
    problem, rng = problem.as_variant(variant), Random(2)
    parts = [strongest.only([]), *(strongest.only([switch]) for switch in NEW[name])]
    tiny = islice(problem.tiny(), 15)
    for instance in *tiny, *instances(problem, range(1, SMALL[name] + 1)):
        expected = problem.brute_force(instance)
        best = problem.objective(expected[0], **instance) if expected else None
        runs = [(strongest, claim) for claim in CLAIMS]
        for strategy, claim in runs + [(rng.choice(parts), claim) for claim in ("all", "one")]:
            answer, replay = solve(strategy, problem, instance, claim), (strategy.on, instance)
            assert answer.exists == bool(expected), replay
            assert all(problem.fault(instance, found) is None for found in answer.solutions), replay
            if claim != "exists":
                assert answer.value == best, replay
                assert set(answer.solutions) <= set(expected), replay
            if claim in ("all", "count"):
                assert answer.count == len(expected), replay
            if claim == "all":
                assert sorted(answer.solutions) == expected, replay


@pytest.mark.parametrize(("name", "size"), [("tsp", 11), ("knapsack", 19), ("board", 9)])
def test_strongest_agrees_with_the_textbook_beyond_brute_force(name: str, size: int) -> None:
    problem, strongest = STRONGEST[name]
    textbook = {"tsp": tsp, "knapsack": knapsack, "board": board}[name].strategies[2]
    for instance in instances(problem, [size] * 4):
        expected = solve(textbook, problem, instance, "count")
        assert solve(strongest, problem, instance, "count").count == expected.count, instance
        assert solve(strongest, problem, instance, "one").value == expected.value, instance


@pytest.mark.parametrize("name", NEW)
def test_every_rule_fires_and_counts_the_same_interpreted(name: str) -> None:
    problem, strongest = STRONGEST[name]
    fired = set()
    for instance in *instances(problem, [6, 8, 8]), *RARE.get(name, []):
        compiled = solve(strongest, problem, instance, "one")
        plain = driver.solve(strongest, problem, instance, "one", compiling=None)
        assert replace(plain, seconds=0, note="") == replace(compiled, seconds=0), instance
        fired |= {rule for rule, cuts in compiled.cuts.items() if cuts}
    assert fired >= set(NEW[name]) & {rule.name for rule in strongest.tree.rules}


def published() -> list[dict[str, str]]:
    if not PUBLIC.is_dir():
        return []
    with (PUBLIC / "answers.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["problem"] in STRONGEST]
    left_out = (".tour", "si175.tsp", "_yes.txt", "_no.txt")
    return [row for row in rows if not row["file"].endswith(left_out)]


@pytest.mark.parametrize("row", published(), ids=lambda row: row["file"])
def test_published_optima_are_reached(row: dict[str, str]) -> None:
    problem, strongest = STRONGEST[row["problem"]]
    path = PUBLIC / row["file"]
    optima = [row["answer"]]
    if path.suffix == ".csv":
        optima = [line[2:] for line in path.read_text().splitlines() if line.startswith("z ")]
    for case, optimum in zip(read_cases(problem, [path]), optima, strict=True):
        answer = solve(strongest, problem, case.instance, "one")
        assert problem.fault(case.instance, answer.solutions[0]) is None
        assert problem.objective(answer.solutions[0], **case.instance) == answer.value
        assert float(case.number(answer.value)) == pytest.approx(float(optimum), abs=5e-5)


@pytest.mark.parametrize("variant", ["", "path"])
def test_tours_at_the_largest_distances_are_exact(variant: str) -> None:
    """Adding one number to every road adds the same to every tour, so the best stay the best."""
    problem, strongest = maps.problem.as_variant(variant), tsp.strategies[-1]
    small = maps.euclidean(Random(3), 14)
    shift = limits.NUMBER - 200
    large = maps.roads(14, lambda a, b: small["distances"][a][b] + shift)
    expected, answer = (solve(strongest, problem, one, "all") for one in (small, large))
    assert answer.value == expected.value + shift * (13 if variant else 14)
    assert answer.solutions.sorted() == expected.solutions.sorted()


def test_sixty_cities_all_the_same_distance_apart_need_no_search() -> None:
    instance = maps.roads(60, lambda a, b: limits.NUMBER)
    answer = solve(tsp.strategies[-1], maps.problem, instance, "one")
    assert (answer.value, answer.nodes) == (60 * limits.NUMBER, 2)


def test_edges_are_described_in_the_direction_of_travel() -> None:
    s = tsp_edges.start([[0, 1, 2], [3, 0, 4], [5, 6, 0]], frozenset())
    case = maps.Case("", {}, labels="ABC")
    for a, b in (2, 3), (3, 2):
        assert tsp_edges.describe(s, 1, 2 * (6 * a + b) + 1, case) == "take C>A"


@pytest.mark.parametrize(("name", "size"), [("tsp", 45), ("knapsack", 300), ("board", 24)])
def test_two_cores_reach_the_same_optimum(name: str, size: int) -> None:
    problem, strongest = STRONGEST[name]
    for instance in instances(problem, [size]):
        one = solve(strongest, problem, instance, "one")
        two = driver.solve(strongest, problem, instance, "one", Budget(cores=2))
        assert (two.status, two.value) == ("complete", one.value), instance
