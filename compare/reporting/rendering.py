"""Writes a document as HTML, Markdown and LaTeX. Users' text stays text in each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from ..display import printable
from ..storing.folder import Folder
from ..storing.store import Data
from .document import Block, Gallery, Heading, Sheet
from .drawing import INKS, Point

if TYPE_CHECKING:
    from jinja2 import Environment

LATEX = (
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "*": "{*}",
        "×": r"$\times$",
        "≥": r"$\geq$",
        "µ": r"$\mu$",
        "\n": " ",
    }
    | {chr(0x2580 + n): rf"\rule{{0.4em}}{{{n}pt}}" for n in range(1, 9)}
)  # The bars of a sparkline.


def latex(text: str) -> str:
    return printable(text).translate(str.maketrans(LATEX))


def markdown(text: str) -> str:
    """One line in which nothing is markup, a link or the start of a list."""
    line = " ".join(printable(text).split())
    special = r"[\\`*_\[\]<>#|~&$@]|:(?=//|[\w+-]+:)|(?<=www)\.|^[-+=](?!\d)"
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", re.sub(special, r"\\\g<0>", line, flags=re.I))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def outline(node: Data, depth: int = 0) -> Iterator[str]:
    yield "  " * depth + "  ".join(filter(None, [node["label"], node["note"]]))
    for child in node["children"]:
        yield from outline(child, depth + 1)


def coordinates(points: Iterable[Point], form: str, between: str) -> str:
    return between.join(form.format(round(x, 1), round(y, 1)) for x, y in points)


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

    environment = Environment(
        loader=PackageLoader("backcheck.reporting"),
        autoescape=select_autoescape(["html", "svg"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    helpers = latex, markdown, fenced, outline, coordinates
    environment.filters |= {helper.__name__: helper for helper in helpers}
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.globals["inks"] = INKS
    return environment


def rendered(template: str, **values: Any) -> bytes:
    text = printable(templates().get_template(template).render(values))
    return re.sub("[\ufffe\uffff]", "\ufffd", text).encode()  # XML forbids these.


def write_document(blocks: list[Block], folder: Folder) -> list[str]:
    """Write the two reports, and a file for each table and figure. Returns the reports' names."""
    uses = Counter[str]()

    def slug(kind: str, name: str) -> str:
        """A name that is safe for a file or an anchor, and that nothing else has."""
        words = kind + "-".join(re.findall("[a-z0-9]+", name.lower()))[-80:]
        uses[words] += 1
        return words + f"_{uses[words]}" * (uses[words] > 1)

    links: dict[int, str] = {}
    for block in blocks:
        if isinstance(block, Heading):
            links[id(block)] = slug("on-", block.text)
        elif isinstance(block, Sheet):
            folder.write(f"{slug('tables/', block.name)}.tex", rendered("table.tex", sheet=block))
        for figure in block.figures if isinstance(block, Gallery) else ():
            name = slug("figures/", figure.name)
            folder.write(f"{name}.tex", rendered("figure.tex", figure=figure))
            links[id(figure)] = folder.write(f"{name}.svg", rendered("figure.svg", figure=figure))
    return [
        folder.write(name, rendered(name, blocks=blocks, link=lambda thing: links[id(thing)]))
        for name in ("report.html", "report.md")
    ]
