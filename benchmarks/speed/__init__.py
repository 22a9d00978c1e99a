"""Times backcheck beside its peers, and checks that the answers match.

Run it from the repository's root: uv run --group bench python -m benchmarks.speed [ROW...]
"""
