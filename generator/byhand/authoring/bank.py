"""Finding kinds. Listing reads only the templates' front matter, and imports nothing."""

import re
import sys
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from byhand.authoring.conventions import notation
from byhand.authoring.subjects import BUILT_IN, subject_files, subjects
from byhand.errors import InputError, unknown

if TYPE_CHECKING:
    from byhand.authoring.kind import Kind

_SUFFIX = ".md.j2"
_FRONT_MATTER = re.compile(r"\{#-?\s*\n(.*?)\n-?#\}", re.DOTALL)


class Entry(NamedTuple):
    """One kind: a template, and a Python file of the same name beside it."""

    name: str
    topic: str
    # These two may ask for notation.
    own_title: str
    own_summary: str
    template: Path
    # The folder of the subject that holds it; empty for a kind that serves all, or a user's.
    subject: str = ""
    # The folders of a bank in which users may add to its wording, and their files' texts.
    reads: tuple[str, ...] = ()
    additions: tuple[tuple[Path, str], ...] = ()

    @property
    def title(self) -> str:
        return notation().filled(self.own_title)

    @property
    def summary(self) -> str:
        return notation().filled(self.own_summary)

    def load(self) -> "type[Kind[Any]]":
        return _load(self.template, self.additions)


class Bank:
    """The built-in kinds, and the kinds and wording in the folders that the user named."""

    def __init__(self, folders: Iterable[Path | str] = ()) -> None:
        self.entries = {entry.name: entry for entry in _built_in()}
        self.folders = tuple(map(Path, folders))
        for folder in {folder.resolve(): folder for folder in self.folders}.values():
            found, added = _entries(folder.resolve()), self._add_wording(folder)
            if not (found or added):
                names = ", ".join(dict.fromkeys(n for e in _built_in() for n in e.reads))
                raise InputError(
                    f"The bank {folder} holds no kinds. Make one with: byhand new kind NAME. "
                    f"Or put TOML files in folders of it called {names}."
                )
            for entry in found:
                if self.entries.setdefault(entry.name, entry) != entry:
                    raise InputError(
                        f"There is already a kind called {entry.name}. Rename {entry.template}."
                    )

    def _add_wording(self, folder: Path) -> bool:
        """Gives each kind the folder's files that it reads. False if there are none."""
        from byhand.reading.files import file_text

        texts = {
            name: [(path, file_text(path)) for path in sorted(folder.glob(f"{name}/[!_.]*.toml"))]
            for name in {name for entry in self.entries.values() for name in entry.reads}
        }
        for name, entry in self.entries.items():
            files = (file for read in entry.reads for file in texts[read])
            self.entries[name] = entry._replace(additions=(*entry.additions, *files))
        return any(texts.values())

    def topics(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {
            topic: [] for subject in subjects().values() for topic in subject.topics
        }
        for entry in self.entries.values():
            found.setdefault(entry.topic, []).append(entry)
        return {topic: entries for topic, entries in found.items() if entries}

    def entry(self, name: str) -> Entry:
        if name not in self.entries:
            raise unknown("kind", name, self.entries, _SEE_LIST)
        return self.entries[name]

    def matching(self, name: str, topic: bool = False) -> list[Entry]:
        """A kind, or all the kinds of a topic. A name that is both is the kind, unless `topic`."""
        topics = self.topics()
        if name in self.entries and not (topic and name in topics):
            return [self.entries[name]]
        if name not in topics:
            raise unknown("kind or topic", name, [*self.entries, *topics], _SEE_LIST)
        return topics[name]


_SEE_LIST = "`byhand list` shows them all; your own kinds need --bank DIR."


def ready_made_quizzes() -> dict[str, Path]:
    return {path.stem: path for path in subject_files("quizzes/*.toml")}


def ready_made_names() -> list[str]:
    return list(ready_made_quizzes())


@cache
def _built_in() -> list[Entry]:
    own = (e._replace(subject=name) for name in subjects() for e in _entries(BUILT_IN / name))
    return sorted([*own, *_entries(BUILT_IN)])


def _entries(folder: Path) -> list[Entry]:
    templates = [*folder.glob(f"[!_.]*{_SUFFIX}"), *folder.glob(f"*/[!_.]*{_SUFFIX}")]
    # A subject keeps the steps that its kinds share in a folder of their own.
    return sorted(_entry(path, folder) for path in templates if not _is_shared(path))


def _is_shared(template: Path) -> bool:
    return template.parent.name == "steps" and template.is_relative_to(BUILT_IN)


def _entry(template: Path, bank: Path) -> Entry:
    try:
        front = _FRONT_MATTER.match(template.read_text(encoding="utf-8-sig"))
        fields = tomllib.loads(front[1]) if front else {}
    except ValueError as error:
        raise InputError(f"Cannot read the front matter of {template}: {error}") from None
    if "title" not in fields:
        raise InputError(
            f'{template} has no title. Start it with the lines {{#, title = "..." and #}}.'
        )
    topic = fields.get("topic", "own" if template.parent == bank else template.parent.name)
    name = template.name.removesuffix(_SUFFIX).replace("_", "-")
    summary, reads = fields.get("summary", ""), tuple(fields.get("reads", ()))
    return Entry(name, topic.replace("_", "-"), fields["title"], summary, template, reads=reads)


def _import(path: Path) -> ModuleType:
    if path.is_relative_to(BUILT_IN):
        names = path.relative_to(BUILT_IN).with_suffix("").parts
        return import_module(".".join(["byhand.question_bank", *names]))
    spec = spec_from_file_location(f"byhand_bank_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(f"{path} is missing. A kind is a template and a Python file of one name.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise InputError(f"Cannot load {path}: {type(error).__name__}: {error}") from error
    return module


@cache
def _load(template: Path, additions: tuple[tuple[Path, str], ...]) -> "type[Kind[Any]]":
    from byhand.authoring.kind import Kind
    from byhand.authoring.soundness import declaration_faults

    if additions:
        return _load(template, ()).adding(dict(additions))
    path = template.with_name(template.name.removesuffix(_SUFFIX) + ".py")
    module = _import(path)
    kinds = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Kind)
        if value.__module__ == module.__name__
    ]
    if len(kinds) != 1:
        raise InputError(f"{path} defines {len(kinds)} subclasses of Kind. It needs exactly one.")
    if fault := next(declaration_faults(kinds[0]), None):
        raise InputError(f"The kind in {path} is malformed: {fault}.")
    return kinds[0]
