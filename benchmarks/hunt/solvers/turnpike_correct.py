"""Correct turnpike solvers, in differing styles."""

from collections import Counter
from itertools import combinations


def set_of_tuples(distances):
    """Places the largest distance left from either end; returns a set of tuples."""
    if not distances:
        return {(0,)}
    width = max(distances)
    found = set()

    def place(left, points):
        if not left:
            found.add(tuple(sorted(points)))
            return
        far = max(left)
        for x in (far, width - far):
            needed = Counter(abs(x - p) for p in points)
            if all(left[d] >= k for d, k in needed.items()):
                place(left - needed, [*points, x])

    place(Counter(distances) - Counter([width]), [0, width])
    return found


def first_or_none(D):
    """Returns one list of points, or None."""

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
    ordered = sorted(D)
    return place(ordered[:-1], [0, ordered[-1]])


def yields_by_brute_force(dists):
    """Tries every subset of the distances as the points, and yields those that fit."""
    n = 1
    while n * (n - 1) // 2 < len(dists):
        n += 1
    for rest in combinations(sorted(set(dists)), n - 1):
        points = [0, *rest]
        if sorted(b - a for a, b in combinations(points, 2)) == sorted(dists):
            yield points


def yes_or_no(distances):
    """Says only whether there are such points, with counts that are taken and put back."""
    left = Counter(distances)
    width = max(distances, default=0)
    points = [0]

    def attempt(x):
        gaps = [abs(x - p) for p in points]
        for gap in gaps:
            left[gap] -= 1
        points.append(x)
        if all(left[gap] >= 0 for gap in gaps):
            far = max((d for d in left if left[d] > 0), default=0)
            if not far or attempt(far) or attempt(width - far):
                return True
        points.pop()
        for gap in gaps:
            left[gap] += 1
        return False

    return not distances or attempt(width)
