"""A statement, a stem and a prompt, and a file of them. See docs/reference/statements.md."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from byhand import kit
from byhand.errors import quoted
from byhand.kit.bank_files import BUILT_IN, as_typed, file_text

from .examples import Glossary, example_text

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
Words: TypeAlias = Annotated[str, Meta(min_length=1)]

STEM_OPTIONS = 4
MOST_CHARACTERS = 2_000
NAME = re.compile(r"[a-z0-9]+([-_][a-z0-9]+)*")
_WORDING = ("text", "reason", "right", "wrong", "answer", "key_points")


class Item(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    topic: str
    # The Glossary of the subject in whose terms it is written.
    glossary: Any
    difficulty: Difficulty = "medium"
    # The ideas that it tests or gives away. No two items on a paper share one.
    families: Annotated[frozenset[str], Meta(min_length=1)]
    courses: tuple[Words, ...] = ()
    text: Words

    @property
    def subject(self) -> str:
        """The name of its subject, which is empty for an item that lies in none."""
        return str(self.glossary.subject)

    @property
    def wording(self) -> str:
        """What the student reads."""
        return self.text

    @property
    def explanation(self) -> str:
        raise NotImplementedError


class Statement(Item, frozen=True, kw_only=True):
    true: bool
    reason: Words
    example: str = ""

    @property
    def illustration(self) -> str:
        return example_text(self.glossary, self.example) if self.example else ""

    @property
    def explanation(self) -> str:
        return f"{self.reason} {self.illustration}"

    @property
    def is_refuted(self) -> bool:
        """One case cannot refute a claim that something can happen; it only illustrates."""
        return not self.true and {"can", "sometimes"}.isdisjoint(self.text.split())


class Stem(Item, frozen=True, kw_only=True):
    right: Words
    wrong: tuple[Words, ...]
    reason: Words

    def __post_init__(self) -> None:
        if not len(self.wrong) + 1 == len({self.right, *self.wrong}) == STEM_OPTIONS:
            raise ValueError("It needs a right ending and three wrong ones, all different")

    @property
    def wording(self) -> str:
        return " ".join((self.text, self.right, *self.wrong))

    @property
    def explanation(self) -> str:
        return self.reason


class Prompt(Item, frozen=True, kw_only=True):
    answer: Words
    key_points: Annotated[tuple[Words, ...], Meta(min_length=1)]

    @property
    def explanation(self) -> str:
        return " ".join((*self.key_points, self.answer))


FOLDERS: dict[str, type[Item]] = {"statements": Statement, "stems": Stem, "prompts": Prompt}


def read_items(path: Path, glossary: Glossary) -> list[Item]:
    """A built-in file holds Markdown. A user's text is checked, and printed as it was typed."""
    is_users = not path.is_relative_to(BUILT_IN)
    if not NAME.fullmatch(path.stem.lower()):
        raise kit.InputError(f"{path} is named after its topic. Name it like decision-trees.toml.")
    text = file_text(path) if is_users else path.read_text(encoding="utf-8")
    try:
        tables = tomllib.loads(glossary.in_own_terms(text))
    except tomllib.TOMLDecodeError as error:
        remedy = " Text with a backslash goes between single quotes." * ("\\" in str(error))
        raise kit.InputError(f"Cannot read {path} as TOML: {error}.{remedy}") from None
    if not tables:
        raise kit.InputError(f"{path} is empty. Start each item with its id, as in [my-first].")
    items = []
    for id, fields in tables.items():
        try:
            checked = _users_fields(id.lower(), fields, glossary) if is_users else fields
            items.append(_item(path, glossary, id.lower(), checked))
        except (kit.InputError, msgspec.ValidationError) as error:
            fault = str(error).replace("`$.", "`").rstrip(".")
            raise kit.InputError(f"In {path}, at {quoted(id)}: {fault}.") from None
    return items


def _item(path: Path, glossary: Glossary, id: str, fields: dict[str, Any]) -> Item:
    place = {"id": id, "topic": path.stem.lower(), "glossary": glossary}
    return msgspec.convert({"families": [id], **fields, **place}, FOLDERS[path.parent.name])


def _users_fields(id: str, fields: Any, glossary: Glossary) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise kit.InputError("Start each item with its id in single brackets, as in [my-first]")
    if not NAME.fullmatch(id):
        raise kit.InputError("An id has letters, digits and hyphens, as in my-first")
    if "example" in fields:
        try:
            example_text(glossary, str(fields["example"]))
        except KeyError as error:
            raise kit.InputError(
                f"Its subject's examples.toml has no {error} for it. "
                "Add that, or put the example in its reason"
            ) from None
    if placed := fields.keys() & {"id", "topic", "subject", "glossary"}:
        raise kit.InputError(f"Leave out {min(placed)}. The table and the file give the names")
    texts = {name: _as_typed(fields[name], glossary) for name in _WORDING if name in fields}
    return fields | texts


def _as_typed(value: Any, glossary: Glossary) -> Any:
    if isinstance(value, list):
        return [_as_typed(entry, glossary) for entry in value]
    if not isinstance(value, str):
        return value
    if len(value) > MOST_CHARACTERS:
        raise kit.InputError(
            f"A text has {len(value):,} characters. Use {MOST_CHARACTERS:,} or fewer"
        )
    return as_typed(value, glossary.subjects)
