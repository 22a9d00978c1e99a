"""N queens, twice: backcheck check queens examples/queens.py:wrong"""


def right(n, columns=()):
    row = len(columns)
    if row == n:
        yield columns
    for column in range(n):
        if all(abs(column - c) not in (0, row - r) for r, c in enumerate(columns)):
            yield from right(n, (*columns, column))


def wrong(n):
    """Mirrors the left half, but forgets that the middle column is its own mirror image."""
    for first in range((n + 1) // 2):
        for columns in right(n, (first,)):
            yield columns
            yield [n - 1 - column for column in columns]
