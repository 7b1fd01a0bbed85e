"""A zip or a folder of students' files as a source of scripts."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError
from byhand.formats.responses.columns import RESPONSES, Column
from byhand.reading.files import decoded
from byhand.reading.tables import text_table
from byhand.record.run import Record
from byhand.results.pieces import Work, file_stamp
from byhand.results.sources import downloads
from byhand.results.sources.hand_ins import HandIns
from byhand.results.sources.table import ResponseTable
from byhand.results.sources.uploads import NO_HAND_IN, HandInOptions


class Submissions(NamedTuple):
    path: Path
    record: Record
    columns: Sequence[Column]
    options: HandInOptions
    notify: Callable[[str], None]

    def stamp(self) -> object:
        return downloads.paths_in(self.path) if self.path.is_dir() else file_stamp(self.path)

    def beside(self, name: str) -> None:
        """Each download has a name of its own, so decisions stay with the record."""

    def read(self) -> Work:
        path, uploads, last = self.path, [], None
        for last in downloads.files_in(path):
            uploads.append(downloads.upload_in(last))
        is_one_file = len(uploads) == 1 and not uploads[0].account.system
        # Google Forms zips its table.
        if is_one_file and last and last.data and last.name.lower().endswith(".csv"):
            return ResponseTable(*self).work_in(text_table(path, decoded(path, last.data, False)))
        is_any_damaged = any(upload.fault not in ("", NO_HAND_IN) for upload in uploads)
        if not (is_any_damaged or any(x.hand_in or x.account.system for x in uploads)):
            raise InputError(
                f"{path} holds no hand-ins, and no {RESPONSES}. Give the zip of submissions from "
                "Moodle or Canvas, a folder of students' files, or a scan folder."
            )
        hand_ins = HandIns(self.record, self.columns, self.options, self.notify)
        return hand_ins.work(downloads.without_stand_in_names(uploads))
