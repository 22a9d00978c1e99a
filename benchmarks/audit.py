"""On how many instances does the audit expose a planted rule, and on how many do the answers?

Run from the repository root: python -m benchmarks.audit
"""

from random import Random
from statistics import geometric_mean

from backcheck.definition import define
from backcheck.lab.audit import Auditor, TooLarge
from backcheck.lab.plugins import Plugins
from backcheck.problems import NAMES

from . import planted

INSTANCES = 200


def exposures(name):
    """Counts over ordinary random instances, with the claim that people usually test."""
    definition = define(name)
    problem, rng = definition.problem, Random(0)
    strategy = Plugins.of(getattr(planted, name), None).joined_to(definition.textbook())
    claim = "one" if problem.objective else "all"
    auditor = Auditor(definition, strategy.only([name]), [name], [claim])
    sizes = range(min(problem.sizes) + 1, min(problem.sizes) + 4)
    drawn = [problem.generate(rng, rng.choice(sizes)) for _ in range(INSTANCES)]
    tried = by_audit = by_answer = 0
    for instance in {repr(each): each for each in drawn}.values():
        try:
            blame = auditor.blame(instance)
        except TooLarge:
            continue
        tried += 1
        by_audit += bool(blame and blame.choice)
        by_answer += bool(blame and blame.answer_wrong)
    return claim, tried, by_audit, by_answer


def main():
    ratios = []
    print("problem    claim  instances  audit  answers  ratio")
    for name in NAMES:
        claim, tried, by_audit, by_answer = exposures(name)
        ratio = by_audit / max(by_answer, 1)
        ratios += [ratio] * (claim == "one")
        print(f"{name:10} {claim:5} {tried:10} {by_audit:6} {by_answer:8} {ratio:6.1f}", flush=True)
    print(f"Geometric mean over the bounds (claim one): {geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
