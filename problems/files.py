"""Finding and opening the files that hold instances."""

import gc
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path

from . import limits
from .errors import InputError
from .formats import documents
from .formats.drafts import Draft, Fault, distinct, takes_decimals
from .problem import Case, Problem

NOT_AN_INSTANCE = re.compile(
    r"(readme|licen[cs]e|copying|makefile)\b.*|.*~"
    r"|.*\.(tour|sol|solution|out|output|ans|md|rst|html|pdf|png|svg|py|pyc|c|cpp|h|java|sh)",
    re.IGNORECASE,
)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def read_cases(problem: Problem, paths: Iterable[str | PathLike[str]]) -> list[Case]:
    """The cases in these files and folders, with distinct names. `-` is standard input."""
    files = [file for path in paths for file in files_in(Path(path))]
    namesakes = Counter(file.name for file in files)
    cases = []
    for file in files:
        shown = "stdin" if file == Path("-") else str(file)
        with blaming(shown), collector_paused():
            name = Path(shown).name if namesakes[file.name] == 1 else shown
            cases += parse(problem, text_of(file), name)
    names = distinct(case.name for case in cases)
    return [replace(case, name=name) for case, name in zip(cases, names, strict=True)]


def parse_json(problem: Problem, text: str, name: str) -> list[Case]:
    """The cases in a JSON or JSON Lines text."""
    with blaming(name):
        return from_json(problem, text.removeprefix("\ufeff"), name)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put the file's name on whatever goes wrong with it."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"{name}{',' if isinstance(error, Fault) else ':'} {error}") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    except MemoryError:
        raise InputError(f"{name}: there is not enough memory to read it") from None


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading makes many lists and no cycles. Searching them for cycles doubles its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def files_in(path: Path) -> list[Path]:
    with blaming(str(path)):
        if path == Path("-") or not path.is_dir():
            return [path]
        if files := list(walk(path)):
            return files
        raise InputError("the folder holds no instance files")


def walk(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or NOT_AN_INSTANCE.fullmatch(entry.name):
            continue
        if entry.is_dir():
            yield from () if entry.is_symlink() else walk(entry)
        elif entry.is_file():
            yield entry


def text_of(file: Path) -> str:
    with nullcontext(sys.stdin.buffer) if file == Path("-") else file.open("rb") as stream:
        data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"a file may hold {limits.FILE_BYTES >> 20} MiB at most")
    advice = "this is not UTF-8 text: unpack it, or save it as UTF-8 text or CSV"
    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise Fault(error.object.count(b"\n", 0, error.start) + 1, advice) from None
    if control := CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Fault(line, f"the control character {control[0]!r} does not belong in a text file")
    return text


def parse(problem: Problem, text: str, name: str) -> list[Case]:
    if not text.strip():
        raise Fault(1, "the file is empty")
    is_json = re.match(r"\s*[\[{]", text) or name.lower().endswith((".json", ".jsonl"))
    if is_json or not problem.read:
        return from_json(problem, text, name)
    return [validated(problem, case) for case in problem.read(text, name)]


def from_json(problem: Problem, text: str, name: str) -> list[Case]:
    drafts = documents.read(text, name, problem.fields, takes_decimals(problem))
    return [validated(problem, draft) for draft in drafts]


def validated(problem: Problem, case: Case) -> Case:
    try:
        return Case(case.name, problem.instance(case.instance), case.labels, case.places)
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        # A user's `validate` may meet a value of the wrong type with any of these.
        out_of_range = case.places and " must be from " in str(error)
        scaled = f" (in units of {case.number(1)}, the finest decimal used)" if out_of_range else ""
        raise Fault(case.line if isinstance(case, Draft) else 1, f"{error}{scaled}") from None
