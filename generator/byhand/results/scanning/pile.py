"""The scripts that pages add up to, batch after batch, and what became of every page."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from PIL import Image

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.formats.pages.sheets import student
from byhand.formats.responses.columns import Column, columns_of, tie, whose_headings
from byhand.record.answer_sheets import NO, name_of
from byhand.record.problem import Part, Problem
from byhand.record.run import Paper, Record
from byhand.results.scanning.files import Source
from byhand.results.scanning.readings import (
    OF_THE_SCAN,
    Reading,
    SheetPage,
    Status,
    Unread,
)
from byhand.results.scans import SHEET, WHOSE, crop_path, doubt, doubted

FORMAT = 1
_DIFFER = "Two scans of this page differ."
_ONLY_NOES = "Only No is marked, which may mean none of these."
_OTHER_PART = "The sheet was printed before this part was set."


class Listed(Struct, frozen=True):
    """What became of a page. One that is missing has no file."""

    file: str
    # From 1; 0 for a whole file.
    page: int
    status: Status
    whose: str = ""
    note: str = ""
    # Of the file's bytes.
    digest: str = ""


class Script(Struct):
    """A row of the responses."""

    sheet: str
    paper: str
    # As it was bubbled, where the run has no roster.
    id: Reading
    layout: str
    # Where each page was first seen, by its layout and its number.
    seen: dict[str, str] = {}
    # By the heading of each part's column.
    readings: dict[str, Reading] = {}

    @property
    def is_spare(self) -> bool:
        """Whether it is an unused sheet of a run with no roster, which is nobody's."""
        return bool(self.id.doubt) and not any(own.is_marked for own in self.readings.values())


class Scanned(Struct):
    """What a scan folder keeps for the next batch."""

    format: int
    run: str
    # Whether its pages are the key's, scanned as a trial.
    is_key: bool = False
    # Of the table as it was written, to tell whether someone has edited it.
    checksum: int = 0
    scripts: list[Script] = []
    pages: list[Listed] = []


def _merged(old: Reading, new: Reading) -> Reading:
    """A second scan can make up for a bad one, but cannot explain a student's marks away."""
    if old.doubt in OF_THE_SCAN or (new.doubt not in ("", *OF_THE_SCAN) and not old.doubt):
        return new
    return old if old.doubt or new.doubt or old == new else Reading(doubt=_DIFFER)


def _one_above_another(*pictures: bytes) -> bytes:
    images = [Image.open(io.BytesIO(picture)).convert("L") for picture in pictures]
    both = Image.new("L", (max(x.width for x in images), sum(x.height for x in images)), "white")
    both.paste(images[0])
    both.paste(images[1], (0, images[0].height))
    both.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _place(source: Source) -> str:
    return f"{source.path}, page {source.page}"


class Pile:
    """New crops are written into `stage`; those of earlier batches are in `folder`."""

    def __init__(self, record: Record, scanned: Scanned, folder: Path, stage: Path) -> None:
        self.record, self.scanned, self._folder, self._stage = record, scanned, folder, stage
        self._papers = {paper.id: paper for paper in record.papers}
        self._coded = {name_of(paper.id): paper for paper in record.papers}
        self._earlier = len(scanned.scripts)
        self._by_owner: dict[tuple[str, Reading], list[Script]] = defaultdict(list)
        for script in scanned.scripts:
            if (
                script.paper not in self._papers
                or script.layout not in record.answer_sheets.layouts
            ):
                raise InputError(
                    f"{folder} holds pages that were printed from a later record of this run. "
                    "Give the newest record.json."
                )
            self._by_owner[script.paper, script.id].append(script)

    def _whose(self, paper: Paper, id: Reading | None = None) -> str:
        if self.record.roster:
            return student(paper.id, paper.name)
        bubbled = "".join(id.entries) if id else ""
        return f"{bubbled}{', ' * bool(bubbled)}version {paper.version or paper.id}"

    def _list(self, source: Source, status: Status, whose: str = "", note: str = "") -> None:
        entry = Listed(str(source.path), source.page, status, whose, note, source.digest)
        self.scanned.pages.append(entry)

    def _drop_key(self) -> None:
        """The key's marks must never pass for a student's."""
        if self._earlier:
            raise InputError(
                f"{self._folder} holds a trial with the key's pages, and these are students' "
                "pages. Give --out another folder."
            )
        pages, self.scanned.pages = self.scanned.pages, []
        for own in pages:
            source = Source(Path(own.file), own.digest, own.page, False)
            if own.status in ("read", "unmarked", "twice"):
                self._list_key(source, own.whose)
            else:
                self.scanned.pages.append(own)
        self.scanned.scripts.clear()
        self._by_owner.clear()
        for crop in self._stage.glob("crops/*/*"):
            crop.unlink()

    def _list_key(self, source: Source, whose: str) -> None:
        self._list(source, "key", whose, "It is a page of the key, and is left out.")

    def _script_for(self, paper: Paper, page: SheetPage) -> Script:
        """With no roster, a page joins a script by a plain id, if nothing contradicts that."""
        id = page.readings[WHOSE]
        if not (self.record.roster or id.doubt or any(id.entries)):
            id = Reading(doubt="No id is bubbled.")
        for script in () if id.doubt else self._by_owner[paper.id, id]:
            old = script.readings
            if self.record.roster or all(
                _merged(old.get(Column(*part).heading, new), new).doubt != _DIFFER
                for part, new in page.readings.items()
            ):
                return script
        sheet = paper.id if self.record.roster else f"sheet {len(self.scanned.scripts) + 1}"
        self.scanned.scripts.append(script := Script(sheet, paper.id, id, page.code.layout))
        self._by_owner[paper.id, id].append(script)
        return script

    def _take(self, script: Script, column: Column, new: Reading, crop: bytes) -> None:
        old = script.readings.get(column.heading)
        merged = _merged(old, new) if old else new
        if merged == old and not old.doubt:
            return
        path = crop_path(self._stage, script.sheet, column)
        earlier = path if path.exists() else crop_path(self._folder, script.sheet, column)
        # They may be of two sheets, so the person who settles it sees both.
        if old and merged.doubt and earlier.exists():
            crop = _one_above_another(earlier.read_bytes(), crop)
        script.readings[column.heading] = merged
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(crop)

    def add(self, source: Source, page: SheetPage | Unread) -> None:
        paper = self._coded.get(page.code.paper) if page.code else None
        if isinstance(page, Unread):
            return self._list(source, page.status, self._whose(paper) if paper else "", page.note)
        if paper is None:
            note = "Its paper was added to the run later. Give the newest record.json."
            return self._list(source, "other layout", note=note)
        if self.scanned.scripts and page.is_key != self.scanned.is_key:
            if page.is_key:
                return self._list_key(source, self._whose(paper))
            self._drop_key()
        self.scanned.is_key, script = page.is_key, self._script_for(paper, page)
        for part, reading in page.readings.items():
            self._take(script, Column(*part), reading, page.crops[part])
        whose, name = self._whose(paper, script.id), f"{page.code.layout}/{page.code.page}"
        if first := script.seen.get(name):
            return self._list(source, "twice", whose, f"It is also {first}.")
        script.seen[name] = _place(source)
        if any(own.is_marked for own in page.readings.values()):
            return self._list(source, "read", whose)
        return self._list(source, "unmarked", whose, "Nothing is marked on it.")

    def sort(self) -> None:
        """This batch's rows, as the class list has them. Decisions name earlier rows by number."""
        places = {id: place for place, id in enumerate(self._papers)}
        new = self.scanned.scripts[self._earlier :]
        new.sort(key=lambda script: (script.id.entries, places[script.paper]))
        self.scanned.scripts[self._earlier :] = new

    def _pages_of(self, script: Script) -> dict[tuple[str, str], int]:
        pages = enumerate(self.record.answer_sheets.layouts[script.layout].pages, 1)
        return {(own.question, own.part): number for number, page in pages for own in page}

    def missing(self) -> Iterator[Listed]:
        for script in self.scanned.scripts:
            whose = self._whose(self._papers[script.paper], script.id)
            pages = () if script.is_spare else self._pages_of(script).items()
            for n in {n: 0 for part, n in pages if Column(*part).heading not in script.readings}:
                yield Listed("", 0, "missing", whose, f"Page {n} was not scanned.")
        for paper in self.record.papers if self.record.roster else ():
            if not self._by_owner.get((paper.id, Reading())):
                yield Listed("", 0, "missing", self._whose(paper), "No page was scanned.")

    def _cell(self, script: Script, page: int | None, problem: Problem, part: Part) -> str:
        reading = script.readings.get(Column(problem.id, part.name).heading)
        if script.is_spare:
            return ""
        if reading is None:
            return doubt(f"Page {page} was not scanned." if page else _OTHER_PART)
        if reading.doubt:
            return doubt(reading.doubt)
        if page != 1 and not script.id.doubt and self._by_owner[script.paper, script.id][1:]:
            return doubt(f"Two sheets have this id, so page {page} may be the other student's.")
        if not any(reading.entries):
            return ""
        form, entries = Asked(problem, part).form, reading.entries
        if len(entries) != len(form.fields):
            return doubt(_OTHER_PART)
        if form.style == "tick":
            entries = tuple(entry * (entry != NO) for entry in entries)
        return form.text(entries) or doubt(_ONLY_NOES)

    def rows(self, counts: Counter[str]) -> Iterator[list[str]]:
        """The table of responses. `counts` is told how many cells each doubt has."""
        whose, columns = whose_headings(self.record), columns_of(self.record)
        yield [*whose, SHEET, *(column.heading for column in columns), tie(self.record)]
        for script in self.scanned.scripts:
            paper, pages = self._papers[script.paper], self._pages_of(script)
            cells = {
                (problem.id, x.name): self._cell(
                    script, pages.get((problem.id, x.name)), problem, x
                )
                for problem in paper.questions
                for x in problem.parts
            }
            id = doubt(script.id.doubt) if script.id.doubt else "".join(script.id.entries)
            own = [paper.id, paper.name, paper.version]
            own = own if self.record.roster else [id, "", paper.version or paper.id]
            counts.update(map(doubted, () if script.is_spare else (id, *cells.values())))
            yield [*own[: len(whose)], script.sheet, *(cells.get(c, "") for c in columns), ""]
