"""Moodle's grading worksheet: who each participant is, when they handed in, and their grade.

Its headings are in the teacher's language, which need not be English.
"""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError, quoted
from byhand.formats.spreadsheet import could_run
from byhand.reading.grid import Row, heading_key
from byhand.reading.tables import read_table
from byhand.results.accounts import Account
from byhand.results.lateness import Arrival
from byhand.results.names import agree
from byhand.results.times import column_of_times, looks_like_a_time, read_time

WORKSHEET = "worksheet.csv"
_IDENTIFIER = re.compile(r"\D+?(\d+)")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_LATE = re.compile(r"\d+ \w+( \d+ \w+)? late\b")
_EXTENSION = "Extension granted until"
_IDENTITIES = ("emailaddress", "idnumber", "username")
_FEWEST_COLUMNS = 5


class Participant(NamedTuple):
    account: Account
    arrival: Arrival
    is_draft: bool


class _Places(NamedTuple):
    """Where a worksheet's columns are."""

    identifier: int
    # None with anonymous marking.
    name: int | None
    # Those that the site adds, such as an email address or an id number.
    identities: list[int]
    grade: int
    maximum: int
    # All that hold times, and the one that says when the work was handed in.
    times: list[int]
    handed_in: int | None
    # These two are found only in English.
    status: int | None
    due: int | None


def _places_in(header: Row, rows: Sequence[Row], identifier: int) -> _Places | None:
    """Find the columns by their English headings, or else by their order and what they hold."""
    headed = {heading_key(cell): place for place, cell in enumerate(header.cells)}
    cells = {place: {row.cell(place) for row in rows} for place in range(len(header.cells))}
    constant = [x for x, own in cells.items() if len(own) == 1 and _NUMBER.fullmatch(min(own))]
    times = [x for x, own in cells.items() if all(map(looks_like_a_time, own - {"-"}))]
    maximum = headed.get("maximumgrade", max(constant, default=-1))
    if maximum not in constant or not times:
        return None
    grade, status = headed.get("grade", maximum - 1), headed.get("status")
    # The last of the times is that of the grade.
    handed_in = next((place for place in times[:-1] if place > maximum), None)
    if status is None:
        name, identities = 1 if grade > 2 else None, list(range(2, grade))
    else:
        name, handed_in = headed.get("fullname"), headed.get("lastmodifiedsubmission")
        identities = [place for key, place in headed.items() if key in _IDENTITIES]
    due = headed.get("duedate")
    return _Places(identifier, name, identities, grade, maximum, times, handed_in, status, due)


def _number(row: Row, places: _Places) -> str:
    return re.sub(r"\D", "", row.cell(places.identifier))


def _participant(row: Row, places: _Places, time: datetime | None) -> Participant:
    ids = tuple(filter(None, map(row.cell, places.identities)))
    emails = tuple(id for id in ids if "@" in id)
    account = Account("Moodle", _number(row, places), row.cell(places.name), emails, ids)
    status = row.cell(places.status)
    late = found[0] if (found := _LATE.search(status)) else ""
    own_due = read_time(status.partition(_EXTENSION)[2] or row.cell(places.due))
    arrival = Arrival(time, None if places.status is None else late, own_due)
    return Participant(account, arrival, status.startswith("Draft"))


class Worksheet:
    def __init__(self, path: Path, needs_dates: bool = False) -> None:
        self.path, table = path, read_table(path)
        found = (x.cells.index("Identifier") for x in table.top() if "Identifier" in x.cells)
        identifier = next(found, 0)
        wide = [row for row in table.rows if len(row.cells) >= _FEWEST_COLUMNS]
        self._rows = [row for row in wide[1:] if _IDENTIFIER.fullmatch(row.cell(identifier))]
        if not (self._rows and (places := _places_in(wide[0], self._rows, identifier))):
            raise InputError(
                f"{path} is no grading worksheet of a Moodle assignment that is graded in points. "
                "Turn on the assignment's offline grading worksheet, and download that."
            )
        # Moodle would take the participants' numbers in feedback.zip for those of groups.
        if "Group" in wide[0].cells:
            raise InputError(
                f"{path} is the worksheet of an assignment that is handed in by groups, but each "
                "student has their own marks. Leave out --worksheet, and give --gradebook."
            )
        self._header, self._places = wide[0], places
        self.maximum = float(self._rows[0].cell(places.maximum).replace(",", "."))
        cells = [row.cell(places.handed_in) for row in self._rows]
        times = column_of_times(cells, str(path), needs_dates)
        self.participants = {
            _number(row, places): _participant(row, places, time)
            for row, time in zip(self._rows, times, strict=True)
        }

    def write(
        self, shares: Mapping[str, float], folder: Path, notify: Callable[[str], None]
    ) -> None:
        """Write the file to upload. `shares` has, by participant, the share of the marks earned.

        It leaves out comments and the students' text, so uploading it changes only grades.
        """
        places = self._places
        name = [] if places.name is None else [places.name]
        kept = [places.identifier, *name, places.grade, *places.times]
        with (folder / WORKSHEET).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(map(self._header.cell, kept))
            for row in self._rows:
                cells = {x: "" if could_run(row.cell(x)) else row.cell(x) for x in kept}
                share = shares.get(_number(row, places))
                # Moodle skips a grade below 0.
                grade = "" if share is None else f"{max(share, 0) * self.maximum:.2f}"
                writer.writerow(map((cells | {places.grade: grade}).get, kept))
        notify(
            f"{WORKSHEET} has grades for {len(shares)} of {len(self._rows)} participants, "
            f"scaled to the assignment's maximum of {self.maximum:g}. Upload it before the "
            "feedback, which Moodle counts as a newer grade."
        )

    def participant(self, account: Account) -> Participant:
        """Return whoever a download names. Raises InputError if it is another assignment's."""
        found = self.participants.get(account.number)
        if not found or not agree(account.name, found.account.name):
            raise InputError(
                f"{self.path} has no participant {account.number} called {quoted(account.name)}. "
                "Download the worksheet and the submissions again, from one assignment. If it is "
                "handed in by groups, leave out --worksheet."
            )
        return found
