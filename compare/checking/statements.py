"""What the numbers in a solver's output state: the value, the count, or nothing to check.

Agreeing with the reference cannot be the only test, or a number that is always wrong would go
unread. So a number is also held to what its label says, and to a figure that it follows.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from typing import Any, Literal

from ..problems.problem import Instance, Problem
from .outputs import Misstatement, Output, Sample, Unreadable
from .sources import PrintedNumber, Returned, is_nothing, is_number

Role = Literal["value", "count", "exists"]

WORDS: dict[Role, str] = {
    "count": r"solutions|\bways|count|paths|cliques|tours|arrangements|^total$",
    "value": r"best|value|cost|length|profit|optim|max|min\b|minim|density|score|size|shortest",
}
OTHER_WORDS = re.compile(
    r"node|call|time|second|\bms\b|step|visit|explor|prun|leaf|leaves|depth|capacity|weight|item"
    r"|debug|new|current|so far|bound|unique|distinct|move|\bnr\b"
)


class Absent(Exception):
    """The printed text lacks the line, as it may when there is no solution."""


@dataclass(frozen=True)
class Statement:
    source: Returned | PrintedNumber
    role: Role
    score: str = ""

    def figure(self, problem: Problem, instance: Instance, output: Output) -> float | None:
        """The number, or None if it stands for "no solution"."""
        number: Any = self.source.get(output)
        if number is None and isinstance(self.source, PrintedNumber):
            raise Absent
        if is_nothing(number) or number == [] or (number == -1 and not problem.dialect.signed):
            return None
        if self.role == "exists":
            return 1
        if not is_number(number) or isnan(number):
            raise Unreadable
        try:
            score = problem.dialect.scores[self.score] if self.score else None
            figure: float = score(number, **instance) if score else number
        except ValueError:
            raise Unreadable from None
        return figure

    def read(self, problem: Problem, instance: Instance, output: Output) -> int | None:
        number = self.figure(problem, instance, output)
        if number is not None and abs(number - round(number)) > 1e-6:
            raise Misstatement(f"it gives the {self.role} as {number}, which is not a whole number")
        return None if number is None else round(number)

    def __str__(self) -> str:
        what = "yes or no" if self.role == "exists" else f"the {self.role} {self.score}".strip()
        return f"{what} from {self.source}"


@dataclass(frozen=True)
class Suspect:
    """A statement that a number might be, and how it bears up on the examples."""

    problem: Problem
    statement: Statement
    samples: Sequence[Sample]

    @cached_property
    def pairs(self) -> list[tuple[float, int, Sample]]:
        """What it says and what is true, wherever there is a solution and it gives a number."""
        found = []
        for sample in (sample for sample in self.samples if sample.truth.exists):
            with suppress(Absent, Unreadable):
                said = self.statement.figure(self.problem, sample.instance, sample.output)
                if said is not None:
                    found.append((said, getattr(sample.truth, self.statement.role), sample))
        return found

    @property
    def is_present(self) -> bool:
        return 2 * len(self.pairs) > sum(bool(sample.truth.exists) for sample in self.samples)

    @cached_property
    def agreement(self) -> float:
        """Any constant 1 would pass for the count of a solution that is unique."""
        pairs = [p for p in self.pairs if self.statement.role == "value" or p[1] != 1]
        return sum(abs(said - true) < 1e-6 for said, true, _ in pairs) / max(1, len(pairs))

    @property
    def follows(self) -> bool:
        """Whether it is the truth but for a constant offset or factor."""
        pairs = [(said, true) for said, true, _ in self.pairs if true]
        offsets, factors = {s - t for s, t in pairs}, {round(s / t, 9) for s, t in pairs}
        return len({t for _, t in pairs}) > 2 and (
            len(offsets) == 1 or (len(factors) == 1 and 0 not in factors)
        )

    @property
    def is_named(self) -> bool:
        words = self.statement.source.words(self.samples)
        return bool(re.search(WORDS[self.statement.role], words)) and not OTHER_WORDS.search(words)

    def is_explained(self, lengths: dict[int, int]) -> bool:
        """Whether it repeats a number of the instance, or gives the length of the solution."""

        def meanings(sample: Sample) -> dict[str, Any]:
            sizes = {f"len {k}": len(v) for k, v in sample.instance.items() if isinstance(v, list)}
            return sample.instance | sizes | {"": lengths.get(id(sample))}

        matching = [
            {k for k, v in meanings(sample).items() if v == said} for said, _, sample in self.pairs
        ]
        return bool(matching and set.intersection(*matching))


def suspects(
    problem: Problem, samples: Sequence[Sample], source: Returned | PrintedNumber
) -> list[Suspect]:
    """What this number might be, the best supported first."""
    values = [Statement(source, "value", score) for score in ["", *problem.dialect.scores]]
    options = [*values * bool(problem.objective), Statement(source, "count")]
    return sorted((Suspect(problem, each, samples) for each in options), key=lambda s: -s.agreement)


def statements_in(
    problem: Problem,
    samples: Sequence[Sample],
    sources: Sequence[Returned | PrintedNumber],
    lengths: dict[int, int] | None,
) -> tuple[Statement, ...]:
    """Those of these numbers that are to be checked.

    `lengths` has the length of the solution in each sample, by its id. It is None if numbers are
    all that the solver gives.
    """
    sure: list[Statement] = []
    unsure: list[Suspect] = []
    for source in sources:
        options = [each for each in suspects(problem, samples, source) if each.is_present]
        if not options:
            continue
        is_single, best = source.is_single(samples), options[0]
        varies = len({said for said, _, _ in best.pairs}) > 1
        if is_single and varies and best.agreement == 1:
            sure.append(best.statement)
        elif best.is_explained(lengths or {}) and (lengths is not None or len(sources) > 1):
            continue
        elif is_single and (held := [each for each in options if each.follows or each.is_named]):
            sure.append(
                max(
                    held, key=lambda s: (s.follows, s.agreement, s.statement.role == "count")
                ).statement
            )
        elif source == Returned() and varies and (lengths is None or best.agreement > 0.4):
            sure.append(best.statement)
        else:
            unsure.append(best)

    # Failing those, the likeliest number is taken. One with no label is the value, right or wrong.
    for each in sorted(unsure, key=lambda suspect: -suspect.agreement):
        source, roles = each.statement.source, {statement.role for statement in sure}
        unlabelled = not source.words(samples) and source != Returned() and problem.objective
        if (each.agreement > 0.4 and each.statement.role not in roles) or (
            not sure and lengths is None
        ):
            sure.append(each.statement)
        elif unlabelled and "value" not in roles:
            sure.append(Statement(source, "value"))
    return tuple(sure)
