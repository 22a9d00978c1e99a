"""Works out a reading from a solver's outputs on some ordinary instances.

Agreement with the reference chooses among readings, but only among those that leave nothing out:
a reading that ignored a wrong part of the answer would hide the fault.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ..problems.answer import Claim
from ..problems.errors import InputError
from ..problems.problem import Problem
from ..verdicts import COVERS
from .outputs import NEGATION, Output, Said, Sample, Unreadable
from .reading import Reading, improving, matches
from .sources import (
    Printed,
    PrintedNumber,
    Returned,
    is_nothing,
    is_number,
    printed_places,
    returned_places,
    segments,
)
from .statements import Statement, statements_in

EFFORT_WORDS = re.compile(r"nodes (visited|explored)|^nodes$|calls|time|leaves|pruned|evaluat")
MOVE_WORDS = re.compile(r"\b(move|cell|row)\b")
ECHO_WORDS = re.compile(r"weights|values|distances|matrix|given|edges|nets|capacity")
SOLUTION_WORDS = re.compile(
    r"^$|#|solution|item|taken|selected|chosen|path|tour|route|clique|order"
)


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

    # Where one part of the answer is a list, no number beside it stands for the solution.
    parts = [place for place in structured if place.part is not None]
    places = structured if parts and not moves else returned
    places = [place for place in places if not EFFORT_WORDS.search(place.words(samples))]
    texts = [place for place in printed if not (structured or EFFORT_WORDS.search(place.label))]
    labelled = [place for place in texts if moves and MOVE_WORDS.search(place.label)]
    if moves and texts == printed != []:  # A row and a column may each have a label.
        texts = [*(labelled or texts), replace(printed[0], label="*")]
    listing = best_listings(problem, samples, places, texts)
    numbered = [with_statements(problem, samples, each, returned, printed) for each in listing]
    most = max((len(reading.statements) for reading in numbered), default=0)
    readings = [reading for reading in numbered if len(reading.statements) == most]
    # A move is a number, so it shows only by its label, or in there being two.
    lists = structured or (
        most or labelled if moves else prints_lists(problem, samples, listing, printed)
    )
    if not lists or claim in ("value", "count", "exists"):
        bare = with_statements(problem, samples, Reading("value"), returned, printed)
        readings += [bare] * bool(bare.statements)
        readings += [Reading("exists", places[0]) for places in (returned, printed) if places]
        if any(is_number(output.returned) for output in outputs) and not lists:
            readings = [r for r in readings if r is bare or r.place == Returned()]
    if claim:
        readings = [as_claim(r, claim) for r in readings if can_claim(r, claim)]

    scored = [
        (score(problem, samples, r := familiarised(problem, samples, x)), r) for x in readings
    ]
    best = max((points for points, _ in scored), default=(0, 0))
    tied = [reading for points, reading in scored if points == best and points[1]]
    tied.sort(key=lambda reading: (reading.shape is None, not reading.statements))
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

    # Where lists are printed, a lone number is not a short solution, valid though it may be.
    if any(3 * sum(map(bool, long_runs(samples, place))) >= len(samples) for place in printed):
        readings = [r for r in readings if not is_lone(problem, samples, r)]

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


def is_lone(problem: Problem, samples: Sequence[Sample], reading: Reading) -> bool:
    place, shape = reading.place, problem.dialect.shapes[reading.shape or 0]
    if not isinstance(place, Printed) or shape.scan:
        return False
    return all(len(row) < 2 for sample in samples for row in place.rows(sample.output))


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


def long_runs(samples: Sequence[Sample], place: Printed) -> Iterator[int]:
    """For each sample, how many lists it prints in this place, other than lists of the instance."""
    for instance, output, _ in samples:
        runs = place.runs(output)
        if re.search(r"(item|object|crate|vertex) nr$", place.label):  # A line for each member.
            everything = [len(field) for field in instance.values() if isinstance(field, list)]
            yield len(runs) > 1 and len(runs) not in everything
        else:
            yield sum(
                len(r.numbers) > 2 and str([*r.numbers])[1:-1] not in str(instance) for r in runs
            )


def prints_lists(
    problem: Problem, samples: Sequence[Sample], listing: list[Reading], printed: list[Printed]
) -> bool:
    """Whether the text holds solutions, right or wrong, so that a number is not all of it."""
    for reading in listing:
        if isinstance(reading.place, Returned) or is_lone(problem, samples, reading):
            continue
        lengths = {len(s) for _, said in said_by(problem, samples, reading) for s in said.solutions}
        _, valid, some = validity(problem, samples, reading)
        is_drawn = problem.dialect.shapes[reading.shape or 0].scan is not None
        if max(lengths, default=0) > 1 and 2 * (some if is_drawn else valid) > len(samples):
            return True
    returns_number = any(is_number(sample.output.returned) for sample in samples)
    for place in (each for each in printed if listing and not ECHO_WORDS.search(each.label)):
        runs = list(long_runs(samples, place))
        # Beside a returned number, text is more often a trace than an answer.
        as_many = all(n in (0, 1, s.truth.count) for n, s in zip(runs, samples, strict=True))
        is_answer = as_many and SOLUTION_WORDS.search(place.label)
        if 3 * sum(map(bool, runs)) >= len(samples) and (is_answer or not returns_number):
            return True
    return False


def with_statements(
    problem: Problem,
    samples: Sequence[Sample],
    base: Reading,
    returned: list[Returned],
    printed: list[Printed],
) -> Reading:
    """The reading, with every number beside its solutions that states a value or a count."""
    place = base.place
    beside = [
        r
        for r in returned
        if r != place and not (isinstance(place, Returned) and not r.part and r.part != 0)
    ]
    beside = [] if isinstance(place, Returned) and place.part is None else beside
    sources: list[Returned | PrintedNumber] = [r for r in beside if holds(r, samples, int, float)]
    if isinstance(place, Printed):
        ends = (False, place.head), (True, place.tail)
        sources += [PrintedNumber(place, last) for last, set_aside in ends if set_aside]
    for lines in printed if not isinstance(place, Returned) else ():
        if not (isinstance(place, Printed) and place.label in (lines.label, "*")):
            last = PrintedNumber(lines, last=True)
            sources += [last] if last.is_single(samples) else [PrintedNumber(lines, False), last]

    lengths = {
        id(sample): len(solution)
        for sample, said in (said_by(problem, samples, base) if place else ())
        for solution in said.solutions[:1]
        if isinstance(solution, tuple)
    }
    statements = statements_in(problem, samples, sources, lengths if place else None)
    if isinstance(place, Returned):
        statements += tuple(
            Statement(r, "exists")
            for r in beside
            if holds(r, samples, bool) and r.part in (0, 1, "found")
        )
    counts = any(statement.role == "count" for statement in statements)
    return replace(
        base, statements=statements, claim="count" if counts and not base.several else base.claim
    )


def familiarised(problem: Problem, samples: Sequence[Sample], reading: Reading) -> Reading:
    if not (lines := reading.lines):
        return reading
    answered = [
        s for s, said in said_by(problem, samples, reading) if said.exists or said.value is not None
    ]
    labels = {segment.label for s in answered for segment in segments(lines.text(s.output))}
    return replace(reading, familiar=frozenset(labels))


def can_claim(reading: Reading, claim: Claim) -> bool:
    if reading.shape is None:
        stated = {statement.role for statement in reading.statements}
        return claim in (*stated, "exists")
    return (
        claim in COVERS[reading.claim]
        or claim == "all"
        or (claim == "count" and isinstance(reading.place, Printed))
    )


def as_claim(reading: Reading, claim: Claim) -> Reading:
    """A list may be asked for less than it shows, and one line of text may be a list of one."""
    several = reading.several or (claim in ("all", "count") and isinstance(reading.place, Printed))
    keeps = reading.shape is not None and claim == "value" and not reading.statements
    return replace(reading, claim="one" if keeps else claim, several=several)
