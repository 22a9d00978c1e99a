"""Judges answers to one instance against each other and against the problem's checker.

A solution that the checker accepts is proof, whoever found it. So a solver of record is judged
like any other, and only one that stands up to the evidence can vouch for a solver.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from .problems.answer import Answer, Claim
from .problems.problem import DISTINCT, Case, Problem, Solution
from .problems.solutions import Solutions

Verdict = Literal["agree", "disagree", "inconclusive"]
Kind = Literal[
    "missing", "invalid", "duplicate", "suboptimal", "wrong-value", "crash", "timeout", "unreadable"
]

SHOWN = 5
"""How many of the solutions behind a fault are kept to show."""

COVERS: dict[Claim, tuple[Claim, ...]] = {
    "all": ("all", "count", "one", "value", "exists"),
    "count": ("count", "one", "value", "exists"),
    "one": ("one", "value", "exists"),
    "value": ("one", "value", "exists"),
    "exists": ("exists",),
}
"""The claims that a complete answer to each claim can confirm."""


@dataclass(frozen=True)
class Entry:
    claim: Claim
    answer: Answer
    is_reference: bool = False


@dataclass(frozen=True)
class Fault:
    kind: Kind
    message: str
    solutions: Sequence[Solution] = ()


@dataclass
class Judgement:
    verdict: Verdict = "inconclusive"
    faults: list[Fault] = field(default_factory=list)


@dataclass
class Evidence:
    """The best valid solutions that anyone has shown."""

    problem: Problem
    case: Case
    solutions: Solutions = field(default_factory=Solutions)
    value: int | None = None

    def worth(self, solution: Solution) -> int | None:
        objective = self.problem.objective
        return objective(solution, **self.case.instance) if objective else None

    def admit(self, offered: Solutions) -> None:
        problem, instance = self.problem, self.case.instance
        fresh = offered.without(self.solutions).distinct()
        valid = fresh.where(np.fromiter((not problem.fault(instance, s) for s in fresh), bool))
        if problem.objective and valid:
            values = np.fromiter(map(self.worth, valid), np.int64)
            known = values if self.value is None else np.append(values, self.value)
            best = int(known.max() if problem.maximises(instance) else known.min())
            if best != self.value:
                self.solutions, self.value = Solutions(), best
            valid = valid.where(values == best)
        if valid:
            self.solutions = Solutions([self.solutions.rows, valid.rows], valid.group)

    def number(self, value: int | None) -> str:
        return "none" if value is None else self.case.number(value)


def judge(problem: Problem, case: Case, entries: Sequence[Entry]) -> list[Judgement]:
    if problem.variant == DISTINCT:
        entries = [by_class(problem, case, entry) for entry in entries]
    evidence = Evidence(problem, case)
    for entry in entries:
        evidence.admit(entry.answer.solutions)
    judgements = [Judgement(faults=list(proven_faults(evidence, entry))) for entry in entries]
    pairs = list(zip(entries, judgements, strict=True))

    # What is left to settle are numbers that no solution bears witness to.
    for what in ("exists", "value", "count"):
        stated = [(e, j) for e, j in pairs if states(e, what) and not j.faults]
        on_record = {getattr(e.answer, what) for e, _ in stated if e.is_reference}
        votes = Counter(getattr(e.answer, what) for e, _ in stated)
        most = max((votes[number] for number in on_record), default=0)
        leading = [number for number in on_record if votes[number] == most]
        for entry, judgement in stated:
            number = getattr(entry.answer, what)
            if len(leading) == 1 and number != leading[0]:
                judgement.faults.append(wrong_number(evidence, what, number, leading[0]))
            elif len(leading) > 1 and entry.is_reference:
                message = f"the solvers of record differ on the {what}: this one says {number}"
                judgement.faults.append(Fault("wrong-value", message))

    sound = [entry for entry, j in pairs if entry.answer.complete and not j.faults]
    for entry, judgement in pairs:
        vouching = (
            other is not entry
            and (other.is_reference or entry.is_reference)
            and entry.claim in COVERS[other.claim]
            for other in sound
        )
        if judgement.faults:
            judgement.verdict = "disagree"
        elif entry.answer.complete and any(vouching):
            judgement.verdict = "agree"
    return judgements


def by_class(problem: Problem, case: Case, entry: Entry) -> Entry:
    instance = case.instance
    solutions = Solutions.of(
        s if problem.fault(instance, s) else problem.canonical(instance, s)
        for s in entry.answer.solutions
    )
    return replace(entry, answer=replace(entry.answer, solutions=solutions))


def states(entry: Entry, what: str) -> bool:
    """Whether this answer commits itself on whether a solution exists, the value or the count."""
    if not entry.answer.complete:
        return False
    if what == "value" and entry.claim == "value":
        return True
    return getattr(entry.answer, what) is not None


def wrong_number(evidence: Evidence, what: str, said: int | None, right: int | None) -> Fault:
    if what == "exists":
        if right:
            return Fault("missing", "it finds no solution, but there is one")
        return Fault("wrong-value", "it says that there is a solution, but there is none")
    if what == "count":
        return Fault("wrong-value", f"it counts {said:,} solutions, but there are {right:,}")
    truth = "there is no solution" if right is None else f"it is {evidence.number(right)}"
    return Fault("wrong-value", f"it gives the optimum as {evidence.number(said)}, but {truth}")


def proven_faults(evidence: Evidence, entry: Entry) -> Iterable[Fault]:
    """The faults that the solutions on the table prove, with no trust in any solver."""
    problem, instance, best = evidence.problem, evidence.case.instance, evidence.solutions
    answer, own = entry.answer, entry.answer.solutions
    if answer.status == "crash" and not entry.is_reference:
        yield Fault("crash", answer.note)

    others = own.without(best)
    is_invalid = np.fromiter((bool(problem.fault(instance, s)) for s in others), bool)
    invalid, worse = others.where(is_invalid), others.where(~is_invalid)
    if invalid:
        reason = problem.fault(instance, invalid[0])
        yield Fault("invalid", f"{some(len(invalid))} not valid: {reason}", invalid[:SHOWN])
    if entry.claim == "all" and (repeats := own.repeated()):
        yield Fault("duplicate", f"{some(len(repeats))} listed again", repeats[:SHOWN])
    if own and not invalid and answer.value is not None:
        worth = evidence.worth(own[0])
        if answer.value not in (worth, evidence.value if answer.complete else worth):
            said, real = evidence.number(answer.value), evidence.number(worth)
            yield Fault(
                "wrong-value", f"it gives the value {said} for a solution of {real}", own[:1]
            )
    if not answer.complete or not best:
        return

    if worse and entry.claim != "exists":
        real, top = evidence.number(evidence.worth(worse[0])), evidence.number(evidence.value)
        yield Fault("suboptimal", f"its solution has the value {real}, not {top}", worse[:SHOWN])
    if answer.exists is False:
        yield Fault("missing", "it finds no solution, but there is one", best[:SHOWN])
    elif entry.claim == "all":
        if (absent := best.without(own)) and not (worse and len(absent) == len(best)):
            yield Fault("missing", f"{some(len(absent))} missing, of {len(best):,}", absent[:SHOWN])
    elif answer.count is not None and answer.count < len(best) and not worse:
        message = f"it counts {answer.count:,} solutions, but {len(best):,} have been found"
        yield Fault("wrong-value", message)


def some(count: int) -> str:
    return "1 solution is" if count == 1 else f"{count:,} solutions are"


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on several things together. On nothing at all, it is inconclusive."""
    seen = set(verdicts)
    return "disagree" if "disagree" in seen else "agree" if seen == {"agree"} else "inconclusive"
