"""Solvers for tictactoe that are right only within limits."""

from functools import cache


def unfinished_only(board, depth=None):
    """Takes the game to be still going."""
    lines = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
    lines += [(0, 4, 8), (2, 4, 6)]

    def winner(cells):
        return next((cells[a] for a, b, c in lines if cells[a] == cells[b] == cells[c] != "."), "")

    def scores(cells, left):
        mark = "X" if cells.count(".") % 2 else "O"
        free = [i for i in range(9) if cells[i] == "."]
        values = {i: value(cells[:i] + mark + cells[i + 1 :], left - 1) for i in free}
        return values, (max if mark == "X" else min)(values.values())

    @cache
    def value(cells, left):
        if won := winner(cells):
            return 9 if won == "X" else -9
        if left == 0 or "." not in cells:
            marks = [[cells[i] for i in line] for line in lines]
            return sum("O" not in m for m in marks) - sum("X" not in m for m in marks)
        return scores(cells, left)[1]

    values, best = scores(board, depth or 9)
    return [cell for cell in values if values[cell] == best]
