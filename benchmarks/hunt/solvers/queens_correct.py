"""Correct queens solvers, in differing styles."""


def column_lists(n):
    """Returns every solution as a list of columns."""
    found, queens = [], []

    def place(row):
        if row == n:
            found.append(queens[:])
            return
        for col in range(n):
            if all(col != c and abs(col - c) != row - r for r, c in enumerate(queens)):
                queens.append(col)
                place(row + 1)
                queens.pop()

    place(0)
    return found


def string_boards(n):
    """Returns character grids, keeping a count of the attacks on each square."""
    attacks = [[0] * n for _ in range(n)]
    boards = []

    def below(row, col):
        return [
            (r, c)
            for r in range(row + 1, n)
            for c in (col, col - r + row, col + r - row)
            if 0 <= c < n
        ]

    def place(rows):
        row = len(rows)
        if row == n:
            boards.append(rows)
            return
        for col in range(n):
            if not attacks[row][col]:
                for r, c in below(row, col):
                    attacks[r][c] += 1
                place([*rows, "." * col + "Q" + "." * (n - col - 1)])
                for r, c in below(row, col):
                    attacks[r][c] -= 1

    place([])
    return boards


def mirrored_count(size):
    """Counts with bit masks, searching half of the first row."""
    full = (1 << size) - 1

    def count(cols, left, right):
        if cols == full:
            return 1
        total, free = 0, full & ~(cols | left | right)
        while free:
            bit = free & -free
            free ^= bit
            total += count(cols | bit, (left | bit) << 1, (right | bit) >> 1)
        return total

    total = 2 * sum(count(1 << c, 2 << c, 1 << c >> 1) for c in range(size // 2))
    if size % 2:
        bit = 1 << size // 2
        total += count(bit, bit << 1, bit >> 1)
    return total


def printed_with_mirrors(n):
    """Prints numbered 1-based lines and a footer; the right half comes from mirror images."""
    total = 0

    def show(cols):
        nonlocal total
        total += 1
        print(f"Solution {total}:", *cols)

    def place(cols):
        row = len(cols)
        if row == n:
            show(cols)
            if 2 * cols[0] != n + 1:
                show([n + 1 - c for c in cols])
            return
        for col in range(1, (n if row else (n + 1) // 2) + 1):
            if all(col != c and abs(col - c) != row - r for r, c in enumerate(cols)):
                place([*cols, col])

    place([])
    print(f"Total: {total} solutions")


def first_as_pairs(N):
    """Returns one solution as (row, column) pairs, or False."""

    def extend(queens):
        row = len(queens)
        if row == N:
            return queens
        for col in range(N):
            safe = all(c != col and r + c != row + col and r - c != row - col for r, c in queens)
            if safe and (done := extend([*queens, (row, col)])):
                return done
        return False

    return extend([])
