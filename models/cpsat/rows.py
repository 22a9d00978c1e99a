"""Reading many solutions at once.

Asking CP-SAT for values one by one takes longer than it took to find them, and holds up the solves
in other threads. The one call that copies a whole assignment gives it as text.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python import cp_model_helper as core

Assignment = str
"""The value of every variable of a model, as in "[0, -3, 12]"."""

BATCH_VALUES = 20_000


class Rows:
    """Gives the values of some linear expressions in each of a model's assignments."""

    def __init__(self, model: cp_model.CpModel, shown: Sequence[Any]) -> None:
        self.width = len(model.proto.variables)
        self.batch = 1 + BATCH_VALUES // (1 + self.width)
        flats = [core.FlatIntExpr(expression) for expression in shown]
        self._indices = np.array([v.index for flat in flats for v in flat.vars], np.intp)
        self._factors = np.array([factor for flat in flats for factor in flat.coeffs], np.int64)
        self._offsets = np.array([flat.offset for flat in flats], np.int64)
        self._starts = np.cumsum([0, *(len(flat.coeffs) for flat in flats)])

    def of(self, assignments: Sequence[Assignment]) -> Iterator[list[int]]:
        for start in range(0, len(assignments), self.batch):
            values = self._parsed(assignments[start : start + self.batch])
            # A running total may wrap, but the difference of two is still exact.
            totals = np.zeros((len(values), len(self._indices) + 1), np.int64)
            np.cumsum(values[:, self._indices] * self._factors, axis=1, out=totals[:, 1:])
            yield from (np.diff(totals[:, self._starts]) + self._offsets).tolist()

    def _parsed(self, assignments: Sequence[Assignment]) -> Any:
        text, shape = "".join(assignments), (len(assignments), self.width)
        if len(text) == 3 * len(assignments) * self.width:  # Every value is a single digit.
            return (np.frombuffer(text.encode(), np.uint8)[1::3] - ord("0")).reshape(shape)
        return np.fromstring(text.replace("][", ",").strip("[],"), np.int64, sep=",").reshape(shape)
