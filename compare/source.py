"""Users' Python files. The text travels with the task, so a worker never runs a stale copy."""

import linecache
import os
import site
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib import import_module
from io import StringIO
from pathlib import Path
from types import ModuleType
from typing import Any

from .problems.errors import InputError, OutOfReach, unknown


@dataclass(frozen=True)
class Source:
    path: str
    code: bytes

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Source":
        try:
            return cls(str(Path(path).absolute()), Path(path).read_bytes())
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None

    @property
    def name(self) -> str:
        return Path(self.path).name

    @property
    def digest(self) -> str:
        return sha256(self.code).hexdigest()[:16]

    def blank_module(self) -> ModuleType:
        """A module to run this file in, from which its neighbours can be imported."""
        module = ModuleType(f"user_{self.digest}")
        module.__file__ = self.path
        sys.modules[module.__name__] = module
        if (folder := str(Path(self.path).parent)) not in sys.path:
            sys.path.append(folder)
        for parent in Path(self.path).parents:  # In a package, relative imports must work too.
            if not (parent / "__init__.py").exists():
                sys.path += [str(parent)] * (str(parent) not in sys.path)
                break
            module.__package__ = ".".join(filter(None, [parent.name, module.__package__]))
        lines = self.code.decode(errors="replace").splitlines(keepends=True)
        linecache.cache[self.path] = len(self.code), None, lines, self.path
        return module


@cache
def load(source: Source) -> ModuleType:
    module = source.blank_module()
    with blaming_user(), redirect_stdout(StringIO()):
        exec(compile(source.code, source.path, "exec", dont_inherit=True), vars(module))
    return module


def split_spec(spec: str) -> tuple[str, str]:
    """The path and the name in `file.py:function`. The name may be absent."""
    path, colon, name = spec.rpartition(":")
    if (
        colon
        and not Path(path).exists()
        and Path(module := f"{path.replace('.', '/')}.py").exists()
    ):
        path = module
    is_name = colon and all(part.isidentifier() for part in name.split("."))
    return (path, name) if is_name and not Path(spec).exists() else (spec, "")


def member(module: ModuleType, name: str) -> Any:
    if not hasattr(module, name):
        own = [
            n for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__
        ]
        raise unknown(f"function in {Path(str(module.__file__)).name}", name, own)
    return getattr(module, name)


@dataclass(frozen=True)
class Named:
    """A function in a file."""

    source: Source
    name: str

    @classmethod
    def parse(cls, spec: str) -> "Named":
        path, name = split_spec(spec)
        if not name:
            raise InputError(f"{spec}: name a function too, as in {Path(path).name}:function")
        return cls(Source.read(path), name)


def resolve(function: Named | Callable[..., Any] | Any) -> Any:
    return member(load(function.source), function.name) if isinstance(function, Named) else function


@cache
def is_ours(filename: str) -> bool:
    """Whether a file belongs to Python, a library or backcheck, and so not to the user."""
    homes = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    for package in "", ".problems", ".handwritten", ".models":
        homes += import_module(f"backcheck{package}").__path__
    return filename.startswith(("<frozen", *(os.path.join(home, "") for home in homes)))  # noqa: PTH118


def users_line(error: BaseException) -> str:
    """Where in the user's own code an error arose, if it did: `mine.py:3: the line`."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}:{error.lineno}: {(error.text or '').strip()}"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not is_ours(f.filename)]
    if not frames:
        return ""
    last = frames[-1]
    where = f"{Path(last.filename).name}:{last.lineno}"
    return (
        f"{where}: {last.line}"
        if last.line
        else f"line {last.lineno} of its cell or file, in {last.name}()"
    )


def explain(error: BaseException) -> str:
    """An error on one line, with the user's line that raised it."""
    text = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())[:300]
    what = f"{type(error).__name__}: {text}" if text else type(error).__name__
    return f"{what}, at {line}" if (line := users_line(error)) else what


@contextmanager
def blaming_user() -> Iterator[None]:
    """Turn an error in the user's problem, model or rule into one line that shows where it is."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except OutOfReach as error:
        raise InputError(str(error)) from None
    except (Exception, SystemExit) as error:
        raise InputError(explain(error)) from error
