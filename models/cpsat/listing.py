"""Listing every solution of a model that has no objective.

CP-SAT slows down as solutions pile up, and must not use several workers to list them. So a long
listing is begun again as separate solves, one for each part of the search space.
"""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from ortools.sat.python import cp_model

from ..building import Clock, Reader, TimeUp
from . import settings
from .audit import span
from .model import Model
from .rows import Assignment, Rows
from .runner import Listener, Runner

SHORT_SOLUTIONS = 2_000
SHORT_CONFLICTS = 2_000
"""A listing is long after that many solutions, or that many conflicts and a solution a part."""

PLENTY = 20
"""With that many solutions at a glance, the rest are listed without a linear relaxation."""

FEW_VARIABLES = 30
"""With no more than that, a glance often settles the ties, however scarce they are."""

PARTS = 32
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


def is_short(listener: Listener) -> bool:
    found = len(listener.found)
    return found < SHORT_SOLUTIONS and (found < PARTS or listener.NumConflicts() < SHORT_CONFLICTS)


def is_scarce(listener: Listener) -> bool:
    return len(listener.found) < PLENTY


def list_all(runner: Runner, model: Model, reader: Reader, lp: int, cores: int) -> None:
    """Put every solution in the tally, unless that fills up. Raises TimeUp if cut short."""
    tally, shown = runner.tally, reader.variables
    rows = Rows(model, shown)
    sample: list[Assignment] = []

    def require_sample(total: int) -> None:
        if total < len(sample):
            raise RuntimeError("CP-SAT found fewer solutions in all than it had found at first")

    def attempt(how: settings.Settings, goes_on: Callable[[Listener], bool]) -> Listener:
        """Begin to list the whole. The most solutions that any attempt finds are the sample."""
        runner.run(model, how, listener := Listener(goes_on))
        if listener.finished:
            require_sample(len(listener.found))
        if len(listener.found) > len(sample):
            sample[:] = listener.found
        return listener

    def is_all_in_sample() -> bool:
        """Settle a short listing. For a long one, find out whether it needs the relaxation."""
        nonlocal lp
        if lp:
            if rows.width > FEW_VARIABLES and attempt(settings.LIST[lp], is_scarce).finished:
                return True
            glance = attempt(settings.LIST_AT_A_GLANCE, is_short)
            lp = lp if is_scarce(glance) else 0
            if glance.finished or glance.stopped:
                return glance.finished
        return attempt(settings.LIST[lp], is_short).finished

    def keep(found: list[Assignment]) -> None:
        wanted = found[:1] if tally.only_counts else found
        solutions = list(map(reader.solution, rows.of(wanted)))
        with runner.lock:
            for solution in solutions:
                tally.add(solution)
            if tally.assignments:
                tally.assignments += len(found) - len(wanted)
        found.clear()

    def keep_batches(listener: Listener) -> bool:
        if len(listener.found) >= rows.batch:
            keep(listener.found)
        return not tally.full

    def list_part(part: Part) -> None:
        if tally.full:
            return
        in_order = part and not lp and (model.wants_order or tally.value is None)
        how = settings.LIST_IN_ORDER if in_order else settings.LIST[lp]
        listener = Listener(keep_batches)
        runner.run(restricted(model, shown, part, runner.clock), how, listener)
        keep(listener.found)
        if not (listener.finished or tally.full):
            raise TimeUp

    try:
        if is_all_in_sample():
            return
        parts = split(runner, model, shown) if rows.width <= SPLIT_VARIABLES else [()]
        with ThreadPoolExecutor(max(1, cores)) as pool:
            try:
                for done in as_completed([pool.submit(list_part, part) for part in parts]):
                    done.result()
            finally:
                runner.abandon()
        if not tally.full:
            require_sample(tally.assignments)
    finally:
        if not tally.assignments:
            keep(sample)
