"""Knapsack files: Pisinger's two layouts, kplib, Jooken's, and tables of items."""

import re

from .. import limits
from ..problem import Case
from . import items
from .drafts import Fault, Number, draft, from_one, measuring, number, whole, within
from .rows import Rows, read_layout, rows_in
from .tables import Table

VALUE = "value|profit|v|p|val|price|worth|benefit|utility"
BLOCK = re.compile(r'^[ "]*n[ \t,;]+\d+\W+c[ \t,;]+\d', re.MULTILINE | re.IGNORECASE)


@measuring
def read(text: str, name: str) -> list[Case]:
    if BLOCK.search(text, endpos=2000):
        return blocks(text)
    if table := Table.find(text, limits.ITEMS + 1, items.WEIGHT, VALUE):
        [capacity] = items.settings(table, items.CAPACITY)
        fields = {"weights": items.weights(table), "values": table.amounts(VALUE)}
        return [draft(name, table.line, fields | {"capacity": capacity}, table.labels())]
    return read_layout(text, name, plain, indexed)


def bag(pairs: list[list[Number]], capacity: Number) -> dict[str, object]:
    values, weights = [value for value, _ in pairs], [weight for _, weight in pairs]
    return {"weights": weights, "values": values, "capacity": capacity}


def plain(rows: Rows, name: str) -> Case:
    """`n capacity` and a `value weight` row for each item, then perhaps the optimum's flags."""
    start = rows.next_line
    n, [capacity] = items.head(rows, 1)
    pairs = [items.pair(rows, item, n) for item in range(n)]
    if len(rows.ahead) > 2:
        rows.flags("the solution after the items", n)
    return draft(name, start, bag(pairs, capacity))


def indexed_items(rows: Rows, n: int, width: int) -> tuple[list[str], list[list[Number]]]:
    """Rows that start `index value weight`: the labels and the pairs."""
    first = int(rows.ahead[:1] != ["0"])
    pairs: list[list[Number]] = []
    for item in range(n):
        index, *numbers = rows.take(f"item {item + 1:,} of {n:,}", width)
        whole(rows.line, "this item's index", index, item + first, item + first)
        value, weight, *_ = (whole(rows.line, "a number", word, limits.NUMBER) for word in numbers)
        pairs.append([value, weight])
    return from_one(n) if first else [], pairs


def indexed(rows: Rows, name: str) -> Case:
    """`n`, an `index value weight` row for each item, and the capacity."""
    start = rows.next_line
    n = rows.count("items", limits.ITEMS, 1)
    labels, pairs = indexed_items(rows, n, 3)
    [word] = rows.take("the capacity", 1)
    return draft(
        name, start, bag(pairs, items.capacity(rows.line, number(rows.line, word))), labels
    )


def blocks(text: str) -> list[Case]:
    """Pisinger's CSV: a name, `n`, `c`, `z`, `time`, `index,value,weight,x` rows and dashes."""
    rows = Rows(rows_in(text))
    cases: list[Case] = []
    while rows.ahead:
        within(rows.next_line, "the number of instances", len(cases) + 1, limits.CASES)
        name, start = " ".join(rows.take("the name of an instance")), rows.line
        while not cases and rows.ahead and rows.ahead[0].lower() != "n":
            name = " ".join(rows.take("the name of an instance"))  # The last was a title.
        head = {}
        while rows.ahead and rows.ahead[0].lower() in ("n", "c", "z", "time"):
            key, word = rows.take("a letter and its number", 2)
            head[key.lower()] = word
        if not {"n", "c"} <= head.keys():
            raise Fault(start, "expected an instance's name, then the lines 'n' and 'c'")
        n = rows.count("items", limits.ITEMS, word=head["n"])
        capacity = items.capacity(rows.line, number(rows.line, head["c"]))
        labels, pairs = indexed_items(rows, n, 4)
        if rows.ahead and rows.take("the dashes")[0].strip("-"):
            raise rows.fault(f"expected dashes after the {n:,} items of {name}")
        cases.append(draft(name, start, bag(pairs, capacity), labels))
    return cases


def write(weights: list[int], values: list[int], capacity: int) -> str:
    items = "".join(f"{value} {weight}\n" for value, weight in zip(values, weights, strict=True))
    return f"{len(weights)} {capacity}\n{items}"
