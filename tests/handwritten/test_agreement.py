"""Every strategy, and every switch alone, against brute force through the checker."""

from functools import cache
from inspect import signature
from random import Random

import pytest

from backcheck.definition import define
from backcheck.handwritten import driver
from backcheck.problems import NAMES, limits
from backcheck.problems.answer import CLAIMS, Budget

# Interpreted, NumPy warns of the overflow that would pass unseen when compiled.
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SUBJECTS = [(name, variant) for name in NAMES for variant in ["", *define(name).problem.variants]]


@cache
def samples(name, variant):
    """Instances of every layer with their solutions: ties, zeros, none, and the largest numbers."""
    problem, rng = define(name, variant).problem, Random(name)
    tiny, top = list(problem.tiny()), min(problem.sizes) + 1
    instances = tiny[:6] + rng.sample(tiny, 8) + list(problem.hard)
    for generate in [problem.generate, *problem.layers.values()]:
        instances += [generate(rng, size) for size in (2, top - 1, top, top)]
    for parameter in {"numbers", "gaps"} & set(signature(problem.generate).parameters):
        most = limits.NUMBER // (top if parameter == "gaps" else 1)
        for numbers in range(most - 3, most + 1), range(1, most + 1):
            instances += [problem.generate(rng, top, **{parameter: numbers}) for _ in range(3)]
    small = {repr(i): problem.instance(i) for i in instances if problem.size(**i) <= top + 1}
    return [(instance, problem.brute_force(instance)) for instance in small.values()]


def configurations(definition):
    yield from definition.strategies
    for strongest in {id(each.tree): each for each in definition.strategies}.values():
        yield strongest.only([])
        yield from (strongest.only([switch.name]) for switch in strongest.tree.switches)


def assert_right(problem, instance, claim, answer, expected):
    context = instance, claim, answer
    assert answer.complete, context
    assert answer.exists == bool(expected), context
    if claim == "all":
        assert answer.solutions.sorted() == expected, context
    if claim in ("all", "count"):
        assert answer.count == len(expected), context
    if claim == "exists":
        assert not any(problem.fault(instance, s) for s in answer.solutions), context
    elif expected:
        assert answer.solutions[0] in expected, context
        if problem.objective:
            assert answer.value == problem.objective(expected[0], **instance), context


@pytest.mark.parametrize(("name", "variant"), SUBJECTS)
def test_every_configuration_agrees_with_brute_force_on_every_claim(name, variant):
    definition, rng = define(name, variant), Random(0)
    for strategy in configurations(definition):
        for instance, expected in samples(name, variant):
            for claim in ["all", "one", rng.choice(CLAIMS)]:
                answer = driver.solve(strategy, definition.problem, instance, claim, compiling=None)
                assert_right(definition.problem, instance, claim, answer, expected)


@pytest.mark.parametrize(("name", "variant"), SUBJECTS)
def test_compiled_and_interpreted_searches_are_the_same(name, variant):
    definition = define(name, variant)
    for strategy in definition.strategies:
        for instance, expected in samples(name, variant)[::3]:
            for claim in "all", "one":
                task = strategy, definition.problem, instance, claim
                compiled, interpreted = driver.solve(*task), driver.solve(*task, compiling=None)
                assert "interpreted" not in compiled.note
                assert_right(definition.problem, instance, claim, compiled, expected)
                assert compiled.nodes_by_depth == interpreted.nodes_by_depth
                assert compiled.cuts_by_depth == interpreted.cuts_by_depth


@pytest.mark.parametrize(
    ("name", "variant"), [s for s in SUBJECTS if s[0] not in ("tictactoe", "gametree")]
)
def test_a_search_forked_at_every_step_finds_the_same(name, variant):
    definition = define(name, variant)
    for instance, expected in samples(name, variant)[::2]:
        for claim in "all", "one":
            parts = [driver.begin(definition.strategy(), definition.problem, instance, claim)]
            while unfinished := [part for part in parts if not part.finished]:
                for part in unfinished:
                    part.learn(parts[0])
                    part.advance(2)
                    parts += filter(None, [part.fork()])
            assert_right(definition.problem, instance, claim, parts[0].answer(parts[1:]), expected)


def test_two_cores_visit_the_same_nodes_as_one():
    queens = define("queens")
    task = queens.strategy("bits"), queens.problem, {"n": 12}, "all"
    one, two = driver.solve(*task), driver.solve(*task, Budget(cores=2))
    assert (two.nodes, two.count) == (one.nodes, 14200)
    assert two.solutions.sorted() == one.solutions.sorted()
