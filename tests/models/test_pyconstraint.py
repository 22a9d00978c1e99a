"""What python-constraint gets wrong in silence, the driver makes safe or refuses by name."""

from itertools import combinations, permutations

import constraint
import pytest

from backcheck.models import pyconstraint
from backcheck.problems.answer import Budget
from backcheck.problems.errors import InputError
from backcheck.problems.problem import Problem

ANY = Problem(name="any", check=lambda solution: True, generate=lambda rng, size: {})


def solve(build, claim="all", **budget):
    return pyconstraint.solve(build, ANY, {}, claim, Budget(**budget))


def two_bits(step, finished=False):
    def build(model):
        model.addVariables("ab", [0, 1])
        step(model)
        return ["a", "b"]

    def own():
        return (model := constraint.Problem()), build(model)

    return own if finished else build


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    ("cause", "rule", "scope"),
    [
        ("string", "a == -b", None),
        ("string", ["a < b"], None),
        ("MaxProdConstraint", constraint.MaxProdConstraint(0), "ab"),
        ("ExactSumConstraint", constraint.ExactSumConstraint(4), "aa"),
        ("returned None", lambda a, b: None, "ab"),
        ("returned None", constraint.FunctionConstraint(lambda a: None), "a"),
        ("never adds", lambda c: True, "c"),
    ],
)
def test_what_is_unsafe_is_refused_by_name(cause, rule, scope, finished):
    with pytest.raises(InputError, match=cause):
        solve(two_bits(lambda model: model.addConstraint(rule, scope), finished))


def test_an_objective_must_be_whole():
    with pytest.raises(InputError, match="whole"):
        solve(two_bits(lambda model: model.maximize(lambda a: a / 2, "a")))


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    ("rule", "scope", "count"),
    [
        (constraint.AllDifferentConstraint(), [], 4),
        (constraint.AllDifferentConstraint(), None, 2),
        (constraint.AllEqualConstraint(), None, 2),
        (lambda: True, [], 4),
        (lambda: False, [], 0),
        (lambda a: a > 1, "a", 0),
    ],
)
def test_an_empty_scope_is_not_every_variable(rule, scope, count, finished):
    answer = solve(two_bits(lambda model: model.addConstraint(rule, scope), finished))
    assert (answer.status, answer.count) == ("complete", count)


def test_no_variables_give_one_solution_and_an_empty_domain_gives_none():
    assert solve(lambda model: []).solutions == [()]
    assert solve(two_bits(lambda model: model.addVariable("c", []))).exists is False


def test_a_repeated_value_counts_once():
    assert solve(lambda model: model.addVariable("a", [1, 1]) or "a", "count").count == 1


def test_auxiliary_variables_do_not_multiply_solutions():
    answer = solve(two_bits(lambda model: model.addVariable("c", range(10))), "count")
    assert (answer.count, answer.note) == (4, "40 assignments gave 4 distinct solutions")


def test_an_exception_is_not_an_answer():
    with pytest.raises(ZeroDivisionError):
        solve(two_bits(lambda model: model.addConstraint(lambda a, b: a // b > 0)))


def test_names_may_be_tuples_and_values_need_not_be_numbers():
    def build(model):
        cells = [(0, 0), (0, 1), (1, 0)]
        model.addVariables(cells, "rgb")
        model.addAllDifferent(cells)
        return cells, lambda colours: ["rgb".index(colour) for colour in colours]

    assert sorted(solve(build).solutions) == list(permutations(range(3)))
    with pytest.raises(InputError, match="whole number"):
        solve(lambda model: build(model)[0])


def test_many_ties_at_a_poor_value_do_not_fill_the_budget():
    def build(model):
        model.addVariable("a", range(100))
        model.minimize(lambda a: min(a, 1), "a")
        return "a"

    answer = solve(build, solutions=5)
    assert (answer.status, answer.solutions, answer.value) == ("complete", [0], 0)


def test_nodes_are_the_values_tried():
    assert solve(two_bits(lambda model: None)).nodes == 2 + 4

    def queens(model):
        model.addVariables(range(4), range(4))
        for a, b in combinations(range(4), 2):
            model.addConstraint(lambda x, y, gap=b - a: abs(x - y) not in (0, gap), [a, b])
        return range(4)

    # Forward checking leaves 4 first queens, 6 second, 4 third and 2 fourth to try.
    assert solve(queens).nodes == 4 + 6 + 4 + 2
