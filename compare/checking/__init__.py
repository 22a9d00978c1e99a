"""Checking users' solvers: call them, read their answers, hunt for a fault and shrink it."""
