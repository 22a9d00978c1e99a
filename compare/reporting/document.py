"""What a report is made of. All text in it is plain: each format does its own escaping."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..display import Table, duration
from ..storing.store import Data
from .drawing import Drawing


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Banner:
    verdict: str
    text: str


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Verbatim:
    text: str


@dataclass(frozen=True)
class Sheet:
    name: str
    """The start of the name of its LaTeX file."""
    caption: str
    table: Table


@dataclass(frozen=True)
class Figure:
    name: str
    caption: str
    drawing: Drawing


@dataclass(frozen=True)
class Gallery:
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Tree:
    caption: str
    root: Data


Block = Heading | Banner | Text | Verbatim | Sheet | Gallery | Tree


def sheet(name: str, caption: str, lines: Sequence[Data], *words: str) -> list[Block]:
    """A table without its empty columns, if it has any lines. Only `words` are not numbers."""
    if not lines:
        return []
    header = list(lines[0])
    rows = [[str(cell) for cell in line.values()] for line in lines]
    numeric = [column for column in header if column not in words]
    return [Sheet(name, caption, Table(header, rows, numeric).trimmed())]


def brief(seconds: float | None) -> str:
    """A duration, down to the nanoseconds that one solution may take."""
    if seconds is None or seconds >= 0.9995e-3:
        return duration(seconds)
    return f"{seconds * 1e6:.3g} µs" if seconds >= 0.9995e-6 else f"{seconds * 1e9:.3g} ns"


def factor(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return (
        f"×{ratio:,.0f}" if ratio >= 100 else f"×{ratio:.3g}" if ratio >= 1e-4 else f"×{ratio:.1e}"
    )


def label(row: Data) -> str:
    return f"{row['solver']} ({row['strategy']})" if row["strategy"] else str(row["solver"])
