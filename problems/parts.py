"""Pieces that several problems are defined with: subsets, orders and kinds of numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from random import Random
from typing import TypeVar

from .problem import Generator, Instance

T = TypeVar("T")

ORDINARY = range(1, 101)


def subsets(n: int) -> Iterator[tuple[int, ...]]:
    for size in range(n + 1):
        yield from combinations(range(n), size)


def is_subset(indices: Sequence[int], n: int) -> bool:
    """Whether these are ascending indices below n."""
    return all(a < b for a, b in pairwise((-1, *indices, n)))


def is_permutation(indices: Sequence[int], n: int) -> bool:
    return sorted(indices) == list(range(n))


def number_layers(generate: Callable[..., Instance], *larger: int) -> dict[str, Generator]:
    """Layers for a generator that takes the `numbers` to draw from.

    Wide ranges hide faults with ties and narrow ones hide overflow, so both are needed. Two numbers
    up to 10**9 have a product that fits 64 bits, which is what careful solvers provide for.
    """

    def large(rng: Random, size: int) -> Instance:
        top = rng.choice([2_000, 10**5, 10**6, 10**9, *larger])
        return generate(rng, size, numbers=range(rng.choice([1, top // 2]), top + 1))

    return {
        "ties": partial(generate, numbers=range(1, 4)),
        "small": partial(generate, numbers=range(1, 11)),
        "zeros": partial(generate, numbers=range(4)),
        "large": large,
    }


def number_edges(numbers: Callable[..., Iterable[int]]) -> dict[str, Callable[..., bool]]:
    """Edges for a problem whose instances hold `numbers(**instance)`."""
    return {
        "zeros": lambda **instance: 0 in numbers(**instance),
        "huge": lambda **instance: max(map(abs, numbers(**instance)), default=0) > 1000,
    }


def dropped(entries: Sequence[T], index: int) -> list[T]:
    return [*entries[:index], *entries[index + 1 :]]


def lesser(number: int) -> list[int]:
    """Numbers nearer to zero, nearest first."""
    sign, size = (-1 if number < 0 else 1), abs(number)
    steps = {0, 1, 2, *(size - (size >> shift) for shift in range(1, size.bit_length()))}
    return [sign * step for step in sorted(steps) if step < size]


def with_one_lesser(numbers: Sequence[int]) -> Iterator[list[int]]:
    for index, number in enumerate(numbers):
        for less in lesser(number):
            yield [*numbers[:index], less, *numbers[index + 1 :]]


def ranks(numbers: Sequence[int]) -> list[int]:
    """The smallest positive numbers that are in the same order as these."""
    rank = {number: place for place, number in enumerate(sorted(set(numbers)), 1)}
    return [min(number, rank[number]) for number in numbers]
