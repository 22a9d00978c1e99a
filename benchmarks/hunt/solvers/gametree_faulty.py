"""Faulty gametree solvers, with one fault each."""

import math


def infinity_is_1000(tree):
    """Infinity is 1000."""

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
    infinity = 1000
    best, move = -infinity, 0
    for i, child in enumerate(tree):
        score = search(child, best, infinity, False)
        if score > best:
            best, move = score, i
    return {"value": best, "move": move}


def tie_takes_cut_move(tree):
    """A later move that was cut off at the best value replaces the one that earned it."""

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
        if score >= best:
            best, move = score, i
    return {"value": best, "move": move}


def zero_leaf_dropped(node, maximizing=True):
    """Filters out children that are empty, and with them leaves of zero."""
    if isinstance(node, int):
        return node
    values = [zero_leaf_dropped(child, not maximizing) for child in node if child]
    return max(values, default=0) if maximizing else min(values, default=0)


def cuts_one_early(tree):
    """Cuts off when the window still has a width of one."""

    def search(node, alpha, beta, maximizing):
        if isinstance(node, int):
            return node
        for child in node:
            score = search(child, alpha, beta, not maximizing)
            if maximizing:
                alpha = max(alpha, score)
            else:
                beta = min(beta, score)
            if alpha + 1 >= beta:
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


def root_must_branch(root):
    """Crashes on a tree that is one leaf."""

    def negamax(node, sign):
        if not isinstance(node, list):
            return sign * node
        return max(-negamax(child, -sign) for child in node)

    scores = [-negamax(child, -1) for child in root]
    return [i for i, score in enumerate(scores) if score == max(scores)]


def memo_forgets_turn(node, maximizing=True, memo=None):
    """Remembers a subtree's value without whose turn it was."""
    if isinstance(node, int):
        return node
    memo = {} if memo is None else memo
    key = str(node)
    if key not in memo:
        values = [memo_forgets_turn(child, not maximizing, memo) for child in node]
        memo[key] = max(values) if maximizing else min(values)
    return memo[key]
