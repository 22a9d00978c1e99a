"""Correct loading solvers, in differing styles."""

from itertools import product


def heaviest(w, c):
    """Returns the best load for one ship, pruning by the weight that remains."""
    best = 0

    def search(i, load, remaining):
        nonlocal best
        if i == len(w):
            best = max(best, load)
            return
        remaining -= w[i]
        if load + w[i] <= c:
            search(i + 1, load + w[i], remaining)
        if load + remaining > best:
            search(i + 1, load, remaining)

    search(0, 0, sum(w))
    return best


def two_ships(weights, capacity, second_capacity=None):
    """Returns the set of crates on the first ship, or None."""
    best, chosen = -1, None
    order = sorted(range(len(weights)), key=lambda i: -weights[i])

    def search(k, load, aboard):
        nonlocal best, chosen
        if load > best:
            best, chosen = load, aboard
        for j in range(k, len(order)):
            crate = order[j]
            if load + weights[crate] <= capacity:
                search(j + 1, load + weights[crate], aboard | {crate})

    search(0, 0, set())
    if second_capacity is not None and sum(weights) - best > second_capacity:
        return None
    return chosen


def boolean_vectors(weights, c1, c2=None):
    """Returns every best plan as a tuple of booleans, by brute force."""
    plans = {}
    for plan in product((False, True), repeat=len(weights)):
        load = sum(w for w, aboard in zip(weights, plan, strict=True) if aboard)
        if load <= c1 and (c2 is None or sum(weights) - load <= c2):
            plans.setdefault(load, []).append(plan)
    return plans[max(plans)] if plans else []
