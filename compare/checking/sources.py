"""The places in a solver's output where solutions and numbers may be found."""

import ast
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from .outputs import NEGATION, Output, Sample, Unreadable, plain

PROMPT = re.compile(r"(?im)\b(enter|input|please|type in|how many)\b[^:?>\n]*([:?>]+ *|$)")
TOKEN = re.compile(
    r"(?:(?<![\w)-])-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?|[^\W\d_]+|[:=\n]|(?<=\d)[.)] (?=[\d\[(])"
)


class Segment(NamedTuple):
    """A run of numbers in printed text, and the words that lead up to it."""

    label: str
    numbers: tuple[float, ...]
    line: int


@lru_cache(maxsize=256)
def segments(text: str) -> tuple[Segment, ...]:
    found: list[Segment] = []
    for row, line in enumerate(text.splitlines()):
        words: list[str] = []
        numbers: list[float] = []
        closed = False  # A colon has followed the words, so any further words start a new label.
        for token in TOKEN.findall(line):
            if token[-1].isdigit():
                numbers.append(int(token) if token.lstrip("-").isdigit() else float(token))
            elif token.isalpha():
                if numbers or closed:
                    found.append(Segment(" ".join(words), tuple(numbers), row))
                    words, numbers, closed = [], [], False
                words.append(token.lower())
            elif len(numbers) == 1 and (token in ":=" or not re.match(r"\D*\(", line)):
                found.append(Segment(" ".join([*words, "nr"]), tuple(numbers), row))
                words, numbers, closed = [*words, "#"], [], True  # A numbered line.
            else:
                closed = closed or not numbers
        found.append(Segment(" ".join(words), tuple(numbers), row))
    return tuple(found)


def is_nothing(value: Any) -> bool:
    """Whether a returned value is one of the usual ways to say that there is no solution."""
    if isinstance(value, str):
        return bool(NEGATION.search(value))
    return value is None or value is False or (isinstance(value, float) and abs(value) == inf)


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


@dataclass(frozen=True)
class Returned:
    """The returned value or one part of it. With `literal`, the value that is printed last."""

    part: int | str | None = None
    literal: bool = False

    def get(self, output: Output) -> Any:
        value = literal_in(output.printed) if self.literal else output.returned
        if self.part is None or is_nothing(value) or value in (-1, []):
            return value
        try:
            return value[self.part]
        except (TypeError, LookupError):
            raise Unreadable from None

    def words(self, samples: Sequence[Sample]) -> str:
        return self.part.lower().replace("_", " ") if isinstance(self.part, str) else ""

    def is_single(self, samples: Sequence[Sample]) -> bool:
        return True

    def __str__(self) -> str:
        whole = "the printed value" if self.literal else "the returned value"
        if isinstance(self.part, int):
            return f"part {self.part + 1} of {whole}"
        return f"{self.part!r} in {whole}" if self.part else whole


@lru_cache(maxsize=256)
def literal_in(text: str) -> Any:
    last = text.strip().rpartition("\n")[2]
    start = re.search(r"[\[({]", last)
    with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
        return plain(ast.literal_eval(last[start.start() :] if start else last))
    if NEGATION.search(last):
        return None
    raise Unreadable


@dataclass(frozen=True)
class Printed:
    """The lines of printed text that have one label."""

    prefix: str = ""
    """A prompt that all outputs begin with."""
    label: str = ""
    """`*` stands for any."""
    head: int = 0
    """How many numbers at the start of those lines are not part of a solution."""
    tail: int = 0
    numbered: bool = False
    """Each line starts with a number that is not part of its solution."""
    joined: bool = False
    """One solution runs over all the lines."""
    blanks: bool = False
    """A blank line is a solution, the empty one."""

    def text(self, output: Output) -> str:
        text = output.returned if isinstance(output.returned, str) else output.printed
        return without_prompts(text.removeprefix(self.prefix))

    def runs(self, output: Output) -> list[Segment]:
        mine = [s for s in segments(self.text(output)) if self.label in (s.label, "*")]
        return [s for s in mine if s.numbers or self.label.strip("*") or self.blanks]

    def rows(self, output: Output) -> list[list[float]]:
        rows = [list(segment.numbers) for segment in self.runs(output)]
        for end in [0] * self.head + [-1] * self.tail:
            if rows and rows[end]:
                rows[end].pop(end)
                if not rows[end]:
                    rows.pop(end)
        if self.joined and rows:
            rows = [[number for row in rows for number in row]]
        return [row[1:] for row in rows] if self.numbered else rows

    def rest(self, output: Output) -> str:
        """The text without the lines that `head` and `tail` set aside."""
        lines, runs = self.text(output).splitlines(), self.runs(output)
        aside = {
            s.line for s in runs[: self.head] + runs[len(runs) - self.tail :] if len(s.numbers) == 1
        }
        return "\n".join(line for row, line in enumerate(lines) if row not in aside)

    def __str__(self) -> str:
        return (
            f"the printed lines with {self.label!r}"
            if self.label.strip("*")
            else "the printed text"
        )


@lru_cache(maxsize=256)
def without_prompts(text: str) -> str:
    return PROMPT.sub("", text)


@dataclass(frozen=True)
class PrintedNumber:
    """The first or the last number on the lines with one label."""

    lines: Printed
    last: bool

    def get(self, output: Output) -> float | None:
        numbers = [number for segment in self.lines.runs(output) for number in segment.numbers]
        return numbers[-self.last] if numbers else None

    def words(self, samples: Sequence[Sample]) -> str:
        """Its label, or else the words that follow it, as in "92 solutions"."""
        for sample in reversed(samples) if not self.lines.label else ():
            if runs := self.lines.runs(sample.output):
                line = runs[-self.last].line
                found = segments(self.lines.text(sample.output))
                return " ".join(s.label for s in found if s.line == line).strip()
        return self.lines.label

    def is_single(self, samples: Sequence[Sample]) -> bool:
        """Whether it is set aside from the solutions, or is the only number with its label."""
        counts = (sum(len(run.numbers) for run in self.lines.runs(s.output)) for s in samples)
        return bool(self.lines.head or self.lines.tail) or max(counts) == 1

    def __str__(self) -> str:
        end = "last" if self.last else "first"
        after = f" after {self.lines.label!r}" if self.lines.label else ""
        return f"the {end} number printed{after}"


def returned_places(outputs: Sequence[Output]) -> Iterator[Returned]:
    for literal in False, True:
        values = []
        for output in outputs:
            with suppress(Unreadable):
                values.append(Returned(literal=literal).get(output))
        values = [value for value in values if not is_nothing(value) and value not in (-1, [])]
        nested = [
            v
            for v in values
            if isinstance(v, list | dict)
            and any(isinstance(x, list | dict) for x in (v.values() if isinstance(v, dict) else v))
        ]
        one_line = all(len(re.findall(r"(?m)^.*[\[({]", o.printed)) < 2 for o in outputs)
        if not values or (literal and not (nested and one_line)):
            continue
        yield Returned(None, literal)
        if all(isinstance(value, dict) for value in values):
            yield from (
                Returned(key, literal) for key in list(values[0])[:6] if isinstance(key, str)
            )
        elif all(isinstance(value, list) for value in values) and not outputs[0].yielded:
            lengths = {len(value) for value in values}
            if len(lengths) == 1 and 2 <= (length := lengths.pop()) <= 5:
                yield from (Returned(part, literal) for part in range(length))


def printed_places(outputs: Sequence[Output]) -> list[Printed]:
    """A place for each label that numbers come with."""
    texts = [o.returned if isinstance(o.returned, str) else o.printed for o in outputs]
    prompt = re.match(r"(?s).*[:?>] ?", os.path.commonprefix(texts))  # noqa: RUF071

    def labels(prefix: str) -> Counter[str]:
        found = (segments(Printed(prefix).text(output)) for output in outputs)
        return Counter(label for each in found for label in {s.label for s in each if s.numbers})

    # A prompt makes the first line unlike the others. So does taking off what is not a prompt.
    wordy = prompt and not re.search(r"\d", re.sub(r"\(.*?\)", "", prompt[0]))
    rests = [text.removeprefix(prompt[0] if prompt else "") for text in texts]
    before_list = any(len(segment.numbers) > 1 for rest in rests for segment in segments(rest)[:1])
    prefix = min(
        ["", prompt[0] if prompt and wordy and before_list and len(set(texts)) > 2 else ""],
        key=lambda each: len(labels(each)),
    )
    common = [label for label, _ in labels(prefix).most_common(12)]
    return [Printed(prefix, label) for label in sorted({"", *common})] if any(texts) else []
