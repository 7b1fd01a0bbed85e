"""A subject is a folder of a bank with a `subject.toml`. Only that file is read at the start."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, structs

from byhand.authoring.bank_folders import BUILT_IN, import_file, installed_banks, package_of
from byhand.errors import InputError

SUBJECT_FILE = "subject.toml"
# A subject may have a topic of its own name, so this in front asks for the whole subject.
WHOLE = "all-"
Name = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]*$")]


class Convention(Struct, frozen=True, forbid_unknown_fields=True):
    """Something on which courses differ, and which a quiz may set."""

    # A symbol or a word may be any. A rule is one of `usual`, and changes the answers: it is
    # put into the shape's field and the input of its name, where a kind has those.
    # A sign is one of `usual` too, but changes only the wording, where it prints as its `tex`.
    form: Literal["symbol", "word", "rule", "sign"]
    # The default comes first.
    usual: Annotated[tuple[str, ...], Meta(min_length=1)]
    # Other names for its key in a quiz file.
    spellings: tuple[str, ...] = ()
    tex: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.tex) != (len(self.usual) if self.form == "sign" else 0):
            raise ValueError("A sign, and only a sign, has a `tex` for each of its `usual`")


class Course(Struct, frozen=True, forbid_unknown_fields=True):
    """What one subject gives to a course's questions in words."""

    # Topics whose items the course has, but for those that name their own courses.
    topics: tuple[str, ...] = ()
    # Other courses, whose items this one has too.
    includes: tuple[str, ...] = ()
    # How often each of the subject's topics, or the subject as a whole, is drawn.
    shares: dict[str, Annotated[int, Meta(gt=0)]] = {}


class Page(Struct, frozen=True, forbid_unknown_fields=True):
    """A page that a subject adds to the practice site."""

    title: str
    # A module of the subject's folder, such as "pages.player".
    module: str


class _Declared(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What a `subject.toml` holds."""

    title: str
    # Subjects are listed by bank, then by this, then by name.
    order: int = 100
    topics: tuple[str, ...] = ()
    # Titles for the topics whose names do not serve as titles.
    titles: dict[str, str] = {}
    # The level from which a question in words draws on a topic unasked, if that is not easy.
    topic_levels: dict[str, Literal["medium", "hard"]] = {}
    # The kind that the page for homework opens with.
    homework: str = ""
    # The kinds of the quiz for which nothing is named.
    mixed: tuple[str, ...] = ()
    # The `level` and `shape` of any of those kinds, for when no level is named either.
    mixed_as: dict[str, dict[str, Any]] = {}
    conventions: dict[Name, Convention] = {}
    courses: dict[str, Course] = {}
    pages: dict[str, Page] = {}


class Subject(_Declared, frozen=True, kw_only=True):
    name: str
    folder: Path
    bank: Path

    def module(self, name: str) -> ModuleType:
        """Imports a module of the subject's folder, such as "pages.player"."""
        return import_file(self.bank, self.folder.joinpath(*name.split(".")))


def read_toml(path: Path, layout: Any) -> Any:
    """A bank's file as a value of the type `layout`."""
    try:
        return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=layout)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        fault = str(error).replace("`$.", "`")
        raise InputError(f"Cannot read {path}: {fault}.") from None


def _subjects_in(bank: Path) -> list[Subject]:
    """A user may also name the folder of one subject as a bank."""
    found = []
    for path in [*bank.glob(SUBJECT_FILE)] or bank.glob(f"[!_.]*/{SUBJECT_FILE}"):
        fields = structs.asdict(read_toml(path, _Declared))
        name = path.parent.name.lower().replace("_", "-")
        found.append(Subject(**fields, name=name, folder=path.parent, bank=bank))
    return sorted(found, key=lambda subject: (subject.order, subject.name))


class Subjects(Mapping[str, Subject]):
    """The subjects of some banks, by name. `subjects` makes one."""

    # There is one for each state of the banks' files, so caches can tell them apart quickly.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, named: tuple[Path, ...]) -> None:
        # The banks that the user named, and all of them with the built-in one first.
        self.named = named
        self.banks = tuple(dict.fromkeys([BUILT_IN, *installed_banks(), *named]))
        self._by_name: dict[str, Subject] = {}
        for bank in self.banks:
            # A worker process is sent values of a kind's own classes before it loads the kind.
            package_of(bank)
            for subject in _subjects_in(bank):
                if self._by_name.setdefault(subject.name, subject) is not subject:
                    raise InputError(
                        f"There is already a subject called {subject.name}. "
                        f"Rename {subject.folder}."
                    )
        # What a command is about when it names nothing.
        self.default = next(iter(self._by_name.values()))

    def __getitem__(self, name: str) -> Subject:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __reduce__(self) -> tuple[Any, ...]:
        return subjects, (self.named,)

    def folders(self) -> Iterator[tuple[Path, Path, str]]:
        """Each folder that may hold kinds and items, with its bank and its subject's name.

        A bank's own folder is among them, with no subject.
        """
        for bank in self.banks:
            own = {s.folder: s.name for s in self.values() if s.bank == bank}
            own.setdefault(bank, "")
            yield from ((folder, bank, name) for folder, name in own.items())

    def files(self, pattern: str) -> list[Path]:
        """The files that match in any of those folders."""
        return [path for folder, _, _ in self.folders() for path in sorted(folder.glob(pattern))]

    def topic_title(self, topic: str) -> str:
        titles = (subject.titles[topic] for subject in self.values() if topic in subject.titles)
        return next(titles, topic.replace("-", " ").capitalize())

    def covered_by(self, variant: str) -> list[Subject]:
        """The subjects that a topic, a subject or a course is about. No variant is the default."""
        if not variant:
            return [self.default]
        return [
            subject
            for subject in self.values()
            if variant in (subject.name, WHOLE + subject.name, *subject.topics, *subject.courses)
        ]


def subjects(named: Iterable[Path] = ()) -> Subjects:
    """The subjects that are built in or installed, and those of the `named` banks."""
    banks = tuple(dict.fromkeys(folder.resolve() for folder in named))
    if not banks:
        return _usual_subjects()
    patterns = ("*.toml", "[!_.]*/*.toml", "[!_.]*/[!_.]*/*.toml")
    paths = sorted(path for bank in banks for pattern in patterns for path in bank.glob(pattern))
    return _subjects_with(banks, tuple((path, path.read_bytes()) for path in paths))


@cache
def _usual_subjects() -> Subjects:
    return Subjects(())


@lru_cache(maxsize=16)
def _subjects_with(banks: tuple[Path, ...], contents: tuple[tuple[Path, bytes], ...]) -> Subjects:
    """`contents` is only part of the cache's key, so that a running program sees an edit."""
    return Subjects(banks)
