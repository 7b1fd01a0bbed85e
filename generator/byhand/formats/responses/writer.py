"""The blank table of responses: a row for each paper and an empty cell for each answer."""

from pathlib import Path

from byhand.formats.pages.layout import Layout
from byhand.formats.responses.columns import RESPONSES, outline_of, tie, whose_headings
from byhand.formats.spreadsheet import write_csv, write_xlsx
from byhand.record.run import Record


def write(record: Record, folder: Path, layout: Layout) -> None:
    whose = whose_headings(record)
    header = list(whose)
    for column, name in outline_of(record).columns.items():
        header += [column.heading, column.verdict_heading] if name.in_words else [column.heading]
    header.append(tie(record))
    rows = [
        [paper.id, paper.name, paper.version or ("" if record.roster else paper.id)][: len(whose)]
        for paper in record.papers
    ]
    empty = [""] * (len(header) - len(whose))
    write_csv(folder / RESPONSES, [header, *(row + empty for row in rows)])
    write_xlsx((folder / RESPONSES).with_suffix(".xlsx"), header, rows, kept_in_view=len(whose))
