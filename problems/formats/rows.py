"""Plain text as rows of words. The shape of the rows tells one layout from another."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, dropwhile
from typing import TypeVar

from .. import limits
from ..problem import Case
from .drafts import NOT_A_VALUE, NUMBER, Fault, Number, number, numbered, whole, within

T = TypeVar("T")
Row = tuple[int, list[str]]
"""A line's number and its words."""

MOST_WORDS = max(limits.CITIES, limits.POINTS) ** 2
MARKS = re.compile(r'[,;"]')
TWO_KINDS_OF_GAP = re.compile(r";|\d,?\s+[-\d]")
COMMA_BESIDE_GAP = re.compile(r",(?!\d)")


def words_in(line: str) -> list[str]:
    """Split at blanks, commas or semicolons. An empty cell between others is an empty word."""
    if not MARKS.search(line):
        return line.split(None, MOST_WORDS)
    line = line.replace('"', "").rstrip(",; \t\n")
    # Beside another separator, a comma between digits is part of a number, so it stays.
    line = (
        COMMA_BESIDE_GAP.sub(";", line) if TWO_KINDS_OF_GAP.search(line) else line.replace(",", ";")
    )
    return re.split(r"\s*;\s*|\s+", line.strip(), maxsplit=MOST_WORDS) if line else []


def lines_in(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, with their numbers. The text is read only as far as asked."""
    line, position = 1, 0
    for match in re.finditer(".+", text):
        line, position = line + text.count("\n", position, match.start()), match.end()
        yield line, match[0]


def rows_in(text: str) -> Iterator[Row]:
    """The rows that are neither blank nor comments."""
    for line, content in lines_in(text):
        words = words_in(content)
        if words and (not words[0].startswith(("#", "%", "//")) or NOT_A_VALUE.match(words[0])):
            if len(words) > MOST_WORDS:
                raise Fault(line, f"a line may hold {MOST_WORDS:,} numbers at most")
            yield line, words


def is_title(row: Row) -> bool:
    """Whether a row starts with a word and is at least half words, so is no damaged data."""
    words = row[1]
    if not re.match(r"\W*[^\W\d]{2}", words[0]) or NOT_A_VALUE.fullmatch(words[0]):
        return False
    return 2 * sum(bool(NUMBER.fullmatch(word)) for word in words) <= len(words)


def amounts(line: int, words: list[str], low: int = 0) -> list[Number]:
    """Weights, values or distances."""
    if all(map(str.isdecimal, words)) and max(map(len, words), default=0) <= 12:
        return list(map(int, words))
    return [within(line, "a number", number(line, word), low=low) for word in words]


def lines_of(rows: Iterable[Iterable[object]]) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


class Rows:
    """Rows to be taken in order."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rest = iter(rows)
        self.taken, self.line = 0, 1
        self.next_line, self.ahead = next(self.rest, (1, []))

    @classmethod
    def below_title(cls, text: str) -> "Rows":
        return cls(dropwhile(is_title, rows_in(text)))

    def fault(self, cause: str) -> Fault:
        return Fault(self.line, cause)

    def take(self, what: str, *widths: int) -> list[str]:
        """The next row, which has one of these widths if any are given."""
        if not self.ahead:
            raise self.fault(f"the file ends before {what}")
        words, self.line, self.taken = self.ahead, self.next_line, self.taken + 1
        self.next_line, self.ahead = next(self.rest, (self.line, []))
        if widths and len(words) not in widths:
            wanted = " or ".join(map(str, widths))
            raise self.fault(
                f"expected {what}, but the line has {len(words)} entries, not {wanted}"
            )
        return words

    def count(self, what: str, high: int, low: int = 0, word: str | None = None) -> int:
        """The number of something: this word of the last row, or else the whole next row."""
        what = f"the number of {what}"
        [word] = self.take(what, 1) if word is None else [word]
        return whole(self.line, what, word, high, low)

    def run(self, count: int, what: str, parse: Callable[[int, list[str]], list[T]]) -> list[T]:
        """`count` numbers, on however many rows."""
        found: list[T] = []
        while len(found) < count:
            if not self.ahead:
                raise self.fault(f"the file ends after {len(found):,} of {count:,} {what}")
            words = self.take(what)
            if len(found) + len(words) > count:
                raise self.fault(f"there are more than the {count:,} {what} announced")
            found += parse(self.line, words)
        return found

    def flags(self, what: str, width: int | None = None) -> list[int]:
        """A row of zeros and ones, with or without gaps between them."""
        words = self.take(what)
        cells = list(words[0]) if len(words) == 1 else words
        if width is not None and len(cells) != width:
            raise self.fault(f"{what} has {len(cells):,} entries, not {width:,}")
        if {"0", "1"}.issuperset(cells):
            return list(map(int, cells))
        return [whole(self.line, f"each entry of {what}", cell, 1) for cell in cells]

    def remaining(self) -> Iterator[Row]:
        return chain([(self.next_line, self.ahead)] if self.ahead else [], self.rest)

    def end(self) -> None:
        if self.ahead:
            raise Fault(self.next_line, "there is more than was announced: check the counts")


Layout = Callable[[Rows, str], Case]
"""Takes one case from the rows, and gives it the name."""


def read_layout(text: str, name: str, layout: Layout, *others: Layout) -> list[Case]:
    """The one way to read all of a text: by a layout, after a count of cases, or by another."""

    def single(layout: Layout, rows: Rows) -> list[Case]:
        return [layout(rows, name)]

    def counted(rows: Rows) -> list[Case]:
        count = rows.count("cases", limits.CASES, 1)
        return numbered([layout(rows, name) for _ in range(count)])

    readings, faults = [], []
    ways: list[Callable[[Rows], list[Case]]] = [partial(single, layout), counted]
    ways += [partial(single, other) for other in others]
    for way in ways:
        rows = Rows.below_title(text)
        start = rows.next_line
        try:
            cases = way(rows)
            rows.end()
            readings.append(cases)
        except Fault as fault:
            # The usual layout is the one to blame unless another got well beyond it.
            faults.append((rows.taken - (way is not ways[0]), fault))
    if not readings:
        raise max(faults, key=lambda attempt: attempt[0])[1]
    if len(readings) > 1:
        raise Fault(
            start,
            "ambiguous: this number may be a size or a count of cases; "
            "put the sizes of one instance together on the first line, or use JSON",
        )
    return readings[0]
