"""How much ink is in and round each bubble and box of a flat page."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from byhand.record.answer_sheets import Box, Panel
from byhand.results.scanning import tuning
from byhand.results.scanning.locating import Array, centile, cut, pixels, sampled
from byhand.results.scanning.tuning import SCALE


def _polar(radii: Array, count: int) -> Array:
    """Return points round the origin, by angle and radius."""
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    return np.stack([np.outer(np.cos(angles), radii), np.outer(np.sin(angles), radii)], -1)


# Places to sample, in radii from a bubble's centre.
_LATTICE = np.mgrid[-6:7, -6:7].reshape(2, -1).T * 0.125
_INSIDE = _LATTICE[np.hypot(*_LATTICE.T) <= tuning.INSIDE]
# The middle counts for more, since a neighbour's mark may graze the edge.
_WEIGHTS = 1.25 - np.hypot(*_INSIDE.T) / tuning.INSIDE
_RIM_RADII = np.array(tuning.RIM)
# By radius, and then by angle.
_RIM = _polar(_RIM_RADII, 12).swapaxes(0, 1)
# Close enough together that a fine pen's stroke cannot pass between them.
_OUTSIDE = _polar(np.array(tuning.OUTSIDE), 56)
# Ranks among a bubble's samples, from the lightest. A scratch may break an outline in two places,
# and a speck may darken a few samples of the inside.
_WEAK_OUTLINE, _LIGHTEST, _DARKEST = 3, len(_INSIDE) // 4, -6


class Bubbles(NamedTuple):
    """Each array has an entry for each bubble of a panel, line after line."""

    # In pixels.
    centres: Array
    # How dark the printed outline is where it is weak, and the ink on and beside most of it.
    outline: Array
    rim: Array
    # How dark the inside is: on average, at its darkest, and at its lightest.
    ink: Array
    darkest: Array
    lightest: Array
    # The darkest point inside, however small.
    speck: Array
    # Darkness by angle, just outside and further out; 0 where something else is printed there.
    outside: Array


_NO_BUBBLES = Bubbles._make(np.zeros((0, *size)) for size in ([2], *[[]] * 6, _OUTSIDE.shape[:2]))


class Writing(NamedTuple):
    """What is in a box: its area, and the height of all its strokes together, in millimetres."""

    area: float = 0
    height: float = 0


class Measured(NamedTuple):
    bubbles: Bubbles
    # Whether every printed outline was found where it should be.
    is_clear: bool
    writing: list[Writing]
    # Where the panel's corner turned out to be.
    x: float
    y: float


def _complex(points: Array) -> Array:
    return np.ascontiguousarray(points, np.float32).view(np.complex64).ravel()


def _around(page: Array, centres: Array, offsets: Array) -> Array:
    """Sample a page at each offset from each centre. The last axis is that of the centres."""
    # numpy is slow over a short last axis, such as that of x and y.
    points = np.add.outer(_complex(offsets), _complex(centres)).view(np.float32)
    return sampled(page, points.reshape(*offsets.shape[:-1], -1, 2))


class _Printed(NamedTuple):
    # In pixels from the panel's corner.
    centres: Array
    # Which of each bubble's samples outside are clear of the other bubbles.
    is_open: Array
    # The outlines, at half of the page's scale.
    picture: Array


@lru_cache(maxsize=64)
def _printed(panel: Panel) -> _Printed:
    centres = np.array([c for line in panel.lines for c in line.centres]).reshape(-1, 2) * SCALE
    radius, fine = panel.radius * SCALE, 16
    is_open = np.ones((len(centres), *_OUTSIDE.shape[:2]), bool)
    for own, centre in zip(is_open, centres, strict=True):
        for other in (near := (centres - centre) / radius)[
            np.hypot(*near.T) < 2 * max(tuning.OUTSIDE)
        ]:
            own &= np.linalg.norm(_OUTSIDE - other, axis=-1) > tuning.OWN_INK
    picture = np.zeros((int(panel.height * SCALE), int(panel.width * SCALE) + 2), np.uint8)
    for x, y in np.rint(centres * fine).astype(int):
        cv2.circle(picture, (x, y), round(radius * fine), 255, 2, shift=4)
    for box in panel.boxes:
        sides = (box.x, box.y, box.width, box.height)
        cv2.rectangle(picture, [round(side * SCALE) for side in sides], 255, 2)
    return _Printed(centres, is_open, cv2.pyrDown(picture).astype(np.float32))


def _drift(page: Array, panel: Panel, x: float, y: float) -> Array:
    """Return how far the panel is from its place, in pixels, by the look of the whole."""
    region = cut(page, Box(0, 0, panel.width + 1, panel.height + 1), x, y, tuning.MOST_DRIFT)
    region = cv2.pyrDown(np.minimum(region, tuning.OUTLINE_DARKNESS))
    scores = cv2.matchTemplate(region, _printed(panel).picture, cv2.TM_CCOEFF)
    return np.array([2.0 * place - tuning.MOST_DRIFT * SCALE for place in cv2.minMaxLoc(scores)[3]])


def _centred(page: Array, centres: Array, radius: float) -> Array:
    """Move the centres onto the outlines that are plain to see, as one piece that may stretch."""
    terms = np.c_[np.ones(len(centres)), (centres - centres.mean(0)) / radius]
    stiffness = np.diag(
        [tuning.SHIFT_STIFFNESS, tuning.STRETCH_STIFFNESS, tuning.STRETCH_STIFFNESS]
    )
    for _ in range(tuning.CENTRING_ROUNDS):
        rims = _around(page, centres, radius * _RIM)
        mass = (rims - rims.min(0)) ** 2 + 1e-6
        out = (mass * (_RIM_RADII[:, None, None] - 1)).sum(0) / mass.sum(0)
        offsets = 2 * radius * out.T @ (_RIM[2] / len(out))
        ink = rims.mean((0, 1))
        clean = centile(ink, tuning.CLEAN_CENTILE)
        weights = terms.T * (ink < tuning.DRAWN_OVER * clean + tuning.OUTLINE_NOISE)
        step = terms @ np.linalg.solve(weights @ terms + stiffness, weights @ offsets)
        centres = centres + step
        if np.abs(step).max() < tuning.CENTRED * radius:
            break
    return centres


def _outlines(page: Array, centres: Array, radius: float) -> tuple[Array, Array]:
    """Return each bubble's `outline` and `rim`, as `Bubbles` has them."""
    rims = _around(page, centres, radius * _RIM)
    weakest = np.sort(rims[1:-1].max(0), 0)[_WEAK_OUTLINE]
    by_angle = np.sort(rims[1:].mean(0), 0)
    # This is the median, in a fifth of the time that numpy's takes.
    half = len(by_angle) // 2
    return weakest, (by_angle[half - 1] + by_angle[half]) / 2


def _are_clear(outline: Array) -> bool:
    """Whether every bubble has an outline. In a panel that is a row out, the last have none."""
    clean = centile(outline, tuning.CLEAN_CENTILE)
    return bool(outline.min() > max(tuning.LEAST_OUTLINE, tuning.LEAST_OUTLINE_SHARE * clean))


def _runs_on(page: Array, panel: Panel, bubbles: Bubbles) -> bool:
    """Whether there are bubbles past an edge, as where a feeder has copied a strip twice."""
    radius = panel.radius * SCALE
    grid = bubbles.centres[panel.has_sign :].reshape(len(panel.columns), -1, 2)
    views = [own[::way] for own in (grid, grid.swapaxes(0, 1)) if len(own) > 1 for way in (1, -1)]
    if not views:
        return False
    beyond = np.concatenate([2 * view[0] - view[1] for view in views])
    outline = _outlines(page, beyond, radius)[0]
    least = tuning.STRAY_OUTLINE_SHARE * centile(bubbles.outline, tuning.CLEAN_CENTILE)
    if outline.max() <= least:
        return False
    middle = _around(page, beyond, radius * _INSIDE).mean(0)
    are_bubbles = (outline > least) & (middle < tuning.HOLLOW_SHARE * outline)
    edges = np.split(are_bubbles, np.cumsum([view.shape[1] for view in views])[:-1])
    return any(2 * edge.sum() >= len(edge) for edge in edges)


def _bubbles(page: Array, panel: Panel, x: float, y: float) -> tuple[Bubbles, Array]:
    """Measure a panel's bubbles, and how far each was from its place."""
    printed, radius = _printed(panel), panel.radius * SCALE
    expected = printed.centres + pixels(np.array([x, y]))
    centres = _centred(page, expected, radius)
    outline, rim = _outlines(page, centres, radius)
    if not _are_clear(outline) or np.abs(centres - expected).max() > tuning.DRIFTED * radius:
        centres = _centred(page, expected + _drift(page, panel, x, y), radius)
        outline, rim = _outlines(page, centres, radius)
    inside = _around(page, centres, radius * _INSIDE).T
    outside = _around(page, centres, radius * _OUTSIDE).transpose(2, 0, 1) * printed.is_open
    ranked, ink = np.sort(inside, -1), inside @ _WEIGHTS / _WEIGHTS.sum()
    darkest, lightest = ranked[:, _DARKEST], ranked[:, _LIGHTEST]
    bubbles = Bubbles(centres, outline, rim, ink, darkest, lightest, ranked[:, -1], outside)
    return bubbles, centres - expected


def _writing(inside: Array, least: float) -> Writing:
    """Measure what is darker than the paper by `least`, without specks."""
    if not inside.size or inside.max() < least:
        return Writing()
    paper = centile(inside, tuning.BOX_PAPER_CENTILE)
    strokes = (cv2.blur(inside, (2, 2)) > paper + least).astype(np.uint8)
    _, tops, _, heights, areas = cv2.connectedComponentsWithStats(strokes)[2][1:].T
    kept = areas > tuning.SPECK_AREA * SCALE**2
    # A pencilled digit can break into pieces, each as low as a minus sign.
    height = (tops + heights)[kept].max() - tops[kept].min() if kept.any() else 0
    return Writing(areas[kept].sum() / SCALE**2, height / SCALE)


def _has_sides(page: Array, box: Box, x: float, y: float) -> bool:
    region, band = cut(page, box, x, y, 1), 2 * SCALE
    edges = (region[:band], region[-band:], region.T[:band], region.T[-band:])
    return all(centile(edge.max(0), tuning.SIDE_GAPS) > tuning.SIDE_DARKNESS for edge in edges)


def measured(page: Array, panel: Panel, x: float, y: float) -> Measured:
    """Measure the panel that was printed at `x` and `y`."""
    if not panel.lines:
        x, y = (x, y) + _drift(page, panel, x, y) / SCALE
        is_clear = all(_has_sides(page, box, x, y) for box in panel.boxes)
        insides = (cut(page, box, x, y, -tuning.WORD_BOX_EDGE) for box in panel.boxes)
        writing = [_writing(own, tuning.WORD_DARKNESS) for own in insides]
        return Measured(_NO_BUBBLES, is_clear, writing, x, y)
    bubbles, moved = _bubbles(page, panel, x, y)
    writing = []
    for box in panel.boxes:
        nearest = np.hypot(*(_printed(panel).centres / SCALE - (box.x + 1, box.y)).T).argmin()
        across, down = moved[nearest] / SCALE
        inside = cut(page, box, x + across, y + down, -tuning.DIGIT_BOX_EDGE * panel.radius)
        writing.append(_writing(inside, tuning.DIGIT_DARKNESS))
    x, y = (x, y) + moved.mean(0) / SCALE
    is_clear = _are_clear(bubbles.outline) and not _runs_on(page, panel, bubbles)
    return Measured(bubbles, is_clear, writing, x, y)


_ALONG = _polar(np.array(tuning.ALONG_A_LINE), 180)
_ACROSS = _polar(np.ones(1), 180)[:, 0, ::-1] * (1, -1)
_OFFSETS = np.linspace(-tuning.OFF_CENTRE, tuning.OFF_CENTRE, 9)
# Straight lines out of a bubble: along them, by direction, and by distance from its centre.
_THROUGH = _ALONG[:, None] + _ACROSS[:, None, None] * _OFFSETS[:, None, None]
_THROUGH = np.ascontiguousarray(np.moveaxis(_THROUGH, 2, 0), np.float32)


def line_through(page: Array, centre: Array, radius: float) -> float:
    """Return the darkness of the darkest line that reaches a bubble from well outside."""
    return float(_around(page, centre, radius * SCALE * _THROUGH).min(0).max())
