"""A table of the nodes that a search has met, for rules that cut a node no better than one of them.

Two nodes with the same depth and key must have the same choices below them. The table forgets: a
newcomer takes the row of whatever was there, which may cost a cut and is never wrong.
"""

import numpy as np

from .primitives import Array, natural

DEPTH, KEY, MERIT = range(3)
"""The columns of a row."""

ROWS, VISITS, LEAD = range(3)
"""The columns of row 0, which is about the table itself."""

FEWEST_ROWS, MOST_ROWS = 1 << 8, 1 << 20


def memory(levels: int) -> Array:
    """Room for the nodes of a binary tree this high, within reason."""
    rows = min(1 << levels, MOST_ROWS)
    table = np.empty((1 + rows, 3), np.int64)
    table[: 1 + FEWEST_ROWS] = 0
    table[0, ROWS] = min(rows, FEWEST_ROWS)
    return table


def grow(table: Array) -> None:
    """Double the rows in use. Starting with few spares a short search the time to clear them."""
    rows = table[0, ROWS]
    for row in range(1, 1 + rows):
        for column in range(3):
            table[rows + row, column] = table[row, column]
    table[0, ROWS] = 2 * rows


def meet(table: Array, depth: int, key: int, merit: int) -> int:
    """Note a node, and return its lead in merit over the best one like it, or 1 if none is."""
    table[0, VISITS] += 1
    if table[0, ROWS] < min(table[0, VISITS], len(table) - 1):
        grow(table)
    mixed = key % 2_147_483_647 * 1_103_515_245 + depth * 2_654_435_761
    row = table[natural(1 + ((mixed ^ mixed >> 24) & (table[0, ROWS] - 1)))]
    table[0, LEAD] = merit - row[MERIT] if row[DEPTH] == depth and row[KEY] == key else 1
    if table[0, LEAD] > 0:
        row[DEPTH], row[KEY], row[MERIT] = depth, key, merit
    return int(table[0, LEAD])


def was_tie(table: Array) -> bool:
    """Whether the node met last was just as good as one like it."""
    return bool(table[0, LEAD] == 0)
