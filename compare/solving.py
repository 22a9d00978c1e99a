"""The command `solve`: one instance, one solver."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from .definition import REFERENCES, Definition, Subject, define
from .display import Part, Result, duration, picture, plural, spelt, whole
from .lab.plugins import Plugin, Plugins
from .options import File, Instances, Sizes, budget_of, cores_in, one_case, valid_claim
from .problems.answer import Answer, Budget, Claim, Status
from .problems.errors import InputError, unknown
from .problems.problem import Case, Problem
from .problems.solutions import Solutions
from .running.pool import Pool
from .running.progress import Progress
from .running.runs import Backtracking, Reference, Run, Solver, execute

TINY = 0.05
"""A search that the interpreter finishes in this many seconds is not worth a worker and Numba."""

LISTED = 100
"""How many solutions are printed, and passed through the checker."""

ADVICE = {
    "timeout": "Raise --timeout, or try another --solver.",
    "memory": "Raise --memory, or try --claim count.",
    "too-many": "There are too many solutions to keep: try --claim count.",
    "out-of-reach": "Try another --solver or --strategy.",
}


@dataclass(repr=False)
class Solved(Result):
    """One solver's answer."""

    problem: Problem
    case: Case
    solver: Solver
    claim: Claim
    answer: Answer
    remark: str = ""

    @property
    def status(self) -> Status:
        return self.answer.status

    @property
    def solutions(self) -> Solutions:
        """All of them for the claim `all`, none for `count`, and otherwise one if there is one."""
        return Solutions() if self.claim == "count" else self.answer.solutions

    @property
    def value(self) -> int | float | None:
        return self.case.amount(self.answer.value)

    @property
    def count(self) -> int | None:
        return 0 if self.answer.exists is False else self.answer.count

    @property
    def nodes(self) -> int | None:
        return self.answer.nodes

    @property
    def seconds(self) -> float | None:
        return self.answer.seconds

    @property
    def exit_code(self) -> int:
        return 0 if self.answer.complete else 1 if self.status == "crash" else 3

    def to_dict(self) -> dict[str, Any]:
        answer = self.answer
        return {
            "problem": self.problem.name,
            "variant": self.problem.variant,
            "instance": self.case.name,
            "solver": self.solver.name,
            "strategy": self.solver.strategy,
            "claim": self.claim,
            "status": self.status,
            "exists": answer.exists,
            "value": self.value,
            "count": self.count,
            "nodes": answer.nodes,
            "cuts": answer.cuts,
            "branches": answer.branches,
            "conflicts": answer.conflicts,
            "seconds": answer.seconds,
            "places": self.case.places,
            "note": " ".join(filter(None, [answer.note, self.remark])),
            "solutions": list(self.solutions),
        }

    def records(self) -> Iterator[dict[str, Any]]:
        return ({"solution": solution, "value": self.value} for solution in self.solutions)

    def parts(self) -> Iterator[Part]:
        problem, case, answer = self.problem, self.case, self.answer
        by = f"{self.solver.name} ({self.solver.strategy})".removesuffix(" ()")
        yield f"{problem.title}, {case.name}, by {by}\n{self.remark}".strip()
        yield self.headline()
        if shown := self.solutions[:LISTED]:
            more = len(self.solutions) - len(shown)
            rest = [f"... and {more:,} more: --json lists them all."] if more else []
            yield "\n".join([*spelt(problem, case, shown), *rest])
            yield picture(problem, case, shown[0])
        effort = [
            f"{whole(number)} {unit}"
            for unit in ("nodes", "branches", "conflicts")
            if (number := getattr(answer, unit)) is not None
        ]
        effort += [f"{whole(count)} cut by {rule}" for rule, count in answer.cuts.items() if count]
        yield ", ".join(filter(None, [*effort, duration(answer.seconds), answer.note]))

    def headline(self) -> str:
        answer, facts = self.answer, []
        if answer.value is not None:
            name = "optimum" if answer.complete else "best so far"
            facts.append(f"{name} {self.case.number(answer.value)}")
        if answer.exists is False:
            facts.append("no solution")
        elif answer.count is not None:
            facts.append(plural(answer.count, "solution") + " so far" * (not answer.complete))
        elif answer.exists and not facts:
            facts.append("a solution")
        if answer.complete:
            return ", ".join(facts).capitalize()
        found = ", ".join(facts) or "nothing found"
        return f"Incomplete ({answer.status}): {found}. {ADVICE.get(answer.status, '')}".strip()


def solve(
    problem: Subject,
    file: File | None = None,
    *,
    instance: Instances | None = None,
    size: Sizes | None = None,
    seed: int = 0,
    pick: int | None = None,
    claim: str = "one",
    variant: str | None = None,
    solver: str = "backtracker",
    strategy: str | None = None,
    rule: Plugin | Iterable[Plugin] | None = None,
    order: Plugin | Iterable[Plugin] | None = None,
    timeout: float = 60,
    memory: int = Budget.megabytes,
    jobs: int | None = None,
) -> Solved:
    """Solve one instance with the backtracker, `cp-sat` or `python-constraint`."""
    definition = define(problem, variant)
    subject = definition.problem
    asked = valid_claim(claim, subject)
    chosen = choose_solver(definition, solver, strategy, Plugins.of(rule, order))
    # Sharing out any other search would make its answer and its nodes vary from run to run.
    repeatable = asked in ("all", "count") and (solver in REFERENCES or not subject.objective)
    budget = budget_of(timeout, memory, cores_in(jobs) if repeatable or jobs is not None else 1)
    case, remark = one_case(subject, file, instance, size, seed, pick, max(subject.sizes))
    answer = answer_to(Run(definition, case.instance, chosen, asked, budget))
    answer.solutions = answer.solutions.sorted()
    for solution in answer.solutions[:LISTED]:
        if reason := subject.fault(case.instance, solution):
            answer = Answer(status="crash", note=f"it gave the invalid {solution}: {reason}")
    return Solved(subject, case, chosen, asked, answer, remark)


def choose_solver(
    definition: Definition, name: str, strategy: str | None, plugins: Plugins
) -> Solver:
    if name == "backtracker":
        base = definition.textbook() if plugins and not strategy else definition.strategy(strategy)
        solver = Backtracking(strategy=base.name, plugins=plugins)
        solver.chosen(definition)
        return solver
    if name not in REFERENCES:
        raise unknown("solver", name, ["backtracker", *REFERENCES])
    if strategy or plugins:
        raise InputError(f"strategies, rules and orderings are for the backtracker, not {name}")
    return Reference(name)


def answer_to(run: Run) -> Answer:
    problem, solver = run.definition.problem, run.solver
    ours = run.definition.is_built_in and not getattr(solver, "plugins", None)
    small = problem.size and problem.size(**run.instance) <= 1.25 * max(problem.sizes)
    if ours and small and isinstance(solver, Backtracking):
        budget = replace(run.budget, seconds=min(TINY, run.budget.seconds))
        answer = replace(solver, compiled=False).answer(replace(run, budget=budget))
        if answer.complete:
            return answer

    with (
        Pool(1, private=not ours) as pool,
        Progress(f"solving, for up to {run.budget.seconds:g} s"),
    ):
        return execute(pool.workers[0], run)
