"""What comes of looking at a page."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from byhand.record.answer_sheets import AnswerSheets, PageCode

# The doubts that are of the scan, and not of the student's marks. A better scan ends them.
UNCLEAR = "The scan is blurred, bent or damaged here."
DROPPED = "Black and white may have lost a faint mark. See the paper, or scan it again in grey."
FADED = "The page's marks are so faint that one may be lost here."
OF_THE_SCAN = (UNCLEAR, DROPPED, FADED)

Status: TypeAlias = Literal[
    "read", "blank", "unmarked", "twice", "missing", "key", "foreign", "other run", "other layout",
    "torn code", "unclear", "bad file",
]  # fmt: skip


class Task(NamedTuple):
    """What to read pages with."""

    # The run's code.
    run: str
    sheets: AnswerSheets
    # Whether the instructor vouches that no mark is faint enough for black and white to lose.
    dark_marks: bool


class Reading(Struct, frozen=True, array_like=True):
    """Of a panel or a part: an entry for each field, or why a person must read it."""

    entries: tuple[str, ...] = ()
    doubt: str = ""

    @property
    def is_marked(self) -> bool:
        return bool(self.doubt or any(self.entries))


class SheetPage(NamedTuple):
    code: PageCode
    is_key: bool
    # By question and part. Both are empty for the student's name and id.
    readings: dict[tuple[str, str], Reading]
    crops: dict[tuple[str, str], bytes]


class Unread(NamedTuple):
    status: Status
    # What is wrong and what to do, in sentences.
    note: str = ""
    code: PageCode | None = None
