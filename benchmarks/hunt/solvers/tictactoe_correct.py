"""Correct tictactoe solvers, in differing styles."""

from functools import cache


def alpha_beta_value(board):
    """Returns the value for X, by alpha-beta."""
    lines = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
    lines += [(0, 4, 8), (2, 4, 6)]

    def search(cells, alpha, beta):
        for a, b, c in lines:
            if cells[a] == cells[b] == cells[c] != ".":
                return 1 if cells[a] == "X" else -1
        if "." not in cells:
            return 0
        player = "X" if cells.count(".") % 2 else "O"
        for i in range(9):
            if cells[i] == "." and alpha < beta:
                score = search(cells[:i] + player + cells[i + 1 :], alpha, beta)
                if player == "X":
                    alpha = max(alpha, score)
                else:
                    beta = min(beta, score)
        return alpha if player == "X" else beta

    return search(board, -2, 2)


def negamax_move(state):
    """Returns one best cell, or None in a finished game."""
    lines = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
    lines += [(0, 4, 8), (2, 4, 6)]

    @cache
    def search(cells, me, you):
        if any(all(cells[i] == you for i in line) for line in lines):
            return -1, None
        if "." not in cells:
            return 0, None
        best, move = -2, None
        for i in range(9):
            if cells[i] == ".":
                score = -search(cells[:i] + me + cells[i + 1 :], you, me)[0]
                if score > best:
                    best, move = score, i
        return best, move

    return search(state, *("XO" if state.count(".") % 2 else "OX"))[1]


def moves_to_depth(board, depth=None):
    """Returns every best cell, to the end of the game or to a horizon."""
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

    if winner(board) or "." not in board:
        return []
    values, best = scores(board, depth or 9)
    return [cell for cell in values if values[cell] == best]


def row_and_column(state):
    """Returns a best move as (row, column), or None in a finished game."""
    lines = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
    lines += [(0, 4, 8), (2, 4, 6)]

    @cache
    def search(cells, me, you):
        if any(all(cells[i] == you for i in line) for line in lines):
            return -1, None
        if "." not in cells:
            return 0, None
        best, move = -2, None
        for i in range(9):
            if cells[i] == ".":
                score = -search(cells[:i] + me + cells[i + 1 :], you, me)[0]
                if score > best:
                    best, move = score, i
        return best, move

    cell = search(state, *("XO" if state.count(".") % 2 else "OX"))[1]
    return None if cell is None else divmod(cell, 3)
