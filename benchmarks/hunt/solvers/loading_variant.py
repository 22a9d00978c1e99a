"""Correct solvers of variants of loading."""

from itertools import product


def exact_load(weights, c1, c2=None):
    """Accepts only plans that fill the first ship."""
    plans = {}
    for plan in product((False, True), repeat=len(weights)):
        load = sum(w for w, aboard in zip(weights, plan, strict=True) if aboard)
        if load == c1 and (c2 is None or sum(weights) - load <= c2):
            plans.setdefault(load, []).append(plan)
    return plans[max(plans)] if plans else []
