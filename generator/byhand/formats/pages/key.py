"""The key: a table of papers by answers, and the same as CSV."""

import pickle
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from byhand.escaping import markdown_text
from byhand.formats.pages.sections import asks
from byhand.formats.pages.sheets import Sheet, student
from byhand.formats.spreadsheet import write_csv
from byhand.record.problem import Part, Problem
from byhand.record.run import Paper, Record

# With no more sheets than this, a row for each question reads better than a column.
_FEW_SHEETS = 3
# With more students than this, a row of the table of versions names several.
_FEW_HOLDERS = 1000
_NUMBER, _DECIMAL = " (number on the paper)", " (decimal)"
_FUNCTION = re.compile(r"(exp|sqrt|log2?|sigmoid)\(|\binf\b")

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
    if part.in_words:
        return ["in words: see the scheme"]
    if _FUNCTION.search(part.typed):
        return [part.shown]
    exact, rounded = markdown_text(part.typed), markdown_text(part.rounded)
    if not rounded:
        return [exact]
    is_list = isinstance(problem.answers[part.name], list)
    return [exact, f"or {rounded}"] if is_list else [rf"{exact} $\approx$ {rounded}"]


def _answers(problem: Problem) -> Cell:
    cell = []
    for label, part in asks(problem):
        first, *rest = _brief(problem, part)
        cell += [f"{label} {first}".lstrip(), *rest]
    return cell


def _question_ids(papers: Iterable[Iterable[Problem]]) -> tuple[list[str], bool]:
    """Every question's id, and whether the papers hold them in different orders."""
    orders = dict.fromkeys(tuple(problem.id for problem in paper) for paper in papers)
    return list(dict.fromkeys(id for order in orders for id in order)), len(orders) > 1


def answer_table(sheets: Sequence[Sheet]) -> Table:
    """The sheets' answers. If questions are shuffled, each cell starts with its number there."""
    ids, shuffled = _question_ids(sheet.questions for sheet in sheets)
    # The same columns in every piece of a long key.
    ids = sorted(ids) if shuffled else ids
    header = [["Student" if sheets and sheets[0].id else "Version"]]
    for number, id in enumerate(ids, 1):
        header.append([markdown_text(id if shuffled else f"Q{number} {id}")])
    rows = []
    for sheet in sheets:
        cells = {
            problem.id: ([f"**Q{number}**"] if shuffled else []) + _answers(problem)
            for number, problem in enumerate(sheet.questions, 1)
        }
        name = [markdown_text(sheet.label if sheet.id else sheet.version)]
        rows.append([name, *(cells.get(id, []) for id in ids)])
    if len(sheets) > _FEW_SHEETS or len(sheets) >= len(ids):
        return Table(header, rows)
    _, *turned = map(list, zip(header, *rows, strict=True))
    return Table([["Question"], *([markdown_text(sheet.label)] for sheet in sheets)], turned)


def holder_table(sheets: Sequence[Sheet]) -> Table:
    """A table of which student sits which version."""
    each = 1 if sum(len(sheet.holders) for sheet in sheets) <= _FEW_HOLDERS else 20
    rows = []
    for sheet in sheets:
        names = [markdown_text(student(paper.id, paper.name)) for paper in sheet.holders]
        groups = ("; ".join(names[start : start + each]) for start in range(0, len(names), each))
        rows += [[[group], [markdown_text(sheet.version)]] for group in groups]
    return Table([["Student"], ["Version"]], rows)


def _csv_cells(paper: Paper) -> Iterator[tuple[tuple[str, str], str | int]]:
    for number, problem in enumerate(paper.questions, 1):
        yield (problem.id, _NUMBER), number
        for part in problem.parts:
            yield (problem.id, f".{part.name}"), part.typed
        for part in () if problem.options else problem.parts:
            if part.places is not None:
                yield (problem.id, f".{part.name}{_DECIMAL}"), part.rounded or part.typed


def write_key_csv(record: Record, folder: Path) -> None:
    """key.csv: a row for each paper, a column for each part, and then the numbers in decimals."""
    found: dict[tuple[str, str], None] = {}
    places = set()
    # The columns are known only at the end, and a large run's rows do not fit in memory.
    with TemporaryFile() as kept:
        for paper in record.papers:
            cells = dict(_csv_cells(paper))
            found |= dict.fromkeys(cells)
            places |= {(id, cell) for (id, name), cell in cells.items() if name == _NUMBER}
            pickle.dump(cells, kept)
        ids = list(dict.fromkeys(id for id, _ in found))
        columns = [column for column in found if column[1] != _NUMBER or len(places) > len(ids)]
        columns.sort(key=lambda column: (column[1].endswith(_DECIMAL), ids.index(column[0])))
        whose = ["id", "name", "version"] if record.roster else ["id"]

        def row(paper: Paper) -> list[object]:
            cells = pickle.load(kept)
            return [*(getattr(paper, x) for x in whose), *(cells.get(x, "") for x in columns)]

        kept.seek(0)
        header = [*whose, *map("".join, columns)]
        write_csv(folder / "key.csv", chain([header], map(row, record.papers)))
