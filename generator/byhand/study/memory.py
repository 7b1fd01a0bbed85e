"""What the student knows: an FSRS card for each kind and statement, and a ladder of levels."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

from fsrs import Card, Rating, Scheduler, State

from byhand.authoring.bank import Bank
from byhand.record.problem import LEVELS, Level, Problem
from byhand.study.database import Database

Result: TypeAlias = Literal["clean", "hinted", "missed"]

_RATINGS = {"clean": Rating.Good, "hinted": Rating.Hard, "missed": Rating.Again}
_RUNGS_A_LEVEL = 2
_TOP_RUNG = _RUNGS_A_LEVEL * len(LEVELS)
# A miss is due again within the hour. A success, even a hinted one, is not due before tomorrow:
# FSRS would repeat a short step for as long as the rating is Hard, so successes have none.
_SOON = (timedelta(minutes=10),)
_AFTER_A_MISS = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


class Memory(NamedTuple):
    """A row of the table `memories`."""

    kind: str
    statement: str
    # The JSON of a `Target`.
    target: str
    rung: int
    stability: float
    difficulty: float
    phase: int
    step: int | None
    reviewed: float
    due: float

    @property
    def level(self) -> Level:
        return LEVELS[min(self.rung // _RUNGS_A_LEVEL, len(LEVELS) - 1)]

    @property
    def card(self) -> Card:
        times = _moment(self.due), _moment(self.reviewed)
        return Card(0, State(self.phase), self.step, self.stability, self.difficulty, *times)

    def mastery(self, now: float) -> float:
        """Return the height on the ladder times the chance of still remembering, from 0 to 1."""
        return self.rung / _TOP_RUNG * _SCHEDULER.get_card_retrievability(self.card, _moment(now))


def memories(database: Database) -> list[Memory]:
    """Return everything that is scheduled, the longest overdue first."""
    return [Memory(*row) for row in database.rows("SELECT * FROM memories ORDER BY due")]


def in_bank(known: list[Memory], bank: Bank) -> list[Memory]:
    """Return the memories whose kinds and statements are in the bank.

    The others stay in the file, for when their own bank is open again.
    """
    known = [memory for memory in known if memory.kind in bank.entries]
    ids = {
        kind: bank.entry(kind).load().statement_ids()
        for kind in {m.kind for m in known if m.statement}
    }
    return [m for m in known if not m.statement or m.statement in ids[m.kind]]


def _climbed(rung: int, level: Level, result: Result) -> int:
    if result != "clean":
        return max(0, rung - 1) if result == "missed" else rung
    # Easy problems prove nothing about hard ones, and a hard one vouches for the levels below.
    foot = _RUNGS_A_LEVEL * LEVELS.index(level)
    return max(rung, foot + 1, min(rung + 1, foot + _RUNGS_A_LEVEL))


def review(
    database: Database, problem: Problem, statement: str, target: str, result: Result, now: float
) -> None:
    kind, scheduler = problem.kind, _AFTER_A_MISS if result == "missed" else _SCHEDULER
    found = database.rows("SELECT * FROM memories WHERE kind=? AND statement=?", kind, statement)
    old = Memory(*found[0]) if found else None
    card, _ = scheduler.review_card(old.card if old else Card(0), _RATINGS[result], _moment(now))
    assert card.stability and card.difficulty
    rung = _climbed(old.rung if old else 0, problem.level or "easy", result)
    schedule = card.stability, card.difficulty, int(card.state), card.step
    new = Memory(kind, statement, target, rung, *schedule, now, card.due.timestamp())
    database.write("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *new)
