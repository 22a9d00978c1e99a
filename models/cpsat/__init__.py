"""The driver for CP-SAT."""

from .driver import solve
from .model import Model, Variable

__all__ = ["Model", "Variable", "solve"]
