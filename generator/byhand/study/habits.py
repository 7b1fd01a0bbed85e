"""The student's mistakes: the commonest, and those that they keep making."""

from typing import NamedTuple

from byhand.study.database import Database

# A mistake is a habit while two problems among this many latest answers show it.
_RECENT_ANSWERS = 80


class Tally(NamedTuple):
    name: str
    # On how many problems it was made.
    problems: int
    # Where it was last made, and what the student was told then, in Markdown.
    kind: str
    sentence: str


def habits(database: Database) -> set[str]:
    found = database.rows(
        "SELECT mistake FROM (SELECT mistake, task FROM attempts ORDER BY id DESC LIMIT ?) "
        "WHERE mistake IS NOT NULL GROUP BY mistake HAVING COUNT(DISTINCT task) > 1",
        _RECENT_ANSWERS,
    )
    return {name for (name,) in found}


def commonest(database: Database, most: int) -> list[Tally]:
    # With one MAX, SQLite takes the bare columns from the row that has it.
    found = database.rows(
        "SELECT mistake, COUNT(DISTINCT task) AS problems, kind, note, MAX(id) AS latest "
        "FROM attempts WHERE mistake IS NOT NULL GROUP BY mistake "
        "ORDER BY problems DESC, latest DESC LIMIT ?",
        most,
    )
    return [Tally(*row[:4]) for row in found]
