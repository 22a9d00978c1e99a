"""Correct clique solvers, in differing styles."""

from collections import Counter


def vertex_list(n, edges):
    """Returns one largest clique, deciding on each vertex in turn."""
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
        if len(current) + n - v - 1 > len(best):
            search(v + 1)

    search(0)
    return best


def bron_kerbosch(num_vertices, edge_list):
    """Returns every largest clique as a frozenset."""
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
            expand(clique | {v}, candidates & near[v], done & near[v])
            candidates = candidates - {v}
            done = done | {v}

    expand(set(), set(near), set())
    size = max(map(len, cliques))
    return [clique for clique in cliques if len(clique) == size]


def size_by_degree(n, edges):
    """Returns the size alone, growing cliques in order of degree."""
    pairs = {frozenset(edge) for edge in edges}
    degree = Counter(v for edge in edges for v in edge)
    rank = [(degree[v], v) for v in range(n)]

    def grow(candidates):
        best = 0
        for v in candidates:
            later = [u for u in candidates if rank[u] > rank[v] and frozenset((u, v)) in pairs]
            best = max(best, 1 + grow(later))
        return best

    return grow(range(n))
