"""The model that a build function fills in."""

from collections.abc import Iterable

from ortools.sat.python import cp_model

from ..building import Clock

Variable = cp_model.IntVar


class Model(cp_model.CpModel):  # type: ignore[misc]
    """A `CpModel` that stops growing when time is up, and takes two hints."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self.is_one_to_one = self.wants_lp = False
        self._clock = clock

    @staticmethod
    def dot(numbers: Iterable[int], variables: Iterable[Variable]) -> cp_model.LinearExpr:
        """The sum of each number times its variable."""
        return cp_model.LinearExpr.weighted_sum(list(variables), list(numbers))

    def use_lp(self) -> None:
        """Say that the linear relaxation bounds the objective well, as it does for tours."""
        self.wants_lp = True

    def one_to_one(self) -> None:
        """Promise that no two assignments give one solution, so that a count need keep none."""
        self.is_one_to_one = True
