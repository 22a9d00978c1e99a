"""0/1 knapsack on the subset tree (Horowitz and Sahni, 1974).

Choice 1 takes an item, and 0 leaves it.
"""

from typing import NamedTuple

import numpy as np

from .backtracker import INFINITY, Backtracker, Ordering, ladder, rule
from .memory import meet, memory, was_tie
from .primitives import Array, ints, natural, sums_from, zeros
from .subsets import SUBSET_TREE, TAKE, note_choice


class State(NamedTuple):
    """n items, of which those from `depth` on are undecided; weights[i] and values[i], in the
    order of the search; items[i], the index in the instance; value[depth] in the bag;
    room[depth] left in it; rest[depth], the value of all undecided items; chosen[:size[depth]],
    the items taken; spare, the room that a solution may leave; the rest serves single rules."""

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
    sums: Array
    bonus: int
    slope: Array
    met: Array


HEAVY, LIGHTEST, RICHEST, BY_WEIGHT, BY_VALUE = range(5)
"""The rows of `sums`."""


density = Ordering("density", "Decide the items with the most value for their weight first.")


def densest_first(weights: Array, values: Array) -> Array:
    """Floats tell the quotients of small numbers apart, and 100 bits after the point any others."""
    small = int(weights.max(initial=0)) * int(values.max(initial=0)) < 1 << 51
    divisors = np.maximum(weights, 1)
    quotients = -values / divisors if small else -(values.astype(object) << 100) // divisors
    return np.lexsort((quotients, weights > 0))


def running_sums(weights: Array, values: Array) -> Array:
    """Entry i of each row is the sum of the first i numbers of a list."""
    sums = zeros(5, len(weights) + 1)
    sums[HEAVY, 1:] = weights
    sums[LIGHTEST, :0:-1] = np.minimum.accumulate(weights[::-1])
    sums[RICHEST, :0:-1] = np.maximum.accumulate(values[::-1])
    sums[BY_WEIGHT, 1:] = np.sort(weights)
    sums[BY_VALUE, :0:-1] = np.sort(values)
    return sums.cumsum(axis=1)


def ceiling(weights: Array, values: Array) -> tuple[int, Array]:
    """A bonus and slopes such that no item from i on is worth over bonus + slope[i] * weight.

    Any bonus would do. This one puts the lightest and the heaviest item on one line.
    """
    bonus = 0
    if len(weights):
        ends = [weights.argmin(), weights.argmax()]
        (light, heavy), (low, high) = weights[ends].tolist(), values[ends].tolist()
        bonus = max(-high, min(low, (low * heavy - high * light) // max(heavy - light, 1)))
    slopes = np.maximum(values - bonus, 0) / np.maximum(weights, 1)
    return bonus, np.maximum.accumulate(slopes[::-1])[::-1].copy()


def start(weights: list[int], values: list[int], capacity: int, on: frozenset[str]) -> State:
    n, heft, worth = len(weights), ints(weights), ints(values)
    items = densest_first(heft, worth) if density.name in on else np.arange(n)
    heft, worth = heft[items], worth[items]
    bonus, slope = ceiling(heft, worth)
    return State(
        n=n,
        weights=heft,
        values=worth,
        items=items,
        value=zeros(n + 1),
        room=np.full(n + 1, capacity),
        rest=sums_from(worth),
        chosen=zeros(n),
        size=zeros(n + 1),
        spare=0 if "exact" in on else INFINITY,
        sums=running_sums(heft, worth),
        bonus=bonus,
        slope=slope,
        met=memory(n if dominated.name in on else 0),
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


def how_many(sums: Array, first: int, amount: int) -> int:
    """How many numbers from the first on add up to the amount at most, given their running sums."""
    last, limit, stride = first, sums[first] + amount, 1
    while last + stride < len(sums) and sums[natural(last + stride)] <= limit:
        last, stride = last + stride, 2 * stride
    while stride > 1:
        stride >>= 1
        if last + stride < len(sums) and sums[natural(last + stride)] <= limit:
            last += stride
    return last - first


@rule(needs=["density"])
def fractional(s: State, depth: int, target: int) -> bool:
    """Even the densest items, and a fraction of the next, would not reach the target."""
    item = natural(depth + how_many(s.sums[HEAVY], depth, s.room[depth]))
    room = s.room[depth] - (s.sums[HEAVY, item] - s.sums[HEAVY, depth])
    lacking = target - s.value[depth] - (s.rest[depth] - s.rest[item])
    if item == s.n:
        return bool(lacking > 0)
    # These products could overflow as ints. Rounding never turns >= into <.
    return bool(float(room) * s.values[item] < float(lacking) * s.weights[item])


@rule(needs=["density"])
def cardinality(s: State, depth: int, target: int) -> bool:
    """Only so many more items fit, so many are needed, and no number between will do.

    Each is worth at most a bonus and so much for its weight. That is tight where values follow
    weights, which is where the fractional bound is weak (Martello and Toth, 1997).
    """
    lacking, room = target - s.value[depth], s.room[depth]
    if lacking <= 0 or depth == s.n or s.weights[depth] == 0:
        return False
    most = how_many(s.sums[LIGHTEST], depth, room)
    fewest = 1 + how_many(s.sums[RICHEST], depth, lacking - 1)
    if s.sums[BY_VALUE, most] < lacking or fewest > most or s.sums[BY_WEIGHT, fewest] > room:
        return True
    bonuses = max(s.bonus * most, s.bonus * fewest)
    return bool(s.slope[depth] * room * (1 + 1e-14) < lacking - bonuses)


@rule("optima")
def dominated(s: State, depth: int, target: int) -> bool:
    """Another choice among the same items left the same room, and more value in the bag."""
    return meet(s.met, depth, s.room[depth], s.value[depth]) < 0


@rule("one", needs=["dominated"])
def tied(s: State, depth: int, target: int) -> bool:
    """Another choice among the same items left the same room, and as much value in the bag."""
    return was_tie(s.met)


backtracker = Backtracker(
    start=start,
    do=do,
    accepts=lambda s, depth: 0 <= s.room[depth] <= s.spare,
    value=lambda s, depth: s.value[depth],
    rules=[capacity, remaining, fractional, cardinality, dominated, tied],
    orderings=[density],
    **SUBSET_TREE,
)

strategies = ladder(
    backtracker,
    ("brute", [], 25),
    ("capacity", ["capacity"], 26),
    ("remaining", ["remaining"], 32),
    ("fractional", ["density", "fractional"], 100),
    ("cardinality", ["cardinality"], 1000),
    ("dominated", ["dominated", "tied"], None),
)
