"""The key: a table of papers by answers, and the same as CSV."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from byhand.escaping import markdown_text
from byhand.formats.pages.sections import asks
from byhand.formats.pages.sheets import Sheet, question_sheets, student
from byhand.formats.spreadsheet import write_csv
from byhand.record.problem import Part, Problem
from byhand.record.run import Paper, Record

# With no more sheets than this, a row for each question reads better than a column.
_FEW_SHEETS = 3
_FUNCTION = re.compile(r"(exp|sqrt|log)\(")

# Lines of Markdown.
Cell = list[str]


class Table(NamedTuple):
    header: list[Cell]
    rows: list[list[Cell]]

    @property
    def is_wide(self) -> bool:
        """Whether it reads better on a page that is turned on its side."""
        return len(self.header) > _FEW_SHEETS + 1


def _brief(problem: Problem, part: Part) -> Cell:
    if problem.options:
        return [f"**{part.typed}**"]
    if part.type == "text":
        return ["see the solutions"]
    if _FUNCTION.search(part.typed):
        return [part.shown]
    exact, rounded = markdown_text(part.typed), markdown_text(part.rounded)
    if not rounded:
        return [exact]
    return [rf"{exact} $\approx$ {rounded}"] if part.type == "number" else [exact, f"or {rounded}"]


def _answers(problem: Problem) -> Cell:
    cell = []
    for label, part in asks(problem):
        first, *rest = _brief(problem, part)
        cell += [f"{label} {first}".lstrip(), *rest]
    return cell


def _question_ids(sheets: Sequence[Sheet]) -> tuple[list[str], bool]:
    """Every question's id, and whether the sheets hold them in different orders."""
    orders = dict.fromkeys(tuple(problem.id for problem in sheet.questions) for sheet in sheets)
    return list(dict.fromkeys(id for order in orders for id in order)), len(orders) > 1


def answer_table(sheets: Sequence[Sheet]) -> Table:
    """Where the order is shuffled, each cell starts with the question's number on that sheet."""
    ids, shuffled = _question_ids(sheets)
    header = [["Student" if sheets and sheets[0].id else "Version"]]
    for number, id in enumerate(ids, 1):
        header.append([markdown_text(id if shuffled else f"Q{number} {id}")])
    rows = []
    for sheet in sheets:
        cells = {
            problem.id: [f"**Q{number}**"] * shuffled + _answers(problem)
            for number, problem in enumerate(sheet.questions, 1)
        }
        name = [markdown_text(sheet.label if sheet.id else sheet.version)]
        rows.append([name, *(cells.get(id, []) for id in ids)])
    if len(sheets) > _FEW_SHEETS or len(sheets) >= len(ids):
        return Table(header, rows)
    _, *turned = map(list, zip(header, *rows, strict=True))
    return Table([["Question"], *([markdown_text(sheet.label)] for sheet in sheets)], turned)


def holder_table(sheets: Sequence[Sheet]) -> Table:
    """Who sits which version."""
    rows = [
        [[markdown_text(student(paper.id, paper.name))], [markdown_text(sheet.version)]]
        for sheet in sheets
        for paper in sheet.holders
    ]
    return Table([["Student"], ["Version"]], rows)


def _csv_cells(paper: Paper, shuffled: bool) -> Iterator[tuple[str, str, str | int]]:
    for number, problem in enumerate(paper.questions, 1):
        if shuffled:
            yield problem.id, " (number on the paper)", number
        for part in problem.parts:
            yield problem.id, f".{part.name}", part.typed


def write_key_csv(record: Record, folder: Path) -> None:
    """key.csv: a row for each paper and a column for each part."""
    ids, shuffled = _question_ids(question_sheets(record))
    cells = [{(id, p): value for id, p, value in _csv_cells(x, shuffled)} for x in record.papers]
    found = dict.fromkeys(column for row in cells for column in row)
    columns = sorted(found, key=lambda column: ids.index(column[0]))
    whose = ["id", "name", "version"] if record.roster else ["id"]
    rows = (
        [*(getattr(paper, field) for field in whose), *(row.get(column, "") for column in columns)]
        for paper, row in zip(record.papers, cells, strict=True)
    )
    write_csv(folder / "key.csv", [[*whose, *map("".join, columns)], *rows])
