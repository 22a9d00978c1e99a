"""Knuth's estimate of the size of a search tree (Mathematics of Computation 29, 1975).

Walk down from the root, picking at random among the choices that no rule refuses. If there are
d1, d2, ... of them, then 1 + d1 + d1 d2 + ... is an unbiased estimate of the number of nodes.
"""

from typing import Any, NamedTuple

import numpy as np

from .backtracker import NONE, Function, Tree
from .jit import inline
from .primitives import Array, natural, zeros
from .switches import chooser, first_rule

MODULUS, MULTIPLIER = 2**31 - 1, 48271
"""The "minimal standard" random numbers, which are the same interpreted and compiled."""


class Book(NamedTuple):
    path: Array
    by_depth: Array  # The sum, over the probes, of the estimate for each depth.
    totals: Array  # The estimate from each probe.


class Plan(NamedTuple):
    on: int
    target: int


def new_book(height: int, probes: int) -> Book:
    return Book(zeros(height + 1), np.zeros(height + 1), np.zeros(probes))


def engine(tree: Tree) -> Function:
    """probe(s, book, plan, seed) fills in the book, and returns the next seed."""
    choose, refuses, hopeless = chooser(tree), first_rule(tree, 4), first_rule(tree, 3)
    do, undo, is_complete = tree.do, tree.undo, tree.is_complete

    @inline
    def probe(s: Any, book: Book, plan: Plan, seed: int) -> int:
        for index in range(len(book.totals)):
            depth, weight, book.totals[index] = 0, 1.0, 0.0
            while weight:
                book.by_depth[depth] += weight
                book.totals[index] += weight
                children = 0
                choice = NONE if is_complete(s, depth) else choose(plan.on, s, depth, NONE)
                while choice != NONE:
                    if refuses(plan.on, (s, depth, natural(choice), plan.target)) == NONE:
                        do(s, depth, choice)
                        if hopeless(plan.on, (s, depth + 1, plan.target)) == NONE:
                            children, seed = children + 1, seed * MULTIPLIER % MODULUS
                            if seed * children < MODULUS:
                                book.path[depth] = choice
                        undo(s, depth, choice)
                    choice = choose(plan.on, s, depth, choice)
                weight *= children
                if children:
                    do(s, depth, book.path[depth])
                    depth += 1
                    hopeless(plan.on, (s, depth, plan.target))  # Rules may keep working data.
            for level in range(depth - 1, -1, -1):
                undo(s, level, book.path[level])
        return seed

    return probe
