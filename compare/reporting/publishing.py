"""What `compare`, `check` and `ablate` do with their result: store it, and write its reports."""

import shlex
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from pathlib import Path
from secrets import token_hex
from statistics import median_high
from tempfile import mkdtemp

from ..comparing import Comparison
from ..definition import Definition
from ..display import Result
from ..lab.sketch import sketch
from ..options import File, cores_in, generated
from ..problems.answer import Budget
from ..problems.errors import InputError
from ..problems.problem import Case
from ..running.pool import Pool
from ..running.worker import Stopped, Worker
from ..storing.folder import ensure_writable
from ..storing.plain import hardware, plain_result, plain_trial, run_facts
from ..storing.saved import Saved
from ..storing.store import Data, opened
from ..trials import size_of
from .api import OUT, Report, written

KINDS = {"Comparison": "compare", "Check": "check", "Checks": "check", "Ablation": "ablate"}


def publish(result: Result, out: File, command: str) -> str:
    """Store a result, write its reports, and return a line that says where they are.

    One solver's check is only stored, as is most of what was interrupted: neither should wait.
    """
    remark = ""
    try:
        saved = save(result, Path(out), command)
    except InputError as error:
        try:
            saved = save(result, Path(mkdtemp(prefix="backcheck-")), command)
        except (InputError, OSError):
            return f"The results could not be stored: {error}."
        remark = f"{error}. The results went to a temporary folder. "
    interrupted = saved.facts["interrupted"]
    quick = isinstance(result, Comparison) and len(result.rows) < 300
    if type(result).__name__ != "Check" and (quick or not interrupted):
        try:
            if isinstance(result, Comparison) and not interrupted:
                add_sketches(saved, [(trial.definition, trial.case) for trial in result.trials])
            return remark + " ".join(written(Report([saved]), saved.folder).remarks)
        except InputError as error:  # The command's verdict is still to be told.
            return f"{remark}{error}"
        except KeyboardInterrupt:
            pass
    folder = [] if saved.folder == Path(OUT) else [str(saved.folder)]
    again = shlex.join(["backcheck", "report", *folder])
    return f"{remark}Stored as {saved.name}: `{again}` writes the reports."


def save(result: Result, folder: Path, command: str) -> Saved:
    facts = run_facts(KINDS[type(result).__name__], command, dict(result.settings))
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
    chosen: dict[str, tuple[Definition, Case]] = {}
    for definition, case in cases:
        problem = definition.problem
        is_small = (size_of(problem, case) or inf) <= median_high(problem.sizes)
        if definition.strategies and (is_small or problem.title not in chosen):
            small = case if is_small else generated(problem, median_high(problem.sizes), 0)
            chosen[problem.title] = definition, small
    private = any(not definition.is_built_in for definition, _ in chosen.values())
    with Pool(min(len(chosen), cores_in(None)) or 1, private) as pool:
        found = {job[0].problem.title: data for job, data in pool.map(sketched, chosen.values())}
    saved.facts["sketches"] = {title: data for title, data in found.items() if data}
    with suppress(InputError), opened(saved.folder, create=True) as store:
        store.amend(saved.number, saved.facts)


def sketched(worker: Worker, job: tuple[Definition, Case]) -> Data:
    """A search that is slow or fails goes undrawn: the rows of the run tell of that."""
    with suppress(Stopped, InputError):
        return worker.call(sketch, *job, budget=Budget(seconds=3)) | {"instance": job[1].name}
    return {}
