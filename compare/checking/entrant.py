"""A user's solver as one more row in a comparison."""

from contextlib import closing
from dataclasses import dataclass

from ..definition import Definition
from ..problems.answer import Answer, Budget, Claim
from ..problems.errors import InputError
from ..running.child import off_the_clock
from ..running.pool import Pool
from ..running.runs import Run, Solver
from ..running.worker import Worker
from .callers import Caller, UsersSolver, call, callers_of, count_nodes
from .conventions import Convention
from .layers import Scope
from .oracle import Oracle
from .outputs import Unreadable
from .reading import Reading
from .subject import Subject


@dataclass(frozen=True, kw_only=True)
class Entrant(Solver):
    caller: Caller
    convention: Convention
    reading: Reading

    @property
    def claim(self) -> Claim:
        return self.reading.claim

    def answer(self, run: Run) -> Answer:
        problem, seconds = run.definition.problem, run.budget.seconds
        if self.convention.adapted(problem, run.instance) != run.instance:
            return Answer(status="out-of-reach", note="it takes other optional fields")
        with off_the_clock():
            self.caller.reset()
            self.caller.prepare()
        output = call(self.caller, problem, self.convention, run.instance, seconds)
        if output.failure:
            return Answer(
                status="timeout" if output.overran else "crash", note=output.failure.message
            )
        try:
            answer = self.reading.read(problem, run.instance, output).answer()
        except Unreadable:
            return Answer(status="crash", note=f"its output cannot be read: {str(output)[:80]!r}")
        answer.seconds = output.seconds
        if output.seconds < seconds / 10:  # Counting is slow, so it has a pass of its own.
            with off_the_clock():
                counted = count_nodes(
                    self.caller, run.definition, self.convention, run.instance, seconds
                )
            if counted:
                answer.nodes, answer.note = counted[1], f"nodes are calls of {counted[0]}()"
        return answer


def entrant(definition: Definition, solver: UsersSolver, claim: Claim | None = None) -> Entrant:
    """The solver, with the way to call and read it worked out on a few small instances.

    If its answers can be read as the given claim, they are.
    """
    callers = callers_of(solver, definition.problem.name)
    with Pool(1, not definition.is_built_in) as pool, closing(Worker()) as worker:
        subject = Subject(callers, definition, worker, Budget(seconds=5))
        oracle = Oracle(definition, pool, Budget(seconds=1))
        for asked in dict.fromkeys([claim, None]):
            subject.calibrate(oracle, Scope(definition.problem), asked)
            if subject.readings:
                caller, reading, convention = (
                    subject.caller,
                    subject.readings[0],
                    subject.convention,
                )
                return Entrant(caller.label, caller=caller, convention=convention, reading=reading)
    raise InputError(
        f"{callers[0].label} gives no answer that can be read: `backcheck check` shows why"
    )
