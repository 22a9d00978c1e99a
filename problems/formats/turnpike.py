"""Turnpike files: the distances with or without a count, or all the signed differences."""

import re
from collections import Counter
from math import comb, isqrt

from .. import limits
from ..problem import Case
from .drafts import Fault, Number, draft, measuring
from .rows import Rows, amounts, is_title, rows_in


@measuring
def read(text: str, name: str) -> list[Case]:
    refuse_columns(text)
    rows = Rows.below_title(text)
    start, alone = rows.next_line, len(rows.ahead) == 1
    numbers: list[Number] = []
    widest = 0
    while rows.ahead or not numbers:
        words = rows.take("the distances")
        widest = max(widest, len(words))
        numbers += amounts(rows.line, words, low=-limits.NUMBER)
        if len(numbers) > limits.POINTS**2:
            raise rows.fault(f"there may be {limits.POINTS:,} points at most")
    first, rest = numbers[0], len(numbers) - 1
    if min(numbers) < 0:
        numbers = positive_half(rows, numbers)
    elif is_pairs(rest) and (first == rest or (first > 1 and first * (first - 1) == 2 * rest)):
        numbers = numbers[1:]  # With the count, they would be too many for any number of points.
    elif alone and widest > 1:
        raise rows.fault(f"line {start} announces {first}, but {rest:,} distances follow")
    elif alone and is_pairs(first) and first > rest:
        raise Fault(
            start,
            f"ambiguous: {first} may be a distance, or the count of a list that is cut short; "
            "put the number of distances above it",
        )
    return [draft(name, start, {"distances": numbers})]


def is_pairs(count: Number) -> bool:
    """Whether some number of points has this many distances."""
    return isinstance(count, int) and count == comb((1 + isqrt(1 + 8 * count)) // 2, 2)


def positive_half(rows: Rows, differences: list[Number]) -> list[Number]:
    """The distances among the n² differences of n points."""
    counts = Counter(differences)
    if counts[0] ** 2 != len(differences):
        raise rows.fault(
            f"{len(differences):,} signed differences have {counts[0]} zeros, "
            "but n points have n * n with n zeros"
        )
    for difference, count in counts.items():
        if count != counts[-difference]:
            raise rows.fault(f"{difference} and {-difference} do not occur equally often")
    return [difference for difference in differences if difference > 0]


def refuse_columns(text: str) -> None:
    """With no count to check, other columns or decimal commas would pass for more distances."""
    rows = Rows(rows_in(text))
    title: list[str] = []
    while rows.ahead and is_title((rows.next_line, rows.ahead)):
        title = rows.take("the title")
    first = rows.take("the distances")
    if len(title) == len(first) == len(rows.ahead) > 1:
        raise rows.fault("a table of several columns: keep only the distances")
    if len(first) == 2 and rows.ahead and re.search(r"\d,\d", text):
        raise rows.fault("ambiguous: write decimals with a point, or all distances on one line")


def write(distances: list[int]) -> str:
    return f"{len(distances)}\n{' '.join(map(str, distances))}\n"
