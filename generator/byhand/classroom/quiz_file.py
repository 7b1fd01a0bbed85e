"""Reading a quiz from TOML."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from byhand import limits
from byhand.authoring.conventions import checked, declared
from byhand.classroom.quiz import Question, Quiz
from byhand.errors import InputError, quoted, unknown
from byhand.record.run import Settings

S = TypeVar("S", bound=Struct)

_SHAPE_LIMITS = {"points": 30, "dimensions": 6, "k": 8, "rounds": 10}
_SHAPE = (*_SHAPE_LIMITS, "kernel", "variant", "setting")
_QUESTION = ("kind", "id", "count", "level", "marks", "ask", "choices", "shape", "given")
_WORDING = ("title", "note", "prompts")
_QUIZ = ("shuffle", "formula_sheet", "templates", "also_drills")
_TYPES = {
    **{"int": "a whole number", "float": "a number", "str": "text", "bool": "true or false"},
    **{"array": "a list", "object": "a table", "null": "nothing"},
}
_TOML_SLIPS = {
    r"=\s*[“”‘’]": 'Use straight quotes (") round text.',
    r"(?m)^[^\"'#\n]*\xa0": "Type the no-break spaces again as ordinary ones.",
    r'"[^"\n]*\\[^"\\n]': "Put text that has a backslash in single quotes.",
}
_SPELLINGS = {"topic": "kind", "questions": "question", "center": "centre"}


def _keyed(table: Any, known: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise InputError(f"{quoted(table)} stands where keys and values should.")
    found = {}
    for spelt, value in table.items():
        key = spelt.lower().replace("-", "_")
        key = _SPELLINGS.get(key, key)
        if key not in known:
            if key in Settings.__struct_fields__ or key in (*_QUIZ, *declared()):
                raise InputError(f"{spelt} is for the whole quiz. Move it above [[question]].")
            raise unknown("key", spelt, (*known, *("topic",) * ("kind" in known)))
        if key in found:
            raise InputError(f"{key} is given twice. Keep one.")
        found[key] = value
    return found


def _converted(values: dict[str, Any], kind: type[S]) -> S:
    for field in structs.fields(kind):
        if get_origin(field.type) is Literal and field.name in values:
            words = {word.lower(): word for word in get_args(field.type)}
            if (typed := str(values[field.name]).lower()) not in words:
                raise unknown(field.name, values[field.name], words.values())
            values[field.name] = words[typed]
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).replace("`", "").partition(" - at $.")
        problem = re.sub(r"\w+", lambda word: _TYPES.get(word[0], word[0]), problem)
        name = re.split(r"\W", place)[0]
        raise InputError(f"{name} = {quoted(values.get(name))} will not do. {problem}.") from None


def _shape(fields: dict[str, Any]) -> dict[str, Any]:
    for name, value in fields.items():
        most = _SHAPE_LIMITS.get(name)
        if most and not (type(value) is int and 1 <= value <= most):
            own = " Your own numbers go under [question.given]." if name == "points" else ""
            raise InputError(f"{name} = {quoted(value)} will not do. Use 1 to {most}.{own}")
    return {name: v if name in _SHAPE_LIMITS else str(v).lower() for name, v in fields.items()}


def _question(table: Any) -> Question:
    values = _keyed(table, (*_QUESTION, *_WORDING, *_SHAPE))
    if "kind" not in values:
        raise InputError('It names no kind or topic. Add a line such as kind = "lloyd-round".')
    flat = {name: values.pop(name) for name in _SHAPE if name in values}
    values["shape"] = _shape(_keyed(values.get("shape", {}), _SHAPE) | flat)
    if values["shape"] and "given" in values:
        raise InputError("It has both a shape and your own numbers. Keep one.")
    if isinstance(values.get("ask"), str):
        values["ask"] = values["ask"].replace(",", " ").split()
    values["kind"] = str(values["kind"]).lower()
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,40}", id := str(values.get("id", ""))):
        raise InputError(f"The id {quoted(id)} will not do. Use up to 40 of A-Z, 0-9, - and _.")
    stated = [name for name in ("level", "choices") if name in values]
    return _converted(values | {"id": id, "stated": stated}, Question)


def _quiz(data: dict[str, Any], folder: Path) -> Quiz:
    values = _keyed(data, (*Settings.__struct_fields__, *declared(), *_QUIZ, "question"))
    values["conventions"] = {n: checked(n, values.pop(n)) for n in declared() if n in values}
    tables = values.pop("question", [])
    tables = tables if isinstance(tables, list) else [tables]
    if not tables:
        raise InputError('There are no questions. Add [[question]] and kind = "lloyd-round".')
    limits.at_most(len(tables), limits.QUESTIONS, "questions")
    questions = []
    for number, table in enumerate(tables, 1):
        try:
            questions.append(_question(table))
        except InputError as error:
            raise InputError(f"question {number}: {error}") from None
    own = {name: values.pop(name) for name in _QUIZ if name in values}
    quiz = _converted(own | {"questions": []}, Quiz)
    return structs.replace(
        quiz,
        settings=_converted(values, Settings),
        questions=tuple(questions),
        templates=quiz.templates and str(folder / quiz.templates),
    )


def parse_quiz(text: str, path: Path) -> Quiz:
    try:
        return _quiz(tomllib.loads(text), path.parent)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        remedies = (say for sign, say in _TOML_SLIPS.items() if re.search(sign, text))
        remedy = next(remedies, "Write key = value, with double quotes round text.")
        raise InputError(f"{path} is not valid TOML: {error}. {remedy}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
