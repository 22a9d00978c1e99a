"""Container loading on the subset tree. Choice 1 puts a crate on the first ship, 0 leaves it."""

from typing import NamedTuple

from .backtracker import Backtracker, Ordering, ladder, rule
from .primitives import Array, ints, sums_from, zeros
from .subsets import SUBSET_TREE, TAKE, note_choice


class State(NamedTuple):
    """n crates, of which those from `depth` on are undecided; weights[i], in the order of the
    search; items[i], the index in the instance; capacity; least, the lightest load that is a
    solution; load[depth] on the first ship; rest[depth], the weight of all undecided crates;
    chosen[:size[depth]], the crates aboard."""

    n: int
    weights: Array
    items: Array
    capacity: int
    least: int
    load: Array
    rest: Array
    chosen: Array
    size: Array


heaviest = Ordering("heaviest", "Decide the heaviest crates first.")


def start(
    on: frozenset[str], weights: list[int], capacity: int, second_capacity: int | None = None
) -> State:
    n = len(weights)
    items = ints(sorted(range(n), key=lambda i: -weights[i] if heaviest.name in on else i))
    overflow = 0 if second_capacity is None else sum(weights) - second_capacity
    least = max(overflow, capacity if "exact" in on else 0)
    ordered = ints(weights)[items]
    return State(
        n, ordered, items, capacity, least, zeros(n + 1), sums_from(ordered), *zeros(2, n + 1)
    )


def do(s: State, depth: int, choice: int) -> None:
    s.load[depth + 1] = s.load[depth] + choice * s.weights[depth]
    note_choice(s, depth, choice)


@rule("solutions")
def capacity(s: State, depth: int, choice: int, target: int) -> bool:
    """The crate does not fit."""
    return choice == TAKE and s.load[depth] + s.weights[depth] > s.capacity


@rule()
def perfect_fill(s: State, depth: int, choice: int, target: int) -> bool:
    """A load fills the ship already, and no other can beat it."""
    return target > s.capacity


@rule()
def remaining(s: State, depth: int, target: int) -> bool:
    """Even all the remaining crates would not reach the target, or leave the second ship room."""
    return bool(s.load[depth] + s.rest[depth] < max(target, s.least))


backtracker = Backtracker(
    start=start,
    do=do,
    accepts=lambda s, depth: s.least <= s.load[depth] <= s.capacity,
    value=lambda s, depth: s.load[depth],
    rules=[capacity, perfect_fill, remaining],
    orderings=[heaviest],
    **SUBSET_TREE,
)

strategies = ladder(
    backtracker,
    ("brute", [], 25),
    ("capacity", ["capacity"], 26),
    ("remaining", ["remaining"], 28),
    ("perfect-fill", ["heaviest", "perfect-fill"], None),
)
