"""The command `tree`: a search drawn, traced or estimated."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from html import escape
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

from ..definition import Subject, define
from ..display import Part, Result, duration, plural
from ..options import File, Instances, Sizes, budget_of, listed, one_case, valid_claim
from ..problems.answer import Budget, Status
from ..problems.errors import InputError
from ..problems.fields import integer
from ..problems.problem import Case
from ..running.pool import Pool
from ..running.progress import Progress
from ..running.runs import Backtracking, Run, with_grace
from ..running.worker import Stopped
from ..source import blaming_user
from . import drawing, estimating, sketch
from .plugins import Plugin, Plugins
from .recording import Recorder


@dataclass(kw_only=True)
class View:
    """One strategy's search."""

    strategy: str
    status: Status = "complete"
    nodes: int | None = None
    nodes_by_depth: Sequence[float] = ()
    cuts_by_depth: dict[str, list[int]] = field(default_factory=dict)
    first_cut: str = ""
    note: str = ""
    tree: sketch.Sketch | None = None
    trace: Sequence[str] = ()
    estimate: estimating.Estimate | None = None

    def summary(self) -> str:
        if guess := self.estimate:
            nodes = [
                f"{x:,.0f}" if x < 1e15 else f"{x:.2e}"
                for x in (guess.nodes, guess.low, guess.high)
            ]
            times = [
                duration(x * guess.seconds_per_node) for x in (guess.nodes, guess.low, guess.high)
            ]
            return (
                f"{self.strategy}: about {nodes[0]} nodes (95% interval {nodes[1]} to {nodes[2]}), "
                f"in about {times[0]} ({times[1]} to {times[2]}).\n"
                f"From {plural(guess.probes, 'probe')} in {duration(guess.took)}. {guess.caveat}"
            ).strip()
        facts = [plural(self.nodes or 0, "node"), *[self.note] * bool(self.note)]
        facts += [f"{sum(c):,} cut by {rule}" for rule, c in self.cuts_by_depth.items() if any(c)]
        stopped = f" Incomplete ({self.status}): try --estimate." * (self.status != "complete")
        return (
            f"{self.strategy}: {', '.join(facts)}.{stopped}"
            + f"\nFirst cut: {self.first_cut}" * bool(self.first_cut)
        )


@dataclass(repr=False)
class SearchTree(Result):
    """The searches of one or two strategies on one instance."""

    title: str
    views: Sequence[View]
    remark: str = ""

    @property
    def trees(self) -> dict[str, sketch.Sketch]:
        return {view.strategy: view.tree for view in self.views if view.tree}

    @property
    def exit_code(self) -> int:
        return 0 if all(view.status == "complete" for view in self.views) else 3

    def svg(self) -> str:
        return drawing.as_svg(self.trees)

    def dot(self) -> str:
        return drawing.as_dot(self.trees)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def records(self) -> Iterator[dict[str, Any]]:
        for view in self.views:
            for depth, nodes in enumerate(view.nodes_by_depth):
                cuts = {rule: counts[depth] for rule, counts in view.cuts_by_depth.items()}
                yield {"strategy": view.strategy, "depth": depth, "nodes": nodes, **cuts}

    def parts(self) -> Iterator[Part]:
        yield f"{self.title}\n{self.remark}".strip()
        if traces := [view for view in self.views if view.trace]:
            yield from ("\n".join([view.strategy, *view.trace]) for view in traces)
        elif self.trees:
            legend = "\n* is a node that the other search does not enter." * (len(self.trees) > 1)
            yield drawing.as_text(self.trees) + legend
        for view in self.views:
            counts = [f"{n:,.0f}" if n < 1e15 else f"{n:.2e}" for n in view.nodes_by_depth]
            shown = [count.replace(",", "") for count in counts[:80]] + ["..."] * (len(counts) > 80)
            yield f"{view.summary()}\nNodes by depth: {', '.join(shown)}"

    def _repr_html_(self) -> str:
        texts = [
            f"<pre>{escape(text)}</pre>" for text in [self.title, *map(View.summary, self.views)]
        ]
        if not self.trees or any(view.trace for view in self.views):
            return super()._repr_html_()
        return f'{texts[0]}<div style="overflow:auto">{self.svg()}</div>{"".join(texts[1:])}'


def tree(
    problem: Subject,
    file: File | None = None,
    *,
    instance: Instances | None = None,
    size: Sizes | None = None,
    seed: int = 0,
    pick: int | None = None,
    claim: str | None = None,
    variant: str | None = None,
    strategy: str | Iterable[str] | None = None,
    rule: Plugin | Iterable[Plugin] | None = None,
    order: Plugin | Iterable[Plugin] | None = None,
    trace: bool = False,
    estimate: bool = False,
    lines: int = 100,
    depth: int = sketch.DEEPEST,
    svg: File | None = None,
    dot: File | None = None,
    timeout: float = 10,
    memory: int = Budget.megabytes,
) -> SearchTree:
    """Draw a search, list its steps, or estimate its size. Two strategies share one picture."""
    definition, plugins = define(problem, variant), Plugins.of(rule, order)
    task, budget = definition.problem, budget_of(timeout, memory)
    asked = valid_claim(claim or sketch.usual_claim(definition), task)
    names = [definition.strategy(name).name for name in listed(strategy)] or [
        definition.textbook().name
    ]
    if len(names) > 2:
        raise InputError("a picture holds two strategies at most")
    if estimate and (trace or svg or dot):
        raise InputError("an estimate has no picture and no trace: ask for one or the other")
    for path in filter(None, (svg, dot)):
        if Path(path).exists() and drawing.SIGNATURE.encode() not in Path(path).read_bytes()[:400]:
            raise InputError(f"{path} exists, and backcheck did not write it: choose another name")
    case, remark = one_case(task, file, instance, size, seed, pick, min(task.sizes))
    extent = integer("--lines", lines, 1, 20_000), integer("--depth", depth, 1, 10**9), trace

    views = []
    with Pool(1, bool(plugins) or not definition.is_built_in) as pool, Progress("searching"):
        for name in names:
            run = Run(
                definition,
                case.instance,
                Backtracking(strategy=name, plugins=plugins),
                asked,
                budget,
            )
            job = (estimated, run, seed) if estimate else (viewed, run, case, *extent)
            try:
                views.append(
                    pool.workers[0].call(
                        *job, budget=with_grace(replace(budget, seconds=2 * timeout))
                    )
                )
            except Stopped as stop:
                views.append(View(strategy=name, status=stop.status, note=str(stop)))
    result = SearchTree(f"{task.title}, {case.name}, claim {asked}", views, remark)
    if len(trees := list(result.trees.values())) == 2:
        drawing.mark_extras(*trees)
        drawing.mark_extras(*reversed(trees))
    for target, draw in (svg, result.svg), (dot, result.dot):
        if target:
            Path(target).write_text(draw(), encoding="utf-8")
    return result


def viewed(run: Run, case: Case, lines: int, depth: int, trace: bool) -> View:
    """Runs in a worker. The picture is of the start of the search, and the counts are of it all."""
    assert isinstance(run.solver, Backtracking)
    with blaming_user():
        strategy = run.solver.chosen(run.definition)
        recorder, started = Recorder(strategy, run.definition.problem, case, run.claim), monotonic()
        while (
            not recorder.search.finished
            and recorder.entered < sketch.RECORDED
            and monotonic() < started + run.budget.seconds / 5
        ):
            recorder.run(recorder.entered + 20)
    answer = (
        recorder.search.answer()
        if recorder.search.finished
        else run.solver.solve(replace(run, claim="count" if run.claim == "all" else run.claim))
    )
    steps = list(islice(sketch.trace(recorder), 2 * lines)) if trace else []
    if steps and (len(steps) < len(recorder.steps) or not recorder.search.finished):
        steps.append("... --lines shows more.")
    first = next(recorder.nodes("cut"), None)
    return View(
        strategy=strategy.name,
        status=answer.status,
        nodes=answer.nodes,
        nodes_by_depth=answer.nodes_by_depth,
        cuts_by_depth=answer.cuts_by_depth,
        first_cut=f"{', '.join(first.line()[-12:])} ({sketch.note_on(first, case)})"
        if first
        else "",
        note=answer.note,
        tree=sketch.folded(recorder, lines, depth),
        trace=steps,
    )


def estimated(run: Run, seed: int) -> View:
    """Runs in a worker."""
    assert isinstance(run.solver, Backtracking)
    with blaming_user():
        strategy = run.solver.chosen(run.definition)
        guess = estimating.estimate(strategy, run.definition.problem, run.instance, run.claim, seed)
    return View(strategy=strategy.name, nodes_by_depth=guess.by_depth, estimate=guess)
