"""Faulty tictactoe solvers, with one fault each."""

from functools import cache


def draw_before_win(board):
    """Calls a full board a draw before looking for a win."""
    lines = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
    lines += [(0, 4, 8), (2, 4, 6)]

    def search(cells, alpha, beta):
        if "." not in cells:
            return 0
        for a, b, c in lines:
            if cells[a] == cells[b] == cells[c] != ".":
                return 1 if cells[a] == "X" else -1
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


def empty_line_hides_win(board, depth=None):
    """An empty line ends the search for a winner."""
    lines = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
    lines += [(0, 4, 8), (2, 4, 6)]

    def winner(cells):
        mark = next((cells[a] for a, b, c in lines if cells[a] == cells[b] == cells[c]), ".")
        return "" if mark == "." else mark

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


def horizon_before_win(board, depth=None):
    """Scores the horizon before looking for a win there."""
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
        if left > 0 and (won := winner(cells)):
            return 9 if won == "X" else -9
        if left == 0 or "." not in cells:
            marks = [[cells[i] for i in line] for line in lines]
            return sum("O" not in m for m in marks) - sum("X" not in m for m in marks)
        return scores(cells, left)[1]

    if winner(board) or "." not in board:
        return []
    values, best = scores(board, depth or 10)
    return [cell for cell in values if values[cell] == best]


def last_move_tried(state):
    """Keeps the best score but the last move tried."""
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
                best, move = max(best, score), i
        return best, move

    return search(state, *("XO" if state.count(".") % 2 else "OX"))[1]


def one_diagonal(state):
    """Leaves out the rising diagonal."""
    lines = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
    lines += [(0, 4, 8)]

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


def caches_cut_values(board):
    """Stores values found under a narrow window as if they were exact."""
    lines = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
    lines += [(0, 4, 8), (2, 4, 6)]
    table = {}

    def search(cells, alpha, beta):
        if cells in table:
            return table[cells]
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
        table[cells] = alpha if player == "X" else beta
        return table[cells]

    return search(board, -2, 2)
