"""Telling a fraction that a spreadsheet has turned into a date."""

import re
from datetime import date, timedelta

from byhand.answers import Asked
from byhand.reading.grid import DateText

# A date as a spreadsheet saves it in CSV. Read as a sum, 2027-02-03 would be marked as 2022.
_MONTH = r"(?!sqrt|exp|log)[^\W\d_]{3,9}\.?"
_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d|\d{4}))([ T][\d:.]+( [AP]M)?)?"
    rf"|\d\d?(-|\. ?|/){_MONTH}([-/ ]\d+)?|{_MONTH}[-/](\d\d?|\d{{4}})|\d\d?月\d\d?日"
    r"|\d{4}-(0[1-9]|1[0-2])|0[1-9][-/](\d\d|\d{4})"
)
# A date becomes a count of days when its cell is formatted as a number again.
_DAY_NUMBER = re.compile(r"([1-9]\d{2,6})([.,]0+)?")
_DAY_0 = date(1899, 12, 30)
# No fraction that passes for a date is near a key of this size, though a wrong answer may be huge.
_HUNDREDS = re.compile(r"(?<![\d./])\d{3,}(?![\d/])")


def _is_day_number(asked: Asked, typed: str) -> bool:
    found, part = _DAY_NUMBER.fullmatch(typed), asked.part
    if not found or _HUNDREDS.search(part.rounded or part.typed):
        return False
    days = int(found[1])
    if days > (date.max - _DAY_0).days or any(value == days for _, value in asked.slips):
        return False
    # Five digits run from 1927 to 2173. Other years come only from a month and a year: 5/1904.
    is_month = days > 366 and (_DAY_0 + timedelta(days)).day == 1
    return len(found[1]) == 5 or (is_month and (days > 9_999 or "/" in part.typed))


def is_date(asked: Asked, typed: str) -> bool:
    """Tell whether a cell holds a date, or a date's day number, where a number was asked for."""
    if isinstance(typed, DateText):
        return True
    return asked.part.places is not None and bool(
        _DATE.fullmatch(typed) or _is_day_number(asked, typed)
    )
