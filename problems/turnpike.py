"""Rebuild points on a line from the multiset of their pairwise distances."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, combinations, combinations_with_replacement, pairwise
from math import comb, isqrt
from random import Random

from . import limits
from .dialects import Dialect, Parameter, Shape, numbers
from .errors import InputError
from .fields import integers
from .formats import turnpike as files
from .parts import ORDINARY, is_subset, ranks, with_one_lesser
from .problem import Case, Instance, Problem

Points = tuple[int, ...]


def validate(distances: object) -> Instance:
    numbers = integers("distances", distances, comb(limits.POINTS, 2), low=1)
    n = size(numbers)
    if comb(n, 2) != len(numbers):
        raise InputError(
            f"{len(numbers)} distances fit no number of points: "
            f"{n} points have {comb(n, 2)} and {n + 1} have {comb(n + 1, 2)}"
        )
    return {"distances": numbers}


def size(distances: list[int]) -> int:
    """The number of points."""
    return (1 + isqrt(1 + 8 * len(distances))) // 2


def distances_of(points: Iterable[int]) -> list[int]:
    return sorted(abs(b - a) for a, b in combinations(points, 2))


def check(points: Points, distances: list[int]) -> bool | str:
    if not points or points[0] != 0 or not is_subset(points, points[-1] + 1):
        return "the points do not ascend from 0"
    return distances_of(points) == sorted(distances) or "the points have other distances"


def symmetries(points: Points, distances: list[int]) -> list[Points]:
    return [points, tuple(points[-1] - point for point in reversed(points))]


def candidates(distances: list[int]) -> Iterator[Points]:
    """Each point is at one of the distances from the first."""
    return ((0, *rest) for rest in combinations(sorted(set(distances)), size(distances) - 1))


def from_gaps(gaps: Iterable[int]) -> Instance:
    return {"distances": distances_of(accumulate(gaps, initial=0))}


def generate(rng: Random, size: int, gaps: range = range(1, 21)) -> Instance:
    """From real points: a random list of distances almost never has a solution."""
    return from_gaps(rng.choice(gaps) for _ in range(size - 1))


def symmetric(rng: Random, size: int) -> Instance:
    """Points that are their own mirror image."""
    half = [rng.randint(1, 5) for _ in range(size // 2)]
    return from_gaps(half + half[: (size - 1) // 2][::-1])


def homometric(rng: Random, size: int) -> Instance:
    """The sets A + B and A - B have the same distances, and as a rule are not mirror images."""
    if size < 9:
        return generate(rng, size, range(1, 4))
    a, b = rng.sample(range(30), 3), rng.sample(range(30), size // 3)
    return {"distances": distances_of({x + y for x in a for y in b})}


def near_miss(rng: Random, size: int) -> Instance:
    """Real distances with one of them changed."""
    distances = generate(rng, size, range(1, 4))["distances"]
    if distances:
        near = rng.choice(distances) + rng.randint(0, 1)
        distances[rng.randrange(len(distances))] = rng.choice([near, distances[-1]])
    return {"distances": sorted(distances)}


def shuffled(rng: Random, size: int) -> Instance:
    distances = generate(rng, size, ORDINARY)["distances"]
    return {"distances": rng.sample(distances, len(distances))}


def large(rng: Random, size: int) -> Instance:
    width = rng.choice([10**4, 10**6, 10**9])
    return generate(rng, size, range(1, width // max(size, 1)))


def tiny() -> Iterator[Instance]:
    for count, top in (0, 1), (1, 3), (3, 4), (6, 5):
        for distances in combinations_with_replacement(range(1, top + 1), count):
            yield {"distances": list(distances)}


def extensions(points: Points, unused: Counter[int]) -> Iterator[Points]:
    """The solutions that begin with these points."""
    if not unused:
        yield points
    for point in sorted(distance for distance in unused if distance > points[-1]):
        if (needed := Counter(point - earlier for earlier in points)) <= unused:
            yield from extensions((*points, point), unused - needed)


def smaller(distances: list[int]) -> Iterator[Instance]:
    """Change the points where there are any, so that a solvable instance stays solvable."""
    n, ordered = size(distances), sorted(distances)
    points = next(extensions((0,), Counter(distances)), ()) if n < 12 else ()
    gaps = [b - a for a, b in pairwise(points)]
    yield from ({"distances": distances_of(rest)} for rest in combinations(points, n - 1) if rest)
    yield from (from_gaps(less) for less in with_one_lesser(gaps) if all(less))
    if n > 1:
        keep = comb(n - 1, 2)
        yield from ({"distances": ordered[i : i + keep]} for i in range(n))
    yield from ({"distances": other} for other in (ordered, ranks(distances)) if other != distances)
    yield from ({"distances": less} for less in with_one_lesser(distances) if all(less))


def draw(case: Case, points: Points) -> str:
    width = min(points[-1], 72)
    marks = {point * width // max(points[-1], 1) for point in points}
    return "".join("o" if x in marks else "-" for x in range(width + 1))


def signed_differences(distances: list[int]) -> list[int]:
    return sorted([*distances, *(-d for d in distances), *[0] * size(distances)])


dialect = Dialect(
    shapes=[Shape("points", lambda raw, distances: tuple(sorted(numbers(raw))))],
    parameters=[
        Parameter("n num_points", forms={"the number of points": size}),
        Parameter(
            "distances",
            ["distances"],
            {"": lambda distances: distances, "all signed differences": signed_differences},
        ),
    ],
)

problem = Problem(
    name="turnpike",
    summary="points on a line from their pairwise distances",
    validate=validate,
    check=check,
    symmetries=symmetries,
    candidates=candidates,
    generate=generate,
    layers={
        "ties": lambda rng, size: generate(rng, size, range(1, 4)),
        "symmetric": symmetric,
        "homometric": homometric,
        "near miss": near_miss,
        "shuffled": shuffled,
        "large": large,
    },
    tiny=tiny,
    hard=[
        {"distances": distances_of(points)}
        for points in [
            (0, 1, 2, 4, 5),
            (0, 1, 2, 6, 8, 11),  # This and the next two each share distances with another set.
            (0, 1, 4, 5, 11, 13),
            (0, 1, 4, 10, 12, 17),
        ]
    ],
    smaller=smaller,
    size=size,
    sizes=(4, 6, 8),
    largest=limits.POINTS,
    edges={
        "smallest": lambda distances: len(distances) < 3,
        "huge": lambda distances: max(distances, default=0) > 10_000,
        "unsorted": lambda distances: distances != sorted(distances),
    },
    dialect=dialect,
    read=files.read,
    write=files.write,
    spell=lambda case, points: " ".join(map(case.number, points)),
    draw=draw,
)
