"""The other six backtrackers against our own two models."""

from collections.abc import Iterator

from backcheck.problems import board, gametree, loading, maze, tictactoe, turnpike

from .inputs import Inputs
from .table import Match, row
from .timing import backtracker, cp_sat, ours, python_constraint, race

LIMIT = 10

SIZES = [
    (turnpike.problem, (20, 40, 60, 90, 130, 200)),
    (loading.problem, (1000, 10_000, 100_000)),
    (board.problem, (12, 24, 30, 34, 38, 42)),
    (maze.problem, (20, 40, 60, 90, 130, 200)),
    (tictactoe.problem, (9,)),
    (gametree.problem, (8, 11, 13, 14, 15)),
]


@row(target=10, each=True)
def other_problems(inputs: Inputs) -> Iterator[Match]:
    """One best solution, at the largest size tried that the faster model finishes in 10 s."""
    for problem, sizes in SIZES:
        models = {"CP-SAT": cp_sat, "python-constraint": python_constraint}
        largest = None
        for size in sizes:
            instance = problem.instance(inputs.draw(problem.generate, size))
            peers = race({name: model(problem, instance) for name, model in models.items()}, LIMIT)
            # A model that has fallen behind is not tried on larger sizes.
            models = {name: models[name] for name in peers if peers[name].answer is not None}
            if not models:
                break
            models = dict(sorted(models.items(), key=lambda model: peers[model[0]].seconds))
            largest = size, instance, peers
        if largest:
            size, instance, peers = largest
            yield Match(f"{problem.name}, {size}", ours(backtracker(problem, instance)), peers)
