"""Correct solvers of variants of board."""

from itertools import permutations


def longest_net(num_boards, connections):
    """Minimises the length of the longest net."""

    def cost(order):
        slots = [[order.index(board) for board in net] for net in connections if net]
        return max((max(s) - min(s) for s in slots), default=0)

    costs = {order: cost(order) for order in permutations(range(num_boards))}
    least = min(costs.values())
    yield from (order for order in costs if costs[order] == least)
