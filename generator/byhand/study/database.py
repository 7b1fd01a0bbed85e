"""The student's SQLite file: where it is, its schema, and safe access from several processes."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from byhand.errors import InputError
from byhand.study.upgrading import from_version_1

VERSION = 2
FILE = "study.sqlite3"

# Times are seconds since 1970. Columns marked JSON hold the struct of that name.
_SCHEMA = """
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY,
    plan TEXT NOT NULL -- JSON
);
CREATE TABLE exams (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    started REAL NOT NULL,
    deadline REAL NOT NULL,
    handed_in REAL,
    follow_through INTEGER NOT NULL
);
CREATE TABLE tasks (
    id INTEGER PRIMARY KEY,
    sitting INTEGER REFERENCES sittings,
    exam INTEGER REFERENCES exams,
    kind TEXT NOT NULL,
    state TEXT NOT NULL, -- JSON
    problem TEXT NOT NULL -- JSON
);
CREATE INDEX tasks_by_sitting ON tasks (sitting);
CREATE INDEX tasks_by_exam ON tasks (exam);
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    task INTEGER NOT NULL REFERENCES tasks,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    part TEXT NOT NULL,
    typed TEXT NOT NULL,
    verdict TEXT NOT NULL,
    mistake TEXT,
    note TEXT NOT NULL
);
CREATE INDEX attempts_by_task ON attempts (task);
CREATE TABLE memories (
    kind TEXT NOT NULL,
    statement TEXT NOT NULL, -- empty for the kind itself
    target TEXT NOT NULL, -- JSON: how it was set when it was last met
    rung INTEGER NOT NULL,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    phase INTEGER NOT NULL,
    step INTEGER,
    reviewed REAL NOT NULL,
    due REAL NOT NULL,
    PRIMARY KEY (kind, statement)
);
"""


def data_folder() -> Path:
    moved = os.environ.get("BYHAND_DATA")
    return Path(moved).expanduser() if moved else user_data_path("byhand", appauthor=False)


class Database:
    """The student's progress file.

    A server uses it from another thread than the one that opened it, so access is locked.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / FILE
        self._lock = threading.RLock()
        self._replacements = 0
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._explained():
            self._connection = sqlite3.connect(
                self.path, timeout=30, isolation_level=None, check_same_thread=False
            )
        with self.transaction():
            [(found,)] = self.rows("PRAGMA user_version")
            if found > VERSION:
                raise InputError(
                    f"{self.path} has schema version {found}, and this release reads up to "
                    f"{VERSION}. Upgrade byhand, or set BYHAND_DATA to another folder."
                )
            for statement in _SCHEMA.split(";") if found == 0 else ():
                self.write(statement)
            if found == 1:
                from_version_1(self._connection)
            if found < VERSION:
                self.write(f"PRAGMA user_version = {VERSION}")
        # With a write-ahead log, a commit outlives a killed process without waiting for the disk.
        # The switch is refused while another process makes it, and either journal is safe.
        with suppress(sqlite3.OperationalError):
            self._connection.execute("PRAGMA journal_mode = WAL")
        self.write("PRAGMA synchronous = NORMAL")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"Cannot use the progress file {self.path}: {error}. "
                "Set BYHAND_DATA to another folder, or move that file away to start afresh."
            ) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make the block one change, during which no other process can write."""
        with self._explained():
            if self._connection.in_transaction:
                yield
                return
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Run a statement, and return the id of any row that it inserted."""
        with self._explained():
            return self._connection.execute(statement, values).lastrowid or 0

    @property
    def changes(self) -> int:
        """Count the changes made through this object, so that a caller can tell when to save."""
        return self._connection.total_changes + self._replacements

    def as_bytes(self) -> bytes:
        """Return a whole copy of the file, with what is still in its log."""
        with self._explained():
            return self._connection.serialize()

    def replace_with(self, other: "Database") -> None:
        """Take on the contents of another file, wholly or not at all."""
        with self._explained():
            other._connection.backup(self._connection)
            self._replacements += 1

    def close(self) -> None:
        with self._lock:
            self._connection.close()
