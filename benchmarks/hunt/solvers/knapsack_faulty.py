"""Faulty knapsack solvers, with one fault each."""

import math
from fractions import Fraction

import numpy as np


def never_fills(W, wt, val, n):
    """Refuses an item that fills the bag."""
    if n == 0:
        return 0
    without = never_fills(W, wt, val, n - 1)
    if wt[n - 1] >= W:
        return without
    return max(without, val[n - 1] + never_fills(W - wt[n - 1], wt, val, n - 1))


def full_bag_stops(W, wt, val, n):
    """A full bag ends the search, though weightless items remain."""
    if n == 0 or W == 0:
        return 0
    without = full_bag_stops(W, wt, val, n - 1)
    if wt[n - 1] > W:
        return without
    return max(without, val[n - 1] + full_bag_stops(W - wt[n - 1], wt, val, n - 1))


def exact_fill_skips_undo(weights, values, capacity):
    """The short cut for an exact fill returns without taking the item out."""
    n = len(weights)
    x = [0] * n
    best, best_x = 0, [0] * n

    def search(i, room, value):
        nonlocal best, best_x
        if value > best:
            best, best_x = value, x[:]
        if i == n:
            return
        if weights[i] <= room:
            x[i] = 1
            if weights[i] == room and all(weights[i + 1 :]):
                if value + values[i] > best:
                    best, best_x = value + values[i], x[:]
                search(i + 1, room, value)
                return
            search(i + 1, room - weights[i], value + values[i])
            x[i] = 0
        search(i + 1, room, value)

    search(0, capacity, 0)
    return best, best_x


def no_selection_if_nothing_fits(weights, values, capacity):
    """The best vector is set only once some item is worth taking."""
    n = len(weights)
    x = [0] * n
    best, best_x = 0, None

    def search(i, room, value):
        nonlocal best, best_x
        if value > best:
            best, best_x = value, x[:]
        if i == n:
            return
        if weights[i] <= room:
            x[i] = 1
            search(i + 1, room - weights[i], value + values[i])
            x[i] = 0
        search(i + 1, room, value)

    search(0, capacity, 0)
    return best, list(best_x)


def whole_density(profits, weights, capacity):
    """Sorts by density rounded down, which the bound cannot rely on."""

    def density(i):
        return profits[i] // weights[i] if weights[i] else math.inf

    order = sorted(range(len(weights)), key=density, reverse=True)
    best = {"value": 0, "items": []}

    def bound(k, room, value):
        for i in order[k:]:
            if weights[i] > room:
                return value + profits[i] * room // weights[i]
            room -= weights[i]
            value += profits[i]
        return value

    def search(k, room, value, items):
        if value > best["value"]:
            best.update(value=value, items=items)
        if k == len(order) or bound(k, room, value) <= best["value"]:
            return
        i = order[k]
        if weights[i] <= room:
            search(k + 1, room - weights[i], value + profits[i], [*items, i])
        search(k + 1, room, value, items)

    search(0, capacity, 0, [])
    return best


def greedy_bound(profits, weights, capacity):
    """The bound leaves out the fraction of the first item that does not fit."""

    def density(i):
        return Fraction(profits[i], weights[i]) if weights[i] else math.inf

    order = sorted(range(len(weights)), key=density, reverse=True)
    best = {"value": 0, "items": []}

    def bound(k, room, value):
        for i in order[k:]:
            if weights[i] > room:
                continue
            room -= weights[i]
            value += profits[i]
        return value

    def search(k, room, value, items):
        if value > best["value"]:
            best.update(value=value, items=items)
        if k == len(order) or bound(k, room, value) <= best["value"]:
            return
        i = order[k]
        if weights[i] <= room:
            search(k + 1, room - weights[i], value + profits[i], [*items, i])
        search(k + 1, room, value, items)

    search(0, capacity, 0, [])
    return best


def int32_sums(weights, values, capacity):
    """Adds the values up in 32 bits."""
    n = len(weights)
    chosen = (np.arange(2**n)[:, None] >> np.arange(n)) & 1
    load = chosen @ np.array(weights, dtype=np.int64)
    worth = (chosen * np.array(values, dtype=np.int64)).sum(axis=1, dtype=np.int32)
    return worth[load <= capacity].max()


def cuts_ties(w, v, c):
    """Cuts branches that can only tie, while listing every optimum."""
    best, found = -1, []

    def search(i, room, value, items):
        nonlocal best, found
        if value + sum(v[i:]) <= best:
            return
        if i == len(w):
            if value > best:
                best, found = value, []
            found.append(items)
            return
        if w[i] <= room:
            search(i + 1, room - w[i], value + v[i], [*items, i])
        search(i + 1, room, value, items)

    search(0, c, 0, [])
    return found


def memo_outlives_call(weights, values, capacity, i=0, memo={}):  # noqa: B006
    """The memo is a default argument, so it holds answers for earlier bags."""
    if i == len(weights):
        return 0
    if (i, capacity) not in memo:
        best = memo_outlives_call(weights, values, capacity, i + 1)
        if weights[i] <= capacity:
            rest = memo_outlives_call(weights, values, capacity - weights[i], i + 1)
            best = max(best, values[i] + rest)
        memo[i, capacity] = best
    return memo[i, capacity]
