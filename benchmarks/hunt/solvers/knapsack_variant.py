"""Correct solvers of variants of knapsack."""


def exact_fill(w, v, c):
    """Accepts only selections that fill the bag."""
    best, found = -1, []

    def search(i, room, value, items):
        nonlocal best, found
        if value + sum(v[i:]) < best:
            return
        if i == len(w):
            if room:
                return
            if value > best:
                best, found = value, []
            found.append(items)
            return
        if w[i] <= room:
            search(i + 1, room - w[i], value + v[i], [*items, i])
        search(i + 1, room, value, items)

    search(0, c, 0, [])
    return found
