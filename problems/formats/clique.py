"""Graph files: DIMACS, Matrix Market, edge lists, tables of edges and adjacency matrices."""

import re
from collections.abc import Iterable
from itertools import dropwhile, islice
from math import comb
from reprlib import repr as brief
from sys import intern

from .. import limits
from ..problem import Case
from .drafts import NUMBER, Fault, draft, named_in, whole
from .rows import Row, Rows, is_title, rows_in
from .tables import SOURCE, TARGET, Table

DIMACS = re.compile(r"^[ \t]*(p\W+(edges?|col|clq)\b|e\W+\d+[ \t,;]+\d)", re.I | re.MULTILINE)
MOST_EDGES = limits.VERTICES**2
SAY_WHICH = "write 'p edge n m' and 'e u v' lines, or put 'source target' above a list of edges"


def read(text: str, name: str) -> list[Case]:
    if text.lstrip().lower().startswith("%%matrixmarket matrix coordinate"):
        return [matrix_market(Rows(rows_in(text)), name)]
    if DIMACS.search(text):
        return [dimacs(text, name)]
    if table := Table.find(text, MOST_EDGES, SOURCE, TARGET):
        case = named(name, table.pairs())
        if not set(table.header).isdisjoint(case.labels):
            raise Fault(table.line, f"ambiguous: a header or an edge; {SAY_WHICH}")
        return [case]
    return [edge_list(text, name)]


def dimacs(text: str, name: str) -> Case:
    lines = dropwhile(lambda row: is_title(row) or is_remark(row), rows_in(text))
    rows = Rows(row for row in lines if not is_remark(row))
    words = rows.take("the line 'p edge n m'")
    if len(words) != 4 or words[0].lower() != "p":
        raise rows.fault("expected the line 'p edge n m' before any edge")

    def ends() -> Iterable[Row]:
        for line, words in rows.remaining():
            if words[0] not in ("e", "E") or len(words) not in (3, 4):
                raise Fault(line, f"expected an edge 'e u v', not {brief(' '.join(words[:5]))}")
            yield line, words[1:]

    return announced(name, (rows.line, words[2:]), ends())


def is_remark(row: Row) -> bool:
    """Comments, and the weights of vertices, which do not change the size of a clique."""
    return row[1][0][:1] in ("c", "C") or row[1][0] in ("n", "N")


def matrix_market(rows: Rows, name: str) -> Case:
    height, width, m = rows.take("the numbers of rows, columns and entries", 3)
    if height != width:
        raise rows.fault("the matrix of a graph must be square")
    return announced(name, (rows.line, [width, m]), rows.remaining())


def announced(name: str, head: Row, rows: Iterable[Row], first: int = 1) -> Case:
    """Edges below `n m`. Collections may list an edge both ways, or a loop, which is no edge."""
    start = line = head[0]
    n = whole(start, "the number of vertices", head[1][0], limits.VERTICES)
    m = whole(start, "the number of edges", head[1][1], MOST_EDGES)
    index = {str(vertex + first): vertex for vertex in range(n)}
    edges: list[list[int]] = []
    for line, words in islice(rows, 2 * m + 1):
        try:
            edges.append([index[words[0]], index[words[1]]])
        except LookupError:
            ends = [*words, ""][:2]
            edges.append([whole(line, "a vertex", v, n - 1 + first, first) - first for v in ends])
    if len(edges) != m and not (len(edges) == 2 * m == 2 * len(set(map(frozenset, edges)))):
        found = f"the file ends after {len(edges):,}" if len(edges) < m else "there are more"
        raise Fault(line, f"line {start} announces {m:,} edges, but {found}")
    return draft(name, start, {"n": n, "edges": [e for e in edges if e[0] != e[1]]}, list(index))


def edge_list(text: str, name: str) -> Case:
    """Pairs of numbers or names, perhaps below `n m`. Or an adjacency matrix, perhaps below n."""
    every = list(few_vertices(rows_in(text)))
    rows = list(dropwhile(is_heading, every))
    if not rows or not all(w.isdecimal() and len(w) < 20 for _, words in rows for w in words[:2]):
        if not every or re.search("^[^#%{\n]*[,;]", text, re.MULTILINE):
            raise Fault(1, "expected DIMACS, pairs of numbers, or the header 'source,target'")
        return named(name, every)
    head = rows[0][1]
    only_flags = all({"0", "1"}.issuperset(words) for _, words in rows)
    if len(head) == 1 or (only_flags and len(head) > 2):
        return adjacency(Rows(rows), name)
    if len(head) == 2 and (first := first_vertex(rows)) is not None:
        return announced(name, rows[0], rows[1:], first)
    return named(name, rows)


def few_vertices(rows: Iterable[Row]) -> Iterable[Row]:
    """Stops at a graph that is far too large, before it is held in memory."""
    seen: set[str] = set()
    for line, words in rows:
        seen.update(words[:2])
        if len(seen) > 2 * limits.VERTICES:
            raise Fault(line, f"a graph may have {limits.VERTICES:,} vertices at most")
        yield line, list(map(intern, words))


def is_heading(row: Row) -> bool:
    return is_title(row) or not any(map(str.isdecimal, row[1]))


def first_vertex(rows: list[Row]) -> int | None:
    """If the first row is `n m`, the number that the vertices count from. None if it is an edge."""
    (line, head), *edges = rows
    n, m = map(int, head)
    used = {int(word) for _, words in edges for word in words[:2]}
    first = int(0 not in used)
    if not used or max(used) >= n + first or not (m == len(edges) or n <= m <= comb(n, 2)):
        return None
    # As an edge, the row would be a loop, or lead to a vertex that the numbering does not reach.
    if m == len(edges) and (m == n or m > n + 1):
        return first
    doubt = "ambiguous" if m == len(edges) else f"{len(edges):,} edges follow"
    raise Fault(line, f"{doubt}: '{n} {m}' may be the counts or an edge; {SAY_WHICH}")


def named(name: str, rows: list[Row]) -> Case:
    """The vertices are those that the edges name: numbers in order, names as they come."""
    for line, (u, *rest) in rows:
        more = rest[1:] and not rest[1].startswith("{")  # networkx writes attributes in braces.
        if (
            not u
            or not rest
            or not rest[0]
            or (more and (rest[2:] or not NUMBER.fullmatch(rest[1])))
        ):
            raise Fault(line, "expected an edge: two vertices, and perhaps a weight")
        if u == rest[0]:
            raise Fault(line, f"the edge joins {brief(u)} to itself: remove it")
    labels = named_in(rows, "vertices", limits.VERTICES)
    if all(label.isdecimal() for label in labels):
        labels.sort(key=lambda label: (len(label), label))
    index = {label: vertex for vertex, label in enumerate(labels)}
    edges = [[index[words[0]], index[words[1]]] for _, words in rows]
    return draft(name, rows[0][0], {"n": len(labels), "edges": edges}, labels)


def adjacency(rows: Rows, name: str) -> Case:
    start = rows.next_line
    n = len(rows.ahead) if len(rows.ahead) > 1 else rows.count("vertices", limits.VERTICES)
    matrix: list[list[int]] = []
    for u in range(n):
        matrix.append(rows.flags(f"row {u + 1} of the adjacency matrix", n))
        if any(matrix[u][v] != matrix[v][u] for v in range(u)):
            raise rows.fault("the adjacency matrix is not symmetric")
    rows.end()
    edges = [[v, u] for u in range(n) for v in range(u) if matrix[u][v]]
    return draft(name, start, {"n": n, "edges": edges})


def write(n: int, edges: list[list[int]]) -> str:
    return f"p edge {n} {len(edges)}\n" + "".join(f"e {u + 1} {v + 1}\n" for u, v in edges)
