"""Prints each path and a footer; prompts for a maze at top level."""


def solve(maze):
    rows, cols = len(maze), len(maze[0])

    def walk(path):
        r, c = path[-1]
        if not (0 <= r < rows and 0 <= c < cols) or maze[r][c] or (r, c) in path[:-1]:
            return 0
        if (r, c) == (rows - 1, cols - 1):
            print(" -> ".join(map(str, path)))
            return 1
        return sum(walk([*path, cell]) for cell in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)])

    print(walk([(0, 0)]), "paths found")


height = int(input("Number of rows: "))
solve([list(map(int, input("Row: ").split())) for _ in range(height)])
