"""Puts inputs to a solver, fits their sizes to it, and notes each different way that it fails."""

import json
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from math import inf
from time import monotonic
from typing import NamedTuple

from ..display import plural
from ..problems.answer import Claim
from ..problems.problem import Case, Instance, Problem
from ..verdicts import COVERS, Entry, Fault, Kind, judge
from .layers import Input, Scope, batched
from .oracle import Oracle, Truth
from .outputs import Output, Sample, Unreadable
from .pace import LARGE, SHARE, Pace
from .reading import Reading, matches
from .shrinking import shrink
from .subject import Subject


class Symptom(NamedTuple):
    kind: Kind
    where: str = ""


@dataclass(frozen=True)
class Sighting:
    symptom: Symptom
    instance: Instance
    edges: frozenset[str]
    after: Sequence[Instance] = ()
    """The earlier calls without which it does not happen."""
    unrepeatable: Sample | None = None
    """The failing call, if the same calls again do not fail."""


@dataclass
class Hunt:
    subject: Subject
    oracle: Oracle
    scope: Scope
    fresh: bool
    """Whether the solver is loaded anew for each call."""
    pace: Pace
    sightings: dict[tuple[Symptom, frozenset[str], bool], Sighting] = field(default_factory=dict)
    examples: list[Instance] = field(default_factory=list)
    """The instances that settled the reading."""
    passed: list[Sample] = field(default_factory=list)
    layers: Counter[str] = field(default_factory=Counter)
    sizes: set[int] = field(default_factory=set)
    unsettled: list[Input] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """What was found wrong with a solver of record."""
    changed_input: bool = False
    first_failure: float = inf
    """The number of cases that had been tried when an ordinary input first failed."""
    further: int = 500
    """How many more cases are then tried, for other faults. With 0, any failure ends it."""
    answers_at_all: bool = True
    out_of_time: bool = False

    @property
    def problem(self) -> Problem:
        return self.subject.definition.problem

    @property
    def claim(self) -> Claim:
        return self.subject.readings[0].claim if self.subject.readings else "one"

    @property
    def has_seen_enough(self) -> bool:
        if not self.further:
            return bool(self.sightings)
        return self.layers.total() >= self.first_failure + self.further

    @property
    def hangs(self) -> bool:
        return any(symptom.kind == "timeout" for symptom, _, _ in self.sightings)

    def faults(self, sample: Sample, reading: Reading | None = None) -> dict[Symptom, Fault]:
        instance, output, truth = sample
        if failure := output.failure:
            return {Symptom(failure.kind, failure.where): Fault(failure.kind, failure.message)}
        if not (reading := reading or next(iter(self.subject.readings), None)):
            fault = Fault("unreadable", "no answer could be found in its output")
            return {Symptom(fault.kind): fault} if self.answers_at_all else {}
        try:
            said = reading.read(self.problem, instance, output)
            if matches(self.problem, instance, reading.claim, said, truth):
                return {}
            theirs: Claim = "all" if truth.count is not None else "one"
            entries = [Entry(reading.claim, said.answer()), Entry(theirs, truth.answer(), True)]
        except Unreadable as error:
            return {Symptom(error.fault.kind): error.fault}
        ours, reference = judge(self.problem, Case("", instance), entries)
        if reference.faults and len(self.doubts) < 3:
            self.doubts.append(f"on {json.dumps(instance)}, {reference.faults[0].message}")
        return {Symptom(fault.kind): fault for fault in ours.faults}

    def run(self, inputs: Iterable[Input], seconds: float, report: Callable[[str], None]) -> None:
        """Go through the inputs, with the references working a few batches ahead."""
        deadline, batches = (
            monotonic() + seconds,
            batched(i for i in inputs if self.pace.allows(i)),
        )
        ahead: deque[tuple[list[Input], Callable[[], list[Truth]]]] = deque()
        while monotonic() < deadline and not self.has_seen_enough:
            for batch in islice(batches, len(self.oracle.pool.workers) + 1 - len(ahead)):
                batch.sort(key=lambda each: each.size)
                ahead.append(
                    (batch, self.oracle.ask([each.instance for each in batch], self.claim))
                )
            if not ahead:
                return
            batch, truths = ahead.popleft()
            self.put(list(zip(batch, truths(), strict=True)), deadline)
            report(f"{self.layers.total():,} cases, {plural(len(self.sightings), 'failure')}")
            if self.first_failure < inf:
                deadline = min(deadline, monotonic() + seconds / 8)
        self.out_of_time = monotonic() >= deadline

    def put(self, cases: list[tuple[Input, Truth]], deadline: float = inf) -> None:
        """Put these to the solver. With a deadline, those too large for it are left out."""
        for each, truth in cases:
            if not truth:
                self.unsettled.append(each)
                self.pace.spent[each.size] += SHARE / 2
        waiting = [(each, truth) for each, truth in cases if truth]
        while monotonic() < deadline:
            if not (waiting := [c for c in waiting if deadline == inf or self.pace.allows(c[0])]):
                return
            limit = self.pace.brief(waiting[-1][0].size) if self.hangs and deadline < inf else None
            before = [] if self.fresh else self.subject.history
            instances = [each.instance for each, _ in waiting]
            outputs = self.subject.some_outputs(instances, self.fresh, limit)
            was_fresh = self.fresh
            for index, ((each, truth), output) in enumerate(zip(waiting, outputs, strict=False)):
                earlier = None if was_fresh else (before, instances[:index])
                self.take(each, Sample(each.instance, output, truth), earlier)
            del waiting[: len(outputs)]

    def take(
        self, each: Input, sample: Sample, earlier: tuple[list[Instance], list[Instance]] | None
    ) -> None:
        """Take in the outcome of one call."""
        output = sample.output
        self.changed_input |= output.changed_input
        if not output.failure:
            self.pace.note(each, output.seconds, sample.truth.seconds)
        elif self.is_merely_slow(each, output):
            self.pace.give_up(each)
            self.unsettled.append(each)
            return
        self.layers[each.layer] += 1
        self.sizes.add(each.size)
        faults = self.faults(sample)
        if faults and not self.reread(sample):
            for symptom in faults:
                self.sight(symptom, sample, [*chain(*earlier)] if earlier else [])
        elif len(self.subject.readings) > 1 and not faults:
            self.passed.append(sample)

    def reread(self, sample: Sample) -> bool:
        """Change to another reading if it fits this output and all those that have passed."""
        readings = self.subject.readings
        while len(readings := readings[1:]) and not sample.output.failure:
            covered = readings[0].claim in COVERS[self.claim]
            if covered and not any(self.faults(s, readings[0]) for s in [sample, *self.passed]):
                self.subject.readings = readings
                self.passed.append(sample)
                return True
        return False

    def is_merely_slow(self, each: Input, output: Output) -> bool:
        """Slowness builds up with size. A hang comes out of nowhere, one step from a quick call."""
        assert output.failure
        limit, brief = self.pace.timeout, self.pace.brief(each.size)
        exhausted = output.overran or output.failure.where in ("memory", "flood")
        if not exhausted or (output.overran and self.hangs):
            return False
        if self.pace.usual(each.size) > limit / 100 or (each.layer == LARGE and self.pace.slowest):
            return True
        if not output.overran:
            return False

        def overruns(instances: Sequence[Instance]) -> list[bool]:
            return [each.overran for each in self.subject.some_outputs(instances, True, brief)]

        if not self.subject.after([], each.instance, brief).overran:
            return False
        least, minimal = shrink(self.scope, each.instance, overruns)
        if not minimal or (least != each.instance and not self.subject.after([], least).overran):
            return True
        self.record(Sighting(Symptom("timeout"), least, self.scope.edges(each.instance)))
        return False

    def sight(self, symptom: Symptom, sample: Sample, earlier: list[Instance]) -> None:
        instance, edges = sample.instance, self.scope.edges(sample.instance)
        known = self.sightings.get((symptom, edges, False))
        if known and bulk(known.instance) <= bulk(instance):
            return
        limit = self.pace.brief(inf) if symptom.kind == "timeout" else None

        def recurs(after: Sequence[Instance]) -> bool:
            output = self.subject.after(after, instance, limit)
            return symptom in self.faults(sample._replace(output=output))

        if recurs([]):
            self.record(Sighting(symptom, instance, edges))
        elif any(dependent and seen <= edges for _, seen, dependent in self.sightings):
            return
        elif earlier and recurs(earlier):
            self.record(Sighting(symptom, instance, edges, fewest(earlier, recurs)))
            self.fresh |= not edges  # From here on, look for faults that need no earlier call.
        else:
            self.record(Sighting(symptom, instance, edges, unrepeatable=sample))

    def record(self, sighting: Sighting) -> None:
        dependent = bool(sighting.after or sighting.unrepeatable)
        self.sightings[sighting.symptom, sighting.edges, dependent] = sighting
        if not sighting.edges and not sighting.after:
            self.first_failure = min(self.first_failure, self.layers.total())


def bulk(instance: Instance) -> tuple[int, str]:
    """Orders instances from the simplest."""
    return len(text := repr(instance)), text


def fewest(calls: list[Instance], suffice: Callable[[list[Instance]], bool]) -> list[Instance]:
    """As few of these calls as still suffice, by leaving out ever shorter runs of them."""
    length, deadline = len(calls), monotonic() + 5
    while length > 1 and len(calls) > 1:
        length, start = (length + 1) // 2, 0
        while start < len(calls) and monotonic() < deadline:
            rest = calls[:start] + calls[start + length :]
            if rest and suffice(rest):
                calls = rest
            else:
                start += length
    return calls
