"""What is a student's own on their paper, besides its numbers: seat, large print, extra time."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import ceil

from msgspec import structs

from byhand import limits
from byhand.errors import InputError, quoted, within
from byhand.record.run import Arrangements, Paper

# From a heading of the roster to its cells by students' ids.
Columns = Callable[[str], Mapping[str, str]]

MOST_COLUMNS = 6
LONGEST_CELL = 60
MOST_EXTRA_MINUTES = 1_000
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "all")
_NO = ("", "no", "n", "false", "0", "-", "–", "none", "n/a")
_TIME = re.compile(r"\+? ?(?:(\d{1,6}(?:[.,]\d{1,6})?) ?%|(\d{1,6})(?: ?(?:min|mins|minutes))?)")


def _is_large(cell: str) -> bool:
    if cell.lower() not in _YES + _NO:
        raise InputError(f"{quoted(cell)} will not do for large print. Write yes or no.")
    return cell.lower() in _YES


def _minutes(cell: str, allowed: int) -> int:
    """Read a cell of extra time. A percentage is of the `allowed` minutes."""
    if cell.lower() in _NO:
        return 0
    # A spreadsheet's 0.25 or 1.25 could be a share, a factor or hours.
    if not (found := _TIME.fullmatch(cell.lower())):
        raise InputError(f"{quoted(cell)} will not do for extra time. Write minutes, or as 25%.")
    if found[1] and not allowed:
        raise InputError(f"Extra time of {cell} needs the quiz's time. Set it, or give minutes.")
    minutes = (
        ceil(Fraction(found[1].replace(",", ".")) * allowed / 100) if found[1] else int(found[2])
    )
    limits.at_most(minutes, MOST_EXTRA_MINUTES, "minutes of extra time")
    return minutes


def _names_a_column(value: object) -> bool:
    text = str(value).strip().lower()
    return text not in _YES + _NO and text[0].isalpha()


def needed_columns(asked: Arrangements) -> list[str]:
    """List the headings of the roster's columns that these arrangements read."""
    named = filter(_names_a_column, (asked.large_print, asked.extra_time))
    return [*asked.roster_columns, *map(str, named)]


def arranged(
    papers: Iterable[Paper], asked: Arrangements, allowed: int, columns: Columns | None
) -> Iterator[Paper]:
    """Yield each paper with its student's details, large print and extra time.

    `allowed` is the quiz's minutes. A student whom `columns` lacks keeps what they had.
    """
    limits.at_most(len(asked.roster_columns), MOST_COLUMNS, "roster columns to print")
    table = {heading: columns(heading) if columns else {} for heading in needed_columns(asked)}
    readers: dict[str, Callable[[str], int]] = {
        "large_print": _is_large,
        "extra_time": lambda cell: _minutes(cell, allowed),
    }
    values = {name: str(getattr(asked, name)) for name in readers}
    for_all = {n: readers[n](v.strip()) for n, v in values.items() if not _names_a_column(v)}
    for paper in papers:
        row = {h: cells[paper.id].strip() for h, cells in table.items() if paper.id in cells}
        details = {h: row.get(h, paper.details.get(h, "")) for h in asked.roster_columns}
        with within(f"On the roster, for {quoted(paper.id)}"):
            own = {n: readers[n](row[heading]) for n, heading in values.items() if heading in row}
            for heading, cell in details.items():
                limits.at_most(len(cell), LONGEST_CELL, f"characters under {quoted(heading)}")
        details = {heading: cell for heading, cell in details.items() if cell}
        yield structs.replace(paper, details=details, **(own | for_all))
