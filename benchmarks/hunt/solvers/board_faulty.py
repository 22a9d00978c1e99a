"""Faulty board solvers, with one fault each."""

import math
from itertools import permutations


def forgets_earlier_gaps(n, nets):
    """Passes on the last gap's count in place of the running maximum."""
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
                search(crossing)
                order.pop()
            for j in mine:
                placed[j] -= 1

    search(0)
    return best_order, best


def resets_net_counts(n, nets):
    """Taking a board out sets its nets' counts to zero."""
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
                placed[j] = 0

    search(0)
    return best_order, best


def starts_at_net_count(n, nets):
    """Starts from the number of nets, so an order that only equals it is never kept."""
    placed = [0] * len(nets)
    best, best_order = len(nets), None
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


def first_board_fixed(num_boards, connections):
    """Fixes board 0 in the first slot, as if the slots were a ring."""

    def cost(order):
        slots = [[order.index(board) for board in net] for net in connections if net]
        return max(sum(min(s) <= gap < max(s) for s in slots) for gap in range(num_boards))

    costs = {order: cost(order) for order in permutations(range(num_boards)) if order[0] == 0}
    least = min(costs.values())
    yield from (order for order in costs if costs[order] == least)


def low_half_first(n, nets):
    """Tries only the lower half of the boards in the first slot, for symmetry."""
    placed = [0] * len(nets)
    best, best_order = math.inf, None
    order = []

    def search(density):
        nonlocal best, best_order
        if len(order) == n:
            best, best_order = density, order[:]
            return
        for board in range(n if order else (n + 1) // 2):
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
