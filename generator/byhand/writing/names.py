"""Names for points, numbered quantities and options."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from byhand.maths.exact import Point
from byhand.record.problem import LETTERS, Label


class Name(Struct, frozen=True):
    """A mathematical name. A template prints it as TeX."""

    tex: str
    typed: str
    # As a figure's label.
    drawn: str
    # See `Label`.
    is_symbol: bool = False

    def label(self, point: Point = ()) -> Label:
        return _label(self, tuple(map(str, point)))


@lru_cache(maxsize=4096)
def _label(name: Name, point: tuple[str, ...]) -> Label:
    return Label(name.typed, f"${name.tex}$", point, is_symbol=name.is_symbol)


def _subscript(index: object) -> str:
    text = str(index)
    return text if len(text) == 1 else f"{{{text}}}"


def named(letter: str) -> Name:
    """The name of a point that stands alone."""
    return Name(rf"\mathbf {letter}", letter, letter)


def indexed(letter: str, index: int) -> Name:
    """A point's name, such as x with the subscript 3."""
    return Name(rf"\mathbf {letter}_{_subscript(index)}", f"{letter}{index}", f"{letter}_{index}")


def subscripted(tex: str, typed: str, count: int, after: str = "", drawn: str = "") -> list[Name]:
    """A name for each of `count` numbers, such as the weights. `after` follows the subscript."""
    return [
        Name(f"{tex}_{_subscript(j)}{after}", f"{typed}{j}", f"{drawn or typed}_{j}")
        for j in range(1, count + 1)
    ]


def _own_name(label: str) -> Name:
    if numbered := re.fullmatch(r"([xy])([1-9]\d*)", label):
        return indexed(numbered[1], int(numbered[2]))
    # As a subscript, a point called C, D or F cannot be taken for that symbol.
    return Name(rf"\mathbf x_{{\text{{{label}}}}}", label, f"x_{label}")


@cache
def _numbered_names(count: int) -> tuple[Name, ...]:
    return tuple(indexed("x", index + 1) for index in range(count))


def point_names(count: int, labels: Sequence[str] = ()) -> tuple[Name, ...]:
    return tuple(map(_own_name, labels)) if labels else _numbered_names(count)


def located(names: Iterable[Name], points: Iterable[Point]) -> list[Label]:
    """Options that a student may give by name or by coordinates."""
    return [name.label(point) for name, point in zip(names, points, strict=True)]


def numbered(count: int) -> list[Label]:
    return [Label(str(number)) for number in range(1, count + 1)]


def lettered(count: int) -> list[Label]:
    return [Label(letter) for letter in LETTERS[:count]]


def worded(*words: str) -> list[Label]:
    return [Label(word) for word in words]
