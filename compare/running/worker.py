"""A process that runs one task at a time, and is killed when the task overruns its limits.

The pools in the standard library cannot kill one task, and they run the user's main script again
in each process. This one also works inside a Dask worker.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from time import monotonic, sleep
from typing import Any, TypeVar

import psutil

from ..problems.answer import Budget, Status
from ..problems.errors import InputError
from .parcels import pack

T = TypeVar("T")

SET_UP = 300.0
"""The seconds allowed for importing and compiling."""

POLL = 0.02

PROGRAM = (
    "import sys; sys.path += [p for p in sys.argv[1:] if p not in sys.path];"
    "from backcheck.running.child import main; main()"
)


class Stopped(Exception):
    """A task did not end by itself, or ended in an error."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Worker:
    def __init__(self, closed: bool = False) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.closed = closed
        self.deadline = self.ceiling = inf
        self.cause: Status | None = None

    def start(self) -> None:
        """Launch the process, if it is not running. It imports while the caller goes on."""
        if self.closed:
            raise Stopped("interrupted", "interrupted")
        if self.process and self.process.poll() is None:
            return
        self.kill()
        self.cause = None
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", PROGRAM, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,  # Ctrl-C reaches the parent alone, which then kills us.
        )
        self.handle = psutil.Process(self.process.pid)
        threading.Thread(target=self.watch, args=(self.process,), daemon=True).start()

    def call(self, function: Callable[..., T], *arguments: Any, budget: Budget) -> T:
        (result,) = self.stream(function, *arguments, budget=budget)
        return result  # type: ignore[no-any-return]

    def stream(
        self, function: Callable[..., Any], *arguments: Any, budget: Budget
    ) -> Iterator[Any]:
        """What a generator yields in the worker. Each item has the budget's time to itself, and
        together they may add the budget's memory to the process."""
        request = pickle.dumps(pack((function, arguments)))
        self.start()
        process, seconds, kind = self.process, SET_UP, ""
        assert process and process.stdin and process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            while kind not in ("done", "refused", "crash"):
                self.deadline = monotonic() + seconds
                kind, value = pickle.load(process.stdout)
                self.deadline = inf
                if kind == "item":
                    yield value
                elif kind == "pause":
                    seconds, self.ceiling = SET_UP, inf
                elif kind == "resume":
                    seconds, self.ceiling = budget.seconds, self.memory() + budget.megabytes * 2**20
                elif kind == "memory":
                    raise Stopped("memory", "it ran out of memory")
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise self.why_it_died(process, budget) from None
        finally:
            self.deadline = self.ceiling = inf
            if self.cause or kind not in ("done", "refused", "crash"):
                self.kill()
        if kind != "done":
            raise InputError(value) if kind == "refused" else Stopped("crash", value)

    def why_it_died(self, process: "subprocess.Popen[bytes]", budget: Budget) -> Stopped:
        if self.closed:
            return Stopped("interrupted", "interrupted")
        if self.cause == "timeout":
            return Stopped("timeout", f"stopped after {budget.seconds:.3g} s")
        if self.cause == "memory":
            return Stopped("memory", f"it took more than {budget.megabytes:,} MB")
        self.kill()
        return Stopped("crash", f"its process {ending(process.wait())}")

    def memory(self, with_children: bool = False) -> int:
        total = 0
        with suppress(psutil.Error):
            for process in [self.handle, *(self.handle.children(True) if with_children else ())]:
                total += process.memory_info().rss
        return total

    def watch(self, process: "subprocess.Popen[bytes]") -> None:
        """Enforce the limits from outside, so that they hold inside compiled code too."""
        polls = 0
        while self.process is process:
            ceiling, polls = self.ceiling, polls + 1
            if monotonic() > self.deadline:
                self.cause = "timeout"
            elif ceiling < inf and self.memory(polls % 5 == 0) > max(ceiling, self.ceiling):
                self.cause = "memory"
            if self.cause and self.process is process:
                self.kill()
            sleep(POLL)

    def kill(self) -> None:
        """End the process and all that it started. The next task gets a new one."""
        process, self.process = self.process, None
        if not process:
            return
        with suppress(psutil.Error):
            for member in [*self.handle.children(recursive=True), self.handle]:
                with suppress(psutil.Error):
                    member.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        for pipe in process.stdin, process.stdout:
            with suppress(OSError):
                assert pipe
                pipe.close()

    def close(self) -> None:
        self.closed = True
        self.kill()


def ending(code: int) -> str:
    """How a process ended, from its return code."""
    if code < 0:
        return f"was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"exited with status {code}"
