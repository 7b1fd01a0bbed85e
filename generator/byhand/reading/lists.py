"""Inputs that are one list: a sample, or the row or column of a table that an input names."""

import re
from itertools import islice, pairwise, repeat
from typing import Any

from byhand import limits
from byhand.errors import InputError
from byhand.maths.exact import Point
from byhand.reading.data import Data, Source, coordinate_columns, note, without_summaries
from byhand.reading.doubts import Ask, settled
from byhand.reading.grid import Row, Table
from byhand.reading.headings import counts, key, role
from byhand.reading.pastes import pasted
from byhand.reading.points import read_data, source_of
from byhand.reading.sheet import Sheet, by_rows, is_numeric, is_point, sheet_of
from byhand.reading.typed import unwrapped

_TOSS = re.compile(r"h(?:eads?)?|t(?:ails?)?", re.IGNORECASE)
_TOSSES = re.compile(rf"(?:[^\n:=]*[:=]|.*\n)??((?:{_TOSS.pattern}|[\s,;.()\[\]{{}}$])+)", re.I)
# As in "0: 109", which may be a value and its count, or an observation and its number.
_PAIR = r"(-?[\d.]+) *: *(-?[\d.]+)"
# How tables head the inputs that they do not call by name.
_HEADINGS = {"assignment": ("cluster", "assignment"), "y": ("y", "label", "class", "target")}


def _toss(word: str) -> str:
    return str(int(word[0] in "Hh"))


def _with_tosses_as_numbers(table: Table) -> Table:
    """H is 1 and T is 0, unless they only head columns of numbers."""
    first, *below = table.rows
    cells = [cell for row in below for cell in row.cells]
    heads_counts = first.cells[2:] and cells and role(cells[0])
    if not (any(map(_TOSS.fullmatch, cells)) or heads_counts):
        return table
    grid = ([_toss(c) if _TOSS.fullmatch(c) else c for c in row.cells] for row in table.rows)
    rows = [Row(row.number, tuple(cells)) for row, cells in zip(table.rows, grid, strict=True)]
    return table._replace(rows=rows)


def _are_counts(pairs: tuple[Point, ...]) -> bool:
    return all(count >= 0 and count.denominator == 1 for _, count in pairs)


def _counted(sheet: Sheet, columns: list[int], ask: Ask) -> Data:
    """Each value as often as its frequency says, up to just past the limit."""
    pairs = sheet.numbers(columns, ask)
    if not _are_counts(pairs) or not any(count for _, count in pairs):
        raise InputError(f"The frequencies in {sheet.path} must be counts. Give whole numbers.")
    values = ((value,) for value, count in pairs for _ in repeat(None, int(count)))
    said = f"{note(sheet, columns)} Of those, {sheet.called(columns[1])} says how often."
    return Data(tuple(islice(values, limits.POINTS + 1)), note=said)


def _may_be_counted(sheet: Sheet, columns: list[int], ask: Ask) -> bool:
    """Whether there are two columns, of distinct values and of numbers that could count them."""
    if len(columns) != 2:
        return False
    values, heading = sheet.cells(columns[0]), sheet.heading(columns[0])
    # "Number" heads the values of a frequency table as often as it heads row numbers.
    is_counter = role(heading) == "counter" and key(heading) not in ("number", "no", "k", "")
    if role(heading) == "id" or (is_counter and counts(values)):
        return False
    return len(set(values)) == len(values) and _are_counts(sheet.numbers(columns, ask))


def _sample_in(source: Source, ask: Ask) -> Data:
    sheet = sheet_of(source.content, ask)
    is_bare = not (sheet.header or sheet.side() or source.columns)
    lengths = [len(row.cells) for row in sheet.rows]
    if is_bare and len(lengths) == 2 and lengths[0] == lengths[1] > 2:
        first = [number for (number,) in sheet.turned().numbers([0], ask)]
        # Two long lines are values above their frequencies only if the values rise.
        is_wrapped = not all(a < b for a, b in pairwise(first))
    else:
        is_wrapped = len(set(lengths)) > 1 or lengths[0] > len(lengths) or lengths[0] == 1
    question = f"The sample in {sheet.path} can be read in more than one way."
    if is_bare and (is_wrapped or not ask(question, "every number is one value", "it is a table")):
        cells = [Row(row.number, (cell,)) for row in sheet.rows for cell in row.cells]
        return Data(sheet._replace(rows=cells).numbers([0], ask))
    # One or two rows with a word before each are values, or values and counts, across the page.
    is_headed_at_side = sheet.side() and len(lengths) <= 2
    is_across = lengths[0] > max(2, len(lengths)) and (is_bare or is_headed_at_side)
    sheet = sheet.turned() if is_across else by_rows(without_summaries(sheet), ask)
    sheet = without_summaries(sheet)
    columns = sheet.chosen(source.columns) if source.columns else sheet.numeric_columns()
    for column in columns if source.columns else range(len(sheet.header)):
        others = [other for other in columns if other != column]
        if others and role(sheet.heading(column)) == "frequency":
            # The values stand just before their frequencies, or else just after.
            values = max((other for other in others if other < column), default=others[0])
            return _counted(sheet, [values, column], ask)
    if _may_be_counted(sheet, columns, ask):
        called = sheet.called(columns[1])
        if not ask(question, f"column {called} says how often", f"column {called} does not"):
            return _counted(sheet, columns, ask)
    if not source.columns:
        columns = coordinate_columns(sheet, columns, ask)
    if columns[1:]:
        meanings = (f"the values are column {sheet.called(column)}" for column in columns)
        columns = [columns[ask(question, *meanings)]]
    return Data(sheet.numbers(columns, ask), note=note(sheet, columns))


def read_sample(raw: Any) -> Data:
    """Values on a line: a list, on one line or several, a column, or a table of frequencies."""
    if isinstance(raw, str):
        if (tosses := _TOSSES.fullmatch(raw)) and len(words := _TOSS.findall(tosses[1])) > 0:
            raw = list(map(_toss, words))
        elif re.fullmatch(rf"[{{\s]*(?:{_PAIR}[,;\s]+)+{_PAIR}[}}\s]*", raw):
            raw = "\n".join(map("\t".join, re.findall(_PAIR, raw)))
        else:
            raw = unwrapped(raw)
    source = source_of(raw)
    table = source.content
    if isinstance(table, Table) and not any(is_point(c) for row in table.rows for c in row.cells):
        source = source._replace(content=_with_tosses_as_numbers(table))
        data = settled(lambda ask: _sample_in(source, ask), _typed_sample)
    else:
        data = read_data(source, limits.POINTS)
    if len(data.rows) > 1 and len(data.rows[0]) > 1:
        raise InputError(
            f"Each row has {len(data.rows[0])} numbers, and this kind works on a line. "
            'Give one list, such as "1, 2, 3", or pick one column of a file with --columns.'
        )
    values = tuple((number,) for row in data.rows for number in row)
    if len(values) > limits.POINTS:
        raise InputError(f"There are more values than the limit of {limits.POINTS:,}. Use fewer.")
    return data._replace(rows=values, names=())


def _typed_sample(data: Data) -> str:
    return Data(data.rows).typed().replace("(", "").replace(")", "")


def list_for(name: str, text: str) -> tuple[list[str], str] | None:
    """The cells and the heading of the row or column of a pasted table that is for an input.

    It is the one whose heading starts with the input's name, or else the only one that does not
    number the entries.
    """
    table = pasted(text)
    if not isinstance(table, Table):
        return None
    rows = [row.cells for row in table.rows]
    stems = _HEADINGS.get(name, (re.sub(r"(?<=ss)es$|(?<!s)s$", "", key(name)),))
    for is_named in (True, False):
        for lines in (rows, list(zip(*rows, strict=False))):
            if len(set(map(len, rows))) > 1 or any(is_numeric(line[0]) for line in lines):
                continue
            found = [line for line in lines if key(line[0]).startswith(stems) and line[1:]]
            if not is_named:
                found = [line for line in lines if not _numbers_entries(line)]
            if len(found) == 1:
                return list(found[0][1:]), found[0][0]
    return None


def _numbers_entries(line: tuple[str, ...]) -> bool:
    """Whether a row or a column names the entries, or numbers them from 1."""
    are_words = not any(map(is_numeric, line[1:]))
    is_numbered = line[1:2] == ("1",) and counts(line[1:])
    return role(line[0]) in ("id", "counter") and (are_words or is_numbered)
