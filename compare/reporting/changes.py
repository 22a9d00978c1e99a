"""What has changed since a baseline: verdicts, nodes and time, run by run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..display import plural, whole
from ..problems.errors import InputError
from ..storing.saved import Saved
from ..storing.store import Data
from .document import Block, Heading, Text, brief, factor, label, sheet
from .tally import LISTED, Ratios, is_solved, time_of

IDENTITY = "problem", "variant", "instance", "input", "claim", "solver", "strategy"
MEASURES = "status", "verdict", "nodes", "seconds", "spread"
KINDS = (
    "now wrong",
    "more nodes",
    "now unfinished",
    "other verdict",
    "fewer nodes",
    "slower",
    "faster",
)
"""The gravest first."""

NOISE = 0.01
"""A change in time is listed if it is twofold, and beyond this many seconds and the spreads."""


@dataclass
class Changes:
    baseline: str
    matched: int = 0
    added: int = 0
    dropped: int = 0
    unknown: int = 0
    """How many runs had a count of nodes in the baseline, and have no final one now."""
    counts: Counter[str] = field(default_factory=Counter)
    ratios: Ratios = field(default_factory=Ratios)
    lines: list[Data] = field(default_factory=list)

    def add(self, row: Data, old: Data) -> None:
        self.matched += 1
        self.ratios.add(row, old)
        self.unknown += has_nodes(old) and not has_nodes(row)
        kinds = list(kinds_of(row, old))
        self.counts.update(kinds)
        if kinds and self.counts[kinds[0]] <= LISTED // 3:
            self.lines.append(
                {
                    "change": kinds[0],
                    "problem": row["problem"],
                    "instance": row["instance"],
                    "solver": label(row),
                    "verdict before": old["verdict"],
                    "verdict": row["verdict"],
                    "nodes before": whole(old["nodes"]) * (old["status"] == "complete"),
                    "nodes": whole(row["nodes"]) * (row["status"] == "complete"),
                    "time before": brief(old["seconds"]) * (old["status"] == "complete"),
                    "time": brief(row["seconds"]) * (row["status"] == "complete"),
                }
            )

    def summary(self) -> str:
        counts = ", ".join(f"{self.counts[kind]:,} {kind}" for kind in KINDS if self.counts[kind])
        text = f"Of {plural(self.matched, 'run')} also in {self.baseline}: {counts or 'no change'}."
        for what, mean in vars(self.ratios).items():
            if mean.count:
                text += f" {'Time' if what == 'seconds' else 'Nodes'} {factor(mean.value)}"
                text += f" over {mean.count:,} solved in both."
        unmatched = f" Only here: {self.added:,}. Only in the baseline: {self.dropped:,}."
        return text + unmatched * bool(self.added or self.dropped)

    def to_dict(self) -> Data:
        counts = {kind: self.counts[kind] for kind in KINDS}
        return {
            name: getattr(self, name) for name in ("baseline", "matched", "added", "dropped")
        } | counts

    def blocks(self) -> list[Block]:
        words = "change", "problem", "instance", "solver", "verdict before", "verdict"
        table = sheet("changes", "The runs that changed, the gravest first.", self.lines, *words)
        return [Heading("Changes since the baseline"), Text(self.summary()), *table]


def has_nodes(row: Data) -> bool:
    return row["status"] == "complete" and row["nodes"] is not None


def kinds_of(row: Data, old: Data) -> Iterator[str]:
    finished, was_finished = row["status"] == "complete", old["status"] == "complete"
    nodes, before = row["nodes"], old["nodes"]
    comparable = has_nodes(old) and nodes is not None
    if row["verdict"] == "disagree" != old["verdict"]:
        yield "now wrong"
    if comparable and nodes > before:  # Even a run that was cut short can prove this.
        yield "more nodes"
    if was_finished and not finished:
        yield "now unfinished"
    elif old["verdict"] != row["verdict"] != "disagree":
        yield "other verdict"
    if comparable and finished and nodes < before:
        yield "fewer nodes"
    if is_solved(row) and is_solved(old):
        short, long = sorted([time_of(row), time_of(old)])
        if long > 2 * short + NOISE + (row["spread"] or 0) + (old["spread"] or 0):
            yield "slower" if long == time_of(row) else "faster"


def measured(saved: Saved) -> Iterator[tuple[tuple[object, ...], Data]]:
    if "instances" not in saved.facts:
        raise InputError(
            f"{saved.name} is from {saved.facts['kind']}: --baseline takes compare or run"
        )
    return ((tuple(row[name] for name in IDENTITY), row) for row in saved.rows())


def changes_since(baseline: Saved, runs: Sequence[Saved]) -> Changes:
    """Runs are matched by solver, claim and the instance itself, not by its name alone."""
    before = {key: tuple(row[name] for name in MEASURES) for key, row in measured(baseline)}
    changes, unmatched = Changes(baseline.name), set(before)
    for key, row in (pair for saved in runs for pair in measured(saved)):
        if key in before:
            changes.add(row, dict(zip(MEASURES, before[key], strict=True)))
            unmatched.discard(key)
        else:
            changes.added += 1
    if not changes.matched:
        raise InputError(f"the baseline {baseline.name} has no run in common: name another")
    changes.dropped = len(unmatched)
    changes.lines.sort(key=lambda line: KINDS.index(line["change"]))
    return changes
