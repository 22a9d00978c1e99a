"""Correct solvers of variants of clique."""


def maximal_cliques(num_vertices, edge_list):
    """Returns every clique that cannot be extended."""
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
    return cliques
