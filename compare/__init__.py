"""Check backtracking solvers against solvers of record."""
