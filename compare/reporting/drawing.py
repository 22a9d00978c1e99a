"""Lays charts out as lines, shapes and labels, which SVG and TikZ can both show.

A default report has some forty charts, and a plotting library takes longer over them than the
comparison does.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil, cos, floor, inf, log10, pi, sin

from ..display import clipped

Point = tuple[float, float]

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 400, 72, 376, 12, 220
BAND = 22
"""The room beyond the end of an axis for runs that did not finish."""

COLOURS = ("0072B2", "D55E00", "009E73", "CC79A7", "E69F00", "56B4E9", "8460D0", "8C6D31", "808080")
INKS = {"grid": "DDDDDD", "axis": "777777"} | {f"series{n}": rgb for n, rgb in enumerate(COLOURS)}
MARKERS = ((12, 0.0), (4, pi / 4), (3, 0.0), (4, 0.0), (3, pi), (5, 0.0), (3, pi / 2))
"""Corners and turn of each series' polygon, so that print needs no colour."""


@dataclass(frozen=True)
class Stroke:
    points: Sequence[Point]
    ink: str
    closed: bool = False
    filled: bool = False


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    anchor: str = "middle"
    upright: bool = False


@dataclass
class Drawing:
    """The origin is at the top left."""

    height: float
    strokes: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    width: float = WIDTH

    def mark(self, x: float, y: float, style: int, filled: bool = True) -> None:
        corners, turn = MARKERS[style % len(MARKERS)]
        angles = [turn + 2 * pi * corner / corners for corner in range(corners)]
        radius = 2.2 + 5 / corners
        points = [(x + radius * sin(angle), y - radius * cos(angle)) for angle in angles]
        self.strokes.append(Stroke(points, ink_of(style), True, filled))


def ink_of(style: int) -> str:
    return f"series{style % len(COLOURS)}"


@dataclass(frozen=True)
class Series:
    name: str
    style: int
    points: Sequence[Point]
    """A coordinate of infinity stands for a run that did not finish."""


def compact(number: float) -> str:
    for limit, suffix in (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"):
        if number >= limit:
            return f"{number / limit:g}{suffix}"
    return f"{number:g}"


@dataclass(frozen=True)
class Axis:
    title: str
    log: bool = False
    spell: Callable[[float], str] = compact


class Scale:
    """Puts the values of an axis between two places on the page."""

    def __init__(self, axis: Axis, values: Sequence[float], start: float, end: float) -> None:
        self.measure: Callable[[float], float] = log10 if axis.log else float
        self.start, self.beyond = start, end
        self.end = end + (BAND if start > end else -BAND) * (inf in values)
        finite = [self.measure(value) for value in values if value < inf] or [0.0]
        low, high = floor(min(finite)), ceil(max(finite))
        steps = (n * 10**power for power in range(20) for n in (1, 2, 5))
        step = next(step for step in steps if high - low <= 6 * step)
        self.low, self.high = low, max(high, low + 1)
        marks = range(ceil(self.low / step) * step, self.high + 1, step)
        ticks = [10.0**mark if axis.log else mark for mark in marks]
        self.ticks = [(self(tick), axis.spell(tick)) for tick in ticks]
        self.ticks += [(self.beyond, "unfinished")] * (inf in values)

    def __call__(self, value: float) -> float:
        if value == inf:
            return self.beyond
        share = (self.measure(value) - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)


def plot(x: Axis, y: Axis, series: Sequence[Series], scatter: bool = False) -> Drawing:
    """Lines through points. A scatter has no lines, and shows where its axes are equal."""
    xs, ys = ([point[i] for each in series for point in each.points] for i in (0, 1))
    both = [value for value in xs + ys if value < inf and scatter]
    across = Scale(x, xs + both, LEFT, RIGHT - 8 * (inf in xs))
    up = Scale(y, ys + both, BOTTOM, TOP)
    drawing = Drawing(BOTTOM + 46)
    strokes, labels = drawing.strokes, drawing.labels
    for place, text in across.ticks:
        strokes.append(Stroke([(place, TOP), (place, BOTTOM)], "grid"))
        crowded = inf in xs and 0 < across.beyond - place < 50
        labels.append(Label(place, BOTTOM + 12, text * (not crowded)))
    for place, text in up.ticks:
        strokes.append(Stroke([(LEFT, place), (across.beyond, place)], "grid"))
        labels.append(Label(LEFT - 7, place, text, "end"))
    strokes.append(Stroke([(LEFT, TOP), (LEFT, BOTTOM), (across.beyond, BOTTOM)], "axis"))
    if scatter:
        strokes.append(Stroke([(LEFT, BOTTOM), (across.end, up.end)], "axis"))
    labels.append(Label((LEFT + RIGHT) / 2, BOTTOM + 30, clipped(x.title, 50)))
    labels.append(Label(9, (TOP + BOTTOM) / 2, y.title, upright=True))
    for each in series:
        if not scatter:
            line = [(across(a), up(b)) for a, b in each.points if b < inf]
            strokes += [Stroke(line, ink_of(each.style))] * (len(line) > 1)
        for a, b in each.points[:: 1 if scatter else 1 + len(each.points) // 25]:
            drawing.mark(across(a), up(b), each.style, filled=max(a, b) < inf)
    add_legend(drawing, series)
    return drawing


def add_legend(drawing: Drawing, series: Sequence[Series]) -> None:
    columns = 2 if all(len(each.name) <= 29 for each in series) else 1
    for number, each in enumerate(series):
        line, column = divmod(number, columns)
        x, y = 14 + column * WIDTH / 2, drawing.height + 6 + 16 * line
        drawing.mark(x, y, each.style)
        drawing.labels.append(Label(x + 10, y, clipped(each.name, 60), "start"))
    drawing.height += 16 * ceil(len(series) / columns) + 4


def bars(title: str, amounts: Sequence[tuple[str, float]]) -> Drawing:
    """A bar on a log scale for each name and amount. Infinity is a hollow bar."""
    bottom = TOP + 20 * len(amounts)
    across = Scale(Axis(title, log=True), [1, *(a for _, a in amounts if a < inf)], 140, 320)
    drawing = Drawing(bottom + 40)
    for place, text in across.ticks:
        drawing.strokes.append(Stroke([(place, TOP), (place, bottom)], "grid"))
        drawing.labels.append(Label(place, bottom + 12, text))
    for number, (name, amount) in enumerate(amounts):
        y, start, end = TOP + 20 * number + 10, across(1), across(amount)
        corners = [(start, y - 6), (end, y - 6), (end, y + 6), (start, y + 6)]
        drawing.strokes.append(Stroke(corners, ink_of(0), True, amount < inf))
        drawing.labels.append(Label(134, y, clipped(name, 22), "end"))
        text = f"{amount:,.0f}" if amount < inf else "too slow"
        drawing.labels.append(Label(max(start, end) + 4, y, text, "start"))
    drawing.labels.append(Label(230, bottom + 30, title))
    return drawing
