"""Correct solvers of variants of maze."""


def right_and_down(grid, start, goal):
    """Moves only right and down."""
    paths, path = [], []

    def walk(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] or (r, c) in path:
            return
        path.append((r, c))
        if (r, c) == tuple(goal):
            paths.append(path[:])
        else:
            for dr, dc in (0, 1), (1, 0):
                walk(r + dr, c + dc)
        path.pop()

    walk(*start)
    return paths


def shortest_paths(grid, start, goal):
    """Keeps the paths of fewest moves."""
    paths, path = [], []

    def walk(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] or (r, c) in path:
            return
        path.append((r, c))
        if (r, c) == tuple(goal):
            paths.append(path[:])
        else:
            for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
                walk(r + dr, c + dc)
        path.pop()

    walk(*start)
    fewest = min(map(len, paths), default=0)
    return [found for found in paths if len(found) == fewest]
