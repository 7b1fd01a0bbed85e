"""responses.csv: a row for each paper and an empty cell for each answer."""

from pathlib import Path

from byhand.classroom.scripts.columns import columns_of, whose_headings
from byhand.formats.pages.layout import Layout
from byhand.formats.spreadsheet import write_csv
from byhand.record.run import Record


def write(record: Record, folder: Path, layout: Layout) -> None:
    whose, answers = whose_headings(record), [column.heading for column in columns_of(record)]
    rows = (
        [*(getattr(paper, field) for field in whose), *[""] * len(answers)]
        for paper in record.papers
    )
    write_csv(folder / "responses.csv", [[*whose, *answers], *rows])
