"""The command `list`: what problems there are, and what each one has."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from inspect import getdoc
from textwrap import fill
from typing import Any

from .definition import Definition, Subject, define
from .display import Part, Result, Table, clipped, indented
from .handwritten.backtracker import Game, Rule, Switch, Tree
from .options import generated
from .problems import NAMES
from .problems.problem import DISTINCT


@dataclass(repr=False)
class Listing(Result):
    """Problems, with their variants, strategies and rules."""

    definitions: Sequence[Definition]

    def records(self) -> Iterator[dict[str, Any]]:
        for definition in self.definitions:
            problem = definition.problem
            switches = {s.name: s for each in definition.strategies for s in each.tree.switches}
            yield {
                "problem": problem.name,
                "summary": problem.summary,
                "fields": list(problem.fields),
                "variants": problem.variant_names,
                "strategies": {each.name: list(each.on) for each in definition.strategies},
                "rules": {n: s.summary for n, s in switches.items() if kind(s) != "ordering"},
                "orderings": {n: s.summary for n, s in switches.items() if kind(s) == "ordering"},
                "models": list(definition.models),
            }

    def to_dict(self) -> dict[str, Any]:
        return {"problems": list(self.records())}

    def parts(self) -> Iterator[Part]:
        if len(self.definitions) == 1:
            yield from details(self.definitions[0])
            return
        rows = [[r["problem"], ", ".join(r["fields"]), r["summary"]] for r in self.records()]
        yield Table(["problem", "fields", "asks for"], rows)
        yield "`backcheck list PROBLEM` shows its variants, strategies, rules and state."


def kind(switch: Switch) -> str:
    if not isinstance(switch, Rule):
        return "ordering" if hasattr(switch, "key") else "memory"
    return "always on" if switch.required else f"keeps {switch.keeps}"


def details(definition: Definition) -> Iterator[Part]:
    problem = definition.problem
    example = generated(problem, min(problem.sizes), seed=0).instance
    yield f"{problem.title}: {problem.summary}".removesuffix(": ")
    yield f"An instance as JSON:\n{indented(clipped(json.dumps(example), 300))}"
    if problem.write:
        yield f"In text form, as a program reads it:\n{indented(problem.write(**example))}"
    summaries = {name: changes.get("summary", "") for name, changes in problem.variants.items()}
    summaries[DISTINCT] = "one solution from each symmetry class"
    if problem.variant_names and not problem.variant:
        yield Table(["variant", ""], [[name, summaries[name]] for name in problem.variant_names])
    trees: list[Tree] = []
    for strategy in definition.strategies:
        trees += [strategy.tree] if strategy.tree not in trees else []
    for tree in trees:
        rungs = [each for each in definition.strategies if each.tree is tree]
        yield Table(["strategy", "switches on"], [[s.name, ", ".join(s.on) or "-"] for s in rungs])
        rows = [[switch.name, kind(switch), switch.summary] for switch in tree.switches]
        yield Table(["switch", "kind", "why"], rows) if rows else ""
        state = " ".join((getdoc(tree.root(example, frozenset())) or "").split())
        forms = "(s, depth, target) or (s, depth, choice, target)"
        forms = "(s, depth, move, value, alpha, beta)" if isinstance(tree, Game) else forms
        yield f"A rule takes {forms}. The state s holds:\n{indented(fill(state, 90))}"


def list_problems(problem: Subject | None = None, *, variant: str | None = None) -> Listing:
    """The built-in problems, or all about one problem."""
    return Listing([define(problem, variant)] if problem else [define(name) for name in NAMES])
