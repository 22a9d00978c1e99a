"""The model that a build function fills in."""

from collections.abc import Iterable
from typing import Any

from ortools.sat.python import cp_model

from ..building import Clock

Variable = cp_model.IntVar


class Model(cp_model.CpModel):
    """A `CpModel` that stops growing when time is up, and takes a few hints."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self.is_one_to_one = self.wants_lp = self.wants_core = self.wants_order = False
        self._clock = clock

    @staticmethod
    def dot(numbers: Iterable[int], variables: Iterable[Variable]) -> cp_model.LinearExpr:
        """The sum of each number times its variable."""
        return cp_model.LinearExpr.weighted_sum(list(variables), list(numbers))

    def use_lp(self) -> None:
        """Say that the linear relaxation bounds the objective well, as it does for tours."""
        self.wants_lp = True

    def use_core(self) -> None:
        """Say that the objective counts flags that exclude one another, as it does for cliques."""
        self.wants_core = True

    def in_order(self) -> None:
        """Say that ties are best listed by deciding the variables in the order they were added."""
        self.wants_order = True

    def one_to_one(self) -> None:
        """Promise that no two assignments give one solution, so that a count need keep none."""
        self.is_one_to_one = True

    def new_bool_var(self, name: str) -> Variable:
        self._clock.check()
        return super().new_bool_var(name)

    def new_int_var(self, lb: Any, ub: Any, name: str) -> Variable:
        self._clock.check()
        return super().new_int_var(lb, ub, name)

    def add(self, ct: Any) -> cp_model.Constraint:
        self._clock.check()
        return super().add(ct)

    def _add_bool_argument_constraint(self, *arguments: Any) -> Any:
        self._clock.check()
        return super()._add_bool_argument_constraint(*arguments)  # type: ignore[misc]

    def _add_pre_pep8_methods(self) -> None:
        """Put off until one is used: making them takes as long as solving a tiny model."""

    def __getattr__(self, name: str) -> Any:
        if name[0].isupper():
            super()._add_pre_pep8_methods()
        return object.__getattribute__(self, name)
