"""What every reader produces: cases with exactly scaled numbers, or a fault at a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Context, Decimal
from reprlib import repr as brief
from typing import Any

from .. import limits
from ..errors import InputError
from ..problem import Case, Instance, Problem

Number = int | Decimal
Read = Callable[[str, str], list[Case]]

NUMBER = re.compile(r"[-+]?(\d{1,40}(\.\d{0,40})?|\.\d{1,40})([eE][-+]?\d{1,3})?")
WIDE = Context(prec=100)
"""Holds every digit that NUMBER admits, so nothing is rounded."""

NOT_A_VALUE = re.compile(r"#[A-Z/0]+[!?]|#?N/A|n/a|NaN")
"""What a spreadsheet or a data frame leaves in a cell that it could not fill."""

MEASURING: set[Read] = set()


class Fault(InputError):
    """Something wrong at a line. The caller knows the file's name."""

    def __init__(self, line: int, cause: str) -> None:
        cause = " ".join(cause.splitlines())
        super().__init__(f"line {line}: {cause[:240]}{'...' if cause[240:] else ''}")


@dataclass(frozen=True)
class Draft(Case):
    """A case that has yet to be validated."""

    line: int = 1
    """Where it starts in its file."""


def measuring(read: Read) -> Read:
    """Marks the reader of a problem whose numbers are all measures, and so may be decimals."""
    MEASURING.add(read)
    return read


def takes_decimals(problem: Problem) -> bool:
    return problem.read in MEASURING


def number(line: int, word: str) -> Number:
    """The exact value of a word: an int if it is whole."""
    if word.isdecimal() and len(word) <= 40:
        return int(word)
    if not word:
        raise Fault(line, "a number is missing")
    if not NUMBER.fullmatch(word):
        if word.isdecimal():
            raise Fault(line, f"a number of {len(word):,} digits is too large")
        grouped = re.fullmatch(r"-?\d+([.,\s]\d+)+", word)
        advice = ": write a decimal point, and no thousands separators" if grouped else ""
        raise Fault(line, f"{brief(word)} is not a number{advice}")
    value = Decimal(word).normalize(WIDE)
    return int(value) if value == int(value) else value


def within(line: int, what: str, value: Number, high: int = limits.NUMBER, low: int = 0) -> Number:
    if not low <= value <= high:
        raise Fault(line, f"{what} must be from {low:,} to {high:,}, not {brief(str(value))[1:-1]}")
    return value


def whole(line: int, what: str, word: str, high: int, low: int = 0) -> int:
    value = within(line, what, number(line, word), high, low)
    if not isinstance(value, int):
        raise Fault(line, f"{what} must be a whole number, not {word}")
    return value


def draft(name: str, line: int, fields: Instance, labels: Sequence[str] = ()) -> Case:
    """A case whose numbers are multiplied by the least power of ten that makes them all whole."""
    places = places_in(list(fields.values()))
    if places > limits.PLACES:
        raise Fault(
            line, f"a number has {places} decimal places: round to {limits.PLACES} or fewer"
        )
    if places:
        fields = {field: scaled(value, places) for field, value in fields.items()}
    return Draft(name, fields, tuple(labels), places, line)


def places_in(value: object) -> int:
    if isinstance(value, list) and not {list, Decimal}.isdisjoint(map(type, value)):
        return max(map(places_in, value))
    return -int(value.as_tuple().exponent) if isinstance(value, Decimal) else 0


def scaled(value: Any, places: int) -> Any:
    if type(value) is list:
        return [scaled(entry, places) for entry in value]
    if type(value) is Decimal:
        return int(value.scaleb(places, WIDE))
    return value * 10**places if type(value) is int else value


def numbered(cases: list[Case]) -> list[Case]:
    """The cases of one file, told apart by their place in it if there are several."""
    if len(cases) == 1:
        return cases
    return [replace(case, name=f"{case.name}#{place}") for place, case in enumerate(cases, 1)]


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat."""
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
        unique.append(name)
    return unique


def named_in(rows: Iterable[tuple[int, Sequence[str]]], what: str, most: int) -> list[str]:
    """The names that start these rows in pairs, in order of appearance."""
    names: dict[str, None] = {}
    spellings: dict[Number, str] = {}
    for line, row in rows:
        for name in row[:2]:
            if name in names:
                continue
            names[name] = None
            within(line, f"the number of {what}", len(names), most)
            if not name or NOT_A_VALUE.fullmatch(name):
                raise Fault(line, f"a name is missing: the cell holds {name!r}")
            if NUMBER.fullmatch(name):
                other = spellings.setdefault(number(line, name), name)
                if other != name:
                    raise Fault(line, f"ambiguous: {name} and {other} may be one name or two")
    return list(names)


def from_one(n: int) -> list[str]:
    """The labels of things that a file counts from 1."""
    return [str(label) for label in range(1, n + 1)]
