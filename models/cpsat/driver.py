"""Optimise, then list what is optimal."""

from ortools.sat.python import cp_model

from backcheck.problems.answer import Answer, Budget, Claim
from backcheck.problems.problem import Instance, Problem

from ..building import Build, Clock, Reader, TimeUp, arguments
from ..tally import Tally, answered
from .model import Model


def solve(
    build: Build, problem: Problem, instance: Instance, claim: Claim, budget: Budget
) -> Answer:
    """Answer the claim by CP-SAT, with the model that `build` makes."""

    def run(tally: Tally, clock: Clock) -> None:
        model = Model(clock)
        returned = build(model, **arguments(problem, instance))
        reader = Reader.of(returned, lambda part: isinstance(part, cp_model.LinearExpr | int))
        tally.branches = tally.conflicts = 0

        class Listener(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
            def on_solution_callback(self) -> None:
                tally.add(reader.solution([self.value(v) for v in reader.variables]))
                if tally.full:
                    self.stop_search()

        def attempt(listener: Listener | None = None) -> tuple[cp_model.CpSolver, str]:
            solver = cp_model.CpSolver()
            settings = solver.parameters
            settings.num_workers = 1
            settings.cp_model_presolve = settings.catch_sigint_signal = False
            settings.absolute_gap_limit = settings.relative_gap_limit = 0
            settings.linearization_level = 2 if model.wants_lp else 0 if listener else 1
            settings.enumerate_all_solutions = listener is not None
            settings.max_time_in_seconds = clock.left
            status = solver.solve(model, listener).name
            if status == "MODEL_INVALID":
                raise RuntimeError(model.validate())
            tally.branches += solver.num_branches
            tally.conflicts += solver.num_conflicts
            return solver, status

        if claim == "exists":
            model.clear_objective()
        if model.has_objective() or not tally.wants_all:
            solver, status = attempt()
            if status == "INFEASIBLE":
                return
            if status == "UNKNOWN":
                raise TimeUp
            if model.has_objective():
                goal = model.proto.objective
                variables = [model.get_int_var_from_proto_index(index) for index in goal.vars]
                cost = model.dot(goal.coeffs, variables)
                best = solver.value(cost)
                tally.restart((best + int(goal.offset)) * int(goal.scaling_factor))
                model.clear_objective()
                model.add(cost == best)
            if status != "OPTIMAL" or not tally.wants_all:
                tally.add(reader.solution([solver.value(v) for v in reader.variables]))
                if status != "OPTIMAL":
                    raise TimeUp
                return
        if attempt(Listener())[1] not in ("OPTIMAL", "INFEASIBLE") and not tally.full:
            raise TimeUp

    return answered(run, claim, budget)
