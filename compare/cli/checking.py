"""The commands `check` and `new`."""

from typing import Annotated

from typer import Argument, Option

from . import shared as o

SOLVER = "file.py:function, a script, a C or C++ source, an executable, or a folder of them."


def check(
    problem: o.Problem,
    solver: Annotated[str | None, Argument(metavar="SOLVER", help=SOLVER)] = None,
    files: o.Files = None,
    cmd: Annotated[
        str | None, Option(metavar="COMMAND", help="A command to check; {} is the input file.")
    ] = None,
    instance: o.Instance = None,
    size: o.Size = None,
    seed: o.Seed = 0,
    cases: o.Cases = 2000,
    budget: Annotated[float, Option(metavar="SECONDS", help="The time for the whole hunt.")] = 20,
    claim: o.Claim = None,
    variant: o.Variant = None,
    skip: o.Skip = None,
    fresh: Annotated[bool, Option("--fresh", help="Load the solver anew for each call.")] = False,
    optional: Annotated[
        bool, Option("--optional", help="The program reads the optional fields too.")
    ] = False,
    cflags: Annotated[str, Option(metavar="FLAGS", help="Further flags for the compiler.")] = "",
    timeout: o.Timeout = 5,
    memory: o.Memory = 1024,
    jobs: o.Jobs = None,
    out: o.Out = o.OUT,
    as_json: o.Json = False,
) -> None:
    """Check your solver, and find the smallest input that breaks it.

    The solver runs with your own rights.

    \b
    Examples:
      backcheck check knapsack mine.py:solve
      backcheck check turnpike turnpike.cpp --cflags=-fsanitize=address
      backcheck check queens --cmd "java Queens"
      backcheck check knapsack submissions/
    """
    from ..checking.command import check

    o.perform(check, locals())


def new(name: Annotated[str, Argument(metavar="NAME", help="What to call the problem.")]) -> None:
    """Write NAME.py, a working problem to change into your own.

    \b
    Example:
      backcheck new tiling
    """
    from ..starting import new

    path = new(name)
    print(f"Wrote {path}. Try it: backcheck compare {path}")
