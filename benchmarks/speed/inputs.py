"""Where instances come from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random

from backcheck.problems.files import read_cases
from backcheck.problems.problem import Generator, Instance, Problem


@dataclass(frozen=True)
class Inputs:
    folder: Path | None
    seed: int

    def public(self, problem: Problem, pattern: str = "*") -> Iterator[tuple[str, list[Instance]]]:
        """The name of each of the problem's files, and the instances in it."""
        for path in sorted((self.folder / problem.name).glob(pattern)) if self.folder else ():
            yield path.name, [case.instance for case in read_cases(problem, [path])]

    def draw(self, generate: Generator, size: int, name: str = "") -> Instance:
        return generate(Random(f"{self.seed} {name} {size}"), size)

    def seeded(self, kinds: Mapping[str, Generator], *sizes: int) -> Iterator[tuple[str, Instance]]:
        for name, generate in kinds.items():
            yield from ((f"{name}, {size}", self.draw(generate, size, name)) for size in sizes)
