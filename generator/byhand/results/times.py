"""The times at which work was handed in, as forms and Moodle's worksheet write them."""

import re
from collections.abc import Sequence
from datetime import datetime

from byhand.errors import InputError, quoted

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)?\s?(?:([ap])\.?m\b)?", re.I)
_NUMBERS = re.compile(r"(\d{4}|\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d?)")
_DAY_AND_MONTH = re.compile(r"(?P<day>\d\d?)[ -](?P<month>[a-z]{3})[a-z]*,?[ -](?P<year>\d{4})")
_MONTH_AND_DAY = re.compile(r"\b(?P<month>[a-z]{3})[a-z]* (?P<day>\d\d?), (?P<year>\d{4})")


def looks_like_a_time(cell: str) -> bool:
    """Tell whether a cell has a date and a time of day, in any language."""
    clock = _CLOCK.search(cell) if len(cell) < 80 else None
    return bool(clock and re.search(rf"\d{{4}}|{_NUMBERS.pattern}", cell[: clock.start()]))


def _date(text: str, is_day_first: bool) -> tuple[int, int, int]:
    if found := _DAY_AND_MONTH.search(text) or _MONTH_AND_DAY.search(text):
        return int(found["year"]), _MONTHS.index(found["month"]) + 1, int(found["day"])
    if not (found := _NUMBERS.search(text)):
        raise ValueError
    first, second, third = map(int, found.groups())
    if len(found[1]) == 4:
        return first, second, third
    year = third if len(found[3]) == 4 else 2000 + third
    # Nobody writes the month first between full stops.
    return (year, second, first) if is_day_first or "." in found[0] else (year, first, second)


def read_time(cell: str, is_day_first: bool = True) -> datetime | None:
    """Return the time by the clock that the cell goes by. Its time zone is not looked at."""
    if not (clock := _CLOCK.search(cell)):
        return None
    hour, minute, second = (int(number or 0) for number in clock.groups()[:3])
    if half_of_day := clock[4]:
        hour = hour % 12 + (12 if half_of_day.lower() == "p" else 0)
    try:
        return datetime(*_date(cell[: clock.start()].lower(), is_day_first), hour, minute, second)
    except ValueError:
        return None


def _order(times: Sequence[datetime | None]) -> list[int]:
    return sorted(range(len(times)), key=lambda place: times[place] or datetime.min)


def column_of_times(cells: Sequence[str], where: str, needs_dates: bool) -> list[datetime | None]:
    """Return the time in each cell, or None.

    2/1/2027 may be either of two days. That is refused if it changes their order, or `needs_dates`.
    """
    ways = [[read_time(cell, is_day_first) for cell in cells] for is_day_first in (True, False)]
    best, other = sorted(ways, key=lambda times: times.count(None))
    is_open = best != other and best.count(None) == other.count(None)
    if is_open and (needs_dates or _order(best) != _order(other)):
        cell = next(cell for cell, a, b in zip(cells, best, other, strict=True) if a != b)
        raise InputError(
            f"In {where}, {quoted(cell)} may have the day or the month first. Save the table as "
            "a workbook (xlsx), or format that column as 2027-01-31 23:59."
        )
    return best
