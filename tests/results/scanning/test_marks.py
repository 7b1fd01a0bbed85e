"""Each part of a simulated script is read as its student meant it, or is a doubt."""

from itertools import groupby

import numpy as np
import pytest
from PIL import Image

import simulated
from byhand.formats.answer_sheets.filling import filled, fitting
from byhand.formats.answer_sheets.grey_patch import GREY_PATCH
from byhand.formats.answer_sheets.layout import frame_of, set_out
from byhand.results.scanning.readings import DROPPED
from byhand.results.scans import doubted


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
    gaps = {heading for heading, truth in truths.items() if not truth.is_complete}
    assert doubts(scanner.rows[0], truths) == (gaps if mode == "black and white" else set())


def test_a_photo(one_page, scanner):
    (page,), truths = one_page.sit(seed=2)
    scanner(one_page, simulated.photographed(np.random.default_rng(2), page, (1800, 2400)))
    assert doubts(scanner.rows[0], truths) == set()


@pytest.mark.parametrize("suffix", ["tif", "png"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda page: Image.fromarray(page.astype(np.uint16) * 257),
        lambda page: Image.fromarray(np.dstack([page * 0, 255 - page])),
        lambda page: Image.fromarray(page).convert("CMYK"),
        lambda page: Image.fromarray(page).convert("RGB"),
        lambda page: Image.fromarray(page).quantize(16),
    ],
    ids=["16 bits", "transparent", "CMYK", "RGB", "palette"],
)
def test_unusual_pictures(one_page, scanner, saved, suffix):
    (page,), truths = one_page.sit()
    image = saved(page)
    scanner(
        one_page, scanner.saved(image, "jpg" if (image.mode, suffix) == ("CMYK", "png") else suffix)
    )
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
        ("  12", "  12", "12"),
        ("  12", "12", None),
        ("- 12", "-12", "-12"),
        (".5", "", ".5"),
        ("-12", "12", "-12"),
        ("12", "-12", None),
        (" 38", "-38", None),
        (" 38", " 38", None),
        ("  38", " -38", None),
        ("12", " 24", None),
        (" .25", "8 2", None),
        ("  .25", " 8 2", None),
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
        sheet.write(character.strip(), corner, box, pen)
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
    "heading, marks, written, speck, cell",
    [
        (TRUTHS, [0, 1, 2, 3], "", None, "T, T, T, T"),
        (TRUTHS, [0, 1, 3], "", None, None),
        (TRUTHS, [], "", None, None),
        (SELECTION, [0], "", None, None),
        (SELECTION, [], "", None, None),
        (NUMBER, [1], "9", None, "9"),
        (NUMBER, [3], "  9", None, "9"),
        (NUMBER, [2], " 9", None, None),
        (NUMBER, [0, 2], "-9", None, "-9"),
        (NUMBER, [1], "9", 5, "9"),
        (NUMBER, [1], "9", 0, None),
        (NUMBER, [1], "", None, None),
        (NUMBER, [], "", None, None),
    ],
)
def test_in_black_and_white_what_could_hide_a_lost_mark_is_a_doubt(
    one_page, scanner, heading, marks, written, speck, cell
):
    sheet, lines = sheet_of(one_page, one_page.blank(0)[0]), bubbles_of(one_page, heading)
    sheet.mark(bubbles_of(one_page, "lloyd-round-1.assignment")[0][0], 1.65, PEN)
    for line in marks:
        sheet.mark(lines[line][-1 if heading == NUMBER else 0], 1.65, PEN)
    grid = first_grid(one_page)
    for box, character in zip(grid.drawn.panel.boxes, written, strict=False):
        sheet.write(character.strip(), np.array([grid.x, grid.y]), box, PEN)
    if speck is not None:
        x, y = np.rint((lines[speck][-1] + sheet.origin) * sheet.scale).astype(int)
        sheet.image[y, x] = 0
    scanner(one_page, black_and_white(sheet.image))
    read = scanner.rows[0][heading]
    assert read == cell if cell else doubted(read) == DROPPED
    assert any("--dark-marks" in message for message in scanner.messages)


@pytest.mark.parametrize("seed", [1, 2])
def test_no_single_mark_can_vanish_unnoticed_in_black_and_white(one_page, scanner, seed):
    """Each page lacks one mark of every part, and together they lack every mark."""
    blank, rng = one_page.blank(0)[0], np.random.default_rng(seed)
    (items,) = set_out(one_page.record, one_page.record.papers[0])
    parts = []
    for asked, group in groupby(items, lambda item: item.asked):
        own = list(group)
        panels = [item.drawn.panel for item in own]
        numbers = [str(rng.choice(("-7", "48", "-1.5"))) for _ in panels]
        entries = numbers if panels[0].holds == "number" else fitting(asked, panels[0])
        parts.append(list(zip(own, filled(asked, panels, entries), strict=True)))
    for turn in range(max(len(fill.centres) for part in parts for _, fill in part)):
        sheet = sheet_of(one_page, blank)
        for part in parts:
            for number, (item, fill) in enumerate(part):
                corner, lost = np.array([item.x, item.y]), turn % len(fill.centres)
                for place, centre in enumerate(fill.centres):
                    if number or place != lost:
                        sheet.mark(corner + centre, 1.65, PEN)
                for box, character in zip(item.drawn.panel.boxes, fill.written, strict=False):
                    sheet.write(character, corner, box, PEN)
        scanner.out = scanner.folder / f"out-{turn}"
        assert scanner(one_page, black_and_white(sheet.image)).doubts == len(parts)


def fill_in(sheet, hall, heading, bubbled, written, pen=PEN):
    """A number of the first paper, with a space for each column or box that is left empty."""
    (items,) = set_out(hall.record, hall.record.papers[0])
    item = next(x for x in items if f"{x.asked.problem.id}.{x.asked.part.name}" == heading)
    panel, corner = item.drawn.panel, np.array([item.x, item.y])
    for line, symbol in zip(panel.columns, bubbled, strict=False):
        if symbol != " ":
            sheet.mark(corner + line.centres[line.means.index(symbol)], panel.radius, pen)
    for box, character in zip(panel.boxes, written, strict=False):
        sheet.write(character.strip(), corner, box, pen)


def test_a_page_that_has_lost_a_mark_vouches_for_no_number_until_it_is_scanned_in_grey(
    one_page, scanner
):
    sheet, other = sheet_of(one_page, one_page.blank(0)[0]), "lloyd-round-1.objective"
    pencil, third = PEN._replace(darkness=0.38, width=0.6), "kmeanspp-next-1.probability"
    dark = pencil._replace(darkness=0.6)
    for line in bubbles_of(one_page, TRUTHS):
        sheet.mark(line[0], 1.65, dark)
    # One number loses a bubble. Another loses a bubble and its writing, which leaves no trace.
    for heading, written in ((NUMBER, "124"), (other, "12"), (third, "124")):
        fill_in(sheet, one_page, heading, "12", written, dark)
    for heading, written in ((NUMBER, ""), (other, "  4"), (third, "")):
        fill_in(sheet, one_page, heading, "  4", written, pencil._replace(darkness=0.48))
    scanner(one_page, Image.fromarray(sheet.image > 122))
    assert {doubted(scanner.rows[0][x]) for x in (NUMBER, other, SELECTION)} == {DROPPED}
    assert scanner.rows[0][TRUTHS] == "T, T, T, T"
    scanner(one_page, sheet.image)
    assert [scanner.rows[0][x] for x in (NUMBER, other, SELECTION)] == ["124", "124", ""]


def test_a_page_in_grey_whose_marks_are_fading_vouches_for_no_number(one_page, scanner):
    sheet = sheet_of(one_page, one_page.blank(0)[0])
    fill_in(sheet, one_page, NUMBER, "12", "12")
    for heading in ("lloyd-round-1.objective", "kmeanspp-next-1.probability"):
        fill_in(sheet, one_page, heading, "12", "", PEN._replace(darkness=0.2))
    scanner(one_page, sheet.image)
    assert all("so faint" in doubted(scanner.rows[0][x]) for x in (NUMBER, TRUTHS))


@pytest.mark.parametrize(
    "factor, how, suffix",
    [
        (1, "BOX", "jpg"),
        (0.5, "BOX", "jpg"),
        (0.6, "BOX", "jpg"),
        (0.5, "BOX", "pdf"),
        (0.5, "BILINEAR", "jpg"),
        (0.5, "LANCZOS", "png"),
        (0.35, "BILINEAR", "png"),
        (0.6, "BICUBIC", "tif"),
    ],
)
def test_black_and_white_that_is_shrunk_and_saved_again_keeps_its_safeguards(
    one_page, scanner, factor, how, suffix
):
    blank, rng = one_page.blank(0, 300)[0], np.random.default_rng(1)
    sheet = simulated.Sheet(blank, 300, frame_of(one_page.record), rng)
    for line in bubbles_of(one_page, TRUTHS)[1:]:
        sheet.mark(line[0], 1.65, PEN._replace(style="tick"))
    image = simulated.resaved(black_and_white(sheet.image), factor, Image.Resampling[how])
    scanner(one_page, scanner.saved(image, suffix, **({} if suffix == "tif" else {"quality": 60})))
    assert doubted(scanner.rows[0][TRUTHS]) == DROPPED


def patch_on(sheet):
    left, top = ((sheet.origin + np.array([GREY_PATCH.x, GREY_PATCH.y])) * sheet.scale).astype(int)
    width, height = (round(x * sheet.scale) + 2 for x in (GREY_PATCH.width, GREY_PATCH.height))
    return sheet.image[top : top + height, left : left + width]


def test_a_printers_dots_that_outlast_black_and_white_are_no_grey(one_page, scanner):
    sheet = simulated.Sheet(one_page.blank(0, 300)[0], 300, frame_of(one_page.record), None)
    patch = patch_on(sheet)
    patch[:] = 255
    patch[::3, ::3] = 0
    scanner(one_page, simulated.resaved(black_and_white(sheet.image), 0.5))
    assert doubted(scanner.rows[0][TRUTHS]) == DROPPED


@pytest.mark.parametrize("darkness, is_grey", [(0.6, True), (1.2, False)])
def test_with_no_patch_only_grey_fills_vouch_for_pure_black_on_white(
    one_page, scanner, darkness, is_grey
):
    sheet = sheet_of(one_page, one_page.blank(0)[0])
    patch_on(sheet)[:] = 255
    for line in bubbles_of(one_page, "lloyd-round-1.assignment"):
        sheet.mark(line[0], 1.65, PEN._replace(darkness=darkness, width=0.6))
    scanner(one_page, sheet.image)
    assert doubted(scanner.rows[0][TRUTHS]) == ("" if is_grey else DROPPED)


def test_pencil_on_pure_white_in_a_jpeg_is_grey(one_page, scanner):
    sheet = sheet_of(one_page, one_page.blank(0)[0])
    sheet.mark(bubbles_of(one_page, TRUTHS)[0][0], 1.65, PEN._replace(darkness=0.7))
    scanner(one_page, scanner.saved(sheet.image, "jpg"))
    assert scanner.rows[0][TRUTHS] == "T, ?, ?, ?"


def test_yes_and_no_are_read_as_ticks_and_in_grey_a_no_may_be_left_out(one_page, scanner):
    lines = bubbles_of(one_page, SELECTION)
    for number, as_scanned in enumerate((black_and_white, Image.fromarray)):
        sheet = sheet_of(one_page, one_page.blank(0)[0])
        for row, line in enumerate(lines):
            if row in (0, 2) or not number:
                sheet.mark(line[0 if row in (0, 2) else 1], 1.65, PEN)
        scanner.out = scanner.folder / f"out-{number}"
        scanner(one_page, as_scanned(sheet.image))
        assert scanner.rows[0][SELECTION] == "A, C"


def test_no_in_every_row_is_not_a_blank(one_page, scanner):
    sheet = sheet_of(one_page, one_page.blank(0)[0])
    for line in bubbles_of(one_page, SELECTION)[:-1]:
        sheet.mark(line[1], 1.65, PEN)
    scanner(one_page, sheet.image)
    assert "none of these" in doubted(scanner.rows[0][SELECTION])


def test_with_dark_marks_a_blank_in_black_and_white_is_a_blank(one_page, scanner):
    sheet = sheet_of(one_page, one_page.blank(0)[0])
    for line in (bubbles_of(one_page, TRUTHS)[0][:1], bubbles_of(one_page, NUMBER)[1]):
        sheet.mark(line[-1], 1.65, PEN)
    assert not scanner(one_page, black_and_white(sheet.image), dark_marks=True).doubts
    assert [scanner.rows[0][x] for x in (TRUTHS, NUMBER, SELECTION)] == ["T, ?, ?, ?", "9", ""]


def test_a_page_of_which_black_and_white_leaves_one_digit_has_no_blanks(one_page, scanner):
    sheet = sheet_of(one_page, one_page.blank(0)[0])
    fill_in(sheet, one_page, NUMBER, "", "7")
    scanner(one_page, black_and_white(sheet.image))
    assert {doubted(cell) for name, cell in scanner.rows[0].items() if "." in name} == {DROPPED}


def test_a_page_of_which_black_and_white_leaves_one_thick_outline_has_no_blanks(one_page, scanner):
    sheet, angles = sheet_of(one_page, one_page.blank(0)[0]), np.linspace(0, 2 * np.pi, 40)
    ring = bubbles_of(one_page, TRUTHS)[0][0] + np.c_[np.cos(angles), np.sin(angles)] * 1.8
    sheet.draw([ring], PEN._replace(width=0.5))
    scanner(one_page, black_and_white(sheet.image))
    assert all(doubted(cell) for name, cell in scanner.rows[0].items() if "." in name)


def test_an_empty_box_in_black_and_white_may_have_lost_its_words(two_pages, scanner):
    sheet, items = (
        sheet_of(two_pages, two_pages.blank(0)[0]),
        set_out(two_pages.record, two_pages.record.papers[0])[0],
    )
    for line in items[0].drawn.panel.lines:
        sheet.mark(np.add(line.centres[0], (items[0].x, items[0].y)), 1.65, PEN)
    scanner(two_pages, black_and_white(sheet.image))
    assert doubted(scanner.rows[0]["recall-1.answer"]) == DROPPED


def test_an_unmarked_sheet_in_black_and_white_may_have_lost_every_mark(one_page, scanner):
    scanner(one_page, black_and_white(one_page.blank(0)[0]))
    cells = [cell for heading, cell in scanner.rows[0].items() if "." in heading]
    assert set(map(doubted, cells)) == {DROPPED}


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


@pytest.mark.parametrize("line", [0, 2, 4], ids=["sign", "point", "digit"])
def test_a_blot_beside_a_written_number_is_no_part_of_it(one_page, scanner, line):
    sheet, lines = sheet_of(one_page, one_page.blank(0)[0]), bubbles_of(one_page, NUMBER)
    for own in (lines[3], *bubbles_of(one_page, TRUTHS)):
        sheet.mark(own[-1], 1.65, PEN)
    grid = first_grid(one_page)
    sheet.write("9", np.array([grid.x, grid.y]), grid.drawn.panel.boxes[2], PEN)
    sheet.mark(lines[line][-(line == 4)], 0.6, PEN)
    scanner(one_page, black_and_white(sheet.image))
    assert doubted(scanner.rows[0][NUMBER])


def test_a_speck_in_a_box_does_not_vouch_for_one_in_a_bubble(one_page, scanner):
    sheet, grid = sheet_of(one_page, one_page.blank(0)[0]), first_grid(one_page)
    for own in (*bubbles_of(one_page, TRUTHS), *bubbles_of(one_page, "lloyd-round-1.assignment")):
        sheet.mark(own[-1], 1.65, PEN)
    box = grid.drawn.panel.boxes[0]
    for spot in (bubbles_of(one_page, NUMBER)[1][5], (grid.x + box.x + 2, grid.y + box.y + 3)):
        sheet.mark(np.array(spot), 0.35, PEN._replace(wobble=0))
    scanner(one_page, sheet.image)
    assert doubted(scanner.rows[0][NUMBER])


@pytest.mark.parametrize("written, cell", [("-7", "-7"), (" 7", None)])
def test_a_stroke_from_the_boxes_into_the_minus_bubble_needs_a_written_minus(
    one_page, scanner, written, cell
):
    sheet, pen = sheet_of(one_page, one_page.blank(0)[0]), PEN._replace(style="tick")
    fill_in(sheet, one_page, NUMBER, " 7", written, pen)
    sign = bubbles_of(one_page, NUMBER)[0][0]
    sheet.draw([sign + np.array([(-1.1, 0), (-0.4, 0.9), (0.2, -0.3), (6.5, -8)])], pen)
    scanner(one_page, sheet.image)
    assert scanner.rows[0][NUMBER] == cell if cell else doubted(scanner.rows[0][NUMBER])


def test_a_long_line_that_ends_in_a_bubble_is_no_tick(one_page, scanner):
    sheet, lines = sheet_of(one_page, one_page.blank(0)[0]), bubbles_of(one_page, NUMBER)
    sheet.mark(lines[1][5], 1.65, pen := PEN._replace(style="tick"))
    sheet.draw([lines[2][-1] + np.array([(1, -2), (-6, 12)])], pen)
    scanner(one_page, sheet.image)
    assert "A line" in doubted(scanner.rows[0][NUMBER])


@pytest.mark.parametrize("heading, line", [(TRUTHS, 3), (SELECTION, 1), (NUMBER, 2)])
def test_a_light_stroke_off_the_middle_of_a_bubble_is_no_blank(one_page, scanner, heading, line):
    sheet, lines = sheet_of(one_page, one_page.blank(0)[0]), bubbles_of(one_page, heading)
    sheet.mark(lines[line - 1][-1 if heading == NUMBER else 0], 1.65, PEN)
    stroke = lines[line][0] + np.array([(-1.45, 0.15), (0.15, -1.45)])
    sheet.draw([stroke], PEN._replace(darkness=0.4, width=0.3))
    scanner(one_page, sheet.image)
    assert "faint" in doubted(scanner.rows[0][heading])
