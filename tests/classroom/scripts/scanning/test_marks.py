"""Each part of a simulated script is read as its student meant it, or is a doubt."""

import numpy as np
import pytest
from PIL import Image

import simulated
from byhand.classroom.scripts.scanning.readings import DROPPED
from byhand.classroom.scripts.scans import doubted
from byhand.formats.answer_sheets.layout import frame_of, set_out


def doubts(row, truths):
    """The headings of those in doubt. The rest must be right."""
    unsure = {heading for heading in truths if doubted(row[heading])}
    sure = {heading: truth.text for heading, truth in truths.items() if heading not in unsure}
    assert {heading: row[heading] for heading in sure} == sure
    assert all(truths[heading].upset not in simulated.MUST_DOUBT for heading in sure)
    return unsure


@pytest.mark.parametrize(
    "style, is_pencil, dpi, mode, turn, suffix",
    [
        ("fill", True, 150, "black and white", 2, "tif"),
        ("scribble", False, 200, "colour", 1, "jpg"),
        ("tick", True, 150, "grey", 0, "png"),
        ("cross", False, 300, "grey", 3, "pdf"),
    ],
)
def test_scans_of_each_sort(one_page, scanner, style, is_pencil, dpi, mode, turn, suffix):
    rng = np.random.default_rng(dpi)
    (page,), truths = one_page.sit(dpi=dpi, pen=simulated.some_pen(rng, style, is_pencil))
    scanner(one_page, scanner.saved(simulated.scanned(rng, page, dpi, mode, turn, 0.9), suffix))
    assert doubts(scanner.rows[0], truths) == set()


def test_a_photo(one_page, scanner):
    (page,), truths = one_page.sit(seed=2)
    scanner(one_page, simulated.photographed(np.random.default_rng(2), page, (1800, 2400)))
    assert doubts(scanner.rows[0], truths) == set()


@pytest.mark.parametrize(
    "saved",
    [
        lambda page: Image.fromarray(page.astype(np.uint16) * 257),
        lambda page: Image.fromarray(np.dstack([page * 0, 255 - page])),
        lambda page: Image.fromarray(page).convert("CMYK"),
    ],
    ids=["16 bits", "transparent", "CMYK"],
)
def test_unusual_pictures(one_page, scanner, saved):
    (page,), truths = one_page.sit()
    scanner(one_page, saved(page))
    assert doubts(scanner.rows[0], truths) == set()


def test_an_unmarked_sheet_is_blank_however_dark_its_scan(two_pages, scanner):
    batch = scanner(two_pages, *(page // 2 for page in two_pages.blank(0)))
    assert [page.status for page in batch.pages[:2]] == ["unmarked"] * 2
    assert {cell for heading, cell in scanner.rows[0].items() if "." in heading} == {""}


@pytest.mark.parametrize("upset", simulated.UPSETS)
def test_second_thoughts_reach_a_person(one_page, scanner, upset):
    pen = simulated.Pen("fill", False, 0.85, 0.45, 1, 0.1)
    (page,), truths = one_page.sit(seed=len(upset), pen=pen, upsets=[upset], rate=1)
    scanner(one_page, page)
    upset_parts = {heading for heading, truth in truths.items() if truth.upset}
    unsure = doubts(scanner.rows[0], truths)
    # What is rubbed out cleanly leaves nothing to see.
    assert upset_parts & unsure if upset.startswith("erased") else upset_parts <= unsure
    assert upset_parts


@pytest.mark.parametrize("mishap", simulated.MISHAPS)
def test_no_mishap_changes_an_answer(one_page, scanner, mishap):
    (page,), truths = one_page.sit(seed=5)
    batch = scanner(one_page, simulated.spoiled(np.random.default_rng(8), page, 150, mishap))
    assert batch.scripts == 1
    doubts(scanner.rows[0], truths)


def sheet_of(hall, page):
    return simulated.Sheet(page, 150, frame_of(hall.record), np.random.default_rng(1))


def first_grid(hall):
    (items,) = set_out(hall.record, hall.record.papers[0])
    return next(item for item in items if item.drawn.panel.holds == "number")


@pytest.mark.parametrize("rows", [-1, 1])
def test_a_page_that_jumps_by_a_row_is_not_read_a_row_out(one_page, scanner, rows):
    (page,), grid = one_page.blank(0, name="answer-sheets-key.pdf"), first_grid(one_page)
    sheet, line = sheet_of(one_page, page), grid.drawn.panel.lines[1]
    at = round((sheet.origin[1] + grid.y + line.y + 1.5 * line.down) * sheet.scale)
    sheet.image[at:] = np.roll(page, round(rows * line.down * sheet.scale), 0)[at:]
    scanner(one_page, sheet.image)
    assert doubted(scanner.rows[0]["lloyd-round-1.objective_before"])


@pytest.mark.parametrize(
    "bubbled, written, cell",
    [
        ("  12", "12", "12"),
        ("- 12", "-12", "-12"),
        (".5", "", ".5"),
        ("12", "-12", None),
        ("- 1", "81", None),
        ("15", "1.5", None),
        ("3.0", "3.07", None),
        ("44/31", "44/3", None),
        ("1 2", "", None),
        ("4.", "", None),
        ("1/2/3", "", None),
        ("-", "", None),
    ],
)
def test_what_a_grid_spells(one_page, scanner, bubbled, written, cell):
    sheet, grid = sheet_of(one_page, one_page.blank(0)[0]), first_grid(one_page)
    panel, corner = grid.drawn.panel, np.array([grid.x, grid.y])
    pen = simulated.Pen("fill", False, 0.85, 0.4, 1, 0.1)
    for line, symbol in zip(panel.lines[bubbled[0] != "-" :], bubbled, strict=False):
        if symbol != " ":
            sheet.mark(corner + line.centres[line.means.index(symbol)], panel.radius, pen)
    for box, character in zip(panel.boxes, written, strict=False):
        sheet.write(character, corner, box, pen)
    scanner(one_page, sheet.image)
    read = scanner.rows[0]["lloyd-round-1.objective_before"]
    assert read == cell if cell else doubted(read)


PEN = simulated.Pen("fill", False, 0.85, 0.4, 1, 0.1)
TRUTHS, SELECTION = "true-false-1.truths", "select-all-1.selection"
NUMBER = "lloyd-round-1.objective_before"


def black_and_white(page):
    return Image.fromarray(page > 150)


def bubbles_of(hall, heading):
    """Their centres, by line."""
    (items,) = set_out(hall.record, hall.record.papers[0])
    item = next(x for x in items if f"{x.asked.problem.id}.{x.asked.part.name}" == heading)
    return [np.add(line.centres, (item.x, item.y)) for line in item.drawn.panel.lines]


@pytest.mark.parametrize(
    "heading, marks, speck, is_sure",
    [
        (TRUTHS, [0, 1, 2, 3], None, True),
        (TRUTHS, [0, 1, 3], None, False),
        (TRUTHS, [], None, False),
        (SELECTION, [0], None, True),
        (SELECTION, [0], 2, False),
        (SELECTION, [], None, False),
        (NUMBER, [1], None, True),
        (NUMBER, [1], 0, False),
        (NUMBER, [1], 2, False),
        (NUMBER, [1], 5, True),
        (NUMBER, [2], None, False),
        (NUMBER, [], None, False),
    ],
)
def test_in_black_and_white_a_gap_or_a_speck_may_be_a_lost_mark(
    one_page, scanner, heading, marks, speck, is_sure
):
    sheet, lines = sheet_of(one_page, one_page.blank(0)[0]), bubbles_of(one_page, heading)
    sheet.mark(bubbles_of(one_page, "lloyd-round-1.assignment")[0][0], 1.65, PEN)
    for line in marks:
        sheet.mark(lines[line][-1], 1.65, PEN)
    if speck is not None:
        x, y = np.rint((lines[speck][-1] + sheet.origin) * sheet.scale).astype(int)
        sheet.image[y, x] = 0
    scanner(one_page, black_and_white(sheet.image))
    cell = scanner.rows[0][heading]
    assert cell and doubted(cell) == ("" if is_sure else DROPPED)


def test_an_unmarked_sheet_in_black_and_white_is_blank(one_page, scanner):
    batch = scanner(one_page, black_and_white(one_page.blank(0)[0]))
    assert (batch.pages[0].status, batch.doubts) == ("unmarked", 0)


@pytest.mark.parametrize("suffix", ["tif", "png", "pdf"])
def test_a_grey_scan_ends_the_doubts_of_one_in_black_and_white(one_page, scanner, suffix):
    sheet = sheet_of(one_page, one_page.blank(0)[0])
    sheet.mark(bubbles_of(one_page, TRUTHS)[0][0], 1.65, PEN)
    scanner(one_page, scanner.saved(black_and_white(sheet.image), suffix))
    assert doubted(scanner.rows[0][TRUTHS]) == DROPPED
    scanner(one_page, sheet.image)
    assert scanner.rows[0][TRUTHS] == "T, ?, ?, ?"


def test_a_large_cross_that_is_cancelled_with_a_slightly_larger_one(one_page, scanner):
    sheet, lines = sheet_of(one_page, one_page.blank(0)[0]), bubbles_of(one_page, TRUTHS)
    pen = PEN._replace(style="cross", size=1.2)
    for line in (*lines, *bubbles_of(one_page, "lloyd-round-1.assignment")):
        sheet.mark(line[0], 1.65, pen)
    sheet.draw(lines[1][0] + 2.3 * np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]), pen)
    scanner(one_page, sheet.image)
    assert "crossed out" in doubted(scanner.rows[0][TRUTHS])


@pytest.mark.parametrize("line, radius", [(0, 1.55), (2, 0.6)], ids=["outline", "blot"])
def test_what_black_and_white_makes_of_a_light_fill(one_page, scanner, line, radius):
    sheet, lines = sheet_of(one_page, one_page.blank(0)[0]), bubbles_of(one_page, NUMBER)
    for own in (lines[1], *bubbles_of(one_page, TRUTHS)):
        sheet.mark(own[-1], 1.65, PEN)
    angles = np.linspace(0, 2 * np.pi, 40)
    ring = lines[line][-1] + np.c_[np.cos(angles), np.sin(angles)] * radius
    sheet.draw([ring], PEN._replace(width=0.3))
    if line:
        sheet.mark(lines[line][-1], radius, PEN)
    scanner(one_page, black_and_white(sheet.image))
    assert doubted(scanner.rows[0][NUMBER])


def test_a_long_line_that_ends_in_a_bubble_is_no_tick(one_page, scanner):
    sheet, lines = sheet_of(one_page, one_page.blank(0)[0]), bubbles_of(one_page, NUMBER)
    sheet.mark(lines[1][5], 1.65, pen := PEN._replace(style="tick"))
    sheet.draw([lines[2][-1] + np.array([(1, -2), (-6, 12)])], pen)
    scanner(one_page, sheet.image)
    assert "A line" in doubted(scanner.rows[0][NUMBER])
