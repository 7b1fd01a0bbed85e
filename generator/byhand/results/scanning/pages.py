"""Reading one scanned page."""

import io
from collections.abc import Sequence
from itertools import groupby
from multiprocessing import parent_process
from zlib import Z_RLE

import cv2
import numpy as np
from PIL import Image

from byhand.errors import InputError
from byhand.record.answer_sheets import AnswerSheets, Box, Frame
from byhand.results.scanning import locating
from byhand.results.scanning.files import Source, picture_of
from byhand.results.scanning.judging import hand_of, judged, wary
from byhand.results.scanning.locating import Array, Found, cut
from byhand.results.scanning.measuring import measured
from byhand.results.scanning.readings import OF_THE_SCAN, Reading, SheetPage, Task, Unread
from byhand.results.scans import WHOSE

# Pixels to a millimetre of the sheet: about 95 dpi, and about 120.
LEAST_SCALE, _GOOD_SCALE = 3.7, 4.7
# In pixels. A part's panels stand side by side in its crop, as far as this allows.
_CROP_WIDTH = 560
# About 110 dpi, since crops go into every student's feedback.
_CROP_SCALE = 4.4 / locating.SCALE
_SHADES = [255 - 17 * level for level in range(16) for _ in "rgb"]

if parent_process():
    # The other workers have the other cores.
    cv2.setNumThreads(1)


def _crop(pieces: Sequence[Array]) -> bytes:
    """A PNG of sixteen greys, which shows what was rubbed out but not the paper's grain."""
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


def _read(page: Array, found: Found, frame: Frame, task: Task, is_bilevel: bool) -> SheetPage:
    sheets = task.sheets
    placed = sheets.layouts[found.code.layout].pages[found.code.page - 1]
    panels = [sheets.panels[own.panel] for own in placed]
    measures = [measured(page, p, own.x, own.y) for p, own in zip(panels, placed, strict=True)]
    hand = hand_of(measures, is_bilevel, task.dark_marks)
    judgements = wary([judged(page, *pair, hand) for pair in zip(panels, measures, strict=True)])
    readings: dict[tuple[str, str], Reading] = {WHOSE: Reading()}
    pieces: dict[tuple[str, str], list[Array]] = {WHOSE: [cut(page, frame.name, more=1)]}
    for part, group in groupby(range(len(placed)), lambda n: (placed[n].question, placed[n].part)):
        own = list(group)
        readings[part] = _joined([judgements[n] for n in own])
        for n in own:
            panel, at = panels[n], measures[n] if measures[n].is_clear else placed[n]
            more = 0.7 if measures[n].is_clear and panel.lines else 2
            whole = Box(0, 0, panel.width, panel.height)
            pieces.setdefault(part, []).append(cut(page, whole, at.x, at.y, more))
    crops = {part: _crop(own) for part, own in pieces.items()}
    return SheetPage(found.code, bool(cut(page, frame.key_tag).mean() > 0.4), readings, crops)


def _sheet(grey: Array, found: Found, task: Task, is_bilevel: bool) -> SheetPage | Unread:
    code, layout = found.code, task.sheets.layouts.get(found.code.layout)
    if code.run != task.run:
        return Unread("other run", f"It is of run {code.run}. Scan it with that run's record.")
    if layout is None or code.page > len(layout.pages):
        note = "It is of a reprint of this run. Give the record.json that came with its PDF."
        return Unread("other layout", note, code)
    if found.scale(layout.frame.code) < LEAST_SCALE:
        return Unread("unclear", "It is too small to read. Scan it at 150 dpi or more.", code)
    if (page := locating.flattened(grey, found, layout.frame)) is None:
        note = "Its black corner squares were not found. Scan it again, whole and flat."
        return Unread("unclear", note, code)
    return _read(page, found, layout.frame, task, is_bilevel)


def _is_large(found: Found, sheets: AnswerSheets) -> bool:
    layout = sheets.layouts.get(found.code.layout)
    return layout is None or found.scale(layout.frame.code) >= _GOOD_SCALE


def read_page(task: Task, source: Source) -> list[SheetPage | Unread]:
    """One for each sheet in the picture."""
    try:
        picture = picture_of(source)
        grey = np.asarray(picture.grey)
        codes = locating.codes_in(grey, persist=False)
        if not codes and locating.is_blank(grey):
            return [Unread("blank")]
        is_sheet = bool(codes) or locating.has_corner_marks(grey)
        codes = codes or locating.codes_in(grey, persist=is_sheet)
        if not (codes and all(_is_large(found, task.sheets) for found in codes)):
            fine = np.asarray(picture_of(source, in_full=True).grey)
            if fine.size > grey.size and (more := locating.codes_in(fine, persist=is_sheet)):
                grey, codes = fine, more
    except InputError as error:
        return [Unread("bad file", str(error))]
    if codes:
        return [_sheet(grey, found, task, picture.is_bilevel) for found in codes]
    if is_sheet:
        note = "Its code cannot be read. Scan it again, or type it in with `byhand desk`."
        return [Unread("torn code", note)]
    return [Unread("foreign", "It has no answer sheet's code or corner squares.")]
