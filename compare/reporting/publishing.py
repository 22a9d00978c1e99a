"""What `compare`, `check` and `ablate` do with their result: store it, and write its reports."""

import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from tempfile import mkdtemp

from ..comparing import Comparison
from ..definition import Definition
from ..display import Result
from ..options import File
from ..problems.errors import InputError
from ..problems.problem import Case
from ..storing.folder import ensure_writable
from ..storing.plain import hardware, plain_result, plain_trial, run_facts
from ..storing.saved import Saved
from ..storing.store import Data, opened
from .api import OUT, Report, written

KINDS = {"Comparison": "compare", "Check": "check", "Checks": "check", "Ablation": "ablate"}


def publish(result: Result, out: File, command: str) -> str:
    """Store a result, write its reports, and return a line that says where they are.

    One solver's check is only stored, as is whatever was interrupted: neither should have to wait.
    """
    remark = ""
    try:
        saved = save(result, Path(out), command)
    except InputError as error:
        saved = save(result, Path(mkdtemp(prefix="backcheck-")), command)
        remark = f"{error}. The results went elsewhere. "
    if type(result).__name__ == "Check" or saved.facts["interrupted"]:
        folder = [] if saved.folder == Path(OUT) else [str(saved.folder)]
        again = shlex.join(["backcheck", "report", *folder])
        return f"{remark}Stored as {saved.name}: `{again}` writes the reports."
    if isinstance(result, Comparison):
        add_sketches(saved, [])
    try:
        return remark + " ".join(written(Report([saved]), saved.folder).remarks)
    except InputError as error:  # The command's verdict is still to be told.
        return f"{remark}{error}"


def save(result: Result, folder: Path, command: str) -> Saved:
    facts = run_facts(KINDS[type(result).__name__], command, getattr(result, "settings", {}))
    facts["interrupted"] = getattr(result, "interrupted", False)
    trials = result.trials if isinstance(result, Comparison) else []
    if isinstance(result, Comparison):
        facts |= {"instances": len(trials), "notes": result.notes}
    else:
        facts |= plain_result(result)
    ensure_writable(folder)
    with opened(folder, create=True) as store, store.together():
        number = store.begin(token_hex(16), facts)
        for position, trial in enumerate(trials):
            machines = {row.machine: hardware() for row in trial.rows}
            store.add_trial(number, position, plain_trial(trial, machines))
        return Saved(folder, number, store.facts(number))


def add_sketches(saved: Saved, cases: Iterable[tuple[Definition, Case]]) -> None:
    """Store one small search of each problem, for the report to draw."""
    sketches: Data = {}
    saved.facts["sketches"] = sketches
    with suppress(InputError), opened(saved.folder, create=True) as store:
        store.amend(saved.number, saved.facts)
