"""Solvers for knapsack that are right only within limits."""

from fractions import Fraction


def positive_weights(profits, weights, capacity):
    """Divides by each weight."""

    def density(i):
        return Fraction(profits[i], weights[i])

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
