"""Correct solvers of variants of turnpike."""

from collections import Counter


def up_to_mirror(distances):
    """Keeps one of each pair of mirror images."""
    if not distances:
        return {(0,)}
    width = max(distances)
    found = set()

    def place(left, points):
        if not left:
            found.add(min(tuple(sorted(points)), tuple(sorted(width - p for p in points))))
            return
        far = max(left)
        for x in (far, width - far):
            needed = Counter(abs(x - p) for p in points)
            if all(left[d] >= k for d, k in needed.items()):
                place(left - needed, [*points, x])

    place(Counter(distances) - Counter([width]), [0, width])
    return found
