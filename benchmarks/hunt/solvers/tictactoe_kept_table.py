"""A table of cut-off values outlives the call that made it."""

LINES = [(i, i + 1, i + 2) for i in (0, 3, 6)] + [(i, i + 3, i + 6) for i in (0, 1, 2)]
LINES += [(0, 4, 8), (2, 4, 6)]
table = {}


def search(cells, alpha, beta):
    if cells in table:
        return table[cells]
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != ".":
            return 1 if cells[a] == "X" else -1
    if "." not in cells:
        return 0
    player = "X" if cells.count(".") % 2 else "O"
    scores = []
    for i in range(9):
        if cells[i] == "." and alpha < beta:
            scores.append(search(cells[:i] + player + cells[i + 1 :], alpha, beta))
            if player == "X":
                alpha = max(alpha, scores[-1])
            else:
                beta = min(beta, scores[-1])
    table[cells] = max(scores) if player == "X" else min(scores)
    return table[cells]


def solve(board):
    return search(board, -1, 1)
