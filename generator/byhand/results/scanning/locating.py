"""Finding a sheet in a picture, and laying it flat."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from byhand.record.answer_sheets import Box, Frame, PageCode, page_code
from byhand.results.scanning import tuning
from byhand.results.scanning.tuning import BORDER, COARSE_SCALE, SCALE

Array: TypeAlias = NDArray[Any]

_QR_CODES: Any = zxingcpp.BarcodeFormat.QRCode
# The ways out through the four corners, clockwise from the top left.
_DIAGONALS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
# The shade of an area is taken at this many places each way.
_SAMPLES = 15


class Placing(NamedTuple):
    """Where a sheet lies in a picture."""

    # From millimetres to pixels.
    matrix: Array
    # How many of the four corner marks it rests on.
    marks: int
    # Pixels to a millimetre.
    scale: float


class _Squares(NamedTuple):
    """Whatever might be a corner mark, in pixels of the picture."""

    centres: Array
    areas: Array


class Found(NamedTuple):
    code: PageCode
    # In the picture, clockwise from the code's own top left.
    corners: Array

    def scale(self, box: Box) -> float:
        """Return the pixels to a millimetre, given the box that the code is printed in."""
        return float(np.sqrt(cv2.contourArea(self.corners) / (box.width * box.height)))


def centile(values: Array, percent: float) -> float:
    """Return a centile without interpolating, which is ten times as quick on a few values."""
    rank = int(percent / 100 * (values.size - 1))
    return float(np.partition(values, rank, axis=None)[rank])


def sampled(image: Array, points: Array, beyond: float = 0) -> Array:
    """Return an image's values at some points, and `beyond` for those outside it."""
    flat = points.reshape(len(points), -1, 2).astype(np.float32, copy=False)
    values = cv2.remap(image, flat, None, cv2.INTER_LINEAR, borderValue=beyond)
    return np.reshape(values, points.shape[:-1])


def _kernel(side: float) -> Array:
    return np.ones((int(side) | 1,) * 2, np.uint8)


def _resized(image: Array, factor: float) -> Array:
    # Halving is several times quicker than averaging over any other area.
    while factor <= 0.5 and min(image.shape) > 1:
        image, factor = cv2.resize(image, None, fx=0.5, fy=0.5), 2 * factor
    factor = max(factor, 1 / min(image.shape))
    return cv2.resize(image, None, fx=factor, fy=factor)


def _evenly_lit(grey: Array, widest: float) -> Array:
    """Remove shadows: whatever is dark and over `widest` pixels across."""
    return cv2.divide(grey, cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _kernel(widest)), scale=255)


def _coarse(grey: Array, scale: float, mark: float) -> Array:
    """Bring a picture from `scale` pixels a millimetre to the coarse scale, without shadows."""
    widest = tuning.SHADOW_IN_MARKS * mark * COARSE_SCALE
    return _evenly_lit(_resized(grey, COARSE_SCALE / scale), widest)


def _squares(grey: Array, scale: float, mark: float) -> _Squares:
    side, factor = mark * COARSE_SCALE, COARSE_SCALE / scale
    dark = (cv2.blur(_coarse(grey, scale, mark), (3, 3)) < tuning.MARK_SHADE).astype(np.uint8)
    solid = cv2.morphologyEx(dark, cv2.MORPH_OPEN, _kernel(tuning.MARK_CORE * side))
    centres, areas = [], []
    for outline in cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # An outline runs through the middles of the outermost pixels.
        centre, sides, _ = cv2.minAreaRect(outline)
        area = cv2.contourArea(outline) + sum(sides) + 1
        is_square = max(sides) + 1 < tuning.MOST_MARK_STRETCH * np.sqrt(area)
        if is_square and tuning.LEAST_MARK_AREA < area / side**2 < tuning.MOST_MARK_AREA:
            centres.append(centre)
            areas.append(area)
    places = (np.reshape(centres, (-1, 2)) + 0.5) / factor - 0.5
    return _Squares(places, np.array(areas) / factor**2)


def _scale_if_filled(grey: Array) -> float:
    """Return the pixels to a millimetre, supposing that a page fills the picture."""
    return max(float(max(grey.shape)) / tuning.USUAL_LENGTH, COARSE_SCALE)


def _squares_of_a_page(grey: Array) -> _Squares:
    return _squares(grey, _scale_if_filled(grey), tuning.USUAL_MARK)


def is_blank(grey: Array) -> bool:
    """Tell an empty side. What shows through is too light to count, and a footer too small."""
    small = _coarse(grey, _scale_if_filled(grey), tuning.USUAL_MARK)
    down, across = (int(side * tuning.BLANK_MARGIN) for side in small.shape)
    inner = small[down : len(small) - down, across : small.shape[1] - across]
    is_bare = np.mean(inner < tuning.BLANK_SHADE) < tuning.BLANK_SHARE
    return bool(is_bare) and not len(_squares_of_a_page(grey).areas)


def has_corner_marks(grey: Array) -> bool:
    return len(_squares_of_a_page(grey).areas) >= 2


def _cleanings(grey: Array) -> Iterator[tuple[Array, float]]:
    """Yield the picture and cleaner copies of it, each with the factor that it is enlarged by."""
    yield grey, 1
    yield cv2.medianBlur(grey, 3), 1
    smooth = cv2.GaussianBlur(grey, (0, 0), 1)
    yield _evenly_lit(smooth, tuning.SHADOW * max(grey.shape) / tuning.USUAL_LENGTH), 1
    blurred = cv2.GaussianBlur(grey, (0, 0), tuning.SHARPENING_RADIUS)
    sharp = cv2.addWeighted(smooth, 1 + tuning.SHARPENING, blurred, -tuning.SHARPENING, 0)
    yield sharp, 1
    # Toner that has spread, toner that has thinned, and a printer's white lines.
    yield cv2.dilate(grey, np.ones((2, 2), np.uint8)), 1
    yield cv2.erode(smooth, np.ones((2, 2), np.uint8)), 1
    yield cv2.morphologyEx(grey, cv2.MORPH_OPEN, _kernel(3)), 1
    if max(grey.shape) < 2 * tuning.ENOUGH_PIXELS:
        yield cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), 2
        yield cv2.resize(sharp, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), 2


def codes_in(grey: Array, persist: bool) -> list[Found]:
    """Find answer sheets' codes. To `persist` is to clean the picture in each of several ways."""
    for image, factor in _cleanings(grey):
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


def _corners(box: Box) -> Array:
    right, bottom = box.x + box.width, box.y + box.height
    return np.array([(box.x, box.y), (right, box.y), (right, bottom), (box.x, bottom)], np.float32)


def _moved(points: Array, matrix: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float32)[None], matrix).reshape(-1, 2)


def _affine(source: Array, target: Array) -> Array:
    rows = np.linalg.lstsq(np.c_[source, np.ones(len(source))], target, rcond=None)[0]
    return np.vstack([rows.T, (0, 0, 1)])


def _mark_centres(frame: Frame) -> Array:
    half = frame.mark / 2
    return _corners(Box(half, half, frame.width - frame.mark, frame.height - frame.mark))


def _through(source: Array, target: Array, is_mirrored: bool = False) -> Array:
    """Return the map that takes marks to their places. Under four, the page must lie flat."""
    if len(source) == 4:
        return cv2.getPerspectiveTransform(source, target.astype(np.float32))
    if len(source) == 2:
        # A third point at right angles, so that the page is only turned and scaled.
        turn, way = np.array([(0, 1), (-1, 0)]), -1 if is_mirrored else 1
        source = np.vstack([source, source[0] + (source[1] - source[0]) @ turn])
        target = np.vstack([target, target[0] + way * (target[1] - target[0]) @ turn])
    return _affine(source, target)


def _size_errors(matrix: Array, frame: Frame, corners: Sequence[int], areas: Array) -> Array:
    """Return the logarithm of each square's area over that of the mark that it stands for."""
    outlines = _mark_centres(frame)[corners, None] + _DIAGONALS * frame.mark / 2
    expected = [cv2.contourArea(_moved(outline, matrix)) for outline in outlines]
    return np.asarray(np.log(areas / np.maximum(expected, 1)))


def _candidates(centres: Array, code: Array, frame: Frame) -> list[list[int]]:
    """For each corner, list the squares that may be its mark, given the code's corners."""
    in_frame = _moved(centres, _affine(code, _corners(frame.code)))
    candidates = []
    for wanted, diagonal in zip(_mark_centres(frame), _DIAGONALS, strict=True):
        nearest = np.argsort(np.hypot(*(in_frame - wanted).T))[: tuning.MARKS_TRIED]
        # In a steep photo, the code is a poor guide to the far corners.
        outermost = np.argmax(in_frame @ diagonal)
        candidates.append([*dict.fromkeys([*nearest.tolist(), int(outermost)])])
    return candidates


def _fits(
    squares: _Squares, found: Found, frame: Frame, count: int
) -> Iterator[tuple[float, Array]]:
    """Yield each map through `count` squares that puts the code in its place, after its cost."""
    scale, wanted, printed = found.scale(frame.code), _mark_centres(frame), _corners(frame.code)
    # A mirrored code is read with its sides exchanged.
    for is_mirrored, code in ((False, found.corners), (True, found.corners[[0, 3, 2, 1]])):
        candidates, is_placed = _candidates(squares.centres, code, frame), False
        for corners in map(list, combinations(range(4), count)):
            for chosen in map(list, product(*(candidates[corner] for corner in corners))):
                if len(set(chosen)) < count:
                    continue
                matrix = _through(wanted[corners], squares.centres[chosen], is_mirrored)
                astray = np.hypot(*(_moved(printed, matrix) - code).T).mean() / scale
                if astray < tuning.MOST_ASTRAY:
                    # A filled bubble that stands in for a mark is too small.
                    unlike = np.ptp(_size_errors(matrix, frame, corners, squares.areas[chosen]))
                    is_placed = True
                    yield astray + tuning.COST_OF_UNLIKE_MARKS * unlike, matrix
        if is_placed:
            return


def placing_of(grey: Array, found: Found, frame: Frame) -> Placing | None:
    """Place the sheet that has this code by its corner marks, of which two will do."""
    scale = found.scale(frame.code)
    squares = _squares(grey, scale, frame.mark)
    best, least = None, tuning.MOST_ASTRAY
    # Two marks fit almost anything, so they are a last resort and compete with no others.
    for count, missing in ((4, 0), (3, tuning.COST_OF_A_MISSING_MARK), (2, 0)):
        if not len(squares.areas) or (best and count == 2):
            break
        for cost, matrix in _fits(squares, found, frame, count):
            if cost + missing < least:
                best, least = Placing(matrix, count, scale), cost + missing
            if count == 4 and least < tuning.COST_OF_A_MISSING_MARK:
                return best
    return best


def placings_without_a_code(grey: Array, frame: Frame) -> Iterator[Placing]:
    """Yield each way in which two or more of the outermost squares could be corner marks."""
    squares, wanted = _squares_of_a_page(grey), _mark_centres(frame)
    if len(squares.areas) < 2:
        return
    outermost = np.argmax(squares.centres @ _DIAGONALS.T, 0)
    for corners in map(list, (range(4), *combinations(range(4), 3), (0, 1), (2, 3))):
        for turn in range(4):
            chosen = np.roll(outermost, turn)[corners]
            if len(set(chosen)) == len(corners):
                matrix = _through(wanted[corners], squares.centres[chosen])
                errors = _size_errors(matrix, frame, corners, squares.areas[chosen])
                if np.abs(errors).max() < np.log(tuning.MARK_AREA_ERROR):
                    area = cv2.contourArea(_moved(wanted, matrix)) / cv2.contourArea(wanted)
                    yield Placing(matrix, len(corners), float(np.sqrt(area)))


def is_stark(grey: Array, placing: Placing, frame: Frame) -> bool:
    """Tell whether a sheet's corner marks are pure black and its paper pure white."""
    steps = np.mgrid[:_SAMPLES, :_SAMPLES].reshape(2, -1).T / (_SAMPLES - 1)

    def shade(points: Array) -> float:
        return centile(sampled(grey, _moved(points, placing.matrix)[None], beyond=255), 50)

    middle = (steps - 0.5) * (frame.mark - 2 * tuning.PATCH_EDGE)
    black = min(shade(centre + middle) for centre in _mark_centres(frame))
    return max(black, 255 - shade(steps * (frame.width, frame.height))) <= tuning.JPEG_ERROR


def pixels(millimetres: Any) -> Any:
    """Turn a place in the frame into one on the flat page."""
    return (millimetres + BORDER) * SCALE


def flattened(grey: Array, placing: Placing, frame: Frame) -> Array:
    """Return the flat page: how dark each pixel is, from 0 for the paper to 1 for print."""
    matrix = placing.matrix
    if (factor := SCALE / placing.scale) < tuning.REDUCE_BELOW:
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
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _kernel(tuning.SHADOW * SCALE / 2))
    lit = cv2.divide(flat, cv2.resize(paper, size), scale=255)
    # The lightest place nearby is lighter than most of the paper.
    white = centile(lit[:: tuning.PAPER_STRIDE, :: tuning.PAPER_STRIDE], tuning.PAPER_CENTILE)
    black = min(centile(cut(lit, frame.code), tuning.PRINT_CENTILE), white - tuning.LEAST_CONTRAST)
    shades = np.clip((white - np.arange(256)) / max(white - black, 1), 0, 1)
    return cv2.LUT(lit, shades.astype(np.float32))


def cut(page: Array, box: Box, x: float = 0, y: float = 0, more: float = 0) -> Array:
    """Return the pixels of a box that is moved by `x` and `y`, and `more` millimetres round it."""
    left, top = (max(round(pixels(side - more)), 0) for side in (box.x + x, box.y + y))
    width, height = (round((side + 2 * more) * SCALE) for side in (box.width, box.height))
    return page[top : top + height, left : left + width]
