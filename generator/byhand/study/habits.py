"""The student's mistakes: the commonest, and those that they keep making."""

from collections.abc import Container
from typing import NamedTuple

from byhand.authoring.bank import Bank, Entry
from byhand.study.database import Database

# A mistake is a habit while two problems among this many latest answers show it.
_RECENT_ANSWERS = 80


class Habit(NamedTuple):
    """One mistake. Two kinds share it only if their subject declares it for both."""

    name: str
    # The sentence that it was declared with, or else its one kind.
    source: str


class Tally(NamedTuple):
    name: str
    # On how many problems it was made.
    problems: int
    # Where it was last made, and what the student was told then, in Markdown.
    kind: str
    sentence: str


def mistakes_of(entry: Entry) -> dict[str, Habit]:
    slips = {name.replace("_", "-"): slip for name, slip in entry.load().slips.items()}
    return {name: Habit(name, slip.says or entry.name) for name, slip in slips.items()}


def _tallies(
    database: Database, bank: Bank, kinds: Container[str], latest: int = -1
) -> dict[Habit, Tally]:
    """Count each mistake in the `latest` answers, or in all. The one made last comes first."""
    # With one MAX, SQLite takes the bare columns from the row that has it.
    found = database.rows(
        "SELECT mistake, COUNT(DISTINCT task), kind, note, MAX(id) AS latest "
        "FROM (SELECT * FROM attempts ORDER BY id DESC LIMIT ?) "
        "WHERE mistake IS NOT NULL GROUP BY mistake, kind ORDER BY latest DESC",
        latest,
    )
    tallies: dict[Habit, Tally] = {}
    for name, problems, kind, note, _ in found:
        if kind in kinds:
            habit = mistakes_of(bank.entry(kind)).get(name, Habit(name, kind))
            later = tallies.get(habit, Tally(name, 0, kind, note))
            tallies[habit] = later._replace(problems=later.problems + problems)
    return tallies


def habits(database: Database, bank: Bank) -> set[Habit]:
    recent = _tallies(database, bank, bank.entries, _RECENT_ANSWERS)
    return {habit for habit, tally in recent.items() if tally.problems > 1}


def commonest(database: Database, bank: Bank, kinds: Container[str], most: int) -> list[Tally]:
    return sorted(_tallies(database, bank, kinds).values(), key=lambda t: -t.problems)[:most]
