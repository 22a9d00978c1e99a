"""A recorded search, folded down to what a person can take in."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from ..definition import Definition
from ..display import plural
from ..handwritten.backtracker import INFINITY, Strategy
from ..problems.answer import Claim
from ..problems.problem import Case
from .recording import Node, Recorder

Sketch = dict[str, Any]
"""label, kind, note, order and children. The kinds are those of a Node, and "folded"."""

RECORDED = 20_000
DEEPEST = 120


def usual_claim(definition: Definition) -> Claim:
    return "one" if definition.problem.objective else "all"


def sketch(definition: Definition, case: Case, strategy: Strategy | None = None) -> dict[str, Any]:
    """A summary of one small search, for a report."""
    chosen, claim = strategy or definition.textbook(), usual_claim(definition)
    recorder = Recorder(chosen, definition.problem, case, claim).run(RECORDED)
    answer = recorder.search.answer()
    return {
        "strategy": chosen.name,
        "claim": claim,
        "nodes_by_depth": answer.nodes_by_depth,
        "cuts_by_depth": answer.cuts_by_depth,
        "tree": folded(recorder, 300),
    }


def number(case: Case, value: int) -> str:
    return case.number(value) if abs(value) < INFINITY else "inf" if value > 0 else "-inf"


def note_on(node: Node, case: Case, leaving: bool = True) -> str:
    """What there is to say of a node besides its label. A game's value is known on leaving."""
    window = f"[{', '.join(number(case, end) for end in node.window)}]" if node.window else ""
    value = "" if node.value is None else number(case, node.value)
    if node.kind == "cut":
        known = node.target is not None and abs(node.target) < INFINITY
        target = f"target {number(case, node.target or 0)}" * known
        return ", ".join(
            filter(None, [f"cut by {node.rule}", target, window, value and f"value {value}"])
        )
    if not node.window:
        return {"solution": f"solution {value}".strip(), "dead-end": "dead end" * leaving}.get(
            node.kind, ""
        )
    if not node.children:
        return f"leaf {value}"
    relation = (
        "="
        if node.value is None
        else "<="
        if node.value <= node.window[0]
        else ">="
        if node.value >= node.window[1]
        else "="
    )
    player = "max" if node.maximising else "min"
    return f"{player} {window}" + f" {relation} {value}" * (leaving and bool(value))


def folded(recorder: Recorder, most: int, deepest: int = DEEPEST) -> Sketch:
    """At most about `most` lines: the way to the best solution first, and then level by level."""
    solutions = [node for node in recorder.nodes() if node.kind == "solution"]
    best = recorder.search.answer().value
    node = next((each for each in solutions if each.value == best), None)
    way: deque[Node] = deque()
    while node and (node := node.parent):
        way.appendleft(node)
    shown: dict[Node, int] = {}
    queue, lines = deque([recorder.root, *way]), 1
    while queue:
        node = queue.popleft()
        if (
            node in shown
            or node.depth >= min(deepest, DEEPEST)
            or (node.parent and node.parent not in shown)
        ):
            continue
        if lines + len(node.children) <= most or node is recorder.root:
            shown[node] = min(len(node.children), most)
            lines += shown[node]
            queue += node.children[:most]

    def drawn(node: Node) -> Sketch:
        children, rest = node.children[: shown.get(node, 0)], node.children[shown.get(node, 0) :]
        parts = [drawn(child) for child in children]
        if rest:
            parts.append(leaf("...", "folded", tally(rest)))
        if node is recorder.root and not recorder.search.finished:
            parts.append(
                leaf("...", "folded", f"the rest, after the first {recorder.entered:,} nodes")
            )
        return leaf(node.label, node.kind, note_on(node, recorder.case)) | {
            "order": node.order,
            "children": parts,
        }

    return drawn(recorder.root)


def leaf(label: str, kind: str, note: str) -> Sketch:
    return {"label": label, "kind": kind, "note": note, "order": None, "children": []}


def tally(nodes: list[Node]) -> str:
    counts, stack = {"node": 0, "cut": 0, "solution": 0}, list(nodes)
    while stack:
        node = stack.pop()
        stack += node.children
        counts["cut" if node.kind == "cut" else "node"] += 1
        counts["solution"] += node.kind == "solution"
    return ", ".join(plural(count, noun) for noun, count in counts.items() if count)


def trace(recorder: Recorder) -> Iterator[str]:
    """The steps of the search in the textbook's words."""
    for step, node in recorder.steps:
        margin, case = "  " * min(node.depth, 30), recorder.case
        if step == "cut":
            yield f"{margin}refuse {node.label}: {note_on(node, case)}"
        elif step == "enter":
            note = note_on(node, case, leaving=False)
            verb = "expand" if node.children else "reach"
            yield f"{margin}{verb} live node #{node.order}, {node.label}" + f": {note}" * bool(note)
        elif node.parent:
            note = note_on(node, case) * (
                node.kind == "dead-end" or bool(node.window and node.children)
            )
            yield f"{margin}backtrack to #{node.parent.order}" + f": {note}" * bool(note)
