"""Faulty loading solvers, with one fault each."""

from itertools import product


def forgets_last_crate(w, c):
    """Reaches the leaf one crate early."""
    best = 0

    def search(i, load, remaining):
        nonlocal best
        if i >= len(w) - 1:
            best = max(best, load)
            return
        remaining -= w[i]
        if load + w[i] <= c:
            search(i + 1, load + w[i], remaining)
        if load + remaining > best:
            search(i + 1, load, remaining)

    search(0, 0, sum(w))
    return best


def second_ship_never_full(weights, capacity, second_capacity=None):
    """Refuses a plan that fills the second ship."""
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
    if second_capacity is not None and sum(weights) - best >= second_capacity:
        return None
    return chosen


def skips_equal_weights(weights, capacity, second_capacity=None):
    """Skips a crate that weighs the same as the one before, even when that one is aboard."""
    best, chosen = -1, None
    order = sorted(range(len(weights)), key=lambda i: -weights[i])

    def search(k, load, aboard):
        nonlocal best, chosen
        if load > best:
            best, chosen = load, aboard
        for j in range(k, len(order)):
            crate = order[j]
            if j > 0 and weights[crate] == weights[order[j - 1]]:
                continue
            if load + weights[crate] <= capacity:
                search(j + 1, load + weights[crate], aboard | {crate})

    search(0, 0, set())
    if second_capacity is not None and sum(weights) - best > second_capacity:
        return None
    return chosen


def empty_load_is_no_plan(weights, capacity, second_capacity=None):
    """Never records the empty load."""
    best, chosen = 0, None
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


def ignores_second_ship(weights, c1, c2=None):
    """Takes a second capacity and never tests it."""
    plans = {}
    for plan in product((False, True), repeat=len(weights)):
        load = sum(w for w, aboard in zip(weights, plan, strict=True) if aboard)
        if load <= c1:
            plans.setdefault(load, []).append(plan)
    return plans[max(plans)] if plans else []
