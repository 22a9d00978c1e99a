"""Lists the solutions of n queens by NuCS, and prints how many there are and the seconds.

NuCS pins another Numba, so this runs in an environment of its own. Compiling is not timed.
"""

# mypy: disable-error-code="import-not-found"

import sys
from time import perf_counter

from nucs.examples.queens.queens_problem import QueensProblem
from nucs.heuristics.heuristics import VAR_HEURISTIC_SMALLEST_DOMAIN
from nucs.solvers.backtrack_solver import BacktrackSolver

for n in 6, int(sys.argv[1]):
    started = perf_counter()
    solver = BacktrackSolver(
        QueensProblem(n), var_heuristic=VAR_HEURISTIC_SMALLEST_DOMAIN, log_level="ERROR"
    )
    count = len(solver.find_all())
print(count, perf_counter() - started)
