"""Judges a rule by its cuts: search below each one with no rules, and see what was lost."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any

from ..checking.layers import Scope
from ..checking.oracle import truths
from ..checking.outputs import Said
from ..checking.reading import matches
from ..checking.shrinking import shrink
from ..definition import Definition
from ..handwritten.backtracker import NONE, Game, Rule, Strategy
from ..handwritten.depth_first import DepthFirst
from ..problems.answer import Answer, Budget, Claim
from ..problems.problem import DISTINCT, Case, Instance, Problem, Solution
from ..source import blaming_user
from ..verdicts import Entry, judge
from .blame import CLEAREST, Blame
from .recording import Node, Recorder

MOST = 20_000
"""An instance whose search is larger than this is not audited."""


class TooLarge(Exception):
    pass


@dataclass
class Audit:
    """The outcome for one set of switches."""

    cases: int = 0
    cuts: int = 0
    blame: Blame | None = None


@dataclass
class Auditor:
    """Audits the switches `under` test, in a strategy that may have others on too."""

    definition: Definition
    strategy: Strategy
    under: Sequence[str]
    claims: Sequence[Claim]
    cuts: int = 0

    @property
    def problem(self) -> Problem:
        return self.definition.problem

    def blame(self, instance: Instance) -> Blame | None:
        """The worst loss on this instance. Raises TooLarge if it cannot be told."""
        (truth,) = truths(
            self.definition, [instance], "all", Budget(1, solutions=MOST), strict=False
        )
        if not truth:
            raise TooLarge
        case = Case("", instance)
        blames = (blame for claim in self.claims for blame in self.blames(case, claim, truth))
        return max(blames, key=lambda blame: blame.clarity, default=None)

    def blames(self, case: Case, claim: Claim, truth: Said) -> Iterator[Blame]:
        tree, strategy, problem = self.strategy.tree, self.strategy, self.problem
        promises = {rule.name: rule.keeps for rule in tree.rules}
        if isinstance(tree, Game):
            look: Any = partial(value_beneath, tree)
        else:
            look = partial(
                answer_beneath, DepthFirst(strategy.only([]), problem, case.instance, "all")
            )

        def explore(rule: Rule, s: Any, depth: int, choice: int | None) -> Any:
            return look(s, depth, choice) if rule.name in self.under and not rule.required else None

        # A symmetry rule without a way back is not on for `all`, which its audit needs.
        folds = [
            n
            for n in self.under
            if promises.get(n) == "symmetry" and n not in strategy.active("all")
        ]
        if folds and claim == "all":
            rules = [replace(r, keeps="optima") if r.name in folds else r for r in tree.rules]
            strategy = replace(strategy, tree=replace(tree, rules=rules))
        recorder = Recorder(strategy, problem, case, claim, explore).run(MOST)
        if not recorder.search.finished:
            raise TooLarge
        answer = recorder.search.answer()
        cuts = [node for node in recorder.nodes("cut") if node.rule in self.under]
        self.cuts += len(cuts)

        missing = lost_solutions(problem, case, claim, answer, truth, by_class=bool(folds))
        entries = [Entry(claim, answer), Entry("all", truth.answer(), is_reference=True)]
        right = not missing and (bool(folds) or matches_truth(problem, case, entries, truth))
        base = Blame(self.under[0] if len(self.under) == 1 else "", case.instance, claim, not right)
        for node in cuts:
            if node.beneath is None:
                continue
            if isinstance(tree, Game):
                strict = promises[node.rule] not in ("one", "symmetry")
                if changes_value(node) or (strict and claim == "all" and loses_tie(node)):
                    yield base.at_move(node)
            else:
                # In company, a lost answer may be another rule's doing.
                alone = missing if len(self.under) == 1 else []
                lost = lost_beneath(problem, case, node, promises[node.rule], truth, alone)
                if lost is not None:
                    yield base.at_cut(problem, node, lost, truth)
        if (
            right
            and claim == "one"
            and [promises.get(name) for name in self.under] == ["improvements"]
        ):
            yield from self.at_last_moment(case, explore, truth, base)
        if not right:
            faults = judge(problem, case, entries)[0].faults
            yield replace(base, message=faults[0].message if faults else "a solution is lost")

    def at_last_moment(self, case: Case, explore: Any, truth: Said, base: Blame) -> Iterator[Blame]:
        """A bound is hardest pressed when only the optimum will do, as in a luckier order."""
        if truth.value is None or isinstance(self.strategy.tree, Game):
            return
        recorder = Recorder(self.strategy, self.problem, case, "one", explore)
        recorder.search.place = recorder.search.place._replace(target=truth.value)
        for node in recorder.run(MOST).nodes("cut"):
            lost = node.beneath and lost_beneath(
                self.problem, case, node, "improvements", truth, []
            )
            if lost is not None:
                blame = base.at_cut(self.problem, node, lost, truth)
                yield replace(
                    blame, message=f"{blame.message}, given a best known just short of it"
                )


def answer_beneath(bare: DepthFirst, s: Any, depth: int, choice: int | None) -> Answer | None:
    state = deepcopy(s)
    if choice is not None:
        if any(
            r.required and r.arity == 4 and r.cuts(state, depth, choice, 0) for r in bare.tree.rules
        ):
            return None
        bare.tree.do(state, depth, choice)
    bare.resume_at(state, depth + (choice is not None))
    bare.advance(MOST)
    if not bare.finished:
        raise TooLarge
    return bare.answer() if bare.place.total else None


def value_beneath(game: Game, s: Any, depth: int, move: int) -> int:
    """The exact value of a move, by plain minimax."""
    game.do(s, depth, move)
    values, reply = [], NONE
    if not game.is_complete(s, depth + 1):
        while (reply := game.next_choice(s, depth + 1, reply)) != NONE:
            values.append(value_beneath(game, s, depth + 1, reply))
    best = max if game.maximising(s, depth + 1) else min
    value = best(values) if values else int(game.value(s, depth + 1))
    game.undo(s, depth, move)
    return value


def changes_value(cut: Node) -> bool:
    """Whether the refused move is better than all those tried, by enough to show in the window."""
    position = cut.parent
    assert position and position.window and position.value is not None
    alpha, beta = position.window
    found, lost = (min(max(value, alpha), beta) for value in (position.value, cut.beneath))
    return bool(lost > found if position.maximising else lost < found)


def loses_tie(cut: Node) -> bool:
    return cut.depth == 1 and cut.parent is not None and cut.beneath == cut.parent.value


def lost_solutions(
    problem: Problem, case: Case, claim: Claim, answer: Answer, truth: Said, by_class: bool
) -> list[Solution]:
    """The solutions that the claim asks for, and that the answer has nothing to stand for."""
    found = set(answer.solutions)
    if claim != "all":
        return [] if found & set(truth.solutions) else truth.solutions
    if by_class or problem.variant == DISTINCT:
        classes = {problem.canonical(case.instance, solution) for solution in found}
        return [s for s in truth.solutions if problem.canonical(case.instance, s) not in classes]
    return [solution for solution in truth.solutions if solution not in found]


def matches_truth(problem: Problem, case: Case, entries: list[Entry], truth: Said) -> bool:
    claim, answer = entries[0].claim, entries[0].answer
    said = Said(list(answer.solutions), answer.exists, answer.value, answer.count)
    return problem.variant == DISTINCT or matches(problem, case.instance, claim, said, truth)


def lost_beneath(
    problem: Problem, case: Case, cut: Node, keeps: str, truth: Said, missing: list[Solution]
) -> Solution | None:
    """A solution below the cut that the rule promised to keep."""
    beneath: Answer = cut.beneath
    valid = [s for s in beneath.solutions if not problem.fault(case.instance, s)]
    if keeps in ("one", "symmetry"):
        return next((solution for solution in valid if solution in missing), None)
    if keeps == "optima":
        return next((solution for solution in valid if solution in truth.solutions), None)
    if keeps == "improvements" and cut.target is not None and beneath.value is not None:
        sign = 1 if problem.maximises(case.instance) else -1
        valid = valid if sign * (beneath.value - cut.target) >= 0 else []
    return next(iter(valid), None)


def audit(auditor: Auditor, seed: int, cases: int, seconds: float, skip: Sequence[str]) -> Audit:
    """Go through small inputs of every layer, and shrink the first on which there is a loss."""
    problem, result, deadline = auditor.problem, Audit(), monotonic() + seconds
    top = min(min(problem.sizes) + 2, problem.largest)
    scope = Scope(problem, (), skip)

    def loss(instance: Instance) -> Blame | None:
        with blaming_user(), suppress(TooLarge):
            blame = auditor.blame(instance)
            result.cases += 1
            return blame
        return None

    blames = []
    for each in islice(replace(scope, sizes=range(1, top + 1)).inputs(seed, cases), 2 * cases):
        if blame := loss(each.instance):
            blames.append(blame)
        # A loss of the optimum itself makes the clearest report, so look on a little for one.
        if monotonic() > deadline or len(blames) > 40 or (blame and blame.clarity == CLEAREST):
            break
    tally = Audit(result.cases, auditor.cuts)
    if blames:
        first = max(blames, key=lambda blame: blame.clarity)

        def fails(instances: Sequence[Instance]) -> list[bool]:
            again = loss(instances[0])
            return [
                again is not None and again.rule == first.rule and again.clarity >= first.clarity
            ]

        tally.blame = loss(shrink(scope, first.instance, fails)[0])
    return tally
