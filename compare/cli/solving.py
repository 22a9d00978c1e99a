"""The commands `compare`, `solve` and `list`."""

from typing import Annotated

from typer import Option

from . import shared as o


def compare(
    problem: o.AnyProblem = None,
    files: o.Files = None,
    instance: o.Instance = None,
    size: o.Size = None,
    seed: o.Seed = 0,
    claim: o.Claim = None,
    variant: o.Variant = None,
    strategy: o.Strategies = None,
    solver: Annotated[
        list[str] | None,
        Option(metavar="FILE[:FUNCTION]", help="A solver of your own, to join in."),
    ] = None,
    timeout: o.Timeout = 10,
    memory: o.Memory = o.MEMORY,
    jobs: o.Jobs = None,
    out: o.Out = o.OUT,
    as_json: o.Json = False,
) -> None:
    """Compare backtrackers with both solvers of record.

    \b
    Examples:
      backcheck compare
      backcheck compare queens --size 4..10
      backcheck compare tsp burma14.tsp --solver mine.py:solve
    """
    from ..comparing import compare

    o.perform(compare, locals())


def solve(
    problem: o.Problem,
    file: o.File = None,
    instance: o.Instance = None,
    size: o.Size = None,
    seed: o.Seed = 0,
    pick: o.Pick = None,
    claim: o.Claim = "one",
    variant: o.Variant = None,
    solver: Annotated[
        str, Option(metavar="NAME", help="backtracker, cp-sat or python-constraint.")
    ] = "backtracker",
    strategy: o.Strategy = None,
    rule: o.Rule = None,
    order: o.Order = None,
    timeout: o.Timeout = 60,
    memory: o.Memory = o.MEMORY,
    jobs: o.Jobs = None,
    as_json: o.Json = False,
) -> None:
    """Solve one instance, and draw the answer.

    \b
    Examples:
      backcheck solve queens --size 12 --claim count
      backcheck solve maze maze.txt --variant shortest
      backcheck solve turnpike --instance '{"distances": [2, 2, 4, 4, 6, 8]}' --claim all
    """
    from ..solving import solve

    o.perform(solve, locals())


def list_problems(
    problem: o.AnyProblem = None, variant: o.Variant = None, as_json: o.Json = False
) -> None:
    """Show the problems, or the strategies, rules and state of one.

    \b
    Examples:
      backcheck list
      backcheck list knapsack
    """
    from ..listing import list_problems

    o.finish(list_problems(problem, variant=variant), as_json)
