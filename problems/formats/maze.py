"""Maze files: grids of zeros and ones, and drawings."""

import re
from itertools import dropwhile

from .. import limits
from ..problem import Case
from .drafts import Fault, draft, from_one, whole, within
from .rows import Rows, lines_in, lines_of, read_layout

Lines = list[tuple[int, str]]


def read(text: str, name: str) -> list[Case]:
    if re.search(r'^[ \t"]*\d', text, re.MULTILINE):
        return read_layout(text, name, sized, bare)
    return [drawn(text, name)]


def sized(rows: Rows, name: str) -> Case:
    """`rows columns`, the grid and perhaps the ends. Or Sahni's: `size`, perhaps ends, the grid."""
    start = rows.next_line
    sizes = [rows.count("rows or columns", limits.CELLS, 1, n) for n in rows.take("the size", 1, 2)]
    height, width = sizes[0], sizes[-1]
    within(start, "the number of cells", height * width, limits.CELLS)

    def cell(what: str, first: int) -> list[int]:
        words = rows.take(f"the row and column of the {what}", 2)
        return [
            whole(rows.line, f"the {axis} of the {what}", word, size - 1 + first, first) - first
            for axis, word, size in zip(("row", "column"), words, (height, width), strict=True)
        ]

    ends, labels = {}, []
    if len(sizes) == 1 and len(rows.ahead) == 2 and width != 2:
        ends, labels = {end: cell(end, 1) for end in ("start", "goal")}, from_one(width)
    grid = [rows.flags(f"row {row + 1} of {height}", width) for row in range(height)]
    # In a file of several mazes, two numbers here are the size of the next.
    if len(sizes) == 2 and len(rows.ahead) == 2 and rows.taken == height + 1:
        ends = {end: cell(end, 0) for end in ("start", "goal")}
    return draft(name, start, {"grid": grid, **ends}, labels)


def bare(rows: Rows, name: str) -> Case:
    """A grid alone. It has two rows at least, for one could be a size such as 10."""
    start, words = rows.next_line, len(rows.ahead)
    grid = [rows.flags("the first row")]
    while rows.ahead or len(grid) < 2:
        if words == 1 < len(rows.ahead):
            raise Fault(rows.next_line, "this row has gaps between its cells, unlike the first")
        grid.append(rows.flags(f"row {len(grid) + 1}", len(grid[0])))
        within(rows.line, "the number of cells", len(grid) * len(grid[0]), limits.CELLS)
    return draft(name, start, {"grid": grid})


def drawn(text: str, name: str) -> Case:
    """Pacman's `%`, `P` and `.`; or `#` for a wall, `A` or `S` to start, `B`, `G` or `E` to end."""
    lines = picture(text)
    marks = set().union(*(row for _, row in lines))
    pacman = "%" in marks and "S" not in marks
    wall, free, starts, goals = ("%", " ", "P", ".") if pacman else ("#%█", " .", "AS", "BGE")
    for line, row in lines:
        if strange := set(row).difference(wall, free, starts, goals):
            known = f"walls are {wall!r}, open cells {free!r}, ends {starts!r} and {goals!r}"
            raise Fault(line, f"{min(strange)!r} has no meaning in this maze: {known}")
        if pacman and (row[-1] != "%" or (line == lines[-1][0] and row.strip("%"))):
            raise Fault(line, "the outer wall is open here: is the file cut short?")
    if not pacman and {" ", "."} <= marks:
        lines = without_gaps(lines)

    def cell(what: str, letters: str) -> list[int]:
        pattern = re.compile(f"[{letters}]")
        cells = ([r, m.start()] for r, (_, row) in enumerate(lines) for m in pattern.finditer(row))
        if not (first := next(cells, None)):
            raise Fault(lines[-1][0], f"there is no {what}: mark it {' or '.join(letters)!r}")
        if second := next(cells, None):
            raise Fault(lines[second[0]][0], f"there is a second {what}")
        return first

    plain_dots = not pacman and "." in marks and marks.isdisjoint(starts + goals)
    ends = {} if plain_dots else {"start": cell("start", starts), "goal": cell("goal", goals)}
    grid = [[int(mark in wall) for mark in row] for _, row in lines]
    return draft(name, lines[0][0], {"grid": grid, **ends})


def picture(text: str) -> Lines:
    """The rows of a drawing, all of one width. Editors trim blanks, so short rows end in them."""
    lines: Lines = []
    filled = ((line, row.upper()) for line, row in lines_in(text))
    for line, row in dropwhile(lambda row: is_caption(row[1]), filled):
        lines.append((line, row))
        within(line, "the number of rows", len(lines), limits.CELLS)
    width = max((len(row.rstrip()) for _, row in lines), default=0)
    lines = [(line, row) for line, row in lines if row.strip() or len(row) == width]
    if not width:
        raise Fault(1, "there is no grid of zeros and ones, and no drawing")
    within(lines[0][0], "the number of cells", width * len(lines), limits.CELLS)
    if len(lines[-1][1]) < width and not text.endswith("\n"):
        raise Fault(lines[-1][0], "the last row is cut short")
    if all(len(row) > width for _, row in lines) and any(
        r[width - 1] not in "#%█" for _, r in lines
    ):
        raise Fault(lines[0][0], "ambiguous: all rows end in a blank; draw open cells as '.'")
    return [(line, row[:width].ljust(width)) for line, row in lines]


def is_caption(row: str) -> bool:
    return bool(re.search("[A-Z]{3}", row)) and not re.search("##|%%", row)


def without_gaps(lines: Lines) -> Lines:
    """Where open cells are dots, blanks can only be the gaps between cells."""
    for line, row in lines:
        if row[1::2].strip() or " " in row[::2]:
            raise Fault(line, "both blanks and dots are drawn: use one of them for open cells")
    return [(line, row[::2]) for line, row in lines]


def write(grid: list[list[int]], start: list[int], goal: list[int]) -> str:
    """Ends other than the corners follow the grid, as a row and a column each, from 0."""
    corners = [start, goal] == [[0, 0], [len(grid) - 1, len(grid[0]) - 1]]
    rows = [[len(grid), len(grid[0])], *grid, *([] if corners else [start, goal])]
    return lines_of(rows)
