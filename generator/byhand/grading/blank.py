"""responses.csv: a row for each paper and an empty cell for each answer."""

from pathlib import Path

from byhand.grading.columns import columns_of, whose_headings
from byhand.problems.record import Record
from byhand.render.layout import Layout
from byhand.render.spreadsheet import write_csv


def write(record: Record, folder: Path, layout: Layout) -> None:
    whose, answers = whose_headings(record), [column.heading for column in columns_of(record)]
    rows = (
        [*(getattr(paper, field) for field in whose), *[""] * len(answers)]
        for paper in record.papers
    )
    write_csv(folder / "responses.csv", [[*whose, *answers], *rows])
