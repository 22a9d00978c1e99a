"""JSON: one instance, an array of instances, or one instance after another (JSON Lines)."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from inspect import Parameter
from math import isfinite
from typing import Any

from .. import limits
from ..errors import InputError
from ..problem import Case, Instance
from .drafts import NUMBER, Draft, Fault, draft, number, numbered, within

GAP = re.compile(r"\s*")
ARRAY = re.compile(r"\s*\[\s*(?=\{)")
AFTER_ENTRY = re.compile(r"\s*(,\s*|\]\s*\Z)")


def read(text: str, name: str, fields: Mapping[str, Parameter], decimals: bool) -> list[Case]:
    """With `decimals`, numbers are scaled exactly. Without, they are left as floats."""

    def fraction(word: str) -> object:
        if not NUMBER.fullmatch(word) or not isfinite(float(word)):
            raise InputError(f"{word[:20]} is not a finite number of at most 40 digits")
        return number(line, word) if decimals else float(word)

    decoder = json.JSONDecoder(
        object_pairs_hook=unique_keys, parse_float=fraction, parse_constant=fraction
    )
    array = ARRAY.match(text)
    cases: list[Case] = []
    line, counted, position = 1, 0, array.end() if array else skip(text, 0)
    while not cases or position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        within(line, "the number of instances", len(cases) + 1, limits.CASES)
        try:
            data, position = decoder.raw_decode(text, position)
            instance = as_fields(data, fields)
            cases.append(
                draft(name, line, instance) if decimals else Draft(name, instance, line=line)
            )
            position = next_entry(text, position) if array else next_line(text, position)
        except json.JSONDecodeError as error:
            cause = "it is cut short" if error.pos >= len(text.rstrip()) else error.msg.lower()
            raise Fault(error.lineno, f"bad JSON at column {error.colno}: {cause}") from None
        except RecursionError:
            raise Fault(line, f"lists may be nested {limits.NESTING} deep at most") from None
        except Fault:
            raise
        except ValueError as error:
            cause = str(error) if isinstance(error, InputError) else "a number has too many digits"
            raise Fault(line, cause) from None
    return numbered(cases)


def skip(text: str, position: int) -> int:
    gap = GAP.match(text, position)
    return gap.end() if gap else position


def next_line(text: str, position: int) -> int:
    start = skip(text, position)
    if start < len(text) and "\n" not in text[position:start]:
        raise json.JSONDecodeError("expecting the end of the line", text, start)
    return start


def next_entry(text: str, position: int) -> int:
    mark = AFTER_ENTRY.match(text, position)
    if not mark or (mark.end() == len(text) and "," in mark[1]):
        stop = mark.end() if mark else skip(text, position)
        raise json.JSONDecodeError("expecting ',' or a final ']'", text, stop)
    return mark.end()


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {key!r} is given twice")
    return data


def as_fields(data: object, fields: Mapping[str, Parameter]) -> Instance:
    """An object's fields, in any letter case. Where only one is needed, its value will do."""
    if isinstance(data, dict):
        spelling = {field.lower(): field for field in fields}
        keys = [key if key in fields else spelling.get(key.lower()) or key for key in data]
        return unique_keys(list(zip(keys, data.values(), strict=True)))
    needed = [name for name, field in fields.items() if field.default is Parameter.empty]
    if data == []:
        raise InputError("the list is empty")
    if len(needed) != 1:
        raise InputError(f"an instance is an object with {', '.join(fields)}")
    return {needed[0]: data}
