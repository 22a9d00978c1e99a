"""The text form of gametree instances."""

import json

from ..errors import InputError
from ..problem import Case


def read(text: str, name: str) -> list[Case]:
    raise InputError(f"{name}: give the instance as JSON")


def write(tree: object) -> str:
    return json.dumps(tree) + "\n"
