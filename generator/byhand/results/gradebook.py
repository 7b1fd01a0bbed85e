"""From a gradebook that Canvas or Moodle exported to a file that imports this quiz's marks.

The file holds who each student is and this one column, so it can change nothing else.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mode

from byhand.errors import InputError, quoted
from byhand.escaping import one_line
from byhand.formats.spreadsheet import could_run, write_csv
from byhand.reading.grid import heading_key
from byhand.reading.tables import read_table
from byhand.results.gradebook_columns import identity_columns, new_heading, quiz_column
from byhand.results.names import agree, name_key
from byhand.results.scoring import Result
from byhand.results.students import loose_id

GRADEBOOK = "gradebook.csv"
LEFT_OUT = "gradebook-left-out.csv"
_POINTS = "Points Possible"
_CANVAS_HEADINGS = ("sisuserid", "sisloginid", "currentscore")
# What Canvas writes in place of a grade that it will not take, and why.
_NOT_GRADED = {"EX": "excused in the gradebook", "N/A": "the gradebook does not assign it to them"}
# Moodle's own mark for no grade. Not every release takes an empty cell for it.
_MOODLE_BLANK = "-"
_MOODLE_MOST = 100
_FEWEST_COLUMNS = 3

Cells = list[str]


def _is_canvas(header: Sequence[str]) -> bool:
    starts = ("Student", "ID"), ("LastName", "FirstName", "ID")
    return "Section" in header and any(tuple(header[: len(start)]) == start for start in starts)


def _number(marks: float) -> str:
    return f"{marks:.5f}".rstrip("0").rstrip(".")


def _is_number(cell: str, marks: float) -> bool:
    """Both systems export two places."""
    text = cell.replace(",", ".")
    return bool(re.fullmatch(r"-?\d+(\.\d+)?", text)) and abs(float(text) - marks) < 0.0051


def _contradicts(way: dict[str, list[int]], found: dict[str, list[int]]) -> bool:
    """Whether it gives a student another row, or a row another student."""
    owners = {row: id for id, rows in found.items() for row in rows}
    return any(
        found.get(id, rows) != rows or any(owners.get(row, id) != id for row in rows)
        for id, rows in way.items()
    )


class Gradebook:
    """Read before the marking, so that a refusal comes at once."""

    def __init__(self, path: Path, title: str, column: str | None = None) -> None:
        self.path, self.may_overwrite = path, column is not None
        self.title = one_line(column or title).strip()
        rows = read_table(path).rows
        # Past any title that someone typed above it.
        top = next((row for row in rows if sum(map(bool, row.cells)) >= _FEWEST_COLUMNS), rows[0])
        self.header = list(top.cells)
        if {"identifier", "maximumgrade"} <= set(map(heading_key, self.header)):
            raise InputError(
                f"{path} is an assignment's grading worksheet. Give it to --worksheet."
            )
        self.is_canvas = _is_canvas(self.header)
        self.system = "Canvas" if self.is_canvas else "Moodle"
        self.blank = "" if self.is_canvas else _MOODLE_BLANK
        was_canvas = any(heading_key(cell) in _CANVAS_HEADINGS for cell in self.header)
        if len(self.header) < _FEWEST_COLUMNS or (was_canvas and not self.is_canvas):
            raise InputError(
                f"{path} is no gradebook as Canvas or Moodle exports it: row {top.number} is "
                f"{quoted(', '.join(top.cells), 80)}. Export it again."
            )
        self.identity = identity_columns(self.header, self.is_canvas)
        self.place = self._place()
        self.rows: list[Cells] = []
        for row in rows[rows.index(top) + 1 :]:
            if len(row.cells) > len(top.cells):
                raise InputError(
                    f"Row {row.number} of {path} has more cells than the header. Export it again."
                )
            self.rows.append([row.cell(place) for place in range(len(self.header))])
        self.students = [row for row in self.rows if row[0] != _POINTS and any(row[:3])]
        if self.is_canvas and not any(row[0] == _POINTS for row in self.rows):
            self.rows.insert(0, [_POINTS, *[""] * (len(self.header) - 1)])

    def _place(self) -> int:
        """The column of this title, or else a new one."""
        heading = new_heading(self.title, self.is_canvas)
        place = quiz_column(self.header, self.title, self.may_overwrite, self.is_canvas)
        if place is None:
            place = len(self.header)
            self.header.append(f"Marks {heading}" if could_run(heading) else heading)
        self.identity = [column for column in self.identity if column != place]
        return place

    def _name(self, row: Cells) -> str:
        return row[0] if self.header[0] == "Student" else f"{row[0]} {row[1]}"

    def _bears(self, row: Cells, name: str) -> bool:
        if self.is_canvas:
            return agree(name, row[0] if self.header[0] == "Student" else self._name(row))
        cells = [row[place] for place in self.identity]
        pairs = (f"{a} {b}" for a, b in pairwise(cells) if a and b)
        return any(name_key(pair) and agree(name, pair) for pair in pairs)

    def _by_id(self, results: Sequence[Result], place: int) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for index, row in enumerate(self.students):
            if row[place]:
                rows[loose_id(row[place])].append(index)
        found = {}
        for paper in (result.script.paper for result in results):
            # Only a name can make up for zeros that a spreadsheet dropped.
            found[paper.id] = [
                index
                for index in rows.get(loose_id(paper.id), ())
                if (
                    self._bears(self.students[index], paper.name)
                    if paper.name
                    else self.students[index][place].casefold() == paper.id.casefold()
                )
            ]
        return found

    def _by_name(self, results: Sequence[Result]) -> dict[str, list[int]]:
        """For students who have no id but their name."""
        rows = defaultdict(list)
        for index, row in enumerate(self.students):
            rows[name_key(self._name(row))].append(index)
        papers = (result.script.paper for result in results)
        return {p.id: rows[name_key(p.name)] for p in papers if p.id == p.name}

    def _by_any_id(self, results: Sequence[Result]) -> dict[str, list[int]]:
        """A class list takes a student's id from another column where the first is blank.

        So every column counts, unless it contradicts one that finds more students.
        """
        columns = (self._by_id(results, place).items() for place in self.identity)
        ways = [{id: rows for id, rows in column if rows} for column in columns]
        most = max(map(len, ways))
        found: dict[str, list[int]] = {}
        for way in sorted(ways, key=len, reverse=True):
            if not _contradicts(way, found):
                found |= way
            elif len(way) == most:
                raise InputError(
                    f"Two columns of {self.path} could hold the students' ids. Empty the wrong one."
                )
        return found

    def _matches(self, results: Sequence[Result]) -> dict[int, Result]:
        """Each student's result, by their place among the gradebook's students."""
        claims = defaultdict(list)
        found = self._by_name(results) | self._by_any_id(results)
        for result in results:
            if len(rows := found.get(result.script.paper.id, [])) == 1:
                claims[rows[0]].append(result)
        if not claims:
            raise InputError(
                f"No row of {self.path} has the id and name of a student of this quiz. "
                "Export the gradebook of their course."
            )
        return {index: claim[0] for index, claim in claims.items() if len(claim) == 1}

    def _put(self, row: Cells, grade: float) -> None:
        old = row[self.place]
        if not (old in ("", _MOODLE_BLANK) or _is_number(old, grade) or self.may_overwrite):
            raise InputError(
                f"{quoted(self.header[self.place])} in {self.path} already holds other grades. "
                "Give --gradebook-column that name to replace them, or a new name."
            )
        row[self.place] = _number(grade)

    def _why_no_grade(self, row: Cells, result: Result) -> str:
        """Empty if the student gets a grade."""
        if self.is_canvas and row[self.place].upper() in _NOT_GRADED:
            return _NOT_GRADED[row[self.place].upper()]
        if result.status != "marked":
            return result.status
        return "" if result.out_of else "all void"

    def _save(self, path: Path) -> None:
        def cells(row: Cells) -> Cells:
            # An apostrophe would be imported, so text that could run as a formula is left out.
            who = ["" if could_run(row[place]) else row[place] for place in self.identity]
            return [*who, row[self.place]]

        # Without a byte order mark, which both importers would have to take off the first heading.
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(map(cells, [self.header, *self.rows]))

    def write(self, results: Sequence[Result], folder: Path, notify: Callable[[str], None]) -> None:
        matches = self._matches(results)
        out_of = mode([r.out_of for r in results if r.scores] or [0])
        left_out, grades, raised = [], [], []
        for index, row in enumerate(self.students):
            row[self.place] = row[self.place] or self.blank
            if not (result := matches.get(index)):
                why = "no student of the quiz has this id and name"
                left_out.append(["", self._name(row), why])
            elif why := self._why_no_grade(row, result):
                left_out.append([result.script.paper.id, self._name(row), why])
            else:
                # A part that is void for one student must not count against them.
                grade = result.so_far * out_of / result.out_of
                # One grade below its item's range makes Moodle refuse the whole file.
                if grade < 0 and not self.is_canvas:
                    raised.append(f"{self._name(row)} ({_number(grade)})")
                    grade = 0
                self._put(row, grade)
                grades.append(grade)
        placed = {result.script.paper.id for result in matches.values()}
        left_out += [
            [paper.id, paper.name, "no one row of the gradebook has this id and name"]
            for paper in (result.script.paper for result in results)
            if paper.id not in placed
        ]
        for row in self.rows:
            if row[0] == _POINTS and grades:
                if row[self.place] and not _is_number(row[self.place], out_of):
                    notify(f"Importing changes the column's {_POINTS} from {row[self.place]}.")
                row[self.place] = _number(out_of)
        self._save(folder / GRADEBOOK)
        write_csv(folder / LEFT_OUT, [["id", "name", "why"], *left_out])
        notify(
            f"{GRADEBOOK} has {len(grades)} grades out of {_number(out_of)} for {self.system}, "
            f"under {quoted(self.header[self.place], 80)}."
        )
        if left_out:
            notify(f"{LEFT_OUT} lists {len(left_out)} with none.")
        if raised:
            notify(f"Moodle takes no grade below 0, so these get 0: {one_line(', '.join(raised))}.")
        if not self.is_canvas and max(grades, default=0) > _MOODLE_MOST:
            notify(
                f"Moodle refuses the whole file unless the item's maximum, which is {_MOODLE_MOST} "
                f"for a new one, is at least {_number(max(grades))}."
            )
