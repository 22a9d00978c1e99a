"""The report of an unsound cut."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..checking.outputs import Said
from ..display import picture
from ..handwritten.backtracker import INFINITY
from ..problems.answer import Claim
from ..problems.problem import Case, Instance, Problem, Solution
from .recording import Node

CLEAREST = 4


@dataclass(frozen=True)
class Blame:
    """What a rule lost, and where. Without a `choice`, only the final answer shows the fault."""

    rule: str
    """Empty if the switches are sound alone, and go wrong together."""
    instance: Instance
    claim: Claim
    answer_wrong: bool
    message: str = ""
    partial: Sequence[str] = ()
    """The choices made so far."""
    choice: str = ""
    best_known: int | None = None
    lost: Solution | None = None
    lost_value: int | None = None
    lost_optimum: bool = False
    picture: str = ""

    @property
    def clarity(self) -> int:
        """Up to CLEAREST: a cut that lost an optimum, so that the one answer given was wrong."""
        wrong = self.lost_optimum and self.answer_wrong
        return bool(self.choice) + self.lost_optimum + wrong + (wrong and self.claim == "one")

    def at(self, cut: Node) -> "Blame":
        return replace(self, rule=cut.rule, partial=cut.line()[:-1], choice=cut.label)

    def at_cut(self, problem: Problem, cut: Node, lost: Solution, truth: Said) -> "Blame":
        case, best = Case("", self.instance), None
        if cut.target is not None and abs(cut.target) < INFINITY:
            step = 0 if self.claim == "all" else 1 if problem.maximises(self.instance) else -1
            best = cut.target - step
        optimal = cut.beneath.value == truth.value
        what = (
            "a solution"
            if not problem.objective
            else "the optimum"
            if optimal
            else "an improvement"
        )
        return replace(
            self.at(cut),
            message=f"it cut off {what}",
            best_known=best,
            lost=lost,
            lost_value=cut.beneath.value,
            lost_optimum=optimal,
            picture=picture(problem, case, lost),
        )

    def at_move(self, cut: Node) -> "Blame":
        assert cut.parent and cut.parent.value is not None
        tie = cut.beneath == cut.parent.value
        return replace(
            self.at(cut),
            message="it cut off a best move" + " and changed the value of a position" * (not tie),
            best_known=cut.parent.value if abs(cut.parent.value) < INFINITY else None,
            lost_value=cut.beneath,
            lost_optimum=True,
        )

    def __str__(self) -> str:
        lost = [str(self.lost)] * (self.lost is not None)
        lost += [f"value {self.lost_value}"] * (self.lost_value is not None)
        facts = {"instance": json.dumps(self.instance), "claim": self.claim}
        if self.choice:
            facts |= {
                "partial solution": ", ".join(self.partial) or "(the root)",
                "choice refused": self.choice,
                "best known": "none" if self.best_known is None else str(self.best_known),
                "lost": ", ".join(lost),
                "": self.picture,
                "final answer": "wrong" if self.answer_wrong else "right, by luck",
            }
        margin = "\n" + " " * 20
        lines = [
            f"  {name:<18}{margin.join(text.splitlines())}" for name, text in facts.items() if text
        ]
        return "\n".join(
            [f"unsound: {self.rule or 'the switches together'}: {self.message}", *lines]
        )
