"""Validation of the fields of an instance."""

from numbers import Real
from reprlib import repr as brief
from typing import Any

from . import limits
from .errors import InputError


def is_whole(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0


def integer(name: str, value: Any, low: int = 0, high: int = limits.NUMBER) -> int:
    """`value` as an int between `low` and `high`."""
    if type(value) is not int and not is_whole(value):
        raise InputError(f"{name} must be a whole number, not {brief(value)}")
    if not low <= value <= high:
        shown = brief(value) if abs(value) < 10**30 else "a number of over 30 digits"
        raise InputError(f"{name} must be from {low:,} to {high:,}, not {shown}")
    return int(value)


def sequence(name: str, value: Any, most: int, least: int = 0) -> list[Any]:
    """`value` as a list of `least` to `most` entries."""
    if type(value) is not list:
        value = value.tolist() if hasattr(value, "tolist") else value
        if not isinstance(value, list | tuple | range):
            raise InputError(f"{name} must be a list, not {brief(value)}")
    if not least <= len(value) <= most:
        wanted = f"{most:,}" if least == most else f"{least:,} to {most:,}"
        raise InputError(f"{name} must have {wanted} entries, not {len(value):,}")
    return list(value)


def integers(
    name: str, value: Any, most: int, least: int = 0, low: int = 0, high: int = limits.NUMBER
) -> list[int]:
    """`value` as a list of `least` to `most` ints, each between `low` and `high`."""
    entries = sequence(name, value, most, least)
    for entry in entries:
        if type(entry) is not int or not low <= entry <= high:
            return [integer(f"each entry of {name}", each, low, high) for each in entries]
    return entries


def amounts(name: str, value: Any) -> list[int]:
    """`value` as a list of weights or values, whose sum is within the limit too."""
    numbers = integers(name, value, limits.ITEMS)
    integer(f"the sum of {name}", sum(numbers), high=limits.TOTAL)
    return numbers
