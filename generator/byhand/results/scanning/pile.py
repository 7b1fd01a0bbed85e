"""The sheets that pages add up to, batch after batch, and what became of every page.

No scan is ever written over another, since two pages with one code may be two students'.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from byhand.errors import InputError
from byhand.formats.pages.sheets import student
from byhand.formats.responses.columns import Column, columns_of, tie, whose_headings
from byhand.record.answer_sheets import name_of
from byhand.record.run import Paper, Record
from byhand.results.pieces import WHOSE
from byhand.results.scanning.files import Source
from byhand.results.scanning.readings import Reading, SheetPage, Status, Unread
from byhand.results.scanning.stored import (
    OTHER_PART,
    ListedPage,
    Rescan,
    ScanFolder,
    Sheet,
    cell_for,
    contradict,
    parts_of,
)
from byhand.results.scans import SHEET, crop_path, doubt, doubted, name_on_page

# Pages with these statuses are in the table. Any other may fare better with another record.
TAKEN = ("read", "unmarked", "twice")


def _page_name(page: SheetPage) -> str:
    return f"{page.code.layout}/{page.code.page}"


def _answers_on(page: SheetPage) -> dict[str, Reading]:
    return {Column(*part).heading: own for part, own in page.readings.items() if part != WHOSE}


def _agrees_with(sheet: Sheet, page: SheetPage) -> bool:
    """Tell whether a page could be another scan of one that the sheet has."""
    return _page_name(page) in sheet.seen and not any(
        contradict(readings[heading], new)
        for readings in (sheet.readings, *(rescan.readings for rescan in sheet.rescans))
        for heading, new in _answers_on(page).items()
        if heading in readings
    )


class Pile:
    """Adds pages to what `folder` holds. New crops are written into `stage`."""

    def __init__(self, record: Record, scanned: ScanFolder, folder: Path, stage: Path) -> None:
        self.record, self.scanned, self._folder, self._stage = record, scanned, folder, stage
        self._papers = {paper.id: paper for paper in record.papers}
        self._papers_by_code = {name_of(paper.id): paper for paper in record.papers}
        self._earlier_sheets = len(scanned.sheets)
        # By the paper that they were printed for, and the id that is bubbled on them.
        self._sheets: dict[tuple[str, Reading], list[Sheet]] = defaultdict(list)
        for sheet in scanned.sheets:
            if sheet.paper not in self._papers or sheet.layout not in record.answer_sheets.layouts:
                raise InputError(
                    f"{folder} holds pages that were printed from a later record of this run. "
                    "Give the newest record.json."
                )
            self._sheets[sheet.paper, sheet.id].append(sheet)

    def _whose(self, paper: Paper, id: Reading | None = None) -> str:
        if self.record.roster:
            return student(paper.id, paper.name)
        bubbled = "".join(id.entries) if id else ""
        version = f"version {paper.version or paper.id}"
        return f"{bubbled}, {version}" if bubbled else version

    def _list(self, source: Source, status: Status, whose: str = "", note: str = "") -> None:
        entry = ListedPage(str(source.path), source.page, status, whose, note, source.digest)
        self.scanned.pages.append(entry)

    def _list_key(self, source: Source, whose: str) -> None:
        self._list(source, "key", whose, "It is a page of the key, and is left out.")

    def _drop_key(self) -> None:
        """Forget the key's pages, whose marks must never pass for a student's."""
        if self._earlier_sheets:
            raise InputError(
                f"{self._folder} holds a trial with the key's pages, and these are students' "
                "pages. Give --out another folder."
            )
        pages, self.scanned.pages = self.scanned.pages, []
        for own in pages:
            if own.status in TAKEN:
                self._list_key(Source(Path(own.file), own.digest, own.page, False), own.whose)
            else:
                self.scanned.pages.append(own)
        self.scanned.sheets.clear()
        self.scanned.pictures.clear()
        self._sheets.clear()
        for crop in self._stage.glob("crops/*/*"):
            crop.unlink()

    def _save_crops(self, sheet: str, page: SheetPage) -> None:
        for part, crop in page.crops.items():
            column = name_on_page(page.code.page) if part == WHOSE else Column(*part)
            path = crop_path(self._stage, sheet, column)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(crop)

    def _new_sheet(self, paper: Paper, id: Reading, layout: str) -> Sheet:
        is_their_first = self.record.roster and not self._sheets[paper.id, id]
        name = paper.id if is_their_first else f"sheet {len(self.scanned.sheets) + 1}"
        sheet = Sheet(name, paper.id, id, layout)
        self.scanned.sheets.append(sheet)
        self._sheets[paper.id, id].append(sheet)
        return sheet

    def _place(self, source: Source, paper: Paper, page: SheetPage) -> None:
        """Add a page to a sheet that lacks it, or as a rescan, or else as a new sheet."""
        id, name, answers = page.readings[WHOSE], _page_name(page), _answers_on(page)
        if not (self.record.roster or id.doubt or any(id.entries)):
            id = Reading(doubt="No id is bubbled.")
        whose, place = self._whose(paper, id), f"{source.path}, page {source.page}"
        picture = sha256(b"".join([page.code.text.encode(), *page.crops.values()])).hexdigest()
        if first := self.scanned.pictures.get(picture):
            return self._list(source, "twice", whose, f"It is also {first}.")
        self.scanned.pictures[picture] = place
        namesakes = [] if id.doubt else self._sheets[paper.id, id]
        lacking = [
            sheet
            for sheet in namesakes
            if sheet.layout == page.code.layout and sheet.readings.keys().isdisjoint(answers)
        ]
        if not lacking and (agreeing := [own for own in namesakes if _agrees_with(own, page)]):
            sheet = agreeing[0]
            rescan = Rescan(f"{sheet.sheet}, scan {len(sheet.rescans) + 2}", name, answers)
            sheet.rescans.append(rescan)
            self._save_crops(rescan.sheet, page)
            return self._list(source, "twice", whose, f"It is also {sheet.seen[name]}.")
        note = "Another sheet has this id, and other marks." if namesakes and not lacking else ""
        sheet = lacking[0] if lacking else self._new_sheet(paper, id, page.code.layout)
        sheet.seen[name] = place
        sheet.readings |= answers
        self._save_crops(sheet.sheet, page)
        if any(own.is_marked for own in page.readings.values()):
            return self._list(source, "read", whose, note)
        return self._list(source, "unmarked", whose, "Nothing is marked on it.")

    def add(self, source: Source, page: SheetPage | Unread) -> None:
        paper = self._papers_by_code.get(page.code.paper) if page.code else None
        if isinstance(page, Unread):
            return self._list(source, page.status, self._whose(paper) if paper else "", page.note)
        if paper is None:
            note = "Its paper was added to the run later. Give the newest record.json."
            return self._list(source, "other layout", note=note)
        if self.scanned.sheets and page.is_key != self.scanned.is_key:
            if page.is_key:
                return self._list_key(source, self._whose(paper))
            self._drop_key()
        self.scanned.is_key = page.is_key
        return self._place(source, paper, page)

    def sort(self) -> None:
        """Put this batch's rows in the order of the class list. Earlier rows keep their places."""
        places = {id: place for place, id in enumerate(self._papers)}
        new = self.scanned.sheets[self._earlier_sheets :]
        new.sort(key=lambda sheet: (sheet.id.entries, places[sheet.paper]))
        self.scanned.sheets[self._earlier_sheets :] = new

    @property
    def shared_ids(self) -> int:
        """How many ids are on more than one sheet."""
        return sum(len(own) > 1 for (_, id), own in self._sheets.items() if not id.doubt)

    def _page_numbers(self, sheet: Sheet) -> dict[Column, int]:
        pages = enumerate(self.record.answer_sheets.layouts[sheet.layout].pages, 1)
        return {Column(own.question, own.part): number for number, page in pages for own in page}

    def missing(self) -> Iterator[ListedPage]:
        for sheet in (sheet for sheet in self.scanned.sheets if not sheet.is_spare):
            whose = self._whose(self._papers[sheet.paper], sheet.id)
            numbers = self._page_numbers(sheet)
            unread = (c for c in numbers if c != WHOSE and c.heading not in sheet.readings)
            for number in dict.fromkeys(numbers[column] for column in unread):
                yield ListedPage("", 0, "missing", whose, f"Page {number} was not scanned.")
        for paper in self.record.papers if self.record.roster else ():
            if not self._sheets.get((paper.id, Reading())):
                yield ListedPage("", 0, "missing", self._whose(paper), "No page was scanned.")

    def _cells(self, sheet: Sheet) -> dict[Column, str]:
        cells, numbers = {}, self._page_numbers(sheet)
        for column, problem, part in parts_of(self._papers[sheet.paper]):
            if (heading := column.heading) in sheet.readings:
                cells[column] = cell_for(sheet.best_scan(heading).readings[heading], problem, part)
            elif column in numbers:
                cells[column] = doubt(f"Page {numbers[column]} was not scanned.")
            else:
                cells[column] = doubt(OTHER_PART)
        return cells

    def rows(self, doubts: Counter[str]) -> Iterator[list[str]]:
        """Yield the table of responses, and count in `doubts` the cells that have each reason."""
        whose, columns = whose_headings(self.record), columns_of(self.record)
        yield [*whose, SHEET, *(column.heading for column in columns), tie(self.record)]
        for sheet in self.scanned.sheets:
            paper = self._papers[sheet.paper]
            cells = {} if sheet.is_spare else self._cells(sheet)
            id = doubt(sheet.id.doubt) if sheet.id.doubt else "".join(sheet.id.entries)
            own = [paper.id, paper.name, paper.version]
            own = own if self.record.roster else [id, "", paper.version or paper.id]
            doubts.update(map(doubted, () if sheet.is_spare else (id, *cells.values())))
            yield [*own[: len(whose)], sheet.sheet, *(cells.get(c, "") for c in columns), ""]
