"""0/1 knapsack on the subset tree (Horowitz and Sahni, 1974).

Choice 1 takes an item, and 0 leaves it.
"""

from typing import NamedTuple

from .backtracker import INFINITY, Backtracker, Ordering, ladder, rule
from .primitives import Array, ints, sums_from, zeros
from .subsets import SUBSET_TREE, TAKE, note_choice


class State(NamedTuple):
    """n items, of which those from `depth` on are undecided; weights[i] and values[i], in the
    order of the search; items[i], the index in the instance; value[depth] in the bag;
    room[depth] left in it; rest[depth], the value of all undecided items; chosen[:size[depth]],
    the items taken; spare, the room that a solution may leave."""

    n: int
    weights: Array
    values: Array
    items: Array
    value: Array
    room: Array
    rest: Array
    chosen: Array
    size: Array
    spare: int


density = Ordering("density", "Decide the items with the most value for their weight first.")


def start(weights: list[int], values: list[int], capacity: int, on: frozenset[str]) -> State:
    n = len(weights)
    order = list(range(n))
    if density.name in on:  # With 100 bits after the point, the quotients sort exactly.
        order.sort(key=lambda i: (weights[i] > 0, -(values[i] << 100) // max(weights[i], 1)))
    items = ints(order)
    worth = ints(values)[items]
    return State(
        n=n,
        weights=ints(weights)[items],
        values=worth,
        items=items,
        value=zeros(n + 1),
        room=ints([capacity] * (n + 1)),
        rest=sums_from(worth),
        chosen=zeros(n),
        size=zeros(n + 1),
        spare=0 if "exact" in on else INFINITY,
    )


def do(s: State, depth: int, choice: int) -> None:
    s.value[depth + 1] = s.value[depth] + choice * s.values[depth]
    s.room[depth + 1] = s.room[depth] - choice * s.weights[depth]
    note_choice(s, depth, choice)


@rule("solutions")
def capacity(s: State, depth: int, choice: int, target: int) -> bool:
    """The item does not fit."""
    return choice == TAKE and s.weights[depth] > s.room[depth]


@rule()
def remaining(s: State, depth: int, target: int) -> bool:
    """Even all the remaining items would not reach the target."""
    return bool(s.value[depth] + s.rest[depth] < target)


@rule(needs=["density"])
def fractional(s: State, depth: int, target: int) -> bool:
    """Even the densest items, and a fraction of the next, would not reach the target."""
    lacking, room = target - s.value[depth], s.room[depth]
    for item in range(depth, s.n):
        if s.weights[item] > room:
            # These products could overflow as ints. Rounding never turns >= into <.
            return bool(float(room) * s.values[item] < float(lacking) * s.weights[item])
        lacking -= s.values[item]
        room -= s.weights[item]
    return bool(lacking > 0)


backtracker = Backtracker(
    start=start,
    do=do,
    accepts=lambda s, depth: 0 <= s.room[depth] <= s.spare,
    value=lambda s, depth: s.value[depth],
    rules=[capacity, remaining, fractional],
    orderings=[density],
    **SUBSET_TREE,
)

strategies = ladder(
    backtracker,
    ("brute", [], 25),
    ("capacity", ["capacity"], 26),
    ("remaining", ["remaining"], 32),
    ("fractional", ["density", "fractional"], None),
)
