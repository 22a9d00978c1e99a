"""The depth-first engine: backtracking, and branch and bound (Knuth, TAOCP 7.2.2, Algorithm B).

A node is a partial solution that the search enters, the root included. A refused choice is a cut,
credited to the first rule that refuses it. The loop is iterative, so depth is no problem.
"""

from collections.abc import Sequence
from copy import copy, deepcopy
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from ..problems import limits
from ..problems.answer import Answer, Claim
from ..problems.problem import Instance, Problem
from ..problems.solutions import BLANK, Rows, Solutions, narrowed
from .backtracker import INFINITY, NONE, Backtracker, Function, Strategy
from .jit import inline
from .primitives import Array, natural, zeros
from .search import Search
from .switches import chooser, first_rule


class Book(NamedTuple):
    path: Array
    nodes: Array
    cuts: Array
    found: Array  # A row for each solution since the last pause.


class Plan(NamedTuple):
    on: int
    sign: int  # 1 to maximise, -1 to minimise, 0 without an objective.
    step: int  # From the best so far to the target: 0 if ties are wanted, else `sign`.
    keep: int  # How many solutions to store.
    enough: int  # Stop at this many solutions.
    floor: int  # Stop on backing up from this depth.


class Place(NamedTuple):
    depth: int = 0
    choice: int = NONE  # The last choice tried at this depth.
    target: int = 0
    best: int = 0
    total: int = 0  # The solutions as good as `best`.
    stored: int = 0
    allowance: int = 0
    finished: int = 0


@lru_cache
def engine(tree: Backtracker) -> Function:
    choose, refuses, hopeless = chooser(tree), first_rule(tree, 4), first_rule(tree, 3)
    do, undo, is_complete, accepts = tree.do, tree.undo, tree.is_complete, tree.accepts
    value, solution = tree.value, inline(tree.solution)

    @inline
    def search(s: Any, book: Book, plan: Plan, place: Place) -> tuple[int, ...]:
        depth, choice, target, best, total, stored, allowance, finished = place
        while True:
            depth = natural(depth)
            if choice != NONE:
                choice = choose(plan.on, s, depth, natural(choice))
            else:  # Enter a node.
                if allowance == 0:
                    break
                allowance -= 1
                book.nodes[depth] += 1
                if not is_complete(s, depth):
                    choice = choose(plan.on, s, depth, NONE)
                elif accepts(s, depth):
                    worth = value(s, depth) if plan.sign else 0
                    if total == 0 or plan.sign * (worth - best) > 0:
                        best, total, stored = worth, 0, 0
                    if plan.sign * (worth - target) >= 0:
                        target = worth + plan.step
                    if worth == best:
                        total += 1
                        if total <= plan.keep:
                            store(solution(s, depth), book.found[stored])
                            stored += 1
                        if stored == len(book.found):
                            allowance = 0
                        if total == plan.enough:
                            finished = 1
                            break

            while choice == NONE:  # Backtrack.
                if depth == plan.floor:
                    return depth, choice, target, best, total, stored, allowance, 1
                depth = natural(depth - 1)
                last = natural(book.path[depth])
                undo(s, depth, last)
                choice = choose(plan.on, s, depth, last)

            choice = natural(choice)  # Try a choice.
            rule = refuses(plan.on, (s, depth, choice, target))
            if rule == NONE:
                do(s, depth, choice)
                rule = hopeless(plan.on, (s, natural(depth + 1), target))
                if rule == NONE:
                    book.path[depth] = choice
                    depth, choice = depth + 1, NONE
                    continue
                undo(s, depth, choice)
            book.cuts[rule, depth] += 1
        return depth, choice, target, best, total, stored, allowance, finished

    return search


def store(solution: Array, row: Array) -> None:
    if len(solution) > len(row):
        raise IndexError("a solution has more numbers than the backtracker's height")
    for index in range(len(row)):
        row[index] = solution[index] if index < len(solution) else BLANK


class DepthFirst(Search):
    tree: Backtracker
    book: Book
    plan: Plan
    place: Place

    def __init__(
        self,
        strategy: Strategy,
        problem: Problem,
        instance: Instance,
        claim: Claim,
        keep: int = limits.SOLUTIONS,
    ) -> None:
        super().__init__(strategy, problem, instance, claim)
        optimising = problem.objective is not None and claim != "exists"
        sign = optimising * (1 if problem.maximises(instance) else -1)
        ties = claim in ("all", "count")
        enough = 0 if optimising or claim == "count" else keep + 1 if ties else 1
        self.limit = keep
        self.kernel = engine(self.tree)
        self.plan = Plan(
            self.bits, sign, 0 if ties else sign, keep if claim == "all" else 1, enough, 0
        )
        self.place = Place(target=-INFINITY if problem.maximises(instance) else INFINITY)
        self.open_book()

    def open_book(self) -> None:
        levels = self.height + 1
        found = np.empty((2 + min(self.plan.keep, 2**15 // levels), levels), np.int64)
        self.book = Book(
            zeros(levels), zeros(levels), zeros(len(self.tree.switches), levels), found
        )
        self.blocks: list[Rows] = []

    @property
    def settled(self) -> bool:
        return 0 < self.plan.enough == self.place.total

    def advance(self, nodes: int) -> None:
        best = self.place.best
        super().advance(nodes)
        if self.place.best != best:
            self.blocks.clear()
        if self.place.stored:
            rows = self.book.found[: self.place.stored]
            if self.tree.ascending:
                rows = np.sort(rows.view(np.uint64)).view(np.int64)  # The padding sorts last.
            self.blocks.append(narrowed(rows).copy())
            self.place = self.place._replace(stored=0)

    def fork(self) -> Self | None:
        """Keep to the subtree in hand, and give away the choices that follow it."""
        floor, depth, path = self.plan.floor, self.place.depth, self.book.path
        if self.finished or depth == floor:
            return None
        other = copy(self)
        other.state = deepcopy(self.state)
        for level in reversed(range(floor, depth)):
            self.tree.undo(other.state, level, int(path[level]))
        other.place = Place(floor, int(path[floor]), self.place.target)
        other.open_book()
        self.plan = self.plan._replace(floor=floor + 1)
        return other

    def resume_at(self, state: Any, depth: int) -> None:
        """Start again, on just the subtree below this state."""
        self.state, self.plan = state, self.plan._replace(floor=depth)
        self.place = Place(depth, target=-INFINITY if self.plan.sign > 0 else INFINITY)
        self.blocks = []

    def learn(self, other: Self) -> None:
        if self.plan.sign * (other.place.target - self.place.target) > 0:
            self.place = self.place._replace(target=other.place.target)

    def answer(self, forks: Sequence[Self] = ()) -> Answer:
        answer, sign = self.effort(forks), self.plan.sign
        parts = [part for part in (self, *forks) if part.place.total]
        best = max((sign * part.place.best for part in parts), default=0) * sign
        parts = [part for part in parts if part.place.best == best]
        count = sum(part.place.total for part in parts)
        found = Solutions((block for part in parts for block in part.blocks), self.tree.group)
        if found and self.tree.mirror and self.tree.mirror_name in self.on:
            images = self.tree.mirror[1](self.state, found.rows.astype(np.int16))
            if (images[0] != found.rows[0]).any():
                count, found = 2 * count, Solutions([found.rows, images], found.group)
        if self.claim == "all" and count > self.limit:
            answer.status = "too-many"
        answer.solutions = found.where(slice(self.plan.keep))
        answer.count = count if self.claim in ("all", "count") else None
        answer.value = best if sign and parts else None
        answer.exists = bool(parts) if parts or answer.complete else None
        return answer
