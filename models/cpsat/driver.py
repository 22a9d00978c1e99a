"""Build the model, find the optimum, then list the solutions that reach it."""

from contextlib import nullcontext, suppress
from numbers import Integral
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python import cp_model_helper as core

from backcheck.problems.answer import Answer, Budget, Claim
from backcheck.problems.problem import Instance, Problem

from ..building import VALUE_ONLY, Build, Clock, Reader, TimeUp, arguments, own_model, takes_model
from ..tally import Tally, answered
from . import settings
from .audit import audit, listed
from .listing import list_all
from .model import Model
from .runner import FINISHED, Runner
from .watch import require_own, watching

LP_PAYS = range(100, 10_000)
"""With fewer variables or more, a linear relaxation can cost more than the whole search."""


def solve(
    build: Build, problem: Problem, instance: Instance, claim: Claim, budget: Budget
) -> Answer:
    """Answer the claim by CP-SAT, with the model that `build` makes."""

    def run(tally: Tally, clock: Clock) -> None:
        tally.branches = tally.conflicts = 0
        model, reader = built(build, arguments(problem, instance), clock)
        if audit(model):
            search(model, reader, Runner(tally, clock), budget.cores)

    return answered(run, claim, budget)


def is_variable(part: object) -> bool:
    return part.is_integer() if isinstance(part, core.LinearExpr) else isinstance(part, Integral)


def built(build: Build, fields: Instance, clock: Clock) -> tuple[Model, Reader]:
    # Watching looks for slips in a model's code. For the built-in models, the tests do that.
    watched = not getattr(build, "__module__", "").startswith("backcheck.models.")
    model = Model(clock)
    with watching() if watched else nullcontext():
        if takes_model(build):
            own, returned = model, build(model, **fields)
        else:
            own, returned = own_model(build(**fields), cp_model.CpModel)
            model.proto.copy_from(own.proto)
    reader = Reader.of(returned, is_variable)
    if watched:
        require_own(own, reader.variables)
    reader.variables[:] = [
        part if isinstance(part, core.LinearExpr) else core.LinearExpr.constant(int(part))
        for part in reader.variables
    ]
    return model, reader


def has_objective(model: Model) -> bool:
    """Merely looking at `model.proto.objective` leaves a blank one behind, which does not count."""
    proto = model.proto
    return proto.has_objective() and bool(proto.objective.scaling_factor or proto.objective.vars)


def search(model: Model, reader: Reader, runner: Runner, cores: int) -> None:
    tally = runner.tally
    tally.one_to_one = model.is_one_to_one or (tally.claim == "count" and shows_all(model, reader))
    optimises = tally.claim != "exists" and has_objective(model)
    if not optimises:
        model.proto.clear_objective()
    if tally.wants_all and not optimises:
        list_all(runner, model, reader, 0, cores)
        return

    best, lp = optimum(model, runner) if optimises else (runner.run(model, settings.SEARCH[0]), 0)
    if best.status == cp_model.INFEASIBLE:
        return
    if best.status == cp_model.UNKNOWN:
        raise TimeUp
    if optimises:
        tally.restart(pin_objective(model, best))
    try:
        if best.status != cp_model.OPTIMAL:
            raise TimeUp
        if tally.wants_all:
            list_all(runner, model, reader, lp, cores)
    except TimeUp:
        if not tally.assignments:
            tally.add(witness(best, reader))
        raise
    if not tally.wants_all:
        tally.add(witness(best, reader))
    elif not tally.assignments and witness(best, reader) is not VALUE_ONLY:
        raise RuntimeError("CP-SAT found an optimum, and then no solution that reaches it")


def shows_all(model: Model, reader: Reader) -> bool:
    """Whether a solution is simply the values of all the variables."""
    shown = {part.index for part in reader.variables if isinstance(part, core.IntVar)}
    return not reader.decodes and len(shown) == len(model.proto.variables)


def witness(response: Any, reader: Reader) -> Any:
    return reader.solution([core.ResponseHelper.value(response, v) for v in reader.variables])


def optimum(model: Model, runner: Runner) -> tuple[Any, int]:
    """The solver's best response, and the level of linear relaxation to list its ties with."""
    lp = 2 if model.wants_lp else 0 if model.wants_core else 1
    responses = []
    if model.wants_core or len(model.proto.variables) not in LP_PAYS:
        responses.append(runner.run(model, settings.GLANCE))
        if responses[0].status in FINISHED:
            return responses[0], 0
    with suppress(TimeUp):
        how = settings.SEARCH_BY_CORES if model.wants_core else settings.SEARCH[lp]
        responses.append(runner.run(model, how))
        if responses[-1].status in FINISHED:
            return responses[-1], lp
    feasible = [response for response in responses if response.status == cp_model.FEASIBLE]
    if not feasible:
        raise TimeUp
    return min(feasible, key=lambda response: cost_of(model, response)), lp


def cost_of(model: Model, response: Any) -> int:
    """The objective as CP-SAT minimises it, without its offset. The response's own is a float."""
    objective, values = model.proto.objective, response.solution
    terms = zip(listed(objective.vars), listed(objective.coeffs), strict=True)
    return sum([factor * values[index] for index, factor in terms])


def pin_objective(model: Model, best: Any) -> int:
    """Swap the objective for a constraint that it be as in `best`, and give that value exactly.

    With an objective in place, CP-SAT lists one solution and calls that all of them.
    """
    objective, cost = model.proto.objective, cost_of(model, best)
    indices, factors = listed(objective.vars), listed(objective.coeffs)
    value = (cost + int(objective.offset)) * (-1 if objective.scaling_factor < 0 else 1)
    model.proto.clear_objective()
    pin = model.proto.constraints.add().linear
    pin.vars.extend(indices)
    pin.coeffs.extend(factors)
    pin.domain.extend([cost, cost])
    return value
