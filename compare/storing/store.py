"""The SQLite file in a folder of results. Each entry is JSON, with a checksum."""

import json
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from ..problems.errors import InputError

Data = dict[str, Any]

FILE = "results.sqlite"
FORMAT = 1
APPLICATION = int.from_bytes(b"bkck")
PATIENCE = 60
"""The seconds to wait for another process that is writing."""

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS runs
    (number INTEGER PRIMARY KEY, key TEXT UNIQUE, turn INTEGER, data TEXT, crc INTEGER);
CREATE INDEX IF NOT EXISTS turns ON runs (turn);
CREATE TABLE IF NOT EXISTS trials
    (run INTEGER, position INTEGER, data TEXT, crc INTEGER, PRIMARY KEY (run, position));
CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, data TEXT, crc INTEGER);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def sealed(address: object, data: Data) -> tuple[str, int]:
    """SQLite does not notice damage inside a value. The checksum also ties it to its address."""
    text = json.dumps(data, separators=(",", ":"), default=repr)
    return text, crc32(f"{address}{text}".encode())


def unsealed(address: object, entry: tuple[Any, ...] | None) -> Data | None:
    if entry and crc32(f"{address}{entry[0]}".encode()) == entry[1]:
        return dict(json.loads(entry[0]))
    return None


class Store:
    """Runs, the judged trials of each, and the answers that an experiment may use again."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.execute = connection.execute

    @contextmanager
    def together(self) -> Iterator[None]:
        """Store all or nothing. Outside this, each entry is committed at once."""
        with self.execute("BEGIN IMMEDIATE").connection:
            yield

    def begin(self, key: str, facts: Data) -> int:
        """The number of the run with this key, new or old. It becomes the latest."""
        self.execute(
            "INSERT INTO runs VALUES (NULL, ?, (SELECT ifnull(max(turn), 0) + 1 FROM runs), ?, ?)"
            " ON CONFLICT (key) DO UPDATE SET turn = excluded.turn",
            (key, *sealed("", facts)),
        )
        return int(self.execute("SELECT number FROM runs WHERE key = ?", (key,)).fetchone()[0])

    def numbers(self) -> list[int]:
        """The runs, the latest last."""
        return [number for (number,) in self.execute("SELECT number FROM runs ORDER BY turn")]

    def facts(self, run: int) -> Data:
        entry = self.execute("SELECT data, crc FROM runs WHERE number = ?", (run,)).fetchone()
        return intact(unsealed("", entry))

    def amend(self, run: int, facts: Data) -> None:
        self.execute(
            "UPDATE runs SET data = ?, crc = ? WHERE number = ?", (*sealed("", facts), run)
        )

    def add_trial(self, run: int, position: int, trial: Data) -> None:
        entry = run, position, *sealed((run, position), trial)
        self.execute("REPLACE INTO trials VALUES (?, ?, ?, ?)", entry)

    def has_trial(self, run: int, position: int) -> bool:
        query = "SELECT data, crc FROM trials WHERE run = ? AND position = ?"
        return bool(unsealed((run, position), self.execute(query, (run, position)).fetchone()))

    def trials(self, run: int) -> Iterator[Data]:
        query = "SELECT data, crc, position FROM trials WHERE run = ? ORDER BY position"
        for entry in self.execute(query, (run,)):
            yield intact(unsealed((run, entry[2]), entry))

    def add_answer(self, key: str, answer: Data) -> None:
        self.execute("REPLACE INTO answers VALUES (?, ?, ?)", (key, *sealed(key, answer)))

    def answer(self, key: str) -> Data | None:
        """None if it is absent or damaged: either way it is worked out again."""
        query = "SELECT data, crc FROM answers WHERE key = ?"
        return unsealed(key, self.execute(query, (key,)).fetchone())


def intact(data: Data | None) -> Data:
    if data is None:
        raise sqlite3.DatabaseError("an entry fails its checksum")
    return data


@contextmanager
def opened(folder: Path, create: bool = False) -> Iterator[Store]:
    """The store in a folder. Whatever goes wrong with the file becomes one clear line."""
    path = folder / FILE
    if not create and not path.is_file():
        raise InputError(f"{folder} holds no results: name a folder that was given as --out")
    # A reader of a write-ahead log makes files beside it, unless it is told that nothing changes.
    frozen = not (create or os.access(folder, os.W_OK) or Path(f"{path}-wal").exists())
    address = path.absolute().as_uri() + "?immutable=1" * frozen
    try:
        with closing(
            sqlite3.connect(address, timeout=PATIENCE, isolation_level=None, uri=True)
        ) as db:
            db.text_factory = lambda text: text.decode(errors="replace")
            prepare(db, path)
            yield Store(db)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if re.search("FULL|IOERR|BUSY|READONLY|CANTOPEN", getattr(error, "sqlite_errorname", "")):
            advice = "what is stored is kept, so make room or use another --out"
            raise InputError(f"{path}: {error}; {advice}") from None
        raise InputError(f"{path} is damaged ({error}): move it, or use another --out") from None


def prepare(db: sqlite3.Connection, path: Path) -> None:
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION and (application or version or tables):
        raise InputError(f"{path} was not written by backcheck: use another --out")
    if version > FORMAT:
        raise InputError(f"{path} has the format {version}, which is too new: upgrade backcheck")
    db.execute("PRAGMA synchronous = NORMAL")
    if not tables:
        use_write_ahead_log(db)
        db.executescript(SCHEMA)


def use_write_ahead_log(db: sqlite3.Connection) -> None:
    """With it a commit is cheap and readers hold up no writer. The switch waits for no lock."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "BUSY" not in error.sqlite_errorname or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
