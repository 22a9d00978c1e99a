"""From the assignments that a solver finds to an answer."""

from collections.abc import Callable

import numpy as np

from backcheck.problems.answer import Answer, Budget, Claim, Status
from backcheck.problems.errors import InputError, OutOfReach
from backcheck.problems.problem import Solution
from backcheck.problems.solutions import BATCH, Solutions, as_keys

from .building import VALUE_ONLY, Clock, TimeUp


class Tally:
    """The best solutions so far, each once.

    Auxiliary variables can give one solution several assignments. So even a count keeps every
    solution, to tell new from old, unless the model is known to be one to one.
    """

    def __init__(self, claim: Claim, budget: Budget) -> None:
        self.claim, self.most = claim, budget.solutions
        self.wants_all = claim in ("all", "count")
        self.one_to_one = False
        self.nodes: int | None = None
        self.branches: int | None = None
        self.conflicts: int | None = None
        self.restart(None)

    def restart(self, value: int | None) -> None:
        """Forget the solutions so far. The next ones have this value."""
        self.value = value
        self.assignments = 0
        self.full = False
        self._recent: dict[Solution, None] = {}
        self._packed: list[Solutions] = []
        self._room = self.most

    @property
    def only_counts(self) -> bool:
        """Whether one witness and the number of assignments are all that is needed."""
        return self.claim == "count" and self.one_to_one

    def add(self, solution: Solution) -> None:
        if solution is VALUE_ONLY or self.full:
            return
        self.assignments += 1
        if self.only_counts and self._recent:
            return
        try:
            self._recent[solution] = None
        except TypeError:
            raise InputError(
                f"a solution cannot be a {type(solution).__name__}: {SHAPES}"
            ) from None
        if self.only_counts:
            return
        self._room -= 1
        if self._room < 0:
            kept = len(self._distinct())
            self.full = kept > self.most
            self._room = max(self.most - kept, kept // 2)
        elif len(self._recent) == BATCH:
            self._pack()

    def _pack(self) -> None:
        try:
            self._packed.append(Solutions.of(self._recent))
        except (ValueError, OverflowError):
            raise InputError(f"the model's solutions cannot be stored: {SHAPES}") from None
        self._recent = {}

    def _distinct(self) -> Solutions:
        self._pack()
        if len(self._packed) > 1:
            group = max((batch.group for batch in self._packed if batch), default=1)
            joined = Solutions([batch.rows for batch in self._packed], group)
            self._packed = [joined.where(np.unique(as_keys(joined.rows), return_index=True)[1])]
        return self._packed[0]

    def answer(self, status: Status, note: str = "") -> Answer:
        solutions = self._distinct()
        count = self.assignments if self.only_counts else len(solutions)
        if self.wants_all and count != self.assignments:
            note = f"{self.assignments:,} assignments gave {count:,} distinct solutions"
        if self.wants_all and len(solutions) > self.most and not self.only_counts:
            status, count = "too-many", self.most
        kept = count if self.claim == "all" else 1
        return Answer(
            status=status,
            solutions=solutions.where(slice(kept)) if len(solutions) > kept else solutions,
            count=count if self.wants_all and status != "out-of-reach" else None,
            value=self.value,
            exists=True if self.assignments else False if status == "complete" else None,
            nodes=self.nodes,
            branches=self.branches,
            conflicts=self.conflicts,
            note=note,
        )


SHAPES = "it must be a whole number, a list of them, or a list of equally long lists of them"


def answered(search: Callable[[Tally, Clock], None], claim: Claim, budget: Budget) -> Answer:
    """Run a search that returns when it is done or the tally is full, and else raises."""
    tally, clock = Tally(claim, budget), Clock(budget.seconds)
    try:
        search(tally, clock)
    except TimeUp:
        answer = tally.answer("timeout")
    except OutOfReach as reason:
        answer = tally.answer("out-of-reach", str(reason))
    else:
        answer = tally.answer("complete")
    answer.seconds = clock.spent
    return answer
