"""Largest cliques against networkx and igraph. Everyone starts from the list of edges."""

# mypy: disable-error-code="import-untyped"

from collections.abc import Iterator
from functools import partial

import igraph
import networkx

from backcheck.problems import clique
from backcheck.problems.problem import Instance

from .inputs import Inputs
from .table import Match, row
from .timing import backtracker, ours, race, stopped

LIMIT = 4


def by_networkx(n: int, edges: list[list[int]]) -> object:
    graph = networkx.empty_graph(n)
    graph.add_edges_from(edges)
    return networkx.max_weight_clique(graph, weight=None)[1]


def match(name: str, instance: Instance) -> Match:
    peers = {
        "networkx": lambda seconds: by_networkx(**instance),
        "igraph": lambda seconds: igraph.Graph(**instance).clique_number(),
    }
    return Match(name, ours(backtracker(clique.problem, instance)), race(peers, LIMIT, stopped))


@row(target=20)
def clique_files(inputs: Inputs) -> Iterator[Match]:
    """The DIMACS files, against the faster peer on each."""
    return (match(name, one) for name, (one,) in inputs.public(clique.problem, "*.clq"))


@row(target=20)
def clique_seeded(inputs: Inputs) -> Iterator[Match]:
    """Random graphs, against the faster peer on each."""
    for density, size in (0.1, 1000), (0.5, 200), (0.9, 80):
        kind = {f"density {density}": partial(clique.generate, density=density)}
        yield from (match(name, instance) for name, instance in inputs.seeded(kind, size))
