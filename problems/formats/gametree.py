"""Game tree files: nested JSON lists."""

import json
from inspect import signature

from ..problem import Case
from . import documents
from .drafts import measuring


@measuring
def read(text: str, name: str) -> list[Case]:
    return documents.read(text, name, signature(write).parameters, decimals=True)


def write(tree: object) -> str:
    return json.dumps(tree) + "\n"
