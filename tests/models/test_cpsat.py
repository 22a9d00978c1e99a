"""What CP-SAT gets wrong in silence, the driver makes safe or refuses by name."""

from importlib import import_module
from itertools import compress, product
from random import Random

import pytest
from ortools.sat.python import cp_model

from backcheck.models import cpsat
from backcheck.models.building import Clock, TimeUp, chosen
from backcheck.models.cpsat import listing
from backcheck.models.cpsat.runner import Runner
from backcheck.models.tally import Tally
from backcheck.problems import NAMES
from backcheck.problems.answer import Budget
from backcheck.problems.errors import InputError
from backcheck.problems.problem import Problem

ANY = Problem(name="any", check=lambda solution: True, generate=lambda rng, size: {})


def solve(build, claim="all", **budget):
    return cpsat.solve(build, ANY, {}, claim, Budget(**budget))


def integers(model, count, low=0, high=3):
    return [model.new_int_var(low, high, "") for _ in range(count)]


def small_sum(model):
    xs = integers(model, 4)
    model.add(sum(xs) <= 6)
    return xs


SMALL_SUMS = [xs for xs in product(range(4), repeat=4) if sum(xs) <= 6]


def test_large_weights_lose_no_optimum():
    """With presolve on, CP-SAT calls 14 optimal."""
    weights = [2503015642, 718675285, 9317389196, 2927669371, 4289568867, 9807006125]
    values, capacity = [8, 2, 1, 9, 3, 8], 14781662243

    def build(model):
        take = integers(model, 6, high=1)
        model.add(model.dot(weights, take) <= capacity)
        model.add_at_most_one(take[0], take[3])
        model.maximize(model.dot(values, take))
        return take, chosen

    answer = solve(build)
    assert (answer.value, answer.solutions) == (19, [(1, 3, 5)])


def test_two_cores_lose_no_solution():
    assert sorted(solve(small_sum, cores=2).solutions) == SMALL_SUMS


@pytest.mark.parametrize("offset", [0, -(2**53) + 100])
def test_every_optimum_is_listed_with_its_exact_value(offset):
    def build(model):
        xs = small_sum(model)
        model.maximize(sum(xs) + offset)
        return xs

    answer = solve(build)
    assert answer.value == 6 + offset
    assert sorted(answer.solutions) == [xs for xs in SMALL_SUMS if sum(xs) == 6]


def test_a_constant_or_merely_inspected_objective_hides_no_solution():
    def constant(model):
        model.minimize(0)
        return small_sum(model)

    def inspected(model):
        str(model.proto.objective)
        return small_sum(model)

    assert [(a.count, a.value) for a in map(solve, [constant, inspected])] == [
        (150, 0),
        (150, None),
    ]


@pytest.mark.parametrize("claim", ["all", "count"])
def test_auxiliary_variables_do_not_multiply_solutions(claim):
    answer = solve(lambda model: integers(model, 7)[:1], claim, solutions=4)
    assert (answer.status, answer.count) == ("complete", 4)
    assert answer.note == "16,384 assignments gave 4 distinct solutions"


def test_no_variables_give_one_solution_and_an_empty_domain_gives_none():
    assert solve(lambda model: []).solutions == [()]
    answer = solve(lambda model: model.new_int_var(3, 2, ""))
    assert (answer.status, answer.count, answer.exists) == ("complete", 0, False)


def test_a_solution_has_the_shape_of_what_is_returned():
    def fixed(model, value):
        return model.NewIntVar(value, value, "")

    assert solve(lambda model: fixed(model, 7)).solutions == [7]
    grid = solve(lambda model: [[fixed(model, 1), 2], [~fixed(model, 0), fixed(model, 2) * 2]])
    assert grid.solutions == [((1, 2), (1, 4))]
    named = solve(lambda model: ({"a": fixed(model, 5)}, lambda values: [values["a"], 0]))
    assert named.solutions == [(5, 0)]


def test_a_finished_model_is_taken_as_it_is():
    def own():
        model = cp_model.CpModel()
        return model, small_sum(model)

    assert sorted(solve(own).solutions) == SMALL_SUMS


def foreign():
    return cp_model.CpModel().new_bool_var("stranger")


def boxes(model, x):
    return [model.new_fixed_size_interval_var(x, 1, "")]


UNSAFE = [
    ("add_division_equality", lambda m, x, y, b: m.add_division_equality(x, y, 2)),
    ("add_modulo_equality", lambda m, x, y, b: m.AddModuloEquality(x, y, 2)),
    ("IntProd", lambda m, x, y, b: m.add_multiplication_equality(x, [y, y]).only_enforce_if(b)),
    ("AllDiff", lambda m, x, y, b: m.add_all_different(x, y).only_enforce_if(b)),
    ("2D", lambda m, x, y, b: m.add_no_overlap_2d(boxes(m, x), boxes(m, y)).only_enforce_if(b)),
    ("a product", lambda m, x, y, b: m.add((x * 2**32) * 2**32 + y <= 1)),
    ("a product", lambda m, x, y, b: m.add(2**32 * (2**32 * x + y) <= 1)),
    ("a product", lambda m, x, y, b: m.add(cp_model.LinearExpr.weighted_sum([x * 2**32], [2**32]))),
    ("a linear constraint", lambda m, x, y, b: m.add(x * 2**51 - y * 2**51 <= 1)),
    ("a variable", lambda m, x, y, b: m.new_int_var(0, 2**62, "")),
    ("the objective in", lambda m, x, y, b: m.maximize(x + 2**58)),
    ("fractions", lambda m, x, y, b: m.maximize(0.5 * x)),
    ("another CpModel", lambda m, x, y, b: m.add(y + foreign() <= 1)),
    ("another CpModel", lambda m, x, y, b: m.add(x + foreign() <= 1)),
    ("another CpModel", lambda m, x, y, b: m.add_bool_or(v for v in (b, ~foreign()))),
    ("another CpModel", lambda m, x, y, b: m.add(x == 1).only_enforce_if(foreign())),
    ("another CpModel", lambda m, x, y, b: m.minimize(foreign())),
    ("chain", lambda m, x, y, b: m.add(x != y != 1)),
    ("index -1", lambda m, x, y, b: m.add_element(-1, [1, 2], x)),
    ("node 2", lambda m, x, y, b: m.add_circuit([(0, 1, b), (1, 3, b), (3, 0, b)])),
    ("rejects", lambda m, x, y, b: m.add_circuit([(0, 0, b), (0, 0, ~b)])),
    ("add_assumption", lambda m, x, y, b: m.add_assumption(b)),
]


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(("cause", "slip"), UNSAFE)
def test_what_is_unsafe_is_refused_by_name(cause, slip, finished):
    def build(model):
        variables = [*integers(model, 2), model.new_bool_var("")]
        slip(model, *variables)
        return variables

    def own():
        return (model := cp_model.CpModel()), build(model)

    with pytest.raises(InputError, match=cause):
        solve(own if finished else build)


@pytest.mark.parametrize("returned", [lambda: None, lambda: "x", foreign])
def test_only_the_models_own_variables_may_be_returned(returned):
    with pytest.raises(InputError, match="variable"):
        solve(lambda model: returned())


def test_the_library_is_left_as_it_was():
    with pytest.raises(ZeroDivisionError):
        solve(lambda model: 1 / 0)
    x = foreign()
    assert x in [foreign(), x]


@pytest.mark.parametrize("name", NAMES)
def test_the_built_in_models_pass_the_checks_on_users_models(name):
    main = import_module(f"backcheck.problems.{name}").problem
    cp_sat = import_module(f"backcheck.models.{name}").cp_sat
    for problem in map(main.as_variant, ["", *main.variants]):
        instance = problem.generate(Random(0), problem.sizes[0])
        answer = cpsat.solve(
            lambda model, **fields: cp_sat(model, **fields), problem, instance, "all", Budget()
        )
        assert sorted(answer.solutions) == problem.brute_force(instance)


@pytest.mark.parametrize("seed", range(8))
def test_each_solution_lies_in_exactly_one_part(seed):
    rng, clock = Random(seed), Clock(60)
    model = cpsat.Model(clock)
    domains = [
        sorted(rng.sample(range(-4, 5), rng.randint(1, 5))) for _ in range(rng.randint(2, 6))
    ]
    xs = [model.new_int_var_from_domain(cp_model.Domain.from_values(d), "") for d in domains]
    model.add(sum(xs) != 1)
    parts = listing.split(Runner(Tally("all", Budget()), clock), model, [-xs[0], *xs[1:]])
    assert len(parts) > 1
    for first, *rest in product(*domains):
        homes = sum(
            all(low <= v <= high for v, (low, high) in zip([-first, *rest], part, strict=False))
            for part in parts
        )
        assert homes == 1 if first + sum(rest) != 1 else homes <= 1


def many(model):
    return integers(model, 6)


@pytest.mark.parametrize("cores", [1, 2])
def test_a_long_listing_has_every_solution_once(cores):
    answer = solve(many, cores=cores)
    assert (answer.status, answer.note) == ("complete", "")
    assert sorted(answer.solutions) == list(product(range(4), repeat=6))


@pytest.mark.parametrize("values", [(0, 9), (0, 10), (-1, 0), (-(2**52) + 1, 2**52 - 1)])
@pytest.mark.parametrize("fixed", [0, 30_000])
def test_values_are_read_exactly_however_long_and_many(values, fixed):
    def build(model):
        integers(model, fixed, 1, 1)
        domain = cp_model.Domain.from_values(values)
        x, y = (model.new_int_var_from_domain(domain, "") for _ in range(2))
        return [y, 3, x - y + 1, *[x] * 3000]

    expected = [(y, 3, x - y + 1, *[x] * 3000) for x, y in product(values, repeat=2)]
    assert sorted(solve(build).solutions) == sorted(expected)


@pytest.mark.parametrize("claim", ["all", "count"])
@pytest.mark.parametrize("fixed", [0, 100])
@pytest.mark.parametrize(("items", "heaviest"), [(16, 8), (16, 300), (17, 2_000), (16, 10**6)])
def test_ties_are_all_listed_whether_scarce_or_plentiful(items, heaviest, fixed, claim):
    rng = Random(0)
    weights = [rng.randint(1, heaviest) for _ in range(items)]
    capacity = sum(weights) // 2

    def build(model):
        integers(model, fixed, 0, 0)
        take = integers(model, items, high=1)
        model.add(model.dot(weights, take) <= capacity)
        model.maximize(model.dot(weights, take))
        model.one_to_one()
        return take

    loads = {take: sum(compress(weights, take)) for take in product((0, 1), repeat=items)}
    best = max(load for load in loads.values() if load <= capacity)
    expected = [take for take, load in loads.items() if load == best]
    answer = solve(build, claim)
    assert (answer.status, answer.value, answer.count) == ("complete", best, len(expected))
    assert claim == "count" or sorted(answer.solutions) == expected


def test_one_unfinished_part_makes_the_whole_incomplete(monkeypatch):
    run, listings = Runner.run, []

    def run_out_once(self, model, settings, listener=None):
        listings.extend([listener] if listener else [])
        if listener and len(listings) == 20:
            short = type(settings)()
            short.copy_from(settings)
            short.stop_after_first_solution = True
            return run(self, model, short, listener)
        return run(self, model, settings, listener)

    monkeypatch.setattr(Runner, "run", run_out_once)
    answer = solve(many)
    assert answer.status == "timeout"
    assert 0 < answer.count < 4**6


def test_an_error_in_decoding_is_raised_from_a_part():
    with pytest.raises(ZeroDivisionError):
        solve(lambda model: (many(model), lambda xs: 1 // (sum(xs) - 18)), cores=2)


def test_building_stops_when_time_is_up():
    with pytest.raises(TimeUp):
        cpsat.Model(Clock(0)).new_bool_var("")
