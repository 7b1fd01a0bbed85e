"""Sheets that version 0.2 printed still scan. Their files are never regenerated."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import byhand
import simulated
from byhand.record import storage
from byhand.results.scans import doubted

STORED = SimpleNamespace(folder=Path(__file__).parents[2] / "data" / "answer-sheets-1")
KEY = {
    "id": "1",
    "kernel-distance-1.squared_distance": "158.25",
    "true-false-1.truths": "T, F, T, F",
    "elbow-1.elbow": "5",
    "elbow-1.share": "0.945",
    "select-all-1.selection": "C, D, E",
}


def test_the_stored_key_is_read_and_earns_every_mark(scanner, tmp_path):
    page = simulated.printed(STORED.folder / "answer-sheets-key.pdf", 0, 200)
    scanner(STORED, simulated.scanned(np.random.default_rng(1), page, 200))
    assert scanner.rows[0].items() >= KEY.items()
    (result,) = byhand.mark_class(STORED.folder, scanner.out, out=tmp_path / "marks").results
    assert {score.outcome for score in result.scores} == {"right"}


def test_a_reprint_reads_the_sheets_that_were_printed_before_it_and_its_own(scanner, tmp_path):
    again = byhand.reprint(STORED.folder, formats="answer-sheets", out=tmp_path / "again")
    for name, run in (("old", STORED), ("new", again)):
        scanner.out = tmp_path / name
        scanner(again, run.folder / "answer-sheets-key.pdf")
        assert scanner.rows[0].items() >= KEY.items()


@pytest.mark.parametrize("is_bubbled", [True, False])
def test_a_minus_sign_on_a_stored_sheet(scanner, is_bubbled):
    sheets = storage.load(STORED.folder).answer_sheets
    (layout,), pen = sheets.layouts.values(), simulated.Pen("fill", False, 0.85, 0.4, 1, 0.1)
    page = simulated.printed(STORED.folder / "answer-sheets.pdf", 0, 150)
    sheet = simulated.Sheet(page, 150, layout.frame, np.random.default_rng(1))
    for placed, text in zip(layout.pages[0], ("7", "-38"), strict=False):
        panel, corner = sheets.panels[placed.panel], np.array([placed.x, placed.y])
        for box, column, character in zip(panel.boxes, panel.columns, text, strict=False):
            sheet.write(character, corner, box, pen._replace(size=0.3) if character == "-" else pen)
            line = panel.lines[0] if character == "-" else column
            if character != "-" or is_bubbled:
                sheet.mark(corner + line.centres[line.means.index(character)], panel.radius, pen)
    scanner(STORED, sheet.image)
    cell = scanner.rows[0]["kernel-distance-1.squared_distance"]
    assert cell == "-38" if is_bubbled else doubted(cell)
