"""The room that is left: how many nodes a search with a perfect rule would visit."""

from functools import cache

from ..handwritten.backtracker import Game, Strategy
from ..problems.answer import Claim
from ..problems.problem import Case, Problem
from .recording import Node, Recorder

MOST = 60_000
"""The count is made interpreted, and given up past this many nodes."""


def ideal_nodes(strategy: Strategy, problem: Problem, case: Case, claim: Claim) -> int | None:
    """The nodes on the way to the solutions that are asked for. In a game, the smallest proof."""
    game = isinstance(strategy.tree, Game)
    recorder = Recorder(strategy.only([]) if game else strategy, problem, case, claim).run(MOST)
    if not recorder.search.finished:
        return None
    if game:
        return smallest_proof(recorder.root, ties=claim in ("all", "count"))
    best = recorder.search.answer().value
    leaves = [node for node in recorder.nodes() if node.kind == "solution" and node.value == best]
    needed = {recorder.root}
    for leaf in leaves[: None if claim in ("all", "count") else 1]:
        while leaf.parent and leaf not in needed:
            needed.add(leaf)
            leaf = leaf.parent
    return len(needed)


def smallest_proof(root: Node, ties: bool) -> int:
    """The nodes that alpha-beta would visit if it always tried the most telling move first."""

    @cache
    def bound(node: Node, limit: int, below: bool) -> int:
        """To prove the value at most (or at least) the limit: one move, or else all of them."""
        holding = [
            c for c in node.children if c.value == limit or ((c.value or 0) < limit) == below
        ]
        sizes = [bound(child, limit, below) for child in holding]
        return 1 + (sum(sizes) if node.maximising == below else min(sizes, default=0))

    def exact(node: Node, every: bool = False) -> int:
        value, below = node.value or 0, node.maximising
        best = [child for child in node.children if child.value == value]
        if every:
            worse = value - 1 if below else value + 1
            rest = [bound(child, worse, below) for child in node.children if child not in best]
            return 1 + sum(map(exact, best)) + sum(rest)
        extra = min((exact(child) - bound(child, value, below) for child in best), default=0)
        return bound(node, value, below) + extra

    return exact(root, ties)
