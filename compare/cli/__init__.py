"""The command line. Each command is made from the signature of the Python function of its name."""

import inspect
import json
import os
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ..problems.errors import InputError, unknown
from . import manual

TYPES: dict[str, Any] = {"N": int, "MB": int, "SECONDS": float}
COLOURS = {"agree": "green", "disagree": "red", "inconclusive": "yellow"}
VERDICT = re.compile(r"(?:^|(?<=  ))(agree|disagree|inconclusive)(?=:|  |$)", re.MULTILINE)


class Commands(click.Group):
    """Only the command that is asked for gets imported."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.summary) for name, each in manual.COMMANDS.items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in manual.COMMANDS:
            raise unknown("command", cmd_name, manual.COMMANDS)
        entry = manual.COMMANDS[cmd_name]
        module, name = entry.function.split(":")
        function = getattr(import_module(f"backcheck.{module}"), name)
        slots = inspect.signature(function).parameters

        def perform(as_json: bool, **given: Any) -> int:
            chosen = {key: value for key, value in given.items() if value not in (None, ())}
            if hasattr(function, "__wrapped__"):  # Commands store what functions need not.
                chosen.setdefault("out", "backcheck-results")
            return show(function(**chosen), as_json)

        examples = "".join(f"\n  backcheck {cmd_name} {words}".rstrip() for words in entry.examples)
        parts = [entry.summary, manual.PROBLEM * ("problem" in slots), entry.more]
        as_json = click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON document.")
        return click.Command(
            cmd_name,
            callback=perform,
            params=[*(parameter(slot, entry) for slot in slots.values()), as_json],
            help="\n\n".join([*filter(None, parts), f"\b\nExamples:{examples}"]),
        )


def parameter(slot: inspect.Parameter, command: manual.Command) -> click.Parameter:
    several = slot.name in manual.SEVERAL + command.several
    if slot.kind != slot.KEYWORD_ONLY:
        required = slot.default is slot.empty
        return click.Argument([slot.name], nargs=-1 if several else 1, required=required)
    takes, text = manual.OPTIONS[slot.name]
    names = [*["-j"] * (slot.name == "jobs"), f"--{slot.name.replace('_', '-')}"]
    if not takes:
        return click.Option(names, is_flag=True, help=text)
    text += f"  [default: {slot.default}]" * (slot.default not in (None, ""))
    return click.Option(
        names, type=TYPES.get(takes, str), metavar=takes, multiple=several, help=text
    )


def show(result: Any, as_json: bool) -> int:
    if isinstance(result, Path):
        advice = f"Wrote {result}. Try it: backcheck compare {result}"
        print(json.dumps({"path": str(result)}) if as_json else advice)
        return 0
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        text = f"{result}\n{result.stored}".strip()
        text = text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
        click.echo(VERDICT.sub(lambda word: click.style(word[0], COLOURS[word[0]]), text))
    return int(result.exit_code)


@click.group(cls=Commands, help=manual.OVERVIEW, invoke_without_command=True)
@click.version_option(package_name="backcheck")
@click.pass_context
def commands(context: click.Context) -> None:
    if not context.invoked_subcommand:
        print(context.get_help())


def main() -> None:
    # NumPy's start-up is slower with a thread for each core, and nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = commands(
            prog_name="backcheck", standalone_mode=False, help_option_names=["-h", "--help"]
        )
    except click.ClickException as error:
        status = complain(f"{error.format_message()} See --help.", 2)
    except click.Abort:
        status = complain("interrupted", 3)
    except InputError as error:
        status = complain(str(error), 2)
    except OSError as error:
        status = complain(f"{error.filename or 'error'}: {error.strerror or error}", 2)
    except MemoryError:
        status = complain("out of memory: try a smaller instance", 3)
    sys.exit(status)


def complain(message: str, status: int) -> int:
    line = "".join(c if c.isprintable() else " " for c in message)
    print(f"backcheck: {line}", file=sys.stderr)
    return status
