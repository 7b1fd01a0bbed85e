"""A copy of the progress file that a student brings from another device, or from another day."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from byhand.errors import InputError
from byhand.study.database import FILE, VERSION, Database
from byhand.study.plans import Plan
from byhand.study.tasks import load_task

# That is about ten thousand problems.
MOST_BYTES = 200_000_000
_SQLITE_HEADER = b"SQLite format 3\0"
_VERSION_BYTES = slice(60, 64)
_COLUMNS = (
    "SELECT t.name, c.name FROM sqlite_master t LEFT JOIN pragma_table_info(t.name) c "
    "WHERE t.type != 'index' ORDER BY 1, 2"
)
# Each row is one thing that the student did, with its time first. Row ids differ between copies.
_WORK = (
    "SELECT at, kind, part, typed FROM attempts",
    "SELECT handed_in, started FROM exams WHERE handed_in",
    "SELECT started, kind, draft.key, draft.value FROM exams JOIN tasks ON tasks.exam = exams.id, "
    "json_each(state, '$.drafts') AS draft",
)


class Summary(NamedTuple):
    answers: int
    exams: int
    # When it was last worked on, in seconds since 1970; 0 if never.
    latest: float


def _work(database: Database) -> set[tuple[object, ...]]:
    return {row for query in _WORK for row in database.rows(query)}


def _reviews(database: Database) -> dict[tuple[str, str], float]:
    rows = database.rows("SELECT kind, statement, reviewed FROM memories")
    return {(kind, statement): reviewed for kind, statement, reviewed in rows}


def summary(database: Database) -> Summary:
    [(answers, exams)] = database.rows(
        "SELECT COUNT(*), (SELECT COUNT(*) FROM exams) FROM attempts"
    )
    times = [row[0] for query in _WORK for row in database.rows(query)]
    return Summary(answers, exams, max([0, *times, *_reviews(database).values()]))


def would_lose_work(own: Database, copy: Database) -> bool:
    """Return whether the student has done anything in `own` that `copy` does not hold."""
    reviews = _reviews(copy)
    is_ahead = any(time > reviews.get(key, 0) for key, time in _reviews(own).items())
    return is_ahead or not _work(own) <= _work(copy)


def _is_whole(copy: Database, own: Database) -> bool:
    is_sound = copy.rows("PRAGMA integrity_check") == [("ok",)]
    if not is_sound or copy.rows(_COLUMNS) != own.rows(_COLUMNS):
        return False
    for (id,) in copy.rows("SELECT id FROM tasks"):
        load_task(copy, id)
    for (plan,) in copy.rows("SELECT plan FROM sittings"):
        msgspec.json.decode(plan, type=Plan)
    return True


@contextmanager
def opened_copy(data: bytes, own: Database) -> Iterator[Database]:
    """Open a copy, in today's schema, once it is known to be fit to take the place of `own`."""
    version = int.from_bytes(data[_VERSION_BYTES])
    if not data.startswith(_SQLITE_HEADER) or not version:
        raise InputError(
            "That is not a progress file, so nothing was changed. "
            "Choose a file that “Save my progress” made: its name ends in .sqlite3."
        )
    if version > VERSION:
        raise InputError("That file is from a newer byhand than this one, so nothing was changed.")
    damaged = InputError("That file is damaged, so nothing was changed. Save it again.")
    with TemporaryDirectory(prefix="byhand-", ignore_cleanup_errors=True) as folder:
        Path(folder, FILE).write_bytes(data)
        try:
            copy = Database(Path(folder))
        except (ValueError, LookupError):
            raise damaged from None
        with closing(copy):
            try:
                is_whole = _is_whole(copy, own)
            except (ValueError, TypeError):
                is_whole = False
            if not is_whole:
                raise damaged
            yield copy
