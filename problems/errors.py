"""The errors that are part of normal use."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input or usage. The message is one line that names the cause and what to do."""


class OutOfReach(Exception):
    """A solver cannot take on this instance, valid though it is."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest as a hint."""
    names = list(known)
    near = get_close_matches(name, names, n=1)
    hint = f"did you mean {near[0]!r}? " if near else ""
    choice = f"choose from {', '.join(names)}" if names else "there are none to choose from"
    return InputError(f"unknown {kind} {name!r}: {hint}{choice}")
