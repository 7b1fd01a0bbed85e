"""Finding kinds. Listing reads only the templates' front matter, and imports nothing."""

import re
import sys
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from byhand.errors import InputError, unknown

if TYPE_CHECKING:
    from byhand.problems.kind import Kind

BUILT_IN = Path(str(files("byhand.question_bank")))
QUIZZES = BUILT_IN / "quizzes"
_SUFFIX = ".md.j2"
_FRONT_MATTER = re.compile(r"\{#-?\s*\n(.*?)\n-?#\}", re.DOTALL)
# The order in which a course meets them.
_TOPICS = ("lloyd", "geometry", "seeding", "choosing-k", "kernel", "metrics", "relatives")


class Entry(NamedTuple):
    """One kind: a template, and a Python file of the same name beside it."""

    name: str
    topic: str
    title: str
    summary: str
    template: Path

    def load(self) -> "type[Kind[Any]]":
        return _load(self.template.with_name(self.template.name.removesuffix(_SUFFIX) + ".py"))


class Bank:
    """The built-in kinds, and those in the folders that the user named."""

    def __init__(self, folders: Iterable[Path | str] = ()) -> None:
        self.entries = {entry.name: entry for entry in _built_in()}
        for folder in map(Path, folders):
            found = _entries(folder.resolve())
            if not found:
                raise InputError(
                    f"The bank {folder} holds no kinds. Make one with: byhand new kind NAME"
                )
            for entry in found:
                if self.entries.setdefault(entry.name, entry) != entry:
                    raise InputError(
                        f"There is already a kind called {entry.name}. Rename {entry.template}."
                    )

    def topics(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {topic: [] for topic in _TOPICS}
        for entry in self.entries.values():
            found.setdefault(entry.topic, []).append(entry)
        return {topic: entries for topic, entries in found.items() if entries}

    def entry(self, name: str) -> Entry:
        if name not in self.entries:
            raise unknown("kind", name, self.entries, _SEE_LIST)
        return self.entries[name]

    def matching(self, name: str) -> list[Entry]:
        """A kind, or all the kinds of a topic."""
        if name in self.entries:
            return [self.entries[name]]
        topics = self.topics()
        if name not in topics:
            raise unknown("kind or topic", name, [*self.entries, *topics], _SEE_LIST)
        return topics[name]


_SEE_LIST = "`byhand list` shows them all; your own kinds need --bank DIR."


def ready_made_names() -> list[str]:
    return sorted(path.stem for path in QUIZZES.glob("*.toml"))


@cache
def _built_in() -> list[Entry]:
    return _entries(BUILT_IN)


def _entries(folder: Path) -> list[Entry]:
    templates = [*folder.glob(f"[!_.]*{_SUFFIX}"), *folder.glob(f"*/[!_.]*{_SUFFIX}")]
    return sorted(_entry(path, folder) for path in templates)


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
    return Entry(
        name, topic.replace("_", "-"), fields["title"], fields.get("summary", ""), template
    )


def _import(path: Path) -> ModuleType:
    if path.is_relative_to(BUILT_IN):
        return import_module(f"byhand.question_bank.{path.parent.name}.{path.stem}")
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
def _load(path: Path) -> "type[Kind[Any]]":
    from byhand.problems.kind import Kind

    module = _import(path)
    kinds = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Kind)
        if value.__module__ == module.__name__
    ]
    if len(kinds) != 1:
        raise InputError(f"{path} defines {len(kinds)} subclasses of Kind. It needs exactly one.")
    return kinds[0]
