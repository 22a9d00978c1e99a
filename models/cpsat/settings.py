"""CP-SAT's parameters. Models cannot set any."""

from typing import Any

from ortools.sat.python import cp_model

Settings = Any


def safe(**tuning: object) -> Settings:
    """Parameters that differ from the library's in speed, and in what makes it trustworthy."""
    settings = cp_model.CpSolver().parameters
    for name, value in tuning.items():
        setattr(settings, name, value)
    settings.num_workers = 1  # Several workers drop solutions.
    settings.cp_model_presolve = False  # Presolve loses optima when numbers are large.
    settings.absolute_gap_limit = settings.relative_gap_limit = 0  # "Optimal" means optimal.
    settings.catch_sigint_signal = False  # Else Ctrl-C passes for a time-out.
    settings.cp_model_probing_level = settings.symmetry_level = 0
    settings.use_sat_inprocessing = False
    return settings


GLANCE = safe(linearization_level=0, max_number_of_conflicts=100)
"""Settles an easy model in less time than it takes to set up a linear relaxation."""

SEARCH = [safe(linearization_level=level) for level in range(3)]
"""By how much of the model goes into the linear relaxation: none, the linear part, or all."""

SEARCH_BY_CORES = safe(linearization_level=0, optimize_with_core=True)
"""Starts from the ideal and gives way, so it may have no solution to show until it is done."""

LIST = [safe(linearization_level=level, enumerate_all_solutions=True) for level in range(3)]

LIST_AT_A_GLANCE = safe(
    linearization_level=0, enumerate_all_solutions=True, max_number_of_conflicts=2_000
)
"""Shows whether ties are plentiful. Then a linear relaxation costs far more than it saves."""

LIST_IN_ORDER = safe(
    linearization_level=0,
    enumerate_all_solutions=True,
    search_branching=cp_model.FIXED_SEARCH,
    clause_cleanup_period=500,
)
"""The quickest where solutions are plentiful, unless they must also reach a pinned objective."""
