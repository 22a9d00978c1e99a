"""How large a search will be and how long it will take, without doing it."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random
from time import perf_counter

import numpy as np

from ..handwritten import driver, jit, probes, switches
from ..handwritten.backtracker import Game, Strategy
from ..problems.answer import Claim
from ..problems.problem import Instance, Problem
from ..running.child import off_the_clock

PRECISION = 0.03
"""Probing stops once the 95% interval is this narrow, or after PATIENCE seconds."""
PATIENCE = 1.0
SAMPLE = 100_000
"""The nodes of real search that give the speed, and a target for the bounds."""


@dataclass(frozen=True)
class Estimate:
    nodes: float
    low: float
    high: float
    """The 95% interval, by the normal approximation."""
    seconds_per_node: float
    by_depth: list[float]
    probes: int
    took: float
    caveat: str


def estimate(
    strategy: Strategy, problem: Problem, instance: Instance, claim: Claim, seed: int
) -> Estimate:
    tree = strategy.tree
    search = driver.begin(strategy, problem, instance, claim)
    # A probe has no past, so rules that draw on the past are off.
    remembering = {rule.name for rule in tree.rules if rule.keeps in ("one", "optima")} & search.on
    on = frozenset(name for name in search.on if name not in remembering)
    state = tree.root(instance, on | {problem.variant})
    probe, book = probes.engine(tree), probes.new_book(search.height, 8)
    plan = probes.Plan(switches.bits(tree, on), 0)
    with off_the_clock(), suppress(jit.CannotCompile):
        search.compile()
        probe = jit.compiled(probe, state, book, plan, 1)

    started, step = perf_counter(), 16
    while (
        not search.finished
        and search.book.nodes.sum() < SAMPLE
        and perf_counter() < started + PATIENCE / 4
    ):
        search.advance(min(step := 2 * step, SAMPLE // 4))
    speed = (perf_counter() - started) / search.book.nodes.sum()

    plan = plan._replace(target=getattr(search.place, "target", 0))
    totals, random = np.empty(0), Random(seed).randrange(1, probes.MODULUS)
    while True:
        random = probe(state, book, plan, random)
        totals = np.append(totals, book.totals)
        mean, margin = totals.mean(), 1.96 * totals.std(ddof=1) / np.sqrt(len(totals))
        if (
            (margin < PRECISION * mean and len(totals) > 1000)
            or len(totals) > 10**6
            or perf_counter() > started + PATIENCE
        ):
            break
        book = book._replace(totals=np.zeros(len(totals)))

    caveats = []
    if isinstance(tree, Game) and search.on - {o.name for o in tree.orderings}:
        caveats.append(
            "Cuts in a game depend on values already seen: this is the tree without them."
        )
    elif problem.objective and any(r.keeps == "improvements" and r.name in on for r in tree.rules):
        caveats.append(
            "Rough: the bounds used the best value of a short search, which a full one improves."
        )
    elif claim not in ("all", "count"):
        caveats.append("This is the whole tree: the search may stop sooner, at its first solution.")
    if remembering:
        caveats.append(f"It leaves out the cuts of {', '.join(sorted(remembering))}.")
    if margin > mean / 4:
        caveats.append("The probes vary so much that the true figure may lie outside the interval.")
    return Estimate(
        nodes=float(mean),
        low=max(1.0, float(mean - margin)),
        high=float(mean + margin),
        seconds_per_node=float(speed),
        by_depth=(book.by_depth[book.by_depth > 0] / len(totals)).tolist(),
        probes=len(totals),
        took=perf_counter() - started,
        caveat=" ".join(caveats),
    )
