"""The public API. Everything else in the package is private."""

from .checking.command import assert_correct, check
from .checking.findings import Finding
from .checking.glue import load, printed, run_program, text_form
from .checking.models import check_model
from .checking.results import Check, Checks
from .comparing import Comparison, compare
from .definition import Definition
from .experiments import run
from .handwritten.backtracker import NONE, Backtracker, Game, Strategy, ordering, rule
from .lab.ablating import ablate
from .lab.ablation import Ablation
from .lab.viewing import SearchTree, tree
from .listing import Listing
from .listing import list_problems as list
from .problems.errors import InputError
from .problems.problem import Problem
from .reporting import History, Report, history, report
from .solving import Solved, solve
from .starting import new

__all__ = [  # noqa: RUF022
    # A function for each command, and its result.
    "compare", "Comparison",
    "check", "Check", "Checks", "Finding", "assert_correct", "check_model",
    "solve", "Solved",
    "ablate", "Ablation",
    "tree", "SearchTree",
    "run", "report", "Report", "history", "History",
    "list", "Listing",
    "new",
    # For glue round an awkward solver.
    "load", "printed", "run_program", "text_form",
    # For rules and problems of your own.
    "rule", "ordering",
    "Problem", "Definition", "Backtracker", "Game", "Strategy", "NONE",
    "InputError",
]  # fmt: skip
