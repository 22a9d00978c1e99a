"""Faulty clique solvers, with one fault each."""

from collections import Counter


def bound_one_short(n, edges):
    """The bound counts one vertex too few."""
    joined = [[False] * n for _ in range(n)]
    for u, v in edges:
        joined[u][v] = joined[v][u] = True
    best, current = [], []

    def search(v):
        nonlocal best
        if v == n:
            if len(current) > len(best):
                best = current[:]
            return
        if all(joined[v][u] for u in current):
            current.append(v)
            search(v + 1)
            current.pop()
        if len(current) + n - v - 2 > len(best):
            search(v + 1)

    search(0)
    return best


def checks_last_member(n, edges):
    """Tests a vertex against the newest member alone."""
    joined = [[False] * n for _ in range(n)]
    for u, v in edges:
        joined[u][v] = joined[v][u] = True
    best, current = [], []

    def search(v):
        nonlocal best
        if v == n:
            if len(current) > len(best):
                best = current[:]
            return
        if all(joined[v][u] for u in current[-1:]):
            current.append(v)
            search(v + 1)
            current.pop()
        if len(current) + n - v - 1 > len(best):
            search(v + 1)

    search(0)
    return best


def equal_degrees(n, edges):
    """Orders vertices by degree alone, so equals never meet."""
    pairs = {frozenset(edge) for edge in edges}
    degree = Counter(v for edge in edges for v in edge)
    rank = [degree[v] for v in range(n)]

    def grow(candidates):
        best = 0
        for v in candidates:
            later = [u for u in candidates if rank[u] > rank[v] and frozenset((u, v)) in pairs]
            best = max(best, 1 + grow(later))
        return best

    return grow(range(n))


def stops_on_smaller(num_vertices, edge_list):
    """Gives up a whole level once one vertex cannot reach the best size."""
    near = {v: set() for v in range(num_vertices)}
    for u, v in edge_list:
        near[u].add(v)
        near[v].add(u)
    cliques = []

    def expand(clique, candidates, done):
        if not candidates and not done:
            cliques.append(frozenset(clique))
            return
        pivot = max(candidates | done, key=lambda u: len(near[u] & candidates))
        for v in sorted(candidates - near[pivot]):
            if len(clique) + 1 + len(candidates & near[v]) < max(map(len, cliques), default=0):
                break
            expand(clique | {v}, candidates & near[v], done & near[v])
            candidates = candidates - {v}
            done = done | {v}

    expand(set(), set(near), set())
    size = max(map(len, cliques))
    return [clique for clique in cliques if len(clique) == size]
