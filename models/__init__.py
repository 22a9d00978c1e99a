"""The two solvers of record: a safe driver for each, and a model of each problem for each."""
