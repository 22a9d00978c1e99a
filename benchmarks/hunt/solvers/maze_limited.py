"""Solvers for maze that are right only within limits."""


def square_only(maze):
    """Takes the grid to be square."""
    rows, cols = len(maze), len(maze)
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
