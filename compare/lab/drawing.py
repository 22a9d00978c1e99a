"""Draws folded search trees as text, SVG and DOT."""

import json
from collections.abc import Iterator, Mapping
from html import escape
from itertools import count, zip_longest
from textwrap import wrap

from .sketch import Sketch

SIGNATURE = "Drawn by backcheck"

FILLS = {"solution": "#b7e4c7", "dead-end": "#e0e0e0", "cut": "#ffd6d6", "folded": "#ffffff"}
PLAIN, EXTRA = "#e7f0fb", "#ffe8a3"
ROW, LINE, LETTER = 84, 14, 6.8


def mark_extras(tree: Sketch, other: Sketch | None) -> None:
    """Mark the nodes that this search enters and the other does not."""
    if other and any(child["kind"] == "folded" for child in other["children"]):
        return
    entered = {c["label"]: c for c in (other["children"] if other else ()) if c["order"]}
    for child in tree["children"]:
        if child["order"]:
            child["extra"] = child["label"] not in entered
            mark_extras(child, entered.get(child["label"]))


def caption(node: Sketch) -> list[str]:
    order = f"#{node['order']} " if node["order"] else ""
    return [f"{order}{node['label']}", *filter(None, [node["note"]])]


def as_lines(node: Sketch, first: str = "", margin: str = "") -> Iterator[str]:
    yield (
        first + ": ".join(caption(node)).replace("...: ", "... ") + " *" * node.get("extra", False)
    )
    for index, child in enumerate(node["children"], 1):
        last = index == len(node["children"])
        yield from as_lines(
            child, margin + ("└─ " if last else "├─ "), margin + ("   " if last else "│  ")
        )


def as_text(trees: Mapping[str, Sketch]) -> str:
    """Side by side."""
    columns = [[title, *as_lines(tree)] for title, tree in trees.items()]
    widths = [max(map(len, column)) + 4 for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def fill(node: Sketch) -> str:
    return (
        EXTRA
        if node.get("extra") and node["kind"] != "solution"
        else FILLS.get(node["kind"], PLAIN)
    )


def as_dot(trees: Mapping[str, Sketch]) -> str:
    names = (f"n{number}" for number in count())

    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def statements(node: Sketch, name: str) -> Iterator[str]:
        label = quoted("\n".join(caption(node)))
        yield f'    {name} [label={label}, fillcolor="{fill(node)}"];'
        for child, child_name in zip(node["children"], names, strict=False):
            yield f"    {name} -> {child_name}{'' if child['order'] else ' [style=dashed]'};"
            yield from statements(child, child_name)

    lines = [
        f"// {SIGNATURE}",
        "digraph search {",
        '  ordering=out; node [shape=box, style="filled,rounded"];',
    ]
    for index, (title, tree) in enumerate(trees.items()):
        lines += [
            f"  subgraph cluster_{index} {{",
            f"    label={quoted(title)};",
            *statements(tree, next(names)),
            "  }",
        ]
    return "\n".join([*lines, "}", ""])


def as_svg(trees: Mapping[str, Sketch]) -> str:
    """One above the other, each from the top down."""
    edges: list[str] = []
    boxes: list[str] = []
    width = bottom = 0.0

    def place(node: Sketch, left: float, top: float) -> tuple[float, float]:
        """Draw the subtree from this corner. Returns the middle of its root, and its right edge."""
        nonlocal bottom
        label, *note = caption(node)
        lines = [label, *(part for text in note for part in wrap(text, 16))]
        wide, high = LETTER * max(map(len, lines)) + 10, LINE * len(lines) + 6
        right, middles = left, []
        for child in node["children"]:
            middle, right = place(child, right, top + ROW)
            middles.append(middle)
        x = max(left + wide / 2, (middles[0] + middles[-1]) / 2 if middles else 0)
        for child, middle in zip(node["children"], middles, strict=True):
            dash = "" if child["order"] else ' stroke-dasharray="4 3"'
            edges.append(
                f'<path d="M{x:.0f} {top + high:.0f}L{middle:.0f} {top + ROW:.0f}"{dash}/>'
            )
        corner = f'x="{x - wide / 2:.0f}" y="{top:.0f}" width="{wide:.0f}" height="{high}"'
        boxes.append(f'<rect {corner} rx="5" fill="{fill(node)}" stroke="#777"/>')
        for row, line in enumerate(lines, 1):
            boxes.append(f'<text x="{x:.0f}" y="{top + LINE * row:.0f}">{escape(line)}</text>')
        bottom = max(bottom, top + high)
        return x, max(right, x + wide / 2 + 6)

    for title, tree in trees.items():
        heading = f'x="10" y="{bottom + 26:.0f}" text-anchor="start" font-weight="bold"'
        boxes.append(f"<text {heading}>{escape(title)}</text>")
        width = max(width, place(tree, 10, bottom + 40)[1], LETTER * len(title) + 10)
    across, down = round(width + 10), round(bottom + 10)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}" font-family="monospace" font-size="11" '
        f'text-anchor="middle"><!-- {SIGNATURE} -->\n'
        f'<rect width="{across}" height="{down}" fill="white"/>\n'
        f'<g stroke="#777">{"".join(edges)}</g>\n{"".join(boxes)}\n</svg>\n'
    )
