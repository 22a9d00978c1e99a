"""A game tree, as a position for each list and one for each different leaf."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import games
from .building import Variables

if TYPE_CHECKING:
    from . import cpsat, pyconstraint


def positions(tree: Any) -> games.Game:
    game: games.Game = []
    leaves: dict[int, int] = {}

    def index(node: Any, maximises: bool) -> int:
        if not isinstance(node, int):
            children = [index(child, not maximises) for child in node]
            game.append(games.Choice(maximises, dict(enumerate(children))))
            return len(game) - 1
        if node not in leaves:
            leaves[node] = len(game)
            game.append(node)
        return leaves[node]

    index(tree, maximises=True)
    return game


def cp_sat(model: cpsat.Model, tree: Any) -> Variables:
    return games.cp_sat(model, positions(tree))


def python_constraint(model: pyconstraint.Model, tree: Any) -> Variables:
    return games.python_constraint(model, positions(tree))
