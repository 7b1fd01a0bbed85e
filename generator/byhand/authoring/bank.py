"""The kinds and own questions of all open banks, by name. Listing them imports nothing."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from byhand.authoring import conventions
from byhand.authoring.bank_folders import BUILT_IN, import_file
from byhand.authoring.kind_errors import blaming
from byhand.authoring.kind_files import (
    code_beside,
    front_matter,
    kind_name,
    kinds_in,
    question_files,
)
from byhand.authoring.subjects import Subjects, subjects
from byhand.errors import InputError, KindError, unknown
from byhand.record.question import OneOff
from byhand.record.run import OWN

if TYPE_CHECKING:
    from byhand.authoring.kind import Kind
    from byhand.authoring.own.files import OwnQuestion

T = TypeVar("T")

_SEE_LIST = "`byhand list --all` shows them all; your own kinds need --bank DIR."


@dataclass(frozen=True)
class Entry:
    """One kind: a template, and a Python file of the same name beside it."""

    name: str
    template: Path
    # The folder of the bank that holds it.
    bank: Path
    # The name of the subject that holds it; empty for a kind that lies in none.
    subject: str
    subjects: Subjects

    @property
    def is_built_in(self) -> bool:
        return self.bank == BUILT_IN

    @cached_property
    def code(self) -> Path:
        return code_beside(self.template)

    @cached_property
    def topic(self) -> str:
        by_folder = OWN if self.template.parent == self.bank else self.template.parent.name
        return (front_matter(self.template).topic or by_folder).replace("_", "-")

    @property
    def reads(self) -> tuple[str, ...]:
        return front_matter(self.template).reads

    @property
    def own_title(self) -> str:
        """The title as written, which may ask for notation."""
        return front_matter(self.template).title

    @property
    def title(self) -> str:
        return self.notation().filled(self.own_title)

    @property
    def summary(self) -> str:
        return self.notation().filled(front_matter(self.template).summary)

    @property
    def picture(self) -> bytes:
        """The file of the picture that an own question shows."""
        return b""

    def notation(self, chosen: Mapping[str, str] = {}) -> conventions.Notation:
        """What its wording knows as `our`, in a quiz that has `chosen` these conventions."""
        return conventions.notation(chosen, self.subjects, self.subject)

    def rules(self, chosen: Mapping[str, str] = {}) -> dict[str, str]:
        """Its subject's conventions that change answers, as `chosen` or by default."""
        return conventions.rules(self.subjects.get(self.subject, self.subjects.default), chosen)

    def template_folders(self) -> tuple[Path, ...]:
        """Where its template's imports are looked for, the nearest first."""
        own = self.subjects[self.subject].folder if self.subject else self.bank
        others = (subject.folder for subject in self.subjects.values())
        nearest_first = (self.template.parent, own, self.bank, *others, *self.subjects.banks)
        return tuple(dict.fromkeys(nearest_first))

    def template_helpers(self) -> dict[str, Any]:
        """Gather the helpers of the default subject, its subject and the kind. Later ones win."""
        helpers: dict[str, Any] = {}
        for subject in (self.subjects.default, self.subjects.get(self.subject)):
            if subject and (path := subject.folder / "template_helpers.py").is_file():
                with blaming(path, loading=True):
                    module = subject.module("template_helpers")
                    helpers |= {name: getattr(module, name) for name in module.__all__}
        return helpers | self.load().template_helpers

    def blamed(self) -> AbstractContextManager[None]:
        """Within this, a fault in a user's kind is a KindError that names its file and line."""
        return blaming(self.code)

    def load(self) -> "type[Kind[Any]]":
        return self._kind

    @cached_property
    def _kind(self) -> "type[Kind[Any]]":
        kind = _load(self.bank, self.code)
        return kind.drawing_on(self.subjects) if self.reads else kind

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker process loads the kind for itself.
        return Entry, (self.name, self.template, self.bank, self.subject, self.subjects)


@dataclass(frozen=True)
class OwnEntry(Entry):
    """An instructor's own question. Its `template` is the TOML file that holds it."""

    question: "OwnQuestion"

    @cached_property
    def topic(self) -> str:
        by_folder = OWN if self.template.parent == self.bank else self.template.parent.name
        return (self.question.topic or by_folder).replace("_", "-")

    @property
    def reads(self) -> tuple[str, ...]:
        return ()

    @property
    def own_title(self) -> str:
        from_name = "" if self.name == OWN else self.name.replace("-", " ").capitalize()
        return self.question.title or from_name

    @property
    def summary(self) -> str:
        return self.question.summary

    @property
    def picture(self) -> bytes:
        return self.question.picture

    def blamed(self) -> AbstractContextManager[None]:
        return nullcontext()

    @cached_property
    def _kind(self) -> "type[Kind[Any]]":
        from byhand.authoring.own.kind import own_kind

        return own_kind(self.question.own)

    def __reduce__(self) -> tuple[Any, ...]:
        return OwnEntry, (*super().__reduce__()[1], self.question)


class Bank:
    """Everything that is built in or installed, and what is in the folders that the user named."""

    def __init__(self, folders: Iterable[Path | str] = ()) -> None:
        self.folders = tuple(map(Path, folders))
        self.subjects = subjects(self.folders)
        # Kinds may have been added to a named folder since it was last looked at.
        entries = _entries(self.subjects) if self.folders else _usual_entries()
        self.entries: dict[str, Entry] = {}
        # The own questions of quiz files that were opened to be drilled or checked.
        self._adopted: dict[OneOff, OwnEntry] = {}
        for entry in entries:
            # A user's kind hides ours, so that a new built-in kind breaks nobody's bank.
            if (other := self.entries.get(entry.name)) and (
                entry.is_built_in or not other.is_built_in
            ):
                raise InputError(
                    f"There is already a kind called {entry.name}. Rename {entry.template}."
                )
            self.entries[entry.name] = entry
        for folder in self.folders:
            own = [entry for entry in entries if entry.bank == folder.resolve()]
            if not (own or any(folder.glob("[!_.]*/[!_.]*.toml")) or any(folder.glob("subject.*"))):
                raise InputError(
                    f"The bank {folder} holds no kinds. Make one with: byhand new kind NAME. "
                    "Or put TOML files in folders of it called statements, stems or prompts."
                )
            for entry in own:
                # A title that cannot be read is reported now.
                _ = entry.own_title

    def topics(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {
            topic: [] for subject in self.subjects.values() for topic in subject.topics
        }
        for entry in self.entries.values():
            found.setdefault(entry.topic, []).append(entry)
        return {topic: entries for topic, entries in found.items() if entries}

    def by_subject(self, topics: Mapping[str, T]) -> dict[str, dict[str, T]]:
        """Some of its topics, under the title of each one's subject. Those in none come last."""
        titles: dict[str, str] = {}
        for subject in self.subjects.values():
            titles = dict.fromkeys(subject.topics, subject.title) | titles
        for entry in self.entries.values():
            other = "Any subject" if entry.is_built_in else "Your own"
            title = self.subjects[entry.subject].title if entry.subject else other
            titles.setdefault(entry.topic, title)
        groups: dict[str, dict[str, T]] = {subject.title: {} for subject in self.subjects.values()}
        for topic, value in topics.items():
            groups.setdefault(titles.get(topic, "Your own"), {})[topic] = value
        return {title: group for title, group in groups.items() if group}

    def entry(self, name: str) -> Entry:
        if name not in self.entries:
            raise unknown("kind", name, self.entries, _SEE_LIST)
        return self.entries[name]

    def adopt(self, name: str, path: Path, question: "OwnQuestion") -> None:
        """Makes an own question of the quiz file at `path` one of its kinds."""
        if question.own not in self._adopted:
            numbered = (f"{name}-{number}" for number in count(2))
            free = next(each for each in chain([name], numbered) if each not in self.entries)
            entry = OwnEntry(free, path, path.parent, "", self.subjects, question)
            self.entries[free] = self._adopted[question.own] = entry

    def own_entry(self, own: OneOff) -> OwnEntry:
        """The kind of a question that a quiz file words. It has no name unless it was adopted."""
        from byhand.authoring.own.files import OwnQuestion

        unnamed = OwnEntry(OWN, Path(), Path(), "", self.subjects, OwnQuestion(own, topic=OWN))
        return self._adopted.get(own, unnamed)

    def matching(self, name: str, topic: bool = False) -> list[Entry]:
        """A kind, or all the kinds of a topic or of a subject, tried in that order.

        With `topic`, a name that is both a kind and a topic is the topic.
        """
        if name in self.entries and not (topic and name in self.topics()):
            return [self.entries[name]]
        of_subject = [entry for entry in self.entries.values() if name and entry.subject == name]
        if not (found := self.topics().get(name) or of_subject):
            raise unknown("kind or topic", name, [*self.entries, *self.topics()], _SEE_LIST)
        return found

    @cached_property
    def quizzes(self) -> dict[str, Path]:
        """The files of the ready-made quizzes, by name."""
        found: dict[str, Path] = {}
        for path in self.subjects.files("quizzes/[!_.]*.toml"):
            if found.setdefault(path.stem, path) != path:
                raise InputError(f"There is already a quiz called {path.stem}. Rename {path}.")
        return found


@cache
def _usual_entries() -> list[Entry]:
    return _entries(subjects())


def _entries(subjects: Subjects) -> list[Entry]:
    """Bank by bank, and by name within each."""
    folders = list(subjects.folders())
    of_subjects = {folder for folder, _, subject in folders if subject}
    found = [
        Entry(kind_name(path), path, bank, subject, subjects)
        for folder, bank, subject in folders
        for path in kinds_in(folder, of_subjects)
    ]
    found += (
        OwnEntry(name.replace("_", "-").lower(), path, bank, subject, subjects, question)
        for folder, bank, subject in folders
        for path in question_files(folder, of_subjects)
        for name, question in _questions_in(path)
    )
    return sorted(found, key=lambda entry: (subjects.banks.index(entry.bank), entry.name))


def _questions_in(path: Path) -> "Iterator[tuple[str, OwnQuestion]]":
    from byhand.authoring.own.files import questions_in

    return questions_in(path)


@cache
def _load(bank: Path, path: Path) -> "type[Kind[Any]]":
    from byhand.authoring.soundness import sound_kind

    if not path.is_file():
        raise KindError(f"{path} is missing. A kind is a template and a Python file of one name.")
    with blaming(path, loading=True):
        return sound_kind(import_file(bank, path), path)
