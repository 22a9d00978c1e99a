"""Arrays and bit sets, for states that run both interpreted and compiled."""

from collections.abc import Iterable
from functools import reduce
from operator import iadd
from struct import pack
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

WORD = 63
"""The bits used in each word of a bit set. The sign bit is left alone."""


def ints(values: Iterable[Any]) -> Array:
    return np.array(values if isinstance(values, np.ndarray) else list(values), np.int64, order="C")


def flattened(rows: Iterable[Iterable[int]]) -> Array:
    """The numbers of all the rows. For many short rows, this is twice as fast as NumPy's way."""
    numbers: list[int] = reduce(iadd, rows, [])
    return np.frombuffer(pack(f"{len(numbers)}q", *numbers), np.int64)


def zeros(*shape: int) -> Array:
    return np.zeros(shape, np.int64)


def flags(*shape: int) -> Array:
    return np.zeros(shape, np.bool_)


def sums_from(values: Array) -> Array:
    """Entry i is the sum of values[i:]."""
    return ints(np.append(values[::-1].cumsum()[::-1], 0))


def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit. Compiled, it is one instruction."""
    return int(bits & -bits).bit_length() - 1


def natural(number: int) -> int:
    """A number that is not negative. Compiled, it indexes without the test for wrapping round."""
    return number
