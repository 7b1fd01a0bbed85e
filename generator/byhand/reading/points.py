"""Points, matrices and lists of numbers: typed, pasted, from a file or as JSON data."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from byhand import limits
from byhand.errors import InputError, quoted
from byhand.maths.exact import Point, Q
from byhand.reading.data import Data, data_in, matrix_in, turned
from byhand.reading.distances import completed, distances_in, holds_distances
from byhand.reading.grid import Table
from byhand.reading.numbers import read_rational
from byhand.reading.pastes import (
    LONGEST,
    DataFile,
    pasted_table,
    unnumbered,
    with_plain_vectors,
    without_rules,
)
from byhand.reading.text import GROUP, inside, masked, split, tidied

_EXAMPLE = 'Write them as "1, 2, 3" or "(0,0) (2,0)".'
_NAME = r"[A-Za-z][A-Za-z0-9]{0,30}"
_NAMED = re.compile(rf"({_NAME})(?: ?[=:] ?| ?(?=[(\[{{])|,? (?=[-+.\d])|,(?=[-+.\d]))")
_BETWEEN_POINTS = rf"[,;\n ]*(?:[,;\n]|(?<=[)\]}}])(?! ?/)| (?={_NAME} ?[=:]))[,;\n ]*"


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _prepared(raw: str) -> str:
    limits.at_most(len(raw), LONGEST, "characters")
    text = re.sub(r",? ?(?:\band\b|&) ?", ", ", tidied(with_plain_vectors(raw)))
    # Braces are left for sets alone.
    text = re.sub(r"(?<!\d)\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", r"\1/\2", text)
    text = re.sub(r"(?<=\))\.$", "", re.sub(r" ?/ ?", "/", text))
    return text.rstrip(",; ")


def _entries(raw: Any) -> Sequence[Any]:
    """The entries of JSON data or an array; a bare number is a list of one."""
    if isinstance(raw, dict | set | frozenset):
        raise InputError("The values must come as a list, such as [1, 2] or [[0, 0], [2, 0]].")
    if isinstance(raw, list | tuple | range) or getattr(raw, "shape", ()) != ():
        limits.at_most(len(raw), limits.POINTS, "entries in the list")
        return list(raw)
    return [raw]


def _two_ways(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} can be read in more than one way. Put brackets round each point, "
        'a comma and a space between numbers, and a point in decimals: "(1.5, 2) (3, 1/3)".'
    )


def _row(text: str) -> list[str]:
    """The numbers in a list without brackets round it, still as text."""
    if ";" in text or "\n" in text:
        return split(text, r",?\n|;\n?")
    words = split(text, r" ?, | (?!,)")
    commas = {len(re.findall(r"\d,-?\d", word)) for word in words}
    is_grouped = len(words) > 1 and (1 in commas or (len(commas) == 1 and commas != {0}))
    if is_grouped or re.search(r"\d,0\d", text):
        raise _two_ways(text)
    if "," in text:
        return split(text, ",")
    if any(
        len(top) < len(bottom) or (len(top) == len(bottom) and top < bottom)
        for top, bottom in re.findall(r"(?<![\d./])[1-9]\d* (\d+)/(\d+)", text)
    ):
        raise _two_ways(text)
    return words


def _unbracketed(text: str) -> str:
    while (inner := inside(text)) is not None:
        text = inner
    return text


def _without_name(text: str) -> tuple[str, str]:
    named = _NAMED.match(text)
    if not named or named[1].lower() in ("nan", "inf", "sqrt", "true", "false", "null", "none"):
        return "", text
    return named[1], text[named.end() :].strip()


def read_numbers(raw: Any) -> tuple[Q, ...]:
    """At least one number."""
    if isinstance(raw, str):
        text = _unbracketed(_prepared(raw))
        raw = _row(text) if text else []
    entries = _entries(raw)
    if not entries:
        raise InputError('There are no numbers. Write them as "1, 2, 3".')
    if len(entries) == 1:
        return (read_rational(entries[0]),)
    numbers = []
    for position, entry in enumerate(entries, 1):
        with _at(f"number {position}"):
            numbers.append(read_rational(entry))
    return tuple(numbers)


def read_point(raw: Any, dimensions: int = limits.DIMENSIONS) -> Point:
    point = read_numbers(_without_name(_prepared(raw))[1] if isinstance(raw, str) else raw)
    limits.at_most(len(point), dimensions, "coordinates")
    return point


def _listing(text: str) -> str:
    """The list of points without the name and the brackets of the whole."""
    name, rest = _without_name(re.sub(r"^(?:np\.|numpy\.)(?=array)", "", text))
    if name == "array":
        rest = inside(rest) or rest
    inner = inside(rest)
    if inner is None:
        is_title = name and not re.search(rf"[=:]|{GROUP}|\n", masked(rest)) and "=" in text
        return rest if is_title else text
    if re.search(r"[(\[{][^()]*[,; ]|[)\]}] ?[,;]|[\[{=]", inner):
        return inner
    if rest[0] != "(":
        return inner
    if ";" in inner and "," in inner:
        raise _two_ways(text)
    return text


def _typed_points(raw: str) -> list[str]:
    text = _listing(_prepared(without_rules(raw)))
    outline = masked(text)
    if re.search(rf"(?<![-+/]){GROUP}(?!/)", outline):
        return list(filter(None, split(text, _BETWEEN_POINTS)))
    if ";" in outline or "\n" in outline:
        return split(text, r",?\n|;\n?")
    if re.search("[=:]", outline):
        return split(text, rf"(?:, ?| )(?={_NAME} ?[=:])")
    return _row(text) if text else []


def _check_names(names: Sequence[str]) -> None:
    if any(names) and not all(names):
        raise InputError(f"Point {names.index('') + 1} has no name. Name every point, or none.")
    if all(re.fullmatch(r"mu\d+", name) for name in names):
        for number, name in enumerate(names, 1):
            if name != f"mu{number}":
                raise InputError(f"{name} stands in place {number}. List them in order from mu1.")


def _listed(raw: Any, dimensions: int) -> Data:
    entries = _typed_points(raw) if isinstance(raw, str) else _entries(raw)
    limits.at_most(len(entries), limits.POINTS, "points")
    if not entries:
        raise InputError(f"There are no points. {_EXAMPLE}")
    points: list[Point] = []
    names = [_without_name(entry)[0] if isinstance(raw, str) else "" for entry in entries]
    for position, entry in enumerate(entries, 1):
        with _at(f"point {position}"):
            points.append(read_point(entry, dimensions))
        if len(points[-1]) != len(points[0]):
            raise InputError(
                f"The numbers of coordinates differ: {len(points[0])} in point 1, but "
                f"{len(points[-1])} in point {position}. Give every point the same number."
            )
    _check_names(names)
    return Data(tuple(points), tuple(filter(None, names)))


def _source(raw: Any) -> tuple[Any, str]:
    """A table if `raw` is laid out as one, or else `raw`; and the columns that were asked for."""
    if isinstance(raw, DataFile):
        return raw.content, raw.columns
    if not isinstance(raw, str):
        return raw, ""
    limits.at_most(len(raw), LONGEST, "characters")
    text = unnumbered(with_plain_vectors(raw) if raw.count(r"\begin") > 1 else raw)
    return pasted_table(text) or text, ""


def read_data(raw: Any, dimensions: int = limits.DIMENSIONS) -> Data:
    """At least one point, all of one size, and their names if they were given with names."""
    if isinstance(raw, Data):
        return raw
    source, columns = _source(raw)
    if not isinstance(source, Table):
        return _listed(source, dimensions)
    if not columns and holds_distances(source):
        raise InputError(
            f"The numbers in {source.path} seem to be distances between points, not coordinates. "
            "Give them as distances, to a kind that takes those, or head the columns x, y."
        )
    return data_in(turned(source), columns, dimensions)


def read_points(raw: Any, dimensions: int = limits.DIMENSIONS) -> tuple[Point, ...]:
    return read_data(raw, dimensions).rows


def read_data_table(raw: Any) -> Data:
    """Data as they stand, for a kind that may take either the rows or the columns as points."""
    if isinstance(raw, Data):
        return raw
    source, columns = _source(raw)
    if isinstance(source, Table):
        data = data_in(source, columns, limits.POINTS)
    else:
        data = _listed(source, limits.POINTS)
    limits.at_most(min(len(data.rows), len(data.rows[0])), limits.DIMENSIONS, "coordinates")
    return data


def read_matrix_data(raw: Any, width: int = limits.PAIRED_POINTS) -> Data:
    """Rows of one length. A plain list of numbers is one row."""
    if isinstance(raw, Data):
        return raw
    source, columns = _source(raw)
    if isinstance(source, Table):
        return data_in(source, columns, width) if columns else matrix_in(source, width)
    try:
        data = _listed(source, width)
    except InputError as error:
        message = re.sub(r"\bpoint(?=s?\b)", "row", str(error)).replace("coordinates", "entries")
        raise InputError(message.replace("a row in decimals", "a point in decimals")) from None
    is_flat = isinstance(source, str) and not re.search(r"[;\n]|[)\]}].*[(\[{]", source.strip())
    if is_flat and len(data.rows[0]) == 1:
        limits.at_most(len(data.rows), width, "entries in a row")
        return Data((tuple(number for (number,) in data.rows),))
    return data


def read_distances(raw: Any) -> Data:
    """A square table, from the whole of it or from one triangle."""
    if isinstance(raw, Data):
        return raw
    source, _ = _source(raw)
    if isinstance(source, Table):
        return distances_in(source)
    entries = _typed_points(source) if isinstance(source, str) else _entries(source)
    limits.at_most(len(entries), limits.PAIRED_POINTS, "rows")
    rows = []
    for position, entry in enumerate(entries, 1):
        with _at(f"row {position}"):
            rows.append(read_point(entry, limits.PAIRED_POINTS))
    names = [_without_name(entry)[0] for entry in entries if isinstance(entry, str)]
    square = completed(rows)
    return Data(square, tuple(names) if all(names) and len(names) == len(square) else ())


def read_matrices(raw: Any) -> list[Data]:
    """Each in its own brackets or TeX environment, or with an empty line between them."""
    if isinstance(raw, str):
        limits.at_most(len(raw), LONGEST, "characters")
        raw = re.findall(r"(?s)\\begin\{.*?\\end\{\w+\}", raw) or _typed_matrices(raw)
    entries = _entries(raw)
    if not entries:
        raise InputError('There are no matrices. Write them as "[2 1; 1 2] [1 0; 0 3]".')
    matrices = []
    for position, entry in enumerate(entries, 1):
        with _at(f"matrix {position}"):
            matrices.append(read_matrix_data(entry))
    return matrices


def _typed_matrices(raw: str) -> list[str]:
    if not re.search(r"[(\[]", raw):
        return [block for block in re.split(r"\n\s*\n", raw) if block.strip()]
    text = _prepared(raw)
    inner = inside(text)
    # The brackets of the whole list, but not those of one matrix of rows.
    if inner and (text[0] == "{" or re.match(r"[(\[]\s*[(\[]|\[[^\]]*;", inner)):
        text = inner
    return list(filter(None, split(text, _BETWEEN_POINTS)))
