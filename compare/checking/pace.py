"""Fits the sizes of inputs to the speed of a solver."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import inf

SHARE = 1.0
"""The seconds that slow cases of any one size may take in all."""


@dataclass
class Pace:
    """Which sizes a solver can be given."""

    timeout: float
    ceiling: float = inf
    fastest: float = inf
    slowest: dict[int, float] = field(default_factory=dict)
    spent: dict[int, float] = field(default_factory=lambda: defaultdict(float))

    def allows(self, size: int) -> bool:
        return size <= self.ceiling and self.spent[size] < SHARE

    def note(self, size: int, solver: float, reference: float) -> None:
        self.fastest = min(self.fastest, solver)
        self.slowest[size] = max(self.slowest.get(size, 0), solver)
        self.spent[size] += solver * (solver > 0.005 + 4 * self.fastest) + reference * (
            reference > 0.02
        )
        if solver > self.timeout / 10 + 2 * self.fastest and len(self.slowest) > 1:
            self.ceiling = min(self.ceiling, size)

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
