"""Own questions that a bank holds as TOML files."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from byhand.authoring.own import tables
from byhand.errors import InputError, KindError, unknown
from byhand.reading.files import file_text
from byhand.reading.quiz_values import Source, as_list, converted, keyed
from byhand.record.question import OneOff, Question

_ABOUT = ("id", "title", "summary", "topic", "marks")
_HEADER = re.compile(r"(?m)^[ \t]*\[\[ *question *\]\]")


class OwnQuestion(NamedTuple):
    own: OneOff
    title: str = ""
    summary: str = ""
    topic: str = ""
    picture: bytes = b""


def _question(table: Any, source: Source) -> OwnQuestion:
    values, pictures = keyed(table), dict[str, bytes]()
    if odd := [key for key in values if key not in (*tables.KEYS, *_ABOUT)]:
        remedy = "If it is a rule of marking or layout, set it in the quiz that asks the question."
        raise unknown("key", odd[0], (*tables.KEYS, *_ABOUT), remedy)
    about = {key: values.pop(key) for key in _ABOUT if key in values}
    own = tables.read_one_off(values, source, pictures)
    marks = converted({"kind": "", "marks": about.get("marks")}, Question).marks
    if marks is not None:
        if isinstance(marks, dict) or any(part.marks is not None for part in own.parts):
            raise InputError("Give marks to the question as one number, or else to each part.")
        parts = (structs.replace(part, marks=marks / len(own.parts)) for part in own.parts)
        own = structs.replace(own, parts=tuple(parts))
    title, summary, topic = (str(about.get(key, "")) for key in ("title", "summary", "topic"))
    return OwnQuestion(own, title, summary, topic, pictures.get(own.picture, b""))


def questions_in(path: Path) -> Iterator[tuple[str, OwnQuestion]]:
    """A file's one question, by the file's name; or its [[question]] tables, by their ids.

    A file that has settings or kinds is a quiz, and holds none.
    """
    source = Source(path, file_text(path))
    try:
        values = tomllib.loads(source.text)
        if values.keys() & {"text", "part"}:
            yield path.stem, _question(values, source)
        elif values.keys() == {"question"}:
            listed = as_list(values["question"])
            starts = [found.start() for found in _HEADER.finditer(source.text)]
            is_named = len(listed) == 1 or all("id" in keyed(table) for table in listed)
            if is_named and all(keyed(table).keys() & {"text", "part"} for table in listed):
                for table, start in zip(listed, starts or [0] * len(listed), strict=False):
                    name = str(table["id"]) if listed[1:] else path.stem
                    yield name, _question(table, source._replace(start=start))
    except (ValueError, RecursionError) as error:
        raise KindError(f"{path}: {error}") from None
