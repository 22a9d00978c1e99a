"""Spreads tasks over a Dask cluster, as a Pool spreads them over this machine.

Dask cannot stop a task, so each of its threads passes the task on to a Worker of ours, which
enforces the limits and keeps a solver's crash from taking the Dask worker with it.
"""

import logging
import pickle
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from math import inf
from pathlib import Path
from secrets import token_hex
from time import monotonic
from typing import Any, Self, TypeVar

from ..problems import NAMES
from ..problems.answer import Budget
from ..problems.errors import InputError
from ..running.parcels import pack
from ..running.worker import Worker
from ..source import Source
from ..storing.plain import digest
from .code import our_code

T = TypeVar("T")
R = TypeVar("R")

CONNECTING = 10
"""The seconds to wait for the scheduler."""

workers: dict[int, tuple[str, Worker]] = {}
"""On a Dask worker: the Worker of each thread, and the client that it was started for."""


def all_code() -> str:
    packages = "", "problems", "running", "handwritten", "models", "lab", "checking"
    return digest([our_code(name, *packages) for name in NAMES])


def verify(code: str, needs: dict[str, str]) -> None:
    """Answers are stored under the client's digests, so they must come from the same code."""
    if all_code() != code:
        raise InputError(
            "a Dask worker has another version of backcheck, Python or a solver library: "
            "install the same on every machine"
        )
    for path, wanted in needs.items():
        if not Path(path).is_file() or Source.read(path).digest != wanted:
            raise InputError(f"{path} is absent or different on a Dask worker: copy it there")


def perform(client: str, expected: tuple[str, dict[str, str]], parcel: bytes) -> Any:
    """Called on a Dask worker. Each client gets a new process, which holds no stale module."""
    thread = threading.get_ident()
    if thread in workers and workers[thread][0] != client:
        workers.pop(thread)[1].close()
    if thread not in workers:
        with ExitStack() as on_failure:
            worker = on_failure.enter_context(closing(Worker()))
            worker.call(verify, *expected, budget=Budget())
            on_failure.pop_all()
        workers[thread] = client, worker
    task, item = pickle.loads(parcel)
    return task(workers[thread][1], item)


def dismiss(client: str) -> None:
    for thread, (owner, worker) in list(workers.items()):
        if owner == client:
            workers.pop(thread, None)
            worker.close()


@contextmanager
def quiet() -> Iterator[None]:
    """Dask logs pages of tracebacks while it closes a client that has lost its scheduler."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)


class Cluster:
    def __init__(self, address: str, needs: dict[str, str]) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--cluster needs Dask: install backcheck[cluster]") from None
        try:
            self.client = distributed.Client(address, timeout=CONNECTING, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            raise InputError(f"no Dask scheduler answers at {address}: start one there") from None
        if not self.client.nthreads():
            print(f"Waiting for a Dask worker to join {address}.", file=sys.stderr)
        self.name, self.expected = token_hex(8), (all_code(), needs)
        self.running: dict[Any, Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        with quiet(), self.client, suppress(Exception):  # The scheduler may be what has gone.
            self.client.cancel(list(self.running))
            self.client.run(dismiss, self.name, on_error="ignore", callback_timeout=1)

    def map(self, task: Callable[[Worker, T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Each item with task(worker, item), as they finish. Items are drawn as they are needed."""
        from distributed import as_completed

        stream, finished = iter(items), as_completed(loop=self.client.loop)
        running, room, counted = self.running, 0, -inf
        try:
            while True:
                if monotonic() > counted + 1:  # Workers come and go.
                    room, counted = 2 * sum(self.client.nthreads().values()) + 2, monotonic()
                for item in islice(stream, max(0, room - len(running))):
                    parcel = pack((task, item))
                    future = self.client.submit(
                        perform, self.name, self.expected, parcel, pure=False, retries=2
                    )
                    running[future] = item
                    finished.add(future)
                if not running:
                    return
                future = next(finished)
                yield running.pop(future), future.result()
        except (InputError, sqlite3.Error):  # Drawing an item reads the store.
            raise
        except Exception as error:
            raise InputError(
                f"the cluster failed ({type(error).__name__}: {str(error)[:200]}): "
                "finished rows are kept, so mend it and run again"
            ) from None
