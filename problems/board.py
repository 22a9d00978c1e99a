"""Order circuit boards in slots so that the fewest nets pass over any gap (board permutation)."""

from collections.abc import Iterator
from itertools import combinations, permutations
from random import Random

from . import dialects, limits
from .dialects import Dialect, Parameter
from .fields import integer, integers, sequence
from .formats import board as files
from .parts import dropped, is_permutation, subsets
from .problem import Case, Instance, Problem

Order = tuple[int, ...]
Nets = list[list[int]]


def validate(n: object, nets: object) -> Instance:
    n = integer("n", n, 1, limits.BOARDS)
    lists = [
        integers("a net", net, limits.BOARDS, high=n - 1)
        for net in sequence("nets", nets, limits.NETS)
    ]
    return {"n": n, "nets": [sorted(set(net)) for net in lists]}


def check(order: Order, n: int, nets: Nets) -> bool | str:
    return is_permutation(order, n) or "it does not put each board in one slot"


def spans(order: Order, nets: Nets) -> list[range]:
    """For each net, the gaps that it passes over. Gap g lies after slot g."""
    slots = [[order.index(board) for board in net] for net in nets]
    return [range(min(net, default=0), max(net, default=0)) for net in slots]


def density(order: Order, n: int, nets: Nets) -> int:
    wires = spans(order, nets)
    return max(sum(gap in wire for wire in wires) for gap in range(n))


def longest_net(order: Order, n: int, nets: Nets) -> int:
    return max(map(len, spans(order, nets)), default=0)


def generate(rng: Random, size: int, count: int = 0, least: int = 2, most: int = 3) -> Instance:
    sizes = [min(size, rng.randint(least, most)) for _ in range(count or size)]
    return {"n": size, "nets": [sorted(rng.sample(range(size), k)) for k in sizes]}


def tiny() -> Iterator[Instance]:
    for n in range(1, 5):
        nets = [list(net) for net in subsets(n) if len(net) > 1]
        for count in range(4 if n < 4 else 3):
            yield from ({"n": n, "nets": list(chosen)} for chosen in combinations(nets, count))


def smaller(n: int, nets: Nets) -> Iterator[Instance]:
    for gone in reversed(range(n if n > 1 else 0)):
        yield {"n": n - 1, "nets": [[b - (b > gone) for b in net if b != gone] for net in nets]}
    yield from ({"n": n, "nets": dropped(nets, index)} for index in range(len(nets)))
    for index, net in enumerate(nets):
        for place in range(len(net)):
            yield {"n": n, "nets": [*nets[:index], dropped(net, place), *nets[index + 1 :]]}


def draw(case: Case, order: Order) -> str:
    """A column for each board and a line for each net."""
    nets = case.instance["nets"]
    width = 2 + max(len(case.label(board)) for board in order)
    lines = ["".join(case.label(board).ljust(width) for board in order)]
    for net, wire in zip(nets, spans(order, nets), strict=True):
        fills = ["-" if slot in wire else " " for slot in range(len(order))]
        cells = zip(order, fills, strict=True)
        lines.append("".join(("o" if b in net else fill).ljust(width, fill) for b, fill in cells))
    return "\n".join(line.rstrip() for line in lines)


dialect = Dialect(
    shapes=dialects.sequences("the board in each slot", lambda n, nets: n),
    parameters=[
        Parameter("m num_nets", forms={"the number of nets": lambda n, nets: len(nets)}),
        Parameter(
            "b matrix board boards",
            ["n", "nets"],
            {
                "a 0/1 row for each board": lambda n, nets: [
                    [int(b in x) for x in nets] for b in range(n)
                ]
            },
        ),
    ],
)

problem = Problem(
    name="board",
    summary="the order of circuit boards with the fewest nets over any gap",
    validate=validate,
    check=check,
    objective=density,
    symmetries=lambda order, n, nets: [order, order[::-1]],
    candidates=lambda n, nets: permutations(range(n)),
    generate=generate,
    layers={
        "few nets": lambda rng, size: generate(rng, size, count=rng.randint(1, 3)),
        "many nets": lambda rng, size: generate(rng, size, count=2 * size, most=2),
        "any nets": lambda rng, size: generate(rng, size, least=1, most=size),
    },
    tiny=tiny,
    smaller=smaller,
    size=lambda n, nets: n,
    sizes=(4, 6, 7),
    largest=limits.BOARDS,
    edges={
        "smallest": lambda n, nets: n < 2 or not nets,
        "idle-nets": lambda n, nets: any(len(net) < 2 for net in nets),
    },
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=draw,
    variants={"longest-net": {"summary": "the shortest longest net", "objective": longest_net}},
)
