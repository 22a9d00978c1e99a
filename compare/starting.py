"""The command `new`: a problem of your own, from a template."""

import re
from importlib.resources import files
from pathlib import Path

from .problems import NAMES
from .problems.errors import InputError


def new(name: str) -> Path:
    """Write NAME.py, a small working problem to change into your own."""
    path = Path(name.removesuffix(".py") + ".py")
    if not re.fullmatch(r"\w[\w-]*", path.stem) or path.stem.lower() in NAMES:
        raise InputError(f"{name!r} is built in or is not a plain word: choose another name")
    template = (files("backcheck") / "templates" / "problem.py.txt").read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(template.replace("NAME", path.stem))
    except FileExistsError:
        raise InputError(f"{path} exists already: choose another name") from None
    return path
