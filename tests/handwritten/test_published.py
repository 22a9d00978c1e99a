"""Answers and node counts from the literature."""

import tracemalloc
from math import ceil, floor

import pytest

import backcheck
from backcheck.definition import define
from backcheck.handwritten import driver

SOLVERS = ["backtracker", "cp-sat", "python-constraint"]


def test_queens_counts_are_those_of_oeis_a000170():
    counts = [backcheck.solve("queens", size=n, claim="count").count for n in range(1, 15)]
    assert counts == [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]


def test_queens_up_to_symmetry_are_those_of_oeis_a002562():
    results = [
        backcheck.solve("queens", size=n, claim="count", variant="distinct") for n in range(1, 11)
    ]
    assert [result.count for result in results] == [1, 0, 0, 1, 2, 1, 6, 12, 46, 92]


@pytest.mark.parametrize("strategy", ["scan", "flags", "bits"])
def test_queens_nodes_are_knuths(strategy):
    results = [
        backcheck.solve("queens", size=n, claim="all", strategy=strategy) for n in range(4, 11)
    ]
    assert [result.nodes for result in results] == [17, 54, 153, 552, 2057, 8394, 35539]
    assert tuple(c - 1 for c in (4, 6, 8, 2, 7, 1, 3, 5)) in results[4].solutions


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("problem", "instance", "value", "solutions"),
    [
        (
            "turnpike",
            [1, 2, 2, 2, 3, 3, 3, 4, 5, 5, 5, 6, 7, 8, 10],
            None,
            [(0, 2, 4, 5, 7, 10), (0, 3, 5, 6, 8, 10)],
        ),
        ("turnpike", [2, 2, 4, 4, 6, 8], None, [(0, 2, 4, 8), (0, 4, 6, 8)]),
        ("turnpike", [1], None, [(0, 1)]),
        ("turnpike", [1, 1, 2], None, [(0, 1, 2)]),
        ("turnpike", [1, 1, 1], None, []),
        ("turnpike", [1, 1, 1, 2, 2, 3, 3, 4, 4, 5], None, [(0, 1, 2, 4, 5), (0, 1, 3, 4, 5)]),
        (
            "turnpike",
            [1, 1, 2, 2, 3, 4, 5, 5, 6, 6, 7, 8, 9, 10, 11],
            None,
            [(0, 1, 2, 6, 8, 11), (0, 1, 6, 7, 9, 11), (0, 2, 4, 5, 10, 11), (0, 3, 5, 9, 10, 11)],
        ),
        ("knapsack", ([20, 15, 15], [40, 25, 25], 30), 50, [(1, 2)]),
        ("knapsack", ([50000, 100000, 100000], [30000, 100000, 100000], 80000), 30000, [(0,)]),
        ("knapsack", ([1, 1], [2, 1], 1), 2, [(0,)]),
        (
            "tsp",
            [[0, 30, 6, 4], [30, 0, 5, 10], [6, 5, 0, 20], [4, 10, 20, 0]],
            25,
            [(0, 2, 1, 3), (0, 3, 1, 2)],
        ),
        (
            "tsp",
            [[0, 1, 1, 1], [1, 0, 2, 2], [1, 2, 0, 3], [1, 2, 3, 0]],
            6,
            [(0, 2, 1, 3), (0, 3, 1, 2)],
        ),
        ("clique", (3, [[1, 2]]), 2, [(1, 2)]),
        ("maze", [[1]], None, []),
        ("tictactoe", ".........", 0, list(range(9))),
        ("tictactoe", (".........", 2), 1, [4]),
        ("tictactoe", ("....X....", 1), 1, [0, 2, 6, 8]),
        ("tictactoe", "XOXOXX..O", 0, [6]),
        ("tictactoe", "XOXOXOOX.", 1, [8]),
        ("tictactoe", "XXXOO....", 1, []),
    ],
)
def test_worked_examples(solver, problem, instance, value, solutions):
    values = instance if isinstance(instance, tuple) else (instance,)
    fields = dict(zip(define(problem).problem.fields, values, strict=False))
    result = backcheck.solve(problem, instance=fields, claim="all", solver=solver)
    assert (result.status, result.value, result.solutions) == ("complete", value, solutions)


def test_paths_across_an_open_grid_are_those_of_oeis_a007764():
    grids = [{"grid": [[0] * n] * n} for n in range(1, 7)]
    counts = [backcheck.solve("maze", instance=grid, claim="count").count for grid in grids]
    assert counts == [1, 2, 12, 184, 8512, 1262816]


def test_tictactoe_has_its_known_nodes_games_and_positions():
    minimax = backcheck.solve("tictactoe", size=9, strategy="minimax")
    assert (minimax.nodes, minimax.answer.note) == (549_946, "255,168 leaves")
    assert backcheck.solve("tictactoe", size=9, strategy="minimax+table").nodes == 5478


@pytest.mark.parametrize(("width", "depth"), [(3, 3), (2, 6), (4, 4), (5, 3)])
def test_alpha_beta_on_a_perfectly_ordered_tree_visits_knuth_and_moores_leaves(width, depth):
    def ordered(value, level):
        step = width ** (depth - level) * (-1 if level % 2 == 0 else 1)
        return (
            value
            if level == depth
            else [ordered(value + step * i, level + 1) for i in range(width)]
        )

    result = backcheck.solve("gametree", instance={"tree": ordered(0, 0)})
    leaves = width ** ceil(depth / 2) + width ** floor(depth / 2) - 1
    assert result.answer.note.startswith(f"{leaves} leaves")


def test_alpha_cuts_and_beta_cuts_are_counted_apart():
    tree = [[[5, 6], [7, 4, 5]], [[3], [6, 6], [9]]]  # 7 > 6 ends a max node; 3 < 6 a min node.
    assert backcheck.solve("gametree", instance={"tree": tree}).answer.cuts == {
        "alpha-cut": 2,
        "beta-cut": 2,
    }


@pytest.mark.parametrize(("variant", "claim"), [("", "one"), ("", "all"), ("shortest", "one")])
def test_a_path_of_50_000_cells_overflows_no_stack(variant, claim):
    result = backcheck.solve(
        "maze", instance={"grid": [[0] * 50_000]}, variant=variant, claim=claim
    )
    assert [len(path) for path in result.solutions] == [50_000]


def test_counting_takes_no_memory_for_each_solution():
    queens = define("queens")
    driver.solve(queens.strategy(), queens.problem, {"n": 4}, "count")
    tracemalloc.start()
    answer = driver.solve(queens.strategy(), queens.problem, {"n": 14}, "count")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert answer.count == 365_596
    assert peak < answer.count


@pytest.mark.parametrize("strategy", ["bits", "mirror"])
def test_13_queens_are_listed_through_many_pauses_for_a_full_buffer(strategy):
    solutions = backcheck.solve("queens", size=13, claim="all", strategy=strategy, jobs=1).solutions
    assert len(set(solutions)) == len(solutions) == 73712
