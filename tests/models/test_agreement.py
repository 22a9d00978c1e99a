"""Both models of every problem give what brute force through the checker gives."""

import subprocess
import sys
from importlib import import_module
from math import comb
from pathlib import Path
from random import Random

import pytest

from backcheck.models import cpsat, pyconstraint
from backcheck.problems import NAMES, limits
from backcheck.problems.answer import CLAIMS, Budget
from backcheck.problems.files import read_cases


def named(name):
    return import_module(f"backcheck.problems.{name}").problem


DRIVERS = {"cp_sat": cpsat, "python_constraint": pyconstraint}
PROBLEMS = [
    problem.as_variant(variant)
    for problem in map(named, NAMES)
    for variant in ("", *problem.variants)
]
every_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda p: f"{p.name} {p.variant}")
both_solvers = pytest.mark.parametrize("solver", DRIVERS)


def solve(solver, problem, instance, claim="all", **budget):
    build = getattr(import_module(f"backcheck.models.{problem.name}"), solver)
    return DRIVERS[solver].solve(build, problem, instance, claim, Budget(**budget))


def instances(problem):
    rng = Random(problem.name)
    tiny = list(problem.tiny())
    yield from tiny[:6] + rng.sample(tiny[6:], min(len(tiny[6:]), 20))
    yield from problem.hard
    for generate in problem.generate, *problem.layers.values():
        for size in 1, 2, 3, *problem.sizes[:2]:
            yield generate(rng, size)


def assert_agrees(problem, instance, claims=CLAIMS):
    expected = problem.brute_force(instance)
    value = problem.objective(expected[0], **instance) if problem.objective and expected else None
    is_game = problem.name in ("tictactoe", "gametree")
    for solver in DRIVERS:
        for claim in claims:
            answer = solve(solver, problem, instance, claim)
            context = f"{solver}, {claim}, {instance}: {answer}"
            found = sorted(answer.solutions)
            assert (answer.status, answer.note) == ("complete", ""), context
            assert answer.exists is bool(expected), context
            assert answer.count == (len(expected) if claim in ("all", "count") else None), context
            if claim == "all":
                assert found == expected, context
            else:
                assert len(found) == len(expected[:1]), context
            if claim == "exists":
                assert answer.value is None, context
                assert not any(problem.fault(instance, solution) for solution in found), context
            else:
                assert set(found) <= set(expected), context
                assert answer.value == value or (is_game and not expected), context


@every_problem
def test_both_models_agree_with_brute_force_on_every_claim(problem):
    for instance in instances(problem):
        assert_agrees(problem, problem.instance(instance))


@pytest.mark.parametrize("seed", range(10))
def test_numbers_at_the_limit_that_nearly_tie_are_told_apart(seed):
    rng = Random(seed)

    def near(count):
        return [limits.NUMBER - rng.randrange(4) for _ in range(count)]

    weights = near(7)
    capacity = sum(weights[:3]) - rng.randrange(2)
    for name, instance in {
        "knapsack": {"weights": weights, "values": near(7), "capacity": capacity},
        "loading": {"weights": weights, "capacity": capacity, "second_capacity": limits.TOTAL},
        "tsp": {"distances": [near(5) for _ in range(5)]},
        "gametree": {"tree": [near(3), [-limits.NUMBER, near(2)], near(2), near(3)]},
    }.items():
        assert_agrees(named(name), named(name).instance(instance), ["all"])


def test_sums_at_the_limit_are_exact():
    """All 1,000 items are one unit too heavy, so the best bag leaves out the least valuable."""
    values = [limits.NUMBER] * 999 + [limits.NUMBER - 1]
    instance = {"weights": [limits.NUMBER] * 1000, "values": values, "capacity": limits.TOTAL - 1}
    answer = solve("cp_sat", named("knapsack"), instance)
    assert (answer.solutions, answer.value) == ([tuple(range(999))], 999 * limits.NUMBER)


@both_solvers
@pytest.mark.parametrize(
    ("name", "instance", "value"),
    [
        ("tictactoe", {"board": "XXXOO...."}, 1),
        ("tictactoe", {"board": "XX.OOOX..", "depth": 3}, -9),
        ("tictactoe", {"board": "XOXXOOOXX"}, 0),
        ("gametree", {"tree": -7}, -7),
    ],
)
def test_a_finished_game_has_a_value_but_no_move(solver, name, instance, value):
    for claim in "all", "count", "one", "value":
        answer = solve(solver, named(name), instance, claim)
        assert (answer.status, answer.exists, answer.value) == ("complete", False, value)


@both_solvers
def test_tic_tac_toe_is_a_draw_whatever_the_opening(solver):
    answer = solve(solver, named("tictactoe"), {"board": "." * 9})
    assert (answer.value, sorted(answer.solutions)) == (0, list(range(9)))


def test_long_listings_have_the_published_counts():
    """OEIS A000170 and A007764."""
    assert solve("cp_sat", named("queens"), {"n": 11}, cores=2).count == 2680
    maze = named("maze")
    assert solve("cp_sat", maze, maze.instance({"grid": [[0] * 5] * 5}), "count").count == 8512


def test_the_shortest_paths_across_an_open_grid_are_counted_by_a_binomial():
    maze = named("maze").as_variant("shortest")
    answer = solve("cp_sat", maze, maze.instance({"grid": [[0] * 8] * 8}), cores=2)
    assert (answer.status, answer.value, answer.count) == ("complete", 14, comb(14, 7))


@both_solvers
@pytest.mark.parametrize(("most", "status"), [(91, "too-many"), (92, "complete"), (3, "too-many")])
def test_the_cap_on_solutions_is_exact(solver, most, status):
    answer = solve(solver, named("queens"), {"n": 8}, solutions=most)
    assert (answer.status, answer.count, len(set(answer.solutions))) == (status, most, most)


@both_solvers
def test_counting_has_no_cap(solver):
    answer = solve(solver, named("queens"), {"n": 8}, "count", solutions=3)
    assert (answer.status, answer.count, len(answer.solutions)) == ("complete", 92, 1)


@both_solvers
@pytest.mark.parametrize("seconds", [0, 0.2])
@pytest.mark.parametrize(
    ("name", "size", "claim"), [("queens", 20, "all"), ("clique", 300, "one"), ("board", 40, "all")]
)
def test_a_time_out_is_never_complete_and_never_a_no(solver, seconds, name, size, claim):
    problem = named(name)
    instance = problem.generate(Random(0), size)
    answer = solve(solver, problem, instance, claim, seconds=seconds)
    assert answer.status == "timeout"
    assert answer.exists is (True if answer.solutions else None)
    for solution in answer.solutions:
        assert problem.fault(instance, solution) is None
        assert not problem.objective or problem.objective(solution, **instance) == answer.value


@both_solvers
def test_an_instance_too_large_to_model_is_out_of_reach(solver):
    answer = solve(solver, named("clique"), {"n": 5000, "edges": []})
    assert (answer.status, answer.exists, answer.count) == ("out-of-reach", None, None)
    assert "12,497,500" in answer.note


def test_loading_a_model_loads_no_solver():
    modules = ", ".join(f"backcheck.models.{name}" for name in NAMES)
    code = f"import sys, {modules}; sys.exit(bool({{'ortools', 'constraint'}} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("file", "optimum"),
    [
        ("tsp/dantzig42.tsp", 699),
        ("tsp/ftv33.atsp", 1286),
        ("clique/johnson8-4-4.clq", 14),
        ("knapsack/knapPI_3_1000_1000_1", 14390),
        ("maze/mediumMaze.lay", 68),
    ],
)
def test_cp_sat_finds_published_optima(file, optimum):
    path = Path(__file__).parents[3] / "shared" / "instances" / file
    if not path.exists():
        pytest.skip("the public instances are absent")
    problem = named(path.parent.name).as_variant("shortest" if "maze" in file else "")
    answer = solve("cp_sat", problem, read_cases(problem, [path])[0].instance, "value")
    assert (answer.status, answer.value) == ("complete", optimum)
