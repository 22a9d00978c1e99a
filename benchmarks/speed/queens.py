"""All solutions of 12 and 13 queens, against NuCS and against textbook Python."""

import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from backcheck.problems.queens import problem

from .inputs import Inputs
from .table import Match, row
from .timing import Timing, backtracker, ours, timed


def textbook(n: int) -> int:
    """Recursion, with a flag for each column and each diagonal (Wirth, 1976)."""
    solutions, queens = [], [0] * n
    column, rising, falling = [True] * n, [True] * 2 * n, [True] * 2 * n

    def place(r: int) -> None:
        if r == n:
            solutions.append(tuple(queens))
            return
        for c in range(n):
            if column[c] and rising[r + c] and falling[r - c]:
                queens[r] = c
                column[c] = rising[r + c] = falling[r - c] = False
                place(r + 1)
                column[c] = rising[r + c] = falling[r - c] = True

    place(0)
    return len(solutions)


def by_nucs(n: int) -> Timing:
    script = Path(__file__).with_name("nucs_queens.py")
    command = ["uv", "run", "-q", "--isolated", "--no-project", "--with", "nucs>=14.1,<15"]
    output = subprocess.check_output([*command, "python", "-I", script, str(n)], text=True)
    count, seconds = output.split()
    return Timing(int(count), float(seconds), float(seconds))


def matches(peer: str, timer: Callable[[int], Timing]) -> Iterator[Match]:
    for n in 12, 13:
        yield Match(f"{n} queens", ours(backtracker(problem, {"n": n}, "all")), {peer: timer(n)})


@row(target=100, each=True)
def queens_nucs(inputs: Inputs) -> Iterator[Match]:
    """All solutions, against NuCS once it is compiled."""
    return matches("NuCS", by_nucs)


@row(target=30, each=True)
def queens_python(inputs: Inputs) -> Iterator[Match]:
    """All solutions, against textbook recursive Python."""
    return matches("Python", lambda n: timed(lambda seconds: textbook(n), 0))
