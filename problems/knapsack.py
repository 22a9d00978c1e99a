"""Choose the items of most value that fit in a bag (0/1 knapsack)."""

from collections.abc import Iterator
from itertools import product
from random import Random
from types import SimpleNamespace

from . import dialects, limits
from .dialects import Dialect, Parameter
from .errors import InputError
from .fields import amounts, integer
from .formats import knapsack as files
from .parts import (
    ORDINARY,
    dropped,
    is_subset,
    lesser,
    number_edges,
    number_layers,
    ranks,
    subsets,
    with_one_lesser,
)
from .problem import Case, Instance, Problem

Items = tuple[int, ...]


def validate(weights: object, values: object, capacity: object) -> Instance:
    weights, values = amounts("weights", weights), amounts("values", values)
    if len(weights) != len(values):
        raise InputError(f"there are {len(weights)} weights but {len(values)} values")
    return bag(weights, values, integer("capacity", capacity, high=limits.TOTAL))


def bag(weights: object, values: object, capacity: int) -> Instance:
    return {"weights": weights, "values": values, "capacity": capacity}


def check(items: Items, weights: list[int], values: list[int], capacity: int) -> bool | str:
    if not is_subset(items, len(weights)):
        return "it names an item twice, or one that does not exist"
    weight = sum(weights[item] for item in items)
    return weight <= capacity or "it weighs more than the capacity"


def check_exact(items: Items, weights: list[int], values: list[int], capacity: int) -> bool | str:
    if (result := check(items, weights, values, capacity)) is not True:
        return result
    return sum(weights[item] for item in items) == capacity or "it does not fill the bag"


def value(items: Items, weights: list[int], values: list[int], capacity: int) -> int:
    return sum(values[item] for item in items)


def generate(rng: Random, size: int, numbers: range = ORDINARY) -> Instance:
    weights = [rng.choice(numbers) for _ in range(size)]
    values = [rng.choice(numbers) for _ in range(size)]
    return bag(weights, values, round(sum(weights) * rng.uniform(0.2, 0.8)))


def boundary(rng: Random, size: int) -> Instance:
    """A capacity that some subset fills exactly, or misses by one."""
    instance = generate(rng, size, range(1, rng.choice([10, 100, 1000])))
    fill = sum(weight for weight in instance["weights"] if rng.random() < 0.5)
    return instance | {"capacity": max(0, fill - rng.choice([0, 0, 1]))}


def correlated(rng: Random, size: int) -> Instance:
    """Densities so close that bounds are nearly tight."""
    instance = generate(rng, size, range(1, 30))
    extra = rng.choice([0, 1, 10])
    return instance | {"values": [weight + extra for weight in instance["weights"]]}


def tiny() -> Iterator[Instance]:
    for n in range(4):
        for weights, values in product(product((1, 2), repeat=n), repeat=2):
            for capacity in range(sum(weights) + 1):
                yield bag(list(weights), list(values), capacity)


def smaller(weights: list[int], values: list[int], capacity: int) -> Iterator[Instance]:
    for item, weight in enumerate(weights):
        for room in {capacity, max(0, capacity - weight)}:
            yield bag(dropped(weights, item), dropped(values, item), room)
    if capacity > 1:
        yield bag([(weight + 1) // 2 for weight in weights], values, (capacity + 1) // 2)
    for less in ranks(values), [(value + 1) // 2 for value in values]:
        if less != values:
            yield bag(weights, less, capacity)
    yield from (bag(weights, values, less) for less in lesser(capacity))
    for less in with_one_lesser(weights):
        for room in {capacity, max(0, capacity - sum(weights) + sum(less))}:
            yield bag(less, values, room)
    yield from (bag(weights, less, capacity) for less in with_one_lesser(values))


def draw(case: Case, items: Items) -> str:
    weights, values, capacity = case.instance.values()
    rows = [("item", "weight", "value")]
    rows += [(case.label(i), case.number(weights[i]), case.number(values[i])) for i in items]
    weight, worth = sum(weights[i] for i in items), sum(values[i] for i in items)
    rows.append(("total", f"{case.number(weight)} of {case.number(capacity)}", case.number(worth)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)


def size(weights: list[int], **rest: object) -> int:
    return len(weights)


def as_dicts(weights: list[int], values: list[int], capacity: int) -> list[dict[str, int]]:
    return [{"weight": w, "value": v} for w, v in zip(weights, values, strict=True)]


dialect = Dialect(
    shapes=[
        *dialects.subsets("items", size),
        dialects.themselves(
            "(weight, value) pairs", lambda weights, values, **_: zip(weights, values, strict=True)
        ),
        dialects.themselves(
            "(value, weight) pairs", lambda weights, values, **_: zip(values, weights, strict=True)
        ),
    ],
    parameters=[
        Parameter("weights weight wt wts w ws sizes", ["weights"]),
        Parameter("values value val vals v vs p profits profit prices", ["values"]),
        Parameter("capacity cap c W limit max_weight", ["capacity"]),
        Parameter("n num_items", forms={"the number of items": size}),
        Parameter(
            "items",
            ["weights", "values"],
            {
                "(weight, value) pairs": lambda **i: [*zip(i["weights"], i["values"], strict=True)],
                "(value, weight) pairs": lambda **i: [*zip(i["values"], i["weights"], strict=True)],
                "dicts with a weight and a value": as_dicts,
                "objects with a weight and a value": lambda **i: [
                    SimpleNamespace(**item) for item in as_dicts(**i)
                ],
            },
        ),
    ],
)

problem = Problem(
    name="knapsack",
    summary="the items of most value that fit in a bag",
    validate=validate,
    check=check,
    objective=value,
    maximise=True,
    candidates=lambda weights, values, capacity: subsets(len(weights)),
    generate=generate,
    layers={**number_layers(generate), "boundary": boundary, "correlated": correlated},
    tiny=tiny,
    smaller=smaller,
    size=size,
    sizes=(6, 10, 14),
    largest=limits.ITEMS,
    edges={
        "smallest": lambda weights, **rest: len(weights) < 2,
        **number_edges(lambda weights, values, capacity: [*weights, *values, min(capacity, 1)]),
    },
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=draw,
    variants={"exact": {"summary": "the items must fill the bag exactly", "check": check_exact}},
)
