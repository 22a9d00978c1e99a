"""Spreads tasks over workers."""

import atexit
import queue
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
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
    """Workers for the length of a `with` block.

    Those that run users' code are `private`: new at the start and killed at the end, so that no
    edit is missed and no state is passed on.
    """

    def __init__(self, size: int, private: bool = False) -> None:
        self.private = private
        self.workers = [idle.pop() if idle and not private else Worker() for _ in range(size)]
        self.free: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in reversed(self.workers):
            self.free.put(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        for worker in reversed(self.workers):
            if error or self.private:
                worker.close()
            elif worker.process:
                idle.append(worker)

    def map(self, task: Callable[[Worker, T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Each item with task(worker, item), as they finish. Items are drawn as they are needed."""

        def on_free_worker(item: T) -> R:
            worker = self.free.get()
            try:
                return task(worker, item)
            finally:
                self.free.put(worker)

        stream, size = iter(items), len(self.workers)
        running: dict[Future[R], T] = {}
        threads = ThreadPoolExecutor(size)
        try:
            while True:
                for item in islice(stream, 2 * size - len(running)):
                    running[threads.submit(on_free_worker, item)] = item
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for worker in self.workers if running else ():
                worker.close()
