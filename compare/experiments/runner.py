"""Works through a plan. Each answer is stored as it comes in, and is never worked out twice."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from platform import node

from ..definition import Definition
from ..problems.answer import Budget, Claim
from ..problems.problem import Case
from ..running.pool import Pool
from ..running.progress import Progress
from ..running.runs import Run, execute
from ..running.worker import Stopped, Worker
from ..storing.plain import answer_from, digest, hardware, plain_answer, plain_trial
from ..storing.store import Data, Store
from ..trials import fitting_claim, judged
from .cluster import Cluster
from .plan import Group, Plan


@dataclass(eq=False)
class Contest:
    """A case, with its runs and the answers that have come in."""

    position: int
    case: Case
    runs: list[Run]
    keys: list[str]
    answers: dict[int, Data] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    """What goes to a worker. Where its result belongs stays behind."""

    run: Run
    position: int
    index: int


def answer(worker: Worker, job: Job) -> Data:
    result = execute(worker, job.run)
    if result.status == "interrupted":  # It says nothing of the solver, so it must not be stored.
        raise Stopped(result.status, result.note)
    return {"answer": plain_answer(result), "machine": node(), "hardware": hardware()}


def scout(worker: Worker, job: tuple[str, Definition, Case, Budget]) -> Claim:
    claim = fitting_claim(worker, *job[1:])
    if worker.closed:
        raise Stopped("interrupted", "interrupted")
    return claim


@dataclass
class Runner:
    plan: Plan
    store: Store
    number: int
    """The number of the run in the store."""
    progress: Progress
    solved: int = 0
    """How many answers were not in the store."""
    unsettled: dict[int, Contest] = field(default_factory=dict)

    def work(self, pool: Pool | Cluster) -> None:
        for (key, *_), claim in pool.map(scout, self.unclaimed()):
            self.store.add_answer(key, {"claim": claim})
        for job, result in pool.map(answer, self.jobs()):
            contest = self.unsettled[job.position]
            key = contest.keys[job.index]
            finished = result["answer"]["status"] == "complete"
            self.store.add_answer(key if finished else digest(key, job.run.budget), result)
            self.solved += 1
            contest.answers[job.index] = result
            self.settle(contest)

    def missing(self, groups: str, wanted: list[bool]) -> Iterator[tuple[int, Group, Case]]:
        """The cases of the wanted groups that have no trial in the store, and their positions."""
        start, total = 0, sum(map(len, self.plan.groups))
        for group, is_wanted in zip(self.plan.groups, wanted, strict=True):
            for position, case in enumerate(group.cases() if is_wanted else (), start):
                self.progress.text = f"{groups}: instance {position + 1:,} of {total:,}"
                if not self.store.has_trial(self.number, position):
                    yield position, group, case
            start += len(group)

    def unclaimed(self) -> Iterator[tuple[str, Definition, Case, Budget]]:
        wanted = [not group.claim for group in self.plan.groups]
        for _, group, case in self.missing("choosing claims", wanted):
            if not self.store.answer(key := claim_key(group, case)):
                yield key, group.definition, case, group.budget

    def jobs(self) -> Iterator[Job]:
        for position, group, case in self.missing("solving", [True] * len(self.plan.groups)):
            claim = group.claim or (self.store.answer(claim_key(group, case)) or {})["claim"]
            contest = self.unsettled[position] = Contest(position, case, [], [])
            for index, player in enumerate(group.players_for(case)):
                own = player.solver.claim or claim
                run = Run(
                    group.definition, case.instance, player.solver, own, group.budget, group.repeats
                )
                key = digest(
                    player.code, case.name, case.instance, own, run.budget.megabytes, run.repeats
                )
                contest.runs.append(run)
                contest.keys.append(key)
                if known := self.recall(key, run.budget):
                    contest.answers[index] = known
            jobs = [
                Job(run, position, i)
                for i, run in enumerate(contest.runs)
                if i not in contest.answers
            ]
            self.settle(contest)
            yield from jobs

    def recall(self, key: str, budget: Budget) -> Data | None:
        """A finished answer holds under any time limit that it met, another only under its own."""
        known = self.store.answer(key)
        if known and (known["answer"]["seconds"] or 0) <= budget.seconds:
            return known
        return self.store.answer(digest(key, budget))

    def settle(self, contest: Contest) -> None:
        """Judge and store a contest if all its answers are in."""
        if len(contest.answers) < len(contest.runs):
            return
        results = [result for _, result in sorted(contest.answers.items())]
        trial = judged(contest.case, contest.runs, [answer_from(r["answer"]) for r in results])
        rows = [
            replace(row, machine=r["machine"]) for row, r in zip(trial.rows, results, strict=True)
        ]
        machines = {result["machine"]: result["hardware"] for result in results}
        data = plain_trial(replace(trial, rows=rows), machines)
        self.store.add_trial(self.number, contest.position, data)
        del self.unsettled[contest.position]


def claim_key(group: Group, case: Case) -> str:
    """A claim outlives changes to code and limits, so that the answers to it can too."""
    return digest("claim", group.definition.problem.title, case.instance)
