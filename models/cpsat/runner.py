"""Calls to CP-SAT, each with a fresh solver, on one clock and one account of effort."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python import cp_model_helper as core

from ..building import Clock
from ..tally import Tally
from .settings import Settings

Row = tuple[int, ...]
"""The values of the variables that a model returned."""

FINISHED = (cp_model.OPTIMAL, cp_model.INFEASIBLE)
"""With any other status, a list of solutions is partial and a best one is unproved."""


class Listener(core.SolutionCallback):
    """Calls `hear` at each solution, and stops the search if that returns False."""

    def __init__(self, shown: Sequence[Any], hear: Callable[["Listener"], bool]) -> None:
        super().__init__()
        self.hear, self.stopped = hear, False
        self.error: BaseException | None = None
        self.plain = all(isinstance(part, core.IntVar) for part in shown)
        self.parts = [part.index for part in shown] if self.plain else shown

    def row(self) -> Row:
        return tuple(map(self.SolutionIntegerValue if self.plain else self.Value, self.parts))

    def OnSolutionCallback(self) -> None:
        try:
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
        return response

    def abandon(self) -> None:
        """Stop the solves in other threads, and let no more start."""
        with self.lock:
            self.clock.deadline = self.clock.start
            for solver in self._running:
                solver.stop_search()
