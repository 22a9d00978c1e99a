"""The answers of the solvers of record to many small instances, cached on disk."""

import json
import sqlite3
import weakref
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib import import_module, metadata
from pathlib import Path
from time import perf_counter

from ..definition import Definition
from ..problems.answer import Answer, Budget, Claim
from ..problems.cache import cache_folder
from ..problems.dialects import frozen
from ..problems.errors import InputError
from ..problems.problem import Instance
from ..running.pool import Pool
from ..running.runs import Reference, Run, library, with_grace
from ..running.worker import Stopped, Worker
from ..source import blaming_user
from ..trials import LISTABLE
from .outputs import Said

Truth = Said | None
"""None where no solver of record gives a complete answer in time."""

GLANCE = 0.002
"""The seconds that python-constraint gets first. On tiny instances it is the quicker by far."""

outrun: Counter[tuple[str, Claim, int]] = Counter()
"""In a worker: how far python-constraint's losses exceed its wins, by problem, claim and size."""


def truths(
    definition: Definition,
    instances: Sequence[Instance],
    claim: Claim,
    budget: Budget,
    strict: bool,
) -> Iterator[Truth]:
    """Runs in a worker. Unless `strict`, an instance on which a model fails has no answer."""
    problem, names = definition.problem, list(definition.models)
    for instance in instances:
        key = problem.title, claim, problem.size(**instance) if problem.size else 0
        attempts = [(names[0], budget)]
        if len(names) > 1 and outrun[key] < 3:
            attempts.insert(0, (names[1], replace(budget, seconds=GLANCE)))
        answer, started = Answer(status="crash"), 0.0
        with suppress(*([] if strict else [InputError])), blaming_user():
            for name, allowed in attempts:
                library(name)
                started = perf_counter()
                run = Run(definition, instance, Reference(name), claim, allowed)
                answer = run.solver.answer(run)
                if allowed is not budget:
                    outrun[key] += -1 if answer.complete else 3
                if answer.complete:
                    break
        said = Said(list(answer.solutions), answer.exists, answer.value, answer.count)
        said.seconds = perf_counter() - started
        yield said if answer.complete else None


class Oracle:
    def __init__(self, definition: Definition, pool: Pool, budget: Budget) -> None:
        if not definition.models:
            name = definition.problem.name
            raise InputError(f"{name} has no model: define cp_sat or python_constraint")
        self.definition, self.pool = definition, pool
        self.budget = replace(budget, solutions=LISTABLE)
        self.store = AnswerCache(definition)

    def ask(
        self,
        instances: Sequence[Instance],
        claim: Claim,
        budget: Budget | None = None,
        strict: bool = True,
    ) -> Callable[[], list[Truth]]:
        """Start on these instances. The function that is returned waits for the answers."""
        claim = "all" if claim in ("all", "count") else "one"
        keys = [self.store.key(instance, claim) for instance in instances]
        known: dict[bytes, Truth] = {**self.store.get(keys)}
        wanted = {key: i for key, i in zip(keys, instances, strict=True) if key not in known}
        allowed = budget or self.budget

        def work(worker: Worker, unknown: list[Instance]) -> list[Truth]:
            found: list[Truth] = []
            while len(found) < len(unknown):
                task = self.definition, unknown[len(found) :], claim, allowed, strict
                try:
                    found += worker.stream(truths, *task, budget=with_grace(allowed))
                except Stopped:
                    found.append(None)
            return found

        future = self.pool.submit(work, list(wanted.values())) if wanted else None

        def result() -> list[Truth]:
            if future:
                fresh = dict(zip(wanted, future.result(), strict=True))
                known.update(fresh)
                self.store.put({key: truth for key, truth in fresh.items() if truth})
            return [known[key] for key in keys]

        return result


@cache
def code_digest() -> bytes:
    """Changes with the solvers of record, the drivers, the models and the problems."""
    digest = sha256(repr([metadata.version(p) for p in ("ortools", "python-constraint2")]).encode())
    for package in "backcheck.models", "backcheck.problems":
        for folder in import_module(package).__path__:
            for file in sorted(Path(folder).rglob("*.py")):
                digest.update(file.read_bytes())
    return digest.digest()


class AnswerCache:
    """Complete answers. A cache that is damaged, locked or full is as good as an empty one.

    Users' models are never cached: they may depend on code and data that cannot be seen from here.
    """

    def __init__(self, definition: Definition) -> None:
        self.path = cache_folder() / "answers.sqlite"
        self.prefix = code_digest() + definition.problem.title.encode()
        self.database: sqlite3.Connection | None = None
        if definition.is_built_in:
            with suppress(OSError), self.guarded():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.database = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
                weakref.finalize(self, self.database.close)
                self.database.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
                    "CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, answer) WITHOUT ROWID"
                )

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error, ValueError, TypeError) as error:
            self.database = None
            if not isinstance(error, sqlite3.OperationalError):  # Damaged, so start again.
                with suppress(OSError):
                    self.path.unlink()

    def key(self, instance: Instance, claim: Claim) -> bytes:
        return sha256(self.prefix + f"{claim}{instance!r}".encode()).digest()[:16]

    def get(self, keys: Sequence[bytes]) -> dict[bytes, Said]:
        found = {}
        if self.database and keys:
            with self.guarded():
                query = f"SELECT * FROM answers WHERE key IN ({','.join('?' * len(keys))})"
                for key, packed in self.database.execute(query, keys):
                    owner, solutions, *numbers = json.loads(zlib.decompress(packed))
                    if owner == key.hex():
                        found[key] = Said(list(frozen(solutions)), *numbers)
        return found

    def put(self, answers: dict[bytes, Said]) -> None:
        if self.database:
            rows = [
                (key, zlib.compress(json.dumps([key.hex(), *vars(said).values()]).encode(), 1))
                for key, said in answers.items()
            ]
            with self.guarded(), self.database:
                self.database.executemany("REPLACE INTO answers VALUES (?, ?)", rows)
