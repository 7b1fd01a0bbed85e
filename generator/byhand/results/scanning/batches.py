"""Adding a batch of scans to a scan folder: whole, or not at all."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import msgspec

from byhand import limits, parallel
from byhand.errors import InputError
from byhand.formats.responses.columns import RESPONSES
from byhand.formats.spreadsheet import write_csv
from byhand.papers.folder import staged, target
from byhand.record.run import Record
from byhand.results.scanning import files
from byhand.results.scanning.files import Source
from byhand.results.scanning.pile import TAKEN, Pile
from byhand.results.scanning.readings import DROPPED, SheetPage, Task, Unread
from byhand.results.scanning.stored import (
    FORMAT,
    SCANNED,
    ListedPage,
    ScanFolder,
    decoded,
    stored_bytes,
)
from byhand.results.scans import HANDWRITTEN

PAGES = "pages.csv"
_PAGES_A_CORE = 4


class Batch(NamedTuple):
    folder: Path
    # For all batches so far: the rows of the table, and what became of each page.
    scripts: int
    pages: list[ListedPage]
    # The cells that a person must read, as the scanner was unsure or as they are written by hand.
    doubts: int
    handwritten: int


def _read_page(task: Task, source: Source) -> list[SheetPage | Unread]:
    # OpenCV and numpy start threads, after which workers cannot be forked.
    from byhand.results.scanning.pages import read_page

    return read_page(task, source)


def _opened(stored: bytes, record: Record, folder: Path, force: bool) -> ScanFolder:
    """Return what the folder holds so far, or refuse a folder that must not be added to."""
    if not stored:
        target(folder, force)
        return ScanFolder(FORMAT, record.code)
    scanned = decoded(stored, folder)
    scanned.format = FORMAT
    if scanned.run != record.code:
        raise InputError(f"{folder} holds the scans of run {scanned.run}. Give --out another.")
    table = folder / RESPONSES
    if table.is_file() and crc32(table.read_bytes()) != scanned.checksum and not force:
        raise InputError(
            f"{table} has been edited, and a new batch would undo that. Make such changes with "
            "`byhand desk`. With --force, the edited table is kept in old/."
        )
    return scanned


def _new_pages(
    paths: Sequence[Path], scanned: ScanFolder, notify: Callable[[str], None]
) -> Iterator[Source]:
    """Yield the pages that are still to be read, and list bad files and copies in `scanned`."""
    taken = {(own.digest, own.page) for own in scanned.pages if own.status in TAKEN}
    names, first, repeats = set(map(str, paths)), dict[str, Path](), 0
    listed = [own for own in scanned.pages if own.digest or own.file not in names]
    for path in paths:
        try:
            sources = files.pages_of(path)
        except InputError as error:
            listed.append(ListedPage(str(path), 0, "bad file", note=str(error)))
            continue
        for source in sources:
            if first.setdefault(source.digest, path) != path:
                listed.append(
                    ListedPage(str(path), 0, "twice", note=f"It is {first[source.digest]}.")
                )
                break
            if (source.digest, source.page) in taken:
                repeats += 1
            else:
                yield source
    scanned.pages = [own for own in listed if own.status in TAKEN or own.digest not in first]
    if repeats:
        notify(f"Pages that an earlier batch has read, from the same files: {repeats:,}.")


def add_batch(
    record: Record,
    scans: Sequence[Path],
    folder: Path,
    force: bool,
    dark_marks: bool,
    notify: Callable[[str], None],
) -> Batch:
    sheets = record.answer_sheets
    pages_of_all = (page for layout in sheets.layouts.values() for page in layout.pages)
    if not all(page and all(own.panel in sheets.panels for own in page) for page in pages_of_all):
        raise InputError("The record's answer sheets are damaged. Give the one that a run wrote.")
    scanned = _opened(stored := stored_bytes(folder), record, folder, force)
    if not (paths := list(dict.fromkeys(files.files_in(scans, folder)))):
        raise InputError("There is no file to read. Give PDF, PNG, JPEG or TIFF files, or folders.")
    sources = list(_new_pages(paths, scanned, notify))
    limits.at_most(len(sources), files.MOST_PAGES, "pages in this batch")
    counts = Counter[str]()
    with staged(folder, force or bool(stored), notify if force else lambda _: None) as stage:
        pile = Pile(record, scanned, folder, stage)
        work = partial(_read_page, Task(record.code, sheets, dark_marks))
        try:
            read = parallel.mapped(work, sources, "Reading pages", _PAGES_A_CORE)
            for source, pages in zip(sources, read, strict=True):
                for page in pages:
                    pile.add(source, page)
        finally:
            files.close()
        pile.sort()
        write_csv(stage / RESPONSES, pile.rows(counts))
        listed = [*scanned.pages, *pile.missing()]
        rows = ([own.file, own.page or "", own.status, own.whose, own.note] for own in listed)
        write_csv(stage / PAGES, [["file", "page", "status", "whose", "note"], *rows])
        scanned.checksum = crc32((stage / RESPONSES).read_bytes())
        (stage / SCANNED).write_bytes(msgspec.json.encode(scanned))
        if stored_bytes(folder) != stored:
            raise InputError(f"Another batch has reached {folder} meanwhile. Run this one again.")
    if scanned.is_key:
        notify("These are the key's pages. Scan students' pages into another folder.")
    if pile.shared_ids:
        notify(f"Ids that are on two different sheets, for the desk: {pile.shared_ids:,}.")
    if counts[DROPPED]:
        notify(
            f"Parts in doubt only because black and white can lose a faint mark: "
            f"{counts[DROPPED]:,}. Scan those pages again in grey, with no boost to the contrast. "
            "Or, if the marks on the paper are all dark, read the pile into a new folder with "
            "--dark-marks."
        )
    doubts = counts.total() - counts[""] - counts[HANDWRITTEN]
    return Batch(folder, len(scanned.sheets), listed, doubts, counts[HANDWRITTEN])
