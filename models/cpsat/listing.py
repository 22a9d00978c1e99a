"""Listing every solution of a model that has no objective.

CP-SAT slows down as solutions pile up, and must not use several workers to list them. So a long
listing is begun again as separate solves, one for each part of the search space.
"""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from ortools.sat.python import cp_model

from ..building import Clock, Reader, TimeUp
from . import settings
from .audit import span
from .model import Model
from .runner import FINISHED, Listener, Row, Runner

SHORT_SOLUTIONS = 2_000
SHORT_CONFLICTS = 2_000
"""A listing is long after that many solutions, or that many conflicts and a solution a part."""

PARTS = 64
SPLIT_VARIABLES = 5_000
"""Each part loads the model anew, which does not pay for a larger one."""

Part = tuple[tuple[int, int], ...]
"""A range of values for each of the first few variables that the model returned."""


def restricted(model: cp_model.CpModel, shown: Sequence[Any], part: Part, clock: Clock) -> Model:
    copy = Model(clock)
    copy.proto.copy_from(model.proto)
    for expression, (low, high) in zip(shown, part, strict=False):
        copy.add_linear_constraint(expression, low, high)
    return copy


def halves(part: Part, spans: Part) -> list[Part]:
    """Two parts that share nothing and together are `part`; or none, if it is a single point."""
    while not part or part[-1][0] == part[-1][1]:
        if len(part) == len(spans):
            return []
        part = (*part, spans[len(part)])
    *fixed, (low, high) = part
    middle = (low + high) // 2
    return [(*fixed, (low, middle)), (*fixed, (middle + 1, high))]


def split(runner: Runner, model: cp_model.CpModel, shown: Sequence[Any]) -> list[Part]:
    """Disjoint parts that hold every solution. Only a part proved empty is left out."""

    def may_hold_any(part: Part) -> bool:
        response = runner.run(restricted(model, shown, part, runner.clock), settings.GLANCE)
        return bool(response.status != cp_model.INFEASIBLE)

    spans = tuple(map(span, shown))
    parts, points = deque[Part]([()]), list[Part]()
    for _ in range(4 * PARTS):
        if not parts or len(parts) + len(points) >= PARTS:
            break
        if pair := halves(part := parts.popleft(), spans):
            parts.extend(filter(may_hold_any, pair))
        else:
            points.append(part)
    return [*parts, *points]


def list_all(runner: Runner, model: cp_model.CpModel, reader: Reader, lp: int, cores: int) -> None:
    """Put every solution in the tally, unless that fills up. Raises TimeUp if cut short."""
    tally, shown = runner.tally, reader.variables
    sample: list[Row] = []

    def while_short(listener: Listener) -> bool:
        sample.append(listener.row())
        return len(sample) < SHORT_SOLUTIONS and (
            len(sample) < PARTS or listener.NumConflicts() < SHORT_CONFLICTS
        )

    def keep(listener: Listener) -> bool:
        if tally.only_counts and tally.assignments:
            with runner.lock:
                tally.assignments += 1
            return True
        solution = reader.solution(listener.row())
        with runner.lock:
            tally.add(solution)
        return not tally.full

    def list_part(part: Part) -> None:
        how = settings.LIST[lp] if lp or not part else settings.LIST_IN_ORDER
        piece = restricted(model, shown, part, runner.clock)
        if tally.full or runner.run(piece, how, Listener(shown, keep)).status in FINISHED:
            return
        if not tally.full:
            raise TimeUp

    try:
        listener = Listener(shown, while_short)
        response = runner.run(model, settings.LIST[lp], listener)
        if listener.stopped:
            small = len(model.proto.variables) <= SPLIT_VARIABLES
            parts = split(runner, model, shown) if small else [()]
            with ThreadPoolExecutor(max(1, cores)) as pool:
                try:
                    for done in as_completed([pool.submit(list_part, part) for part in parts]):
                        done.result()
                finally:
                    runner.abandon()
            if tally.assignments < len(sample) and not tally.full:
                raise RuntimeError("CP-SAT found fewer solutions in the parts than in the whole")
        elif response.status not in FINISHED:
            raise TimeUp
    finally:
        if not tally.assignments:
            for row in sample:
                tally.add(reader.solution(row))
