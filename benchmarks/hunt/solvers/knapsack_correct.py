"""Correct knapsack solvers, in differing styles."""

import math
from fractions import Fraction

import numpy as np


def plain_recursion(W, wt, val, n):
    """Returns the value alone, with the capacity first and an extra n."""
    if n == 0:
        return 0
    without = plain_recursion(W, wt, val, n - 1)
    if wt[n - 1] > W:
        return without
    return max(without, val[n - 1] + plain_recursion(W - wt[n - 1], wt, val, n - 1))


def value_and_vector(weights, values, capacity):
    """Returns the value and a 0/1 vector."""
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
            search(i + 1, room - weights[i], value + values[i])
            x[i] = 0
        search(i + 1, room, value)

    search(0, capacity, 0)
    return best, best_x


def bounded_dict(profits, weights, capacity):
    """Prunes by the fractional bound; returns a dict with the items in order of density."""

    def density(i):
        return Fraction(profits[i], weights[i]) if weights[i] else math.inf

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


def numpy_table(weights, values, capacity):
    """Scores every subset at once and returns a numpy scalar."""
    n = len(weights)
    chosen = (np.arange(2**n)[:, None] >> np.arange(n)) & 1
    load = chosen @ np.array(weights, dtype=np.int64)
    worth = chosen @ np.array(values, dtype=np.int64)
    return worth[load <= capacity].max()


def every_optimum(w, v, c):
    """Returns every optimal selection as a list of indices."""
    best, found = -1, []

    def search(i, room, value, items):
        nonlocal best, found
        if value + sum(v[i:]) < best:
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
