"""Check backtracking solvers against solvers of record. `api.py` lists the public names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Import the API on first use, so that `--help` and worker processes start fast."""
        if name == "__all__" or name in import_module(".api", __name__).__all__:
            return getattr(import_module(".api", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> Any:
        return __getattr__("__all__")
