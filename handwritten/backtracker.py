"""What a backtracker is made of: plain functions over a state, named rules and orderings.

A state `s` is a NamedTuple of numbers and arrays. `depth` is the number of choices made so far.
A choice is an int from 0 up.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from inspect import getdoc, signature
from typing import Any, Literal, get_args

from ..problems.answer import Claim
from ..problems.errors import unknown
from ..problems.problem import Case, Instance

NONE = -1
"""Stands for no choice: before the first one, and after the last."""

INFINITY = 4 * 10**15
"""Beyond any objective, yet small enough to add up thousands of times."""

Function = Callable[..., Any]

Keeps = Literal["solutions", "improvements", "optima", "one", "symmetry"]
"""What a rule promises never to cut off.

solutions     any feasible solution
improvements  any solution that reaches the target
optima        any optimal solution
one           the last optimal solution
symmetry      the last optimal solution of a symmetry class
"""


@dataclass(frozen=True)
class Switch:
    """A part of a search that can be turned on and off by name."""

    name: str
    summary: str


@dataclass(frozen=True)
class Ordering(Switch):
    """An order in which to try choices.

    With `key(s, depth, choice)`, smaller keys go first. Without, `start` arranges the order.
    """

    key: Function | None = None


@dataclass(frozen=True)
class Rule(Switch):
    """A reason to refuse a choice. `cuts` returns True to refuse, and has one of three forms:

    cuts(s, depth, choice, target)              asked before the choice is made
    cuts(s, depth, target)                      asked after it, at the new depth
    cuts(s, depth, move, value, alpha, beta)    asked before a move in a game

    `target` is the objective that a solution must reach to be of use: the best so far when ties
    are wanted, and one better when they are not.
    """

    cuts: Function
    keeps: Keeps = "improvements"
    required: bool = False
    """The state makes sense only with this rule, so it is always on."""
    needs: Sequence[str] = ()
    """The orderings and rules without which this one is off."""

    @cached_property
    def arity(self) -> int:
        return len(signature(self.cuts).parameters)


def name_and_summary(function: Function) -> tuple[str, str]:
    name = function.__name__.strip("<>_").replace("_", "-")
    return name, " ".join((getdoc(function) or "").partition("\n\n")[0].split())


def rule(
    keeps: Keeps = "improvements", *, required: bool = False, needs: Sequence[str] = ()
) -> Callable[[Function], Rule]:
    """Turn a function into a rule of the same name, and say what it promises to keep."""
    if keeps not in get_args(Keeps):
        raise unknown("promise", str(keeps), get_args(Keeps))
    return lambda cuts: Rule(*name_and_summary(cuts), cuts, keeps, required, needs)


def ordering(key: Function) -> Ordering:
    """Turn a key function into an ordering of the same name."""
    return Ordering(*name_and_summary(key), key)


def nothing(s: Any, depth: int, choice: int) -> None:
    """The `undo` of a state that keeps a value for each depth."""


def always(s: Any, depth: int) -> bool:
    return True


def zero(s: Any, depth: int) -> int:
    return 0


def as_label(s: Any, depth: int, choice: int, case: Case) -> str:
    return case.label(choice)


@dataclass(frozen=True, kw_only=True, eq=False)
class Tree:
    """What both engines need to walk a tree."""

    start: Function
    """start(**instance): the state at the root. A parameter `on` gets the names that are on."""
    height: Function
    """height(s): at least the greatest depth, and at least the numbers in one solution."""
    next_choice: Function
    """next_choice(s, depth, last): the choice after `last`. NONE comes before and after all."""
    do: Function
    """do(s, depth, choice)"""
    undo: Function = nothing
    """undo(s, depth, choice)"""
    is_complete: Function
    """is_complete(s, depth): whether this is a leaf."""
    value: Function = zero
    """value(s, depth): the objective at a leaf."""
    rules: Sequence[Rule] = ()
    orderings: Sequence[Ordering] = ()
    describe: Function = as_label
    """describe(s, depth, choice, case): the choice in words, before it is made."""

    @property
    def switches(self) -> list[Switch]:
        return [*self.rules, *self.orderings]

    def root(self, instance: Instance, on: frozenset[str]) -> Any:
        return self.start(**instance, **({"on": on} if self.takes_switches else {}))

    @cached_property
    def takes_switches(self) -> bool:
        return "on" in signature(self.start).parameters

    def allows(self, rule: Rule, claim: Claim) -> bool:
        """Whether the rule keeps what the claim asks for."""
        return claim not in ("all", "count") or rule.keeps not in ("one", "symmetry")


@dataclass(frozen=True, kw_only=True, eq=False)
class Backtracker(Tree):
    """A depth-first search for solutions. With every optional rule off it is brute force."""

    solution: Function
    """solution(s, depth): the solution at a leaf, as a flat array of ints."""
    accepts: Function = always
    """accepts(s, depth): whether a leaf is feasible. It may rely on required rules alone."""
    ascending: bool = False
    """A solution is a set, so its numbers are to be sorted."""
    group: int = 1
    """A solution is a list of lists of this many numbers, if more than 1."""
    mirror: tuple[Rule, Function] | None = None
    """A rule that cuts just one of each pair of mirror images, and reflect(s, rows), which
    restores the others. Where the rule cuts nothing, each row must be its own reflection."""

    @property
    def mirror_name(self) -> str | None:
        return self.mirror[0].name if self.mirror else None

    def allows(self, rule: Rule, claim: Claim) -> bool:
        return super().allows(rule, claim) or rule.name == self.mirror_name


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Tree):
    """A game for two. A leaf is a position where play or look-ahead ends."""

    maximising: Function
    """maximising(s, depth): whether the player to move wants a high value."""
    position: Function = zero
    """position(s, depth): a number below `positions` that only equal positions share."""
    positions: int = 0
    """The size of the transposition table. 0 is no table."""

    @property
    def switches(self) -> list[Switch]:
        return [*self.rules, *([TABLE] if self.positions else []), *self.orderings]


TABLE = Switch("table", "Do not search a position again when what is known of it is enough.")


@dataclass(frozen=True)
class Strategy:
    """A backtracker, with some of its rules and orderings switched on."""

    name: str
    tree: Tree
    on: Sequence[str] = ()
    reach: int | None = None
    """The largest size at which it joins a comparison without being asked for."""

    def __post_init__(self) -> None:
        names = [switch.name for switch in self.tree.switches]
        for name in self.on:
            if name not in names:
                raise unknown("rule or ordering", name, names)

    def active(self, claim: Claim) -> frozenset[str]:
        """The names that are on for this claim."""
        on = set(self.on)
        for rule in self.tree.rules:
            if rule.required:
                on.add(rule.name)
            elif not (self.tree.allows(rule, claim) and on.issuperset(rule.needs)):
                on.discard(rule.name)
        return frozenset(on)

    def only(self, names: Iterable[str]) -> "Strategy":
        """With these switches, and with what they need, in place of its own."""
        on = set(names)
        for rule in reversed(self.tree.rules):
            if rule.name in on:
                on.update(rule.needs)
        return replace(self, on=tuple(sorted(on)))


def ladder(tree: Tree, *rungs: tuple[str, Sequence[str], int | None]) -> list[Strategy]:
    """Strategies from (name, further switches, reach), each with the switches of those before."""
    on: list[str] = []
    return [Strategy(name, tree, tuple(on := [*on, *more]), reach) for name, more, reach in rungs]
