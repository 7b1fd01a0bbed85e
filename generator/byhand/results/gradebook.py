"""A gradebook exported from Canvas or Moodle, written back with this quiz's marks in it."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mode

from byhand.errors import InputError, quoted
from byhand.escaping import one_line
from byhand.formats.spreadsheet import defused, write_csv
from byhand.reading.grid import heading_key
from byhand.reading.tables import read_table
from byhand.results.matching import loose_id
from byhand.results.names import agree, name_key
from byhand.results.scoring import Result

GRADEBOOK = "gradebook.csv"
LEFT_OUT = "gradebook-left-out.csv"
_POINTS = "Points Possible"
_CANVAS_HEADINGS = ("sisuserid", "sisloginid", "currentscore")
# Canvas's importer skips a column whose heading holds one of these.
_CANVAS_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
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


class Gradebook:
    """Read before the marking, so that a refusal comes at once."""

    def __init__(self, path: Path, title: str, column: str | None = None) -> None:
        self.path, self.may_overwrite = path, column is not None
        self.title = one_line(column or title).strip()
        rows = read_table(path).rows
        # Past any title that someone typed above it.
        top = next((row for row in rows if sum(map(bool, row.cells)) >= _FEWEST_COLUMNS), rows[0])
        self.header = list(top.cells)
        self.is_canvas = _is_canvas(self.header)
        self.system = "Canvas" if self.is_canvas else "Moodle"
        self.blank = "" if self.is_canvas else _MOODLE_BLANK
        was_canvas = any(heading_key(cell) in _CANVAS_HEADINGS for cell in self.header)
        if len(self.header) < _FEWEST_COLUMNS or (was_canvas and not self.is_canvas):
            raise InputError(
                f"{path} is no gradebook as Canvas or Moodle exports it: row {top.number} is "
                f"{quoted(', '.join(top.cells), 80)}. Export it again."
            )
        self.place = self._place()
        self.rows: list[Cells] = []
        for row in rows[rows.index(top) + 1 :]:
            if len(row.cells) > len(top.cells):
                raise InputError(
                    f"Row {row.number} of {path} has more cells than the header. Export it again."
                )
            self.rows.append([row.cell(place) for place in range(len(self.header))])
        # The cells that say who a row is. Moodle's are translated, and vary by site.
        self.width = self.header.index("Section") if self.is_canvas else len(top.cells)
        self.students = [row for row in self.rows if row[0] != _POINTS and any(row[:3])]
        if self.is_canvas and not any(row[0] == _POINTS for row in self.rows):
            self.rows.insert(0, [_POINTS, *[""] * (len(self.header) - 1)])

    def _place(self) -> int:
        """The column of this title, or else a new one."""
        if not self.title or (self.is_canvas and _CANVAS_TOTAL.search(self.title)):
            raise InputError(
                f"{self.system} cannot import a column headed {quoted(self.title)}. "
                "Give --gradebook-column another name."
            )
        # "Quiz 1 (4031)" in Canvas, and "Assignment: Quiz 1 (Real)" in Moodle.
        title = re.escape(self.title)
        pattern = rf"{title}( \(\d+\))?" if self.is_canvas else rf"([^:]+: )?{title}( \([^()]+\))?"
        places = [p for p, cell in enumerate(self.header) if re.fullmatch(pattern, cell, re.I)]
        if len(places) > 1:
            headings = " and ".join(quoted(self.header[place]) for place in places[:3])
            raise InputError(f"{self.path} has {headings}. Give --gradebook-column one in full.")
        if not places:
            self.header.append(self.title)
        return places[0] if places else len(self.header) - 1

    def _name(self, row: Cells) -> str:
        return row[0] if self.header[0] == "Student" else f"{row[0]} {row[1]}"

    def _bears(self, row: Cells, name: str) -> bool:
        if self.is_canvas:
            return agree(name, row[0] if self.header[0] == "Student" else self._name(row))
        pairs = (f"{a} {b}" for a, b in pairwise(row[: self.width]) if a and b)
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

    def _matches(self, results: Sequence[Result]) -> dict[int, Result]:
        """By the place among the students. The column of ids is the one that finds most."""
        ways = []
        for place in range(self.width):
            if place != self.place:
                found = self._by_id(results, place)
                ways.append({id: rows for id, rows in found.items() if rows})
        best = max(ways, key=len)
        if any(len(way) == len(best) and way != best for way in ways):
            raise InputError(
                f"Two columns of {self.path} could hold the students' ids. Empty the wrong one."
            )
        claims = defaultdict(list)
        found = self._by_name(results) | best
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

    def write(self, results: Sequence[Result], folder: Path, notify: Callable[[str], None]) -> None:
        matches = self._matches(results)
        out_of = mode([r.out_of for r in results if r.scores] or [0])
        left_out, grades = [], []
        for index, row in enumerate(self.students):
            result = matches.get(index)
            if result and result.status == "marked" and result.out_of:
                # A part that is void for one student must not count against them.
                grades.append(result.so_far * out_of / result.out_of)
                self._put(row, grades[-1])
                continue
            row[self.place] = row[self.place] or self.blank
            if result:
                why = "all void" if result.status == "marked" else result.status
                left_out.append([result.script.paper.id, self._name(row), why])
            else:
                left_out.append(
                    ["", self._name(row), "no student of the quiz has this id and name"]
                )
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
        # Without a byte order mark, which both importers would have to take off the first heading.
        with (folder / GRADEBOOK).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(map(defused, row) for row in [self.header, *self.rows])
        write_csv(folder / LEFT_OUT, [["id", "name", "why"], *left_out])
        notify(
            f"{GRADEBOOK} has {len(grades)} grades out of {_number(out_of)} for {self.system}, "
            f"under {quoted(self.header[self.place], 80)}."
            + f" {LEFT_OUT} lists {len(left_out)} with none."
            * bool(left_out)
        )
        if not self.is_canvas and grades and not 0 <= min(grades) <= max(grades) <= _MOODLE_MOST:
            notify(
                f"Moodle's grades run from 0 to {_MOODLE_MOST} unless it is set otherwise, and "
                f"these run from {_number(min(grades))} to {_number(max(grades))}."
            )
