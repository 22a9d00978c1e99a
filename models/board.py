"""Board permutation. A net passes over a gap if it has a board on either side."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from .building import Variables, within_reach

if TYPE_CHECKING:
    from . import cpsat, pyconstraint


def by_slot(slots: Sequence[int]) -> tuple[int, ...]:
    """Decodes the slot of each board as the board in each slot."""
    return tuple(sorted(range(len(slots)), key=slots.__getitem__))


def cp_sat(model: cpsat.Model, n: int, nets: list[list[int]], variant: str = "") -> Variables:
    """A 0/1 variable for each gap and board, set if the board is to the right of the gap."""
    within_reach(n * sum(map(len, nets)), "literals")
    right = [[model.new_bool_var("") for _ in range(n)] for _ in range(n - 1)]
    for gap, flags in enumerate(right):
        model.add(sum(flags) == n - 1 - gap)
    for earlier, later in pairwise(right):
        for board in range(n):
            model.add_implication(later[board], earlier[board])

    wires = [net for net in nets if len(net) > 1]
    over = [[model.new_bool_var("") for _ in wires] for _ in right]
    for flags, crossings in zip(right, over, strict=True):
        for net, crosses in zip(wires, crossings, strict=True):
            model.add_bool_or([~crosses, *(flags[board] for board in net)])
            model.add_bool_or([~crosses, *(~flags[board] for board in net)])
            for a, b in pairwise([*net, net[0]]):
                model.add_bool_or(crosses, ~flags[a], flags[b])

    lines = zip(*over, strict=True) if variant == "longest-net" else over
    worst = model.new_int_var(0, max(n, len(wires)), "worst")
    model.add_max_equality(worst, [0, *map(sum, lines)])
    model.minimize(worst)
    model.one_to_one()
    return [sum(flags[board] for flags in right) for board in range(n)], by_slot


def python_constraint(
    model: pyconstraint.Model, n: int, nets: list[list[int]], variant: str = ""
) -> Variables:
    """A variable for each board, whose value is its slot."""
    wires = [net for net in nets if net]

    def worst(*slots: int) -> int:
        change, longest = [0] * n, 0
        for net in wires:
            used = sorted([slots[board] for board in net])
            change[used[0]] += 1
            change[used[-1]] -= 1
            longest = max(longest, used[-1] - used[0])
        return longest if variant == "longest-net" else max(accumulate(change))

    boards = range(n)
    model.addVariables(boards, range(n))
    model.addAllDifferent(boards)
    model.minimize(worst, boards)
    model.one_to_one()
    return boards, by_slot
