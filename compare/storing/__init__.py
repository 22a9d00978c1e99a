"""Keeps results as plain data, so that reports need no solving and experiments can resume."""
