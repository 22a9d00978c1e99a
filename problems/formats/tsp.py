"""Travelling salesman files: TSPLIB, matrices, and tables of cities or roads."""

from itertools import combinations
from math import asin, cos, dist, radians, sin, sqrt

from .. import limits
from ..problem import Case
from . import tsplib
from .drafts import NUMBER, Draft, Fault, Number, draft, measuring, named_in, places_in, within
from .rows import Row, Rows, amounts, lines_of, read_layout
from .tables import SEPARATORS, SOURCE, TARGET, Table, preamble
from .tsplib import Point

Matrix = list[list[Number | None]]

NO_ROAD = {"-1", "-1.0", "-", "inf", "infinity", "∞", "null", "none"}
X, Y = "x|xcoord|xcoordinate", "y|ycoord|ycoordinate"
LATITUDE, LONGITUDE = "latitude|lat", "longitude|lon|long|lng"
DISTANCE = "distance|dist|d|length|cost|weight|km|miles|time"
EARTH_RADIUS = 6_371_000


@measuring
def read(text: str, name: str) -> list[Case]:
    if tsplib.SIGN.search(text, endpos=10_000):
        return [tsplib.read(text, name)]
    for reader, most, headings in (
        (roads, limits.CITIES**2, (SOURCE, TARGET, DISTANCE)),
        (globe, limits.CITIES, (LATITUDE, LONGITUDE)),
        (plane, limits.CITIES, (X, Y)),
    ):
        if (table := Table.find(text, most, *headings)) and not is_matrix(table):
            return [reader(table, name)]
    if len(Rows.below_title(text).ahead) == 1:
        return read_layout(text, name, plain)
    return [spreadsheet(text, name)]


def is_matrix(table: Table) -> bool:
    """Cities that are called by letters, X and Y among them, are not headings."""
    square = len(table.rows) == len(table.header) > 3
    named = table.rows[0][1][0] in filter(None, table.header[1:])
    return named or (square and has_one_filler(table.rows))


def has_one_filler(rows: list[Row]) -> bool:
    return len({cells[a] for a, (_, cells) in enumerate(rows)}) == 1


def plain(rows: Rows, name: str) -> Case:
    """n, then the matrix: a row on each line, or wrapped at another width."""

    def parse(line: int, words: list[str]) -> list[Number | None]:
        if width in (1, n) and len(words) != n:
            raise Fault(line, f"a row of the matrix has {len(words):,} distances, not {n:,}")
        numbers = iter(amounts(line, [word for word in words if word.lower() not in NO_ROAD]))
        return [None if word.lower() in NO_ROAD else next(numbers) for word in words]

    start, n = rows.next_line, rows.count("cities", limits.CITIES, 1)
    width = len(rows.ahead)
    cells = rows.run(n * n, "distances", parse)
    return draft(name, start, {"distances": [cells[a * n : a * n + n] for a in range(n)]})


def plane(table: Table, name: str) -> Case:
    """Straight lines, rounded to as many decimal places as the coordinates have, up to six."""
    if table.column("z") is not None:
        raise Fault(table.line, "for three coordinates, use TSPLIB's EUC_3D")
    places = min(6, places_in([table.number(*cell) for cell in table.cells(X) + table.cells(Y)]))
    points = list(zip(axis(table, X), axis(table, Y), strict=True))
    matrix = tsplib.symmetric(points, lambda p, q: int(dist(p, q) * 10**places + 0.5))
    return Draft(name, {"distances": matrix}, tuple(table.labels()), places, table.line)


def globe(table: Table, name: str) -> Case:
    """Great circles between decimal degrees, in kilometres to the nearest metre."""

    def metres(p: Point, q: Point) -> int:
        a, b, c, d = map(radians, (*p, *q))
        haversine = sin((a - c) / 2) ** 2 + cos(a) * cos(c) * sin((b - d) / 2) ** 2
        return round(2 * EARTH_RADIUS * asin(min(1, sqrt(haversine))))

    points = list(zip(axis(table, LATITUDE, 90), axis(table, LONGITUDE, 360), strict=True))
    matrix = tsplib.symmetric(points, metres)
    return Draft(name, {"distances": matrix}, tuple(table.labels()), 3, table.line)


def axis(table: Table, pattern: str, most: int = limits.NUMBER) -> list[float]:
    return [tsplib.coordinate(n, table.number(n, cell), most) for n, cell in table.cells(pattern)]


def roads(table: Table, name: str) -> Case:
    """A row for each road. Either all are listed in both directions, or each serves for both."""
    pairs = table.pairs()
    cities = named_in(pairs, "cities", limits.CITIES)
    ends = [(a, b) for _, (a, b) in pairs]
    lengths: dict[tuple[str, str], Number | None] = {}
    for (a, b), (line, cell) in zip(ends, table.cells(DISTANCE), strict=True):
        if lengths.setdefault((a, b), length := road(table, line, cell)) != length:
            raise Fault(line, f"the road from {a} to {b} is given two lengths")
    if any((b, a) in lengths for a, b in ends if a != b):
        for (a, b), (line, _) in zip(ends, table.rows, strict=True):
            if (b, a) not in lengths:
                raise Fault(line, f"ambiguous: add the way back from {b} to {a}, as -1 if none")
    matrix = [[lengths.get((a, b), lengths.get((b, a))) for b in cities] for a in cities]
    return draft(name, table.line, {"distances": matrix}, cities)


def road(table: Table, line: int, cell: str) -> Number | None:
    return None if cell.lower() in NO_ROAD else within(line, "a distance", table.number(line, cell))


def spreadsheet(text: str, name: str) -> Case:
    """A matrix with names above it, names above and beside it, or none."""
    last = text.rstrip().rpartition("\n")[2]
    separator = next((mark for mark in SEPARATORS if mark in last), ",")
    header = max(preamble(text, separator), key=lambda row: len(row[1]), default=(1, []))
    if len(header[1]) < 2:
        raise Fault(header[0], "expected TSPLIB, n and a matrix, or CSV with a header")
    within(header[0], "the number of cities", len(header[1]) - 1, limits.CITIES)
    table = Table(text, separator, header, limits.CITIES)
    names, rows = table.header, table.rows
    unnamed = all(NUMBER.fullmatch(n.replace(",", ".")) or n.lower() in NO_ROAD for n in names)
    if unnamed and names not in ([str(n + first) for n in range(len(rows))] for first in (0, 1)):
        names, rows = [], [header, *rows]
    elif not names[0] or (
        rows[0][1][0].lower() in map(str.lower, names[1:]) and len(rows) < len(names)
    ):
        names, rows = names[1:], in_order(rows, names[1:])
    if len(set(names)) < len(names):
        raise Fault(table.line, "two cities have the same name")
    if len(rows) != (n := len(rows[0][1])):
        raise Fault(
            rows[-1][0],
            f"a matrix of {n} columns has {len(rows)} rows (other tables need the headings "
            "x and y, latitude and longitude, or from, to and distance)",
        )
    if not names and not has_one_filler(rows):
        raise Fault(table.line, "the diagonal varies: if this is a matrix, put n above it")
    return draft(name, table.line, {"distances": filled(table, rows)}, names)


def in_order(rows: list[Row], names: list[str]) -> list[Row]:
    """The rows without their names, in the order of the columns."""
    places = {city.lower(): place for place, city in enumerate(names)}
    ordered = {}
    for line, (city, *cells) in rows:
        if city.lower() not in places:
            raise Fault(line, f"the row of {city!r} is a repeat, or has no column")
        ordered[places.pop(city.lower())] = line, cells
    return [ordered[place] for place in sorted(ordered)]


def filled(table: Table, rows: list[Row]) -> Matrix:
    """An empty triangle mirrors the other. Two empty cells that mirror each other are no road."""
    grid = [cells for _, cells in rows]
    pairs = list(combinations(range(len(grid)), 2))
    half = not any(grid[a][b] for a, b in pairs) or not any(grid[b][a] for a, b in pairs)

    def distance(a: int, b: int) -> Number | None:
        if a == b or not (grid[a][b] or grid[b][a] or half):
            return None
        a, b = (b, a) if half and not grid[a][b] else (a, b)
        return road(table, rows[a][0], grid[a][b])

    return [[distance(a, b) for b in range(len(grid))] for a in range(len(grid))]


def write(distances: list[list[int | None]]) -> str:
    """A missing road is written as -1."""
    rows = [[len(distances)], *([-1 if d is None else d for d in row] for row in distances)]
    return lines_of(rows)
