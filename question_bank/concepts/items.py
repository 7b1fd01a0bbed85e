"""The statements, stems and prompts, read from TOML. docs/statements.md gives the format."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from msgspec import Struct, convert

FOLDER = Path(__file__).parent
TOPICS = ("lloyd", "geometry", "seeding", "choosing-k", "kernel", "metrics", "relatives")
COURSES = ("mlt-week-3", "monash")
PLACEHOLDER = re.compile(r"<([a-z_]+)>")
_WHOLE_FORMULA = re.compile(rf"\${PLACEHOLDER.pattern}\$")
_VALUE = re.compile(r"\([^)]*\)|[^,]+")


class Item(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    topic: str
    difficulty: Literal["easy", "medium", "hard"]
    # The ideas that it tests or gives away. No two items on a paper share one.
    families: frozenset[str]
    courses: tuple[str, ...] = ()
    text: str


class Statement(Item, frozen=True, kw_only=True):
    true: bool
    reason: str
    example: str = ""

    @property
    def illustration(self) -> str:
        return _example_text(self.example) if self.example else ""

    @property
    def explanation(self) -> str:
        return f"{self.reason} {self.illustration}"

    @property
    def is_refuted(self) -> bool:
        """One case cannot refute a claim that something can happen; it only illustrates."""
        return not self.true and {"can", "sometimes"}.isdisjoint(self.text.split())


class Stem(Item, frozen=True, kw_only=True):
    right: str
    wrong: tuple[str, ...]
    reason: str

    @property
    def explanation(self) -> str:
        return self.reason


class Prompt(Item, frozen=True, kw_only=True):
    answer: str
    key_points: tuple[str, ...]

    @property
    def explanation(self) -> str:
        return " ".join((*self.key_points, self.answer))


T = TypeVar("T", bound=Item)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _load(folder: str, item_type: type[T]) -> dict[str, T]:
    return {
        id: convert({"id": id, "topic": topic, **fields}, item_type)
        for topic in TOPICS
        for id, fields in _read(FOLDER / folder / f"{topic}.toml").items()
    }


@cache
def statements() -> dict[str, Statement]:
    return _load("statements", Statement)


@cache
def stems() -> dict[str, Stem]:
    return _load("stems", Stem)


@cache
def prompts() -> dict[str, Prompt]:
    return _load("prompts", Prompt)


@cache
def examples() -> dict[str, dict[str, str]]:
    """Each example's text, and the named numbers that are put into it."""
    return _read(FOLDER / "examples.toml")


@cache
def _example_text(name: str) -> str:
    example = examples()[name]
    text = _WHOLE_FORMULA.sub(lambda found: _in_prose(example[found[1]]), example["text"])
    return PLACEHOLDER.sub(lambda found: example[found[1]], text)


def _in_prose(values: str) -> str:
    """A formula for each value, since "0,1/10,0.5" is hard to read as one."""
    formulas = [f"${value}$" for value in _VALUE.findall(values)]
    return (" and " if len(formulas) == 2 else ", ").join(formulas)
