"""One file or paste that a student sent, before it is known whose it is or whether it counts."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError
from byhand.formats.homework.hand_in import HandIn, read_hand_in
from byhand.record.run import Record
from byhand.results.accounts import Account
from byhand.results.lateness import Arrival, Deadline, deadline_of
from byhand.results.pieces import digest
from byhand.results.students import Students
from byhand.results.worksheet import Worksheet


class HandInOptions(NamedTuple):
    """What an instructor gives beside a download."""

    worksheet: Worksheet | None = None
    deadline: Deadline = Deadline()


NO_OPTIONS = HandInOptions()
NO_HAND_IN = "It is not a file that a paper's Hand in button made, so a person must read it."


def hand_in_options(
    record: Record,
    worksheet: Path | str | None,
    due: datetime | str | None,
    late: str | None,
    excuse: Collection[str],
) -> HandInOptions:
    """Check and read the options of these names."""
    students = Students(record.papers)
    excused = [students.find(id).id if record.roster else id for id in excuse]
    sheet = Worksheet(Path(worksheet), needs_dates=bool(due)) if worksheet else None
    return HandInOptions(sheet, deadline_of(due, late, excused))


class Upload(NamedTuple):
    account: Account
    # The file's name, or "Row 4".
    place: str
    # A digest of what it holds.
    contents: str
    hand_in: HandIn | None = None
    # Why it cannot be read. With neither this nor a hand-in, it is some other file.
    fault: str = ""
    # Greater for the later of two uploads; None if the download does not say.
    order: datetime | int | None = None
    arrival: Arrival = Arrival()
    row: int = 0
    # What Canvas needs a file of feedback on it to be called, if it can take one.
    reply_name: str = ""

    def is_before(self, other: "Upload") -> bool:
        mine, theirs = self.order, other.order
        if isinstance(mine, int) and isinstance(theirs, int):
            return mine < theirs
        return isinstance(mine, datetime) and isinstance(theirs, datetime) and mine < theirs


def upload_of(account: Account, place: str, text: str) -> Upload:
    try:
        hand_in = read_hand_in(text)
    except InputError as error:
        return Upload(account, place, digest(text), fault=str(error))
    return Upload(account, place, digest(hand_in or text), hand_in)
