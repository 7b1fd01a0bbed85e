"""Feedback and grades on their way back to Moodle or Canvas. Each student gets only their own."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from byhand.errors import InputError
from byhand.formats.spreadsheet import write_csv
from byhand.record.run import Record
from byhand.results.accounts import Directory
from byhand.results.scoring import Result
from byhand.results.worksheet import Worksheet

FEEDBACK_ZIP = "feedback.zip"
LEFT_OUT = "feedback-left-out.csv"
_WAYS_IN = {"Moodle": "Upload multiple feedback files", "Canvas": "Re-upload submissions"}


def _name_for_moodle(number: str, name: str) -> str:
    """Return a file name that Moodle gives to the participant with this number."""
    words = "-".join(re.findall(r"[^\W_]+", name))[:60] or "Participant"
    return f"{words}_{number}_assignfeedback_file_feedback.html"


def _participants(record: Record, results: Sequence[Result], sheet: Worksheet) -> dict[str, str]:
    """Return by student id the number of the one participant who is that student."""
    papers = tuple(result.script.paper for result in results)
    directory = Directory(papers, record)
    found = {n: directory.students_of(own.account) for n, own in sheet.participants.items()}
    sure = {number: students[0].id for number, students in found.items() if len(students) == 1}
    uses = Counter(sure.values())
    return {id: number for number, id in sure.items() if uses[id] == 1}


class Returns:
    """Where each student's feedback and grade go."""

    def __init__(self, record: Record, results: Sequence[Result], sheet: Worksheet | None) -> None:
        self._results, self._sheet = results, sheet
        # These two go by a student's id.
        self._numbers = _participants(record, results, sheet) if sheet else {}
        self._names: dict[str, str] = {}
        systems = (piece.account.system for x in results for piece in x.script.pieces)
        self._system = "Moodle" if sheet else next(filter(None, systems), "")
        for script in (result.script for result in results):
            id, name = script.paper.id, script.paper.name
            # What a person has moved to another student must not go back to its sender.
            for piece in (own for own in script.pieces if own.id in ("", id)):
                if piece.account.system == self._system == "Canvas":
                    self._names[id] = piece.reply_name
                if piece.account.system == "Moodle":
                    self._numbers.setdefault(id, piece.account.number)
            if number := self._numbers.get(id):
                self._names[id] = _name_for_moodle(number, name)
        if sheet and any(result.scores for result in results) and not self._numbers:
            raise InputError(
                f"No participant in {sheet.path} is a student of this quiz. "
                "Download the worksheet of their assignment."
            )
        uses = Counter(self._numbers.values())
        self._shared = {id for id, number in self._numbers.items() if uses[number] > 1}

    def _why_no_file(self, result: Result) -> str:
        id = result.script.paper.id
        # Whoever has nothing marked may yet be asked to hand in again, and must not see the key.
        if all(score.marks is None for score in result.scores) or result.script.is_queried:
            return result.status
        if id not in self._names or id in self._shared:
            return "no one account is known to be theirs"
        return "" if self._names[id] else "Canvas takes feedback only on an uploaded web page"

    def _shares(self) -> dict[str, float]:
        """Return by participant the share of the marks that they earned, if that is final."""
        return {
            self._numbers[id]: result.so_far / result.out_of
            for result in self._results
            if (id := result.script.paper.id) in self._numbers
            and id not in self._shared
            and result.status == "marked"
            and result.out_of
        }

    def write(
        self, pages: Iterable[tuple[Result, Path]], folder: Path, notify: Callable[[str], None]
    ) -> None:
        """Write the files to upload. Every one of the feedback `pages` is taken, wanted or not."""
        if not self._system:
            list(pages)
            return
        with ZipFile(folder / FEEDBACK_ZIP, "w") as archive:
            for result, path in pages:
                if not self._why_no_file(result):
                    entry = ZipInfo(self._names[result.script.paper.id])
                    archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED, compresslevel=1)
        reasons = ((result.script.paper, self._why_no_file(result)) for result in self._results)
        left_out = [[paper.id, paper.name, why] for paper, why in reasons if why]
        write_csv(folder / LEFT_OUT, [["id", "name", "why"], *left_out])
        if self._sheet:
            self._sheet.write(self._shares(), folder, notify)
        system, count = self._system, len(self._results) - len(left_out)
        notify(f'{FEEDBACK_ZIP} has {count} pages for {system}\'s "{_WAYS_IN[system]}".')
        if left_out:
            notify(f"{LEFT_OUT} lists {len(left_out)} with none.")
