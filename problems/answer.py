"""What a solver is asked, and what it answers."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from . import limits
from .solutions import Solutions

Claim = Literal["all", "one", "count", "exists", "value"]
CLAIMS: tuple[Claim, ...] = get_args(Claim)

Status = Literal[
    "complete", "timeout", "too-many", "out-of-reach", "memory", "crash", "interrupted"
]


@dataclass(frozen=True)
class Budget:
    """What one run may spend."""

    seconds: float = 60.0
    megabytes: int = 4096
    solutions: int = limits.SOLUTIONS
    cores: int = 1


@dataclass(kw_only=True)
class Answer:
    """One solver's answer to one claim about one instance. None means "does not say".

    An answer that is not complete holds what was found before the stop: the best solutions so
    far, their value, and how many of them there were.
    """

    status: Status = "complete"
    solutions: Solutions = field(default_factory=Solutions)
    """For the claim `all`, all of them. For the other claims, a witness if there is one."""
    count: int | None = None
    """For the claims `all` and `count`."""
    value: int | None = None
    """The optimum. None without an objective, without a solution, and for the claim `exists`."""
    exists: bool | None = None

    seconds: float | None = None
    """The time of the search alone, without imports and compiling."""
    spread: float | None = None
    """Where `seconds` is the median of repeats: the slowest of them less the fastest."""
    nodes: int | None = None
    cuts: dict[str, int] = field(default_factory=dict)
    nodes_by_depth: list[int] = field(default_factory=list)
    cuts_by_depth: dict[str, list[int]] = field(default_factory=dict)
    branches: int | None = None
    conflicts: int | None = None
    note: str = ""

    @property
    def complete(self) -> bool:
        return self.status == "complete"
