"""The inputs that a hunt goes through, in layers, from a seed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import chain, cycle, islice, zip_longest
from random import Random
from typing import NamedTuple

from ..problems.errors import unknown
from ..problems.problem import Instance, Problem
from ..source import blaming_user

BATCH = 40


class Input(NamedTuple):
    layer: str
    size: int
    instance: Instance


@dataclass(frozen=True)
class Scope:
    """The instances that a solver is meant for."""

    problem: Problem
    sizes: Sequence[int] = ()
    """If there are any, these sizes alone."""
    skip: Sequence[str] = ()
    adapt: Callable[[Instance], Instance | None] = lambda instance: instance

    def __post_init__(self) -> None:
        for name in self.skip:
            if name not in self.problem.edges:
                raise unknown(f"kind of input for {self.problem.name}", name, self.problem.edges)

    def edges(self, instance: Instance) -> frozenset[str]:
        return frozenset(name for name, test in self.problem.edges.items() if test(**instance))

    def admit(self, layer: str, instance: Instance, size: int = 0) -> Input | None:
        adapted = self.adapt(instance)
        if adapted is None or any(self.problem.edges[name](**adapted) for name in self.skip):
            return None
        size = self.problem.size(**adapted) if self.problem.size else size
        excluded = self.sizes and self.problem.size and size not in self.sizes
        return None if excluded else Input(layer, size, adapted)

    def drawn(self, rng: Random, sizes: Iterable[int]) -> Iterator[Input | None]:
        """An instance of each of these sizes, from each layer in turn."""
        problem = self.problem
        layers = cycle([("random", problem.generate), *problem.layers.items()])
        with blaming_user():
            for size, (layer, generate) in zip(sizes, layers, strict=False):
                yield self.admit(layer, generate(rng, size), size)

    def examples(self, count: int) -> list[Input]:
        """A few small and ordinary instances, smallest first."""
        usual = min(self.problem.sizes)
        allowed = self.sizes or range(1, min(usual + 3, self.problem.largest + 1))
        near = nsmallest(4, allowed, key=lambda size: abs(size - usual - 0.4))
        sizes = Random(0).choices(near, k=20 * count)
        drawn = unique(self.drawn(Random(0), sizes))
        first = list(islice(drawn, 3 * count))
        ordinary = [each for each in first if not self.edges(each.instance)] or first
        return sorted(ordinary[:count], key=lambda each: each.size)

    def inputs(
        self,
        seed: int,
        count: int,
        tried: Iterable[Instance] = (),
        allows: Callable[[Input], bool] = bool,
    ) -> Iterator[Input]:
        """The hard cases, then every tiny input and `count` random ones, a batch of each in turn.

        Most are small, because small inputs find most faults. A few are large enough to need depth.
        """
        problem, rng = self.problem, Random(seed)
        common, top = min(problem.sizes) + 1, min(max(problem.sizes) + 1, problem.largest)
        sizes = self.sizes or range(1, top + 1)
        weights = [30 ** -(max(0, n - common) / max(1, max(sizes) - common)) for n in sizes]
        draws = chain(sorted(sizes), rng.choices(sizes, weights, k=12 * count))
        seen = set(map(repr, tried))
        hard = unique((self.admit("hard", instance) for instance in problem.hard), seen)
        tiny = unique((self.admit("tiny", instance) for instance in problem.tiny()), seen)
        random = islice(filter(allows, unique(self.drawn(rng, draws), seen)), count)
        if count:
            yield from hard
            for batches in zip_longest(batched(tiny), batched(random), fillvalue=()):
                yield from chain(*batches)


def unique(inputs: Iterable[Input | None], seen: set[str] | None = None) -> Iterator[Input]:
    seen = set() if seen is None else seen
    for each in inputs:
        if each and (key := repr(each.instance)) not in seen:
            seen.add(key)
            yield each


def batched(inputs: Iterable[Input], size: int = BATCH) -> Iterator[list[Input]]:
    stream = iter(inputs)
    while batch := list(islice(stream, size)):
        yield batch
