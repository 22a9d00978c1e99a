"""Loading files: the course layouts for one ship or two, kplib's subset sums, and tables."""

from .. import limits
from ..problem import Case
from . import items
from .drafts import Number, draft, measuring
from .rows import Rows, amounts, lines_of, read_layout
from .tables import Table

SECOND = "secondcapacity|capacity2"


@measuring
def read(text: str, name: str) -> list[Case]:
    if table := Table.find(text, limits.ITEMS + 2, items.WEIGHT):
        capacity, second = items.settings(table, items.CAPACITY, SECOND)
        fields = {"weights": items.weights(table), "capacity": capacity, "second_capacity": second}
        return [draft(name, table.line, fields, table.labels())]
    return read_layout(text, name, plain)


def plain(rows: Rows, name: str) -> Case:
    """`n capacity [second]`, then the weights, or a `weight weight` row for each crate."""
    start, apart = rows.next_line, len(rows.ahead) == 1
    n, capacities = items.head(rows, 2)
    # Taken for weights, the pairs of a file that is cut in half would add up to the right count.
    if len(rows.ahead) == 2 and rows.ahead[0] == rows.ahead[1] and (apart or n != 2):
        weights = [twice(rows, crate, n) for crate in range(n)]
    else:
        weights = rows.run(n, "weights", amounts)
    ships = dict(zip(("capacity", "second_capacity"), capacities, strict=False))
    return draft(name, start, {"weights": weights, **ships})


def twice(rows: Rows, crate: int, n: int) -> Number:
    value, weight = items.pair(rows, crate, n)
    if value != weight:
        raise rows.fault("two numbers on a line are a value and a weight, which must be equal")
    return weight


def write(weights: list[int], capacity: int, second_capacity: int | None = None) -> str:
    head = [len(weights), capacity] + ([] if second_capacity is None else [second_capacity])
    return lines_of((head, weights))
