"""Writes files into a folder without ever replacing one that is someone else's."""

import os
from collections.abc import Iterable
from hashlib import file_digest
from itertools import count
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryFile

from ..problems.errors import InputError
from .store import opened

LEDGER = ".backcheck-files"
"""The digest and name of all that was written. A file that has been edited since is not ours."""


def ensure_writable(out: str | os.PathLike[str]) -> None:
    """Raise InputError now if results could not be stored in this folder later."""
    try:
        Path(out).mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=out).close()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write in {out} ({reason}): use another --out") from None
    with opened(Path(out), create=True):
        pass


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.spared: list[str] = []
        """The files that were in the way, and were left alone."""

    def write(self, name: str, content: bytes | Iterable[str], mode: int = 0) -> str:
        """Write a file whole or not at all. Returns its name, numbered if `name` was taken."""
        wanted = self.path / name
        draft = wanted.with_name(f".{token_hex(8)}.part")
        wanted.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.writelines(
                    [content] if isinstance(content, bytes) else map(str.encode, content)
                )
            if mode:
                draft.chmod(mode)
            names = (wanted.with_stem(wanted.stem + f"-{n}" * (n > 1)) for n in count(1))
            target = next(filter(self.is_free, names))
            if not self.is_listed(entry := self.entry(draft, target)):
                with (self.path / LEDGER).open("ab") as ledger:
                    ledger.write(b"\n" + entry)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        self.spared += [name] * (target != wanted)
        return target.relative_to(self.path).as_posix()

    def is_free(self, path: Path) -> bool:
        if path.is_symlink():
            return False
        return not path.exists() or (path.is_file() and self.is_listed(self.entry(path, path)))

    def entry(self, content: Path, name: Path) -> bytes:
        with content.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()[:24]
        return f"{digest} {name.relative_to(self.path).as_posix()};".encode()

    def is_listed(self, entry: bytes) -> bool:
        """Read afresh each time, since another process may be writing here too."""
        ledger = self.path / LEDGER
        return ledger.exists() and entry in ledger.read_bytes()
