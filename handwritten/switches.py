"""Joins a tree's rules and orderings into the functions that an engine calls.

Bit i of `on` says whether `tree.switches[i]` is on. The bits are tested as the search runs, so
one compiled engine serves every strategy over a tree.
"""

from typing import Any

from .backtracker import NONE, Function, Ordering, Tree
from .jit import inline


def bits(tree: Tree, on: frozenset[str]) -> int:
    return sum(1 << index for index, switch in enumerate(tree.switches) if switch.name in on)


def first_rule(tree: Tree, arity: int) -> Function:
    """fired(on, arguments): the index of the first rule of this form that cuts, or NONE."""

    def link(index: int, cuts: Function, later: Function) -> Function:
        @inline
        def fired(on: int, arguments: tuple[Any, ...]) -> Any:
            if on >> index & 1 and cuts(*arguments):
                return index
            return later(on, arguments)

        return fired

    chain = inline(lambda on, arguments: NONE)
    for index, rule in reversed(list(enumerate(tree.rules))):
        if rule.arity == arity:
            chain = link(index, rule.cuts, chain)
    return chain


def chooser(tree: Tree) -> Function:
    """choose(on, s, depth, last): the next choice, by the last key ordering that is on."""

    def link(index: int, in_order: Function, earlier: Function) -> Function:
        @inline
        def choose(on: int, s: Any, depth: int, last: int) -> Any:
            if on >> index & 1:
                return in_order(s, depth, last)
            return earlier(on, s, depth, last)

        return choose

    next_choice = tree.next_choice
    chain = inline(lambda on, s, depth, last: next_choice(s, depth, last))
    for index, switch in enumerate(tree.switches):
        if isinstance(switch, Ordering) and switch.key:
            chain = link(index, sorted_by(switch.key, next_choice), chain)
    return chain


def sorted_by(key: Function, next_choice: Function) -> Function:
    """The same choices by ascending key. Ties keep their order."""

    def in_order(s: Any, depth: int, last: int) -> int:
        chosen, least, past_last = NONE, 0.0, False
        floor = 0.0 if last == NONE else float(key(s, depth, last))
        choice = next_choice(s, depth, NONE)
        while choice != NONE:
            rank = float(key(s, depth, choice))
            untried = last == NONE or rank > floor or (rank == floor and past_last)
            if untried and (chosen == NONE or rank < least):
                chosen, least = choice, rank
            past_last = past_last or choice == last
            choice = next_choice(s, depth, choice)
        return chosen

    return in_order
