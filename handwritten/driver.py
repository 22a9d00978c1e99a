"""Runs a search within a budget: interpreted or compiled, on one core or on several."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from time import perf_counter

from ..problems.answer import Answer, Budget, Claim
from ..problems.errors import OutOfReach
from ..problems.problem import Instance, Problem
from . import jit
from .backtracker import Game, Strategy
from .depth_first import DepthFirst
from .minimax import Minimax
from .search import Search

SLICE = 0.01
"""The seconds between looks at the clock."""


def begin(
    strategy: Strategy,
    problem: Problem,
    instance: Instance,
    claim: Claim,
    keep: int = Budget.solutions,
) -> Search:
    if isinstance(strategy.tree, Game):
        return Minimax(strategy, problem, instance, claim)
    return DepthFirst(strategy, problem, instance, claim, keep)


def solve(
    strategy: Strategy,
    problem: Problem,
    instance: Instance,
    claim: Claim,
    budget: Budget = Budget(),  # noqa: B008
    compiling: Callable[[], AbstractContextManager[object]] | None = nullcontext,
) -> Answer:
    """The answer of a backtracker. Its time covers set-up and search.

    Compiling happens inside the context `compiling`. Without one, the search is interpreted.
    """
    started, note = perf_counter(), "interpreted"
    try:
        search = begin(strategy, problem, instance, claim, budget.solutions)
    except OutOfReach as error:
        return Answer(status="out-of-reach", note=str(error))
    if compiling:
        spent = perf_counter() - started
        try:
            with compiling():
                search.compile()
            note = ""
        except jit.CannotCompile as error:
            note = f"interpreted, because Numba says: {error}"
        started = perf_counter() - spent

    deadline = started + budget.seconds
    if budget.cores == 1 or note:
        run_alone(search, deadline)
        return concluded([search], started, note)
    run_alone(search, min(deadline, perf_counter() + SLICE / 10))
    return concluded(run_shared(search, deadline, budget.cores), started, note)


def concluded(searches: list[Search], started: float, note: str) -> Answer:
    answer = searches[0].answer(searches[1:])
    answer.seconds = perf_counter() - started
    answer.note = "; ".join(filter(None, [answer.note, note]))
    return answer


def run_slice(search: Search, nodes: int) -> int:
    """Advance, and return the number of nodes that would take about one slice of time."""
    started, before = perf_counter(), search.book.nodes.sum()
    search.advance(nodes)
    entered = max(1, int(search.book.nodes.sum() - before))
    return max(1, min(16 * nodes, int(entered * SLICE / (perf_counter() - started + 1e-9))))


def run_alone(search: Search, deadline: float) -> None:
    nodes = 4
    while not search.finished and perf_counter() < deadline:
        nodes = run_slice(search, nodes)


def run_shared(first: Search, deadline: float, cores: int) -> list[Search]:
    """Fork whenever few parts are left. Compiled code frees the interpreter, so threads do."""
    searches, leader = [first], copy(first)  # The leader only carries the best target.
    waiting = [] if first.finished else [(first, 4)]
    with ThreadPoolExecutor(cores) as pool:
        running: dict[Future[int], Search] = {}
        while (waiting or running) and perf_counter() < deadline:
            while waiting:
                search, nodes = waiting.pop()
                search.learn(leader)
                if len(running) + len(waiting) < 2 * cores and (other := search.fork()):
                    searches.append(other)
                    waiting.append((other, nodes))
                running[pool.submit(run_slice, search, nodes)] = search
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                search, nodes = running.pop(future), future.result()
                if search.settled:
                    return searches
                leader.learn(search)
                if not search.finished:
                    waiting.append((search, nodes))
                elif search is not first:
                    search.state = None  # The next fork can use its memory.
    return searches
