"""What a quiz asks for, and the questions that this comes to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from msgspec import Struct, convert, json, structs

from byhand import limits
from byhand.authoring.bank import Bank, Entry, OwnEntry
from byhand.authoring.conventions import is_rule
from byhand.authoring.rng import Rng
from byhand.authoring.shape_choice import choose_shape, stored_shape, used_values
from byhand.authoring.shapes import BaseShape
from byhand.authoring.subjects import subjects
from byhand.errors import InputError, quoted, unknown, within
from byhand.papers.alternatives import in_turn, usual_name
from byhand.record.problem import LEVELS, Level
from byhand.record.question import OneOff, Question
from byhand.record.run import Arrangements, Section, Settings


class Quiz(Struct, frozen=True, kw_only=True):
    settings: Settings = Settings()
    questions: tuple[Question, ...]
    sections: tuple[Section, ...] = ()
    arrangements: Arrangements = Arrangements()
    pictures: dict[str, bytes] = {}
    # Give each paper its own order of questions, within each section.
    shuffle: bool = False
    formula_sheet: bool = False
    # A folder of page templates.
    templates: str = ""
    # Kinds that the quiz does not set, but drills too when it is a course.
    also_drills: tuple[str, ...] = ()
    # The keys that its file sets.
    stated: tuple[str, ...] = ()


class Slot(NamedTuple):
    """One question of the quiz, as it stands on every paper."""

    id: str
    entry: Entry
    question: Question
    # None where nothing is drawn.
    shape: BaseShape | None
    # Marks by part as they are on papers that are printed already.
    printed_marks: Mapping[str, float] = {}
    # Its parts that an earlier question on the same data has asked already.
    asked_before: frozenset[str] = frozenset()


def _check_level(level: Level | None) -> None:
    if level and level not in LEVELS:
        raise unknown("level", level, LEVELS)


def quiz_of(
    kinds: Sequence[str] = (),
    count: int | None = None,
    level: Level | None = None,
    choices: bool = False,
    mixed: Sequence[str] = (),
) -> Quiz:
    """`count` questions of each kind or topic. With none named, a mixed quiz of `count` in all.

    That is of the kinds `mixed`, or else of the default subject's choice.
    """
    if count is not None and count < 1:
        raise InputError(f"A count of {count} makes no questions. Use 1 or more.")
    limits.at_most(count or 0, limits.QUESTIONS, "questions")
    _check_level(level)
    tuned = {} if kinds or level else subjects().default.mixed_as
    if not kinds:
        mixed = mixed or subjects().default.mixed
        kinds, count = [mixed[n % len(mixed)] for n in range(count or len(mixed))], 1
    asked = {"count": count or 1, "level": level or "medium", "choices": choices}
    questions = (convert(asked | {"kind": kind} | tuned.get(kind, {}), Question) for kind in kinds)
    return Quiz(questions=tuple(questions))


def adjusted(quiz: Quiz, level: Level | None, choices: bool) -> Quiz:
    """The quiz with what the command line sets for every drawn question."""
    _check_level(level)
    changes = {name: value for name, value in (("level", level), ("choices", choices)) if value}

    def changed(question: Question) -> Question:
        own = changes
        if question.one_off:
            # It has no levels, and one that is the same on every paper stays as it was written.
            own = {"choices": True} if choices and question.one_off.variables else {}
        return structs.replace(question, one_of=tuple(map(changed, question.one_of)), **own)

    return structs.replace(quiz, questions=tuple(map(changed, quiz.questions)))


def own_as_set(own: OneOff, given: Mapping[str, object] | None) -> OneOff:
    if not given:
        return own
    from byhand.authoring.own.trial import fixing

    return fixing(own, json.encode(given))


def entries_for(question: Question, bank: Bank) -> list[Entry]:
    """The kinds that may stand for a question. An own question has the variables that it fixes."""
    if question.one_off:
        return [bank.own_entry(own_as_set(question.one_off, question.given))]
    return [
        replace(x, question=x.question._replace(own=own_as_set(x.question.own, question.given)))
        if isinstance(x, OwnEntry)
        else x
        for x in bank.matching(question.kind, question.is_topic)
    ]


def with_bank_pictures(quiz: Quiz, questions: Iterable[Slot]) -> Quiz:
    """A record holds each picture once, even if it is a bank's."""
    own = (slot.entry.question for slot in questions if isinstance(slot.entry, OwnEntry))
    pictures = {question.own.picture: question.picture for question in own if question.picture}
    return structs.replace(quiz, pictures=quiz.pictures | pictures)


def named_questions(
    quiz: Quiz, bank: Bank, seed: int | str, picked: Mapping[str, int] = {}
) -> Iterator[tuple[str, Entry, Question]]:
    """Each question's id, kind and request, with counts, topics and alternatives spelt out.

    `picked` holds, by id, the alternatives that are on printed papers already.
    """
    occurrences: Counter[str] = Counter()
    for listed in quiz.questions:
        name, order = usual_name(listed), list[Question]()
        for copy in range(1, listed.count + 1):
            if listed.id:
                id, turn = listed.id + (f"-{copy}" if listed.count > 1 else ""), copy
            else:
                occurrences[name] += 1
                id, turn = f"{name}-{occurrences[name]}", occurrences[name]
            order = order or in_turn(listed, seed, id)
            as_printed = (own for own in order if own.alternative == picked.get(id))
            question = next(as_printed, order[(copy - 1) % len(order)])
            entries = entries_for(question, bank)
            # A topic deals its kinds in turn, so that none comes twice before all have come.
            dealt = Rng(seed, "topic", question.id or question.kind).shuffled(entries)
            yield id, dealt[(turn - 1) % len(dealt)], question


def _check_notation(entry: Entry, chosen: Mapping[str, str]) -> None:
    """One key may set a symbol for the whole quiz, and a shape's field within a question."""
    for name, value in chosen.items():
        is_a_field = value.lower() in used_values(entry).get(name, ())
        if is_a_field and not is_rule(name, value, entry.subjects):
            raise InputError(
                f"Above the questions, {name} sets a symbol. "
                f"Move {name} = {quoted(chosen[name])} below its [[question]]."
            )


def _check_alternatives(quiz: Quiz, bank: Bank) -> None:
    """A misspelt kind or variant is refused at once, and not just by the seed that picks it."""
    for number, listed in enumerate(quiz.questions, 1):
        for question in (own for own in listed.one_of if not own.one_off):
            with within(f"Question {number}"):
                for entry in bank.matching(question.kind, question.is_topic):
                    if question.shape:
                        wanted = entry.load().shapes["medium"][0].upgraded(question.shape)
                        choose_shape(entry, question.level, Rng(), wanted)


def slots(quiz: Quiz, bank: Bank, seed: int | str) -> list[Slot]:
    limits.at_most(sum(q.count for q in quiz.questions), limits.QUESTIONS, "questions")
    _check_alternatives(quiz, bank)
    found: dict[str, Slot] = {}
    # A story that the quiz asks for by name is kept for that question.
    named = list(named_questions(quiz, bank, seed))
    told = {str(value) for _, _, q in named for value in (q.given or q.shape).values() if value}
    for id, entry, question in named:
        if id in found:
            raise InputError(f"Two questions have the id {quoted(id)}. Give each its own.")
        shape = None
        with within(f"Question {id}"):
            _check_notation(entry, quiz.settings.conventions)
            if isinstance(entry, OwnEntry):
                shape = BaseShape() if entry.load().given_type.inputs() else None
            elif question.exact_shape:
                shape = stored_shape(entry, question.exact_shape)
            elif question.given is None:
                rng, ruled = Rng(seed, "shape", id), entry.rules(quiz.settings.conventions)
                wanted = entry.load().shapes["medium"][0].upgraded(question.shape)
                choose = partial(choose_shape, entry, question.level, rng, wanted, ruled)
                # Chosen again only if it must be, so that a new question seldom changes another.
                if (shape := choose()).story in told:
                    shape = choose(told)
                told |= {shape.story} - {""}
        found[id] = Slot(id, entry, question, shape)
    return list(found.values())
