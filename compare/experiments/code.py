"""Digests of the code behind an answer. They may cover too much, and must not cover too little."""

import re
import site
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from ..checking.entrant import Entrant
from ..definition import Definition
from ..problems import NAMES
from ..running.runs import Backtracking, Solver
from ..source import Source
from ..storing.plain import digest, versions


def our_code(problem: str, *packages: str) -> str:
    """The modules of these packages, apart from those that belong to other problems."""
    others, found = set(NAMES) - {problem}, []
    for package in packages:
        home = Path(import_module(f"backcheck.{package}".rstrip(".")).__path__[0])
        for path in sorted(home.rglob("*.py") if package else home.glob("*.py")):
            if path.stem.partition("_")[0] not in others:
                found.append(path.read_text("utf-8"))
    return digest(found, versions())


@dataclass(frozen=True)
class Player:
    solver: Solver
    code: str
    """A digest of all the code that its answers depend on."""
    needs: dict[str, str]
    """The path and digest of each file of the user's that it uses, and that does not travel."""


def player(definition: Definition, solver: Solver, files: Iterable[Source]) -> Player:
    packages = ["", "problems", "running"]
    if isinstance(solver, Backtracking):
        packages += ["handwritten", "lab"]
    else:
        packages += ["checking" if isinstance(solver, Entrant) else "models"]
    origin = definition.origin
    theirs = [*files, origin] if isinstance(origin, Source) else list(files)
    used = [each for source in theirs for each in neighbours(Path(source.path))]
    code = digest(
        our_code(definition.problem.name, *packages),
        definition.problem.title,
        solver.name,
        solver.strategy,
        solver.reading.describe(definition.problem) if isinstance(solver, Entrant) else None,
        sorted((source.name, source.digest) for source in theirs + used),
        installed() if theirs else None,
    )
    return Player(solver, code, {source.path: source.digest for source in used})


def installed() -> list[str]:
    """The name and version of each library that a user's file might import."""
    homes = map(Path, [*site.getsitepackages(), site.getusersitepackages()])
    return sorted(path.name for home in homes for path in home.glob("*.dist-info"))


def neighbours(path: Path) -> Iterator[Source]:
    """Each file that this one mentions, directly or through others."""
    seen, waiting = {path.resolve()}, [path]
    while waiting:
        source = Source.read(file := waiting.pop())
        yield from [source] if file != path else ()
        for other in mentioned(source.code.decode(errors="replace"), {file.parent, path.parent}):
            if other.resolve() not in seen:
                seen.add(other.resolve())
                waiting.append(other)


def mentioned(text: str, folders: set[Path]) -> Iterator[Path]:
    """Modules and packages whose name is on an import line, and files whose path is in quotes."""
    imports = " ".join(re.findall(r"^.*import(?:.*\\\n)*(?:[^\n(]*\([^)]*)?.*", text, re.MULTILINE))
    quoted = set(re.findall(r"""(?<=["'])[\w./ -]{1,200}(?=["'])""", text[: 10**6]))
    for folder in folders:
        for word in set(re.findall(r"\b\w{1,200}\b", imports)):
            yield from folder.glob(f"{word}.py")
            yield from folder.glob(f"{word}/**/*.py")
        yield from filter(Path.is_file, (folder / name for name in quoted if name[0] != "/"))
