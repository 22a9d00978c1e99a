"""Faulty queens solvers, with one fault each."""


def one_diagonal(n):
    """Tests only one of the two diagonals."""
    found, queens = [], []

    def place(row):
        if row == n:
            found.append(queens[:])
            return
        for col in range(n):
            if all(col != c and col - c != row - r for r, c in enumerate(queens)):
                queens.append(col)
                place(row + 1)
                queens.pop()

    place(0)
    return found


def shared_list(n):
    """Stores the working list itself."""
    found, queens = [], []

    def place(row):
        if row == n:
            found.append(queens)
            return
        for col in range(n):
            if all(col != c and abs(col - c) != row - r for r, c in enumerate(queens)):
                queens.append(col)
                place(row + 1)
                queens.pop()

    place(0)
    return found


def clears_attacks(n):
    """Lifting a queen clears squares that others still attack."""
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
                    attacks[r][c] = 0

    place([])
    return boards


def middle_counted_twice(size):
    """Doubles the middle column of an odd board too."""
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
        total += 2 * count(bit, bit << 1, bit >> 1)
    return total


def upside_down_mirror(n):
    """Mirrors top to bottom, so 8 queens gives 92 boards with repeats."""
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
                show(cols[::-1])
            return
        for col in range(1, (n if row else (n + 1) // 2) + 1):
            if all(col != c and abs(col - c) != row - r for r, c in enumerate(cols)):
                place([*cols, col])

    place([])
    print(f"Total: {total} solutions")
