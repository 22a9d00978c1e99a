"""The public API. Everything else in the package is private."""

from .comparing import Comparison, compare
from .definition import Definition
from .handwritten.backtracker import NONE, Backtracker, Game, Strategy, ordering, rule
from .listing import Listing
from .listing import list_problems as list
from .problems.errors import InputError
from .problems.problem import Problem
from .solving import Solved, solve

__all__ = [  # noqa: RUF022
    # A function for each command, and its result.
    "compare", "Comparison",
    "solve", "Solved",
    "list", "Listing",
    # For rules and problems of your own.
    "rule", "ordering",
    "Problem", "Definition", "Backtracker", "Game", "Strategy", "NONE",
    "InputError",
]  # fmt: skip
