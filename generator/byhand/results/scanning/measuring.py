"""How much ink is in and round each bubble and box of a flat page."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from byhand.record.answer_sheets import Box, Panel
from byhand.results.scanning.locating import SCALE, Array, centile, cut, pixels

# How far a curled page may have carried a panel, in millimetres.
_REACH = 4


def _polar(radii: Array, count: int) -> Array:
    """Points by angle and radius."""
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    return np.stack([np.outer(np.cos(angles), radii), np.outer(np.sin(angles), radii)], -1)


# Places to sample, in radii from a bubble's centre.
_LATTICE = np.mgrid[-6:7, -6:7].reshape(2, -1).T * 0.125
_INSIDE = _LATTICE[np.hypot(*_LATTICE.T) <= 0.64]
# The middle counts for more, since a neighbour's mark may graze the edge.
_WEIGHTS = 1.25 - np.hypot(*_INSIDE.T) / 0.64
_RIM_RADII = np.linspace(0.7, 1.3, 5)
_RIM = _polar(_RIM_RADII, 12)
# Close enough together that a fine pen's stroke cannot pass between them.
_OUTSIDE = _polar(np.array([1.42, 1.62]), 56)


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


def sampled(page: Array, points: Array) -> Array:
    flat = points.reshape(len(points), -1, 2).astype(np.float32)
    return cv2.remap(page, flat, None, cv2.INTER_LINEAR).reshape(points.shape[:-1])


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
        for other in (near := (centres - centre) / radius)[np.hypot(*near.T) < 3.2]:
            own &= np.linalg.norm(_OUTSIDE - other, axis=-1) > 1.4
    picture = np.zeros((int(panel.height * SCALE), int(panel.width * SCALE) + 2), np.uint8)
    for x, y in np.rint(centres * fine).astype(int):
        cv2.circle(picture, (x, y), round(radius * fine), 255, 2, shift=4)
    for box in panel.boxes:
        sides = (box.x, box.y, box.width, box.height)
        cv2.rectangle(picture, [round(side * SCALE) for side in sides], 255, 2)
    return _Printed(centres, is_open, cv2.pyrDown(picture).astype(np.float32))


def _drift(page: Array, panel: Panel, x: float, y: float) -> Array:
    """How far the panel is from its place, in pixels, by the look of the whole."""
    region = cut(page, Box(0, 0, panel.width + 1, panel.height + 1), x, y, _REACH)
    # A filled bubble must not outweigh the outlines.
    region = cv2.pyrDown(np.minimum(region, 0.5))
    scores = cv2.matchTemplate(region, _printed(panel).picture, cv2.TM_CCOEFF)
    return np.array([2.0 * place - _REACH * SCALE for place in cv2.minMaxLoc(scores)[3]])


def _rims(page: Array, centres: Array, radius: float) -> Array:
    return sampled(page, centres[:, None, None] + radius * _RIM)


def _centred(page: Array, centres: Array, radius: float) -> Array:
    """Moved as one piece that may stretch, by the bubbles whose outlines are plain to see."""
    terms = np.c_[np.ones(len(centres)), (centres - centres.mean(0)) / radius]
    # Without this, a few bubbles could tilt the fit any way.
    stiffness = np.diag([0.05, 6, 6])
    for _ in range(3):
        rims = _rims(page, centres, radius)
        mass = (rims - rims.min(-1, keepdims=True)) ** 2 + 1e-6
        out = (mass * (_RIM_RADII - 1)).sum(-1) / mass.sum(-1)
        offsets = 2 * radius * out @ (_RIM[:, 2] / len(_RIM))
        ink = rims.mean((1, 2))
        weights = terms.T * (ink < 1.3 * centile(ink, 25) + 0.02)
        step = terms @ np.linalg.solve(weights @ terms + stiffness, weights @ offsets)
        centres = centres + step
        if np.abs(step).max() < 0.04 * radius:
            break
    return centres


def _outlines(page: Array, centres: Array, radius: float) -> tuple[Array, Array]:
    rims = _rims(page, centres, radius)
    # A scratch may break an outline in two places.
    return np.sort(rims[..., 1:4].max(-1), -1)[:, 3], np.median(rims[..., 1:].mean(-1), -1)


def _are_clear(outline: Array) -> bool:
    """Were the panel a row or a column out, those at its edge would have no outline."""
    return bool(outline.min() > max(0.1, 0.3 * centile(outline, 30)))


def _runs_on(page: Array, panel: Panel, bubbles: Bubbles) -> bool:
    """Whether there are bubbles past an edge, as where a feeder has copied a strip twice."""
    lines, radius = panel.lines[panel.holds == "number" :], panel.radius * SCALE
    grid = bubbles.centres[panel.holds == "number" :].reshape(len(lines), -1, 2)
    views = [own[::way] for own in (grid, grid.swapaxes(0, 1)) if len(own) > 1 for way in (1, -1)]
    if not views:
        return False
    beyond = np.concatenate([2 * view[0] - view[1] for view in views])
    outline = _outlines(page, beyond, radius)[0]
    middle = sampled(page, beyond[:, None] + radius * _INSIDE).mean(-1)
    are_bubbles = (outline > 0.5 * centile(bubbles.outline, 30)) & (middle < 0.25 * outline)
    edges = np.split(are_bubbles, np.cumsum([view.shape[1] for view in views])[:-1])
    return any(2 * edge.sum() >= len(edge) for edge in edges)


def _bubbles(page: Array, panel: Panel, x: float, y: float) -> tuple[Bubbles, Array]:
    """They, and how far they were from their places."""
    printed, radius = _printed(panel), panel.radius * SCALE
    expected = printed.centres + pixels(np.array([x, y]))
    centres = _centred(page, expected, radius)
    outline, rim = _outlines(page, centres, radius)
    if not _are_clear(outline) or np.abs(centres - expected).max() > 0.3 * radius:
        centres = _centred(page, expected + _drift(page, panel, x, y), radius)
        outline, rim = _outlines(page, centres, radius)
    inside = sampled(page, centres[:, None] + radius * _INSIDE)
    outside = sampled(page, centres[:, None, None] + radius * _OUTSIDE) * printed.is_open
    ranked, ink = np.sort(inside, -1), inside @ _WEIGHTS / _WEIGHTS.sum()
    darkest, lightest = ranked[:, -6], ranked[:, len(_INSIDE) // 4]
    bubbles = Bubbles(centres, outline, rim, ink, darkest, lightest, ranked[:, -1], outside)
    return bubbles, centres - expected


def _writing(inside: Array, least: float) -> Writing:
    """What is darker than `least`, without specks."""
    if not inside.size or inside.max() < least:
        return Writing()
    strokes = (cv2.blur(inside, (2, 2)) > least + centile(inside, 10)).astype(np.uint8)
    _, tops, _, heights, areas = cv2.connectedComponentsWithStats(strokes)[2][1:].T
    kept = areas > 0.25 * SCALE**2
    # A pencilled digit can break into pieces, each as low as a minus sign.
    height = (tops + heights)[kept].max() - tops[kept].min() if kept.any() else 0
    return Writing(areas[kept].sum() / SCALE**2, height / SCALE)


def _has_sides(page: Array, box: Box, x: float, y: float) -> bool:
    region, band = cut(page, box, x, y, 1), 2 * SCALE
    edges = (region[:band], region[-band:], region.T[:band], region.T[-band:])
    return all(centile(edge.max(0), 15) > 0.15 for edge in edges)


def measured(page: Array, panel: Panel, x: float, y: float) -> Measured:
    """`x` and `y` are where the panel was printed."""
    if not panel.lines:
        x, y = (x, y) + _drift(page, panel, x, y) / SCALE
        is_clear = all(_has_sides(page, box, x, y) for box in panel.boxes)
        writing = [_writing(cut(page, box, x, y, -1.1), 0.1) for box in panel.boxes]
        return Measured(_NO_BUBBLES, is_clear, writing, x, y)
    bubbles, moved = _bubbles(page, panel, x, y)
    writing = []
    for box in panel.boxes:
        nearest = np.hypot(*(_printed(panel).centres / SCALE - (box.x + 1, box.y)).T).argmin()
        across, down = moved[nearest] / SCALE
        writing.append(_writing(cut(page, box, x + across, y + down, -0.5 * panel.radius), 0.16))
    x, y = (x, y) + moved.mean(0) / SCALE
    is_clear = _are_clear(bubbles.outline) and not _runs_on(page, panel, bubbles)
    return Measured(bubbles, is_clear, writing, x, y)


# Two of these fall between the bubbles of a grid, so that a row of marks is no line.
_ALONG = _polar(np.array([0, 1.27, 1.8, 2.6, 3.4, 3.82, 4.2, 5.0]), 180)
_ACROSS = _ALONG[:, -1, ::-1] * (0.2, -0.2)
# Straight lines out of a bubble: along them, by direction, and by distance from its centre.
_THROUGH = _ALONG[:, None] + _ACROSS[:, None, None] * np.linspace(-0.6, 0.6, 9)[:, None, None]
_THROUGH = np.ascontiguousarray(np.moveaxis(_THROUGH, 2, 0))


def line_through(page: Array, centre: Array, radius: float) -> float:
    """How dark the darkest line is that crosses a bubble or ends in it, from well outside."""
    return float(sampled(page, centre + radius * SCALE * _THROUGH).min(0).max())
