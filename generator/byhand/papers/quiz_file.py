"""Reading a quiz from TOML."""

import re
import tomllib
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from byhand import limits
from byhand.authoring.bank import Bank, Entry
from byhand.authoring.conventions import chosen_by, quiz_keys
from byhand.authoring.subjects import Subjects
from byhand.errors import InputError, quoted, unknown, within
from byhand.papers import alternatives, data_tables
from byhand.papers.quiz import Quiz, own_as_set
from byhand.reading.quiz_values import S, Source, as_list, converted, keyed, share, tolerance
from byhand.record.marks import total
from byhand.record.question import Question, SharedData
from byhand.record.run import OWN, Arrangements, Section, Settings

# Keys that a quiz sets for all its questions, and a question for itself.
_MARKING = ("tolerance", "method_marks", "negative_marks")
_ANY = ("id", "marks", "title", "note", "space", "figure", "data", *_MARKING)
_DRAWN = ("kind", "topic", "count", "level", "ask", "choices", "shape", "given", "prompts")
# Those of them that an own question may have too.
_OF_OWN = ("count", "ask", "choices", "given")
_SETTINGS = tuple(name for name in Settings.__struct_fields__ if name != "conventions")
_QUIZ = ("shuffle", "formula_sheet", "templates", "also_drills")
_WHOLE_QUIZ = (*_SETTINGS, *_QUIZ, *Arrangements.__struct_fields__)
_HEADER = re.compile(r"""(?im)^[ \t]*\[\[ *["']?(question|section)s?["']? *\]\]""")
_TOML_SLIPS = {
    r"=\s*[“”‘’]": 'Use straight quotes (") round text.',
    r"(?m)^[^\"'#\n]*\xa0": "Type the no-break spaces again as ordinary ones.",
    r'"[^"\n]*\\[^"\\n]': "Put text that has a backslash in single quotes.",
}


def _marking(values: dict[str, Any]) -> dict[str, Any]:
    """Takes the keys of `_MARKING` out, and gives the fields of a Question that they set."""
    fields: dict[str, Any] = {}
    if "tolerance" in values:
        fields["tolerance"] = tolerance(values.pop("tolerance"))
    if "negative_marks" in values:
        fields["penalty"] = share("negative_marks", values.pop("negative_marks"))
    if (method := values.pop("method_marks", None)) is not None:
        if isinstance(method, bool):
            method = {"entries": method, "mistake": method / 2}
        if not (isinstance(method, dict) and isinstance(method.get("entries", True), bool)):
            raise InputError("Set method_marks to true, or as { entries = true, mistake = 0.25 }.")
        method = keyed(method, ("entries", "mistake"))
        fields["entry_marks"] = method.get("entries", False)
        fields["mistake_share"] = share("mistake", method.get("mistake", 0))
    return fields


def _refusal(key: str, known: list[str], subjects: Subjects) -> InputError:
    from byhand.authoring.own import tables as own_tables

    if key in (*_WHOLE_QUIZ, *quiz_keys(subjects)):
        return InputError(f"{key} is for the whole quiz. Move it above [[question]].")
    if key in (*_DRAWN, *own_tables.KEYS):
        return InputError(
            f"{key} is out of place. A question has a kind or its own text, not both."
        )
    if key == "section":
        return InputError("A question is in the [[section]] above it. Leave section out.")
    return unknown("key", key, known)


def _shape(wanted: dict[str, Any], entries: list[Entry]) -> dict[str, Any]:
    """By the fields of the kinds' own shapes. Choosing a shape checks the values."""
    kinds = [entry.load() for entry in entries]
    ruled = {name for entry in entries for name in entry.rules()}
    shapes = [kind.shapes["medium"][0] for kind in kinds]
    fields = {n: v for shape in shapes for n, v in shape.fields().items() if n not in ruled}
    for key, value in wanted.items():
        if isinstance(fields.get(key), int) and re.fullmatch(r"[0-9]{1,9}", str(value)):
            value = wanted[key] = int(value)
        is_input = any(key in kind.given_type.inputs() for kind in kinds) and key not in ruled
        if is_input and not isinstance(fields.get(key), str | type(value)):
            raise InputError(
                f"{key} = {quoted(value)} will not do. "
                + "Give a whole number. " * (key in fields)
                + "Your own numbers go under [question.given]."
            )
        if not any(shape.upgraded({key: value}).keys() <= fields.keys() for shape in shapes):
            raise _refusal(key, [*_DRAWN, *_ANY, *fields], entries[0].subjects)
    return {n: str(v).lower() if isinstance(fields.get(n), str) else v for n, v in wanted.items()}


def _drawn(values: dict[str, Any], bank: Bank) -> dict[str, Any]:
    if "kind" in values and "topic" in values:
        raise InputError("It has both a kind and a topic. Keep one.")
    is_topic = "topic" in values
    kind = str(values.pop("topic" if is_topic else "kind")).lower()
    flat = {key: values.pop(key) for key in list(values) if key not in (*_ANY, *_DRAWN)}
    if shape := keyed(values.get("shape", {})) | flat:
        values["shape"] = _shape(shape, bank.matching(kind, is_topic))
        if "given" in values:
            raise InputError("It has both a shape and your own numbers. Keep one.")
    return _as_asked(values) | {"kind": kind, "is_topic": is_topic}


def _as_asked(values: dict[str, Any]) -> dict[str, Any]:
    if isinstance(values.get("ask"), str):
        values["ask"] = values["ask"].replace(",", " ").split()
    stated = [name for name in ("level", "choices") if name in values]
    return values | {"stated": stated}


def _question(
    table: Any,
    source: Source,
    quiz: Quiz,
    marking: dict[str, Any],
    shared: dict[str, SharedData],
    bank: Bank,
) -> Question:
    values, one_off = keyed(table), None
    data = data_tables.named(values.pop("data"), shared) if "data" in values else None
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,40}", id := str(values.get("id", ""))):
        raise InputError(f"The id {quoted(id)} will not do. Use up to 40 of A-Z, 0-9, - and _.")
    marking = marking | _marking(values)
    if values.keys() & {"kind", "topic"}:
        values = _drawn(values, bank)
    elif values.keys() & {"text", "part"}:
        from byhand.authoring.own import tables as own_tables

        own = {key: values.pop(key) for key in own_tables.KEYS if key in values}
        for key in (key for key in values if key not in (*_ANY, *_OF_OWN)):
            raise _refusal(key, [*own_tables.KEYS, *_ANY, *_OF_OWN], bank.subjects)
        one_off = own_tables.read_one_off(own, source, quiz.pictures, data)
        values = _as_asked(values) | {"kind": OWN}
    else:
        raise InputError(
            'It names no kind or topic. Add a line such as kind = "lloyd-round", or its own text.'
        )
    question = converted(values | marking | {"id": id}, Question)
    if one_off:
        with own_tables.with_its_line(source):
            own_as_set(one_off, question.given)
    if one_off and isinstance(question.marks, float):
        given = [part.marks for part in one_off.parts if part.marks is not None]
        if given and (len(given) < len(one_off.parts) or total(given) != question.marks):
            raise InputError("Its marks are not the sum of its parts'. Give one or the other.")
        question = structs.replace(question, marks=None) if given else question
    if quiz.settings.markdown:
        texts = {key: source.markdown(key, getattr(question, key)) for key in ("title", "note")}
        prompts = {n: source.markdown("prompts", text) for n, text in question.prompts.items()}
        question = structs.replace(question, prompts=prompts, **texts)
    return structs.replace(question, one_off=one_off, data=data)


def _marked_up(holder: S, keys: tuple[str, ...], source: Source) -> S:
    return structs.replace(holder, **{k: source.markdown(k, getattr(holder, k)) for k in keys})


def _section(table: Any, source: Source, settings: Settings) -> Section:
    if "question" in keyed(table):
        raise InputError("Write [[question]] below its [[section]], not [[section.question]].")
    if "title" not in (values := keyed(table, Section.__struct_fields__)):
        raise InputError('It has no title. Add a line such as title = "Part A".')
    section = converted(values, Section)
    return _marked_up(section, ("title", "instructions"), source) if settings.markdown else section


def _settings(values: dict[str, Any], source: Source, subjects: Subjects) -> Settings:
    if isinstance(day := values.get("date"), date):
        hour = f", {day:%H:%M}" if isinstance(day, datetime) else ""
        values["date"] = f"{day.day} {day:%B %Y}{hour}"
    conventions = chosen_by(values, subjects)
    settings = converted(values | {"conventions": conventions}, Settings)
    texts = ("title", "course", "instructions")
    return _marked_up(settings, texts, source) if settings.markdown else settings


def _tables(values: dict[str, Any], source: Source) -> list[tuple[str, Any, Source]]:
    """Sections and questions in the file's order, which TOML keeps only within each list."""
    waiting = {name: as_list(values.get(name, [])) for name in ("section", "question")}
    if not waiting["question"] and not waiting["section"]:
        raise InputError('There are no questions. Add [[question]] and kind = "lloyd-round".')
    limits.at_most(len(waiting["question"]), limits.QUESTIONS, "questions")
    headers = [(found[1].lower(), found.start()) for found in _HEADER.finditer(source.text)]
    if any([name for name, _ in headers].count(n) != len(all) for n, all in waiting.items()):
        if waiting["section"]:
            raise InputError("Start each section with a line [[section]], and each question too.")
        headers = [("question", 0)] * len(waiting["question"])
    return [(name, waiting[name].pop(0), source._replace(start=at)) for name, at in headers]


def _quiz(source: Source, bank: Bank) -> Quiz:
    known = (*_WHOLE_QUIZ, *quiz_keys(bank.subjects), *_MARKING, "section", "question", "data")
    values = keyed(tomllib.loads(source.text), known)
    for key in ("also_drills", "roster_columns"):
        if isinstance(values.get(key), str):
            values[key] = [word.strip() for word in values[key].split(",") if word.strip()]
    quiz = structs.replace(
        converted({key: values[key] for key in _QUIZ if key in values} | {"questions": []}, Quiz),
        settings=_settings(values, source, bank.subjects),
        arrangements=converted(values, Arrangements),
        stated=tuple(values),
    )
    marking, questions, sections = _marking(values), list[Question](), list[Section]()
    shared = data_tables.read_all(values.get("data", {}), source)
    for name, table, place in _tables(values, source):
        with within(f"{name} {len(sections if name == 'section' else questions) + 1}"):
            if name == "section":
                sections.append(_section(table, place, quiz.settings))
            else:
                here = marking | {"section": len(sections)}
                read_one = partial(
                    _question, source=place, quiz=quiz, marking=here, shared=shared, bank=bank
                )
                questions.append(alternatives.read_question(table, read_one))
    if empty := set(range(1, len(sections) + 1)) - {question.section for question in questions}:
        raise InputError(f"Section {min(empty)} has no [[question]] below it. Add one.")
    data_tables.check_groups(questions, shared)
    alternatives.check_shared(questions)
    templates = quiz.templates and str(source.path.parent / quiz.templates)
    return structs.replace(
        quiz, questions=tuple(questions), sections=tuple(sections), templates=templates
    )


def _check_markdown(text: str) -> None:
    from byhand.formats.pages.soundness import check_markdown

    check_markdown(text)


def parse_quiz(text: str, path: Path, bank: Bank | None = None) -> Quiz:
    try:
        return _quiz(Source(path, text, check=_check_markdown), bank or Bank())
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        remedies = (say for sign, say in _TOML_SLIPS.items() if re.search(sign, text))
        remedy = next(remedies, "Write key = value, with double quotes round text.")
        raise InputError(f"{path} is not valid TOML: {error}. {remedy}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
