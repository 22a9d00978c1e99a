"""The search engines, and a backtracker for each problem."""
