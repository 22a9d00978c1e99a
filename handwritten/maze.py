"""Paths through a maze, a step at a time. A choice is a direction: right, down, left, up."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .backtracker import INFINITY, NONE, Backtracker, ladder, ordering, rule
from .primitives import Array, flags, ints, natural, zeros

DIRECTIONS = ("right", "down", "left", "up")


class State(NamedTuple):
    """Cells are numbered row by row, in a grid `width` wide with a wall added all round.
    steps[direction] leads to a neighbour; free[cell] is open and not on the path; goal;
    path[:depth + 1], the cells so far, and trail, the same as rows and columns in the instance;
    fewest[cell], the moves of the shortest route to it so far; the rest is for flooding."""

    width: int
    steps: Array
    free: Array
    goal: int
    possible: bool
    path: Array
    trail: Array
    fewest: Array
    floods: bool
    wet: Array
    queue: Array


def start(grid: list[list[int]], start: list[int], goal: list[int], on: frozenset[str]) -> State:
    width = len(grid[0]) + 2
    first, last = ((row + 1) * width + column + 1 for row, column in (start, goal))
    free = np.pad(ints(grid) == 0, 1).ravel()
    possible = bool(free[first] and free[last])
    free &= possible
    cells = int(free.sum()) + 1
    s = State(
        width=width,
        steps=ints([1, width] if "right-down" in on else [1, width, -1, -width]),
        free=free,
        goal=last,
        possible=possible,
        path=zeros(cells),
        trail=zeros(2 * cells),
        fewest=np.full(len(free), INFINITY, np.int64),
        floods="seen" not in on,
        wet=flags(len(free)),
        queue=zeros(cells),
    )
    enter(s, 0, first)
    return s


def enter(s: State, depth: int, cell: int) -> None:
    s.path[depth], s.free[cell], s.fewest[cell] = cell, False, min(s.fewest[cell], depth)
    s.trail[2 * depth], s.trail[2 * depth + 1] = cell // s.width - 1, cell % s.width - 1


def ahead(s: State, depth: int, direction: int) -> int:
    return natural(s.path[depth] + s.steps[direction])


def next_direction(s: State, depth: int, last: int) -> int:
    return last + 1 if last + 1 < len(s.steps) else NONE


def do(s: State, depth: int, direction: int) -> None:
    enter(s, depth + 1, ahead(s, depth, direction))


def undo(s: State, depth: int, direction: int) -> None:
    s.free[s.path[depth + 1]] = True


def ways_on(s: State, cell: int) -> int:
    ways = 0
    for step in s.steps:
        ways += s.free[cell + step]
    return ways


def crow_flies(s: State, cell: int) -> int:
    """The moves to the goal if there were no walls."""
    return abs(cell // s.width - s.goal // s.width) + abs(cell % s.width - s.goal % s.width)


@rule("solutions", required=True)
def blocked(s: State, depth: int, direction: int, target: int) -> bool:
    """The cell is a wall, or on the path already."""
    return not s.free[ahead(s, depth, direction)]


@rule("solutions")
def dead_end(s: State, depth: int, direction: int, target: int) -> bool:
    """The cell is not the goal, and has no way on."""
    cell = ahead(s, depth, direction)
    return cell != s.goal and ways_on(s, cell) == 0


@rule("one")
def seen(s: State, depth: int, direction: int, target: int) -> bool:
    """The search has been in this cell before, and found no way to the goal from it."""
    return bool(s.fewest[ahead(s, depth, direction)] < INFINITY)


@rule("solutions")
def reachable(s: State, depth: int, target: int) -> bool:
    """A flood from here does not reach the goal.

    In a corridor nothing has changed since the last flood, and with `seen` on, the search is a
    flood itself.
    """
    if not s.floods or (depth > 1 and ways_on(s, s.path[depth - 1]) == 0):
        return False
    s.queue[0], done, count = s.path[depth], 0, 1
    while done < count and s.queue[done] != s.goal:
        for step in s.steps:
            cell = natural(s.queue[done] + step)
            if s.free[cell] and not s.wet[cell]:
                s.wet[cell], s.queue[count] = True, cell
                count += 1
        done += 1
    for cell in s.queue[:count]:
        s.wet[cell] = False
    return done == count


@rule()
def distance(s: State, depth: int, direction: int, target: int) -> bool:
    """Even with no walls in the way, the goal is too far."""
    return depth + 1 + crow_flies(s, ahead(s, depth, direction)) > target


@rule("optima")
def best_known(s: State, depth: int, direction: int, target: int) -> bool:
    """A shorter route to the cell is known, and every part of a shortest path is shortest."""
    return bool(s.fewest[ahead(s, depth, direction)] < depth + 1)


@rule("one")
def tied(s: State, depth: int, direction: int, target: int) -> bool:
    """A route to the cell that is just as short has been tried."""
    return bool(s.fewest[ahead(s, depth, direction)] == depth + 1)


@ordering
def towards_goal(s: State, depth: int, direction: int) -> int:
    """Try first the steps that lead towards the goal."""
    return crow_flies(s, ahead(s, depth, direction))


any_path = Backtracker(
    start=start,
    height=lambda s: len(s.trail),
    next_choice=next_direction,
    do=do,
    undo=undo,
    is_complete=lambda s, depth: s.path[depth] == s.goal,
    accepts=lambda s, depth: s.possible,
    value=lambda s, depth: depth,
    solution=lambda s, depth: s.trail[: 2 * depth + 2],
    group=2,
    rules=[blocked, dead_end, seen, reachable],
    describe=lambda s, depth, direction, case: DIRECTIONS[direction],
)
shortest_path = replace(
    any_path, rules=[blocked, distance, best_known, tied], orderings=[towards_goal]
)

strategies = ladder(
    any_path,
    ("brute", [], 7),
    ("dead-end", ["dead-end"], 7),
    ("reachable", ["reachable", "seen"], None),
)
variants = {
    "shortest": ladder(
        shortest_path,
        ("brute", [], 7),
        ("distance", ["towards-goal", "distance"], 9),
        ("best-known", ["best-known", "tied"], None),
    )
}
