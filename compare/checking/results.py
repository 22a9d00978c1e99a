"""What `check` gives back."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ..display import EXIT_CODES, Judged, Part, Table, clipped, duration, plural
from ..verdicts import Verdict, worst
from .findings import Finding


@dataclass(repr=False, kw_only=True)
class Check(Judged):
    """The outcome of checking one solver. It is true if the verdict is `agree`."""

    problem: str
    solver: str
    verdict: Verdict = "inconclusive"
    findings: Sequence[Finding] = ()
    cases: int = 0
    seconds: float = 0.0
    seed: int = 0
    claim: str | None = None
    calling: str = ""
    """What each parameter is given."""
    reading: str = ""
    """How the answers are understood."""
    layers: dict[str, int] = field(default_factory=dict)
    """The number of cases of each kind."""
    sizes: Sequence[int] = ()
    solves_variant: str | None = None
    nodes: int | None = None
    """The calls of its recursive function on one instance, which `notes` names."""
    notes: list[str] = field(default_factory=list)
    error: str = ""
    """In a folder of solvers: why this one could not be run."""
    interrupted: bool = False

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def records(self) -> Iterator[dict[str, Any]]:
        return (asdict(finding) for finding in self.findings)

    def parts(self) -> Iterator[Part]:
        how = {"Calling": self.calling, "Reading": self.reading}
        lines = [f"{name}: {text}" for name, text in how.items() if text]
        yield "\n".join([f"Checking {self.solver} on {self.problem}", *lines])
        yield from map(str, self.findings)
        yield "\n".join(self.notes)
        if variant := self.solves_variant:
            yield f"This solves variant {variant}: pass --variant {variant}"
        layers = ", ".join(f"{count:,} {layer}" for layer, count in self.layers.items())
        outcome = plural(len(self.findings), "finding") if self.findings else "no fault"
        sizes = f"sizes {as_ranges(self.sizes)}, " if any(self.sizes) else ""
        yield (
            f"{self.verdict}: {outcome} in {plural(self.cases, 'case')} "
            f"({sizes}seed {self.seed}, {duration(self.seconds)})"
            + f"\nTried: {layers}."
            * bool(layers)
        )


@dataclass(repr=False)
class Checks(Judged):
    """The outcome of checking each solver in a folder. It is true if they all agree."""

    problem: str
    checks: list[Check]
    interrupted: bool = False

    @property
    def verdict(self) -> Verdict:
        cut_short: list[Verdict] = ["inconclusive"] if self.interrupted else []
        return worst([check.verdict for check in self.checks] + cut_short)

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict, **asdict(self)}

    def records(self) -> Iterator[dict[str, Any]]:
        for check in self.checks:
            smallest = min(
                check.findings, key=lambda f: (bool(f.edges), len(repr(f.instance))), default=None
            )
            variant = f"solves variant {check.solves_variant}" * bool(check.solves_variant)
            remarks = [smallest.message] if smallest else []
            if smallest and smallest.after:
                remarks.insert(0, f"after a call on {json.dumps(smallest.after[-1])}")
            if smallest and smallest.edges:
                remarks.insert(0, f"only on edge inputs ({', '.join(smallest.edges)})")
            yield {
                "solver": check.solver,
                "verdict": check.verdict,
                "claim": check.claim,
                "cases": check.cases,
                "findings": ", ".join(dict.fromkeys(finding.kind for finding in check.findings)),
                "smallest failing input": json.dumps(smallest.instance) if smallest else "",
                "note": check.error or variant or ": ".join(remarks),
            }

    def parts(self) -> Iterator[Part]:
        records = list(self.records())
        rows = [[clipped(str(v or ""), 110) for v in record.values()] for record in records]
        yield Table(list(records[0]), rows, ["cases"]).trimmed() if records else ""
        verdicts = [check.verdict for check in self.checks]
        counts = ", ".join(f"{verdicts.count(v)} {v}" for v in EXIT_CODES if v in verdicts)
        yield (
            f"{self.verdict}: {plural(len(verdicts), 'solver')} of {self.problem} ({counts})."
            + " Interrupted." * self.interrupted
            + " Check one file to see its findings in full." * ("disagree" in verdicts)
        )


def as_ranges(numbers: Sequence[int]) -> str:
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    return ", ".join(f"{a} to {b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
