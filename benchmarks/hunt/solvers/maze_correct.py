"""Correct maze solvers, in differing styles."""


def cell_paths(grid, start, goal):
    """Returns every path as a list of cells."""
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
    return paths


def direction_strings(maze):
    """Returns every path from corner to corner as a string of D, L, R and U."""
    rows, cols = len(maze), len(maze[0])
    routes = []

    def walk(r, c, route):
        if (r, c) == (rows - 1, cols - 1):
            routes.append(route)
            return
        maze[r][c] = 1
        for letter, y, x in ("D", r + 1, c), ("L", r, c - 1), ("R", r, c + 1), ("U", r - 1, c):
            if 0 <= y < rows and 0 <= x < cols and maze[y][x] == 0:
                walk(y, x, route + letter)
        maze[r][c] = 0

    if maze[0][0] == 0:
        walk(0, 0, "")
    return routes


def path_mask(maze):
    """Returns one path as a 0/1 grid, or a message."""
    rows, cols = len(maze), len(maze[0])
    mask = [[0] * cols for _ in range(rows)]
    seen = set()

    def walk(r, c):
        if not (0 <= r < rows and 0 <= c < cols) or maze[r][c] or (r, c) in seen:
            return False
        seen.add((r, c))
        mask[r][c] = 1
        if (r, c) == (rows - 1, cols - 1):
            return True
        if walk(r + 1, c) or walk(r, c + 1) or walk(r - 1, c) or walk(r, c - 1):
            return True
        mask[r][c] = 0
        return False

    return mask if walk(0, 0) else "No path found"
