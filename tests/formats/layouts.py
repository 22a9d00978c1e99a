"""A writer for each layout that is read, and random instances that it can hold."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from random import Random

from backcheck.problems import NAMES
from backcheck.problems.files import blaming, parse

PROBLEMS = {name: import_module(f"backcheck.problems.{name}").problem for name in NAMES}


def read(problem, text):
    with blaming("sample"):
        return parse(PROBLEMS[problem], text, "sample")


def lines(*rows, gap=" "):
    return "".join(gap.join(map(str, row)) + "\n" for row in rows)


def csv(*rows):
    return lines(*rows, gap=",")


@dataclass
class Layout:
    problem: str
    write: Callable
    holds: Callable = lambda **instance: True
    copies: int = 1
    counted: bool = True
    """Whether the layout says how much is to come, so that lost lines can be noticed."""

    def samples(self, count):
        """Pairs of an instance and its text."""
        problem, rng = PROBLEMS[self.problem], Random(5)
        while count:
            generate = rng.choice([problem.generate, *problem.layers.values()])
            instance = problem.instance(generate(rng, rng.randint(3, 6)))
            if self.holds(**instance):
                count -= 1
                yield instance, self.write(**instance)


def pisinger(weights, values, capacity):
    head = lines(["n", len(weights)], ["c", capacity], ["z", 0], ["time", "0.00"])
    items = csv(*([i + 1, values[i], weights[i], 0] for i in range(len(weights))))
    return "\n".join(f"knapPI_{block}\n{head}{items}-----\n" for block in (1, 2))


def pairs(weights, values):
    return lines(*zip(values, weights, strict=True))


def item_table(weights, capacity, values=None, second_capacity=""):
    rows = [[f"item {i}", w, (values or weights)[i], capacity] for i, w in enumerate(weights)]
    second = [["Second capacity", second_capacity]] if values is None else []
    return csv(*second, ["Name", "Weight (kg)", "Value", "Capacity"], *rows)


def tsplib(form, wanted):
    """The specification's words: which cells are given, by rows or by columns."""

    def write(distances):
        cells = [(a, b) for a in range(len(distances)) for b in range(len(distances))]
        cells.sort(key=lambda cell: cell[::-1] if form.endswith("COL") else cell)
        numbers = [9999 if a == b else distances[a][b] for a, b in cells if wanted(a, b)]
        return (
            f"NAME : x\nTYPE: TSP\nDIMENSION : {len(distances)}\nEDGE_WEIGHT_TYPE: EXPLICIT\n"
            f"EDGE_WEIGHT_FORMAT: {form}\nEDGE_WEIGHT_SECTION\n"
            + lines(*(numbers[i : i + 4] for i in range(0, len(numbers), 4)))
        )

    return Layout("tsp", write, complete if form == "FULL_MATRIX" else symmetric)


def complete(distances):
    return all(None not in row for row in distances)


def symmetric(distances):
    return complete(distances) and distances == [list(c) for c in zip(*distances, strict=True)]


def matrix(distances, above=True, beside=True, half=False):
    rows = [
        [f"town {a}"] * beside + ["inf" if d is None else d for d in row[: a + 1 if half else None]]
        for a, row in enumerate(distances)
    ]
    header = [""] * beside + [f"town {a}" for a in range(len(rows))]
    return csv(*[header] * above, *rows)


def roads(distances):
    cells = [(a, b, d) for a, row in enumerate(distances) for b, d in enumerate(row) if a != b]
    return csv(["from", "to", "km"], *([a, b, -1 if d is None else d] for a, b, d in cells))


def no_lone_vertex(n, edges):
    return len({vertex for edge in edges for vertex in edge}) == n


def adjacency(n, edges):
    return lines([n], *([int(sorted((u, v)) in edges) for v in range(n)] for u in range(n)))


def drawing(grid, start, goal, marks):
    cells = [[marks[wall] for wall in row] for row in grid]
    cells[start[0]][start[1]], cells[goal[0]][goal[1]] = marks[2:]
    return lines(*cells, gap="")


def drawable(grid, start, goal):
    ends_open = not grid[start[0]][start[1]] and not grid[goal[0]][goal[1]]
    return start != goal and ends_open and any(row[-1] for row in grid)


def square(grid, start, goal):
    return len(grid) == len(grid[0])


def corners(grid, start, goal):
    return square(grid, start, goal) and start + goal == [0, 0, len(grid) - 1, len(grid) - 1]


def judge(name, holds=lambda **instance: True):
    return Layout(name, lambda **i: "2\n" + PROBLEMS[name].write(**i) * 2, holds, copies=2)


def capacities(capacity, second_capacity=None):
    return [capacity] if second_capacity is None else [capacity, second_capacity]


LAYOUTS = {
    **{f"{name} text": Layout(name, PROBLEMS[name].write) for name in NAMES},
    **{f"{name} JSON": Layout(name, lambda **i: json.dumps(i, indent=1)) for name in NAMES},
    **{
        f"{name} JSON array": Layout(name, lambda **i: json.dumps([i, i], indent=1), copies=2)
        for name in NAMES
    },
    **{
        f"{name} JSON Lines": Layout(
            name, lambda **i: f"{json.dumps(i)}\n" * 2, copies=2, counted=False
        )
        for name in NAMES
    },
    **{f"{name} case count": judge(name) for name in ("knapsack", "board", "tsp")},
    "maze case count": judge("maze", corners),
    "loading case count": Layout(
        "loading",
        lambda weights, **ships: (
            "2\n" + lines([len(weights)], capacities(**ships), *zip(weights)) * 2
        ),
        copies=2,
        counted=False,
    ),
    "Pisinger CSV": Layout("knapsack", pisinger, copies=2, counted=False),
    "Pisinger with solution": Layout(
        "knapsack",
        lambda **i: PROBLEMS["knapsack"].write(**i) + lines([0] * len(i["weights"])),
        counted=False,
    ),
    "kplib": Layout(
        "knapsack",
        lambda weights, values, capacity: (
            f"\n{len(weights)}\n{capacity}\n\n{pairs(weights, values)}"
        ),
    ),
    "Jooken": Layout(
        "knapsack",
        lambda weights, values, capacity: lines(
            [len(weights)], *zip(range(len(weights)), values, weights, strict=True), [capacity]
        ),
    ),
    "kplib subset sum": Layout(
        "loading",
        lambda weights, capacity: f"\n{len(weights)}\n{capacity}\n\n{pairs(weights, weights)}",
        lambda weights, **ships: len(ships) == 1 and all(weights),
    ),
    "knapsack table": Layout("knapsack", item_table, counted=False),
    "loading table": Layout("loading", item_table, counted=False),
    "TSPLIB FULL_MATRIX": tsplib("FULL_MATRIX", lambda a, b: True),
    **{
        f"TSPLIB {form}_{by}": tsplib(f"{form}_{by}", wanted)
        for by in ("ROW", "COL")
        for form, wanted in {
            "UPPER": lambda a, b: a < b,
            "LOWER": lambda a, b: a > b,
            "UPPER_DIAG": lambda a, b: a <= b,
            "LOWER_DIAG": lambda a, b: a >= b,
        }.items()
    },
    "named matrix": Layout("tsp", matrix),
    "named triangle": Layout("tsp", lambda distances: matrix(distances, half=True), symmetric),
    "matrix with a header": Layout("tsp", lambda distances: matrix(distances, beside=False)),
    "bare matrix": Layout("tsp", lambda distances: matrix(distances, above=False, beside=False)),
    "table of roads": Layout("tsp", roads, counted=False),
    "edge list": Layout("clique", lambda n, edges: lines(*edges), no_lone_vertex, counted=False),
    "table of edges": Layout(
        "clique", lambda n, edges: csv(["Source", "Target"], *edges), no_lone_vertex, counted=False
    ),
    "edges below counts": Layout(
        "clique",
        lambda n, edges: lines([n, len(edges)], *([u + 1, v + 1] for u, v in edges)),
        lambda n, edges: len(edges) > n + 1,
    ),
    "Matrix Market": Layout(
        "clique",
        lambda n, edges: (
            "%%MatrixMarket matrix coordinate pattern symmetric\n"
            + lines([n, n, len(edges)], *([v + 1, u + 1] for u, v in edges))
        ),
    ),
    "adjacency matrix": Layout("clique", adjacency),
    "Rosalind PDPL": Layout("turnpike", lambda distances: lines(distances)),
    "Rosalind BA4M": Layout(
        "turnpike",
        lambda distances: lines(
            [-d for d in distances] + [0] * PROBLEMS["turnpike"].size(distances) + distances
        ),
    ),
    "Sahni's maze": Layout("maze", lambda grid, start, goal: lines([len(grid)], *grid), corners),
    "Sahni's wire": Layout(
        "maze",
        lambda grid, start, goal: lines(
            [len(grid)], *([r + 1, c + 1] for r, c in (start, goal)), *grid
        ),
        square,
    ),
    "bare grid": Layout("maze", lambda grid, start, goal: csv(*grid), corners, counted=False),
    "CS50": Layout("maze", lambda **i: drawing(**i, marks=" #AB"), drawable, counted=False),
    "dotted maze": Layout("maze", lambda **i: drawing(**i, marks=".#SG"), drawable, counted=False),
}

# What follows the grid or the board is optional, so its loss cannot be noticed.
LAYOUTS["maze text"].counted = LAYOUTS["tictactoe text"].counted = False
