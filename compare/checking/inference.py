"""Works out a reading from a solver's outputs on some ordinary instances.

Agreement with the reference chooses among readings, but only among those that leave nothing out:
a reading that ignored a wrong part of the answer would hide the fault.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from ..problems.answer import Claim
from ..problems.errors import InputError
from ..problems.problem import Instance, Problem
from ..verdicts import COVERS
from .outputs import NEGATION, Output
from .reading import Reading, Said, improving, matches
from .sources import (
    Printed,
    PrintedNumber,
    Returned,
    Unreadable,
    is_nothing,
    is_number,
    printed_places,
    returned_places,
    segments,
)

VALUE_WORDS = re.compile(r"^$|best|value|cost|length|profit|optim|max|min|density|score|load|size")
ECHO_WORDS = re.compile(r"weights|values|distances|matrix|given|edges|nets|capacity")


class Sample(NamedTuple):
    instance: Instance
    output: Output
    truth: Said


@dataclass(frozen=True)
class Inference:
    readings: Sequence[Reading]
    """The best one, then the others that did as well."""
    agreed: int


def infer(problem: Problem, samples: Sequence[Sample], claim: Claim | None) -> Inference:
    samples = [sample for sample in samples if not sample.output.failure]
    if not samples:
        return Inference([], 0)
    outputs = [sample.output for sample in samples]
    returned, printed = list(returned_places(outputs)), printed_places(outputs)
    structured = [place for place in returned if holds(place, samples, list, dict)]
    moves = isinstance(next((s for x in samples for s in x.truth.solutions), None), int)

    listing = best_listings(problem, samples, returned, [] if structured else printed)
    readings = [
        r for base in listing for r in with_numbers(problem, samples, base, returned, printed)
    ]
    if moves:  # A move is one number, so it shows only in there being two.
        lists = bool(structured) or any(reading.number for reading in readings)
    else:
        lists = bool(structured) or prints_lists(problem, samples, listing, printed)
    if not lists or claim in ("value", "count", "exists"):
        bare = Reading("value")
        readings += with_numbers(problem, samples, bare, returned, printed)
        readings += [Reading("exists", places[0]) for places in (returned, printed) if places]
        if any(is_number(output.returned) for output in outputs):  # It outranks stray text.
            readings = [r for r in readings if Returned() in (r.place, r.number)]
    if claim:
        readings = [as_claim(r, claim) for r in readings if can_claim(r, claim)]

    scored = [
        (score(problem, samples, r := familiarised(problem, samples, x)), r) for x in readings
    ]
    best = max((points for points, _ in scored), default=(0, 0))
    tied = [reading for points, reading in scored if points == best and points[1]]
    tied.sort(key=lambda reading: (reading.shape is None, not reading.number))
    if moves and not claim and len({(r.shape is None) for r in tied}) > 1:
        raise InputError("its number could be a move or a value: pass --claim one or --claim value")
    return Inference(tied or denials(outputs, claim), best[0])


def denials(outputs: Sequence[Output], claim: Claim | None) -> list[Reading]:
    """The reading of a solver that always says, in so many words, that there is no solution."""
    if all(
        o.returned is not None and (is_nothing(o.returned) or o.returned in (-1, []))
        for o in outputs
    ):
        return [Reading(claim or "all", Returned(), 0, several=True)]
    if all(NEGATION.search(output.printed) and len(output.printed) < 80 for output in outputs):
        return [Reading(claim or "all", Printed(), 0, several=True)]
    return []


def holds(place: Returned, samples: Sequence[Sample], *kinds: type) -> bool:
    """Whether the place ever holds something of these types that is not empty."""
    for sample in samples:
        try:
            value = place.get(sample.output)
        except Unreadable:
            continue
        if type(value) in kinds and value not in ([], -1):
            return True
    return False


def said_by(
    problem: Problem, samples: Sequence[Sample], reading: Reading
) -> Iterator[tuple[Sample, Said]]:
    for sample in samples:
        try:
            yield sample, reading.read(problem, sample.instance, sample.output)
        except Unreadable:
            continue


def score(problem: Problem, samples: Sequence[Sample], reading: Reading) -> tuple[int, int]:
    """How many outputs agree with the reference, and how many say something that can be read."""
    agreed = readable = 0
    for sample, said in said_by(problem, samples, reading):
        agreed += matches(problem, sample.instance, reading.claim, said, sample.truth)
        readable += (
            said.exists is not False
            or isinstance(reading.place, Returned)
            or reading.claim == "exists"
        )
    return agreed, readable


def validity(problem: Problem, samples: Sequence[Sample], reading: Reading) -> tuple[int, int, int]:
    """How many outputs hold only right solutions, only valid ones, and any at all."""
    right = valid = some = 0
    for sample, said in said_by(problem, samples, reading):
        if said.solutions:
            some += 1
            valid += not any(problem.fault(sample.instance, s) for s in said.solutions[:8])
            right += said.solutions[-1] in sample.truth.solutions
    return right + valid, valid, some


def best_listings(
    problem: Problem, samples: Sequence[Sample], returned: list[Returned], printed: list[Printed]
) -> list[Reading]:
    """The readings of solutions alone that find most valid ones."""
    shapes = list(enumerate(problem.dialect.shapes))
    readings = [
        Reading("all" if several else "one", place, shape, several)
        for place, (shape, _), several in product(returned, shapes, [True, False])
    ]
    trims = [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1)]
    for place, (head, tail), (shape, form) in product(printed, trims, shapes):
        trimmed = replace(place, head=head, tail=tail)
        layouts = [trimmed, replace(trimmed, numbered=True), replace(trimmed, joined=True)]
        if not (form.scan and place.label) and not ECHO_WORDS.search(place.label):
            readings += [
                Reading("all", each, shape, True) for each in layouts[: 1 if form.scan else 3]
            ]

    # A first look at a few outputs spares most readings the whole test.
    rich = sorted(samples, key=lambda sample: -len(str(sample.truth.solutions[:1])))
    for some, keep in (rich[:: max(1, len(rich) // 4)], 40), (samples, 8):
        ranked = [(validity(problem, some, reading), reading) for reading in readings]
        ranked.sort(key=lambda pair: pair[0], reverse=True)
        best = ranked[0][0] if ranked else (0, 0, 0)
        readings = [
            r
            for points, r in ranked[:keep]
            if points[0] >= 0.8 * best[0] and (points[2] or some is not samples)
        ]
    return [each for reading in readings for each in with_claims(problem, samples, reading)]


def with_claims(problem: Problem, samples: Sequence[Sample], reading: Reading) -> Iterator[Reading]:
    """Text does not show by its type whether it is meant to hold all solutions or one."""
    lists = [(sample, said.solutions) for sample, said in said_by(problem, samples, reading)]
    streamed = isinstance(reading.place, Printed) or samples[0].output.yielded
    if not (streamed and reading.several):
        yield reading
        return
    longer = [(sample.instance, found) for sample, found in lists if len(found) > 1]
    if longer and all(improving(problem, *pair) for pair in longer) and problem.objective:
        ends = [{problem.objective(found[end], **i) for end in (0, -1)} for i, found in longer]
        if any(len(values) > 1 for values in ends):
            yield replace(reading, claim="one")
            return
    if isinstance(reading.place, Returned):
        yield reading
    elif isinstance(reading.place, Printed):
        yield from (reading, replace(reading, place=replace(reading.place, blanks=True)))
        if not longer:
            yield replace(reading, claim="one", several=False)


def prints_lists(
    problem: Problem, samples: Sequence[Sample], listing: list[Reading], printed: list[Printed]
) -> bool:
    """Whether the text holds solutions, right or wrong, so that a number is not all of it."""
    for reading in listing:
        lengths = {len(s) for _, said in said_by(problem, samples, reading) for s in said.solutions}
        if (
            max(lengths, default=0) > 1
            and validity(problem, samples, reading)[1] > len(samples) / 2
        ):
            return True
    if not listing or any(is_number(sample.output.returned) for sample in samples):
        return False
    runs = [
        [*segment.numbers]
        for place, sample in product(printed, samples)
        for segment in place.runs(sample.output)
        if len(segment.numbers) > 2
        and not ECHO_WORDS.search(place.label)
        and str([*segment.numbers])[1:-1] not in str(sample.instance)
    ]
    return len(runs) >= len(samples) / 3


def with_numbers(
    problem: Problem,
    samples: Sequence[Sample],
    base: Reading,
    returned: list[Returned],
    printed: list[Printed],
) -> list[Reading]:
    """The reading with each number in the output that might be the value or the count."""
    place = base.place
    numbers: list[Returned | PrintedNumber] = [
        each
        for each in returned
        if each != place
        and holds(each, samples, int, float)
        and not (isinstance(place, Returned) and place.part is None)
    ]
    for lines, last in product([] if isinstance(place, Returned) else printed, [False, True]):
        own = isinstance(place, Printed) and lines.label == place.label
        if not own or (isinstance(place, Printed) and (place.tail if last else place.head)):
            numbers.append(PrintedNumber(lines, last))

    roles = [(False, score) for score in ["", *problem.dialect.scores]] if problem.objective else []
    likely, forced = [], []
    for number, (is_count, name) in product(numbers, [*roles, (True, "")]):
        bare = Reading("count" if is_count else "value", None, None, False, number, is_count, name)
        claim = bare.claim if not place or (is_count and not base.several) else base.claim
        reading = replace(base, claim=claim, number=number, is_count=is_count, score=name)
        telling = [s for s in samples if not place or not is_count or s.truth.count != 1]
        if score(problem, telling, bare)[0] > 0.4 * len(telling) or not place:
            likely.append(reading)
        elif not is_count and not name:
            named = isinstance(number, Returned) or VALUE_WORDS.search(number.lines.label)
            forced += [reading] * bool(named)
    # A number beside a solution is the value, right or wrong, unless it proves to be the count.
    values = [reading for reading in likely if not reading.is_count]
    return (values if place and values else likely) or forced or ([base] if place else [])


def familiarised(problem: Problem, samples: Sequence[Sample], reading: Reading) -> Reading:
    lines = reading.number.lines if isinstance(reading.number, PrintedNumber) else reading.place
    if not isinstance(lines, Printed):
        return reading
    answered = [
        s for s, said in said_by(problem, samples, reading) if said.exists or said.value is not None
    ]
    labels = {segment.label for s in answered for segment in segments(lines.text(s.output))}
    return replace(reading, familiar=frozenset(labels))


def can_claim(reading: Reading, claim: Claim) -> bool:
    if reading.shape is None:
        return claim == reading.claim or (claim == "exists" and reading.claim != "exists")
    return (
        claim in COVERS[reading.claim]
        or claim == "all"
        or (claim == "count" and isinstance(reading.place, Printed))
    )


def as_claim(reading: Reading, claim: Claim) -> Reading:
    """A list may be asked for less than it shows, and one line of text may be a list of one."""
    several = reading.several or (claim in ("all", "count") and isinstance(reading.place, Printed))
    keeps = reading.shape is not None and claim == "value" and not reading.number
    return replace(reading, claim="one" if keeps else claim, several=several)
