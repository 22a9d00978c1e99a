"""The solver under test, in a worker of its own: how it is called, and how it is understood."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter

from ..definition import Definition
from ..problems.answer import Budget, Claim
from ..problems.errors import InputError
from ..problems.problem import Instance
from ..running.worker import Stopped, Worker
from .callers import Caller, call
from .conventions import Convention
from .inference import Inference, infer
from .layers import Input, Scope
from .oracle import Oracle
from .outputs import Failure, Output, Sample
from .reading import Reading

EXAMPLES = 24

TURN = 0.15
"""After this many seconds a batch is broken off, so that sizes can be fitted to the solver."""


def calls(
    caller: Caller,
    definition: Definition,
    convention: Convention,
    instances: Sequence[Instance],
    fresh: bool,
    seconds: float,
) -> Iterator[Output]:
    """Runs in the worker."""
    started = perf_counter()
    for instance in instances:
        if fresh:
            caller.reset()
        caller.prepare()
        yield call(caller, definition.problem, convention, instance, seconds)
        if perf_counter() - started > TURN:
            return


def conventions(caller: Caller, definition: Definition) -> list[Convention]:
    """Runs in the worker."""
    return caller.conventions(definition.problem)


@dataclass(frozen=True)
class Attempt:
    """One way to call the solver, and how it went on the examples."""

    caller: Caller
    convention: Convention
    samples: list[Sample]
    inference: Inference

    @property
    def agreement(self) -> float:
        return self.inference.agreed / max(1, len(self.samples))

    @property
    def responds(self) -> bool:
        """Whether the solver takes its input this way: it mostly runs, and its output varies."""
        outputs = [str(sample.output) for sample in self.samples if not sample.output.failure]
        return 2 * len(outputs) > len(self.samples) and (
            len(set(outputs)) > 1 or self.agreement == 1
        )

    @property
    def merit(self) -> float:
        return self.agreement + (self.agreement == 1) + 0.4 * bool(self.inference.readings)


@dataclass
class Subject:
    callers: Sequence[Caller]
    """The way to run it that is in use, then any others."""
    definition: Definition
    worker: Worker
    budget: Budget
    known: Sequence[Convention] = ()
    """The conventions to choose among, if not all."""
    convention: Convention = field(default_factory=Convention)
    readings: Sequence[Reading] = ()
    """The reading in use, then others that have fitted every output so far."""
    agreement: float = 0.0
    """The share of the examples on which it agreed with the reference."""
    history: list[Instance] = field(default_factory=list)
    """The calls since it was last loaded."""

    @property
    def caller(self) -> Caller:
        return self.callers[0]

    def some_outputs(
        self, instances: Sequence[Instance], fresh: bool, seconds: float | None = None
    ) -> list[Output]:
        """The outputs for the first of these instances, and for as many more as is quick."""
        limit = min(seconds or self.budget.seconds, self.budget.seconds)
        task = self.caller, self.definition, self.convention, instances, fresh, limit
        hard = replace(self.budget, seconds=self.budget.seconds + 2)
        outputs: list[Output] = []
        try:
            outputs += self.worker.stream(calls, *task, budget=hard)
        except Stopped as stop:
            self.history = []
            if stop.status == "timeout":
                return [*outputs, Output(failure=Failure.overrun(limit), seconds=limit)]
            return [*outputs, Output(failure=Failure("crash", str(stop), stop.status))]
        done = instances[: len(outputs)]
        self.history = [done[-1]] if fresh else [*self.history, *done]
        return outputs

    def outputs(
        self, instances: Sequence[Instance], fresh: bool, seconds: float | None = None
    ) -> list[Output]:
        outputs: list[Output] = []
        while len(outputs) < len(instances):
            outputs += self.some_outputs(instances[len(outputs) :], fresh, seconds)
        return outputs

    def after(
        self, earlier: Sequence[Instance], instance: Instance, seconds: float | None = None
    ) -> Output:
        """Its output when it is loaded anew and has had just these earlier calls."""
        first, *rest = [*earlier, instance]
        return (self.outputs([first], True, seconds) + self.outputs(rest, False, seconds))[-1]

    def scope(self, base: Scope) -> Scope:
        problem, convention = self.definition.problem, self.convention
        return replace(base, problem=problem, adapt=lambda i: convention.adapted(problem, i))

    def calibrate(
        self, oracle: Oracle, base: Scope, claim: Claim | None, given: Sequence[Input] = ()
    ) -> list[Sample]:
        """Settle how to call the solver and how to read it. Returns the calls that settled it."""
        callers, attempts, refusals = self.callers, list[Attempt](), []
        for caller in callers:
            if not any(attempt.responds for attempt in attempts):
                self.callers = [caller]
                try:
                    attempts += self.attempts(oracle, base, claim, given)
                except InputError as error:
                    refusals.append(error)
        if not attempts:
            raise refusals[0]
        best = max(attempts, key=lambda attempt: attempt.merit + 0.3 * (attempt is attempts[0]))
        self.callers, self.convention = [best.caller], best.convention
        self.readings, self.agreement = best.inference.readings, best.agreement
        failures = [sample.output.failure for sample in best.samples]
        guesses = best.convention.guesses(self.definition.problem)
        if guesses and failures and all(f and f.kind == "crash" for f in failures):
            raise InputError(
                f"{best.caller.label} fails on every form of `{guesses[0]}` that was tried "
                f"({failures[0] and failures[0].message}): wrap it in a function that takes "
                f"({', '.join(self.definition.problem.fields)})"
            )
        return best.samples

    def attempts(
        self, oracle: Oracle, base: Scope, claim: Claim | None, given: Sequence[Input]
    ) -> Iterator[Attempt]:
        """Each convention in turn, until one works."""
        loading = replace(self.budget, seconds=2 * self.budget.seconds + 5)
        # The references get going, and fill their cache, while the solver loads.
        warmed = oracle.ask([each.instance for each in base.examples(EXAMPLES)], "all")
        try:
            ways = self.worker.call(conventions, self.caller, self.definition, budget=loading)
        except Stopped as stop:
            raise InputError(f"{self.caller.label} could not be loaded: {stop}") from None
        warmed()
        for convention in self.known or ways:
            self.convention = convention
            # Input in a form that it was not written for can make a solver hang.
            seconds = self.budget.seconds / (1 if self.convention == ways[0] or self.known else 10)
            samples = self.samples(oracle, self.scope(base).examples(EXAMPLES), seconds)
            if given and len({str(sample.output) for sample in samples}) == 1:
                samples = self.samples(oracle, given, seconds)  # It has its one instance built in.
            inference = infer(self.definition.problem, samples, claim)
            yield (attempt := Attempt(self.caller, self.convention, samples, inference))
            if attempt.agreement == 1 or any(sample.output.overran for sample in samples):
                return

    def samples(self, oracle: Oracle, examples: Sequence[Input], seconds: float) -> list[Sample]:
        instances = [example.instance for example in examples]
        truths = oracle.ask(instances, "all")
        outputs: list[Output] = []
        while len(outputs) < len(instances):
            spent = sum(output.seconds for output in outputs)
            if spent > seconds / 2 or (outputs and outputs[-1].seconds > 0.5 and len(outputs) > 3):
                break
            outputs += self.some_outputs(instances[len(outputs) :], True, seconds)
        answered = zip(instances, outputs, truths(), strict=False)
        return [Sample(instance, output, truth) for instance, output, truth in answered if truth]
