"""The command `ablate`: audit each rule, then measure the sound ones alone and left out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from ..checking.layers import Scope
from ..definition import Definition, Subject, define
from ..display import clipped
from ..handwritten.backtracker import Strategy
from ..invocation import stored
from ..options import (
    File,
    Files,
    Instances,
    Sizes,
    budget_of,
    cases_for,
    cores_in,
    names_in,
    valid_claim,
)
from ..problems.answer import Budget, Claim
from ..problems.errors import InputError
from ..problems.fields import integer
from ..problems.problem import Case
from ..running.pool import Pool
from ..running.progress import Progress
from ..running.runs import Backtracking
from ..running.worker import Stopped, Worker
from .ablation import Ablation, Effort, Worth
from .audit import Audit, Auditor, audit
from .measuring import Bench, Measurements, On
from .plugins import Plugin, Plugins

SEEDS = 5
NOISE = 0.0002
"""The seconds by which two timings of a short search may differ for no reason."""
MOST_SUBSETS = 8


@stored
def ablate(
    problem: Subject,
    files: Files = (),
    *,
    instance: Instances | None = None,
    size: Sizes | None = None,
    seed: int = 0,
    claim: str | None = None,
    variant: str | None = None,
    strategy: str | None = None,
    rule: Plugin | Iterable[Plugin] | None = None,
    order: Plugin | Iterable[Plugin] | None = None,
    subsets: bool = False,
    cases: int = 150,
    skip: str | Iterable[str] | None = None,
    timeout: float = 3,
    memory: int = Budget.megabytes,
    jobs: int | None = None,
    out: File | None = None,
) -> Ablation:
    """Find out whether each rule and ordering is sound, and what it buys in nodes and time."""
    definition, plugins = define(problem, variant), Plugins.of(rule, order)
    task = definition.problem
    if not definition.models:
        raise InputError(f"{task.name} has no model: define cp_sat or python_constraint")
    base = definition.strategy(strategy) if strategy else definition.textbook()
    asked = valid_claim(claim or ("one" if task.objective else "all"), task)
    bench = Bench(definition, Backtracking(strategy=base.name, plugins=plugins), asked)
    names = [
        switch.name
        for switch in bench.strategy.tree.switches
        if not getattr(switch, "required", False)
        and (not strategy or switch.name in bench.strategy.on)
    ]
    if subsets and len(names) > MOST_SUBSETS:
        raise InputError(
            f"--subsets takes {MOST_SUBSETS} switches at most: choose a weaker --strategy"
        )
    scope, count = Scope(task, skip=names_in(skip)), integer("--cases", cases, 1, 10**6)
    budget = budget_of(timeout, memory)
    drawn = cases_for(task, files, instance, size, seed, [default_size(definition, base)], SEEDS)
    firsts: dict[str, Case] = {}
    instances = [c for c in drawn if firsts.setdefault(repr(c.instance), c) is c]
    claims: list[Claim] = [
        c for c in ("one", "all") if not claim or (c == "all") == (claim in ("all", "count"))
    ]

    def audited(worker: Worker, under: On) -> Audit:
        seconds = max(8, count / 20)
        job = bench, under, claims, seed, count, seconds, scope.skip
        try:
            return worker.call(audit_in_worker, *job, budget=replace(budget, seconds=seconds + 30))
        except Stopped as stop:
            raise InputError(f"the audit of {', '.join(under)} failed: {stop}") from None

    private = bool(plugins) or not definition.is_built_in
    with Pool(cores_in(jobs), private) as pool, Progress("auditing") as progress:
        audits: dict[On, Audit] = dict(pool.map(audited, [(name,) for name in names]))
        sound = tuple(name for name in names if not audits[name,].blame)
        if sound not in audits:
            audits[sound] = pool.submit(audited, sound).result()
        wanted = [(), bench.just(sound), *map(bench.alone, sound)]
        wanted += [bench.just(set(sound) - {name}) for name in sound]
        chosen = (
            [bench.just(on) for k in range(len(sound) + 1) for on in combinations(sound, k)]
            if subsets
            else []
        )
        measured = Measurements(bench, instances, list(dict.fromkeys(wanted + chosen)))
        measured.take(pool, budget, progress)
        ideal = measured.ideal(bench.just(sound), pool, budget)

    blames = [each.blame for _, each in sorted(audits.items()) if each.blame]
    blames += sorted(measured.blames, key=lambda blame: len(blame.rule))[:1]
    audited_cases = min(each.cases for each in audits.values())
    return Ablation(
        problem=task.title,
        strategy=base.name,
        claim=asked,
        verdict="disagree" if blames else "agree" if audited_cases else "inconclusive",
        switches=[worth(name, sound, audits[name,], measured) for name in names],
        blames=blames,
        none=measured.effort(()),
        every=measured.effort(bench.just(sound)),
        subsets=[measured.effort(on) for on in dict.fromkeys(chosen)],
        ideal=ideal,
        instances=[instances[index].name for index in measured.counted],
        left_out=[
            case.name for index, case in enumerate(instances) if index not in measured.counted
        ],
        audited=max(each.cases for each in audits.values()),
        notes=list(remarks(bench, sound, audits, measured, None if strategy else base)),
    )


def default_size(definition: Definition, strategy: Strategy) -> int:
    """A size that the search finishes with every switch off."""
    weakest = next(each for each in definition.strategies if each.tree is strategy.tree)
    largest = max(definition.problem.sizes)
    return max(largest, weakest.reach * 5 // 6) if weakest.reach else largest


def audit_in_worker(
    bench: Bench,
    under: On,
    claims: Sequence[Claim],
    seed: int,
    cases: int,
    seconds: float,
    skip: Sequence[str],
) -> Audit:
    auditor = Auditor(bench.definition, bench.strategy.only(under), under, claims)
    return audit(auditor, seed, cases, seconds, skip)


def worth(name: str, sound: On, audited: Audit, measured: Measurements) -> Worth:
    bench = measured.bench
    if name not in sound or any(
        blame.rule == " + ".join(bench.alone(name)) for blame in measured.blames
    ):
        return Worth(name, False, audited.cuts)
    every = bench.just(sound)
    if name not in every:
        return Worth(name, True, audited.cuts, pays=f"off for {bench.claim}")
    without = measured.effort(bench.just(set(sound) - {name}))
    alone, depths = measured.effort(bench.alone(name)), measured.cuts_by_depth(every, name)
    return Worth(
        name,
        bool(audited.cases) or None,
        audited.cuts,
        alone,
        without,
        depths,
        pays(measured.effort(every), without),
    )


def pays(every: Effort, without: Effort) -> str:
    if every.seconds is None:
        return "" if without.seconds is None else "no"
    if every.nodes == without.nodes:  # Then a gain in time can only be noise.
        without = replace(without, seconds=min(every.seconds, without.seconds or 0))
    saved = (without.seconds or float("inf")) - every.seconds
    return "even" if abs(saved) < NOISE + 0.15 * every.seconds else "yes" if saved > 0 else "no"


def remarks(
    bench: Bench,
    sound: On,
    audits: dict[On, Audit],
    measured: Measurements,
    default: Strategy | None,
) -> Iterator[str]:
    rules = [rule for rule in bench.strategy.tree.rules if rule.name in sound]
    if needs := [f"{rule.name} needs {' and '.join(rule.needs)}" for rule in rules if rule.needs]:
        yield f"A switch comes with what it needs, and goes without it: {'; '.join(needs)}."
    if idle := [rule.name for rule in rules if not audits[rule.name,].cuts]:
        yield f"Never cut in the audit, so not put to the test: {', '.join(idle)}."
    notes = {answer.note.partition("interpreted")[2] for answer in measured.answers.values()}
    yield from (f"Some configurations ran interpreted{note}" for note in sorted(notes) if note)
    if slow := [c.name for index, c in enumerate(measured.cases) if index not in measured.counted]:
        yield f"Left out as unfinished: {clipped(', '.join(slow))}. Raise --timeout to count them."
    if 0 < (measured.effort(bench.just(sound)).seconds or 0) < 100 * NOISE:
        yield "These searches are so short that set-up is much of the time: try larger instances."
    if default and (
        others := [s.name for s in bench.definition.strategies if s.tree is not default.tree]
    ):
        yield f"Strategies over another state, for --strategy: {', '.join(others)}."
