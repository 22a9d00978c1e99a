"""One solver's check from start to end: calibrate, hunt, explain, try variants, conclude."""

import json
import shlex
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import chain
from time import monotonic

from ..definition import Definition
from ..display import plural
from ..problems.answer import Budget, Claim
from ..problems.errors import InputError
from ..problems.problem import Case, Instance
from ..running.pool import Pool
from ..running.progress import Progress
from ..running.worker import Stopped, Worker
from .callers import Caller, Function, count_nodes
from .conventions import Convention, optional_fields
from .findings import Finding, findings
from .hunt import Hunt
from .layers import Input, Scope
from .oracle import Oracle
from .pace import LARGE, SHARE, Pace
from .results import Check, as_ranges
from .subject import Subject

REFERENCE_SECONDS = 1.0
"""For each generated case. Users' own cases get longer."""

POOR = 0.25
"""Agreeing on a smaller share of the examples suggests a misunderstanding rather than a slip."""


@dataclass(frozen=True)
class Plan:
    """What to try, on whichever solver."""

    definition: Definition
    scope: Scope
    given: Sequence[Case]
    saved: Sequence[Instance]
    claim: Claim | None
    seed: int
    cases: int
    seconds: float
    fresh: bool
    limits: Budget
    flags: Sequence[str]
    """The options that a replay needs."""


def examine(plan: Plan, callers: Sequence[Caller], pool: Pool, progress: Progress) -> Check:
    started = monotonic()
    result = Check(problem=plan.definition.problem.title, solver=callers[0].label, seed=plan.seed)
    hunt = None
    with closing(Worker()) as worker:
        try:
            worker.start()
            hunt = prepared(plan, callers, pool, worker)
            caller = hunt.subject.caller
            result.solver = caller.label
            pursue(hunt, plan, progress)
            progress.text = "shrinking"
            result.findings = [replace(f, replay=replay(plan, caller, f)) for f in findings(hunt)]
            progress.text = "trying variants"
            result.solves_variant = fitting_variant(plan, hunt, result.findings, progress)
            if not result.findings and (nodes := nodes_note(hunt)):
                result.nodes, note = nodes
                result.notes.append(note)
        except KeyboardInterrupt:
            result.interrupted = True
            result.notes.append("Interrupted.")
    if hunt:
        conclude(result, hunt, plan)
    result.seconds = monotonic() - started
    return result


def prepared(
    plan: Plan,
    callers: Sequence[Caller],
    pool: Pool,
    worker: Worker,
    known: Sequence[Convention] = (),
) -> Hunt:
    """A hunt that knows how to call and read the solver."""
    oracle = Oracle(plan.definition, pool, Budget(seconds=REFERENCE_SECONDS))
    solver = Subject(callers, plan.definition, worker, plan.limits, known)
    given = [Input("given", 0, case.instance) for case in plan.given if not plan.cases]
    samples = solver.calibrate(oracle, plan.scope, plan.claim, given)
    hunt = Hunt(solver, oracle, solver.scope(plan.scope), plan.fresh, Pace(plan.limits.seconds))
    hunt.answers_at_all = any(not sample.output.failure for sample in samples)
    for sample in samples if plan.cases else ():
        if each := hunt.scope.admit("random", sample.instance, min(plan.scope.problem.sizes)):
            hunt.take(each, sample, None)
            hunt.examples.append(each.instance)
    return hunt


def pursue(hunt: Hunt, plan: Plan, progress: Progress) -> None:
    problem, anything = hunt.problem, replace(hunt.scope, sizes=(), skip=())
    progress.text = "trying your instances"
    for case in plan.given:
        each = anything.admit("given", case.instance)
        if not each or each.instance != case.instance:
            fields = " and ".join(sorted(optional_fields(problem)))
            raise InputError(
                f"{case.name} and the solver differ on whether they have {fields}: "
                "give a function that parameter, or pass --optional for a program"
            )
        patient = Budget(seconds=max(10.0, 2 * plan.limits.seconds), solutions=10**6)
        (truth,) = hunt.oracle.ask([case.instance], hunt.claim, patient)()
        hunt.put([(each, truth)])
    again = filter(None, (hunt.scope.admit("saved", instance) for instance in plan.saved))
    inputs = chain(again, hunt.scope.inputs(plan.seed, plan.cases, hunt.examples, hunt.pace.allows))
    hunt.run(inputs, plan.seconds, lambda text: setattr(progress, "text", text))


def fitting_variant(
    plan: Plan, hunt: Hunt, found: Sequence[Finding], progress: Progress
) -> str | None:
    """A variant of the problem that explains the failures, and on which no ordinary input fails."""
    wrong = [f for f in found if not f.edges and not f.after]
    fatal = any(f.kind in ("crash", "timeout") for f in wrong) or not hunt.subject.readings
    if not wrong or hunt.problem.variant or fatal:
        return None
    for name in hunt.problem.variant_names:
        definition = plan.definition.as_variant(name)
        scope = Scope(definition.problem, plan.scope.sizes, list(definition.problem.edges))
        trial = replace(plan, definition=definition, scope=scope, saved=[], fresh=True, cases=0)
        with suppress(InputError):
            given = [Case("", finding.instance) for finding in wrong]
            other = prepared(
                replace(trial, given=[]),
                hunt.subject.callers,
                hunt.oracle.pool,
                hunt.subject.worker,
                [hunt.subject.convention],
            )
            if other.subject.agreement < 1:
                continue
            other.further = 0
            pursue(other, replace(trial, given=given, cases=400), progress)
            readings = other.subject.readings  # One that reads less might fit by ignoring a fault.
            as_much = readings and len(readings[0].statements) >= len(
                hunt.subject.readings[0].statements
            )
            if as_much and not other.sightings:
                return name
    return None


def nodes_note(hunt: Hunt) -> tuple[int, str] | None:
    solver, size = hunt.subject, min(hunt.problem.sizes)
    example = next((each for each in hunt.scope.examples(8) if each.size >= size), None)
    if not example or not isinstance(solver.caller, Function):
        return None
    task = solver.caller, solver.definition, solver.convention, example.instance, 0.5
    with suppress(Stopped):
        if counted := solver.worker.call(count_nodes, *task, budget=solver.budget):
            name, calls = counted
            return (
                calls,
                f"Nodes: {calls:,} calls of {name}() on an instance of size {example.size}.",
            )
    return None


def conclude(result: Check, hunt: Hunt, plan: Plan) -> None:
    problem, solver, notes = hunt.problem, hunt.subject, result.notes
    result.cases, result.layers, result.sizes = (
        hunt.layers.total(),
        dict(hunt.layers),
        sorted(hunt.sizes),
    )
    result.calling = solver.convention.describe(problem)
    if solver.readings:
        result.claim, result.reading = hunt.claim, solver.readings[0].describe(problem)
    if left_out := optional_fields(problem) - solver.convention.takes:
        how = (
            "it has no such parameter" if isinstance(solver.caller, Function) else "see --optional"
        )
        notes.append(f"Not tried: instances with {' or '.join(sorted(left_out))} ({how}).")
    if plan.scope.skip:
        notes.append(f"Left out on request: {', '.join(plan.scope.skip)}.")
    if hunt.pace.ceiling < max(problem.sizes) + 1 or any(
        i.layer not in ("given", LARGE) for i in hunt.unsettled
    ):
        notes.append(
            f"Larger instances took too long, so sizes were fitted: {as_ranges(result.sizes)}."
        )
    if hunt.pace.spent[LARGE] >= SHARE:
        notes.append("Large numbers took too much time or memory, so few were tried.")
    if result.findings and solver.agreement < POOR and not result.solves_variant:
        notes.append(
            "Hardly any case agreed. If the input or the reading shown above is not what it is "
            "meant for, wrap it in a function that takes the fields and returns the answer."
        )
    if hunt.out_of_time and not result.findings:
        notes.append(f"The hunt stopped after {plan.seconds:g} s: --budget allows it longer.")
    if hunt.changed_input:
        notes.append("It changes its arguments. Each call got a copy.")
    if open_cases := sum(each.layer == "given" for each in hunt.unsettled):
        notes.append(
            f"{plural(open_cases, 'given instance')} could not be settled in time: raise --timeout."
        )
    notes += [f"A solver of record is at fault: {doubt}." for doubt in dict.fromkeys(hunt.doubts)]
    if hunt.doubts and not plan.definition.is_built_in:
        notes.append("See that your model, `check`, `objective` and `maximise` say the same thing.")
    unexplained = hunt.sightings or hunt.doubts or open_cases or result.interrupted
    if result.findings or (result.interrupted and hunt.sightings and not hunt.doubts):
        result.verdict = "disagree"
    elif result.cases and solver.readings and not unexplained:
        result.verdict = "agree"


def replay(plan: Plan, caller: Caller, finding: Finding) -> str:
    calls = [*finding.after, finding.instance] if finding.after else finding.instance
    if isinstance(caller, Function) and isinstance(caller.origin, bytes):
        variant = plan.definition.problem.variant
        options = f", variant={variant!r}" * bool(variant) + f", claim={plan.claim!r}" * bool(
            plan.claim
        )
        name = repr(plan.definition.argument) if plan.definition.origin else "problem"
        return f"backcheck.check({name}, {caller.label}, instance={calls!r}, cases=0{options})"
    shell = isinstance(getattr(caller, "command", None), str)
    words = ["backcheck", "check", plan.definition.argument, *["--cmd"] * shell, caller.label]
    return shlex.join([*words, *plan.flags, "--cases=0", "--instance", json.dumps(calls)])
