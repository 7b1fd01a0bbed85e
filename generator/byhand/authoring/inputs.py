"""One input of a kind: how it is declared, and how it is read beside the others."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from byhand.errors import AmbiguousInput, InputError, Reading, quoted
from byhand.reading.data import Data
from byhand.reading.grid import Table
from byhand.reading.headings import key
from byhand.reading.lists import list_for
from byhand.reading.named import Named
from byhand.reading.points import source_of
from byhand.reading.text import tidied
from byhand.reading.typed import LONGEST, SYMBOL, without_symbols
from byhand.writing.names import point_names
from byhand.writing.numbers import plain

# Of a long list, only this many entries and the last are shown back.
_MOST_SHOWN = 12


@dataclass(frozen=True)
class Input:
    """Annotates a field of `Givens`. `read` takes typed text or JSON data."""

    read: Callable[[Any], Any]
    help: str
    # Whether the value is a point or a list of points in the problem's space.
    spatial: bool = False
    # Whether its entries in another order make the same problem.
    unordered: bool = False
    # Whether another value makes another problem. Names and stories do not.
    identifies: bool = True
    # Whether it has one entry for each point, and if those name the points or group them. "y" is
    # a label or a target, which a column of the points' table may give.
    per_point: Literal["", "values", "names", "groups", "y"] = ""
    # Turns what refers to the given points, such as their names, into what `read` takes.
    by_name: Callable[[Any, Named], Any] | None = None
    # Pairs of a word in the field's name and another spelling of it.
    spellings: tuple[tuple[str, str], ...] = ()
    # Reads rows with their names, from a paste or a file too. `read` is handed the result.
    table: Callable[[Any], Data] | None = None
    # Whether `--data` may fill it, or a test for the tables that it takes before any other input.
    from_file: bool | Callable[[Table], bool] = False
    # Whether it says if the points of the kind's table are its "rows" or its "columns".
    gives_layout: bool = False


def input_with(inputs: Mapping[str, Input], per_point: str) -> str:
    """The name of the first input with this `per_point`, or nothing."""
    return next((name for name in inputs if inputs[name].per_point == per_point), "")


@contextmanager
def _in_field(name: str) -> Iterator[None]:
    try:
        yield
    except AmbiguousInput as error:
        raise AmbiguousInput(f"In {name}: {error.question}", error.readings, name) from None
    except InputError as error:
        raise InputError(f"In {name}: {error}", name) from None


class _Read(NamedTuple):
    value: Any
    # The rows that it was read from, if it takes a table.
    data: Data | None
    # What to add when the value is shown back. With None, it is too plain to be shown.
    note: str | None


def _read(declared: Input, raw: Any, named: Named) -> _Read:
    value = declared.by_name(raw, named) if declared.by_name else raw
    data = declared.table(value) if declared.table else None
    note = data.note if data and data.note else None if value is raw else ""
    return _Read(declared.read(data or value), data, note)


def _fits(declared: Input, text: str, named: Named) -> bool:
    """Whether this input could take the text, perhaps after a further question."""
    try:
        _read(declared, text, named)
    except InputError as error:
        return isinstance(error, AmbiguousInput)
    return True


def _read_as_printed(name: str, declared: Input, raw: Any, named: Named) -> _Read:
    """Like `_read`, but text may be "k = 2", or a table with a row or a column for this input."""
    try:
        return _read(declared, raw, named)
    except AmbiguousInput as doubt:
        fitting = [reading for reading in doubt.readings if _fits(declared, reading.text, named)]
        raise AmbiguousInput(doubt.question, fitting if fitting[1:] else doubt.readings) from None
    except InputError:
        if declared.table or not isinstance(raw, str) or len(raw) > LONGEST:
            raise
        if found := list_for(name, raw):
            cells, heading = found
            return _read(declared, cells, named)._replace(note=f"It is from {quoted(heading)}.")
        text = tidied(raw)
        if len(re.findall(SYMBOL, text)) == 1 and (bare := without_symbols(text)) != text:
            with suppress(InputError):
                return _read(declared, bare, named)
        raise


def _by_own_names(declared: Input, raw: Any, listed: Data, named: Named) -> Any:
    """`raw` with the points' usual names, if it lists points as their own table calls them."""
    words = re.split(r"[,;\n]", raw) if isinstance(raw, str) else raw
    if not (listed.own_names and isinstance(words, list | tuple)) or declared.per_point:
        return raw
    wanted = [key(str(word)) for word in words if re.fullmatch(r"[^-(\[].*", str(word).strip())]
    for own in ([key(cell) for cell in cells] for cells in listed.own_names):
        if not wanted or len(wanted) < len(words) or any(own.count(w) != 1 for w in wanted):
            continue
        renamed = ", ".join(named.names[own.index(word)] for word in wanted)
        values = {}
        for text in (renamed, raw):
            with suppress(InputError):
                value = _read(declared, text, named).value
                point = value[0] if declared.table else value
                if not declared.spatial or len(point) == len(named.points[0]):
                    values[_shown(value)] = text
        # Ids such as 1, 3 may be coordinates too. A point's number is always the nearer meaning.
        if len(values) == 2 and declared.spatial and all(map(str.isdigit, wanted)):
            raise AmbiguousInput(
                f"{quoted(raw)} could be the ids of points or coordinates.",
                map(Reading, ("ids", "coordinates"), (renamed, f"[{[*values][1]}]")),
            )
        if renamed in values.values():
            return renamed
    return raw


def _for_listing(
    inputs: Mapping[str, Input], raw: dict[str, Any], listing: str, required: Collection[str]
) -> Any:
    """The points' input, with what the other inputs say about its table.

    A `y` that names a column of that table is taken out of `raw`.
    """
    layout = next((name for name in raw if inputs[name].gives_layout), "")
    y = input_with(inputs, "y")
    if not (layout or y):
        return raw[listing]
    with _in_field(listing):
        source = source_of(raw[listing])
    if layout:
        with _in_field(layout):
            source = source._replace(layout=inputs[layout].read(raw[layout]))
    if y not in raw:
        return source._replace(y="required" if y in required else "optional") if y else source
    if isinstance(source.content, Table) and isinstance(raw[y], str):
        rows = source.content.top()
        headings = [cell for row in rows for cell in row.cells]
        # A table of words that only spaces part has not been split into cells.
        headings += [word for row in rows if not row.cells[1:] for word in row.cells[0].split()]
        if re.fullmatch(r"\s*[^\W\d][^,;\n]*", raw[y]) and key(raw[y]) in map(key, headings):
            return source._replace(y="required", y_column=raw.pop(y))
    return source._replace(y="given")


def read_inputs(
    inputs: Mapping[str, Input],
    raw: Mapping[str, Any],
    required: Collection[str],
    notes: dict[str, str] | None,
) -> dict[str, Any]:
    """The value of each input in `raw`, and of those that the points' table fills."""
    raw, values = dict(raw), dict[str, Any]()
    notes = {} if notes is None else notes
    naming, y = input_with(inputs, "names"), input_with(inputs, "y")
    listing = next((name for name in raw if inputs[name].table and not inputs[name].by_name), "")
    if listing and inputs[listing].spatial:
        raw[listing] = _for_listing(inputs, raw, listing, required)
    listed = Data(())
    # The points and their names come first, because the other inputs may refer to them.
    for name in sorted(raw, key=lambda name: inputs[name].by_name is not None):
        declared, entered, named = inputs[name], raw[name], Named()
        with _in_field(name):
            if declared.by_name:
                named = _named(listed, values.get(naming, listed.names))
                entered = _by_own_names(declared, entered, listed, named)
            values[name], data, note = _read_as_printed(name, declared, entered, named)
            if data and name == listing:
                listed = data
                if data.names and naming and naming not in raw:
                    values[naming] = inputs[naming].read(data.names)
        if note is not None:
            shown = _shown(values[name], data.names if data else ())
            notes[name] = f"Read {name} as {shown}. {note}".strip()
    if y and listed.y and y not in raw:
        with _in_field(y):
            values[y] = inputs[y].read(listed.y)
        notes[y] = f"Read {y} as {_shown(values[y])}."
    return values


def _named(listed: Data, labels: tuple[str, ...]) -> Named:
    names = point_names(len(listed.rows), labels if len(labels) == len(listed.rows) else ())
    return Named(listed.rows, tuple(name.typed for name in names))


def _shown(value: Any, names: tuple[str, ...] = ()) -> str:
    if not isinstance(value, tuple):
        return value if isinstance(value, str) else plain(value)

    def entry(place: int) -> str:
        text, name = _shown(value[place]), names[place] if names else ""
        return f"{name}({text})" if isinstance(value[place], tuple) else text

    places = range(len(value))
    texts = list(map(entry, (*places[:_MOST_SHOWN], *places[_MOST_SHOWN:][-1:])))
    if len(texts) == len(value):
        return ", ".join(texts)
    return f"{', '.join(texts[:-1])}, ..., {texts[-1]} ({len(value):,} in all)"
