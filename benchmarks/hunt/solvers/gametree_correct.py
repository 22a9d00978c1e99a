"""Correct gametree solvers, in differing styles."""

import math


def minimax(node, maximizing=True):
    """Returns the value, by plain recursion."""
    if isinstance(node, int):
        return node
    values = [minimax(child, not maximizing) for child in node]
    return max(values) if maximizing else min(values)


def value_and_move(tree):
    """Returns a dict of the value and one best move, by alpha-beta."""

    def search(node, alpha, beta, maximizing):
        if isinstance(node, int):
            return node
        for child in node:
            score = search(child, alpha, beta, not maximizing)
            if maximizing:
                alpha = max(alpha, score)
            else:
                beta = min(beta, score)
            if alpha >= beta:
                break
        return alpha if maximizing else beta

    if isinstance(tree, int):
        return {"value": tree, "move": None}
    infinity = math.inf
    best, move = -infinity, 0
    for i, child in enumerate(tree):
        score = search(child, best, infinity, False)
        if score > best:
            best, move = score, i
    return {"value": best, "move": move}


def every_best_move(root):
    """Returns the index of every best move, by negamax."""

    def negamax(node, sign):
        if not isinstance(node, list):
            return sign * node
        return max(-negamax(child, -sign) for child in node)

    if not isinstance(root, list):
        return []
    scores = [-negamax(child, -1) for child in root]
    return [i for i, score in enumerate(scores) if score == max(scores)]
