"""The items of all the banks. A built-in file is read only when it is needed."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from byhand import kit
from byhand.errors import quoted, unknown
from byhand.kit.bank_files import BUILT_IN, WHOLE, Subjects, subjects

from .examples import Glossary
from .items import FOLDERS, Item, read_items


class Library:
    def __init__(self, known: Subjects | None = None) -> None:
        self.subjects = known = known or subjects()
        self.glossaries = {name: Glossary(name, known) for name in ("", *known)}
        # The subject of each topic, which is empty for a topic that lies in none.
        self.topics: dict[str, str] = {}
        for subject in known.values():
            self.topics |= {t: subject.name for t in subject.topics if t not in self.topics}
        # The files of each folder and topic, with the subject in whose terms each is written.
        self._paths: dict[tuple[str, str], dict[Path, str]] = {}
        self._items: dict[Path, list[Item]] = {}
        self._by_id: dict[str, Item] = {}
        self._scopes: dict[tuple[str, str], tuple[Item, ...]] = {}
        found = [
            (path, self._note(path, subject))
            for place, _, subject in known.folders()
            for folder in FOLDERS
            for path in sorted(place.glob(f"{folder}/[!_.]*.toml"))
        ]
        # Users' items may bring courses of their own, and must not take another item's id.
        is_any_own = not all(path.is_relative_to(BUILT_IN) for path, _ in found)
        read = [item for file in found for item in self._read(*file)] if is_any_own else []
        declared = [course for subject in known.values() for course in subject.courses]
        named = [course for item in read for course in item.courses]
        self.courses = tuple(dict.fromkeys([*declared, *named]))

    def _note(self, path: Path, holder: str) -> str:
        """Files the path under its topic. Returns its subject: the holder, or else the topic's."""
        topic = path.stem.lower()
        topics_own = self.topics.setdefault(topic, holder)
        self._paths.setdefault((path.parent.name, topic), {})[path] = holder or topics_own
        return holder or topics_own

    def _read(self, path: Path, subject: str) -> list[Item]:
        if path not in self._items:
            items = read_items(path, self.glossaries[subject])
            for item in items:
                if self._by_id.setdefault(item.id, item) is not item:
                    taken = f"In {path}, the id {quoted(item.id)} is taken. Use another."
                    raise kit.InputError(taken)
            self._items[path] = items
        return self._items[path]

    def _of(self, folder: str, topics: Iterable[str]) -> list[Item]:
        files = (file for topic in topics for file in self._paths.get((folder, topic), {}).items())
        return [item for path, subject in files for item in self._read(path, subject)]

    def every(self, *folders: str) -> dict[str, Item]:
        return {item.id: item for folder in folders for item in self._of(folder, self.topics)}

    def item(self, id: str, folders: tuple[str, ...]) -> Item:
        for topic in self.topics:
            if id in self._by_id:
                break
            for folder in folders:
                self._of(folder, [topic])
        found = self._by_id.get(id)
        if found and isinstance(found, tuple(FOLDERS[folder] for folder in folders)):
            return found
        known = self.every(*folders)
        remedy = f"Use an id such as {next(iter(known))!r}; your own need --bank DIR."
        raise kit.InputError(str(unknown("id", id, known, remedy)), "statements")

    def variants(self) -> tuple[str, ...]:
        wholes = [WHOLE + subject for subject in self.subjects]
        return tuple(dict.fromkeys([*self.courses, *self.topics, *self.subjects, *wholes]))

    def shares(self, course: str) -> dict[str, int]:
        """How often the course draws on each topic or subject; empty if it draws evenly."""
        declared = [s.courses[course] for s in self.subjects.values() if course in s.courses]
        return {name: share for each in declared for name, share in each.shares.items()}

    def scope(self, folder: str, variant: str) -> tuple[Item, ...]:
        """The items of a topic, a subject or a course. No variant is the default subject."""
        if (folder, variant) not in self._scopes:
            self._scopes[folder, variant] = tuple(self._scope(folder, variant))
        return self._scopes[folder, variant]

    def _scope(self, folder: str, variant: str) -> list[Item]:
        # Only a record can hold a variant that is not known: a quiz file's has been checked.
        if variant and variant not in self.variants():
            raise kit.InputError(f"No items are for {quoted(variant)}. Your own need --bank DIR.")
        if variant in self.topics:
            return self._of(folder, [variant])
        covered = self.subjects.covered_by(variant)
        names = [subject.name for subject in covered]
        items = self._of(folder, [topic for topic in self.topics if self.topics[topic] in names])
        if variant not in self.courses:
            return items
        declared = [subject.courses[variant] for subject in covered if variant in subject.courses]
        courses = {variant, *(other for course in declared for other in course.includes)}
        topics = {
            topic
            for subject in covered
            for course in courses & subject.courses.keys()
            for topic in subject.courses[course].topics
        }
        # A user's item may join a course that its subject does not declare.
        is_any_own = len(self.subjects.banks) > 1
        items = self._of(folder, self.topics) if is_any_own else items
        return [
            item
            for item in items
            if courses.intersection(item.courses) or (item.topic in topics and not item.courses)
        ]


@lru_cache(maxsize=16)
def library_of(known: Subjects) -> Library:
    return Library(known)
