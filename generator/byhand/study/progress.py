"""Mastery by subject, topic and course, the commonest mistakes and what is due."""

from collections import Counter
from collections.abc import Container, Mapping
from datetime import date, datetime, timedelta
from functools import lru_cache
from math import inf
from statistics import fmean
from typing import NamedTuple

from byhand.authoring.bank import Bank
from byhand.errors import unknown
from byhand.record.problem import Level
from byhand.study.database import Database
from byhand.study.habits import Tally, commonest
from byhand.study.memory import Memory, in_bank, memories
from byhand.study.own_stage import own_stage, stages_drilled
from byhand.study.plans import Plan, courses, plan_for

DAYS = 14
_MISTAKES = 5
_COURSES = 4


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
    kinds: frozenset[str]
    tried: list[Standing]

    @property
    def size(self) -> int:
        return len(self.kinds)

    @property
    def mastery(self) -> float:
        """Return the mean over the kinds that were tried, as a course may never set the others."""
        return fmean(kind.mastery for kind in self.tried) if self.tried else 0


class Course(NamedTuple):
    name: str
    title: str
    kinds: frozenset[str]
    tried: int
    # Over all of its kinds, in their proportions. One that is untried counts as 0.
    mastery: float

    @property
    def size(self) -> int:
        return len(self.kinds)


class Day(NamedTuple):
    date: date
    right: int
    wrong: int


class Progress(NamedTuple):
    now: float
    # Under each subject's title.
    subjects: dict[str, list[Topic]]
    # The student's own week or exam comes first, and then the others that they drilled last.
    courses: list[Course]
    mistakes: list[Tally]
    # The last `DAYS`, and how many reviews fall on each of the next.
    days: list[Day]
    coming: list[tuple[date, int]]

    @property
    def topics(self) -> list[Topic]:
        return [topic for topics in self.subjects.values() for topic in topics]

    def is_in_hand(self, topic: Topic) -> bool:
        """Whether the student has tried the topic, or their own week sets it."""
        return bool(topic.tried) or any(topic.kinds & course.kinds for course in self.courses[:1])

    @property
    def kinds(self) -> list[Standing]:
        """Return the kinds that were tried, the soonest due first."""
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
        """Return the sentence to show when nothing is due."""
        soonest = next((kind for kind in self.kinds if kind.due < inf), None)
        if not soonest:
            return "Nothing now."
        return f"Nothing now. Next is “{soonest.title}”, {self.when(soonest)}."

    def when(self, kind: Standing) -> str:
        if not self.now < kind.due < inf:
            return "now" if kind.due <= self.now else "not set"
        days = (date.fromtimestamp(kind.due) - date.fromtimestamp(self.now)).days
        return {0: "later today", 1: "tomorrow"}.get(days, f"in {days} days")


def _days(database: Database, kinds: Container[str], today: date) -> list[Day]:
    dates = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    found = database.rows(
        "SELECT kind, date(at, 'unixepoch', 'localtime'), verdict = 'wrong', COUNT(*) "
        "FROM attempts WHERE at >= ? GROUP BY 1, 2, 3",
        datetime.combine(dates[0], datetime.min.time()).timestamp(),
    )
    counts = Counter[tuple[str, int]]()
    for kind, day, is_wrong, count in found:
        if kind in kinds:
            counts[day, is_wrong] += count
    return [Day(day, counts[str(day), 0], counts[str(day), 1]) for day in dates]


@lru_cache(maxsize=32)
def _plan(bank: Bank, course: str) -> Plan:
    if course not in courses(bank):
        raise unknown("course", course, courses(bank))
    return plan_for(bank, [course])


def _course(name: str, plan: Plan, masteries: Mapping[str, float]) -> Course:
    kinds, weights = [t.kind for t in plan.targets], [t.weight for t in plan.targets]
    mastery = fmean([masteries.get(kind, 0) for kind in kinds], weights)
    return Course(name, plan.title, frozenset(kinds), len(masteries.keys() & kinds), mastery)


def remembered(database: Database, bank: Bank, course: str = "") -> list[Memory]:
    """Return the student's memories of all that the bank has, or of what `course` asks."""
    known = in_bank(memories(database), bank)
    if not course:
        return known
    asked = {
        (target.kind, statement)
        for target in _plan(bank, course).targets
        for statement in ("", *bank.entry(target.kind).load().statement_ids(target.variant))
    }
    return [memory for memory in known if (memory.kind, memory.statement) in asked]


def _own_courses(database: Database, bank: Bank) -> list[str]:
    start = own_stage(None, bank)
    drilled = [stage.name for stage in stages_drilled(database, bank)[:_COURSES]]
    return drilled or ([start.name] if start else [])


def progress(
    database: Database, bank: Bank, now: float, course: str = "", looking_at: str = ""
) -> Progress:
    """Report on everything, or on one `course` alone.

    `looking_at` names a course to report on in place of the student's own ones.
    """
    kinds = {target.kind for target in _plan(bank, course).targets} if course else {*bank.entries}
    known: dict[str, list[Memory]] = {}
    for memory in remembered(database, bank, course):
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

    topics = {}
    for name, entries in bank.topics().items():
        if own := [entry for entry in entries if entry.name in kinds]:
            tried = [standing(e.name, e.title) for e in own if e.name in known or e.name in counts]
            topics[name] = Topic(
                name, bank.subjects.topic_title(name), frozenset(e.name for e in own), tried
            )
    subjects = {title: list(group.values()) for title, group in bank.by_subject(topics).items()}
    masteries = {kind.kind: kind.mastery for topic in topics.values() for kind in topic.tried}
    names = [course or looking_at] if course or looking_at else _own_courses(database, bank)
    shown = [_course(name, _plan(bank, name), masteries) for name in names]
    today = date.fromtimestamp(now)
    reviews = Counter(
        max(today, date.fromtimestamp(card.due)) for cards in known.values() for card in cards
    )
    coming = [(day, reviews[day]) for day in (today + timedelta(days=n) for n in range(DAYS))]
    mistakes, days = commonest(database, bank, kinds, _MISTAKES), _days(database, kinds, today)
    return Progress(now, subjects, shown, mistakes, days, coming)
