"""Faulty turnpike solvers, with one fault each."""

from collections import Counter
from itertools import combinations


def stops_at_first_pair(distances):
    """Stops at the first solution and its mirror image, so homometric sets are lost."""
    if not distances:
        return {(0,)}
    width = max(distances)
    found = set()

    def place(left, points):
        if found:
            return
        if not left:
            found.add(tuple(sorted(points)))
            found.add(tuple(sorted(width - p for p in points)))
            return
        far = max(left)
        for x in (far, width - far):
            needed = Counter(abs(x - p) for p in points)
            if all(left[d] >= k for d, k in needed.items()):
                place(left - needed, [*points, x])

    place(Counter(distances) - Counter([width]), [0, width])
    return found


def symmetric_twice(dists):
    """Yields each mirror image too, even of a set that is its own."""
    n = 1
    while n * (n - 1) // 2 < len(dists):
        n += 1
    for rest in combinations(sorted(set(dists)), n - 1):
        points = [0, *rest]
        mirror = [points[-1] - p for p in reversed(points)]
        if points <= mirror and sorted(b - a for a, b in combinations(points, 2)) == sorted(dists):
            yield points
            yield mirror


def drops_every_largest(D):
    """Takes out every copy of the largest distance."""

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
    return place([d for d in ordered if d != ordered[-1]], [0, ordered[-1]])


def ignores_multiplicity(dists):
    """Compares which distances occur, but not how often."""
    n = 1
    while n * (n - 1) // 2 < len(dists):
        n += 1
    for rest in combinations(sorted(set(dists)), n - 1):
        points = [0, *rest]
        if {b - a for a, b in combinations(points, 2)} == set(dists):
            yield points


def restores_count_to_one(distances):
    """Putting a distance back sets its count to 1."""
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
            left[gap] = 1
        return False

    return not distances or attempt(width)


def crashes_on_two_points(D):
    """Places a third point before testing whether any distance is left."""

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
    width, second = ordered[-1], ordered[-2]
    if width - second not in ordered[:-2]:
        return None
    rest = ordered[:-2]
    rest.remove(width - second)
    return place(rest, [0, second, width])
