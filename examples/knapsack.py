"""0/1 knapsack by branch and bound, twice: backcheck check knapsack examples/knapsack.py:wrong"""


def search(weights, values, capacity, bound):
    order = sorted(range(len(weights)), key=lambda i: -values[i] / (weights[i] or 1e-9))
    best = (0, [])

    def extend(depth, chosen, value, room):
        nonlocal best
        best = max(best, (value, chosen))
        rest = [(weights[i], values[i]) for i in order[depth:]]
        if rest and value + bound(rest, room) > best[0]:
            item = order[depth]
            if weights[item] <= room:
                extend(depth + 1, [*chosen, item], value + values[item], room - weights[item])
            extend(depth + 1, chosen, value, room)

    extend(0, [], 0, capacity)
    return best


def greedy_fill(items, room, fraction):
    total = 0
    for weight, value in items:
        if weight > room:
            return total + fraction * value * room // weight
        total, room = total + value, room - weight
    return total


def right(weights, values, capacity):
    return search(weights, values, capacity, lambda items, room: greedy_fill(items, room, 1))


def wrong(weights, values, capacity):
    """The bound leaves out the fraction of the first item that does not fit."""
    return search(weights, values, capacity, lambda items, room: greedy_fill(items, room, 0))
