"""Which columns of a table of data are coordinates, judged by their values and their headings."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from byhand.errors import InputError, quoted
from byhand.reading.grid import Row, column_headed, heading_key

_THINGS = (
    "point|pt|sample|row|object|item|subject|student|customer|patient|person|case|individual|"
    "observation|obs|record|instance|example|document|doc|serial|roll|reg|sr|sl|s|data(?:point)?"
)
# Headings that say that a column names its rows, and those that say so if the values agree.
_ID = re.compile(rf"(?:{_THINGS})?(?:id|name)|(?:{_THINGS})(?:no|nr|num|number|index)|unnamed0")
_MAYBE_ID = re.compile(rf"(?:{_THINGS}|no|nr|num|number|index|idx|i|sn)s?|")
_CLASS = re.compile(
    r"(?:true|initial|predicted|assigned|kmeans)?"
    r"(?:cluster|class|label|species|target|group|category|segment|assignment)(?:e?s)?"
    r"(?:id|no|number|index|labels?|assignment)?"
)
_AXIS = re.compile(r"[xyz](?:coord(?:inate)?|axis|value)?|(?:[xyzf]|feature|attribute|var|dim)\d+")
_HAS_NUMBER = re.compile(r"[-+−–($€£]*[.,]?\d|[-$]*\\[dt]?frac")
_REMEDY = "Head it id or x. For a file, --columns can name the coordinates."


def is_axis(heading: str) -> bool:
    return bool(_AXIS.fullmatch(heading_key(heading)))


def names_rows(heading: str) -> bool:
    key = heading_key(heading)
    return bool(_ID.fullmatch(key) or _MAYBE_ID.fullmatch(key))


def counts(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2 and so on, or 1, 2, 3."""
    return any(all(c == str(n) for n, c in enumerate(cells, first)) for first in (0, 1))


def _is_coordinate(
    heading: str | None, cells: Sequence[str], leads: bool, others: int
) -> bool | None:
    """None in doubt. `leads` is whether the column stands where the rows' names would."""
    whole = [int(cell) for cell in cells if re.fullmatch(r"-?\d{1,30}", cell)]
    are_whole = len(whole) == len(cells)
    # In a short table of two columns, 1, 2, 3 are as likely to be coordinates.
    is_counter = leads and counts(cells) and others > 0 and len(cells) >= (3 if others > 1 else 5)
    if heading is None:
        return None if is_counter else True
    key = heading_key(heading)
    if is_axis(heading):
        return True
    if _CLASS.fullmatch(key):
        return False if are_whole or not all(map(_HAS_NUMBER.match, cells)) else None
    if _ID.fullmatch(key) or re.search(r"(?:[\W_][Ii][Dd]|[a-z]I[Dd])$", heading):
        return None if all(re.fullmatch(r"-?\d+[.,]\d+", cell) for cell in cells) else False
    steps = {b - a for a, b in pairwise(whole)}
    if _MAYBE_ID.fullmatch(key) and are_whole and len(set(whole)) == len(whole):
        if steps <= {1} or (leads and not key):
            return False
        # The numbers of some rows of a longer table, or a measurement that happens to rise.
        return None if leads or min(steps) > 0 else True
    is_run = leads and are_whole and steps == {1} and len(cells) >= 3
    return None if is_run and others else True


def coordinate_columns(path: Path | str, header: Row, body: Sequence[Row]) -> list[int]:
    every = range(max(len(row.cells) for row in body))
    cells = [[row.cell(column) for row in body] for column in every]
    numeric = [column for column in every if any(map(_HAS_NUMBER.match, cells[column]))]
    are_named = any(all(c) and len(set(c)) == len(c) for c in cells[: min(numeric, default=0)])
    columns = []
    for column in numeric:
        heading = header.cell(column) if header.cells else None
        leads = column == numeric[0] and not are_named
        verdict = _is_coordinate(heading, cells[column], leads, len(numeric) - 1)
        if verdict is None:
            meaning = "classes" if _CLASS.fullmatch(heading_key(heading or "")) else "row numbers"
            raise InputError(
                f"Column {quoted(heading) if heading else column + 1} of {path} could be "
                f"{meaning} or coordinates. {_REMEDY}"
            )
        columns += [column] * verdict
    if not columns:
        raise InputError(f"{path} has no column of coordinates. Head them x, y and so on.")
    return columns


def chosen_columns(path: Path | str, header: Row, width: int, wanted: str) -> list[int]:
    """From "height, weight" or "2, 3" or "2-5". A heading that is a number wins over a position."""
    columns: list[int] = []
    for word in filter(None, map(str.strip, wanted.split(","))):
        span = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", word)
        if span and word not in header.cells:
            first, last = int(span[1]), int(span[2] or span[1])
            if not 1 <= first <= last <= width:
                raise InputError(f"{path} has no column {word}. Its columns are 1 to {width}.")
            columns += range(first - 1, last)
        elif header.cells:
            columns.append(column_headed(path, header, word))
        else:
            raise InputError(f"{path} has no header. Give the columns by number, as in 2,3.")
    if not columns or len(set(columns)) < len(columns):
        raise InputError(f'--columns is {quoted(wanted)}. Name each column once, as in "x, y".')
    return columns
