"""Turns what a hunt has seen into findings: shrunk, confirmed by both references, explained."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..display import clipped, indented, picture, plural, spelt
from ..problems.answer import Claim
from ..problems.problem import Case, Instance, Problem
from ..running.runs import Reference, Run, execute
from ..verdicts import Entry, Fault, Kind, judge
from .callers import Program
from .hunt import Hunt, Sighting, bulk
from .outputs import Said, Sample, Unreadable
from .shrinking import shrink


@dataclass(frozen=True)
class Finding:
    """One way in which a solver fails, on the smallest input found."""

    kind: Kind
    instance: Instance
    message: str
    solutions: Sequence[str]
    """The solutions that are missing, invalid, repeated or not optimal."""
    got: str
    expected: str
    picture: str
    confirmed_by: Sequence[str]
    edges: Sequence[str] = ()
    """If it was seen on edge inputs alone, their kinds."""
    after: Sequence[Instance] = ()
    """The earlier calls in the same process without which it does not happen."""
    stdin: str = ""
    """For a program: the instance as it was given."""
    remark: str = ""
    replay: str = ""

    def __str__(self) -> str:
        facts = {
            "": "\n".join(self.solutions),
            "after": "\n".join(clipped(json.dumps(each), 400) for each in self.after[:5]),
            "instance": clipped(json.dumps(self.instance), 2000),
            "stdin": "\n".join(self.stdin.splitlines()[:12]),
            "got": "\n".join(clipped(self.got, 600).splitlines()[:12]),
            "expected": f"{self.expected}\n({' and '.join(self.confirmed_by)})",
            "picture": self.picture,
            "note": self.remark,
            "replay": self.replay,
        }
        margin = " " * 12
        lines = [
            f"  {name:<10}{indented(text, margin)[12:]}" for name, text in facts.items() if text
        ]
        return "\n".join([f"{self.kind}: {self.message}", *lines])


def findings(hunt: Hunt) -> Iterator[Finding]:
    """One for each symptom. Edge inputs get their own only if no plainer input shows it."""
    sightings = sorted(hunt.sightings.values(), key=lambda s: (len(s.edges), bulk(s.instance)))
    shown: list[Sighting] = []

    def is_new(sighting: Sighting) -> bool:
        return not any(
            (other.symptom, bool(other.after)) == (sighting.symptom, bool(sighting.after))
            and (other.edges <= sighting.edges or other.instance == sighting.instance)
            for other in shown
        )

    for sighting in filter(is_new, sightings):
        small = shrunk(hunt, sighting)
        if is_new(small) and (finding := confirmed(hunt, small)):
            yield finding
        shown += [sighting, small]


def shrunk(hunt: Hunt, sighting: Sighting) -> Sighting:
    if sighting.unrepeatable or sighting.symptom.kind == "timeout":
        return sighting
    subject, limit = hunt.subject, hunt.pace.brief(float("inf")) + hunt.pace.timeout / 10

    def shows(sample: Sample) -> bool:
        return sighting.symptom in hunt.faults(sample)

    def fails(instances: Sequence[Instance]) -> list[bool]:
        truths = hunt.oracle.ask(instances, hunt.claim, strict=False)
        if sighting.after:
            outputs = [subject.after(sighting.after, instance, limit) for instance in instances]
        else:
            outputs = subject.some_outputs(instances, True, limit)
        return [
            truth is not None
            and shows(Sample(instance, output, truth))
            and not (
                sighting.after
                and shows(Sample(instance, subject.after([], instance, limit), truth))
            )
            for instance, output, truth in zip(instances, outputs, truths(), strict=False)
        ]

    instance, _ = shrink(hunt.scope, sighting.instance, fails)
    edges = sighting.edges & hunt.scope.edges(instance) or sighting.edges
    return replace(sighting, instance=instance, edges=edges)


def confirmed(hunt: Hunt, sighting: Sighting) -> Finding | None:
    """The finding, if it stands when every solver of record has had its say."""
    problem, subject, instance = hunt.problem, hunt.subject, sighting.instance
    case, definition = Case("", instance, numbering(hunt)), subject.definition
    claim: Claim = "all" if hunt.claim in ("all", "count") else "one"
    budget = replace(hunt.oracle.budget, seconds=max(2.0, hunt.pace.timeout))
    runs = [Run(definition, instance, Reference(name), claim, budget) for name in definition.models]
    futures = [hunt.oracle.pool.submit(execute, run) for run in runs]
    limit = hunt.pace.brief(float("inf")) if sighting.symptom.kind == "timeout" else None
    sample = sighting.unrepeatable
    output = sample.output if sample else subject.after(sighting.after, instance, limit)
    entries = [Entry(claim, future.result(), is_reference=True) for future in futures]

    faults: list[Fault] = []
    if not output.failure and subject.readings:
        with suppress(Unreadable):
            said = subject.readings[0].read(problem, instance, output)
            entries.append(Entry(hunt.claim, said.answer()))
    judgements = judge(problem, case, entries)
    sound = {}
    for run, entry, judgement in zip(runs, entries, judgements, strict=False):
        if judgement.faults:
            name, message = run.solver.name, judgement.faults[0].message
            hunt.doubts.append(f"{name}, on {json.dumps(instance)}: {message}")
        elif entry.answer.complete:
            sound[run.solver.name] = entry.answer
    answer = next(iter(sound.values()), entries[0].answer)
    truth = Said(list(answer.solutions), answer.exists, answer.value, answer.count)
    if len(entries) > len(runs):
        faults = judgements[-1].faults
    elif output.overran:
        faults = [
            Fault("timeout", f"it does not finish in {hunt.pace.timeout:g} s, and seems to hang")
        ]
    else:
        faults = list(hunt.faults(Sample(instance, output, truth)).values())
    fault = next((f for f in faults if f.kind == sighting.symptom.kind), next(iter(faults), None))
    if not fault:
        return None

    drawn = next(iter([*fault.solutions] * (fault.kind == "missing") + truth.solutions), None)
    return Finding(
        kind=fault.kind,
        instance=instance,
        message=fault.message,
        solutions=list(spelt(problem, case, fault.solutions)),
        got=clipped(str(output), 5000),
        expected=in_words(problem, case, truth),
        picture="" if drawn is None else picture(problem, case, drawn),
        confirmed_by=list(sound) or ["the checker"],
        edges=sorted(sighting.edges),
        after=sighting.after,
        stdin=clipped(problem.text_form(instance), 2000) * isinstance(subject.caller, Program),
        remark=remark_on(sighting, fault),
    )


def numbering(hunt: Hunt) -> list[str]:
    """Labels that count as the solver does."""
    shape = hunt.subject.readings[0].shape if hunt.subject.readings else None
    base = 0 if shape is None else hunt.problem.dialect.shapes[shape].base
    return [str(index + base) for index in range(10_000 * base)]


def in_words(problem: Problem, case: Case, truth: Said) -> str:
    facts = [] if truth.value is None else [f"value {truth.value}"]
    if not truth.solutions:
        return ", ".join([*facts, "no solution"])
    facts.append("for example" if truth.count is None else plural(truth.count, "solution"))
    more = ["..."] * (len(truth.solutions) > 4)
    shown = [*spelt(problem, case, sorted(truth.solutions)[:4]), *more]
    return f"{', '.join(facts)}: {' | '.join(shown)}"


def remark_on(sighting: Sighting, fault: Fault) -> str:
    remarks = []
    if sighting.after:
        remarks.append(
            "This depends on an earlier call in the same process: state is kept between calls.\n"
            "If the solver is only ever called once, pass --fresh."
        )
    if sighting.unrepeatable:
        remarks.append("The same call again did not fail, so the input is not shrunk.")
    if sighting.edges:
        options = " or ".join(f"--skip {edge}" for edge in sorted(sighting.edges))
        remarks.append(f"Seen only on edge inputs. If they are out of scope, pass {options}.")
    if fault.kind == "unreadable":
        remarks.append(
            "If the answer is there, return it from a wrapper. For none, say 'No solution'."
        )
    return "\n".join(remarks)
