"""Reports from stored results: one document, written as HTML, Markdown and LaTeX."""

from ..storing.folder import ensure_writable
from .api import History, Report, history, report
from .publishing import publish

__all__ = ["History", "Report", "ensure_writable", "history", "publish", "report"]
