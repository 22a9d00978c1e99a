"""Find the best moves at the root of an explicit game tree. The root maximises."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from . import limits
from .errors import InputError
from .fields import integer, sequence
from .formats import gametree as files
from .parts import ORDINARY, dropped, lesser, number_layers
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


def generate(rng: Random, size: int, numbers: range = ORDINARY, ragged: bool = False) -> Instance:
    """A tree `size` moves deep, with leaves of both signs."""
    integer("the depth of a generated tree", size, high=15)

    def grow(depth: int) -> Tree:
        if depth == size or (ragged and depth and rng.random() < 0.25):
            return rng.choice(numbers) * rng.choice([1, -1])
        return [grow(depth + 1) for _ in range(rng.randint(1 if ragged else 2, 3))]

    return {"tree": grow(0)}


def tiny() -> Iterator[Instance]:
    leaves = [-1, 0, 1]
    shallow = [*leaves, *(list(row) for width in (1, 2) for row in product(leaves, repeat=width))]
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
        lines.append(f"{'>' if move == best else ' '} {move}: {worth(child, False):>4}  {shown}")
    return "\n".join(lines)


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
        **number_layers(generate),
        "ragged": lambda rng, size: generate(rng, size, range(10), ragged=True),
    },
    tiny=tiny,
    smaller=lambda tree: ({"tree": less} for less in simpler(tree)),
    size=height,
    sizes=(2, 4, 6),
    read=files.read,
    write=files.write,
    draw=draw,
)
