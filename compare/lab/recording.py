"""Watches an interpreted search from outside, and records the tree that it walks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Literal

import numpy as np

from ..handwritten import driver
from ..handwritten.backtracker import INFINITY, TABLE, Backtracker, Game, Rule, Strategy
from ..problems.answer import Claim
from ..problems.errors import InputError
from ..problems.problem import Case, Problem


@dataclass(eq=False, slots=True)
class Node:
    """A node that the search entered, or a choice that it refused."""

    label: str
    depth: int
    parent: "Node | None" = field(default=None, repr=False)
    kind: Literal["node", "solution", "dead-end", "cut"] = "node"
    order: int | None = None
    rule: str = ""
    target: int | None = None
    """For a cut outside a game: the target at that moment."""
    value: int | None = None
    window: tuple[int, int] | None = None
    """In a game: alpha and beta on entering, or at the moment of a cut."""
    maximising: bool = True
    beneath: Any = None
    """For a cut: what the recorder's `explore` found below it."""
    children: list["Node"] = field(default_factory=list, repr=False)

    def line(self) -> list[str]:
        """The labels of the choices that lead here."""
        labels, node = [], self
        while node.parent:
            labels.append(node.label)
            node = node.parent
        return labels[::-1]


class Recorder:
    """Wraps a strategy's functions, so that the engine needs to know nothing of being watched.

    `explore(rule, state, depth, choice)` is called at each cut. `choice` is None if it is made.
    """

    def __init__(
        self,
        strategy: Strategy,
        problem: Problem,
        case: Case,
        claim: Claim,
        explore: Callable[[Rule, Any, int, int | None], Any] | None = None,
    ) -> None:
        self.tree, self.case, self.explore = strategy.tree, case, explore
        self.root = self.current = Node("root", 0)
        self.steps: list[tuple[str, Node]] = []
        self.entered = 0
        self.search = driver.begin(
            replace(strategy, tree=self.watched()), problem, case.instance, claim
        )

    def run(self, most: int) -> "Recorder":
        """Search to the end, or until this many nodes have been entered."""
        while not self.search.finished and self.entered < most:
            self.search.advance(most - self.entered)
        if isinstance(self.tree, Game) and self.search.finished:
            self.root.value = int(self.search.book.value[0])
        return self

    def nodes(self, step: str = "enter") -> Iterator[Node]:
        return (node for kind, node in self.steps if kind == step)

    def watched(self) -> Any:
        rules = [replace(rule, cuts=self.watching(rule)) for rule in self.tree.rules]
        return replace(self.tree, do=self.do, undo=self.undo, is_complete=self.enter, rules=rules)

    def child(self, s: Any, depth: int, choice: int) -> Node:
        node = Node(self.tree.describe(s, depth, int(choice), self.case), depth + 1, self.current)
        self.current.children.append(node)
        return node

    def do(self, s: Any, depth: int, choice: int) -> None:
        self.current = self.child(s, depth, choice)
        self.tree.do(s, depth, choice)

    def enter(self, s: Any, depth: int) -> Any:
        node, tree, complete = self.current, self.tree, self.tree.is_complete(s, depth)
        self.entered += 1
        node.order = self.entered
        if isinstance(tree, Game):
            book = self.search.book
            node.window = int(book.alpha[depth]), int(book.beta[depth])
            if self.search.plan.exact:  # No rule looks at the window.
                node.window = -INFINITY, INFINITY
            node.maximising = bool(tree.maximising(s, depth))
        elif isinstance(tree, Backtracker) and complete and tree.accepts(s, depth):
            node.kind = "solution"
            node.value = int(tree.value(s, depth)) if self.search.plan.sign else None
        self.steps.append(("enter", node))
        return complete

    def undo(self, s: Any, depth: int, choice: int) -> None:
        node = self.current
        if isinstance(self.tree, Game):
            node.value = int(self.search.book.value[depth + 1])
            if node.order is None:
                node.kind, node.rule = "cut", TABLE.name
                self.steps.append(("cut", node))
        elif node.kind == "node" and all(child.kind == "cut" for child in node.children):
            node.kind = "dead-end"
        if node.order:
            self.steps.append(("leave", node))
        self.current = node.parent or node
        self.tree.undo(s, depth, choice)

    def watching(self, rule: Rule) -> Callable[..., bool]:
        @wraps(rule.cuts)
        def cuts(s: Any, depth: int, *rest: Any) -> bool:
            verdict = rule.cuts(s, depth, *rest)
            if not isinstance(verdict, bool | np.bool_ | None):
                raise InputError(
                    f"the rule {rule.name} returned {verdict!r}, but must return True to cut and "
                    "False to go on: compare a bound with `target`"
                )
            if verdict:
                choice = None if rule.arity == 3 else rest[0]
                node = self.current if choice is None else self.child(s, depth, choice)
                node.kind, node.rule = "cut", rule.name
                if isinstance(self.tree, Game):
                    node.window = int(rest[2]), int(rest[3])
                elif self.search.plan.sign:
                    node.target = int(rest[-1])
                node.beneath = self.explore and self.explore(rule, s, depth, choice)
                self.steps.append(("cut", node))
            return bool(verdict)

        return cuts
