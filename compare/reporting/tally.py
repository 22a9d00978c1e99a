"""Sums up the trials of one problem in a single pass.

Only a run that finished, and was not shown to be wrong, enters a mean or a ratio.
"""

from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import exp, inf, log
from statistics import linear_regression

from ..definition import REFERENCES
from ..storing.store import Data
from ..verdicts import Verdict
from .document import label
from .drawing import Point

LISTED = 300
"""About how many runs of a problem a report lists one by one."""

BACKTRACKER = "backtracker"


def is_solved(row: Data) -> bool:
    return bool(row["status"] == "complete" and row["verdict"] != "disagree")


def time_of(row: Data) -> float:
    return max(row["seconds"] or 0.0, 1e-7) if is_solved(row) else inf


@dataclass
class Mean:
    """A geometric mean. It is infinite once an unfinished run has been added."""

    count: int = 0
    logs: float = 0.0

    def add(self, value: float) -> None:
        self.count, self.logs = self.count + 1, self.logs + log(value)

    @property
    def value(self) -> float | None:
        return exp(self.logs / self.count) if self.count else None


@dataclass
class Curve:
    """The mean of a measure at each size."""

    means: defaultdict[int, Mean] = field(default_factory=lambda: defaultdict(Mean))

    @property
    def points(self) -> list[Point]:
        return [(size, mean.value or inf) for size, mean in sorted(self.means.items())]

    def growth(self, least: float = 0) -> float | None:
        """The factor for each step in size, fitted to three or more means of at least `least`."""
        fitted = [(size, log(value)) for size, value in self.points if least <= value < inf]
        if len(fitted) < 3:
            return None
        return exp(linear_regression([x for x, _ in fitted], [y for _, y in fitted]).slope)


@dataclass
class Ratios:
    """One solver over another, on the instances that both solved."""

    seconds: Mean = field(default_factory=Mean)
    nodes: Mean = field(default_factory=Mean)

    def add(self, row: Data, other: Data) -> None:
        if is_solved(row) and is_solved(other):
            self.seconds.add(time_of(row) / time_of(other))
            if row["nodes"] and other["nodes"]:
                self.nodes.add(row["nodes"] / other["nodes"])


@dataclass
class Score:
    """How one solver did."""

    solver: str
    runs: int = 0
    wrong: int = 0
    times: "array[float]" = field(default_factory=lambda: array("d"))
    seconds: Curve = field(default_factory=Curve)
    nodes: Curve = field(default_factory=Curve)
    cuts: Counter[str] = field(default_factory=Counter)
    to_pivot: Ratios = field(default_factory=Ratios)
    to_weaker: defaultdict[str, Ratios] = field(default_factory=lambda: defaultdict(Ratios))
    scatter: dict[Point, Point] = field(default_factory=dict)
    """The pivot's time and its own. Of points that would cover each other, one is kept."""

    def add(self, row: Data, pivot: Data | None) -> None:
        self.runs += 1
        self.wrong += row["verdict"] == "disagree"
        if solved := is_solved(row):
            self.times.append(time_of(row))
            self.cuts.update(row["cuts_by_rule"])
        if row["size"] is not None and row["verdict"] != "disagree":
            self.seconds.means[row["size"]].add(time_of(row))
            if row["nodes"] or not solved:
                self.nodes.means[row["size"]].add(row["nodes"] if solved else inf)
        if pivot and "disagree" not in (row["verdict"], pivot["verdict"]):
            self.to_pivot.add(row, pivot)
            x, y = time_of(pivot), time_of(row)
            self.scatter.setdefault((round(log(x) * 6, 0), round(log(y) * 6, 0)), (x, y))


@dataclass
class Tally:
    title: str
    claim: str
    pivot: str = ""
    """The solver that the others are measured against: the last strategy, or else the first."""
    scores: dict[str, Score] = field(default_factory=dict)
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    listed: list[Data] = field(default_factory=list)
    example: tuple[str, str] | None = None

    def add(self, trial: Data) -> None:
        self.verdicts[trial["verdict"]] += 1
        rows = {
            label(row) + f" [{row['claim']}]" * (row["claim"] != self.claim): row
            for row in trial["rows"]
        }
        ladder = {row["strategy"]: row for row in rows.values() if row["solver"] == BACKTRACKER}
        self.pivot = self.pivot or label([trial["rows"][0], *ladder.values()][-1])
        for name, row in rows.items():
            if name not in self.scores:
                self.scores[name] = Score(row["solver"])
            self.scores[name].add(row, rows.get(self.pivot))
        for before, row in zip(ladder.values(), list(ladder.values())[1:], strict=False):
            weaker = ladder.get(row["strategy"].rpartition("+")[0], before)
            self.scores[label(row)].to_weaker[weaker["strategy"]].add(row, weaker)
        if len(self.listed) < LISTED:
            self.listed += [row | {"label": name} for name, row in rows.items()]
        if trial["example"] and (not self.example or len(trial["example"]) < 600):
            self.example = trial["name"], trial["example"]


def claim_of(trial: Data) -> str:
    """What backcheck's own solvers were asked. A user's solver answers a claim of its own."""
    ours = (row for row in trial["rows"] if row["solver"] in (BACKTRACKER, *REFERENCES))
    return str(next(ours, trial["rows"][0])["claim"])
