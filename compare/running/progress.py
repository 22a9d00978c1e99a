"""Shows that long work is going on, on standard error."""

import sys
import threading
from shutil import get_terminal_size
from time import monotonic
from typing import Self


class Progress:
    """Set `text` as the work goes. Nothing is shown for work that ends within a second.

    A terminal gets one line that is rewritten. A log or a notebook gets a line every ten seconds.
    """

    def __init__(self, text: str) -> None:
        self.prefix, self.text = "", text
        self.over = threading.Event()
        self.thread = threading.Thread(target=self.show, daemon=True)

    def __enter__(self) -> Self:
        self.thread.start()
        return self

    def __exit__(self, *details: object) -> None:
        self.over.set()
        self.thread.join()

    def show(self) -> None:
        started, live = monotonic(), sys.stderr.isatty()
        pause = 1.0 if live else 10.0
        while not self.over.wait(pause):
            line = f"{monotonic() - started:.0f} s  {self.prefix}{self.text}"
            if live:
                pause, line = 0.2, f"\r\x1b[K{line[: get_terminal_size().columns - 1]}"
            print(line, end="" if live else "\n", file=sys.stderr, flush=True)
        if pause < 1:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
