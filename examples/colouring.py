"""Graph colouring as a backcheck problem: give each vertex one of k colours, neighbours apart."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from backcheck import NONE, Backtracker, Problem, Strategy, rule


def check(colours, n, k, edges):
    if len(colours) != n or not set(colours) <= set(range(k)):
        return "it does not give each vertex a colour"
    return all(colours[u] != colours[v] for u, v in edges) or "two neighbours share a colour"


def generate(rng, size):
    edges = [[u, v] for u, v in combinations(range(size), 2) if rng.random() < 0.4]
    return {"n": size, "k": rng.randint(2, 4), "edges": edges}


problem = Problem(name="colouring", check=check, generate=generate, sizes=(4, 6, 8))


def cp_sat(model, n, k, edges):
    colours = [model.new_int_var(0, k - 1, f"colour {v}") for v in range(n)]
    for u, v in edges:
        model.add(colours[u] != colours[v])
    return colours


def python_constraint(model, n, k, edges):
    model.addVariables(range(n), range(k))
    for edge in edges:
        model.addConstraint(lambda a, b: a != b, edge)
    return range(n)


class State(NamedTuple):
    """k; joined[u, v]; colours[:depth], of the vertices so far."""

    k: int
    joined: np.ndarray
    colours: np.ndarray


def start(n, k, edges):
    joined = np.zeros((n, n), bool)
    for u, v in edges:
        joined[u, v] = joined[v, u] = True
    return State(k, joined, np.zeros(n, int))


def paint(s, vertex, colour):
    s.colours[vertex] = colour


@rule(keeps="solutions", required=True)
def clashes(s, vertex, colour, target):
    """A neighbour has this colour already."""
    alike = 0
    for other in range(vertex):
        alike += s.joined[vertex, other] and s.colours[other] == colour
    return alike > 0


backtracker = Backtracker(
    start=start,
    height=lambda s: len(s.colours),
    next_choice=lambda s, vertex, last: last + 1 if last + 1 < s.k else NONE,
    do=paint,
    is_complete=lambda s, depth: depth == len(s.colours),
    solution=lambda s, depth: s.colours,
    rules=[clashes],
)
strategies = [Strategy("textbook", backtracker)]
