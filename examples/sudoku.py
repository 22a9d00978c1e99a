"""Sudoku as a backcheck problem. An instance is 81 digits, row by row, with 0 for a blank."""

from typing import NamedTuple

import numpy as np

from backcheck import NONE, Backtracker, Problem, Strategy, rule

LINES = np.arange(81).reshape(9, 9)
BOXES = LINES.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
UNITS = np.concatenate([LINES, LINES.T, BOXES]).tolist()


def check(digits, grid):
    kept = all(given in (0, digit) for given, digit in zip(grid, digits, strict=True))
    return kept and all({digits[cell] for cell in unit} == set(range(1, 10)) for unit in UNITS)


def generate(rng, size):
    """A full grid, with `size` cells rubbed out."""
    digits, blank = rng.sample(range(1, 10), 9), rng.sample(range(81), size)
    full = [digits[(3 * row + row // 3 + column) % 9] for row in range(9) for column in range(9)]
    return {"grid": [0 if cell in blank else digit for cell, digit in enumerate(full)]}


problem = Problem(name="sudoku", check=check, generate=generate, sizes=(20, 35, 50), largest=81)


def cp_sat(model, grid):
    digits = [model.new_int_var(given or 1, given or 9, "") for given in grid]
    for unit in UNITS:
        model.add_all_different(digits[cell] for cell in unit)
    return digits


def python_constraint(model, grid):
    for cell, given in enumerate(grid):
        model.addVariable(cell, [given] if given else range(1, 10))
    for unit in UNITS:
        model.addAllDifferent(unit)
    return range(81)


class State(NamedTuple):
    """grid, as given; digits[:cell], as filled in so far."""

    grid: np.ndarray
    digits: np.ndarray


def write(s, cell, digit):
    s.digits[cell] = digit


@rule(keeps="solutions", required=True)
def clashes(s, cell, digit, target):
    """The cell was given another digit, or its row, column or box has this one."""
    for other in range(81):
        if other != cell and (s.digits[other] if other < cell else s.grid[other]) == digit:
            in_box = other // 27 == cell // 27 and other % 9 // 3 == cell % 9 // 3
            if other // 9 == cell // 9 or other % 9 == cell % 9 or in_box:
                return True
    return s.grid[cell] != 0 and s.grid[cell] != digit


backtracker = Backtracker(
    start=lambda grid: State(np.array(grid), np.zeros(81, int)),
    height=lambda s: 81,
    next_choice=lambda s, cell, last: max(last + 1, 1) if last < 9 else NONE,
    do=write,
    is_complete=lambda s, cell: cell == 81,
    solution=lambda s, cell: s.digits,
    rules=[clashes],
)
strategies = [Strategy("textbook", backtracker)]
