"""Travelling salesman on the permutation tree. A choice is the next city."""

from typing import NamedTuple

from . import tsp_edges
from .backtracker import NONE, Backtracker, Ordering, ladder, rule
from .primitives import Array, flags, ints, natural, zeros
from .tours import NO_ROAD, reflect, road_matrix


class State(NamedTuple):
    """n cities; distances[a, b], which is NO_ROAD (over any target) without a road and from a city
    to itself; symmetric; tour[:depth + 1], from city 0 on; visited[city]; length[depth] so far;
    nearby[a], the cities in the order that they are tried from a, and rank[a, b] in that order;
    outside and cost, n numbers each, free for a rule to work in."""

    n: int
    distances: Array
    symmetric: bool
    tour: Array
    visited: Array
    length: Array
    nearby: Array
    rank: Array
    outside: Array
    cost: Array


nearest = Ordering("nearest", "Try the nearest cities first.")


def start(distances: list[list[int | None]], on: frozenset[str]) -> State:
    n = len(distances)
    matrix, symmetric = road_matrix(distances, on)
    nearby = ints((matrix * (nearest.name in on)).argsort(kind="stable"))
    visited = flags(n)
    visited[0] = True
    rank = ints(nearby.argsort())
    return State(n, matrix, symmetric, zeros(n), visited, zeros(n), nearby, rank, *zeros(2, n))


def next_city(s: State, depth: int, last: int) -> int:
    here = natural(s.tour[depth])
    for place in range(0 if last == NONE else s.rank[here, last] + 1, s.n):
        city = natural(s.nearby[here, natural(place)])
        if not s.visited[city]:
            return city
    return NONE


def do(s: State, depth: int, city: int) -> None:
    s.tour[depth + 1] = city
    s.length[depth + 1] = s.length[depth] + s.distances[s.tour[depth], city]
    s.visited[city] = True


def undo(s: State, depth: int, city: int) -> None:
    s.visited[city] = False


def round_trip(s: State, depth: int) -> int:
    return int(s.length[depth] + s.distances[s.tour[depth], 0])


@rule("solutions")
def roads(s: State, depth: int, city: int, target: int) -> bool:
    """No road leads to the city."""
    return bool(s.distances[s.tour[depth], city] == NO_ROAD)


@rule("symmetry")
def reversal(s: State, depth: int, city: int, target: int) -> bool:
    """With symmetric distances, city 1 comes before city 2; reversing gives the rest."""
    return s.symmetric and city == 2 and not s.visited[1]


@rule()
def length(s: State, depth: int, target: int) -> bool:
    """The trip is too long already."""
    return bool(s.length[depth] > target)


def list_outside(s: State) -> int:
    """Put the cities not yet visited at the start of `outside`, and return how many they are."""
    count = 0
    for city in range(s.n):
        s.outside[count] = city
        count = natural(count + (not s.visited[city]))
    return count


@rule()
def cheapest_edges(s: State, depth: int, target: int) -> bool:
    """Each city must still be left, at best by its cheapest edge to a city that is still open."""
    count, bound = list_outside(s), s.length[depth]
    s.outside[count] = s.tour[depth]
    for city in s.outside[: count + 1]:
        cheapest = s.distances[natural(city), 0]
        for other in s.outside[:count]:
            cheapest = min(cheapest, s.distances[natural(city), natural(other)])
        bound += cheapest
    return bool(bound > target)


@rule()
def spanning_tree(s: State, depth: int, target: int) -> bool:
    """The rest of the trip enters the open cities, spans them and goes home (Prim's tree)."""
    count, here = list_outside(s), natural(s.tour[depth])
    if count == 0:
        return False
    enter = home = NO_ROAD
    for place in range(count):
        city = natural(s.outside[place])
        enter, home = min(enter, s.distances[here, city]), min(home, s.distances[city, 0])
        s.cost[place] = NO_ROAD
    bound, joined = s.length[depth] + enter + home, natural(s.outside[count - 1])
    for left in range(count - 1, 0, -1):
        closest, least = 0, NO_ROAD
        for place in range(left):
            city = natural(s.outside[place])
            cost = min(s.cost[place], s.distances[joined, city], s.distances[city, joined])
            s.cost[place] = cost
            if cost < least:
                closest, least = place, cost
        bound, joined = bound + least, natural(s.outside[closest])
        s.outside[closest], s.cost[closest] = s.outside[left - 1], s.cost[left - 1]
    return bool(bound > target)


backtracker = Backtracker(
    start=start,
    height=lambda s: s.n,
    next_choice=next_city,
    do=do,
    undo=undo,
    is_complete=lambda s, depth: depth == s.n - 1,
    accepts=lambda s, depth: round_trip(s, depth) < NO_ROAD,
    value=round_trip,
    solution=lambda s, depth: s.tour,
    mirror=(reversal, lambda s, rows: reflect(rows) if s.symmetric else rows),
    rules=[roads, reversal, length, cheapest_edges, spanning_tree],
    orderings=[nearest],
    describe=lambda s, depth, city, case: f"to {case.label(city)}",
)

strategies = [
    *ladder(
        backtracker,
        ("brute", [], 11),
        ("length", ["roads", "length"], 13),
        ("cheapest-edges", ["nearest", "cheapest-edges"], 17),
        ("spanning-tree", ["reversal", "spanning-tree"], 22),
    ),
    *ladder(
        tsp_edges.backtracker,
        ("held-karp", ["reversal", "held-karp"], 40),
        ("first-tour", ["first-tour"], None),
    ),
]
