"""Spreads tasks over workers."""

import atexit
import queue
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from typing import Self, TypeVar

from .worker import Worker

T = TypeVar("T")
R = TypeVar("R")

idle: list[Worker] = []
"""Workers kept between calls, with their imports done and their searches compiled."""


@atexit.register
def close_idle() -> None:
    while idle:
        idle.pop().close()


class Pool:
    """Workers for the length of a `with` block. Those still at work when it ends are killed.

    Those that run users' code are `private`: new at the start and killed at the end, so that no
    edit is missed and no state is passed on.
    """

    def __init__(self, size: int, private: bool = False) -> None:
        self.private = private
        self.workers = [idle.pop() if idle and not private else Worker() for _ in range(size)]
        self.threads = ThreadPoolExecutor(size)
        self.free: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in reversed(self.workers):
            self.free.put(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        spare = []
        with suppress(queue.Empty):
            while not (error or self.private):
                spare.append(self.free.get_nowait())
        idle.extend(worker for worker in reversed(spare) if worker.process)
        for worker in self.workers:
            if worker not in spare:
                worker.close()
            self.free.put(Worker(closed=True))  # For a thread that was about to take one.

    def submit(self, task: Callable[[Worker, T], R], item: T) -> Future[R]:
        """Start task(worker, item) as soon as a worker is free."""

        def on_free_worker() -> R:
            worker = self.free.get()
            try:
                return task(worker, item)
            finally:
                self.free.put(worker)

        return self.threads.submit(on_free_worker)

    def map(self, task: Callable[[Worker, T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Each item with task(worker, item), as they finish. Items are drawn as they are needed."""
        stream = iter(items)
        running: dict[Future[R], T] = {}
        while True:
            for item in islice(stream, 2 * len(self.workers) - len(running)):
                running[self.submit(task, item)] = item
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
