"""The command `compare`: backtrackers against both solvers of record."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain, groupby, zip_longest
from typing import Any

from .checking.callers import UsersSolver
from .checking.entrant import entrant
from .definition import REFERENCES, Definition, Subject, define
from .display import EXIT_CODES, Judged, Part, Table, clipped, duration, plural, whole
from .invocation import stored
from .options import (
    File,
    Files,
    Instances,
    Sizes,
    budget_of,
    cases_for,
    cores_in,
    listed,
    valid_claim,
)
from .problems import NAMES
from .problems.answer import Answer, Budget, Claim
from .problems.errors import InputError
from .problems.problem import Case
from .running.pool import Pool
from .running.progress import Progress
from .running.runs import Backtracking, Reference, Run, Solver, execute
from .running.worker import Worker
from .trials import REPEATS, Row, Trial, fitting_claim, judged, within_reach
from .verdicts import Verdict, worst

COLUMNS = ("solutions", "optimum", "nodes", "cuts", "branches", "conflicts", "time")


@dataclass(repr=False)
class Comparison(Judged):
    """Every run of a comparison, judged."""

    trials: list[Trial]
    interrupted: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for trial in self.trials for row in trial.rows]

    @property
    def verdict(self) -> Verdict:
        cut_short: list[Verdict] = ["inconclusive"] if self.interrupted else []
        return worst([trial.verdict for trial in self.trials] + cut_short)

    def records(self) -> Iterator[dict[str, Any]]:
        return (row.record() for row in self.rows)

    def to_dict(self) -> dict[str, Any]:
        rows = [asdict(row) for row in self.rows]
        return {
            "verdict": self.verdict,
            "interrupted": self.interrupted,
            "notes": self.notes,
            "rows": rows,
        }

    def parts(self) -> Iterator[Part]:
        for title, trials in groupby(self.trials, lambda trial: trial.problem.title):
            yield title
            yield table(list(trials))
        for trial in self.trials:
            yield from trial.complaints()
        yield "\n".join(self.notes)
        yield self.summary()

    def summary(self) -> str:
        verdicts = [trial.verdict for trial in self.trials]
        counts = [f"{verdicts.count(v):,} {v}" for v in EXIT_CODES if v in verdicts]
        scope = f"{plural(len(self.rows), 'run')} on {plural(len(verdicts), 'instance')}"
        text = f"{self.verdict}: {scope} ({', '.join(counts) or 'none finished'})."
        if self.interrupted:
            return f"{text} Interrupted: finished runs are kept."
        cut_short = any(row.status == "timeout" for row in self.rows)
        return text + " Raise --timeout to settle the rest." * (
            cut_short and "inconclusive" in verdicts
        )


def table(trials: Sequence[Trial]) -> Table:
    lines = []
    for trial in trials:
        for number, row in enumerate(trial.rows):
            status = "" if row.status == "complete" else row.status
            why = row.note if status and row.status != "timeout" else ""
            blame = "at fault" if row.is_reference and row.faults else ""
            lines.append(
                [
                    "" if number else clipped(trial.case.name, 40),
                    row.claim if number == 0 or row.claim != trial.rows[0].claim else "",
                    row.label,
                    whole(row.solutions),
                    "" if row.value is None else str(row.value),
                    whole(row.nodes),
                    whole(row.record()["cuts"]),
                    whole(row.branches),
                    whole(row.conflicts),
                    duration(row.seconds),
                    row.verdict,
                    clipped(": ".join(filter(None, [status, why, blame])), 100),
                ]
            )
    return Table(("instance", "claim", "solver", *COLUMNS, "verdict", ""), lines, COLUMNS).trimmed()


@dataclass(eq=False)
class Contest:
    """A case, with its runs and the answers that have come in."""

    definition: Definition
    case: Case
    claim: Claim | None
    solvers: list[Solver]
    runs: list[Run] = field(default_factory=list)
    answers: dict[int, Answer] = field(default_factory=dict)
    trial: Trial | None = None

    def close(self) -> None:
        """Judge what there is, and let go of the solutions."""
        if self.answers:
            done = sorted(self.answers)
            self.trial = judged(
                self.case, [self.runs[i] for i in done], [self.answers[i] for i in done]
            )
            self.answers.clear()


@stored
def compare(
    problem: Subject | None = None,
    files: Files = (),
    *,
    instance: Instances | None = None,
    size: Sizes | None = None,
    seed: int = 0,
    claim: str | None = None,
    variant: str | None = None,
    strategy: str | Iterable[str] | None = None,
    solver: UsersSolver | Iterable[UsersSolver] | None = None,
    timeout: float = 10,
    memory: int = Budget.megabytes,
    jobs: int | None = None,
    out: File | None = None,
) -> Comparison:
    """Solve instances with each backtracker and both solvers of record, and compare the answers.

    Without a problem, it compares all ten at small sizes. With `out`, it stores the results and
    writes reports in that folder.
    """
    if problem is None and (instance is not None or variant or strategy or solver):
        raise InputError(
            "name a problem: instances, variants, strategies and solvers belong to one"
        )
    budget, notes, groups = budget_of(timeout, memory), [], []
    definitions = [define(each, variant) for each in ([problem] if problem else NAMES)]
    for definition in definitions:
        subject = definition.problem
        if not definition.models:
            raise InputError(f"{subject.name} has no model: define cp_sat or python_constraint")
        asked = None if claim is None else valid_claim(claim, subject)
        named = [definition.strategy(name).name for name in listed(strategy)]
        built_in = (Backtracking.name, *REFERENCES)
        guests = [
            entrant(definition, each, asked) for each in listed(solver) if each not in built_in
        ]
        group, skipped = [], set()
        for case in cases_for(subject, files, instance, size, seed, subject.sizes):
            names = named or within_reach(definition, case)
            skipped |= {each.name for each in definition.strategies if not named} - set(names)
            solvers: list[Solver] = [Backtracking(strategy=name) for name in names]
            group.append(
                Contest(
                    definition, case, asked, [*solvers, *guests, *map(Reference, definition.models)]
                )
            )
        groups.append(group)
        if skipped:
            slow = ", ".join(each.name for each in definition.strategies if each.name in skipped)
            notes.append(
                f"{subject.name}: left out where too slow: {slow}. --strategy asks for one."
            )

    # Problems take turns, so that workers compile different searches at the same time.
    contests = [contest for contest in chain(*zip_longest(*groups)) if contest]
    private = bool(solver) or any(not definition.is_built_in for definition in definitions)
    interrupted = False
    try:
        with Pool(cores_in(jobs), private) as pool:
            hold(contests, pool, budget)
    except KeyboardInterrupt:
        interrupted = True
        for contest in contests:
            contest.close()
    if claim is None and any(contest.claim == "one" for contest in contests):
        notes.append("The claim is `one` where the solutions are too many or too slow to list.")
    trials = [contest.trial for contest in chain(*groups) if contest.trial]
    return Comparison(trials, interrupted, notes)


def hold(contests: Sequence[Contest], pool: Pool, budget: Budget) -> None:
    def plan(worker: Worker, contest: Contest) -> Claim:
        return contest.claim or fitting_claim(worker, contest.definition, contest.case, budget)

    def answer(worker: Worker, job: tuple[Contest, int]) -> Answer:
        contest, index = job
        return execute(worker, contest.runs[index])

    with Progress("compiling") as progress:
        for done, (contest, claim) in enumerate(pool.map(plan, contests), 1):
            progress.text = f"compiling and choosing claims: {done} of {len(contests)} instances"
            contest.claim = claim
            contest.runs = [
                Run(
                    contest.definition,
                    contest.case.instance,
                    solver,
                    solver.claim or claim,
                    budget,
                    REPEATS,
                )
                for solver in contest.solvers
            ]
        jobs = [(contest, index) for contest in contests for index in range(len(contest.runs))]
        for done, ((contest, index), result) in enumerate(pool.map(answer, jobs), 1):
            progress.text = f"{done:,} of {len(jobs):,} runs done"
            contest.answers[index] = result
            if len(contest.answers) == len(contest.runs):
                contest.close()
