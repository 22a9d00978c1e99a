"""The commands `ablate` and `tree`."""

from typing import Annotated

from typer import Option

from . import shared as o


def ablate(
    problem: o.Problem,
    files: o.Files = None,
    instance: o.Instance = None,
    size: o.Size = None,
    seed: o.Seed = 0,
    claim: o.Claim = None,
    variant: o.Variant = None,
    strategy: o.Strategy = None,
    rule: o.Rule = None,
    order: o.Order = None,
    subsets: Annotated[bool, Option("--subsets", help="Measure every subset too.")] = False,
    cases: o.Cases = 150,
    skip: o.Skip = None,
    timeout: o.Timeout = 3,
    memory: o.Memory = o.MEMORY,
    jobs: o.Jobs = None,
    out: o.Out = o.OUT,
    as_json: o.Json = False,
) -> None:
    """Show what each pruning rule buys, and whether it is sound.

    \b
    Examples:
      backcheck ablate knapsack
      backcheck ablate knapsack --rule bound.py:densest
      backcheck ablate tsp gr17.tsp --strategy spanning-tree --subsets
    """
    from ..lab.ablating import ablate

    o.perform(ablate, locals())


def tree(
    problem: o.Problem,
    file: o.File = None,
    instance: o.Instance = None,
    size: o.Size = None,
    seed: o.Seed = 0,
    pick: o.Pick = None,
    claim: o.Claim = None,
    variant: o.Variant = None,
    strategy: o.Strategies = None,
    rule: o.Rule = None,
    order: o.Order = None,
    trace: Annotated[bool, Option("--trace", help="List the steps instead.")] = False,
    estimate: Annotated[bool, Option("--estimate", help="Estimate nodes and time.")] = False,
    lines: Annotated[int, Option(metavar="N", help="Fold the tree to about this many.")] = 100,
    depth: Annotated[int | None, Option(metavar="N", help="Fold below this depth.")] = None,
    svg: Annotated[str | None, Option(metavar="FILE", help="Write the picture as SVG.")] = None,
    dot: Annotated[str | None, Option(metavar="FILE", help="Write it for Graphviz.")] = None,
    timeout: o.Timeout = 10,
    memory: o.Memory = o.MEMORY,
    as_json: o.Json = False,
) -> None:
    """Draw, trace or estimate a search tree.

    \b
    Examples:
      backcheck tree queens --size 4 --trace
      backcheck tree gametree --instance '[[3, 12, 8], [2, 4, 6], [14, 5, 2]]'
      backcheck tree knapsack --strategy capacity --strategy fractional --svg both.svg
      backcheck tree queens --size 16 --estimate
    """
    from ..lab.viewing import tree

    o.perform(tree, locals())
