"""Points and lists of numbers as they are typed, or given as JSON data."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from byhand import limits
from byhand.errors import AmbiguousInput, InputError, Reading, quoted
from byhand.maths.exact import Point, Q
from byhand.reading.headings import counts
from byhand.reading.numbers import read_rational
from byhand.reading.text import GROUP, inside, masked, split, tidied

LONGEST = 1_000_000
_EXAMPLE = 'Write them as "1, 2, 3" or "(0,0) (2,0)".'
_NAME = r"(?:\\(?=[A-Z]))?[^\W\d_][^\W_]{0,30}"
_NAMED = re.compile(rf"({_NAME})(?: ?[=:] ?| ?(?=[(\[{{])|,? (?=[-+.\d])|,(?=[-+.\d]))")
_BETWEEN_POINTS = rf"[,;\n ]*(?:[,;\n]|(?<=[)\]}}])(?! ?/)| (?={_NAME} ?[=:]))[,;\n ]*"
# What stands before the sign in "λ1 = 5" or "σ² ≈ 4", once that is tidied.
SYMBOL = r"(?:\\?[^\W\d][^\s=≈,;()]*(?:\(2\))?(?: ?\d+)?) ?[=≈] ?"
_TEX_VECTOR = re.compile(r"\\begin\{[pb]matrix\}([^&]{1,2000}?)\\end\{[pb]matrix\}")


@contextmanager
def at_place(place: str) -> Iterator[None]:
    try:
        yield
    except AmbiguousInput as error:
        # The readings are of one piece, so none can stand in for the whole input.
        texts = " or ".join(quoted(reading.text) for reading in error.readings)
        raise InputError(f"{place}: {error.question} Write {texts}.") from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def with_plain_vectors(text: str) -> str:
    """The text with (1, 2) for each column vector in TeX."""
    return _TEX_VECTOR.sub(
        lambda found: "(" + re.sub(r"\\\\|\\cr\b", ", ", found[1]).strip(", \n") + ")", text
    )


def unwrapped(text: str) -> str:
    """On one line, if it is a list of numbers that was broken after a comma at each line's end."""
    *lines, last = [line.strip() for line in text.splitlines() if line.strip()] or [""]
    is_wrapped = all(line.endswith(",") for line in lines) and not last.endswith(",")
    return " ".join([*lines, last]) if is_wrapped and not re.search(r"[\t;]", text) else text


def _prepared(raw: str) -> str:
    limits.at_most(len(raw), LONGEST, "characters")
    text = re.sub(r",? ?(?:\band\b|&) ?", ", ", tidied(with_plain_vectors(raw)))
    text = re.sub(r"\\math[a-z]+ ?", "", text)
    # Braces are left for sets alone.
    text = re.sub(r"(?<!\d)\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", r"\1/\2", text)
    text = re.sub(r"(?<=\))\.$", "", re.sub(r" ?/ ?", "/", text))
    return text.rstrip(",; ")


def entries_of(raw: Any) -> Sequence[Any]:
    """The entries of JSON data or an array; a bare number is a list of one."""
    if isinstance(raw, dict | set | frozenset):
        raise InputError("The values must come as a list, such as [1, 2] or [[0, 0], [2, 0]].")
    if isinstance(raw, list | tuple | range) or getattr(raw, "shape", ()) != ():
        limits.at_most(len(raw), limits.POINTS, "entries in the list")
        return list(raw)
    return [raw]


def _two_ways(text: str, *readings: tuple[str, str]) -> InputError:
    question = f"{quoted(text)} can be read in more than one way."
    return AmbiguousInput(question, (Reading(*reading) for reading in readings))


def _row(text: str) -> list[str]:
    """The numbers in a list without brackets round it, still as text."""
    if ";" in text or "\n" in text:
        return split(text, r",?\n|;\n?")
    words = split(text, r" ?, | (?!,)")
    commas = {len(re.findall(r"\d,-?\d", word)) for word in words}
    is_grouped = len(words) > 1 and (1 in commas or (len(commas) == 1 and commas != {0}))
    if is_grouped or re.search(r"\d,0\d", text):
        decimals = ", ".join(word.replace(",", ".") for word in words)
        raise _two_ways(
            text,
            ("commas part the coordinates", " ".join(f"({w.replace(',', ', ')})" for w in words)),
            ("commas are decimal marks", decimals),
            ("commas part the numbers", ", ".join(words).replace(",", ", ").replace("  ", " ")),
            *[("commas mark thousands", ", ".join(word.replace(",", "") for word in words))]
            * bool(re.search(r"\d,\d{3}\b", text)),
        )
    if "," in text:
        return split(text, ",")
    if any(
        len(top) < len(bottom) or (len(top) == len(bottom) and top < bottom)
        for top, bottom in re.findall(r"(?<![\d./])[1-9]\d* (\d+)/(\d+)", text)
    ):
        mixed = re.sub(r"(?<![\d./])(\d+), (?=\d+/)", r"\1 ", ", ".join(words))
        apart = ("each is a number", ", ".join(words))
        raise _two_ways(text, apart, ("a fraction belongs to the number before it", mixed))
    return words


def _unbracketed(text: str) -> str:
    while (inner := inside(text)) is not None:
        text = inner
    return text


def without_name(text: str) -> tuple[str, str]:
    named = _NAMED.match(text)
    if not named or named[1].lower() in ("nan", "inf", "sqrt", "true", "false", "null", "none"):
        return "", text
    return named[1], text[named.end() :].strip()


def without_symbols(text: str) -> str:
    """The numbers in "λ1 = 5.83, λ2 = 2" or "σ² = 4", from tidied text."""
    if not re.match(SYMBOL, text):
        return text
    symbols = [symbol.strip(" =≈") for symbol in re.findall(SYMBOL, text)]
    if any(re.fullmatch(r"sigma ?\d*", symbol) for symbol in symbols):
        raise InputError("σ is a standard deviation. Give σ², or the number alone.")
    numbers = [re.sub(r"\^.*?2\)?|\D", "", symbol) for symbol in symbols]
    if symbols[1:] and not counts(numbers):
        raise InputError(
            f"{quoted(', '.join(symbols))} are not numbered in order from 1. "
            "List the numbers alone, in their order."
        )
    return re.sub(rf"[,;\s]*{SYMBOL}", ", ", text).removeprefix(", ")


def read_numbers(raw: Any) -> tuple[Q, ...]:
    """At least one number."""
    if isinstance(raw, str):
        text = _unbracketed(without_symbols(_unbracketed(_prepared(unwrapped(raw)))))
        raw = _row(text) if text else []
    entries = entries_of(raw)
    if not entries:
        raise InputError('There are no numbers. Write them as "1, 2, 3".')
    if len(entries) == 1:
        return (read_rational(entries[0]),)
    numbers = []
    for position, entry in enumerate(entries, 1):
        with at_place(f"number {position}"):
            numbers.append(read_rational(entry))
    return tuple(numbers)


def read_point(raw: Any, dimensions: int = limits.DIMENSIONS) -> Point:
    point = read_numbers(without_name(_prepared(raw))[1] if isinstance(raw, str) else raw)
    limits.at_most(len(point), dimensions, "coordinates")
    return point


def _listing(text: str) -> str:
    """The list of points without the name and the brackets of the whole."""
    name, rest = without_name(re.sub(r"^(?:np\.|numpy\.)(?=array)", "", text))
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
        one = f"({inner.replace(',', '.').replace(';', ',')})"
        raise _two_ways(text, ("semicolons part the points", inner), ("it is one point", one))
    return text


def typed_points(raw: str) -> list[str]:
    text = _listing(_prepared(raw))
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


def listed(raw: Any, dimensions: int) -> tuple[tuple[Point, ...], tuple[str, ...]]:
    """At least one point, all of one size, and their names if they have any."""
    entries = typed_points(raw) if isinstance(raw, str) else entries_of(raw)
    limits.at_most(len(entries), limits.POINTS, "points")
    if not entries:
        raise InputError(f"There are no points. {_EXAMPLE}")
    points: list[Point] = []
    names = [without_name(entry)[0] if isinstance(raw, str) else "" for entry in entries]
    for position, entry in enumerate(entries, 1):
        with at_place(f"point {position}"):
            points.append(read_point(entry, dimensions))
        if len(points[-1]) != len(points[0]):
            raise InputError(
                f"The numbers of coordinates differ: {len(points[0])} in point 1, but "
                f"{len(points[-1])} in point {position}. Give every point the same number."
            )
    _check_names(names)
    return tuple(points), tuple(filter(None, names))


def typed_matrices(raw: str) -> list[str]:
    if not re.search(r"[(\[]", raw):
        return [block for block in re.split(r"\n\s*\n", raw) if block.strip()]
    text = _prepared(raw)
    inner = inside(text)
    # The brackets of the whole list, but not those of one matrix of rows.
    if inner and (text[0] == "{" or re.match(r"[(\[]\s*[(\[]|\[[^\]]*;", inner)):
        text = inner
    return list(filter(None, split(text, _BETWEEN_POINTS)))
