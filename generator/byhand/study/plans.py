"""What a sitting is about: courses, subjects, topics and kinds, or what is due."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import mode
from typing import Any

import msgspec
from msgspec import structs

from byhand.authoring.bank import Bank, Entry
from byhand.authoring.courses import courses as whole_courses
from byhand.authoring.courses import stages
from byhand.authoring.rng import seed_from
from byhand.authoring.subjects import WHOLE
from byhand.errors import InputError, unknown
from byhand.papers.quiz import Quiz, entries_for
from byhand.papers.ready_made import ready_made
from byhand.record.problem import LEVELS, Level, Tolerance
from byhand.record.question import Question
from byhand.record.run import Style
from byhand.study.memory import Memory

# Before a name, this asks for a kind that is called after its topic.
KIND = "kind:"
# With nothing chosen, the kinds that every course sets come this many times as often.
_CORE_WEIGHT = 4
# Beside a topic's own kinds, the share of each kind that asks about it in words.
_WORDS_WEIGHT = 0.25


class Target(msgspec.Struct, frozen=True, omit_defaults=True):
    """A kind as a course sets it. This is stored. Add fields with defaults."""

    kind: str
    weight: float = 1
    # Fields of its shape to fix, and the parts to ask for, as in a quiz's question.
    shape: dict[str, Any] = {}
    ask: tuple[str, ...] = ()
    levels: tuple[Level, ...] = LEVELS
    style: Style = Style()
    tolerance: Tolerance | None = None

    @property
    def variant(self) -> str:
        return str(self.shape.get("variant", ""))

    def nearest(self, level: Level) -> Level:
        return min(self.levels, key=lambda own: abs(LEVELS.index(own) - LEVELS.index(level)))


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """What one sitting drills.

    This is stored. Add fields with defaults; never rename or remove one.
    """

    title: str
    targets: tuple[Target, ...]
    seed: str
    # None lets the level follow the student's success.
    level: Level | None = None
    steps: bool = False
    # The week or exam of a course that it was started from, on which the student's pages open.
    stage: str = ""


def courses(bank: Bank) -> list[str]:
    """Return the names of the quizzes of every course, each of which can be drilled as one."""
    return list(stages(bank))


def _levels_with(entry: Entry, wanted: dict[str, Any]) -> tuple[Level, ...]:
    if not wanted:
        return LEVELS
    kind = entry.load()
    fixed = [(field, value) for field, value in wanted.items() if value not in kind.variants]
    return tuple(
        level
        for level in LEVELS
        if any(all(getattr(shape, f) == v for f, v in fixed) for shape in kind.shapes[level])
    )


def target_for(quiz: Quiz, question: Question, entry: Entry, weight: float = 1) -> Target:
    """Return a course's question as a target.

    It is drilled at the levels that have its shape, or else at its own level alone.
    """
    levels = _levels_with(entry, question.shape) or (question.level,)
    style = Style(conventions=quiz.settings.conventions, precision=quiz.settings.precision)
    return Target(
        entry.name, weight, question.shape, question.ask, levels, style, question.tolerance
    )


def _of_course(bank: Bank, name: str, quiz: Quiz) -> Iterator[Target]:
    # Kinds that it only drills get the tolerance that most of its questions have.
    usual = mode(question.tolerance for question in quiz.questions)
    # One that asks in words keeps to the course's own statements.
    in_words = {target.kind: target.shape for target in _in_words(bank, name)}
    extras = (
        Question(kind=kind, tolerance=usual, shape=in_words.get(kind, {}))
        for kind in quiz.also_drills
    )
    for listed in (*quiz.questions, *extras):
        total = sum(question.weight for question in listed.alternatives)
        for question in listed.alternatives:
            # An own question can be drilled once its quiz has been opened for that.
            entries = [e for e in entries_for(question, bank) if e.name in bank.entries]
            share = question.count * question.weight / total
            yield from (target_for(quiz, question, e, share / len(entries)) for e in entries)


def _in_words(bank: Bank, variant: str, weight: float = _WORDS_WEIGHT) -> list[Target]:
    """Return the kinds of question in words that have something to ask about `variant`."""
    kinds = {entry.name: entry.load() for entry in bank.entries.values() if entry.reads}
    return [
        Target(name, weight, {"variant": variant})
        for name, kind in kinds.items()
        if variant in kind.variants and kind.statement_ids(variant)
    ]


def _named(bank: Bank, name: str) -> tuple[str, list[Target]]:
    """Return the title and the targets of a topic, a kind, a quiz, a course or a subject."""
    topics, subject = bank.topics(), name.removeprefix(WHOLE)
    if name in topics:
        own = [Target(entry.name) for entry in topics[name]]
        return bank.subjects.topic_title(name), own + _in_words(bank, name)
    if name in bank.entries or name.startswith(KIND):
        entry = bank.entry(name.removeprefix(KIND))
        return entry.title, [Target(entry.name)]
    if name in bank.quizzes:
        quiz = ready_made(name, bank)
        own = list(_of_course(bank, name, quiz))
        # Where the paper asks by topic, the course's other statements would never come up.
        more = [] if any(target.variant == name for target in own) else _in_words(bank, name, 1)
        return quiz.settings.course or bank.subjects.topic_title(name), own + more
    if course := whole_courses(bank).get(name):
        return course.title, [target for own in course.stages for target in _named(bank, own)[1]]
    if subject in bank.subjects:
        own = [Target(entry.name) for entry in bank.entries.values() if entry.subject == subject]
        return bank.subjects[subject].title, own + _in_words(bank, WHOLE + subject)
    # A bank's statements may bring a topic or a course of their own.
    if targets := _in_words(bank, name):
        return bank.subjects.topic_title(name), targets
    known = [*bank.quizzes, *(WHOLE + s for s in bank.subjects), *topics, *bank.entries]
    raise unknown("course, topic or kind", name, known, "`byhand list --all` shows them all.")


def _usual(bank: Bank) -> list[Target]:
    """Return what to drill when nothing is named.

    That is the default subject, the kinds that lie in no subject, and the banks that were named.
    """
    default = bank.subjects.default
    return [
        Target(entry.name, _CORE_WEIGHT if entry.name in default.mixed else 1)
        for entry in bank.entries.values()
        if entry.bank in bank.subjects.named
        or (entry.is_built_in and entry.subject in (default.name, ""))
    ]


def plan_for(
    bank: Bank,
    names: Sequence[str] = (),
    *,
    level: Level | None = None,
    steps: bool = False,
    seed: int | str | None = None,
) -> Plan:
    """Plan a sitting. Each name is tried as a topic, a kind, a ready-made quiz and a subject."""
    named = [_named(bank, name) for name in dict.fromkeys(names)]
    return Plan(
        title=", ".join(title for title, _ in named) or "Mixed practice",
        targets=tuple([target for _, targets in named for target in targets] or _usual(bank)),
        seed=str(seed_from(seed)),
        level=level,
        steps=steps,
        stage=next((name for name in reversed(names) if name in stages(bank)), ""),
    )


def _as_met(bank: Bank, known: Iterable[Memory]) -> Iterator[Target]:
    for text in dict.fromkeys(memory.target for memory in known):
        target = msgspec.json.decode(text, type=Target)
        entry = bank.entry(target.kind)
        # It may have been met in a course of a bank that is not open now.
        is_lost = entry.reads and target.variant not in ("", *entry.load().variants)
        yield Target(target.kind) if is_lost else structs.replace(target, weight=1)


def for_review(plan: Plan, bank: Bank, due: Sequence[Memory]) -> Plan:
    """Return the plan with only what is due, each kind as it was set where it was last met."""
    if not due:
        raise InputError("Nothing is due for review. Start a drill, or come back later.")
    return structs.replace(plan, title="Review", targets=tuple(_as_met(bank, due)))


def as_last_met(plan: Plan, bank: Bank, known: Sequence[Memory]) -> Plan:
    """Return the plan with each kind as it was last met, and new kinds in the same notation."""
    kinds = {target.kind for target in plan.targets if not target.shape}
    own = (memory for memory in known if memory.kind in kinds and not memory.statement)
    met = {target.kind: target for target in _as_met(bank, sorted(own, key=lambda m: m.reviewed))}
    style = next((target.style for target in reversed(met.values())), Style())
    targets = (met.get(t.kind) or structs.replace(t, style=style) for t in plan.targets)
    return structs.replace(plan, targets=tuple(targets))
