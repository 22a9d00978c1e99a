"""What comes back from one call of a user's solver."""

import dataclasses
import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from io import StringIO
from numbers import Integral, Number
from typing import Any, NamedTuple

from ..problems import limits
from ..problems.answer import Answer
from ..problems.problem import Instance, Solution
from ..problems.solutions import Solutions
from ..verdicts import Fault, Kind

NEGATION = re.compile(
    r"(?i)\b(no|none|not|nil|null|false|impossible|infeasible|unsolvable|unreachable|cannot|can.t"
    r"|doesn|isn|inf|infinity|over|pas|aucune?|keine?|sin|nenhuma?|нет)\b"
    r"|\bno_?(solution|path|tour)|无解|没有|不存在"
)


class Failure(BaseException):
    """A call gave no answer. It is not an Exception, so that the solver does not catch it."""

    def __init__(self, kind: Kind, message: str, where: str = "") -> None:
        super().__init__(kind, message, where)
        self.kind, self.message = kind, message
        self.where = where
        """What tells this failure from others of its kind."""

    @classmethod
    def overrun(cls, seconds: float) -> "Failure":
        return cls("timeout", f"it did not finish in {seconds:.3g} s")

    @classmethod
    def flood(cls) -> "Failure":
        return cls("unreadable", f"it put out more than {limits.OUTPUT_BYTES >> 20} MiB", "flood")


@dataclass
class Output:
    returned: Any = None
    """As plain lists, dicts, numbers and strings."""
    printed: str = ""
    yielded: bool = False
    failure: Failure | None = None
    seconds: float = 0.0
    changed_input: bool = False

    @property
    def overran(self) -> bool:
        return self.failure is not None and self.failure.kind == "timeout"

    def __str__(self) -> str:
        if self.failure:
            return "no answer"
        text = self.printed.strip()
        parts = [repr(self.returned)] * (self.returned is not None or not text)
        return "\n".join([*parts, text]).strip()


class Unreadable(Exception):
    """The output does not have the form that the solver's other outputs have."""

    fault = Fault("unreadable", "its output cannot be read in the way that its others are")


class Misstatement(Unreadable):
    """The output is wrong on its face."""

    def __init__(self, message: str) -> None:
        self.fault = Fault("wrong-value", message)


@dataclass
class Said:
    """An answer in light form, for the thousands of small ones that a check goes through."""

    solutions: list[Solution] = field(default_factory=list)
    exists: bool | None = None
    value: int | None = None
    count: int | None = None
    seconds: float = 0.0

    def answer(self) -> Answer:
        try:
            solutions = Solutions.of(self.solutions)
        except ValueError:
            raise Unreadable from None
        return Answer(solutions=solutions, exists=self.exists, value=self.value, count=self.count)


class Sample(NamedTuple):
    instance: Instance
    output: Output
    truth: Said


class Capture(StringIO):
    """Standard output, up to the limit."""

    @property
    def buffer(self) -> Any:
        return self

    def write(self, text: str | bytes) -> int:
        if self.tell() > limits.OUTPUT_BYTES:
            raise Failure.flood()
        return super().write(text.decode(errors="replace") if isinstance(text, bytes) else text)


def plain(value: Any) -> Any:
    """A copy in plain types. What an iterator yields is copied at once, before it can change."""
    if value is None or type(value) in (int, bool, float, str):
        return value
    if isinstance(value, list | tuple | deque | range):
        return [entry if type(entry) is int else plain(entry) for entry in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Number):
        return int(value) if isinstance(value, Integral) else float(value)  # type: ignore[arg-type]
    if isinstance(value, Mapping):
        return {k if type(k) in (int, str) else repr(k): plain(v) for k, v in value.items()}
    if isinstance(value, set | frozenset | type({}.keys()) | type({}.values())):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, Iterator):
        entries = []
        for entry in value:
            entries.append(plain(entry))
            if len(entries) > limits.SOLUTIONS:
                raise Failure.flood()
        return entries
    if dataclasses.is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    return value.decode(errors="replace") if isinstance(value, bytes) else repr(value)[:200]
