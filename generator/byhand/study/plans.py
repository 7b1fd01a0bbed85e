"""What a sitting is about: a course, some kinds and topics, or the whole bank."""

from collections.abc import Sequence
from typing import Any

import msgspec

from byhand.authoring.bank import Bank, Entry
from byhand.classroom import ready_made
from byhand.classroom.papers import seed_from
from byhand.classroom.quiz import MIXED, Question
from byhand.errors import unknown
from byhand.record.problem import LEVELS, Level
from byhand.record.run import Style
from byhand.study.words import course_title, topic_title

# With nothing chosen, the kinds that every course sets come this many times as often.
_CORE_WEIGHT = 4


class Target(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: str
    weight: float = 1
    # Fields of `Shape` to fix, and the parts to ask for, as in a quiz's question.
    shape: dict[str, Any] = {}
    ask: tuple[str, ...] = ()
    levels: tuple[Level, ...] = LEVELS

    def nearest(self, level: Level) -> Level:
        return min(self.levels, key=lambda own: abs(LEVELS.index(own) - LEVELS.index(level)))


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """This is stored. Add fields with defaults; never rename or remove one."""

    title: str
    targets: tuple[Target, ...]
    seed: str
    # None lets the level follow the student's success.
    level: Level | None = None
    steps: bool = False
    style: Style = Style()


def _as_set(entry: Entry, question: Question, weight: float) -> Target:
    """A course's question, at the levels that have its shape, or else at its own alone."""
    kind = entry.load()
    fixed = [
        (field, value) for field, value in question.shape.items() if value not in kind.variants
    ]
    levels = tuple(
        level
        for level in LEVELS
        if any(
            all(getattr(shape, f) == value for f, value in fixed) for shape in kind.shapes[level]
        )
    )
    return Target(entry.name, weight, question.shape, question.ask, levels or (question.level,))


def plan_for(
    bank: Bank,
    names: Sequence[str] = (),
    *,
    level: Level | None = None,
    steps: bool = False,
    seed: int | str | None = None,
) -> Plan:
    """Each name is a kind, a topic or a ready-made quiz, tried in that order."""
    targets: list[Target] = []
    titles, style, courses = [], Style(), ready_made.names()
    for name in dict.fromkeys(names):
        if name in bank.entries or name in bank.topics():
            targets += [Target(entry.name) for entry in bank.matching(name)]
            titles.append(bank.entry(name).title if name in bank.entries else topic_title(name))
        elif name in courses:
            quiz = ready_made.ready_made(name)
            for question in quiz.questions:
                entries = bank.matching(question.kind)
                targets += [_as_set(e, question, question.count / len(entries)) for e in entries]
            titles.append(course_title(name, quiz.settings))
            style = msgspec.convert(quiz.settings, Style, from_attributes=True)
        else:
            known = [*courses, *bank.topics(), *bank.entries]
            raise unknown("course, topic or kind", name, known, "`byhand list` shows them all.")
    everything = [Target(name, _CORE_WEIGHT if name in MIXED else 1) for name in bank.entries]
    return Plan(
        title=", ".join(titles) or "Mixed practice",
        targets=tuple(targets or everything),
        seed=str(seed_from(seed)),
        level=level,
        steps=steps,
        style=style,
    )
