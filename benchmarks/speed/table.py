"""Rows, and how they are printed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from inspect import getdoc
from statistics import geometric_mean

from .inputs import Inputs
from .timing import Timing


@dataclass(frozen=True)
class Match:
    """Us and the peers on one instance. The fastest peer counts."""

    name: str
    ours: Timing
    peers: Mapping[str, Timing]

    @property
    def rival(self) -> str:
        return min(self.peers, key=lambda p: (self.peers[p].answer is None, self.peers[p].seconds))

    @property
    def ratio(self) -> float:
        return self.peers[self.rival].seconds / self.ours.seconds

    @property
    def agrees(self) -> bool:
        answers = [t.answer for t in (self.ours, *self.peers.values()) if t.answer is not None]
        return all(answer == answers[0] for answer in answers)

    def __str__(self) -> str:
        peer = self.peers[self.rival]
        us, them = (">" * (timing.answer is None) for timing in (self.ours, peer))
        line = (
            f"  {self.name:42} {in_units(self.ours.first):>9} {us + in_units(self.ours.seconds):>9}"
            f" {them + in_units(peer.seconds):>9} {'<' * len(us) + them + times(self.ratio):>9}"
            f"  {self.rival}"
        )
        answers = {name: t.answer for name, t in {"ours": self.ours, **self.peers}.items()}
        return line if self.agrees else f"{line}  ANSWERS DIFFER: {answers}"


Matches = Callable[[Inputs], Iterator[Match]]


@dataclass(frozen=True)
class Row:
    name: str
    matches: Matches
    target: float
    each: bool
    cores: str


ROWS: dict[str, Row] = {}


def row(target: float, *, each: bool = False, cores: str = "1 core") -> Callable[[Matches], Row]:
    """Make a row of a function. The target is for the geometric mean, or else for each match."""

    def register(matches: Matches) -> Row:
        name = matches.__name__.replace("_", "-")
        return ROWS.setdefault(name, Row(name, matches, target, each, cores))

    return register


def in_units(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.3g}x"


def summary(row: Row, matches: list[Match]) -> str:
    if not matches:
        return f"{row.name}: nothing to run"
    ratios = [match.ratio for match in matches]
    ratio = min(ratios) if row.each else geometric_mean(ratios)
    unsolved = [match.name for match in matches if match.ours.answer is None]
    bounded = any(match.peers[match.rival].answer is None for match in matches)
    met = ratio >= row.target and not unsolved
    notes = {
        "we did not finish": unsolved,
        "a peer wins": [match.name for match in matches if match.ratio < 1],
        "ANSWERS DIFFER": [match.name for match in matches if not match.agrees],
    }
    return (
        f"{row.name}: {'at least ' * (bounded and not unsolved)}{times(ratio)} "
        f"({'the worst' if row.each else 'geometric mean'} of {len(matches)}; {row.cores}), "
        f"target {times(row.target)}: {'met' if met else 'MISSED'}"
    ) + "".join(f"\n    {note}: {', '.join(names)}" for note, names in notes.items() if names)


def report(row: Row, inputs: Inputs) -> tuple[str, bool]:
    """Run a row and print its matches. Returns its summary, and whether all answers agreed."""
    print(f"\n{row.name}: {getdoc(row.matches)}")
    print(f"  {'':42} {'first':>9} {'ours':>9} {'peer':>9} {'ratio':>9}")
    matches = []
    for match in row.matches(inputs):
        print(match, flush=True)
        matches.append(match)
    return summary(row, matches), all(match.agrees for match in matches)
