"""Queens files: one number."""

from .. import limits
from ..problem import Case
from .drafts import Fault, draft
from .rows import Rows


def read(text: str, name: str) -> list[Case]:
    rows = Rows.below_title(text)
    n = rows.count("queens", limits.QUEENS, 1)
    if rows.ahead:
        raise Fault(rows.next_line, "expected one number only: for several, use JSON Lines")
    return [draft(name, rows.line, {"n": n})]


def write(n: int) -> str:
    return f"{n}\n"
