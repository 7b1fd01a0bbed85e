"""All the items, the built-in ones and a user's. A built-in file is read when it is needed."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from byhand import kit
from byhand.errors import quoted, unknown
from byhand.kit.bank_files import BUILT_IN, subjects

from .items import FOLDERS, Item, built_in_items, own_items


class Course(NamedTuple):
    # The courses whose items it has too.
    includes: tuple[str, ...] = ()
    # Its topics or subjects, each with its share of the items. Empty for the first subject.
    shares: Mapping[str, int] = {}


COURSES = {
    "mlt-week-3": Course(),
    "monash": Course(),
    "mlt-quiz-1": Course(
        ("mlt-week-3",),
        {"pca": 30, "kernel-pca": 20, "clustering": 20, "mixtures": 15, "estimation": 11},
    ),
}
# A subject may have a topic of its own name, so its variant has a word in front.
_WHOLE = "all-"


class Library:
    def __init__(self, own_files: Mapping[Path, str] = {}) -> None:
        # Topic -> subject.
        self.topics = {t: name for name, subject in subjects().items() for t in subject.topics}
        self._first_topics = next(iter(subjects().values())).topics
        self._files: dict[tuple[str, str], list[Item]] = {}
        self._scopes: dict[tuple[str, str], tuple[Item, ...]] = {}
        self._by_id: dict[str, Item] = {}
        self._own: list[Item] = []
        for path, text in own_files.items():
            self._add(path, text)

    def _add(self, path: Path, text: str) -> None:
        subject = self.topics.setdefault(path.stem.lower(), "")
        for item in own_items(path, text, subject):
            if self._find(item.id, FOLDERS):
                raise kit.InputError(f"In {path}, the id {quoted(item.id)} is taken. Use another.")
            self._by_id[item.id] = item
            self._own.append(item)

    def _built_in(self, folder: str, topic: str) -> list[Item]:
        if (folder, topic) not in self._files:
            subject = self.topics[topic]
            path = BUILT_IN / subject / folder / f"{topic}.toml"
            found = self._files[folder, topic] = built_in_items(path, subject) if subject else []
            self._by_id |= {item.id: item for item in found}
        return self._files[folder, topic]

    def _find(self, id: str, folders: Iterable[str]) -> Item | None:
        for topic in self.topics:
            for folder in folders:
                if id in self._by_id:
                    return self._by_id[id]
                self._built_in(folder, topic)
        return self._by_id.get(id)

    def _of(self, folder: str, topics: Iterable[str]) -> list[Item]:
        own = [item for item in self._own if isinstance(item, FOLDERS[folder])]
        return [item for topic in topics for item in self._built_in(folder, topic)] + own

    def every(self, *folders: str) -> dict[str, Item]:
        return {item.id: item for folder in folders for item in self._of(folder, self.topics)}

    def item(self, id: str, folders: tuple[str, ...]) -> Item:
        found = self._find(id, folders)
        if found and isinstance(found, tuple(FOLDERS[folder] for folder in folders)):
            return found
        known = self.every(*folders)
        remedy = f"Use an id such as {next(iter(known))!r}; your own need --bank DIR."
        raise unknown("id", id, known, remedy)

    def variants(self) -> tuple[str, ...]:
        courses = [*COURSES, *(course for item in self._own for course in item.courses)]
        wholes = [_WHOLE + subject for subject in subjects()]
        return tuple(dict.fromkeys([*courses, *self.topics, *subjects(), *wholes]))

    def scope(self, folder: str, variant: str) -> tuple[Item, ...]:
        """The items of a topic, a subject or a course. No variant is the first subject."""
        if (folder, variant) not in self._scopes:
            self._scopes[folder, variant] = tuple(self._scope(folder, variant))
        return self._scopes[folder, variant]

    def _scope(self, folder: str, variant: str) -> list[Item]:
        # Only a record can hold a variant that is not known: a quiz file's has been checked.
        if variant and variant not in self.variants():
            raise kit.InputError(f"No items are for {quoted(variant)}. Your own need --bank DIR.")
        whole = subjects().get(variant.removeprefix(_WHOLE))
        if variant in self.topics:
            topics: Iterable[str] = (variant,)
        elif whole or not variant:
            topics = whole.topics if whole else self._first_topics
        else:
            course = COURSES.get(variant, Course())
            names = {variant, *course.includes}
            topics = self.topics if course.shares else self._first_topics
            return [item for item in self._of(folder, topics) if names.intersection(item.courses)]
        return [item for item in self._of(folder, topics) if item.topic in topics]
