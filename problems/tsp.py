"""Find the shortest round trip through every city (travelling salesman)."""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise, permutations, product
from math import dist
from random import Random
from typing import Any

from . import dialects, limits
from .dialects import Dialect, Parameter
from .fields import integer, sequence
from .formats import tsp as files
from .parts import ORDINARY, dropped, is_permutation, lesser, number_edges, number_layers
from .problem import Case, Instance, Problem

Tour = tuple[int, ...]
Matrix = list[list[Any]]
"""Distances from row to column. None is no road."""


def validate(distances: object) -> Instance:
    rows = sequence("distances", distances, limits.CITIES, least=1)
    n = len(rows)
    rows = [sequence(f"row {a} of distances", row, n, n) for a, row in enumerate(rows)]
    return roads(n, lambda a, b: None if rows[a][b] is None else integer("a distance", rows[a][b]))


def roads(n: int, distance: Callable[[int, int], int | None]) -> Instance:
    """No trip uses the diagonal, so it is 0 whatever filler a file has there."""
    return {"distances": [[0 if a == b else distance(a, b) for b in range(n)] for a in range(n)]}


def check_path(cities: Tour, distances: Matrix) -> bool | str:
    if not is_permutation(cities, len(distances)) or cities[0] != 0:
        return "it does not start at the first city and visit each city once"
    return (
        all(distances[a][b] is not None for a, b in pairwise(cities)) or "it needs a missing road"
    )


def check(cities: Tour, distances: Matrix) -> bool | str:
    if (result := check_path(cities, distances)) is not True:
        return result
    return distances[cities[-1]][0] is not None or "there is no road home from its last city"


def path_length(cities: Tour, distances: Matrix) -> int:
    return sum(distances[a][b] for a, b in pairwise(cities))


def length(cities: Tour, distances: Matrix) -> int:
    return path_length((*cities, 0), distances)


def is_symmetric(distances: Matrix) -> bool:
    return all(
        distances[a][b] == distances[b][a] for a, b in combinations(range(len(distances)), 2)
    )


def symmetries(cities: Tour, distances: Matrix) -> list[Tour]:
    return [cities, (0, *cities[:0:-1])] if is_symmetric(distances) else [cities]


def generate(rng: Random, size: int, numbers: range = ORDINARY, missing: float = 0) -> Instance:
    drawn = {
        pair: None if rng.random() < missing else rng.choice(numbers)
        for pair in combinations(range(size), 2)
    }
    return roads(size, lambda a, b: drawn[min(a, b), max(a, b)])


def asymmetric(rng: Random, size: int) -> Instance:
    top, missing = rng.choice([3, 10, 100]), rng.choice([0, 0, 0.3])
    return roads(size, lambda a, b: None if rng.random() < missing else rng.randint(1, top))


def euclidean(rng: Random, size: int) -> Instance:
    points = [(rng.uniform(0, 100), rng.uniform(0, 100)) for _ in range(size)]
    return roads(size, lambda a, b: max(1, round(dist(points[a], points[b]))))


def tiny() -> Iterator[Instance]:
    for n, lengths in (1, ()), (2, (1, None)), (3, (1, 2, None)), (4, (1, 2)):
        pairs = list(combinations(range(n), 2))
        for drawn in product(lengths, repeat=len(pairs)):
            matrix: Matrix = [[0] * n for _ in range(n)]
            for (a, b), distance in zip(pairs, drawn, strict=True):
                matrix[a][b] = matrix[b][a] = distance
            yield {"distances": matrix}


def smaller(distances: Matrix) -> Iterator[Instance]:
    """A symmetric matrix stays symmetric."""
    n, symmetric = len(distances), is_symmetric(distances)
    for city in reversed(range(n if n > 1 else 0)):
        yield {"distances": [dropped(row, city) for row in dropped(distances, city)]}
    halved = roads(n, lambda a, b: distances[a][b] and (distances[a][b] + 1) // 2)
    if halved["distances"] != distances:
        yield halved
    for a, b in (combinations if symmetric else permutations)(range(n), 2):
        for less in lesser(distances[a][b] or 0):
            matrix = [row.copy() for row in distances]
            matrix[a][b] = less
            if symmetric:
                matrix[b][a] = less
            yield {"distances": matrix}


def draw_path(case: Case, cities: Tour) -> str:
    distances = case.instance["distances"]
    legs = [f" -({case.number(distances[a][b])})-> {case.label(b)}" for a, b in pairwise(cities)]
    lines = ["".join(legs[start : start + 6]) for start in range(0, len(legs), 6)]
    return case.label(0) + "\n ".join(lines)


def from_city_0(cities: list[int]) -> Tour:
    """A round trip may be closed, and may start anywhere."""
    if len(cities) > 1 and cities[0] == cities[-1]:
        cities = cities[:-1]
    first = cities.index(0) if 0 in cities else 0
    return (*cities[first:], *cities[:first])


def lengths(distances: Matrix) -> list[int]:
    return [d for a, row in enumerate(distances) for d in dropped(row, a) if d is not None]


def size(distances: Matrix) -> int:
    return len(distances)


PARAMETERS = [Parameter("n num_cities", forms={"the number of cities": size})]
dialect = Dialect(dialects.sequences("cities in order", size, from_city_0), PARAMETERS)

problem = Problem(
    name="tsp",
    summary="the shortest round trip through every city",
    validate=validate,
    check=check,
    objective=length,
    symmetries=symmetries,
    candidates=lambda distances: ((0, *rest) for rest in permutations(range(1, len(distances)))),
    generate=generate,
    layers={
        **number_layers(generate),
        "euclidean": euclidean,
        "asymmetric": asymmetric,
        "missing roads": lambda rng, size: generate(rng, size, range(1, 21), missing=0.3),
    },
    tiny=tiny,
    smaller=smaller,
    size=size,
    sizes=(4, 6, 8),
    largest=limits.CITIES,
    edges={
        "smallest": lambda distances: len(distances) < 3,
        **number_edges(lengths),
        "missing-roads": lambda distances: any(None in row for row in distances),
        "asymmetric": lambda distances: not is_symmetric(distances),
    },
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=lambda case, cities: draw_path(case, (*cities, 0)),
    variants={
        "path": {
            "summary": "the shortest path from the first city, with no way home",
            "check": check_path,
            "objective": path_length,
            "symmetries": None,
            "draw": draw_path,
            "dialect": Dialect(dialects.sequences("cities in order", size), PARAMETERS),
        }
    },
)
