"""Solvers for turnpike that are right only within limits."""


def sorted_input(D):
    """Takes the distances to be sorted."""

    def place(rest, points):
        if not rest:
            return sorted(points)
        for x in (rest[-1], max(points) - rest[-1]):
            left = rest[:]
            for p in points:
                if abs(x - p) not in left:
                    break
                left.remove(abs(x - p))
            else:
                if done := place(left, [*points, x]):
                    return done
        return None

    if not D:
        return [0]
    ordered = list(D)
    return place(ordered[:-1], [0, ordered[-1]])
