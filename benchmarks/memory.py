"""The memory that judging two sets of over two million solutions takes.

Run from the repository root: python -m benchmarks.memory
"""

import tracemalloc

from backcheck.definition import define
from backcheck.handwritten import driver
from backcheck.problems.problem import Case
from backcheck.verdicts import Entry, judge

queens, case = define("queens"), Case("", {"n": 15})
answers = [
    driver.solve(queens.strategy(name), queens.problem, case.instance, "all")
    for name in ("bits", "mirror")
]
raw = sum(answer.count * case.instance["n"] for answer in answers)
tracemalloc.start()
entries = [Entry("all", answers[0]), Entry("all", answers[1], is_reference=True)]
judgements = judge(queens.problem, case, entries)
peak = tracemalloc.get_traced_memory()[1] + sum(a.solutions.rows.nbytes for a in answers)
print(f"Two sets of {answers[0].count:,} solutions {judgements[0].verdict}.")
print(f"At one byte a number they are {raw / 1e6:.0f} MB.")
print(f"The peak, with them, is {peak / 1e6:.0f} MB: {peak / raw:.1f} times.")
