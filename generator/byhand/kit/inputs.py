"""The types that a kind's givens are declared with."""

import json
import re
from typing import Annotated, Any, TypeAlias

from byhand import limits
from byhand.authoring.givens import Input
from byhand.errors import InputError, quoted, unknown
from byhand.kit.stories import settings
from byhand.maths.exact import Point, Q
from byhand.maths.kernels import Kernel
from byhand.maths.lloyd import TieRule
from byhand.reading.numbers import read_rational
from byhand.reading.points import read_numbers, read_point, read_points

_KERNEL_NAMES = {"poly": "polynomial", "quadratic": "polynomial", "gaussian": "rbf"}
_KERNEL_FIELDS = {"linear": (), "polynomial": ("degree", "offset"), "rbf": ("sigma", "gamma")}


def read_count(raw: Any) -> int:
    value = read_rational(raw)
    if value.denominator != 1 or value < 1:
        raise InputError(f"{quoted(raw)} is not a count. Give a whole number from 1 up.")
    return int(value)


def read_positive(raw: Any) -> Q:
    value = read_rational(raw)
    if value <= 0:
        raise InputError(f"{quoted(raw)} is not positive. Give a number above 0.")
    return value


def _read_rows(raw: Any, width: int = limits.DIMENSIONS) -> tuple[Point, ...]:
    rows = read_points(raw, width)
    limits.check_denominators(rows)
    return rows


def one_of(*names: str, **spellings: str) -> Input:
    """An input that is one of a few words. `spellings` maps other words to those."""

    def read(raw: Any) -> str:
        word = str(raw).strip().lower()
        if spellings.get(word, word) not in names:
            raise unknown("value", raw, names)
        return spellings.get(word, word)

    return Input(read, " or ".join(names))


def _read_assignment(raw: Any) -> tuple[int, ...]:
    numbers = read_numbers(raw)
    if 0 in numbers:
        raise InputError("Clusters are numbered from 1, not 0. Add 1 to each number.")
    return tuple(read_count(str(number)) for number in numbers)


def _read_labels(raw: Any) -> tuple[str, ...]:
    if not isinstance(raw, str | list | tuple):
        raise InputError(f'{quoted(raw)} is not a list of names. Write them as "A, B, C".')
    words = raw.replace(",", " ").split() if isinstance(raw, str) else map(str, raw)
    labels = tuple(word.replace("_", "") for word in words)
    seen = set()
    for label in labels:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]{0,11}", label):
            raise InputError(f"{quoted(label)} cannot name a point. Use up to 12 of A-Z and 0-9.")
        if label.lower() in seen:
            raise InputError(f"Two points are called {label}. Give each its own name.")
        seen.add(label.lower())
    return labels


def _kernel_fields(text: str) -> Any:
    if text.lstrip().startswith("{"):
        try:
            return json.loads(text, parse_float=str)
        except (ValueError, RecursionError):
            raise InputError(f'{quoted(text)} is not JSON. Write "rbf sigma=1".') from None
    name, *pairs = re.split(r"[\s,;:()]+", re.sub(r" ?= ?", "=", " ".join(text.lower().split())))
    return {"name": name} | dict(pair.partition("=")[::2] for pair in pairs if pair)


def _read_kernel(raw: Any) -> Kernel:
    fields = _kernel_fields(raw) if isinstance(raw, str) else raw
    if not isinstance(fields, dict):
        raise InputError(f'{quoted(raw)} is not a kernel. Write {{"name": "rbf", "sigma": 1}}.')
    name: Any = one_of(*_KERNEL_FIELDS, **_KERNEL_NAMES).read(fields.get("name", ""))
    allowed = ("name", *_KERNEL_FIELDS[name])
    for field in fields:
        if field not in allowed:
            example = "Write it as " + KERNEL_HELP + "."
            raise unknown(f"setting of the {name} kernel", field, allowed, example)
    degree, offset = read_count(fields.get("degree", 2)), read_rational(fields.get("offset", 1))
    if degree > limits.KERNEL_DEGREE:
        raise InputError(f"The degree is {degree}. Use at most {limits.KERNEL_DEGREE}.")
    if offset < 0:
        raise InputError(f"An offset of {offset} does not give a kernel. Use 0 or more.")
    if "sigma" in fields and "gamma" in fields:
        raise InputError("sigma and gamma both set the RBF kernel's width. Keep one.")
    gamma = read_positive(fields["gamma"]) if "gamma" in fields else None
    return Kernel(name, degree, offset, read_positive(fields.get("sigma", 1)), gamma)


KERNEL_HELP = '"linear", "polynomial degree=2 offset=1" or "rbf sigma=1" (or gamma=0.5)'
_POINTS = 'points such as "1, 2, 3", "(0,0) (2,0)" or "A(185,72), B(170,56)"'

Points: TypeAlias = Annotated[tuple[Point, ...], Input(_read_rows, _POINTS, spatial=True)]
Centres: TypeAlias = Annotated[
    tuple[Point, ...], Input(_read_rows, 'centres such as "1, 9" or "(0,0) (5,5)"', spatial=True)
]
OnePoint: TypeAlias = Annotated[
    Point, Input(read_point, 'one point such as "2" or "(1,-1)"', spatial=True)
]
Assignment: TypeAlias = Annotated[
    tuple[int, ...], Input(_read_assignment, 'each point\'s cluster, such as "1, 1, 2"')
]
Labels: TypeAlias = Annotated[
    tuple[str, ...], Input(_read_labels, 'names for the points, such as "A, B, C"')
]
Number: TypeAlias = Annotated[Q, Input(read_rational, "a number such as 3, 0.5 or 2/3")]
Positive: TypeAlias = Annotated[Q, Input(read_positive, "a number above 0")]
Numbers: TypeAlias = Annotated[tuple[Q, ...], Input(read_numbers, 'numbers such as "4, 1.5, 2/3"')]
Count: TypeAlias = Annotated[int, Input(read_count, "a whole number from 1 up")]
PointNumber: TypeAlias = Annotated[int, Input(read_count, "the number of a point, counting from 1")]
Matrix: TypeAlias = Annotated[
    tuple[tuple[Q, ...], ...],
    Input(lambda raw: _read_rows(raw, limits.PAIRED_POINTS), 'rows such as "[[0,2],[2,0]]"'),
]
Ties: TypeAlias = Annotated[TieRule, one_of("stay", "lowest")]
Metric: TypeAlias = Annotated[str, one_of("cityblock", "euclidean", manhattan="cityblock")]
KernelChoice: TypeAlias = Annotated[Kernel, Input(_read_kernel, KERNEL_HELP)]
SettingName: TypeAlias = Annotated[
    str, Input(lambda raw: one_of(*settings()).read(raw), 'a context, such as "glucose"')
]
