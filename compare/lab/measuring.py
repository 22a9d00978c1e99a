"""Runs a search in many configurations, and averages over the instances that all of them finish."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from statistics import geometric_mean

from ..definition import Definition
from ..handwritten.backtracker import Strategy
from ..problems.answer import Answer, Budget, Claim
from ..problems.problem import Case
from ..running.pool import Pool
from ..running.progress import Progress
from ..running.runs import Backtracking, Reference, Run, execute
from ..running.worker import Stopped, Worker
from ..source import blaming_user
from ..verdicts import Entry, judge
from .ablation import Effort
from .blame import Blame
from .ideal import ideal_nodes

On = tuple[str, ...]
"""The switches that are on in one configuration."""

REPEATS = 7


@dataclass(frozen=True)
class Bench:
    """A strategy with the user's switches joined to it, in a form that workers can rebuild."""

    definition: Definition
    solver: Backtracking
    claim: Claim

    @property
    def strategy(self) -> Strategy:
        return self.solver.chosen(self.definition)

    def just(self, names: Iterable[str]) -> On:
        """These switches, less those that lack what they need or do not suit the claim."""
        optional = {
            switch.name
            for switch in self.strategy.tree.switches
            if not getattr(switch, "required", False)
        }
        return tuple(sorted(replace(self.strategy, on=tuple(names)).active(self.claim) & optional))

    def alone(self, name: str) -> On:
        return self.just(self.strategy.only([name]).on)


@dataclass
class Measurements:
    bench: Bench
    cases: Sequence[Case]
    configurations: Sequence[On]
    answers: dict[tuple[On, int], Answer] = field(default_factory=dict)
    """The complete ones, by configuration and by the index of the case."""
    blames: list[Blame] = field(default_factory=list)

    def take(self, pool: Pool, budget: Budget, progress: Progress) -> None:
        definition, claim = self.bench.definition, self.bench.claim
        failures = dict.fromkeys(self.configurations, 0)

        def answer(worker: Worker, job: tuple[On | None, int]) -> Answer:
            on, index = job
            if (
                on is not None
                and failures[on] >= 2
                and not any(on == done for done, _ in list(self.answers))
            ):
                return Answer(status="timeout")
            solver = (
                Reference(next(iter(definition.models)))
                if on is None
                else replace(self.bench.solver, on=on)
            )
            run = Run(definition, self.cases[index].instance, solver, claim, budget)
            return execute(worker, run if on is None else replace(run, repeats=REPEATS))

        for index, case in enumerate(self.cases):
            progress.text = f"measuring instance {index + 1} of {len(self.cases)}"
            done = {
                on: a
                for (on, _), a in pool.map(
                    answer, [(on, index) for on in [*self.configurations, None]]
                )
            }
            entries = [Entry(claim, answer, on is None) for on, answer in done.items()]
            for (on, given), judgement in zip(
                done.items(), judge(definition.problem, case, entries), strict=True
            ):
                if on is None:
                    continue
                failures[on] += not given.complete
                if judgement.faults:
                    message = f"with {' + '.join(on) or 'none'} on, {judgement.faults[0].message}"
                    self.blames.append(Blame(" + ".join(on), case.instance, claim, True, message))
                elif given.complete:
                    self.answers[on, index] = replace(
                        given, solutions=given.solutions.where(slice(0))
                    )

    @cached_property
    def counted(self) -> list[int]:
        """The cases that every configuration finished, once the slowest of them are set aside."""
        finished = [{i for on, i in self.answers if on == each} for each in self.configurations]
        common = set(range(len(self.cases)))
        for cases in sorted(finished, key=len, reverse=True):
            if 2 * len(common & cases) >= max(map(len, finished)):
                common &= cases
        return sorted(common) if self.answers else []

    def effort(self, on: On) -> Effort:
        if not self.counted or any((on, index) not in self.answers for index in self.counted):
            return Effort(on)
        answers = [self.answers[on, index] for index in self.counted]
        nodes = geometric_mean(answer.nodes or 1 for answer in answers)
        return Effort(on, nodes, geometric_mean(answer.seconds or 1e-9 for answer in answers))

    def cuts_by_depth(self, on: On, name: str) -> list[int]:
        answers = [self.answers[on, index] for index in self.counted if (on, index) in self.answers]
        lists = [answer.cuts_by_depth.get(name, []) for answer in answers]
        return [sum(counts) for counts in zip_longest(*lists, fillvalue=0)]

    def ideal(self, on: On, pool: Pool, budget: Budget) -> float | None:
        def count(worker: Worker, index: int) -> int | None:
            with suppress(Stopped):
                return worker.call(
                    ideal_in_worker, self.bench, on, self.cases[index], budget=budget
                )
            return None

        counts = [nodes or 0 for _, nodes in pool.map(count, self.counted)]
        return geometric_mean(counts) if counts and all(counts) else None


def ideal_in_worker(bench: Bench, on: On, case: Case) -> int | None:
    with blaming_user():
        return ideal_nodes(bench.strategy.only(on), bench.definition.problem, case, bench.claim)
