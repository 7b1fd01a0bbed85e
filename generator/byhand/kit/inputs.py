"""The types that a kind's givens are declared with."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, TypeAlias

from byhand import limits
from byhand.authoring.givens import Input
from byhand.errors import InputError, quoted, unknown
from byhand.kit import kernel_input
from byhand.kit.stories import settings
from byhand.maths.exact import Point, Q
from byhand.maths.kernels import Kernel
from byhand.reading import named
from byhand.reading.counts import read_count as read_count
from byhand.reading.counts import read_positive as read_positive
from byhand.reading.counts import read_whole as read_whole
from byhand.reading.data import Data
from byhand.reading.distances import holds_distances
from byhand.reading.lists import read_sample
from byhand.reading.numbers import read_rational
from byhand.reading.points import (
    read_data,
    read_data_table,
    read_distances,
    read_matrices,
    read_matrix_data,
    read_numbers,
    read_point,
)
from byhand.reading.text import tidied

Rows: TypeAlias = tuple[tuple[Q, ...], ...]


def _rows(data: Data) -> Rows:
    limits.check_denominators(data.rows)
    return data.rows


def _tabular(table: Callable[[Any], Data], help: str, **more: Any) -> Input:
    return Input(lambda raw: _rows(table(raw)), help, table=table, **more)


def read_matrix(raw: Any) -> Rows:
    return _rows(read_matrix_data(raw))


def described(type: Any, help: str, **changes: Any) -> Input:
    """The input of a type such as `Centres`, with other help, and any other fields changed."""
    declared: Input = type.__metadata__[-1]
    return replace(declared, help=help, **changes)


def one_of(*names: str, **spellings: str) -> Input:
    """An input that is one of a few words. `spellings` maps other words to those."""

    def read(raw: Any) -> str:
        word = str(raw).strip().lower()
        if word not in names and word not in spellings:
            # As it is printed: n − 1, or $n-1$.
            word = "".join(tidied(word).split())
        if spellings.get(word, word) not in names:
            raise unknown("value", raw, names)
        return spellings.get(word, word)

    return Input(read, " or ".join(names))


def yes_or_no(help: str) -> Input:
    """An input whose value is "yes" or "no". It also takes true and false, and 1 and 0."""
    spellings = {"false": "no", "true": "yes", "0": "no", "1": "yes"}
    return replace(one_of("no", "yes", **spellings), help=help)


def parameters(family: str, *symbols: str, help: str) -> Input:
    """An input for a distribution's parameters: "2, 3", "Beta(2, 3)" or "α = 2, β = 3".

    `family` and each of `symbols` list their spellings with bars between, such as "alpha|a".
    """

    def read(raw: Any) -> tuple[Q, ...]:
        if not isinstance(raw, str):
            return read_numbers(raw)
        text = re.sub(r"\\math[a-z]+|[{}]|(?<=\^)\((?=2\))|(?<=\^\(2)\)", "", tidied(raw)).lower()
        # The variable may come first, as in p ~ Beta(2, 3).
        named = re.fullmatch(r"(?:.*(?:≈|\\sim))? ?([a-z]+) ?\((.*)\)", text)
        if named and not re.fullmatch(family, named[1]):
            raise InputError(f"{quoted(raw)} is another distribution. Give {help}.")
        text = named[2] if named else text
        if not re.search(r"[=^]", text):
            return read_numbers(text)
        values = {}
        for place, piece in enumerate(re.split(r"[,;]| and ", text)):
            symbol, _, number = piece.replace(" ", "").rpartition("=")
            places = [i for i, spelt in enumerate(symbols) if symbol in spelt.split("|")]
            if (symbol and not places) or (place := (places or [place])[0]) in values:
                raise InputError(f"{quoted(piece.strip())} does not fit. Give {help}.")
            root = number.removesuffix("^2")
            values[place] = read_rational(root) ** (1 if root == number else 2)
        return tuple(values[place] for place in sorted(values))

    return Input(read, help)


def _read_sample(data: Data) -> tuple[Q, ...]:
    return tuple(number for (number,) in _rows(data))


def _read_assignment(raw: Any) -> tuple[int, ...]:
    return tuple(read_count(str(number)) for number in read_numbers(raw))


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


_POINTS = 'points such as "1, 2, 3", "(0,0) (2,0)" or "A(185,72), B(170,56)", or a pasted table'
_ROWS = 'rows such as "1 2; 3 4" or "[[1,2],[3,4]]"'
_CENTRES = 'centres such as "1, 9" or "(0,0) (5,5)", or names of points such as "A, C"'
_CLUSTERS = 'each point\'s cluster, such as "1, 1, 2", or sets such as "{A, B} {C}"'

Points: TypeAlias = Annotated[
    tuple[Point, ...], _tabular(read_data, _POINTS, spatial=True, unordered=True, from_file=True)
]
Centres: TypeAlias = Annotated[
    tuple[Point, ...],
    _tabular(
        read_data,
        _CENTRES,
        spatial=True,
        unordered=True,
        by_name=named.points_by_name,
        spellings=(("centres", "centers"), ("centres", "centroids")),
    ),
]
OnePoint: TypeAlias = Annotated[
    Point,
    Input(read_point, 'one point such as "2" or "(1,-1)"', True, by_name=named.point_by_name),
]
Assignment: TypeAlias = Annotated[
    tuple[int, ...],
    Input(_read_assignment, _CLUSTERS, per_point="groups", by_name=named.clusters_by_name),
]
Labels: TypeAlias = Annotated[
    tuple[str, ...],
    Input(
        _read_labels, 'names for the points, such as "A, B, C"', identifies=False, per_point="names"
    ),
]
Number: TypeAlias = Annotated[Q, Input(read_rational, "a number such as 3, 0.5 or 2/3")]
Positive: TypeAlias = Annotated[Q, Input(read_positive, "a number above 0")]
Numbers: TypeAlias = Annotated[tuple[Q, ...], Input(read_numbers, 'numbers such as "4, 1.5, 2/3"')]
Count: TypeAlias = Annotated[int, Input(read_count, "a whole number from 1 up")]
Whole: TypeAlias = Annotated[int, Input(read_whole, "a whole number from 0 up")]
PointNumber: TypeAlias = Annotated[
    int,
    Input(
        read_count,
        "a point's name, or its number counting from 1",
        identifies=False,
        by_name=named.number_by_name,
    ),
]
Matrix: TypeAlias = Annotated[Rows, _tabular(read_matrix_data, _ROWS, from_file=True)]
WideMatrix: TypeAlias = Annotated[
    Rows, _tabular(partial(read_matrix_data, width=limits.POINTS), _ROWS, from_file=True)
]
Matrices: TypeAlias = Annotated[
    tuple[Rows, ...],
    Input(
        lambda raw: tuple(map(_rows, read_matrices(raw))),
        'matrices such as "[[2,1],[1,2]], [[1,0],[0,3]]" or "[2 1; 1 2] [1 0; 0 3]"',
    ),
]
Distances: TypeAlias = Annotated[
    Rows,
    _tabular(
        read_distances,
        'rows such as "[[0,2],[2,0]]", or one triangle, or a pasted table',
        from_file=holds_distances,
    ),
]
DataTable: TypeAlias = Annotated[
    Rows, _tabular(read_data_table, _POINTS, spatial=True, from_file=True)
]
PointsAs: TypeAlias = Annotated[
    str,
    replace(
        one_of("rows", "columns", row="rows", column="columns"),
        help="where the points lie in a matrix: rows or columns",
        gives_layout=True,
    ),
]
Sample: TypeAlias = Annotated[
    tuple[Q, ...],
    Input(
        _read_sample,
        'numbers such as "4, 1.5, 2/3", a pasted column, or a table of frequencies',
        unordered=True,
        table=read_sample,
        from_file=True,
    ),
]
Ties: TypeAlias = Annotated[Literal["stay", "lowest"], one_of("stay", "lowest")]
Metric: TypeAlias = Annotated[str, one_of("cityblock", "euclidean", manhattan="cityblock")]
KernelChoice: TypeAlias = Annotated[Kernel, Input(kernel_input.read_kernel, kernel_input.HELP)]
SettingName: TypeAlias = Annotated[
    str,
    Input(
        lambda raw: one_of(*settings()).read(raw), 'a context, such as "glucose"', identifies=False
    ),
]
