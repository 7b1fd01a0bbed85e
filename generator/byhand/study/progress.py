"""Mastery by topic, the commonest mistakes and what is due."""

from collections import Counter
from datetime import date, datetime, timedelta
from math import inf
from statistics import fmean
from typing import NamedTuple

from byhand.authoring.bank import Bank
from byhand.record.problem import Level
from byhand.study.database import Database
from byhand.study.habits import Tally, commonest
from byhand.study.memory import Memory, memories
from byhand.study.words import topic_title

DAYS = 14
_MISTAKES = 5


class Standing(NamedTuple):
    """How the student stands with one kind."""

    kind: str
    title: str
    level: Level
    mastery: float
    right: int
    answers: int
    # When the kind, or the first of its statements, is to be reviewed; infinite if not set.
    due: float
    due_statements: int


class Topic(NamedTuple):
    name: str
    title: str
    size: int
    tried: list[Standing]

    @property
    def mastery(self) -> float:
        """Of the kinds that were tried: a course may never set the others."""
        return fmean(kind.mastery for kind in self.tried) if self.tried else 0


class Day(NamedTuple):
    date: date
    right: int
    wrong: int


class Progress(NamedTuple):
    now: float
    topics: list[Topic]
    mistakes: list[Tally]
    # The last `DAYS`, and how many reviews fall on each of the next.
    days: list[Day]
    coming: list[tuple[date, int]]

    @property
    def kinds(self) -> list[Standing]:
        """The soonest due first."""
        return sorted((kind for topic in self.topics for kind in topic.tried), key=lambda k: k.due)

    @property
    def due(self) -> list[Standing]:
        return [kind for kind in self.kinds if kind.due <= self.now]

    @property
    def answers(self) -> int:
        return sum(kind.answers for kind in self.kinds)

    @property
    def right(self) -> int:
        return sum(kind.right for kind in self.kinds)

    @property
    def next_review(self) -> str:
        """A sentence for when nothing is due."""
        soonest = [kind for kind in self.kinds if kind.due < inf][:1]
        return "Nothing now." + "".join(f" Next is “{k.title}”, {self.when(k)}." for k in soonest)

    def when(self, kind: Standing) -> str:
        if not self.now < kind.due < inf:
            return "now" if kind.due <= self.now else "not set"
        days = (date.fromtimestamp(kind.due) - date.fromtimestamp(self.now)).days
        return {0: "later today", 1: "tomorrow"}.get(days, f"in {days} days")


def _days(database: Database, today: date) -> list[Day]:
    dates = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    found = database.rows(
        "SELECT date(at, 'unixepoch', 'localtime') AS day, SUM(verdict != 'wrong'), "
        "SUM(verdict = 'wrong') FROM attempts WHERE at >= ? GROUP BY day",
        datetime.combine(dates[0], datetime.min.time()).timestamp(),
    )
    counts = {day: (right, wrong) for day, right, wrong in found}
    return [Day(day, *counts.get(day.isoformat(), (0, 0))) for day in dates]


def progress(database: Database, bank: Bank, now: float) -> Progress:
    known: dict[str, list[Memory]] = {}
    for memory in memories(database):
        if memory.kind in bank.entries:
            known.setdefault(memory.kind, []).append(memory)
    found = database.rows("SELECT kind, SUM(verdict != 'wrong'), COUNT(*) FROM attempts GROUP BY 1")
    counts = {kind: (right, answers) for kind, right, answers in found}

    def standing(kind: str, title: str) -> Standing:
        right, answers = counts.get(kind, (0, 0))
        cards = known.get(kind, [])
        # A kind has no card until one of its problems has a result.
        own = next((card for card in cards if not card.statement), None)
        level, mastery = (own.level, own.mastery(now)) if own else ("easy", 0.0)
        statements = sum(bool(card.statement) and card.due <= now for card in cards)
        due = cards[0].due if cards else inf
        return Standing(kind, title, level, mastery, right, answers, due, statements)

    topics = []
    for name, entries in bank.topics().items():
        tried = [standing(e.name, e.title) for e in entries if e.name in known or e.name in counts]
        topics.append(Topic(name, topic_title(name), len(entries), tried))
    today = date.fromtimestamp(now)
    reviews = Counter(
        max(today, date.fromtimestamp(card.due)) for cards in known.values() for card in cards
    )
    coming = [(day, reviews[day]) for day in (today + timedelta(days=n) for n in range(DAYS))]
    return Progress(now, topics, commonest(database, _MISTAKES), _days(database, today), coming)
