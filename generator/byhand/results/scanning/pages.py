"""Reading one scanned page."""

import io
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from multiprocessing import parent_process
from zlib import Z_RLE

import cv2
import numpy as np
from PIL import Image

from byhand.errors import InputError
from byhand.formats.answer_sheets.grey_patch import GREY_PATCH, PATCH_DARKNESS
from byhand.record.answer_sheets import AnswerSheets, Box, Frame
from byhand.results.pieces import WHOSE
from byhand.results.scanning import locating, tuning
from byhand.results.scanning.files import Source
from byhand.results.scanning.judging import Habits, habits_of, has_grey_fills, judged
from byhand.results.scanning.locating import Array, Found, cut
from byhand.results.scanning.measuring import Measured, measured
from byhand.results.scanning.pictures import Tones, picture_of
from byhand.results.scanning.readings import OF_THE_SCAN, Reading, SheetPage, Task, Unread

# In pixels. A part's panels stand side by side in its crop, as far as this allows.
_CROP_WIDTH = 560
# About 110 dpi, since crops go into every student's feedback.
_CROP_SCALE = 4.4 / tuning.SCALE
# Millimetres round a panel in its crop: where it was found exactly, and where it was not.
_CROP_MARGIN, _WIDE_CROP_MARGIN = 0.7, 2
_SHADES = [255 - 17 * level for level in range(16) for _ in "rgb"]

_TOO_SMALL = "It has too few pixels to read. Scan it at 150 dpi, or photograph it from nearer."
_NO_MARKS = (
    "Its black corner squares are cut off, covered or at too steep a slant. "
    "Scan it again, flat and with all four in view."
)
_TORN = "Its code is damaged or cut off. Scan it again, or type it in with `byhand desk`."
_FOREIGN = "No answer sheet of this run is to be seen in it."

if parent_process():
    # The other workers have the other cores.
    cv2.setNumThreads(1)


def _crop(pieces: Sequence[Array]) -> bytes:
    """Make a PNG of sixteen greys, which shows what was rubbed out but not the paper's grain."""
    pieces = [cv2.resize(piece, None, fx=_CROP_SCALE, fy=_CROP_SCALE) for piece in pieces]
    places, x, y, bottom = [], 0, 0, 0
    for piece in pieces:
        if x and x + piece.shape[1] > _CROP_WIDTH:
            x, y = 0, bottom
        places.append((x, y))
        x, bottom = x + piece.shape[1], max(bottom, y + len(piece))
    width = max(x + piece.shape[1] for (x, _), piece in zip(places, pieces, strict=True))
    levels = np.zeros((bottom, width), np.uint8)
    for (x, y), piece in zip(places, pieces, strict=True):
        levels[y : y + len(piece), x : x + piece.shape[1]] = piece * 15.9
    image = Image.fromarray(levels)
    image.putpalette(_SHADES)
    image.save(file := io.BytesIO(), "PNG", bits=4, compress_type=Z_RLE)
    return file.getvalue()


def _joined(panels: Sequence[Reading]) -> Reading:
    # A doubt that a better scan would end must not hide one that it would not.
    for number, own in sorted(enumerate(panels, 1), key=lambda x: x[1].doubt in OF_THE_SCAN):
        if own.doubt:
            where = f" See block {number}." * (len(panels) > 1 and own.doubt not in OF_THE_SCAN)
            return Reading(doubt=own.doubt + where)
    return Reading(tuple(entry for own in panels for entry in own.entries))


def _read(
    page: Array, found: Found, measures: Sequence[Measured], task: Task, habits: Habits
) -> SheetPage:
    layout = task.sheets.layouts[found.code.layout]
    frame, placed = layout.frame, layout.pages[found.code.page - 1]
    panels = [task.sheets.panels[own.panel] for own in placed]
    judgements = judged(page, panels, measures, habits)
    readings: dict[tuple[str, str], Reading] = {WHOSE: Reading()}
    pieces: dict[tuple[str, str], list[Array]] = {WHOSE: [cut(page, frame.name, more=1)]}
    for part, group in groupby(range(len(placed)), lambda n: (placed[n].question, placed[n].part)):
        own = list(group)
        readings[part] = _joined([judgements[n] for n in own])
        for n in own:
            panel, at = panels[n], measures[n] if measures[n].is_clear else placed[n]
            more = _CROP_MARGIN if measures[n].is_clear and panel.lines else _WIDE_CROP_MARGIN
            whole = Box(0, 0, panel.width, panel.height)
            pieces.setdefault(part, []).append(cut(page, whole, at.x, at.y, more))
    crops = {part: _crop(own) for part, own in pieces.items()}
    is_key = bool(cut(page, frame.key_tag).mean() > tuning.KEY_TAG_DARKNESS)
    return SheetPage(found.code, is_key, readings, crops)


def _has_kept_the_patch(page: Array) -> bool:
    """Black and white turns the grey patch white, or black, or into dots with white between."""
    shares = cut(page, GREY_PATCH, more=-tuning.PATCH_EDGE) / PATCH_DARKNESS
    return bool(shares.min() > 1 / tuning.PATCH_ERROR and shares.max() < tuning.PATCH_ERROR)


def _sheet(grey: Array, found: Found, task: Task, tones: Tones) -> SheetPage | Unread:
    code, layout = found.code, task.sheets.layouts.get(found.code.layout)
    if code.run != task.run:
        return Unread("other run", f"It is of run {code.run}. Scan it with that run's record.")
    if layout is None or code.page > len(layout.pages):
        note = "It is of a reprint of this run. Give the record.json that came with its PDF."
        return Unread("other layout", note, code)
    if found.scale(layout.frame.code) < tuning.LEAST_SCALE:
        return Unread("unclear", _TOO_SMALL, code)
    if (placing := locating.placing_of(grey, found, layout.frame)) is None:
        return Unread("unclear", _NO_MARKS, code)
    page, panels = locating.flattened(grey, placing, layout.frame), task.sheets.panels
    measures = [measured(page, panels[p.panel], p.x, p.y) for p in layout.pages[code.page - 1]]
    # Two marks cannot show a slant, so the panels must bear them out.
    if placing.marks == 2 and 2 * sum(own.is_clear for own in measures) <= len(measures):
        return Unread("unclear", _NO_MARKS, code)
    # Pure black on pure white may have been through black and white, unless it shows a true grey.
    is_black_and_white = tones == "black and white" or (
        tones == "unknown"
        and locating.is_stark(grey, placing, layout.frame)
        and not (_has_kept_the_patch(page) or has_grey_fills(measures))
    )
    habits = habits_of(measures, is_black_and_white, task.dark_marks)
    return _read(page, found, measures, task, habits)


def _without_a_code(grey: Array, sheets: AnswerSheets) -> Unread:
    """Tell one of the run's pages from another form with corner squares, by its first panel."""
    firsts = defaultdict[Frame, set[tuple[str, float, float]]](set)
    for layout in sheets.layouts.values():
        firsts[layout.frame].update((page[0].panel, page[0].x, page[0].y) for page in layout.pages)
    for frame, places in firsts.items():
        for placing in locating.placings_without_a_code(grey, frame):
            page = locating.flattened(grey, placing, frame)
            if any(measured(page, sheets.panels[name], x, y).is_clear for name, x, y in places):
                is_small = placing.scale < tuning.LEAST_SCALE
                return Unread("unclear", _TOO_SMALL) if is_small else Unread("torn code", _TORN)
    if max(grey.shape) < tuning.LEAST_SCALE * tuning.USUAL_LENGTH:
        return Unread("unclear", _TOO_SMALL)
    return Unread("foreign", _FOREIGN)


def _is_large(found: Found, sheets: AnswerSheets) -> bool:
    layout = sheets.layouts.get(found.code.layout)
    return layout is None or found.scale(layout.frame.code) >= tuning.GOOD_SCALE


def read_page(task: Task, source: Source) -> list[SheetPage | Unread]:
    """Read each sheet in a page's picture, or say why there is none."""
    try:
        grey, tones = picture_of(source)
        codes = locating.codes_in(grey, persist=False)
        if not codes and locating.is_blank(grey):
            return [Unread("blank")]
        may_be_a_sheet = bool(codes) or locating.has_corner_marks(grey)
        codes = codes or locating.codes_in(grey, persist=may_be_a_sheet)
        if not (codes and all(_is_large(found, task.sheets) for found in codes)):
            fine = picture_of(source, in_full=True).grey
            if fine.size > grey.size and (more := locating.codes_in(fine, persist=may_be_a_sheet)):
                grey, codes = fine, more
    except InputError as error:
        return [Unread("bad file", str(error))]
    if not codes:
        return [_without_a_code(grey, task.sheets)]
    return [_sheet(grey, found, task, tones) for found in codes]
