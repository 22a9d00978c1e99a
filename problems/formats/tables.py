"""CSV with a header, as a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterator
from functools import cached_property
from io import StringIO
from itertools import islice, pairwise
from unicodedata import normalize

from .drafts import Fault, Number, distinct, number, within
from .rows import Row

SEPARATORS = ";\t,| "
PREAMBLE = 30
"""The header is among this many rows."""

NAME = "name|label|item|city|town|place|location|crate|container|node|id|index|no"
SOURCE = "source|from|u|src|start|origin|tail|(node|vertex|city)(1|a)"
TARGET = "target|to|v|dst|dest|end|destination|head|(node|vertex|city)(2|b)"

UNIT = re.compile(r"[(\[].*|[\s_](kg|g|lbs?|t|km|m|mi|usd|eur)$")
TOTAL = re.compile(r"((grand |sub)?totals?|sum):?", re.IGNORECASE)
FRACTION = re.compile(r"-?\d*([.,])\d+")
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}")


def means(cell: str, pattern: str) -> bool:
    """Whether a heading fits, whatever its case, spacing, plural or unit."""
    key = re.sub(r"[\W_]", "", UNIT.sub("", cell[:80].lower()))
    return bool(re.fullmatch(f"(item|city)?({pattern})s?", key))


def records(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not blank, without empty cells at their ends."""
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for record in reader:
            cells = [normalize("NFC", " ".join(cell.split())) for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield reader.line_num, cells
    except csv.Error as error:
        raise Fault(reader.line_num, f"bad CSV: {error}") from None


def preamble(text: str, separator: str) -> Iterator[Row]:
    """The first rows, as far as they can be read with this separator."""
    try:
        yield from islice(records(text[: 2**17], separator), PREAMBLE)
    except Fault:
        return


class Table:
    """A header, the rows below it, and the notes above it."""

    def __init__(self, text: str, separator: str, header: Row, most: int) -> None:
        self.separator = separator
        self.line, self.header = header
        self.notes: list[Row] = []
        self.rows: list[Row] = []
        for line, cells in records(text, separator):
            if line < self.line:
                self.notes.append((line, cells))
            elif line > self.line:
                if len(self.rows) == most:
                    raise Fault(line, f"the table may have {most:,} rows at most")
                if (extra := len(self.header) - len(cells)) < 0:
                    raise Fault(line, f"{len(cells)} cells, but the header has {len(self.header)}")
                if TOTAL.fullmatch(cells[0]) or TOTAL.fullmatch(cells[-1]):
                    raise Fault(line, "this looks like a row of totals: remove it")
                self.rows.append((line, cells + [""] * extra))
        if not self.rows:
            raise Fault(self.line, "there are no rows below the header")

    @classmethod
    def find(cls, text: str, most: int, *patterns: str) -> "Table | None":
        """The table that has a column for each pattern, if the text is one."""
        headers = [
            (separator, row)
            for separator in SEPARATORS
            for row, below in pairwise([*preamble(text, separator), (0, [])])
            # Any sentence has blanks, so with blanks for a separator the shape has to fit too.
            if separator != " "
            or (len(row[1]) in (len(patterns), len(below[1])) and row[1][0] not in "#%")
            if all(any(means(cell, pattern) for cell in row[1][:100]) for pattern in patterns)
        ]
        if not headers:
            return None
        # A title may use the words too. The header has the most cells, and comes last.
        separator, header = max(
            headers, key=lambda h: (len(h[1][1]) > 1 and h[0] != " ", len(h[1][1]), h[1][0])
        )
        return cls(text, separator, header, most)

    def column(self, pattern: str) -> int | None:
        """Where several headings fit the pattern, its first word decides."""
        for wanted in pattern.split("|")[0], pattern:
            found = [index for index, cell in enumerate(self.header) if means(cell, wanted)]
            if len(found) == 1:
                return found[0]
        if found:
            both = " and ".join(repr(self.header[index]) for index in found[:2])
            raise Fault(self.line, f"ambiguous: the columns {both} mean the same; rename one")
        return None

    def cells(self, pattern: str) -> list[tuple[int, str]]:
        """A column's cells with their lines: none if there is no such column."""
        index = self.column(pattern)
        return [] if index is None else [(line, cells[index]) for line, cells in self.rows]

    def pairs(self) -> list[Row]:
        """The two ends of each edge."""
        ends = zip(self.cells(SOURCE), self.cells(TARGET), strict=True)
        return [(line, [source, target]) for (line, source), (_, target) in ends]

    def labels(self) -> list[str]:
        """What the rows are called, if they have names."""
        for cells in map(self.cells, NAME.split("|")):
            if any(cell for _, cell in cells):
                return distinct(cell or f"line {line}" for line, cell in cells)
        return []

    def amounts(self, pattern: str) -> list[Number]:
        return [within(n, "a number", self.number(n, cell)) for n, cell in self.cells(pattern)]

    def number(self, line: int, cell: str) -> Number:
        """A comma may be the decimal mark. Whether 1,234 has one, only other cells can tell."""
        if grouped := THOUSANDS.fullmatch(cell):
            usual = set() if self.separator == ";" else {"."}
            if (self.decimal_marks or usual) != {grouped[1]}:
                raise Fault(
                    line,
                    f"ambiguous: {cell} may have decimals or thousands; "
                    f"write {cell}0 or {cell.replace(grouped[1], '')}",
                )
        return number(line, cell.replace(",", ".") if FRACTION.fullmatch(cell) else cell)

    @cached_property
    def decimal_marks(self) -> set[str]:
        cells = (cell for _, cells in self.rows for cell in cells if not THOUSANDS.fullmatch(cell))
        return {match[1] for match in map(FRACTION.fullmatch, cells) if match}
