"""Keeps a node count in a global, and runs a demo when imported."""

visited = 0


def value(node, turn):
    global visited
    visited += 1
    if type(node) is int:
        return node
    return (min if turn % 2 else max)(value(child, turn + 1) for child in node)


def solve(tree):
    return value(tree, 0)


print("Demo value:", solve([[3, 5], [2, [9, 1]]]))
print("Visited", visited, "nodes")
