"""Minimax as constraints: a position's value is the max or the min of its children's.

The Python here only lays out the positions. The solver works out their values.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .building import VALUE_ONLY, Variables

if TYPE_CHECKING:
    from . import cpsat, pyconstraint


class Choice(NamedTuple):
    """A position in which a player is to move."""

    maximises: bool
    moves: dict[int, int]
    """For each move, the index of the position that it leads to."""


Game = list[Choice | int]
"""Every position, after those that it leads to, so the root is last. An int is a final score."""


def cp_sat(model: cpsat.Model, game: Game) -> Variables:
    scores = [position for position in game if isinstance(position, int)]
    low, high, root = min(scores), max(scores), game[-1]
    values: list[cpsat.Variable] = []
    for position in game:
        if isinstance(position, int):
            values.append(model.new_constant(position))
        else:
            values.append(model.new_int_var(low, high, ""))
            equate = model.add_max_equality if position.maximises else model.add_min_equality
            equate(values[-1], [values[child] for child in position.moves.values()])
    if isinstance(root, int):
        model.maximize(values[-1])
        return VALUE_ONLY

    played = [model.new_bool_var("") for _ in root.moves]
    model.add_exactly_one(played)
    for flag, child in zip(played, root.moves.values(), strict=True):
        model.add(values[child] == values[-1]).only_enforce_if(flag)
    (model.maximize if root.maximises else model.minimize)(values[-1])
    return model.dot(root.moves, played)


def python_constraint(model: pyconstraint.Model, game: Game) -> Variables:
    """A variable for each position, whose domain is the final scores that it can lead to."""
    root, top = game[-1], len(game) - 1
    for index, position in enumerate(game):
        if isinstance(position, int):
            model.addVariable(index, [position])
        else:
            children = sorted(set(position.moves.values()))
            model.addVariable(index, {v for child in children for v in model.domains[child]})
            model.addConstraint(is_max if position.maximises else is_min, [index, *children])
    model.in_order()
    if isinstance(root, int):
        model.maximize(int, [top])
        return VALUE_ONLY

    model.addVariable("move", root.moves)
    for move, child in root.moves.items():
        model.addConstraint(
            lambda played, value, best, move=move: played != move or value == best,
            ["move", child, top],
        )
    (model.maximize if root.maximises else model.minimize)(int, [top])
    return "move"


def is_max(value: int, *children: int) -> bool:
    return value == max(children)


def is_min(value: int, *children: int) -> bool:
    return value == min(children)
