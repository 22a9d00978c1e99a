"""What lists of items have in common, whether or not the items have values."""

import re

from .. import limits
from .drafts import Fault, Number, number, within
from .rows import Rows, amounts
from .tables import Table, means

WEIGHT = "weight|w|wt|size|mass"
CAPACITY = "capacity|maxweight|weightlimit|capacity1|firstcapacity"
QUANTITY = "quantity|qty|count|copies|pieces"


def capacity(line: int, value: Number) -> Number:
    return within(line, "a capacity", value, limits.TOTAL)


def head(rows: Rows, most: int) -> tuple[int, list[Number]]:
    """The number of items and up to `most` capacities, on its line or the next."""
    first, *words = rows.take("the number of items and the capacity", *range(1, most + 2))
    n = rows.count("items", limits.ITEMS, word=first)
    words = words or rows.take("the capacity", *range(1, most + 1))
    return n, [capacity(rows.line, number(rows.line, word)) for word in words]


def pair(rows: Rows, item: int, n: int) -> list[Number]:
    words = rows.take(f"the value and weight of item {item + 1:,} of {n:,}", 2)
    return amounts(rows.line, words)


def settings(table: Table, *patterns: str) -> list[Number | None]:
    """Capacities: each in a column, or beside its name in a row. Such rows leave the table."""
    notes = [(line, [*re.split(" ?[:=] ?", row[0]), *row[1:]]) for line, row in table.notes]
    found: list[Number | None] = []
    for pattern in patterns:
        named = {line: row for line, row in notes + table.rows if means(row[0], pattern)}
        table.rows = [row for row in table.rows if row[0] not in named]
        column = [(line, cell) for line, cell in table.cells(pattern) if cell]
        beside = [(line, cell) for line, row in named.items() for cell in row[1:] if cell]
        if len(beside) > 1 or 1 < len(column) < len(table.rows):
            line = (beside[1:] or column[1:])[0][0]
            raise Fault(line, "ambiguous: give the capacity once, or in every row of its column")
        cells = column + beside
        values = [capacity(line, table.number(line, cell)) for line, cell in cells]
        for (line, cell), value in zip(cells, values, strict=True):
            if value != values[0]:
                raise Fault(line, f"the capacity is given as both {cells[0][1]} and {cell}")
        found.append(values[0] if values else None)
    if found[0] is None:
        raise Fault(table.line, "there is no capacity: add a column or a row named 'capacity'")
    return found


def weights(table: Table) -> list[Number]:
    for line, cell in table.cells(QUANTITY):
        if table.number(line, cell) != 1:
            raise Fault(line, f"a quantity of {cell}: give each item a row of its own")
    return table.amounts(WEIGHT)
