"""Find the best moves at the root of an explicit game tree. The root maximises."""

from collections.abc import Iterator
from itertools import product
from math import inf
from random import Random
from typing import Any

from . import dialects, limits
from .dialects import Dialect, Parameter
from .errors import InputError
from .fields import integer, sequence
from .formats import gametree as files
from .parts import ORDINARY, dropped, lesser, number_edges, number_layers
from .problem import Case, Instance, Problem

Tree = Any
"""A leaf's value, or a list of trees."""


def validate(tree: object) -> Instance:
    nodes = 0

    def valid(node: object, depth: int) -> Tree:
        nonlocal nodes
        nodes += 1
        if depth > limits.NESTING or nodes > limits.TREE_NODES:
            raise InputError(
                f"a tree may be {limits.NESTING} deep and have {limits.TREE_NODES:,} nodes at most"
            )
        if not isinstance(node, list | tuple):
            return integer("a leaf", node, -limits.NUMBER)
        children = sequence("a list in the tree", node, limits.TREE_NODES, least=1)
        return [valid(child, depth + 1) for child in children]

    return {"tree": valid(tree, 0)}


def moves(tree: Tree) -> range:
    return range(0 if isinstance(tree, int) else len(tree))


def worth(tree: Tree, maximising: bool) -> int:
    """The value of a position, by definition."""
    if isinstance(tree, int):
        return tree
    return (max if maximising else min)([worth(child, not maximising) for child in tree])


def height(tree: Tree) -> int:
    return 0 if isinstance(tree, int) else 1 + max([height(child) for child in tree])


def generate(
    rng: Random, size: int, numbers: range = ORDINARY, ragged: bool = False, widest: int = 3
) -> Instance:
    """A tree `size` moves deep, with leaves of both signs."""

    def grow(depth: int) -> Tree:
        if depth == size or (ragged and depth and rng.random() < 0.25):
            return rng.choice(numbers) * rng.choice([1, -1])
        return [grow(depth + 1) for _ in range(rng.randint(1 if ragged else 2, widest))]

    return {"tree": grow(0)}


def tiny() -> Iterator[Instance]:
    ends = [-1, 0, 1]
    shallow = [*ends, *(list(row) for width in (1, 2) for row in product(ends, repeat=width))]
    yield {"tree": 1}
    yield from ({"tree": list(row)} for width in (1, 2) for row in product(shallow, repeat=width))


def simpler(tree: Tree) -> Iterator[Tree]:
    if isinstance(tree, int):
        yield from lesser(tree)
        return
    yield from tree
    yield from (grandchild for child in tree if isinstance(child, list) for grandchild in child)
    yield from (dropped(tree, move) for move in moves(tree) if len(tree) > 1)
    for move, child in enumerate(tree):
        yield from ([*tree[:move], less, *tree[move + 1 :]] for less in simpler(child))


def draw(case: Case, best: int) -> str:
    """Each move at the root, with its value and the start of its subtree."""
    lines = []
    for move, child in enumerate(case.instance["tree"]):
        text = str(child)
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        lines.append(
            f"{'>' if move == best else ' '} {move}: {case.number(worth(child, False)):>4}  {shown}"
        )
    return "\n".join(lines)


def leaves(tree: Tree) -> list[int]:
    return [tree] if isinstance(tree, int) else [leaf for child in tree for leaf in leaves(child)]


def transposed(rng: Random, size: int) -> Instance:
    """The same subtrees turn up again, for either player."""
    known: list[Tree] = [rng.randint(-5, 5) for _ in range(3)]
    for _ in range(size):
        known.append([rng.choice(known[-3:]) for _ in range(rng.randint(2, 3))])
    return validate(known[-1])


dialect = Dialect(
    shapes=dialects.in_both_bases("a move", dialects.single),
    parameters=[
        Parameter(
            "maximizing maximising is_max is_maximizing maximizing_player",
            forms={"True": lambda tree: True},
        ),
        Parameter("alpha", forms={"minus infinity": lambda tree: -inf}),
        Parameter("beta", forms={"infinity": lambda tree: inf}),
    ],
    signed=True,
)

problem = Problem(
    name="gametree",
    summary="the best moves at the root of a minimax tree",
    validate=validate,
    check=lambda move, tree: move in moves(tree) or "the root has no such move",
    objective=lambda move, tree: worth(tree[move], maximising=False),
    maximise=True,
    candidates=moves,
    generate=generate,
    layers={
        **number_layers(generate, limits.NUMBER),
        "ragged": lambda rng, size: generate(rng, size, range(10), ragged=True),
        "transposed": transposed,
        "binary": lambda rng, size: generate(rng, size, widest=2),
    },
    tiny=tiny,
    smaller=lambda tree: ({"tree": less} for less in simpler(tree)),
    size=height,
    sizes=(2, 4, 6),
    largest=15,
    edges={"finished": lambda tree: not moves(tree), "huge": number_edges(leaves)["huge"]},
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=draw,
)
