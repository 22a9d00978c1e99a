"""The program that a worker process runs: call what the parent sends, and send back the result."""

import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import GeneratorType
from typing import Any, BinaryIO

replies: BinaryIO | None = None


def send(kind: str, value: Any = None) -> None:
    if replies:
        replies.write(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))
        replies.flush()


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For importing and compiling, which count against no limit of the task."""
    send("pause")
    try:
        yield
    finally:
        send("resume")


def listen(pipe: BinaryIO, requests: "queue.SimpleQueue[bytes]") -> None:
    """Pass requests on. The pipe closes when the parent ends, however it ends: then so do we."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(pipe))
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def main() -> None:
    global replies
    pipe, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in 0, 1:  # What a solver reads or prints must not touch the pipes.
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=listen, args=(pipe, requests), daemon=True).start()
    while True:
        try:
            request = requests.get()
            function, arguments = pickle.loads(request)
            send("resume")
            result = function(*arguments)
            for item in result if isinstance(result, GeneratorType) else [result]:
                send("item", item)
            send("done")
        except MemoryError:
            send("memory")
        except BaseException as error:
            from ..problems.errors import InputError
            from ..source import explain

            send(
                *(
                    ("refused", str(error))
                    if isinstance(error, InputError)
                    else ("crash", explain(error))
                )
            )
        result = item = None  # An idle worker holds on to no answer.
