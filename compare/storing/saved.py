"""A stored run, as reports read it: a trial at a time, so that its size does not matter."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import get_args

from ..display import plural
from ..problems.errors import InputError
from ..verdicts import Verdict, worst
from .store import Data, opened


@dataclass
class Saved:
    folder: Path
    number: int
    facts: Data

    @classmethod
    def named(cls, spec: str | os.PathLike[str]) -> "Saved":
        """The latest run in `DIR`, or the third for `DIR:3`."""
        text = os.fspath(spec)
        picked = None if Path(text).is_dir() else re.fullmatch(r"(.+):(\d{1,18})", text)
        folder = Path(picked[1] if picked else text)
        with opened(folder) as store:
            numbers = store.numbers()
            number = int(picked[2]) if picked else numbers[-1] if numbers else 1
            if number not in numbers:
                raise InputError(f"{folder} has no run {number}: see `backcheck history`")
            return cls(folder, number, store.facts(number))

    @property
    def name(self) -> str:
        return f"{self.folder}:{self.number}"

    def trials(self) -> Iterator[Data]:
        with opened(self.folder) as store:
            yield from store.trials(self.number)

    def rows(self) -> Iterator[Data]:
        yield from self.facts.get("records", ())
        for trial in self.trials():
            yield from (row | {"input": trial["digest"]} for row in trial["rows"])

    def first_complaints(self, most: int) -> Iterator[str]:
        wrong = self.trials() if self.outcome[0] == "disagree" else ()
        return islice((each["text"] for trial in wrong for each in trial["complaints"]), most)

    @cached_property
    def outcome(self) -> tuple[Verdict, str]:
        """The verdict, and what it covers. A run with instances left to do has not agreed."""
        facts = self.facts
        if "instances" not in facts:
            return facts["verdict"], facts["scope"]
        verdicts, rows = Counter[Verdict](), 0
        for trial in self.trials():
            verdicts[trial["verdict"]] += 1
            rows += len(trial["rows"])
        counts = ", ".join(f"{verdicts[v]:,} {v}" for v in get_args(Verdict) if v in verdicts)
        scope = f"{plural(rows, 'run')} on {plural(verdicts.total(), 'instance')}"
        scope += f" ({counts or 'none finished'})"
        if facts.get("interrupted") or verdicts.total() != facts["instances"]:
            return worst([*verdicts, "inconclusive"]), f"{scope}, stopped before the end"
        return worst(verdicts), scope
