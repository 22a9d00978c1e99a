"""The options that commands share, each defined once, and the printing of a result."""

import json
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer
from typer import Argument, Option

if TYPE_CHECKING:
    from ..display import Result

PROBLEM = Argument(metavar="PROBLEM", help="A name from `backcheck list`, or your problem.py.")

Problem = Annotated[str, PROBLEM]
AnyProblem = Annotated[str | None, PROBLEM]
File = Annotated[str | None, Argument(metavar="[FILE]", help="An instance file; - is stdin.")]
Files = Annotated[list[str] | None, Argument(metavar="[FILE]...", help="Instance files, folders.")]
Instance = Annotated[str | None, Option(metavar="JSON", help="An instance as JSON.")]
Size = Annotated[str | None, Option(metavar="N", help="Generated sizes: 8, 4..12 or 4,6,8.")]
Seed = Annotated[int, Option(metavar="N", help="The seed for generated instances.")]
Pick = Annotated[int | None, Option(metavar="N", help="Which instance of a file with several.")]
Claim = Annotated[
    str | None, Option("--claim", metavar="CLAIM", help="all, one, count, exists or value.")
]
Variant = Annotated[str | None, Option(metavar="NAME", help="A variant of the problem.")]
STRATEGY = Option(metavar="NAME", help="A strategy; NAME+RULE switches a further rule on.")
Strategy = Annotated[str | None, STRATEGY]
Strategies = Annotated[list[str] | None, STRATEGY]
Rule = Annotated[list[str] | None, Option(metavar="FILE:FUNCTION", help="A rule of your own.")]
Order = Annotated[
    list[str] | None, Option(metavar="FILE:FUNCTION", help="An ordering of your own.")
]
Cases = Annotated[int, Option(metavar="N", help="How many random instances to try.")]
Skip = Annotated[
    list[str] | None, Option(metavar="EDGE", help="Leave out a kind of input, such as zeros.")
]
Timeout = Annotated[float, Option(metavar="SECONDS", help="The time limit for each run.")]
Memory = Annotated[int, Option(metavar="MB", help="The memory limit for each run.")]
Jobs = Annotated[int | None, Option("-j", "--jobs", metavar="N", help="The cores to use.")]
Out = Annotated[str, Option(metavar="DIR", help="The folder for results and reports.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]

MEMORY = 4096
OUT = "backcheck-results"
COLOURS = {"agree": "green", "disagree": "red", "inconclusive": "yellow"}


def finish(result: "Result", as_json: bool) -> NoReturn:
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        text = str(result).encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
        verdicts = re.compile(r"(?:^|(?<=  ))(agree|disagree|inconclusive)(?=:|  |$)", re.MULTILINE)
        typer.echo(verdicts.sub(lambda word: typer.style(word[0], COLOURS[word[0]]), text))
        if result.stored:
            print(result.stored)
    raise typer.Exit(result.exit_code)


def options(given: dict[str, Any]) -> dict[str, Any]:
    """A command's local variables as the arguments of its function. Absent ones keep defaults."""
    return {
        name: value
        for name, value in given.items()
        if name != "as_json" and value is not None and not callable(value)
    }


def perform(function: Callable[..., "Result"], given: dict[str, Any]) -> NoReturn:
    finish(function(**options(given)), given["as_json"])
