"""A reading says how a solver's output is to be understood. One reading serves a whole run."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..problems.answer import Claim
from ..problems.problem import DISTINCT, Instance, Problem, Solution
from .outputs import NEGATION, Misstatement, Output, Said, Unreadable
from .sources import Printed, Returned, is_nothing, segments
from .statements import Absent, Role, Statement

AFFIRMATION = re.compile(r"(?i)\b(yes|true|possible|feasible|solvable|found|exists|reachable)\b")

STAND_INS = {999_999_999, 10**9, 10**9 + 7, 0x3F3F3F3F, 2**31 - 1, -(2**31)}
"""With anything past 10**17, these stand for infinity where there is no solution."""


@dataclass(frozen=True)
class Reading:
    claim: Claim
    place: Returned | Printed | None = None
    """Where the solutions are, or the yes or no."""
    shape: int | None = None
    """The index of their shape in the problem's dialect."""
    several: bool = False
    """Whether the place holds a list of solutions. If so, and the claim is `one`, they get better
    and better, and the last one counts."""
    statements: tuple[Statement, ...] = ()
    familiar: frozenset[str] = frozenset()
    """The labels of prompts and footers, which are seen beside solutions too."""

    def read(self, problem: Problem, instance: Instance, output: Output) -> Said:
        stated = self.read_statements(problem, instance, output)
        said = Said(value=stated.get("value"))
        if "count" in stated:
            said.count = stated["count"] or 0
            said.exists = said.count > 0
        if any(stated.get(role, 1) is None for role in ("value", "exists")):
            said.exists, said.value = False, None
        elif self.shape is not None:
            said.solutions = self.read_solutions(problem, instance, output, said)
            said.exists = bool(said.solutions)
            if not said.exists and "exists" in stated:
                raise Misstatement("it says that there is a solution, and gives none")
            if not said.exists and not problem.dialect.signed:
                said.value = None
            if self.several and said.count is None and self.claim in ("all", "count"):
                said.count = len(said.solutions)
        elif self.place:
            said.exists = self.read_yes_or_no(output)
        elif not stated and (lines := self.lines):
            self.expect_refusal(lines, output)
            said.exists, said.count = False, 0 if self.claim == "count" else None
        if self.claim == "exists":
            said.exists = said.value is not None if said.exists is None else said.exists
            said.value = said.count = None
        return said

    @property
    def lines(self) -> Printed | None:
        """The text that it reads, if it reads any."""
        sources = [getattr(statement.source, "lines", None) for statement in self.statements]
        return next((each for each in [self.place, *sources] if isinstance(each, Printed)), None)

    def read_statements(
        self, problem: Problem, instance: Instance, output: Output
    ) -> dict[Role, int | None]:
        stated: dict[Role, int | None] = {}
        for statement in self.statements:
            with suppress(Absent):
                number = statement.read(problem, instance, output)
                first = stated.setdefault(statement.role, number)
                if number != first and None not in (number, first):
                    raise Misstatement(f"it gives the {statement.role} as {first} and as {number}")
        return stated

    def read_solutions(
        self, problem: Problem, instance: Instance, output: Output, said: Said
    ) -> list[Solution]:
        assert self.place and self.shape is not None
        shape = problem.dialect.shapes[self.shape]
        if isinstance(self.place, Returned):
            value = self.place.get(output)
            nothing = is_nothing(value) or value in (-1, [-1], [-1, -1], [None, None])
            raws = [] if nothing else value if self.several else [value]
            if not isinstance(raws, list):
                raise Unreadable
        else:
            raws = (
                shape.scan(self.place.rest(output), **instance)
                if shape.scan
                else self.place.rows(output)
            )
            raws = [] if raws == [[-1]] else raws
            if not raws and said.count != 0 and not self.expect_refusal(self.place, output):
                raws = (
                    [[]]
                    if said.count is not None or said.value is not None or not self.several
                    else []
                )
            if len(raws) > 1 and not self.several:
                raise Unreadable
        try:
            solutions = [shape.decode(raw, **instance) for raw in raws if raw or raw == 0]
        except (TypeError, ValueError, LookupError, AttributeError):
            raise Unreadable from None
        # An empty list is a solution where choosing nothing is one. Elsewhere it says "none".
        if blanks := [raw for raw in raws if not raw and raw != 0]:
            empty = decoded_empty(problem, instance, self.shape, blanks[0])
            if empty is not None or (self.several and isinstance(self.place, Returned)):
                solutions += [() if empty is None else empty] * len(blanks)
        if self.several and self.claim == "one" and improving(problem, instance, solutions):
            return solutions[-1:]
        return solutions

    def expect_refusal(self, place: Printed, output: Output) -> bool:
        """Whether text with no solution says so. Silence does not; strange text is unreadable."""
        found = segments(place.text(output))
        strange = [s for s in found if s.label not in self.familiar and (s.label or s.numbers)]
        if any(NEGATION.search(s.label) or s.numbers == (-1,) for s in strange):
            return True
        if any(
            s.numbers not in ((), (0,)) or not any(x.numbers == (0,) for x in found)
            for s in strange
        ):
            raise Unreadable
        return any(s.numbers == (-1,) for s in found)

    def read_yes_or_no(self, output: Output) -> bool:
        if isinstance(self.place, Returned):
            value: Any = self.place.get(output)
            if value is True or is_nothing(value):
                return value is True
        elif self.place:
            last = self.place.text(output).strip().rpartition("\n")[2].rpartition(":")[2].strip()
            if NEGATION.search(last) or last == "0":
                return False
            if AFFIRMATION.search(last) or last == "1":
                return True
        raise Unreadable

    def describe(self, problem: Problem) -> str:
        parts = []
        if self.place and self.shape is None:
            parts.append(f"yes or no from {self.place}")
        elif self.shape is not None:
            how_many = "all solutions" if self.several else "a solution"
            how_many = (
                "the last of the solutions" if self.several and self.claim == "one" else how_many
            )
            parts.append(
                f"{how_many} from {self.place}, as {problem.dialect.shapes[self.shape].name}"
            )
        parts += map(str, self.statements)
        return f"claim {self.claim}: {'; '.join(parts)}"


def decoded_empty(problem: Problem, instance: Instance, shape: int, raw: Any) -> Solution | None:
    try:
        solution = problem.dialect.shapes[shape].decode(raw, **instance)
    except (TypeError, ValueError, LookupError):
        return None
    return None if problem.fault(instance, solution) else solution


def improving(problem: Problem, instance: Instance, solutions: list[Solution]) -> bool:
    """Whether these are valid, and each is at least as good as the one before."""
    if not problem.objective or any(problem.fault(instance, s) for s in solutions):
        return False
    sign = 1 if problem.maximises(instance) else -1
    return all(
        a <= b for a, b in pairwise(sign * problem.objective(s, **instance) for s in solutions)
    )


def matches(problem: Problem, instance: Instance, claim: Claim, said: Said, truth: Said) -> bool:
    """Whether an answer is plainly the reference's. Any other goes before the judge."""
    infinite = said.value in STAND_INS or abs(said.value or 0) > 10**17
    if infinite and truth.exists is False and truth.value is None:
        said.value, said.exists, said.solutions = None, False, []
    if said.exists not in (None, truth.exists) or said.count not in (None, truth.count):
        return False
    if said.value != truth.value and (said.value is not None or claim == "value"):
        return False
    if claim == "all":
        if problem.variant == DISTINCT and not any(
            problem.fault(instance, s) for s in said.solutions
        ):
            return Counter(problem.canonical(instance, s) for s in said.solutions) == Counter(
                truth.solutions
            )
        return Counter(said.solutions) == Counter(truth.solutions)
    return not any(
        problem.fault(instance, solution)
        or (
            problem.objective
            and claim != "exists"
            and problem.objective(solution, **instance) != truth.value
        )
        for solution in said.solutions
    )
