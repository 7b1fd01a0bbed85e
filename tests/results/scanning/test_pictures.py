"""A sheet is found however it was copied, and a page that is not read is told why."""

import cv2
import numpy as np
import pytest
from PIL import Image

import simulated
from byhand.formats.answer_sheets.layout import frame_of

MILLIMETRE = 150 / 25.4
LETTER_HEIGHT = 11 * 150


def is_read_rightly(scanner, truths):
    return {h: scanner.rows[0][h] for h in truths} == {h: x.text for h, x in truths.items()}


def first_page(batch):
    return batch.pages[0].status, batch.pages[0].note


def without_its_code(hall, page):
    frame = frame_of(hall.record)
    sheet, code = simulated.Sheet(page, 150, frame, None), frame.code
    left, top = ((sheet.origin + np.array([code.x, code.y])) * MILLIMETRE).astype(int)
    sheet.image[top - 5 : top + 90, left - 5 : left + 90] = 255
    return sheet.image


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_steep_photo(one_page, scanner, seed):
    (page,), truths = one_page.sit(seed=2)
    rng = np.random.default_rng(seed)
    scanner(one_page, simulated.photographed(rng, page, (1800, 2400), slant=0.3))
    assert is_read_rightly(scanner, truths)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_photo_of_1200_by_1600(one_page, scanner, seed):
    (page,), truths = one_page.sit(seed=2)
    photo = simulated.photographed(np.random.default_rng(seed), page, (1200, 1600))
    scanner(one_page, scanner.saved(photo, "jpg"))
    assert is_read_rightly(scanner, truths)


@pytest.mark.parametrize("turn", [0, 2], ids=["foot cut off", "head cut off"])
def test_a4_that_is_scanned_at_letter_size(one_page, scanner, turn):
    (page,), truths = one_page.sit()
    scan = simulated.scanned(np.random.default_rng(3), page, 150, turn=turn, shrink=1, skew=0.3)
    scanner(one_page, np.asarray(scan)[:LETTER_HEIGHT])
    assert is_read_rightly(scanner, truths)


@pytest.mark.parametrize("orientation", [None, 2, 5])
def test_a_mirrored_picture_with_or_without_its_exif_tag(one_page, scanner, orientation):
    (page,), truths = one_page.sit()
    exif = Image.Exif()
    exif.update({0x0112: orientation} if orientation else {})
    mirrored = page.T if orientation == 5 else page[:, ::-1]
    scanner(one_page, scanner.saved(mirrored, "jpg", exif=exif))
    assert is_read_rightly(scanner, truths)


def test_a_steep_photo_that_lacks_two_corners_is_refused_for_that(one_page, scanner):
    (page,), _ = one_page.sit()
    page[LETTER_HEIGHT:] = 255
    photo = simulated.photographed(np.random.default_rng(1), page, (1800, 2400), slant=0.3)
    status, note = first_page(scanner(one_page, photo))
    assert (status, "cut off" in note) == ("unclear", True)


@pytest.mark.parametrize("dpi", [40, 72])
def test_a_picture_with_too_few_pixels_is_refused_for_that(one_page, scanner, dpi):
    status, note = first_page(scanner(one_page, one_page.blank(0, dpi)[0]))
    assert (status, "too few pixels" in note) == ("unclear", True)


@pytest.mark.parametrize("turn", [0, 1, 2])
def test_a_sheet_whose_code_is_torn(one_page, scanner, turn):
    page = without_its_code(one_page, one_page.sit()[0][0])
    if turn:
        page[:130, -130:] = 255
    assert first_page(scanner(one_page, np.rot90(page, turn)))[0] == "torn code"


def test_a_sheet_whose_head_is_cut_off_through_its_code(one_page, scanner):
    status, note = first_page(scanner(one_page, one_page.sit()[0][0][round(28 * MILLIMETRE) :]))
    assert (status, "cut off" in note) == ("torn code", True)


def test_another_form_with_corner_squares_and_bubbles_is_foreign(one_page, scanner):
    page = one_page.blank(0)[0].copy()
    page[:, 115:-115] = page[115:-115] = 255
    for x in range(150, 1100, 40):
        for y in range(200, 1500, 45):
            cv2.circle(page, (x, y), 11, 0, 2)
    assert first_page(scanner(one_page, page))[0] == "foreign"
