"""Find the paths through a grid that move in four directions and visit no cell twice."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import isqrt
from random import Random

from . import limits
from .fields import integer, integers, sequence
from .formats import maze as files
from .maze_dialect import dialect
from .parts import dropped
from .problem import Case, Instance, Problem

Cell = tuple[int, int]
Path = tuple[Cell, ...]
Grid = list[list[int]]


def validate(grid: object, start: object = None, goal: object = None) -> Instance:
    rows = sequence("grid", grid, limits.CELLS, least=1)
    height, width = len(rows), len(sequence("row 0 of grid", rows[0], limits.CELLS, least=1))
    integer("the number of cells", height * width, high=limits.CELLS)

    def cell(name: str, value: object, default: list[int]) -> list[int]:
        row, column = default if value is None else sequence(name, value, 2, 2)
        return [
            integer(f"the row of {name}", row, high=height - 1),
            integer(f"the column of {name}", column, high=width - 1),
        ]

    return {
        "grid": [
            integers(f"row {r} of grid", row, width, width, high=1) for r, row in enumerate(rows)
        ],
        "start": cell("start", start, [0, 0]),
        "goal": cell("goal", goal, [height - 1, width - 1]),
    }


def check(path: Path, grid: Grid, start: list[int], goal: list[int]) -> bool | str:
    if not path or list(path[0]) != start or list(path[-1]) != goal:
        return "it does not lead from the start to the goal"
    if not all(0 <= r < len(grid) and 0 <= c < len(grid[0]) and not grid[r][c] for r, c in path):
        return "it goes through a wall or off the grid"
    if any(abs(r - s) + abs(c - d) != 1 for (r, c), (s, d) in pairwise(path)):
        return "it jumps between cells that are not neighbours"
    return len(set(path)) == len(path) or "it visits a cell twice"


def check_right_down(path: Path, grid: Grid, start: list[int], goal: list[int]) -> bool | str:
    if (result := check(path, grid, start, goal)) is not True:
        return result
    return all(a < b for a, b in pairwise(path)) or "it moves left or up"


def candidates(grid: Grid, start: list[int], goal: list[int]) -> Iterator[Path]:
    """Every walk from the start that keeps to open cells and repeats none."""
    walks: list[Path] = [((start[0], start[1]),)]
    free = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    while walks:
        yield (walk := walks.pop())
        r, c = walk[-1]
        onward = {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & free
        walks += [(*walk, cell) for cell in onward.difference(walk)]


def generate(rng: Random, size: int, walls: float = 0.3) -> Instance:
    """Random walls, but for one way through."""
    grid = [[int(rng.random() < walls) for _ in range(size)] for _ in range(size)]
    r = c = 0
    for down in rng.sample([0, 1] * (size - 1), max(0, 2 * size - 2)):
        r, c = r + down, c + 1 - down
        grid[r][c] = grid[0][0] = 0
    return validate(grid if size != 1 else [[0]])


def scattered(rng: Random, size: int) -> Instance:
    """Any shape, with walls anywhere: on the start and the goal too."""
    height, width = rng.sample([size, rng.randint(1, size)], 2)
    return validate([[int(rng.random() < 0.2) for _ in range(width)] for _ in range(height)])


def any_ends(rng: Random, size: int) -> Instance:
    grid = generate(rng, size)["grid"]
    free = [[r, c] for r, c in product(range(size), repeat=2) if not grid[r][c]]
    return validate(grid, rng.choice(free), rng.choice(free))


def winding(rng: Random, size: int) -> Instance:
    """Corridors that double back, with up to two short cuts that make loops."""
    grid = [[r % 2] * size for r in range(size)]
    for r in range(1, size, 2):
        grid[r][-1 if r % 4 == 1 or r == size - 1 else 0] = 0
    for _ in range(rng.randint(0, 2)):
        grid[rng.randrange(size)][rng.randrange(size)] = 0
    return validate(rng.choice([grid, list(zip(*grid, strict=True))]))


def tiny() -> Iterator[Instance]:
    for height, width in sorted(product((1, 2, 3), repeat=2), key=sum):
        for grid in product(product((0, 1), repeat=width), repeat=height):
            if height * width < 6 or grid[0][0] == grid[-1][-1] == 0:
                yield validate(grid)


def smaller(grid: Grid, start: list[int], goal: list[int]) -> Iterator[Instance]:
    height, width = len(grid), len(grid[0])

    def without(row: int, column: int) -> Instance:
        """A line past the edge stands for none. An end on a dropped line moves to the next."""
        rest = [dropped(line, column) for line in dropped(grid, row)]
        ends = [
            [min(r - (r > row), len(rest) - 1), min(c - (c > column), len(rest[0]) - 1)]
            for r, c in (start, goal)
        ]
        return validate(rest, *ends)

    rows, columns = range(height if height > 1 else 0), range(width if width > 1 else 0)
    yield from (without(row, column) for row, column in product(rows, columns))
    yield from (without(row, width) for row in rows)
    yield from (without(height, column) for column in columns)
    for r, c in product(range(height), range(width)):
        if not grid[r][c] and [r, c] not in (start, goal):
            walled = [line.copy() for line in grid]
            walled[r][c] = 1
            yield validate(walled, start, goal)


def draw(case: Case, path: Path) -> str:
    arrows = {(0, 1): ">", (1, 0): "v", (0, -1): "<", (-1, 0): "^"}
    marks = {(r, c): arrows[s - r, d - c] for (r, c), (s, d) in pairwise(path)}
    marks |= {path[0]: "S", path[-1]: "G"}
    return "\n".join(
        " ".join(marks.get((r, c), ".#"[wall]) for c, wall in enumerate(row))
        for r, row in enumerate(case.instance["grid"])
    )


problem = Problem(
    name="maze",
    summary="the paths through a grid that visit no cell twice",
    validate=validate,
    check=check,
    candidates=candidates,
    generate=generate,
    layers={"scattered": scattered, "any ends": any_ends, "winding": winding},
    tiny=tiny,
    smaller=smaller,
    size=lambda grid, start, goal: max(len(grid), len(grid[0])),
    sizes=(3, 4, 5),
    largest=isqrt(limits.CELLS),
    edges={
        "smallest": lambda grid, start, goal: start == goal or min(len(grid), len(grid[0])) < 2,
        "blocked-ends": lambda grid, start, goal: any(grid[r][c] for r, c in (start, goal)),
        "oblong": lambda grid, start, goal: len(grid) != len(grid[0]),
    },
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=draw,
    variants={
        "shortest": {
            "summary": "the paths of fewest moves",
            "objective": lambda path, grid, start, goal: len(path) - 1,
        },
        "right-down": {"summary": "moves go only right or down", "check": check_right_down},
    },
)
