"""What the two engines share: a search that can pause, and that counts as it goes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from ..problems.answer import Answer, Claim
from ..problems.problem import Instance, Problem
from . import jit, switches
from .backtracker import TABLE, Function, Rule, Strategy


class Search(ABC):
    """One search in progress.

    Its loop is `kernel(state, book, plan, place)`, which enters a given number of nodes and
    returns the place to go on from. The book holds arrays, among them `path`, `nodes` by depth
    and `cuts` by switch and depth; the plan holds what does not change.
    """

    kernel: Function
    book: Any
    plan: Any
    place: Any

    def __init__(self, strategy: Strategy, problem: Problem, instance: Instance, claim: Claim):
        self.tree, self.claim = strategy.tree, claim
        self.on = strategy.active(claim)
        self.bits = switches.bits(self.tree, self.on)
        self.state = self.tree.root(instance, self.on | {problem.variant})
        self.height = int(self.tree.height(self.state))

    @property
    def finished(self) -> bool:
        return bool(self.place.finished)

    @property
    def settled(self) -> bool:
        """Whether the claim is answered, whatever other parts of the tree may hold."""
        return False

    def compile(self) -> None:
        self.kernel = jit.compiled(self.kernel, self.state, self.book, self.plan, self.place)

    def advance(self, nodes: int) -> None:
        """Enter at most this many more nodes."""
        start = self.place._replace(allowance=nodes)
        self.place = start._make(map(int, self.kernel(self.state, self.book, self.plan, start)))

    def finish(self) -> None:
        while not self.finished:
            self.advance(1 << 40)

    def fork(self) -> Self | None:
        """Hand some of the remaining work to a new search, if that can be done."""
        return None

    def learn(self, other: Self) -> None:  # noqa: B027
        """Take over what a search of another part of the tree has found out."""

    @abstractmethod
    def answer(self, forks: Sequence[Self] = ()) -> Answer:
        """What this search and its forks have found so far."""

    def effort(self, forks: Sequence[Self]) -> Answer:
        """An answer with the status and the counts filled in."""
        parts = [self, *forks]
        nodes = np.sum([part.book.nodes for part in parts], axis=0)
        cuts = np.sum([part.book.cuts for part in parts], axis=0)[:, : np.count_nonzero(nodes)]
        cuts_by_depth = {
            switch.name: cuts[index].tolist()
            for index, switch in enumerate(self.tree.switches)
            if switch.name in self.on and (isinstance(switch, Rule) or switch is TABLE)
        }
        done = all(part.finished for part in parts) or any(part.settled for part in parts)
        return Answer(
            status="complete" if done else "timeout",
            nodes=int(nodes.sum()),
            cuts={name: sum(counts) for name, counts in cuts_by_depth.items()},
            nodes_by_depth=nodes[nodes > 0].tolist(),
            cuts_by_depth=cuts_by_depth,
        )
