"""The ways in which people's solvers take an instance and give a solution."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

Decode = Callable[..., Any]


@dataclass(frozen=True)
class Shape:
    """One way to write a solution."""

    name: str
    decode: Decode
    """decode(raw, **instance): the solution. Raises ValueError or TypeError for other shapes."""
    scan: Callable[..., list[Any]] | None = None
    """scan(text, **instance): the raw solutions in printed text, if they are not just numbers."""
    base: int = 0
    """What it calls the first index."""


@dataclass(frozen=True)
class Parameter:
    """Something that a solver may ask for by name."""

    names: str
    """The usual names, with spaces between."""
    covers: Sequence[str] = ()
    """The fields that it conveys."""
    forms: Mapping[str, Decode] = field(default_factory=dict)
    """The forms that it may take, likeliest first, as functions of the instance. By default it is
    the one field that it covers, as it is."""


def frozen(raw: Any, **instance: Any) -> Any:
    """An int, or nested tuples of ints."""
    return tuple(map(frozen, raw)) if isinstance(raw, list) else whole(raw)


@dataclass(frozen=True)
class Dialect:
    shapes: Sequence[Shape] = (Shape("whole numbers", frozen),)
    parameters: Sequence[Parameter] = ()
    scores: Mapping[str, Decode] = field(default_factory=dict)
    """Other ways to state the optimum: score(number, **instance) gives it in the usual way."""
    signed: bool = False
    """Whether values may be negative, so that -1 does not mean "no solution"."""


def whole(raw: Any) -> int:
    if type(raw) is int and abs(raw) < 2**62:
        return raw
    if isinstance(raw, float) and raw.is_integer():
        return whole(int(raw))
    raise TypeError("not a whole number")


def numbers(raw: Any, base: int = 0) -> list[int]:
    if not isinstance(raw, list):
        raise TypeError("not a list")
    return [whole(entry) - base for entry in raw]


def single(raw: Any, base: int, **instance: Any) -> int:
    """One index, which a line of text gives as a list of one."""
    (index,) = numbers(raw if isinstance(raw, list) else [raw], base)
    return index


def pairs(raw: Any, base: int = 0) -> list[tuple[int, int]]:
    """Coordinates, whether they are given in pairs or all in a row."""
    nested = isinstance(raw, list) and all(isinstance(e, list) and len(e) == 2 for e in raw)
    flat = numbers([number for pair in raw for number in pair] if nested else raw, base)
    return list(zip(flat[::2], flat[1::2], strict=True))


def in_both_bases(name: str, decode: Decode) -> list[Shape]:
    """Shapes from decode(raw, base, **instance), counting from 0 and from 1."""

    def counted_from(base: int) -> Shape:
        return Shape(
            f"{name}, counted from {base}", lambda raw, **i: decode(raw, base, **i), base=base
        )

    return [counted_from(0), counted_from(1)]


def scan_letters(text: str, **instance: Any) -> list[Any]:
    chains = re.findall(r"\b[A-Z](?:'?(?: ?(?:->|→|[-,]) ?| )'?[A-Z]\b)+", text)
    return [re.findall("[A-Z]", chain) for chain in chains]


def sequences(what: str, size: Decode, tidy: Decode = tuple) -> list[Shape]:
    """Lists of indices. `size(**instance)` is how many there are to choose from."""

    def padded(raw: Any, **instance: Any) -> Any:
        if len(raw) != size(**instance) + 1:
            raise ValueError("no unused slot")
        return tidy(numbers(raw[1:], 1))

    def letters(raw: Any, **instance: Any) -> Any:
        return tidy([ascii_uppercase.index(letter.upper()) for letter in raw])

    return [
        *in_both_bases(what, lambda raw, base, **instance: tidy(numbers(raw, base))),
        Shape(f"{what}, counted from 1, after an unused first slot", padded, base=1),
        Shape(f"{what}, as letters from A", letters, scan_letters),
    ]


def subsets(what: str, size: Decode) -> list[Shape]:
    """A choice among `size(**instance)` things: as indices in any order, or as a flag for each."""

    def flags(skip: int) -> Decode:
        def decode(raw: Any, **instance: Any) -> tuple[int, ...]:
            marks = [int(mark) for mark in raw] if isinstance(raw, list | str) else numbers(raw)
            if len(marks) != size(**instance) + skip or not {*marks[skip:]} <= {0, 1}:
                raise ValueError("not a flag for each")
            return tuple(index for index, mark in enumerate(marks[skip:]) if mark)

        return decode

    def mask(raw: Any, **instance: Any) -> tuple[int, ...]:
        return tuple(index for index in range(whole(raw).bit_length()) if raw >> index & 1)

    return [
        Shape(f"a 0/1 flag for each of the {what}", flags(0)),
        *sequences(what, size, lambda indices: tuple(sorted(indices))),
        Shape(f"a 0/1 flag for each of the {what}, after an unused first slot", flags(1)),
        Shape(f"a bit mask of {what}", mask),
    ]


def themselves(name: str, things: Decode) -> Shape:
    """A choice given as the things chosen. `things(**instance)` has a tuple of numbers for each."""

    def decode(raw: Any, **instance: Any) -> tuple[int, ...]:
        left: list[Any] = list(things(**instance))
        width = len(left[0]) if left else 1
        chosen = []
        for thing in pairs(raw) if width == 2 else zip(numbers(raw)):
            chosen.append(index := left.index(thing))
            left[index] = None
        return tuple(sorted(chosen))

    return Shape(name, decode)


def cells(row: Any) -> list[Any]:
    """The cells in a row of a grid, which may be a string."""
    return list(re.sub(r"""[\s|,\[\]'"]""", "", row)) if isinstance(row, str) else list(row)


def grids(text: str, height: int, width: int, alphabet: str) -> list[Any]:
    """The grids of this size that are drawn in a text with these characters."""
    rows = [cells(line) for line in text.splitlines()]
    rows = [row for row in rows if len(row) == width and set(row) <= set(alphabet)]
    return [rows[top : top + height] for top in range(0, len(rows), height)]
