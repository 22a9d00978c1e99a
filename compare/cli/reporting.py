"""The commands `run` and `report`."""

from typing import Annotated

from typer import Argument, Option

from . import shared as o


def run(
    experiment: Annotated[str, Argument(metavar="EXPERIMENT.toml", help="What to run.")],
    out: o.Out = o.OUT,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler to run the tasks on.")
    ] = None,
    jobs: o.Jobs = None,
    as_json: o.Json = False,
) -> None:
    """Run an experiment, or what is missing of it, and write its report.

    \b
    Examples:
      backcheck run queens.toml
      backcheck run queens.toml --cluster tcp://127.0.0.1:8786

    \b
    An experiment file:
      problems = ["knapsack", "tsp"]
      sizes = "6..12"
      seeds = "1..5"
      timeout = 10
    """
    from ..experiments import run

    o.finish(run(**o.options(locals())), as_json)


def report(
    folders: Annotated[
        list[str] | None,
        Argument(metavar="[DIR]...", help="Folders of results. DIR:3 is the third run in DIR."),
    ] = None,
    out: Annotated[
        str | None, Option(metavar="DIR", help="Where to write. By default, the first folder.")
    ] = None,
    baseline: Annotated[
        str | None, Option(metavar="DIR", help="An earlier run: show what has changed since.")
    ] = None,
    fail_on_nodes: Annotated[
        bool, Option("--fail-on-nodes", help="Exit 1 if a search has more nodes than the baseline.")
    ] = False,
    listing: Annotated[bool, Option("--list", help="List the stored runs.")] = False,
    as_json: o.Json = False,
) -> None:
    """Write the reports of stored results again, without solving.

    \b
    Examples:
      backcheck report
      backcheck report --list
      backcheck report backcheck-results:2 --out second
      backcheck report new --baseline old --fail-on-nodes
    """
    from ..reporting import history, report

    where = folders or [o.OUT]
    if listing:
        o.finish(history(where), as_json)
    o.finish(report(where, out=out, baseline=baseline, fail_on_nodes=fail_on_nodes), as_json)
