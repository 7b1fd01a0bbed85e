"""Moodle's grading worksheet: who each participant is, when they handed in, and their grade.

Its headings are in the teacher's language, so its columns are found by what they hold.
"""

import csv
import re
from collections.abc import Callable, Mapping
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
_FEWEST_COLUMNS = 5


class Participant(NamedTuple):
    account: Account
    arrival: Arrival
    is_draft: bool


def _is_participant(row: Row) -> bool:
    return len(row.cells) >= _FEWEST_COLUMNS and bool(_IDENTIFIER.fullmatch(row.cells[0]))


class Worksheet:
    def __init__(self, path: Path, needs_dates: bool = False) -> None:
        self.path, rows = path, read_table(path).rows
        self._rows = [row for row in rows if _is_participant(row)]
        start = rows.index(self._rows[0]) if self._rows else 0
        self._header = rows[start - 1]
        self._places = {heading_key(cell): place for place, cell in enumerate(self._header.cells)}
        columns = range(len(self._header.cells))
        maxima = [place for place in columns[2:] if self._is_one_number(place)]
        most = self._places.get("maximumgrade", maxima[-1] if maxima else 0)
        # When the work was handed in, if the assignment takes any, and when it was graded.
        self._times = [place for place in columns[most:] if self._holds_times(place)]
        if not (start and most in maxima and self._times):
            raise InputError(
                f"{path} is no grading worksheet of a Moodle assignment that is graded in points. "
                "Turn on the assignment's offline grading worksheet, and download that."
            )
        self._grade = self._places.get("grade", most - 1)
        self.maximum = float(self._rows[0].cell(most).replace(",", "."))
        handed_in = self._places.get("lastmodifiedsubmission", next(iter(self._times[:-1]), None))
        cells = [row.cell(handed_in) for row in self._rows]
        times = column_of_times(cells, str(path), needs_dates)
        found = (self._participant(row) for row in self._rows)
        self.participants = {
            own.account.number: own._replace(arrival=own.arrival._replace(time=time))
            for own, time in zip(found, times, strict=True)
        }

    def _is_one_number(self, place: int) -> bool:
        cells = {row.cell(place) for row in self._rows}
        return len(cells) == 1 and bool(_NUMBER.fullmatch(cells.pop()))

    def _holds_times(self, place: int) -> bool:
        cells = (row.cell(place) for row in self._rows)
        return all(cell == "-" or looks_like_a_time(cell) for cell in cells)

    @staticmethod
    def _number(row: Row) -> str:
        return re.sub(r"\D", "", row.cells[0])

    def _participant(self, row: Row) -> Participant:
        # With anonymous marking, the status comes straight after the identifier.
        is_named = self._grade > 2 and self._places.get("status") != 1
        who = row.cells[1 : self._places.get("status", self._grade)] if is_named else ("",)
        emails = tuple(cell for cell in who[1:] if "@" in cell)
        account = Account("Moodle", self._number(row), who[0], emails, tuple(filter(None, who[1:])))
        status = row.cell(self._places.get("status"))
        late = found[0] if (found := _LATE.search(status)) else ""
        own_due = read_time(
            status.partition(_EXTENSION)[2] or row.cell(self._places.get("duedate"))
        )
        arrival = Arrival(None, late if "status" in self._places else None, own_due)
        return Participant(account, arrival, status.startswith("Draft"))

    def write(
        self, shares: Mapping[str, float], folder: Path, notify: Callable[[str], None]
    ) -> None:
        """Write the file to upload. `shares` has, by participant, the share of the marks earned.

        It leaves out comments and the students' text, so uploading it changes only grades.
        """
        name = [1] if self._grade > 1 else []
        places = sorted({0, *name, self._grade, *self._times})
        with (folder / WORKSHEET).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(map(self._header.cell, places))
            for row in self._rows:
                cells = {
                    place: "" if could_run(row.cell(place)) else row.cell(place) for place in places
                }
                share = shares.get(self._number(row))
                # Moodle skips a grade below 0.
                grade = "" if share is None else f"{max(share, 0) * self.maximum:.2f}"
                writer.writerow((cells | {self._grade: grade}).values())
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
                "Download the worksheet and the submissions again, from one assignment."
            )
        return found
