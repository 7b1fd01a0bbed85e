"""Finding a sheet in a picture, and laying it flat."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from byhand.record.answer_sheets import Box, Frame, PageCode, page_code

Array: TypeAlias = NDArray[Any]

# Pixels to a millimetre of a flat page, and millimetres that it has round the frame.
SCALE, BORDER = 6, 8
# The same scale, where only corner marks are looked for.
_COARSE = 2
# How far from its place the code may be, in millimetres, once the corner marks are in theirs.
_MOST_ASTRAY = 3.0
# As much of that as it counts against a placing to have only three marks.
_LOST_MARK = 1.2
_QR_CODES: Any = zxingcpp.BarcodeFormat.QRCode


class Found(NamedTuple):
    code: PageCode
    # In the picture, clockwise from the code's own top left.
    corners: Array

    def scale(self, box: Box) -> float:
        """Pixels to a millimetre."""
        return float(np.sqrt(cv2.contourArea(self.corners) / (box.width * box.height)))


def centile(values: Array, percent: float) -> float:
    """Without interpolation, and ten times as quick as numpy's on a few values."""
    rank = int(percent / 100 * (values.size - 1))
    return float(np.partition(values, rank, axis=None)[rank])


def _square(side: float) -> Array:
    return np.ones((int(side) | 1,) * 2, np.uint8)


def _resized(image: Array, factor: float) -> Array:
    """Halving is several times quicker than averaging over any other area."""
    while factor <= 0.5 and min(image.shape) > 1:
        image, factor = cv2.resize(image, None, fx=0.5, fy=0.5), 2 * factor
    factor = max(factor, 1 / min(image.shape))
    return cv2.resize(image, None, fx=factor, fy=factor)


def _evenly_lit(grey: Array, widest: float) -> Array:
    """Whatever is dark and over `widest` pixels across is taken for a shadow."""
    return cv2.divide(grey, cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _square(widest)), scale=255)


def _small(grey: Array) -> tuple[Array, float]:
    """For a picture of unknown scale: about `_COARSE`, if a page fills it."""
    factor = min(300 * _COARSE / max(grey.shape), 1)
    return _evenly_lit(_resized(grey, factor), 13 * _COARSE), factor


def is_blank(grey: Array) -> bool:
    """Print that shows through from the other side is lighter, and a footer is less."""
    small = _small(grey)[0]
    down, across = (side // 25 for side in small.shape)
    inner = small[down : len(small) - down, across : small.shape[1] - across]
    return bool(np.mean(inner < 190) < 0.002) and not len(_marks(small, _COARSE, 6)[0])


def has_corner_marks(grey: Array) -> bool:
    return len(_marks(_small(grey)[0], _COARSE, 6)[0]) >= 3


def _attempts(grey: Array) -> Iterator[tuple[Array, float]]:
    yield grey, 1
    yield cv2.medianBlur(grey, 3), 1
    smooth = cv2.GaussianBlur(grey, (0, 0), 1)
    yield _evenly_lit(smooth, max(grey.shape) / 40), 1
    yield cv2.addWeighted(smooth, 3, cv2.GaussianBlur(grey, (0, 0), 2.5), -2, 0), 1
    # Toner that has spread, toner that has thinned, and a printer's white lines.
    yield cv2.dilate(grey, np.ones((2, 2), np.uint8)), 1
    yield cv2.erode(smooth, np.ones((2, 2), np.uint8)), 1
    yield cv2.morphologyEx(grey, cv2.MORPH_OPEN, _square(3)), 1
    if max(grey.shape) < 2600:
        yield cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), 2


def codes_in(grey: Array, persist: bool) -> list[Found]:
    """Those of answer sheets. To `persist` is to clean the picture in each of several ways."""
    for image, factor in _attempts(grey):
        found = []
        for barcode in zxingcpp.read_barcodes(
            image, _QR_CODES, try_downscale=persist, try_invert=False
        ):
            at = barcode.position
            points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            if code := page_code(barcode.text):
                corners = np.array([(point.x, point.y) for point in points], np.float32)
                found.append(Found(code, corners / factor))
        if found or not persist:
            return found
    return []


def _marks(lit: Array, scale: float, side: float) -> tuple[Array, Array]:
    """The centre and the area of whatever might be a corner mark."""
    dark = (cv2.blur(lit, (3, 3)) < 160).astype(np.uint8)
    solid = cv2.morphologyEx(dark, cv2.MORPH_OPEN, _square(0.45 * side * scale))
    centres, areas = [], []
    for outline in cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # An outline runs through the middles of the outermost pixels.
        centre, sides, _ = cv2.minAreaRect(outline)
        area = cv2.contourArea(outline) + sum(sides) + 1
        if 0.35 < area / (side * scale) ** 2 < 2.5 and max(sides) + 1 < 1.5 * np.sqrt(area):
            centres.append(centre)
            areas.append(area)
    return np.reshape(centres, (-1, 2)), np.array(areas)


def _corners(box: Box) -> Array:
    right, bottom = box.x + box.width, box.y + box.height
    return np.array([(box.x, box.y), (right, box.y), (right, bottom), (box.x, bottom)], np.float32)


def _moved(points: Array, matrix: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float32)[None], matrix).reshape(-1, 2)


def _affine(source: Array, target: Array) -> Array:
    rows = np.linalg.lstsq(np.c_[source, np.ones(len(source))], target, rcond=None)[0]
    return np.vstack([rows.T, (0, 0, 1)])


def _placing(grey: Array, found: Found, frame: Frame) -> Array | None:
    """From millimetres to pixels. Three corner marks will do for a page that lay flat."""
    factor, half = _COARSE / found.scale(frame.code), frame.mark / 2
    lit = _evenly_lit(_resized(grey, factor), 2.2 * frame.mark * _COARSE)
    centres, areas = _marks(lit, _COARSE, frame.mark)
    centres, areas = (centres + 0.5) / factor - 0.5, areas / factor**2
    code = _corners(frame.code)
    wanted = _corners(Box(half, half, frame.width - frame.mark, frame.height - frame.mark))
    outlines = wanted[:, None] + _corners(Box(0, 0, frame.mark, frame.mark)) - half
    guesses = _moved(wanted, _affine(code, found.corners))
    near = [np.argsort(np.hypot(*(centres - guess).T))[:3].tolist() for guess in guesses]
    best, least = None, _MOST_ASTRAY
    for choice in sorted(product(*([*own, None] for own in near)), key=lambda x: x.count(None)):
        if (lacking := _LOST_MARK * choice.count(None)) >= least:
            break
        corners = [corner for corner, mark in enumerate(choice) if mark is not None]
        marks = [mark for mark in choice if mark is not None]
        if len(set(marks)) < max(len(marks), 3):
            continue
        fit = cv2.getPerspectiveTransform if len(marks) == 4 else _affine
        matrix = fit(wanted[corners], centres[marks].astype(np.float32))
        astray = np.hypot(*(_moved(code, matrix) - found.corners).T).mean() * factor / _COARSE
        if astray < least:
            sizes = [cv2.contourArea(_moved(outlines[corner], matrix)) for corner in corners]
            # A filled bubble that stands in for a mark is too small.
            unlike = np.ptp(np.log(areas[marks] / np.maximum(sizes, 1)))
            if (cost := astray + 2 * unlike + lacking) < least:
                best, least = matrix, cost
    return best


def pixels(millimetres: Any) -> Any:
    """A place in the frame, as one on the flat page."""
    return (millimetres + BORDER) * SCALE


def flattened(grey: Array, found: Found, frame: Frame) -> Array | None:
    """How dark each pixel is, from 0 for the paper to 1 for print; None without corner marks."""
    if (matrix := _placing(grey, found, frame)) is None:
        return None
    if (factor := SCALE / found.scale(frame.code)) < 0.7:
        shift = (factor - 1) / 2
        grey, matrix = (
            _resized(grey, factor),
            [[factor, 0, shift], [0, factor, shift], [0, 0, 1]] @ matrix,
        )
    matrix = matrix @ [[1 / SCALE, 0, -BORDER], [0, 1 / SCALE, -BORDER], [0, 0, 1]]
    size = [round(side + 2 * BORDER) * SCALE for side in (frame.width, frame.height)]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(grey, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    small = cv2.blur(cv2.resize(flat, None, fx=0.5, fy=0.5), (3, 3))
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _square(8.5 * SCALE / 2))
    lit = cv2.divide(flat, cv2.resize(paper, size), scale=255)
    # The lightest place nearby is lighter than most of the paper.
    white = centile(lit[::7, ::7], 55)
    black = min(centile(cut(lit, frame.code), 15), white - 120)
    shades = np.clip((white - np.arange(256)) / max(white - black, 1), 0, 1)
    return cv2.LUT(lit, shades.astype(np.float32))


def cut(page: Array, box: Box, x: float = 0, y: float = 0, more: float = 0) -> Array:
    """The pixels of a box that is moved by `x` and `y`, with `more` millimetres all round."""
    left, top = (max(round(pixels(side - more)), 0) for side in (box.x + x, box.y + y))
    width, height = (round((side + 2 * more) * SCALE) for side in (box.width, box.height))
    return page[top : top + height, left : left + width]
