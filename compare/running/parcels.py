"""Pickling for workers. Users' functions travel whole: a worker may be unable to import them."""

import sys
import threading
from functools import _lru_cache_wrapper, lru_cache
from io import BytesIO
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from ..problems.errors import InputError
from ..source import is_ours

registry = threading.Lock()
"""cloudpickle has one list of the modules to send whole, for all threads."""


def cached_again(function: FunctionType, settings: dict[str, Any]) -> Any:
    return lru_cache(**settings)(function)


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.registered: list[ModuleType] = []

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, _lru_cache_wrapper | FunctionType | type):
            module = sys.modules.get(thing.__module__)
            path = getattr(module, "__file__", None) or ""
            theirs = thing.__module__ == "__main__" or (path.endswith(".py") and not is_ours(path))
            if theirs and isinstance(thing, _lru_cache_wrapper):
                return cached_again, (thing.__wrapped__, thing.cache_parameters())
            if (
                theirs
                and module
                and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
            ):
                cloudpickle.register_pickle_by_value(module)
                self.registered.append(module)
        return super().reducer_override(thing)


def pack(thing: object) -> bytes:
    packer = Packer(parcel := BytesIO())
    with registry:
        try:
            packer.dump(thing)
        except Exception as error:
            raise InputError(
                f"your code cannot be sent to a worker ({error}): put it in a file and name that"
            ) from None
        finally:
            for module in packer.registered:
                cloudpickle.unregister_pickle_by_value(module)
    return parcel.getvalue()
