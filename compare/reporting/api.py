"""The command `report`: reports from stored results, without solving."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..display import EXIT_CODES, Part, Result, Table, clipped
from ..options import File, Files, listed
from ..problems.errors import InputError
from ..storing.folder import Folder
from ..storing.saved import Saved
from ..storing.store import FORMAT, Data, opened
from ..verdicts import Verdict, worst
from .changes import Changes, changes_since
from .composing import document
from .exporting import as_csv, as_json, described, flat_rows, rows_of
from .rendering import write_document

OUT = "backcheck-results"


@dataclass(repr=False)
class Report(Result):
    """Stored runs, and where their reports are. Rows are read from the store when asked for."""

    runs: Sequence[Saved]
    remarks: Sequence[str] = ()
    changes: Changes | None = None
    fail_on_nodes: bool = False

    @property
    def verdict(self) -> Verdict:
        return worst(saved.outcome[0] for saved in self.runs)

    @property
    def exit_code(self) -> int:
        if self.changes and self.fail_on_nodes and self.verdict != "disagree":
            if self.changes.counts["more nodes"]:
                return EXIT_CODES["disagree"]
            if self.changes.unknown:
                return EXIT_CODES["inconclusive"]
        return EXIT_CODES[self.verdict]

    def records(self) -> Iterator[Data]:
        return flat_rows(self.runs)

    def head(self) -> Data:
        head = {"format": FORMAT, "verdict": self.verdict, "runs": list(map(described, self.runs))}
        return head | ({"changes": self.changes.to_dict()} if self.changes else {})

    def to_dict(self) -> Data:
        return self.head() | {"rows": list(rows_of(self.runs))}

    def parts(self) -> Iterator[Part]:
        for saved in self.runs:
            yield "\n".join(saved.first_complaints(5))
        if changes := self.changes:
            if lines := changes.lines[:20]:
                rows = [list(line.values()) for line in lines]
                yield Table(list(lines[0]), rows, list(lines[0])[-4:]).trimmed()
            yield changes.summary()
        scopes = "; ".join(saved.outcome[1] for saved in self.runs)
        yield "\n".join([f"{self.verdict}: {scopes}.", *self.remarks])


def report(
    folders: Files = OUT,
    *,
    out: File | None = None,
    baseline: File | None = None,
    fail_on_nodes: bool = False,
) -> Report:
    """Write one report of the latest run in each folder. `DIR:3` picks the third run in DIR.

    With a baseline, it shows what has changed. `out` is by default the first folder.
    """
    if fail_on_nodes and not baseline:
        raise InputError("--fail-on-nodes needs a --baseline to count against")
    specs = listed(folders) or [OUT]
    named = map(Saved.named, specs)
    runs = list({(saved.folder.resolve(), saved.number): saved for saved in named}.values())
    if baseline and Path(baseline).resolve() in [Path(spec).resolve() for spec in specs]:
        raise InputError(
            f"a run cannot be its own baseline: name an earlier one, as in {baseline}:1"
        )
    changes = changes_since(Saved.named(baseline), runs) if baseline else None
    return written(Report(runs, (), changes, fail_on_nodes), Path(out or runs[0].folder))


def written(result: Report, out: Path) -> Report:
    """The same, with a remark on where its files now are."""
    folder = Folder(out)
    try:
        names = write_document(list(document(result.runs, result.changes)), folder)
        names.append(folder.write("results.csv", as_csv(result.runs)))
        names.append(folder.write("results.json", as_json(result.runs, result.head())))
    except OSError as error:
        raise InputError(
            f"cannot write the reports in {out} ({error.strerror}). The results are stored: "
            f"try `backcheck report {result.runs[0].name} --out DIR`"
        ) from None
    where = f"Reports: {out / names[0]}, and beside it {', '.join(names[1:])}."
    if folder.spared:
        where += f" Left alone, as not backcheck's: {clipped(', '.join(folder.spared))}."
    return replace(result, remarks=[*result.remarks, where])


@dataclass(repr=False)
class History(Result):
    """The stored runs, the latest last."""

    runs: Sequence[Saved]

    def records(self) -> Iterator[Data]:
        for saved in self.runs:
            date, command = saved.facts["date"], saved.facts["command"]
            yield {"run": saved.name, "date": date, "verdict": saved.outcome[0], "command": command}

    def to_dict(self) -> Data:
        return {"runs": list(self.records())}

    def parts(self) -> Iterator[Part]:
        rows = [[clipped(text, 100) for text in record.values()] for record in self.records()]
        yield Table(["run", "date", "verdict", "command"], rows) if rows else "No runs are stored."


def history(folders: Files = OUT) -> History:
    """Every run that is stored in these folders."""
    runs: list[Saved] = []
    for folder in map(Path, listed(folders)):
        with opened(folder) as store:
            runs += [Saved(folder, number, store.facts(number)) for number in store.numbers()]
    return History(runs)
