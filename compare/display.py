"""How results show themselves: as text on a terminal, as HTML in a notebook, and as data."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from .problems.problem import Case, Problem, Solution
from .verdicts import Verdict

if TYPE_CHECKING:
    import pandas

EXIT_CODES = {"agree": 0, "disagree": 1, "inconclusive": 3}


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[str] = ()
    """The columns that are set flush right."""

    def trimmed(self) -> "Table":
        """Without its empty columns."""
        used = [i for i in range(len(self.header)) if any(row[i] for row in self.rows)]
        rows = [[row[i] for i in used] for row in self.rows]
        return Table([self.header[i] for i in used], rows, self.numeric)

    def __str__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        pads = [str.rjust if name in self.numeric else str.ljust for name in self.header]
        return "\n".join(
            "  ".join(
                pad(cell, n) for pad, cell, n in zip(pads, line, widths, strict=True)
            ).rstrip()
            for line in lines
        )

    def html(self) -> str:
        sides = ["right" if name in self.numeric else "left" for name in self.header]

        def line(tag: str, cells: Sequence[str]) -> str:
            pairs = zip(sides, map(escape, cells), strict=True)
            return "".join(f'<{tag} style="text-align:{a}">{text}</{tag}>' for a, text in pairs)

        rows = [line("th", self.header), *(line("td", row) for row in self.rows)]
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


Part = str | Table


class Result(ABC):
    """What a command gives back. Printing it shows what the command would."""

    settings: Mapping[str, Any] = MappingProxyType({})
    """The seed and the limits, for a result that is stored."""
    stored = ""
    """A line that says where it is stored, if it is."""

    @abstractmethod
    def parts(self) -> Iterable[Part]:
        """Its paragraphs and tables."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The document that `--json` prints."""

    @abstractmethod
    def records(self) -> Iterable[dict[str, Any]]:
        """The rows of `to_pandas`."""

    @property
    def exit_code(self) -> int:
        return 0

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        records = list(self.records())
        columns = dict.fromkeys(name for record in records for name in record)
        # A column of Python objects keeps large counts exact where some rows have none.
        frame = pandas.DataFrame(records, columns=list(columns), dtype=object)
        return frame.convert_dtypes()

    def __repr__(self) -> str:
        return printable("\n\n".join(str(part) for part in self.parts() if part))

    def _repr_html_(self) -> str:
        return "\n".join(
            part.html() if isinstance(part, Table) else f"<pre>{escape(printable(part))}</pre>"
            for part in self.parts()
            if part
        )


class Judged(Result):
    """A result with a verdict. It is true if the verdict is `agree`."""

    if TYPE_CHECKING:

        @property
        def verdict(self) -> Verdict: ...

    def __bool__(self) -> bool:
        return self.verdict == "agree"

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.verdict]


def printable(text: str) -> str:
    """With control characters spelt out, so that users' text cannot drive a terminal."""
    unsafe = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"
    return re.sub(unsafe, lambda match: ascii(match[0])[1:-1], text)


def whole(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds >= 0.9995:
        return f"{seconds:.3g} s" if seconds < 100 else f"{seconds:,.0f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-4 else f"{seconds * 1e3:.3f} ms"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def clipped(text: str, most: int = 200) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def indented(text: str, margin: str = "  ") -> str:
    return "\n".join(margin + line for line in text.splitlines())


def spelt(problem: Problem, case: Case, solutions: Iterable[Solution]) -> Iterator[str]:
    """Each solution on a line, in the case's own labels. An invalid one may fit no labels."""
    for solution in solutions:
        try:
            yield clipped(problem.spell(case, solution), 400)
        except (TypeError, ValueError, LookupError):
            yield clipped(str(solution), 400)


def picture(problem: Problem, case: Case, solution: Solution) -> str:
    """The picture of a valid solution, if there is one that fits a screen."""
    if not problem.draw or problem.fault(case.instance, solution):
        return ""
    lines = problem.draw(case, solution).splitlines()
    return "\n".join(lines) if len(lines) <= 120 and all(len(x) <= 240 for x in lines) else ""
