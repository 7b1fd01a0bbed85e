"""What a scan folder keeps in scanned.json, and the cells of the table that it comes to."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.formats.responses.columns import Column
from byhand.record.answer_sheets import NO
from byhand.record.problem import Part, Problem
from byhand.record.run import Paper
from byhand.results.scanning.readings import OF_THE_SCAN, Reading, Status
from byhand.results.scans import HANDWRITTEN, doubt

SCANNED = "scanned.json"
FORMAT = 2
OTHER_PART = "The sheet was printed before this part was set."
_ONLY_NOES = "Only No is marked, which may mean none of these."


class ListedPage(Struct, frozen=True):
    """What became of a page. One that is missing has no file."""

    file: str
    # From 1; 0 for a whole file.
    page: int
    status: Status
    whose: str = ""
    note: str = ""
    # Of the file's bytes.
    digest: str = ""


class Rescan(Struct):
    """A later scan of a page, whose marks agree with those of the first."""

    # Names the folder of its crops.
    sheet: str
    # As in `Sheet.seen`.
    page: str
    readings: dict[str, Reading]


class Sheet(Struct):
    """One answer sheet, which is a row of the responses. A page's readings never change."""

    # Names the folder of its crops.
    sheet: str
    paper: str
    # As it was bubbled, where the run has no roster.
    id: Reading
    layout: str
    # Where each page was first seen, by "LAYOUT/NUMBER".
    seen: dict[str, str] = {}
    # Of each page's first scan, by the heading of each part's column.
    readings: dict[str, Reading] = {}
    rescans: list[Rescan] = []

    @property
    def is_spare(self) -> bool:
        """Whether it is an unused sheet of a run with no roster, which is nobody's."""
        return bool(self.id.doubt) and not any(own.is_marked for own in self.readings.values())

    def best_scan(self, heading: str) -> "Sheet | Rescan":
        """Return the scan whose reading of a part counts.

        A later scan can make up for a bad one, but cannot explain a student's marks away.
        """
        best: Sheet | Rescan = self
        for later in self.rescans:
            if (new := later.readings.get(heading)) and new.doubt not in OF_THE_SCAN:
                old = best.readings[heading]
                if old.doubt in OF_THE_SCAN or (new.doubt and not old.doubt):
                    best = later
        return best


class ScanFolder(Struct):
    format: int
    run: str
    # Whether its pages are the key's, scanned as a trial.
    is_key: bool = False
    # Of the table as it was written, to tell whether someone has edited it.
    checksum: int = 0
    sheets: list[Sheet] = msgspec.field(default_factory=list, name="scripts")
    pages: list[ListedPage] = []
    # Digests of the pictures of the pages that were taken, to know one that comes again.
    pictures: dict[str, str] = {}

    def added_to_format_1(self) -> set[str]:
        """Return where those pages were seen that joined the folder after it had format 1."""
        newer = set(self.pictures.values())
        is_mixed = any(not newer.issuperset(sheet.seen.values()) for sheet in self.sheets)
        return newer if is_mixed else set()


def stored_bytes(folder: Path) -> bytes:
    return (folder / SCANNED).read_bytes() if (folder / SCANNED).is_file() else b""


def decoded(stored: bytes, folder: Path) -> ScanFolder:
    try:
        scanned = msgspec.json.decode(stored, type=ScanFolder)
    except msgspec.DecodeError as error:
        raise InputError(
            f"{folder / SCANNED} is damaged ({error}). Scan the pile into another folder."
        ) from None
    if scanned.format > FORMAT:
        raise InputError(f"{folder} was written by a later byhand. Upgrade to use it.")
    return scanned


def contradict(one: Reading, other: Reading) -> bool:
    """Tell whether two readings of a part cannot be of the same piece of paper."""
    is_sure = one.doubt in ("", HANDWRITTEN) and other.doubt in ("", HANDWRITTEN)
    return is_sure and one != other


def parts_of(paper: Paper) -> Iterator[tuple[Column, Problem, Part]]:
    for problem in paper.questions:
        for part in problem.parts:
            yield Column(problem.id, part.name), problem, part


def cell_for(reading: Reading, problem: Problem, part: Part) -> str:
    """Return what a student would have typed for the bubbles that were read, or a doubt."""
    if reading.doubt:
        return doubt(reading.doubt)
    if not any(reading.entries):
        return ""
    form = Asked(problem, part).form
    entries: Sequence[str] = reading.entries
    if len(entries) != len(form.fields):
        return doubt(OTHER_PART)
    if form.style == "tick":
        entries = ["" if entry == NO else entry for entry in entries]
    return form.text(entries) or doubt(_ONLY_NOES)
