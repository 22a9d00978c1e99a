"""Solvers for gametree that are right only within limits."""


def binary_only(node, maximizing=True):
    """Takes every inner node to have two children."""
    if isinstance(node, int):
        return node
    left, right = node
    values = binary_only(left, not maximizing), binary_only(right, not maximizing)
    return max(values) if maximizing else min(values)
