"""Both models of every problem give what brute force through the checker gives."""

from importlib import import_module
from random import Random

import pytest

from backcheck.models import cpsat, pyconstraint
from backcheck.problems import NAMES
from backcheck.problems.answer import CLAIMS, Budget

DRIVERS = {"cp_sat": cpsat, "python_constraint": pyconstraint}
PROBLEMS = [
    problem.as_variant(variant)
    for problem in (import_module(f"backcheck.problems.{name}").problem for name in NAMES)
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
