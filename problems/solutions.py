"""A multiset of solutions, packed so that millions of them fit in memory."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .problem import Solution

Rows = NDArray[np.signedinteger[Any]]

BLANK = np.iinfo(np.int64).min
"""Pads the rows of short solutions. In a narrower type, that type's least number does."""

BATCH = 4096


class Solutions:
    """A sequence of solutions, held as the rows of one array of the narrowest integer type.

    `group` says how a row unfolds: 0 into an int, 1 into a tuple of ints, and k > 1 into a
    tuple of k-tuples.
    """

    def __init__(self, blocks: Iterable[Rows] = (), group: int = 1) -> None:
        """Join blocks of rows, which may differ in width and in type."""
        parts = [narrowed(block) for block in blocks if len(block)]
        kind = np.result_type(np.int8, *{part.dtype for part in parts})
        width = max((part.shape[1] for part in parts), default=1)
        parts = [recast(part, kind, width) for part in parts]
        self.rows: Rows = np.concatenate(parts) if parts else np.empty((0, width), kind)
        self.group = group

    @classmethod
    def of(cls, solutions: Iterable[Solution]) -> "Solutions":
        """Pack solutions of one shape. Raises ValueError for anything else."""
        stream = iter(solutions)
        blocks, groups = [], set[int]()
        while batch := list(islice(stream, BATCH)):
            flat = [flatten(solution, groups) for solution in batch]
            width = max(1, *map(len, flat))
            block = np.array([(*row, *[BLANK] * (width - len(row))) for row in flat])
            if block.dtype.kind not in "ib" or block.ndim != 2 or len(groups) > 1:
                raise ValueError(
                    "solutions must all be whole numbers, all be lists of them, "
                    "or all be lists of equally long lists of them"
                )
            blocks.append(narrowed(block.astype(np.int64)))
        return cls(blocks, groups.pop() if groups else 1)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Solution]:
        for start in range(0, len(self), BATCH):
            yield from map(self._unfold, self.rows[start : start + BATCH].tolist())

    def __getitem__(self, index: int | slice) -> Any:
        """One solution, or a list of them."""
        rows = self.rows[index].tolist()
        return list(map(self._unfold, rows)) if isinstance(index, slice) else self._unfold(rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solutions | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        more = f" and {len(self) - 5:,} more" if len(self) > 5 else ""
        return f"{self[:5]}{more}"

    def _unfold(self, row: list[int]) -> Solution:
        blank = -(1 << (8 * self.rows.itemsize - 1))
        if row[-1] == blank:
            row = row[: row.index(blank)]
        if self.group < 2:
            return tuple(row) if self.group else row[0]
        return tuple(zip(*[iter(row)] * self.group, strict=True))

    def where(self, selection: NDArray[Any] | slice) -> "Solutions":
        return Solutions([self.rows[selection]], self.group)

    def sorted(self) -> "Solutions":
        """In lexicographic order."""
        return self.where(np.lexsort(self.rows.T[::-1])) if len(self) > 1 else self

    def repeated(self) -> "Solutions":
        """The second and later copies of each solution."""
        keys = np.sort(as_keys(self.rows))
        return self._from_keys(keys[1:][keys[1:] == keys[:-1]])

    def distinct(self) -> "Solutions":
        """One copy of each."""
        return self._from_keys(np.unique(as_keys(self.rows))) if self.repeated() else self

    def _from_keys(self, keys: NDArray[np.void]) -> "Solutions":
        return Solutions([keys.view(self.rows.dtype).reshape(-1, self.rows.shape[1])], self.group)

    def without(self, other: "Solutions") -> "Solutions":
        """Those that are not in `other`."""
        if not self or not other or self.group != other.group:
            return self
        kind = np.result_type(self.rows, other.rows)
        width = max(self.rows.shape[1], other.rows.shape[1])
        ours = as_keys(recast(self.rows, kind, width))
        theirs = np.sort(as_keys(recast(other.rows, kind, width)))
        absent = [
            theirs.take(theirs.searchsorted(batch), mode="clip") != batch
            for batch in np.split(ours, range(BATCH, len(ours), BATCH))
        ]
        return self.where(np.concatenate(absent))


def flatten(solution: Solution, groups: set[int]) -> Sequence[Any]:
    """The numbers in a solution. Notes in `groups` how they were grouped."""
    if not isinstance(solution, tuple | list):
        groups.add(0)
        return (solution,)
    if solution and all(isinstance(part, tuple | list) and len(part) > 1 for part in solution):
        groups.update(map(len, solution))
        return tuple(chain.from_iterable(solution))
    if solution:
        groups.add(1)
    return solution


def narrowed(rows: Rows) -> Rows:
    """Without the columns that are all padding, in the narrowest type that holds the rest."""
    used = rows != np.iinfo(rows.dtype).min
    largest = max(int(rows.max(initial=0)), -int(rows.min(initial=0, where=used)))
    width = max(1, int(used.any(axis=0).sum()))
    return recast(rows[:, :width], np.min_scalar_type(-largest - 1), width)


def recast(rows: Rows, kind: np.dtype[Any], width: int) -> Rows:
    if rows.dtype == kind and rows.shape[1] == width:
        return rows
    result = np.full((len(rows), width), np.iinfo(kind).min, kind)
    used = rows != np.iinfo(rows.dtype).min
    np.copyto(result[:, : rows.shape[1]], rows, casting="unsafe", where=used)
    return result


def as_keys(rows: Rows) -> NDArray[np.void]:
    """Each row as one value that can be sorted and compared."""
    return np.ascontiguousarray(rows).view(f"V{rows.itemsize * rows.shape[1]}").ravel()
