"""Correct board solvers, in differing styles."""

import math
from functools import cache
from itertools import permutations


def order_and_density(n, nets):
    """Returns an order and its density, counting each net's boards placed so far."""
    placed = [0] * len(nets)
    best, best_order = math.inf, None
    order = []

    def search(density):
        nonlocal best, best_order
        if len(order) == n:
            best, best_order = density, order[:]
            return
        for board in range(n):
            if board in order:
                continue
            mine = [j for j, net in enumerate(nets) if board in net]
            for j in mine:
                placed[j] += 1
            crossing = sum(0 < placed[j] < len(net) for j, net in enumerate(nets))
            if max(density, crossing) < best:
                order.append(board)
                search(max(density, crossing))
                order.pop()
            for j in mine:
                placed[j] -= 1

    search(0)
    return best_order, best


def every_order(num_boards, connections):
    """Yields every best order, by brute force."""

    def cost(order):
        slots = [[order.index(board) for board in net] for net in connections if net]
        return max(sum(min(s) <= gap < max(s) for s in slots) for gap in range(num_boards))

    costs = {order: cost(order) for order in permutations(range(num_boards))}
    least = min(costs.values())
    yield from (order for order in costs if costs[order] == least)


def density_by_subsets(n, nets):
    """Returns the density alone, from a memo over sets of boards."""
    masks = [sum(1 << board for board in net) for net in nets]

    @cache
    def least(left):
        if not left:
            return 0
        crossing = sum(1 for mask in masks if mask & left and mask & ~left)
        return max(crossing, min(least(left ^ 1 << b) for b in range(n) if left >> b & 1))

    return least((1 << n) - 1)
