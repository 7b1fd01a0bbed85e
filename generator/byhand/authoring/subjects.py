"""A subject: a folder of the bank with a `subject.toml`, which names its topics and conventions."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

T = TypeVar("T")

BUILT_IN = Path(str(files("byhand.question_bank")))


class Convention(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something on which courses differ, and which a quiz may set."""

    # A symbol or a word may be any. A rule is one of `usual`, and changes the answers: it is
    # put into the shape's field and the input of its name, where a kind has those.
    form: Literal["symbol", "word", "rule"]
    # The default first.
    usual: tuple[str, ...]
    # Other names for its key in a quiz file.
    spellings: tuple[str, ...] = ()


class Subject(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    order: int
    topics: tuple[str, ...]
    # Of the topics whose names do not serve as titles.
    titles: dict[str, str] = {}
    # The kind that the page for homework opens with.
    homework: str = ""
    mixed: tuple[str, ...] = ()
    conventions: dict[str, Convention] = {}


@cache
def subjects() -> dict[str, Subject]:
    """By the name of each one's folder, in their order."""
    found = {
        path.parent.name: msgspec.toml.decode(path.read_bytes(), type=Subject)
        for path in BUILT_IN.glob("*/subject.toml")
    }
    return dict(sorted(found.items(), key=lambda pair: pair[1].order))


def first_subject() -> Subject:
    """What a command is about when it names nothing."""
    return next(iter(subjects().values()))


def subject_files(pattern: str) -> list[Path]:
    """The files that match in each subject's folder, subject by subject."""
    return [path for name in subjects() for path in sorted((BUILT_IN / name).glob(pattern))]


def by_subject(topics: Mapping[str, T]) -> dict[str, dict[str, T]]:
    """A bank's topics under the title of each one's subject. A user's own come last."""
    titles = {topic: subject.title for subject in subjects().values() for topic in subject.topics}
    groups: dict[str, dict[str, T]] = {subject.title: {} for subject in subjects().values()}
    for topic, value in topics.items():
        other = "Any subject" if (BUILT_IN / topic).is_dir() else "Your own"
        groups.setdefault(titles.get(topic, other), {})[topic] = value
    return {title: group for title, group in groups.items() if group}
