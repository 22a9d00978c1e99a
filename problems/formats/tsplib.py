"""TSPLIB, after G. Reinelt, "TSPLIB 95". Distances are rounded as that specification says."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import acos, ceil, cos, sqrt
from reprlib import repr as brief
from typing import TypeVar

from .. import limits
from ..problem import Case
from .drafts import Fault, Number, draft, from_one, number, whole, within
from .rows import Rows, amounts, rows_in

T = TypeVar("T")
Point = Sequence[float]
Header = dict[str, tuple[int, str]]
"""For each keyword, its line and the first word of its value."""

SIGN = re.compile(r"^[ \t]*(DIMENSION[ \t]*:|\w+_SECTION)", re.MULTILINE | re.I)
KEYWORDS = ("TYPE", "DIMENSION", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT")


def squared(p: Point, q: Point) -> float:
    dx, dy = p[0] - q[0], p[1] - q[1]
    return dx * dx + dy * dy + ((p[2] - q[2]) ** 2 if len(p) > 2 else 0)


def gaps(p: Point, q: Point) -> Iterator[float]:
    return (abs(a - b) for a, b in zip(p, q, strict=True))


def geographical(p: Point, q: Point) -> int:
    """Coordinates are degrees and minutes, DDD.MM. The value of pi is the specification's."""
    a, b, c, d = (3.141592 * (int(x) + 5 * (x - int(x)) / 3) / 180 for x in (*p, *q))
    q1, q2, q3 = cos(b - d), cos(a - c), cos(a + c)
    return int(6378.388 * acos(max(-1, min(1, ((1 + q1) * q2 - (1 - q1) * q3) / 2))) + 1)


METRICS: dict[str, Callable[[Point, Point], int]] = {
    **dict.fromkeys(("EUC_2D", "EUC_3D"), lambda p, q: int(sqrt(squared(p, q)) + 0.5)),
    **dict.fromkeys(("MAN_2D", "MAN_3D"), lambda p, q: int(sum(gaps(p, q)) + 0.5)),
    **dict.fromkeys(("MAX_2D", "MAX_3D"), lambda p, q: int(max(gaps(p, q)) + 0.5)),
    "CEIL_2D": lambda p, q: ceil(sqrt(squared(p, q))),
    "ATT": lambda p, q: ceil(sqrt(squared(p, q) / 10)),
    "GEO": geographical,
}

LAYOUTS: dict[str, Callable[[int, int], range]] = {
    "FULL_MATRIX": lambda row, n: range(n),
    **dict.fromkeys(("UPPER_ROW", "LOWER_COL"), lambda row, n: range(row + 1, n)),
    **dict.fromkeys(("LOWER_ROW", "UPPER_COL"), lambda row, n: range(row)),
    **dict.fromkeys(("UPPER_DIAG_ROW", "LOWER_DIAG_COL"), lambda row, n: range(row, n)),
    **dict.fromkeys(("LOWER_DIAG_ROW", "UPPER_DIAG_COL"), lambda row, n: range(row + 1)),
}
"""The columns given for each row. One triangle by columns is the other by rows."""


def symmetric(points: Sequence[Point], distance: Callable[[Point, Point], int]) -> list[list[int]]:
    lower = [[distance(p, q) for q in points[:a]] for a, p in enumerate(points)]
    return [[*row, 0, *(below[a] for below in lower[a + 1 :])] for a, row in enumerate(lower)]


def read(text: str, name: str) -> Case:
    rows = Rows(rows_in(text))
    header = read_header(rows)
    choice(header, "TYPE", dict.fromkeys(("TSP", "ATSP")), rows.line, "TSP")
    if "DIMENSION" not in header:
        raise rows.fault("DIMENSION is missing from the header")
    start, size = header["DIMENSION"]
    n = whole(start, "DIMENSION", size, limits.CITIES, 1)
    metric = choice(header, "EDGE_WEIGHT_TYPE", METRICS | {"EXPLICIT": None}, rows.line)
    needed = "NODE_COORD_SECTION" if metric else "EDGE_WEIGHT_SECTION"
    case, section = None, ""
    while rows.ahead and (section := rows.take("a section")[0].upper().rstrip(":")) != "EOF":
        if section == needed and not case and metric:
            labels, points = coordinates(rows, n, 3 if "3D" in header["EDGE_WEIGHT_TYPE"][1] else 2)
            case = draft(name, start, {"distances": symmetric(points, metric)}, labels)
        elif section == needed and not case:
            columns = choice(header, "EDGE_WEIGHT_FORMAT", LAYOUTS, rows.line)
            case = draft(name, start, {"distances": explicit(rows, n, columns)}, from_one(n))
        elif section != needed and section in ("DISPLAY_DATA_SECTION", "NODE_COORD_SECTION"):
            while rows.ahead and rows.ahead[0].isdecimal():
                rows.take("a place to draw a city")
        elif section.endswith("_SECTION"):
            raise rows.fault(f"{brief(section)} cannot be used here")
        else:
            raise rows.fault(f"there is more than DIMENSION {n} announces: {brief(section)}")
    if not case:
        raise rows.fault(f"the file ends before its {needed}")
    if section == needed and not text[-1].isspace():
        raise rows.fault("the last number may be cut short: if it is whole, add the line EOF")
    if rows.ahead:
        raise Fault(rows.next_line, "there is more after EOF: give each instance its own file")
    return case


def read_header(rows: Rows) -> Header:
    header: Header = {}
    while rows.ahead and not rows.ahead[0].upper().rstrip(":").endswith("_SECTION"):
        key, value, *_ = [
            *" ".join(rows.take("the header")).upper().replace(":", " ").split(),
            "",
            "",
        ]
        if key in KEYWORDS and header.setdefault(key, (rows.line, value))[1] != value:
            raise rows.fault(f"{key} is given twice")
    return header


def choice(header: Header, key: str, options: dict[str, T], end: int, default: str = "") -> T:
    line, value = header.get(key, (end, default))
    if value not in options:
        found = f"is {brief(value)}" if value else "is missing"
        raise Fault(line, f"{key} {found}: it must be one of {', '.join(options)}")
    return options[value]


def coordinates(rows: Rows, n: int, axes: int) -> tuple[list[str], list[Point]]:
    points: dict[int, Point] = {}
    for count in range(n):
        if rows.ahead and rows.ahead[0].upper() == "EOF":
            raise Fault(rows.next_line, f"the section ends after {count:,} of {n:,} cities")
        label, *words = rows.take(f"city {count + 1:,} of {n:,} and its coordinates", axes + 1)
        line = rows.line
        if (city := whole(line, "a city's number", label, limits.NUMBER)) in points:
            raise rows.fault(f"city {city} is given twice")
        points[city] = [coordinate(line, number(line, word)) for word in words]
    return [str(city) for city in sorted(points)], [points[city] for city in sorted(points)]


def coordinate(line: int, value: Number, most: int = limits.NUMBER) -> float:
    return float(within(line, "a coordinate", value, most, -most))


def explicit(rows: Rows, n: int, columns: Callable[[int, int], range]) -> list[list[Number]]:
    count = sum(len(columns(row, n)) for row in range(n))

    def parse(line: int, words: list[str]) -> list[Number]:
        if words[0].upper().endswith(("EOF", "_SECTION")):
            raise Fault(line, f"the section ends before all of its {count:,} distances")
        return amounts(line, words, low=-limits.NUMBER)  # The diagonal is filler of any sign.

    numbers = iter(rows.run(count, "distances", parse))
    matrix: list[list[Number]] = [[0] * n for _ in range(n)]
    for a in range(n):
        for b, distance in zip(columns(a, n), numbers, strict=False):
            if a != b:
                matrix[a][b] = distance
                if count < n * n:
                    matrix[b][a] = distance
    return matrix
