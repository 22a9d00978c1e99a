"""Correct solvers of variants of queens."""


def fundamental(n):
    """Keeps one solution of each class of rotations and reflections."""
    found, queens = [], []

    def place(row):
        if row == n:
            images, turned = [], queens
            for _ in range(4):
                turned = [turned.index(c) for c in reversed(range(n))]
                images += [turned, turned[::-1]]
            if queens == min(images):
                found.append(queens[:])
            return
        for col in range(n):
            if all(col != c and abs(col - c) != row - r for r, c in enumerate(queens)):
                queens.append(col)
                place(row + 1)
                queens.pop()

    place(0)
    return found
