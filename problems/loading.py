"""Load a ship as heavily as possible. With a second ship, what is left must fit that one."""

from collections.abc import Iterator
from itertools import product
from random import Random

from . import dialects, limits
from .dialects import Dialect, Parameter
from .fields import amounts, integer
from .formats import loading as files
from .parts import (
    ORDINARY,
    dropped,
    is_subset,
    lesser,
    number_edges,
    number_layers,
    subsets,
    with_one_lesser,
)
from .problem import Case, Instance, Problem

Crates = tuple[int, ...]


def validate(weights: object, capacity: object, second_capacity: object = None) -> Instance:
    if second_capacity is not None:
        second_capacity = integer("second_capacity", second_capacity, high=limits.TOTAL)
    capacity = integer("capacity", capacity, high=limits.TOTAL)
    return ships(amounts("weights", weights), capacity, second_capacity)


def ships(weights: object, capacity: int, second: object) -> Instance:
    rest = {} if second is None else {"second_capacity": second}
    return {"weights": weights, "capacity": capacity, **rest}


def load(crates: Crates, weights: list[int], **capacities: int) -> int:
    return sum(weights[crate] for crate in crates)


def check(
    crates: Crates, weights: list[int], capacity: int, second_capacity: int | None = None
) -> bool | str:
    if not is_subset(crates, len(weights)):
        return "it names a crate twice, or one that does not exist"
    first = load(crates, weights)
    if first > capacity:
        return "it weighs more than the capacity"
    if second_capacity is not None and sum(weights) - first > second_capacity:
        return "the rest weighs more than the second ship's capacity"
    return True


def check_exact(crates: Crates, weights: list[int], capacity: int, **second: int) -> bool | str:
    if (result := check(crates, weights, capacity, **second)) is not True:
        return result
    return load(crates, weights) == capacity or "it does not fill the ship"


def generate(rng: Random, size: int, numbers: range = ORDINARY) -> Instance:
    weights = [rng.choice(numbers) for _ in range(size)]
    capacity = round(sum(weights) * rng.uniform(0.2, 0.8))
    second = sum(weights) - capacity + rng.choice(numbers) // 8
    return ships(weights, capacity, rng.choice([None, second]))


def boundary(rng: Random, size: int) -> Instance:
    """Capacities that some split fills exactly, or misses by one."""
    top = rng.choice([10, 100, 1000])
    weights = [rng.randint(1, top) for _ in range(size)]
    fill = sum(weight for weight in weights if rng.random() < 0.5)
    second = max(0, sum(weights) - fill - rng.choice([0, 0, 1]))
    return ships(weights, max(0, fill - rng.choice([0, 0, 1])), rng.choice([None, second]))


def tiny() -> Iterator[Instance]:
    for n in range(4):
        for weights in product((1, 2, 3), repeat=n):
            for capacity in range(sum(weights) + 1):
                for second in None, sum(weights) - capacity:
                    yield ships(list(weights), capacity, second)


def smaller(
    weights: list[int], capacity: int, second_capacity: int | None = None
) -> Iterator[Instance]:
    def lightened(less: list[int]) -> Iterator[Instance]:
        """With the ships as they are, or with either one smaller by the weight taken off."""
        saved = sum(weights) - sum(less)
        yield ships(less, capacity, second_capacity)
        yield ships(less, max(0, capacity - saved), second_capacity)
        if second_capacity:
            yield ships(less, capacity, max(0, second_capacity - saved))

    for crate in range(len(weights)):
        yield from lightened(dropped(weights, crate))
    if capacity > 1:
        halves = [(weight + 1) // 2 for weight in weights]
        yield ships(halves, (capacity + 1) // 2, second_capacity and (second_capacity + 1) // 2)
    yield from (ships(weights, less, second_capacity) for less in lesser(capacity))
    yield from (ships(weights, capacity, less) for less in lesser(second_capacity or 0))
    for less in with_one_lesser(weights):
        yield from lightened(less)


def draw(case: Case, crates: Crates) -> str:
    weights, *capacities = case.instance.values()
    rest = sorted(set(range(len(weights))) - set(crates))
    lines = []
    for ship, (aboard, capacity) in enumerate(zip((crates, rest), capacities, strict=False), 1):
        parts = " + ".join(case.number(weights[crate]) for crate in aboard) or "nothing"
        total = case.number(sum(weights[crate] for crate in aboard))
        lines.append(f"ship {ship}: {parts} = {total} of {case.number(capacity)}")
    return "\n".join(lines)


def size(weights: list[int], **capacities: int) -> int:
    return len(weights)


dialect = Dialect(
    shapes=[
        *dialects.subsets("crates", size),
        dialects.themselves("the weights aboard", lambda weights, **_: zip(weights)),
    ],
    parameters=[
        Parameter("weights weight wt w ws containers", ["weights"]),
        Parameter("capacity cap c c1 cap1 capacity1 W limit", ["capacity"]),
        Parameter("second_capacity second c2 cap2 capacity2", ["second_capacity"]),
        Parameter("n", forms={"the number of crates": size}),
    ],
)

problem = Problem(
    name="loading",
    summary="the heaviest load for a ship; the rest must fit a second ship, if there is one",
    validate=validate,
    check=check,
    objective=load,
    maximise=True,
    candidates=lambda weights, **capacities: subsets(len(weights)),
    generate=generate,
    layers={**number_layers(generate), "boundary": boundary},
    tiny=tiny,
    smaller=smaller,
    size=size,
    sizes=(6, 10, 14),
    largest=limits.ITEMS,
    edges={
        "smallest": lambda weights, **rest: len(weights) < 2,
        **number_edges(lambda weights, **ships: [*weights, min(1, *ships.values())]),
    },
    dialect=dialect,
    read=files.read,
    write=files.write,
    draw=draw,
    variants={"exact": {"summary": "the load must fill the ship exactly", "check": check_exact}},
)
