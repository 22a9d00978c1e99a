"""Paths through a maze."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, pairwise
from typing import TYPE_CHECKING

from .building import Variables, within_reach

if TYPE_CHECKING:
    from . import cpsat, pyconstraint

Cell = tuple[int, int]
Grid = list[list[int]]


def moves_of(grid: Grid, variant: str) -> dict[Cell, list[Cell]]:
    """For each open cell, the open cells that are one move away."""
    steps = [(0, 1), (1, 0)] if variant == "right-down" else [(0, 1), (1, 0), (0, -1), (-1, 0)]
    within_reach(sum(row.count(0) for row in grid) * (len(steps) + 1), "moves")
    free = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    return {
        (r, c): [cell for down, right in steps if (cell := (r + down, c + right)) in free]
        for r, c in sorted(free)
    }


def apart(a: Cell, b: Cell) -> int:
    """The moves from one cell to another if there were no walls."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def cp_sat(
    model: cpsat.Model, grid: Grid, start: list[int], goal: list[int], variant: str = ""
) -> Variables:
    """A 0/1 variable for each move. With a jump from the goal to the start, they form a circuit."""
    moves, first, last = moves_of(grid, variant), (start[0], start[1]), (goal[0], goal[1])
    arcs = [(a, b) for a in moves for b in moves[a] if a != last != first != b]
    made = [model.new_bool_var("") for _ in arcs]
    if first not in moves or last not in moves:
        model.add(False)
    elif first != last:
        node = {cell: index for index, cell in enumerate(moves)}
        skips = [(cell, cell) for cell in moves if cell not in (first, last)]
        flags = [*made, *(model.new_bool_var("") for _ in skips), model.new_constant(1)]
        circuit = zip([*arcs, *skips, (last, first)], flags, strict=True)
        model.add_circuit([(node[a], node[b], flag) for (a, b), flag in circuit])
    if variant == "shortest":
        # Each move is a step nearer the goal or a step further, which a later move must undo.
        # Counting only the latter lets a bound on the length rule out moves at once.
        away = compress(made, [apart(b, last) > apart(a, last) for a, b in arcs])
        model.minimize(apart(first, last) + 2 * sum(away))
        model.use_lp()
    model.one_to_one()

    def path(flags: Sequence[int]) -> tuple[Cell, ...]:
        after, cells = dict(compress(arcs, flags)), [first]
        while cells[-1] != last:
            cells.append(after[cells[-1]])
        return tuple(cells)

    return made, path


def python_constraint(
    model: pyconstraint.Model, grid: Grid, start: list[int], goal: list[int], variant: str = ""
) -> Variables:
    """A variable for each moment, whose value is a cell. After the goal, the walker stays put."""
    moves, first, last = moves_of(grid, variant), (start[0], start[1]), (goal[0], goal[1])
    onward = moves | {last: [last]}
    moments = range(max(1, len(moves)))
    within_reach(len(moves) ** 2 // 2, "values in its domains")

    def repeats_none(*walk: Cell | None) -> bool:
        cells = [cell for cell in walk if cell and cell != last]
        return len(set(cells)) == len(cells)

    cells = {first} & moves.keys()
    for moment in moments:
        model.addVariable(moment, sorted(cells))
        cells = {after for cell in cells for after in onward[cell]}
    model.addConstraint(lambda cell: cell == last, moments[-1:])
    model.addPartialConstraint(repeats_none, moments)
    for pair in pairwise(moments):
        model.addConstraint(lambda a, b: b in onward[a], pair)
    if variant == "shortest":
        model.minimize(lambda *walk: walk.index(last), moments)
    model.in_order()
    model.one_to_one()
    return moments, lambda walk: walk[: walk.index(last) + 1]
