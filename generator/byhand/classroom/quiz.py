"""What a quiz asks for, and the questions that this comes to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, structs

from byhand import limits
from byhand.authoring.bank import Bank, Entry
from byhand.authoring.conventions import rules
from byhand.authoring.rng import Rng
from byhand.authoring.shapes import BaseShape, choose_shape, stored_shape
from byhand.authoring.subjects import first_subject
from byhand.errors import InputError, quoted
from byhand.record.problem import Level, ShapeFields
from byhand.record.run import Settings

MIXED = first_subject().mixed


Marks = Annotated[float, Meta(ge=0, le=1000)]


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # A kind or a topic.
    kind: str
    id: str = ""
    count: Annotated[int, Meta(ge=1, le=limits.QUESTIONS)] = 1
    level: Level = "medium"
    # The question's total, or marks by part.
    marks: Marks | dict[str, Marks] | None = None
    # The parts to ask for, in place of the kind's own choice.
    ask: tuple[str, ...] = ()
    choices: bool = False
    # Fields of `Shape` to fix.
    shape: dict[str, int | str] = {}
    # The instructor's own numbers, in place of a draw.
    given: dict[str, Any] | None = None
    # The instructor's own plain text: a heading, a first paragraph, and prompts by part.
    title: str = ""
    note: str = ""
    prompts: dict[str, str] = {}
    # Which of `level` and `choices` the quiz file itself sets.
    stated: tuple[str, ...] = ()
    # A make-up paper's shape, in place of a chosen one.
    exact_shape: ShapeFields | None = None


class Quiz(Struct, frozen=True, kw_only=True):
    settings: Settings = Settings()
    questions: tuple[Question, ...]
    # Give each paper its own order of questions.
    shuffle: bool = False
    formula_sheet: bool = False
    # A folder of page templates.
    templates: str = ""
    # Kinds that the quiz does not set, but drills too when it is a course.
    also_drills: tuple[str, ...] = ()


class Slot(NamedTuple):
    """One question of the quiz, as it stands on every paper."""

    id: str
    entry: Entry
    question: Question
    # None for the instructor's own numbers.
    shape: BaseShape | None


@contextmanager
def naming(id: str) -> Iterator[None]:
    """An error in the block says which question it is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"Question {id}: {error}") from None


def quiz_of(
    kinds: Sequence[str] = (),
    count: int | None = None,
    level: Level = "medium",
    choices: bool = False,
) -> Quiz:
    """`count` questions of each kind or topic. With none named, a mixed quiz of `count` in all."""
    if count is not None and count < 1:
        raise InputError(f"A count of {count} makes no questions. Use 1 or more.")
    limits.at_most(count or 0, limits.QUESTIONS, "questions")
    if not kinds:
        kinds, count = [MIXED[n % len(MIXED)] for n in range(count or len(MIXED))], 1
    questions = (Question(kind=k, count=count or 1, level=level, choices=choices) for k in kinds)
    return Quiz(questions=tuple(questions))


def adjusted(
    quiz: Quiz,
    level: Level | None,
    choices: bool,
    formula_sheet: bool,
    **settings: str | bool | None,
) -> Quiz:
    """The quiz with what the command line sets. An option that is off changes nothing."""
    changes = {name: value for name, value in (("level", level), ("choices", choices)) if value}
    return structs.replace(
        quiz,
        settings=structs.replace(quiz.settings, **{n: v for n, v in settings.items() if v}),
        questions=tuple(structs.replace(question, **changes) for question in quiz.questions),
        formula_sheet=quiz.formula_sheet or formula_sheet,
    )


def named_questions(
    quiz: Quiz, bank: Bank, seed: int | str
) -> Iterator[tuple[str, Entry, Question]]:
    """Each question's id, kind and request, with counts and topics spelt out."""
    occurrences: Counter[str] = Counter()
    for question in quiz.questions:
        entries = bank.matching(question.kind)
        for copy in range(1, question.count + 1):
            if question.id:
                id, turn = question.id + (f"-{copy}" if question.count > 1 else ""), copy
            else:
                occurrences[question.kind] += 1
                turn = occurrences[question.kind]
                id = f"{question.kind}-{turn}"
            # A topic deals its kinds in turn, so that none comes twice before all have come.
            dealt = Rng(seed, "topic", question.id or question.kind).shuffled(entries)
            yield id, dealt[(turn - 1) % len(dealt)], question


def slots(quiz: Quiz, bank: Bank, seed: int | str) -> list[Slot]:
    limits.at_most(sum(q.count for q in quiz.questions), limits.QUESTIONS, "questions")
    found: dict[str, Slot] = {}
    for id, entry, question in named_questions(quiz, bank, seed):
        if id in found:
            raise InputError(f"Two questions have the id {quoted(id)}. Give each its own.")
        shape = None
        with naming(id):
            if question.exact_shape:
                shape = stored_shape(entry, question.exact_shape)
            elif question.given is None:
                rng, ruled = Rng(seed, "shape", id), rules(quiz.settings.conventions)
                shape = choose_shape(entry, question.level, rng, question.shape, ruled)
        found[id] = Slot(id, entry, question, shape)
    return list(found.values())
