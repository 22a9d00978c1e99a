"""Calls to CP-SAT, each with a fresh solver, on one clock and one account of effort."""

from collections.abc import Callable
from threading import Lock
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python import cp_model_helper as core

from ..building import Clock
from ..tally import Tally
from .rows import Assignment
from .settings import Settings

FINISHED = (cp_model.OPTIMAL, cp_model.INFEASIBLE)
"""With any other status, a list of solutions is partial and a best one is unproved."""


class Listener(core.SolutionCallback):
    """Notes each solution, then calls `hear`, and stops the search if that returns False."""

    def __init__(self, hear: Callable[["Listener"], bool]) -> None:
        super().__init__()
        self.hear, self.stopped, self.finished = hear, False, False
        self.found: list[Assignment] = []
        self.error: BaseException | None = None

    def OnSolutionCallback(self) -> None:
        try:
            self.found.append(str(self.Response().solution))  # type: ignore[no-untyped-call]
            if self.hear(self):
                return
        except BaseException as error:  # It must not unwind through the solver.
            self.error = error
        self.stopped = True
        self.StopSearch()


class Runner:
    def __init__(self, tally: Tally, clock: Clock) -> None:
        self.tally, self.clock = tally, clock
        self.lock = Lock()
        self._running: set[core.SolveWrapper] = set()

    def run(
        self, model: cp_model.CpModel, settings: Settings, listener: Listener | None = None
    ) -> Any:
        """The solver's response. Raises TimeUp if there is no time to start."""
        solver, timed = core.SolveWrapper(), type(settings)()
        with self.lock:
            self.clock.check()
            self._running.add(solver)
        timed.copy_from(settings)
        timed.max_time_in_seconds = self.clock.left
        solver.set_parameters(timed)
        if listener:
            solver.add_solution_callback(listener)
        response = solver.solve(model.proto)  # type: ignore[no-untyped-call]
        with self.lock:
            self._running.remove(solver)
            self.tally.branches = (self.tally.branches or 0) + response.num_branches
            self.tally.conflicts = (self.tally.conflicts or 0) + response.num_conflicts
        if listener and listener.error:
            raise listener.error
        if response.status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT rejects the model: {response.solution_info}")
        if listener:
            listener.finished = response.status in FINISHED and not listener.stopped
        return response

    def abandon(self) -> None:
        """Stop the solves in other threads, and let no more start."""
        with self.lock:
            self.clock.deadline = self.clock.start
            for solver in self._running:
                solver.stop_search()
