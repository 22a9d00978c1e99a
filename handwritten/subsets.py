"""The subset tree: at depth i, item i is taken or left."""

from typing import Any

from ..problems.problem import Case
from .backtracker import NONE

TAKE, LEAVE = 1, 0


def take_then_leave(s: Any, depth: int, last: int) -> int:
    return TAKE if last == NONE else LEAVE if last == TAKE else NONE


def note_choice(s: Any, depth: int, choice: int) -> None:
    """Keep chosen[:size[depth]], the items taken, by the indices that `items` gives them."""
    s.chosen[s.size[depth]] = s.items[depth]
    s.size[depth + 1] = s.size[depth] + choice


def describe(s: Any, depth: int, choice: int, case: Case) -> str:
    return f"{'take' if choice == TAKE else 'leave'} {case.label(int(s.items[depth]))}"


SUBSET_TREE: dict[str, Any] = {
    "height": lambda s: s.n,
    "next_choice": take_then_leave,
    "is_complete": lambda s, depth: depth == s.n,
    "solution": lambda s, depth: s.chosen[: s.size[depth]],
    "ascending": True,
    "describe": describe,
}
