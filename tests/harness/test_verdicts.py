from collections import Counter
from random import Random

import pytest

from backcheck.definition import define
from backcheck.problems.answer import Answer
from backcheck.problems.problem import Case
from backcheck.problems.solutions import Solutions
from backcheck.verdicts import Entry, judge

KNAPSACK = define("knapsack").problem
# Items 0 and 1 are each optimal. Item 2 is worse, and any two are too heavy.
CASE = Case("", {"weights": [2, 2, 2], "values": [5, 5, 3], "capacity": 3})
BOTH = [(0,), (1,)]


def entry(claim, solutions=(), reference=False, **facts):
    defaults = {"exists": True} | ({"count": len(solutions)} if claim == "all" else {})
    return Entry(claim, Answer(solutions=Solutions.of(solutions), **defaults | facts), reference)


def outcomes(*entries):
    return [
        (j.verdict, *(fault.kind for fault in j.faults)) for j in judge(KNAPSACK, CASE, entries)
    ]


RIGHT = entry("all", BOTH, reference=True, value=5)


@pytest.mark.parametrize(
    ("solver", "outcome"),
    [
        (entry("all", BOTH[::-1]), ("agree",)),
        (entry("one", [(1,)], value=5), ("agree",)),
        (entry("exists", [(2,)]), ("agree",)),
        (entry("value", value=5), ("agree",)),
        (entry("all", [(0,)]), ("disagree", "missing")),
        (entry("all", [(0,), (0,)]), ("disagree", "duplicate", "missing")),
        (entry("all", [*BOTH, (0, 1)]), ("disagree", "invalid")),
        (entry("all", [*BOTH, (7,)]), ("disagree", "invalid")),
        (entry("all", [*BOTH, (2,)]), ("disagree", "suboptimal")),
        (entry("all", BOTH, count=3), ("disagree", "wrong-value")),
        (entry("one", [(2,)], value=5), ("disagree", "suboptimal")),
        (entry("one", [(0,)], value=6), ("disagree", "wrong-value")),
        (entry("one", exists=False), ("disagree", "missing")),
        (entry("value", value=4), ("disagree", "wrong-value")),
        (entry("count", count=3), ("disagree", "wrong-value")),
        (entry("all", [(2,)], status="timeout", value=3), ("inconclusive",)),
        (entry("all", BOTH, status="timeout"), ("inconclusive",)),
        (entry("all", [(0, 1)], status="timeout"), ("disagree", "invalid")),
        (entry("all", status="crash", exists=None), ("disagree", "crash")),
    ],
)
def test_a_solver_is_judged_against_a_sound_reference(solver, outcome):
    assert outcomes(solver, RIGHT)[0] == outcome


def test_agreement_needs_a_reference_that_finished_and_was_asked_as_much():
    solver = entry("all", BOTH)
    assert outcomes(solver, solver)[0] == ("inconclusive",)
    assert outcomes(solver, entry("all", BOTH, True, status="timeout"))[0] == ("inconclusive",)
    assert outcomes(solver, entry("one", [(0,)], True, value=5))[0] == ("inconclusive",)


def test_a_reference_that_lacks_a_valid_solution_is_the_one_at_fault():
    solver, lacking = entry("all", BOTH), entry("all", [(0,)], reference=True)
    assert outcomes(solver, lacking) == [("inconclusive",), ("disagree", "missing")]
    assert outcomes(solver, lacking, RIGHT) == [("agree",), ("disagree", "missing"), ("agree",)]


def test_references_that_differ_on_a_number_never_convict_the_solver():
    two, three = (entry("count", [(0,)], True, count=count) for count in (2, 3))
    assert [o[0] for o in outcomes(entry("count", count=2), two, three)] == [
        "agree",
        "agree",
        "disagree",
    ]
    assert [o[0] for o in outcomes(entry("count", count=4), two, three)] == [
        "inconclusive",
        "disagree",
        "disagree",
    ]


@pytest.mark.parametrize("group", [0, 1, 2])
def test_packed_solutions_behave_as_lists_do(group):
    rng = Random(group)

    def solution(top):
        def number():
            return rng.choice([0, 1, -top, top])

        length = rng.randint(0 if group == 1 else 1, 3)
        return (
            tuple(number() if group == 1 else (number(), number()) for _ in range(length))
            if group
            else number()
        )

    for _ in range(200):
        tops = rng.choices([1, 127, 128, 2**15, 2**31, 2**61], k=2)
        ours, theirs = ([solution(top) for _ in range(rng.randint(0, 12))] for top in tops)
        packed = Solutions.of(ours)
        assert packed == ours
        assert packed.sorted() == sorted(ours)
        assert packed.without(Solutions.of(theirs)) == [s for s in ours if s not in theirs]
        assert Counter(packed.repeated()) == Counter(ours) - Counter(set(ours))
        assert sorted(packed.distinct()) == sorted(set(ours))
