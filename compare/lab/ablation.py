"""What `ablate` gives back."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ..display import Judged, Part, Table, duration, plural, whole
from ..verdicts import Verdict
from .blame import Blame

BARS = " ▁▂▃▄▅▆▇█"


@dataclass(frozen=True)
class Effort:
    """Geometric means over the instances that count. None for a configuration that was too slow."""

    on: Sequence[str]
    nodes: float | None = None
    seconds: float | None = None

    def cells(self) -> list[str]:
        if self.nodes is None:
            return ["too slow", ""]
        return [whole(round(self.nodes)), duration(self.seconds)]


@dataclass(frozen=True)
class Worth:
    """What one rule or ordering buys. An unsound one is not measured."""

    name: str
    sound: bool | None
    """None if no instance could be audited."""
    audited_cuts: int
    alone: Effort | None = None
    without: Effort | None = None
    cuts_by_depth: Sequence[int] = ()
    pays: str = ""
    """yes, no or even: whether the search is faster with it than with only it left out."""


@dataclass(repr=False, kw_only=True)
class Ablation(Judged):
    """What each rule and ordering buys, and whether it is sound. True if all are sound."""

    problem: str
    strategy: str
    claim: str
    verdict: Verdict
    switches: Sequence[Worth]
    blames: Sequence[Blame]
    none: Effort
    every: Effort
    subsets: Sequence[Effort] = ()
    ideal: float | None = None
    """The nodes that a perfect rule would visit."""
    instances: Sequence[str] = ()
    left_out: Sequence[str] = ()
    audited: int = 0
    notes: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def records(self) -> Iterator[dict[str, Any]]:
        for worth in self.switches:
            efforts = {
                "alone": worth.alone,
                "without": worth.without,
                "all": self.every,
                "none": self.none,
            }
            record: dict[str, Any] = {
                "switch": worth.name,
                "sound": worth.sound,
                "pays": worth.pays,
            }
            for name, effort in efforts.items():
                record[f"nodes_{name}"] = effort and effort.nodes
                record[f"seconds_{name}"] = effort and effort.seconds
            yield record | {"cuts": sum(worth.cuts_by_depth)}

    def parts(self) -> Iterator[Part]:
        left_out = f"; {len(self.left_out)} left out as unfinished" * bool(self.left_out)
        yield (
            f"{self.problem}, strategy {self.strategy}, claim {self.claim}\n"
            f"Geometric means over {plural(len(self.instances), 'instance')}{left_out}."
        )
        overall = [["all off", *self.none.cells()], ["all on", *self.every.cells()]]
        overall += [["a perfect rule", whole(round(self.ideal)), ""]] if self.ideal else []
        yield Table(["search", "nodes", "time"], overall, ["nodes", "time"])
        numbers = ["alone: nodes", "time", "left out: nodes", "time", "cuts"]
        rows = [
            [
                worth.name,
                {True: "yes", False: "NO", None: "unknown"}[worth.sound],
                *(worth.alone.cells() if worth.alone else ["", ""]),
                *(worth.without.cells() if worth.without else ["", ""]),
                whole(sum(worth.cuts_by_depth)) if worth.cuts_by_depth else "",
                worth.pays,
                sparkline(worth.cuts_by_depth),
            ]
            for worth in self.switches
        ]
        yield Table(["switch", "sound", *numbers, "pays", "cuts by depth"], rows, numbers)
        if self.subsets:
            ranked = sorted(self.subsets, key=lambda e: (e.seconds is None, e.seconds))
            rows = [[*effort.cells(), " + ".join(effort.on) or "-"] for effort in ranked]
            yield Table(["nodes", "time", "switches on"], rows, ["nodes", "time"])
        yield from map(str, self.blames)
        yield "\n".join(self.notes)
        cuts = plural(sum(worth.audited_cuts for worth in self.switches), "cut")
        outcome = plural(len(self.blames), "fault") if self.blames else "no unsound cut"
        yield f"{self.verdict}: {outcome} in {cuts}, on {plural(self.audited, 'small instance')}."


def sparkline(counts: Sequence[int], width: int = 32) -> str:
    """From the root on the left to the leaves on the right."""
    step = -(-len(counts) // width) or 1
    sums = [sum(counts[start : start + step]) for start in range(0, len(counts), step)]
    return f"|{''.join(BARS[-(-8 * x // max(sums))] for x in sums)}|" if any(sums) else ""
