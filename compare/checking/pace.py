"""Fits the sizes of inputs to the speed of a solver."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import inf

from .layers import Input

SHARE = 1.0
"""The seconds that slow cases of any one size may take in all."""

LARGE = "large"
"""The layer of large numbers. It is paced on its own: a solver's time may grow with them."""


@dataclass
class Pace:
    """Which inputs a solver can be given."""

    timeout: float
    ceiling: float = inf
    fastest: float = inf
    slowest: dict[int, float] = field(default_factory=dict)
    spent: dict[int | str, float] = field(default_factory=lambda: defaultdict(float))

    def allows(self, each: Input) -> bool:
        spent = max(self.spent[each.size], self.spent[LARGE] * (each.layer == LARGE))
        return each.size <= self.ceiling and spent < SHARE

    def note(self, each: Input, solver: float, reference: float) -> None:
        """Take in the seconds that a case took."""
        self.fastest = min(self.fastest, solver)
        self.spent[each.size] += reference if reference > 0.02 else 0
        if solver > 0.005 + 4 * self.fastest:
            self.spent[LARGE if each.layer == LARGE else each.size] += solver
        if each.layer != LARGE:
            self.slowest[each.size] = max(self.slowest.get(each.size, 0), solver)
            if solver > self.timeout / 10 + 2 * self.fastest and len(self.slowest) > 1:
                self.ceiling = min(self.ceiling, each.size)

    def give_up(self, each: Input) -> None:
        """No more inputs like this one, which was too much for the solver."""
        if each.layer == LARGE:
            self.spent[LARGE] = inf
        else:
            self.ceiling = min(self.ceiling, each.size - 1)

    def usual(self, size: float) -> float:
        """The longest that it has taken up to this size, beyond what it takes to start."""
        times = [seconds for known, seconds in self.slowest.items() if known <= size]
        return max(times) - self.fastest if times else 0.0

    def brief(self, size: float) -> float:
        """A time limit that a call of this size does not come near unless it hangs."""
        return (
            0.04
            + 20 * self.usual(size)
            + 3 * (self.fastest if self.slowest else self.timeout / 100)
        )
