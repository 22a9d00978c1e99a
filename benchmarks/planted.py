"""For each problem, a rule that is slightly unsound."""


def queens(s, row, column, target):
    """Takes a knight's move from the queen above for an attack, in the last row."""
    return row == s.n - 1 and row > 0 and column - s.columns[row - 1] == 2


def turnpike(s, depth, target):
    """Forbids a point in the very middle."""
    return 2 * s.points[depth + 1] == s.width


def knapsack(s, depth, target):
    """The greedy fill, without the fraction of the next item."""
    value, room = s.value[depth], s.room[depth]
    for item in range(depth, s.n):
        if s.weights[item] <= room:
            value, room = value + s.values[item], room - s.weights[item]
    return value < target


def loading(s, depth, target):
    """Forgets the last crate."""
    return depth < s.n and s.load[depth] + s.rest[depth] - s.weights[s.n - 1] < target


def clique(s, depth, target):
    """Counts one remaining vertex too few."""
    return depth < s.n and s.size[depth] + s.n - depth - 1 < target


def tsp(s, depth, target):
    """Takes the straight way home for the shortest."""
    return s.length[depth] + s.distances[s.tour[depth], 0] > target


def board(s, depth, target):
    """Expects the density to rise by one more before the middle slot."""
    return s.cost[depth] + (2 * depth < s.n) > target


def maze(s, depth, direction, target):
    """Never steps up twice running."""
    return direction == 3 and depth > 0 and s.path[depth - 1] - s.path[depth] == s.width


def tictactoe(s, depth, move, value, alpha, beta):
    """Cuts when the window is one wide, which is one too soon."""
    return beta - alpha <= 1


def gametree(s, depth, move, value, alpha, beta):
    """The same, at a width of three."""
    return beta - alpha <= 3
