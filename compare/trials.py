"""A trial is one case put to several solvers: what to run, and the rows that come of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from platform import node
from typing import Any

from .definition import REFERENCES, Definition
from .display import indented, spelt
from .problems.answer import Answer, Budget, Claim, Status
from .problems.problem import Case, Problem, Solution
from .running.runs import Backtracking, Reference, Run, Solver, execute
from .running.worker import Worker
from .verdicts import Entry, Fault, Verdict, judge, worst

LISTABLE = 20_000
"""The most solutions that are compared one by one without being asked for."""

REPEATS = 3


@dataclass(frozen=True, kw_only=True)
class Row:
    """One run, judged."""

    problem: str
    variant: str
    instance: str
    size: int | None
    claim: Claim
    solver: str
    strategy: str
    status: Status
    verdict: Verdict
    solutions: int | None
    value: int | float | None
    nodes: int | None
    cuts: dict[str, int]
    branches: int | None
    conflicts: int | None
    seconds: float | None
    spread: float | None
    note: str
    machine: str = field(default_factory=node)
    faults: Sequence[Fault] = ()

    @property
    def label(self) -> str:
        return f"{self.solver} ({self.strategy})" if self.strategy else self.solver

    @property
    def is_reference(self) -> bool:
        return self.solver in REFERENCES

    def record(self) -> dict[str, Any]:
        """As a flat line of a table."""
        cuts = sum(self.cuts.values()) if self.solver == Backtracking.name else None
        return vars(self) | {"cuts": cuts, "faults": " ".join(fault.kind for fault in self.faults)}


@dataclass(frozen=True)
class Trial:
    definition: Definition
    case: Case
    rows: Sequence[Row]
    example: Solution | None
    """A solution from a solver that nothing speaks against."""

    @property
    def problem(self) -> Problem:
        return self.definition.problem

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.rows)

    def complaints(self) -> Iterator[str]:
        """Each fault, with the solutions that show it."""
        for row in self.rows:
            blame = "the solver of record is at fault: " if row.is_reference else ""
            for fault in row.faults:
                where = f"{self.problem.title}, {self.case.name}, {row.label}"
                lines = "\n".join(spelt(self.problem, self.case, fault.solutions))
                yield f"{where}: {fault.kind}: {blame}{fault.message}\n{indented(lines)}".strip()


def verdict_on(rows: Sequence[Row]) -> Verdict:
    """The verdict on one case. A solver of record that did not finish is not needed for it."""
    return worst(
        row.verdict for row in rows if not row.is_reference or row.verdict != "inconclusive"
    )


def size_of(problem: Problem, case: Case) -> int | None:
    return problem.size(**case.instance) if problem.size else case.size


def within_reach(definition: Definition, case: Case) -> list[str]:
    """The strategies that can be expected to finish this case, and the strongest in any event."""
    size = size_of(definition.problem, case) or 0
    return [
        strategy.name
        for strategy in definition.strategies
        if strategy.reach is None or size <= strategy.reach or strategy is definition.strategy()
    ]


def fitting_claim(worker: Worker, definition: Definition, case: Case, budget: Budget) -> Claim:
    """`all` if the solutions are few enough to list, and found soon enough. Otherwise `one`."""
    scout: Solver = (
        Backtracking() if definition.strategies else Reference(next(iter(definition.models)))
    )
    glance = replace(budget, seconds=budget.seconds / 5, solutions=LISTABLE)
    answer = execute(worker, Run(definition, case.instance, scout, "all", glance))
    return "all" if answer.complete else "one"


def judged(case: Case, runs: Sequence[Run], answers: Sequence[Answer]) -> Trial:
    """The trial in which these runs on one case gave these answers."""
    problem = runs[0].definition.problem
    entries = [
        Entry(run.claim, answer, isinstance(run.solver, Reference))
        for run, answer in zip(runs, answers, strict=True)
    ]
    rows = [
        Row(
            problem=problem.name,
            variant=problem.variant,
            instance=case.name,
            size=size_of(problem, case),
            claim=run.claim,
            solver=run.solver.name,
            strategy=run.solver.strategy + ", interpreted" * ("interpreted" in answer.note),
            status=answer.status,
            verdict=judgement.verdict,
            solutions=solutions_in(answer),
            value=case.amount(answer.value),
            nodes=answer.nodes,
            cuts=answer.cuts,
            branches=answer.branches,
            conflicts=answer.conflicts,
            seconds=answer.seconds,
            spread=answer.spread,
            note=answer.note,
            faults=judgement.faults,
        )
        for run, answer, judgement in zip(runs, answers, judge(problem, case, entries), strict=True)
    ]
    sound = (a for a, row in zip(answers, rows, strict=True) if a.solutions and not row.faults)
    example = next((answer.solutions[0] for answer in sound), None)
    return Trial(runs[0].definition, case, rows, example)


def solutions_in(answer: Answer) -> int | None:
    if answer.count is not None:
        return answer.count
    return len(answer.solutions) if answer.solutions or answer.exists is False else None
