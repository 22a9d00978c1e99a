"""Find the largest set of vertices that are all joined to one another."""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from random import Random

from . import dialects, limits
from .dialects import Dialect, Parameter
from .errors import InputError
from .fields import integer, integers, sequence
from .formats import clique as files
from .parts import dropped, is_subset, subsets
from .problem import Case, Instance, Problem

Vertices = tuple[int, ...]
Edges = list[list[int]]


def validate(n: object, edges: object) -> Instance:
    n = integer("n", n, high=limits.VERTICES)
    most = limits.VERTICES**2
    pairs = [sequence("an edge", edge, 2, 2) for edge in sequence("edges", edges, most)]
    ends = integers("an edge", [end for pair in pairs for end in pair], 2 * most, high=n - 1)
    codes = set()
    for u, v in zip(ends[::2], ends[1::2], strict=True):
        if u == v:
            raise InputError(f"the edge [{u}, {v}] joins a vertex to itself: remove it")
        codes.add(u * n + v if u < v else v * n + u)
    return {"n": n, "edges": [[code // n, code % n] for code in sorted(codes)]}


def check(vertices: Vertices, n: int, edges: Edges) -> bool | str:
    if not is_subset(vertices, n):
        return "it names a vertex twice, or one that does not exist"
    inside = set(vertices)
    joined = sum(u in inside and v in inside for u, v in edges)
    return joined == comb(len(vertices), 2) or "two of its vertices are not joined"


def check_maximal(vertices: Vertices, n: int, edges: Edges) -> bool | str:
    if (result := check(vertices, n, edges)) is not True:
        return result
    larger = (tuple(sorted((*vertices, v))) for v in range(n) if v not in vertices)
    return all(check(more, n, edges) is not True for more in larger) or "it can be extended"


def generate(rng: Random, size: int, density: float = 0.5) -> Instance:
    pairs = combinations(range(size), 2)
    return {"n": size, "edges": [list(pair) for pair in pairs if rng.random() < density]}


def planted(rng: Random, size: int) -> Instance:
    """A clique among vertices of low degree, beside a dense graph that has only small ones."""
    hidden = set(rng.sample(range(size), size // 2))
    side = [rng.randrange(2) for _ in range(size)]
    edges = [
        [u, v]
        for u, v in combinations(range(size), 2)
        if {u, v} <= hidden
        or (side[u] != side[v] and rng.random() < 0.3 + 0.7 * ({u, v}.isdisjoint(hidden)))
    ]
    return {"n": size, "edges": edges}


def tiny() -> Iterator[Instance]:
    for n in range(5):
        pairs = list(combinations(range(n), 2))
        for chosen in subsets(len(pairs)):
            yield {"n": n, "edges": [list(pairs[index]) for index in chosen]}


def smaller(n: int, edges: Edges) -> Iterator[Instance]:
    for gone in reversed(range(n)):
        kept = [[v - (v > gone) for v in edge] for edge in edges if gone not in edge]
        yield {"n": n - 1, "edges": kept}
    yield from ({"n": n, "edges": dropped(edges, index)} for index in range(len(edges)))


def draw(case: Case, vertices: Vertices) -> str:
    """The rows of the adjacency matrix that belong to the clique."""
    n, edges = case.instance.values()
    joined = {(u, v) for edge in edges for u, v in (edge, edge[::-1])}
    columns = range(n) if n <= 36 else vertices

    def mark(u: int, v: int) -> str:
        return "#" if v in vertices else "o" if (u, v) in joined else "."

    width = max((len(case.label(u)) for u in vertices), default=0)
    return "\n".join(
        f"{case.label(u):>{width}}  {' '.join(mark(u, v) for v in columns)}" for u in vertices
    )


def neighbours(n: int, edges: Edges) -> list[set[int]]:
    around: list[set[int]] = [set() for _ in range(n)]
    for u, v in edges:
        around[u].add(v)
        around[v].add(u)
    return around


dialect = Dialect(
    shapes=dialects.subsets("vertices", lambda n, edges: n),
    parameters=[
        Parameter(
            "graph g adj adjacency adj_matrix matrix adj_list neighbours neighbors",
            ["n", "edges"],
            {
                "an adjacency matrix": lambda n, edges: [
                    [int(v in near) for v in range(n)] for near in neighbours(n, edges)
                ],
                "a dict of neighbour sets": lambda **i: dict(enumerate(neighbours(**i))),
                "a list of neighbour sets": neighbours,
            },
        ),
    ],
)

problem = Problem(
    name="clique",
    summary="the largest set of vertices that are all joined",
    validate=validate,
    check=check,
    objective=lambda vertices, n, edges: len(vertices),
    maximise=True,
    candidates=lambda n, edges: subsets(n),
    generate=generate,
    layers={
        "sparse": lambda rng, size: generate(rng, size, 0.2),
        "dense": lambda rng, size: generate(rng, size, 0.8),
        "planted": planted,
    },
    tiny=tiny,
    smaller=smaller,
    size=lambda n, edges: n,
    sizes=(6, 11, 16),
    largest=limits.VERTICES,
    edges={"smallest": lambda n, edges: n < 2},
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=draw,
    variants={
        "maximal": {
            "summary": "every clique that cannot be extended",
            "check": check_maximal,
            "objective": None,
        }
    },
)
