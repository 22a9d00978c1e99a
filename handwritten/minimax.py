"""The game engine: minimax, with alpha-beta as two rules (Knuth and Moore, 1975).

The value of a position comes back exact if it lies inside the window from alpha to beta. Outside
it is a bound, which is all that the position above needs.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from ..problems.answer import Answer, Claim
from ..problems.problem import Instance, Problem
from ..problems.solutions import Solutions
from .backtracker import INFINITY, NONE, TABLE, Function, Game, Rule, Strategy, rule
from .jit import inline
from .primitives import Array, natural, zeros
from .search import Search
from .switches import chooser, first_rule


def alpha_beta(maximising: Function) -> list[Rule]:
    @rule()
    def alpha_cut(s: Any, depth: int, move: int, value: int, alpha: int, beta: int) -> bool:
        """The minimiser can hold this position to alpha, and the maximiser has that already."""
        return value <= alpha and not maximising(s, depth)

    @rule()
    def beta_cut(s: Any, depth: int, move: int, value: int, alpha: int, beta: int) -> bool:
        """The maximiser can get beta here, and the minimiser can hold play to that already."""
        return value >= beta and maximising(s, depth)

    return [alpha_cut, beta_cut]


class Book(NamedTuple):
    path: Array
    nodes: Array
    cuts: Array
    value: Array  # By depth: the value of the best move so far.
    alpha: Array
    beta: Array
    lower: Array  # By position: what is known of its value.
    upper: Array


class Plan(NamedTuple):
    on: int
    ties: int  # 1 if every best move is wanted.
    table: int  # The table's index among the switches, if it is on.
    exact: bool  # No rule is on, so every value is exact.


class Place(NamedTuple):
    depth: int = 0
    move: int = NONE
    leaves: int = 0
    back_at_root: int = 0  # 1 on pausing because a move from the root has got its value.
    allowance: int = 0
    finished: int = 0


@lru_cache
def engine(game: Game) -> Function:
    choose, refuses = chooser(game), first_rule(game, 6)
    do, undo, is_complete, score = game.do, game.undo, game.is_complete, game.value
    maximising, position = game.maximising, game.position

    def back_up(s: Any, book: Book, depth: int, ties: int) -> None:
        """Take in the value of the move just undone. A window wider by one lets ties through."""
        value, slack = book.value[depth + 1], ties if depth == 0 else 0
        if maximising(s, depth):
            book.value[depth] = max(book.value[depth], value)
            book.alpha[depth] = max(book.alpha[depth], value - slack)
        else:
            book.value[depth] = min(book.value[depth], value)
            book.beta[depth] = min(book.beta[depth], value + slack)

    def remember(s: Any, book: Book, depth: int, exact: bool) -> None:
        key, value = position(s, depth), book.value[depth]
        if exact or value > book.alpha[depth - 1]:
            book.lower[key] = value
        if exact or value < book.beta[depth - 1]:
            book.upper[key] = value

    def recall(s: Any, book: Book, depth: int) -> bool:
        key = position(s, depth)
        if book.lower[key] == book.upper[key] or book.lower[key] >= book.beta[depth - 1]:
            book.value[depth] = book.lower[key]
            return True
        book.value[depth] = book.upper[key]
        return bool(book.upper[key] <= book.alpha[depth - 1])

    @inline
    def search(s: Any, book: Book, plan: Plan, place: Place) -> tuple[int, ...]:
        depth, move, leaves, _, allowance, _ = place
        while True:
            depth, leaf = natural(depth), False
            if move == NONE:  # Enter a position.
                if allowance == 0:
                    return depth, move, leaves, 0, allowance, 0
                allowance -= 1
                book.nodes[depth] += 1
                leaf = is_complete(s, depth)
                leaves += leaf
                worst = -INFINITY if maximising(s, depth) else INFINITY
                book.value[depth] = score(s, depth) if leaf else worst
            move = NONE if leaf else choose(plan.on, s, depth, move)

            if move == NONE:  # Its value is known.
                if depth == 0:
                    return depth, move, leaves, 0, allowance, 1
                if plan.table != NONE:
                    remember(s, book, depth, leaf or plan.exact)
                depth -= 1
                move = book.path[depth]
            else:  # Try a move.
                value, alpha, beta = book.value[depth], book.alpha[depth], book.beta[depth]
                rule = refuses(plan.on, (s, depth, move, value, alpha, beta))
                if rule != NONE:
                    book.cuts[rule, depth] += 1
                    continue
                do(s, depth, move)
                if plan.table == NONE or not recall(s, book, depth + 1):
                    book.path[depth] = move
                    depth, move = depth + 1, NONE
                    book.alpha[depth], book.beta[depth] = alpha, beta
                    continue
                book.cuts[plan.table, depth] += 1

            undo(s, depth, move)
            back_up(s, book, depth, plan.ties)
            if depth == 0:
                return depth, move, leaves, 1, allowance, 0

    return search


class Minimax(Search):
    tree: Game
    book: Book
    plan: Plan
    place: Place

    def __init__(self, strategy: Strategy, problem: Problem, instance: Instance, claim: Claim):
        super().__init__(strategy, problem, instance, claim)
        game, levels = self.tree, self.height + 2
        table = game.switches.index(TABLE) if TABLE.name in self.on else NONE
        exact = not any(rule.name in self.on for rule in game.rules)
        size = 0 if table == NONE else game.positions
        self.kernel = engine(game)
        self.plan = Plan(self.bits, int(claim in ("all", "count")), table, exact)
        self.place = Place()
        self.book = Book(
            path=zeros(levels),
            nodes=zeros(levels),
            cuts=zeros(len(game.switches), levels),
            value=zeros(levels),
            alpha=np.full(levels, -INFINITY, np.int64),
            beta=np.full(levels, INFINITY, np.int64),
            lower=np.full(size, -INFINITY, np.int64),
            upper=np.full(size, INFINITY, np.int64),
        )
        self.values: dict[int, int] = {}

    def advance(self, nodes: int) -> None:
        super().advance(nodes)
        if self.place.back_at_root:
            self.values[self.place.move] = int(self.book.value[1])

    def answer(self, forks: Sequence[Self] = ()) -> Answer:
        answer, best = self.effort(forks), int(self.book.value[0])
        moves = [move for move, value in self.values.items() if value == best]
        answer.solutions = Solutions.of(moves if self.claim == "all" else moves[:1])
        answer.count = len(moves) if self.plan.ties else None
        if moves or self.finished:
            answer.value, answer.exists = None if self.claim == "exists" else best, bool(moves)
        answer.note = f"{self.place.leaves:,} leaves"
        return answer
