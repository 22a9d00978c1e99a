"""Answers in many shapes: each is understood, and none can hide a fault."""

from functools import cache
from math import inf

import numpy as np
import pytest

from backcheck.checking.inference import infer
from backcheck.checking.layers import Scope
from backcheck.checking.outputs import Output, Said, Sample, Unreadable, plain
from backcheck.checking.reading import matches
from backcheck.definition import define


def row(numbers, base=0, between=" "):
    return between.join(str(number + base) for number in numbers)


def flags(chosen, instance):
    return [int(index in chosen) for index in range(len(instance["weights"]))]


def grid(columns, queen="Q", blank=".", between=""):
    return [
        between.join(queen if c == column else blank for c in range(len(columns)))
        for column in columns
    ]


# The problem, the claim, and the output from the instance `i`, solutions `S` and value `v`.
STYLES = [
    ("queens", "all", lambda i, S, v: [np.array(s) + 1 for s in S]),
    ("queens", "all", lambda i, S, v: {tuple(enumerate(s)) for s in S}),
    ("queens", "all", lambda i, S, v: [grid(s) for s in S]),
    ("queens", "all", lambda i, S, v: (len(S), [[0, *(c + 1 for c in s)] for s in S])),
    (
        "queens",
        "all",
        lambda i, S, v: (
            "".join(f"{k}. {row(s, 1)}\n" for k, s in enumerate(S, 1)) + f"{len(S)} solutions\n"
        ),
    ),
    ("queens", "all", lambda i, S, v: "Geben Sie n ein: " + "".join(f"{row(s)}\n" for s in S)),
    (
        "queens",
        "all",
        lambda i, S, v: (
            "".join("\n".join(grid(s, "1", "0", " ")) + "\n\n" for s in S) + f"{len(S)}\n"
        ),
    ),
    ("queens", "all", lambda i, S, v: f"{[list(s) for s in S]}\n"),
    (
        "queens",
        "one",
        lambda i, S, v: "\n".join(grid(S[0], between=" ")) if S else "Solution does not exist",
    ),
    ("queens", "one", lambda i, S, v: S[0] if S else False),
    ("queens", "one", lambda i, S, v: (bool(S), S[0] if S else None)),
    ("queens", "count", lambda i, S, v: f"Enter n: There are {len(S)} ways for n = {i['n']}.\n"),
    ("knapsack", "one", lambda i, S, v: (flags(S[0], i), float(v))),
    ("knapsack", "one", lambda i, S, v: {"weight": 7, "best": v, "items": set(S[0])}),
    ("knapsack", "one", lambda i, S, v: f"{v}\n{len(S[0])}\n{row(S[0], 1)}\n"),
    (
        "knapsack",
        "one",
        lambda i, S, v: f"Weights: {row(i['weights'])}\nBest value = {v} with items {list(S[0])}\n",
    ),
    ("knapsack", "all", lambda i, S, v: (v, S)),
    ("knapsack", "all", lambda i, S, v: f"max {v}\n" + "".join(f"{row(flags(s, i))}\n" for s in S)),
    ("knapsack", "value", lambda i, S, v: np.int64(v)),
    (
        "knapsack",
        "one",
        lambda i, S, v: (
            "".join(f"Item {k + 1}: weight = {i['weights'][k]}\n" for k in S[0])
            + f"Total weight: 7\nTotal value: {v}\nNodes: 12\n"
        ),
    ),
    ("knapsack", "one", lambda i, S, v: f"Maximum value: {v}\nItems: {[k + 1 for k in S[0]]}\n"),
    (
        "tsp",
        "one",
        lambda i, S, v: (
            f"{' -> '.join(chr(65 + c) for c in [*S[0], 0])}\nMinimum cost {v}\n"
            if S
            else "Solution doesn't exist"
        ),
    ),
    ("tictactoe", "one", lambda i, S, v: f"ROW: {S[0] // 3}  COL: {S[0] % 3}\n" if S else ""),
    ("clique", "value", lambda i, S, v: v),
    ("clique", "value", lambda i, S, v: f"{v}\n"),
    ("loading", "value", lambda i, S, v: v if S else None),
    ("loading", "value", lambda i, S, v: v if S else -1),
    ("tsp", "one", lambda i, S, v: (v, [*S[0], 0]) if S else (inf, None)),
    (
        "tsp",
        "one",
        lambda i, S, v: f"Path: {row([*S[0], 0], 1, ' -> ')}\nCost: {v}\n" if S else "No tour\n",
    ),
    ("tsp", "one", lambda i, S, v: f"{row([*S[0], 0], 0, '-')}\n{v}\n" if S else "-1\n"),
    ("tsp", "one", lambda i, S, v: [chr(65 + c) for c in S[0][1:] + S[0][:1]] if S else None),
    ("tsp", "value", lambda i, S, v: v if S else 2**31 - 1),
    ("turnpike", "all", lambda i, S, v: [set(s) for s in S]),
    ("turnpike", "exists", lambda i, S, v: "YES\n" if S else "NO\n"),
    (
        "maze",
        "one",
        lambda i, S, v: "".join(f"({r + 1}, {c + 1})\n" for r, c in S[0]) if S else "no path\n",
    ),
    ("maze", "all", lambda i, S, v: "".join(" -> ".join(map(str, s)) + "\n" for s in S)),
    ("maze", "exists", lambda i, S, v: bool(S)),
    ("tictactoe", "one", lambda i, S, v: divmod(S[0], 3) if S else None),
    ("tictactoe", "one", lambda i, S, v: (v, S[0] if S else None)),
    (
        "tictactoe",
        "one",
        lambda i, S, v: f"Best move: {S[0] + 1}, score {v}\n" if S else f"Game over, score {v}\n",
    ),
    ("gametree", "value", lambda i, S, v: f"Value: {v}\nLeaves: {len(str(i))}\n"),
    ("gametree", "value", lambda i, S, v: v),
    ("gametree", "all", lambda i, S, v: S),
]


@cache
def solved(name):
    """Examples to infer from, and other inputs of every layer, each with its answer."""
    problem = define(name).problem
    scope = Scope(problem, range(1, min(problem.sizes) + 2))

    def with_truth(inputs):
        for each in inputs:
            solutions = problem.brute_force(each.instance)
            value = (
                problem.objective(solutions[0], **each.instance)
                if solutions and problem.objective
                else None
            )
            if solutions or not problem.dialect.signed:
                yield each.instance, Said(solutions, bool(solutions), value, len(solutions))

    others = [each for each in scope.inputs(1, 80) if each.layer != "tiny" or name == "queens"]
    return list(with_truth(Scope(problem).examples(24))), list(with_truth(others))


def outputs(style, cases, spoil=lambda instance, truth: truth):
    for instance, truth in cases:
        told = spoil(instance, truth)
        result = style(instance, told.solutions, told.value)
        yield Sample(
            instance,
            Output(printed=result) if isinstance(result, str) else Output(plain(result)),
            truth,
        )


def passes(problem, reading, sample):
    try:
        said = reading.read(problem, sample.instance, sample.output)
    except Unreadable:
        return False
    return matches(problem, sample.instance, reading.claim, said, sample.truth)


@pytest.mark.parametrize(("name", "claim", "style"), STYLES)
def test_a_right_answer_is_understood_in_any_usual_shape(name, claim, style):
    problem, (examples, others) = define(name).problem, solved(name)
    readings = infer(problem, list(outputs(style, examples)), None).readings
    failures = {
        r: [s for s in outputs(style, others) if not passes(problem, r, s)] for r in readings
    }
    fitting = [reading.claim for reading, failed in failures.items() if not failed]
    assert fitting[:1] == [claim], [(r.describe(problem), f[:1]) for r, f in failures.items()]


@pytest.mark.parametrize(("name", "claim", "style"), [s for s in STYLES if s[1] in ("one", "all")])
def test_no_reading_passes_a_solver_whose_number_is_right_and_whose_solutions_are_not(
    name, claim, style
):
    problem, (examples, _) = define(name).problem, solved(name)

    def spoil(instance, truth):
        wrong = [s for s in problem.candidates(**instance) if s not in truth.solutions and s != ()]
        return Said(
            (wrong[len(wrong) // 2 :][:1] + truth.solutions[1:])[: len(truth.solutions)],
            value=truth.value,
        )

    samples = list(outputs(style, examples, spoil))
    for reading in infer(problem, samples, None).readings:
        assert not all(passes(problem, reading, sample) for sample in samples), reading.describe(
            problem
        )


@pytest.mark.parametrize(
    ("name", "claim", "style"),
    [s for s in STYLES if s[0] in ("knapsack", "tsp") and s[1] != "value"],
)
@pytest.mark.parametrize("wrong", [lambda v: v + 1, lambda v: 999, lambda v: v * 2.5])
def test_no_reading_passes_right_solutions_beside_a_wrong_value(name, claim, style, wrong):
    problem, (examples, _) = define(name).problem, solved(name)
    right = list(outputs(style, examples))
    samples = list(
        outputs(
            style, examples, lambda i, truth: Said(truth.solutions, value=wrong(truth.value or 0))
        )
    )
    gives_value = [str(sample.output) for sample in samples] != [
        str(sample.output) for sample in right
    ]
    for reading in infer(problem, samples, None).readings:
        assert all(passes(problem, reading, sample) for sample in samples) != gives_value, (
            reading.describe(problem)
        )


@pytest.mark.parametrize("footer", ["Total solutions: {}", "{} solutions", "总数 {}"])
def test_a_wrong_count_beside_right_solutions_is_read(footer):
    problem, (examples, _) = define("queens").problem, solved("queens")

    def style(i, S, v):
        return "".join(f"Solution {k}: {row(s)}\n" for k, s in enumerate(S, 1)) + footer.format(
            2 * len(S)
        )

    samples = list(outputs(style, examples))
    readings = infer(problem, samples, None).readings
    assert readings
    assert not any(passes(problem, reading, sample) for reading in readings for sample in samples)


def test_strange_output_is_never_taken_for_no_solution():
    problem, (examples, _) = define("queens").problem, solved("queens")
    samples = list(outputs(lambda i, S, v: "".join(f"{row(s)}\n" for s in S), examples))
    reading = infer(problem, samples, None).readings[0]
    assert reading.read(problem, {"n": 3}, Output(printed="No solution.")).exists is False
    assert reading.read(problem, {"n": 3}, Output(printed="")).exists is False
    with pytest.raises(Unreadable):
        reading.read(problem, {"n": 3}, Output(printed="Segmentation fault"))
