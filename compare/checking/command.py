"""The command `check`: is this solver right? If not, which is the smallest input to show it?"""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..definition import Subject, define
from ..invocation import stored
from ..options import (
    File,
    Files,
    Instances,
    Sizes,
    budget_of,
    cores_in,
    given_cases,
    listed,
    names_in,
    sizes_in,
    valid_claim,
)
from ..problems.errors import InputError
from ..problems.fields import integer
from ..running.pool import Pool
from ..running.progress import Progress
from ..source import split_spec
from . import programs, saved
from .callers import UsersSolver, callers_of
from .examining import Plan, examine
from .layers import Scope
from .results import Check, Checks


@stored
def check(
    problem: Subject,
    solver: UsersSolver | None = None,
    files: Files = (),
    *,
    cmd: str | None = None,
    instance: Instances | None = None,
    size: Sizes | None = None,
    seed: int = 0,
    cases: int = 2000,
    budget: float = 20,
    claim: str | None = None,
    variant: str | None = None,
    skip: str | Iterable[str] | None = None,
    fresh: bool = False,
    optional: bool = False,
    cflags: str = "",
    timeout: float = 5,
    memory: int = 1024,
    jobs: int | None = None,
    out: File | None = "backcheck-results",
) -> Check | Checks:
    """Hunt for an input on which a solver is wrong, and shrink it. A folder is many solvers.

    The solver runs with your own rights, in a process of its own.
    """
    definition = define(problem, variant)
    task = definition.problem
    if cmd and isinstance(solver, str):  # With a command, every path is an instance file.
        files = [solver, *listed(files)]
        solver = None
    skipped = names_in(skip)
    settings = {
        "variant": task.variant,
        "claim": claim,
        "cflags": cflags,
        "skip": ",".join(skipped),
    }
    flags = [f"--{name}={value}" for name, value in settings.items() if value]
    plan = Plan(
        definition=definition,
        scope=Scope(task, sizes_in(size, task), skipped),
        given=given_cases(task, files, instance),
        saved=list(saved.saved_instances(out, task)) if out and cases else [],
        claim=None if claim is None else valid_claim(claim, task),
        seed=seed,
        cases=integer("--cases", cases, high=10**7),
        seconds=budget_of(budget, memory, option="--budget").seconds,
        fresh=fresh,
        limits=budget_of(timeout, memory),
        flags=[*flags, *["--optional"] * optional, *[f"--timeout={timeout:g}"] * (timeout != 5)],
    )
    if not cases and not plan.given:
        raise InputError("--cases 0 leaves nothing to try: give a file or --instance")

    with (
        Pool(cores_in(jobs), not definition.is_built_in) as pool,
        Progress("loading") as progress,
    ):

        def examined(spec: UsersSolver | None) -> Check:
            result = examine(
                plan, callers_of(spec, task.name, cmd, cflags, optional), pool, progress
            )
            for finding in result.findings if out else ():
                saved.save(out or "", task, finding)
            return result

        folder, function = (
            split_spec(os.fspath(solver)) if isinstance(solver, str | os.PathLike) else ("", "")
        )
        if not folder or not Path(folder).is_dir():
            return examined(solver)
        results = Checks(task.title, [])
        for path in (paths := submissions(Path(folder))):
            progress.prefix = f"{len(results.checks) + 1} of {len(paths)}, {path.name}: "
            try:
                named = function and path.suffix == ".py"
                result = examined(f"{path}:{function}" if named else path)
            except InputError as error:
                result = Check(problem=task.title, solver="", error=str(error))
            results.checks.append(replace(result, solver=str(path.relative_to(folder))))
            if result.interrupted:
                return replace(results, interrupted=True)
        return results


def submissions(folder: Path) -> list[Path]:
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in (".py", *programs.COMPILERS)
        and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
    ]
    if not paths:
        raise InputError(f"{folder} holds no Python, C or C++ files")
    return paths


def assert_correct(
    problem: Subject, solver: UsersSolver | None = None, *files: File, **options: Any
) -> None:
    """For pytest: fail with the explanation of `check`, unless the verdict is `agree`."""
    __tracebackhide__ = True
    if not (result := check(problem, solver, files, **options)):
        raise AssertionError(f"\n{result}")
