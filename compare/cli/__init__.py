"""The command line. Each command passes its options to the Python function of the same name."""

import os
import sys
from typing import Annotated

import typer

from ..problems.errors import InputError
from . import checking, lab, reporting, solving

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in solving.compare, checking.check, solving.solve, lab.ablate, lab.tree:
    app.command()(command)
app.command()(reporting.run)
app.command()(reporting.report)
app.command("list")(solving.list_problems)
app.command()(checking.new)


@app.callback(invoke_without_command=True)
def overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Check backtracking solvers against CP-SAT and python-constraint.

    \b
    Examples:
      backcheck compare
      backcheck check knapsack mine.py:solve
      backcheck ablate tsp --size 10
      backcheck tree queens --size 4

    Exit status: 0 agree or done, 1 disagree, 2 bad usage or input, 3 inconclusive.
    """
    if version:
        from importlib import metadata

        print("backcheck", metadata.version("backcheck"))
        raise typer.Exit
    if not context.invoked_subcommand:
        print(context.get_help())


def main() -> None:
    # NumPy's start-up is slower with a thread for each core, and nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = app(prog_name="backcheck", standalone_mode=False)
    except typer.TyperException as error:
        status = complain(f"{getattr(error, 'format_message', error.__str__)()} See --help.", 2)
    except InputError as error:
        status = complain(str(error), 2)
    except OSError as error:
        status = complain(f"{error.filename or 'error'}: {error.strerror or error}", 2)
    except MemoryError:
        status = complain("out of memory: try a smaller instance", 3)
    sys.exit(complain("interrupted", 3) if status == 130 else status)


def complain(message: str, status: int) -> int:
    line = "".join(c if c.isprintable() else " " for c in message)
    print(f"backcheck: {line}", file=sys.stderr)
    return status
