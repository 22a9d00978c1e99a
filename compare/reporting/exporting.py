"""The rows of stored runs as CSV and JSON, written a batch at a time."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ..display import printable
from ..storing.saved import Saved
from ..storing.store import Data

NESTED = "cuts_by_rule", "findings"
"""What the JSON has of a trial's row, and a flat table has not."""


def rows_of(runs: Sequence[Saved]) -> Iterator[Data]:
    for saved in runs:
        source = {"run": saved.name} if len(runs) > 1 else {}
        yield from (source | row for row in saved.rows())


def flat_rows(runs: Sequence[Saved]) -> Iterator[Data]:
    for row in rows_of(runs):
        yield {k: v for k, v in row.items() if k not in NESTED or isinstance(v, str)}


def cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so such text gets a quote."""
    if isinstance(value, list | dict):
        return json.dumps(value)
    if isinstance(value, str):
        return printable(re.sub(r"^(?=\s*[=+@-]|\t)", "'", value))
    return value


def as_csv(runs: Sequence[Saved]) -> Iterator[str]:
    import pandas

    firsts = [row for saved in runs for row in islice(flat_rows([saved]), 1)]
    columns = ["run"] * (len(runs) > 1) + list(dict.fromkeys(n for row in firsts for n in row))
    yield pandas.DataFrame(columns=columns).to_csv(index=False)
    rows = ({name: cell(value) for name, value in row.items()} for row in flat_rows(runs))
    while batch := list(islice(rows, 1000)):
        # A column of Python objects keeps large counts exact where some rows have none.
        frame = pandas.DataFrame(batch, columns=columns, dtype=object)
        yield frame.to_csv(index=False, header=False)


def described(saved: Saved) -> Data:
    hidden = "parts", "records", "sketches"
    facts = {name: value for name, value in saved.facts.items() if name not in hidden}
    return facts | {"number": saved.number, "verdict": saved.outcome[0]}


def as_json(runs: Sequence[Saved], head: Data) -> Iterator[str]:
    """`head`, with the rows added."""
    yield json.dumps(head).removesuffix("}") + ', "rows": ['
    for number, row in enumerate(rows_of(runs)):
        yield "," * bool(number) + "\n" + json.dumps(row)
    yield "\n]}\n"
