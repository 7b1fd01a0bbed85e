"""What each role and cluster looks like. Shape and fill tell clusters apart without colour."""

from functools import lru_cache
from itertools import pairwise
from math import cos, pi, sin
from typing import NamedTuple

_COLOURS = 7
_FILLS = ("solid", "hollow", "pale")
# Corners, the first one's angle in turns from the top, and a size that gives each equal weight.
_SHAPES = (
    (0, 0, 1),
    (4, 1 / 8, 1.2),
    (3, 0, 1.35),
    (4, 0, 1.25),
    (3, 1 / 2, 1.35),
    (3, 1 / 4, 1.35),
    (3, 3 / 4, 1.35),
)


class Look(NamedTuple):
    # Marks with a lower layer are drawn first, so a point on a centre shows both.
    layer: int
    # "solid", "hollow", "pale", "cross" or "thin".
    style: str
    # 0 is the colour of the text.
    colour: int
    radius: float
    # Path data that follows a move to the marker's middle.
    outline: str


def _polygon(radii: list[float], turn: float) -> str:
    angles = (2 * pi * (turn + index / len(radii)) for index in range(len(radii)))
    corners = [(r * sin(angle), -r * cos(angle)) for r, angle in zip(radii, angles, strict=True)]
    moves = (f"{b[0] - a[0]:.1f} {b[1] - a[1]:.1f}" for a, b in pairwise([(0.0, 0.0), *corners]))
    return f"m{' '.join(moves)}z"


def _circle(radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 0 "
    return f"m{-radius:g} 0{arc}{2 * radius:g} 0{arc}{-2 * radius:g} 0z"


def _cross(arm: float) -> str:
    return f"m{-arm} {-arm}l{2 * arm} {2 * arm}m0 {-2 * arm}l{-2 * arm} {2 * arm}"


@lru_cache(maxsize=512)
def look(role: str, cluster: int, size: float) -> Look:
    """How a marker of this role and cluster is drawn. `size` is a point's radius."""
    index = max(cluster - 1, 0)
    colour = index % _COLOURS + 1 if cluster else 0
    if role == "centre":
        # Among many small points, a centre must not be buried.
        layer, colour = (1, colour) if size > 3 else (4, 0)
        return Look(layer, "cross", colour, 8, _cross(6.5))
    if role == "old-centre":
        return Look(0, "thin", colour, 7, _cross(6))
    if role == "query":
        return Look(2, "hollow", colour, 7.5, _polygon([8, 3.8] * 5, 0))
    if role == "ring":
        return Look(2, "thin", 0, size + 5, _circle(size + 4.5))
    if role == "noise":
        return Look(3, "hollow", 0, size, _circle(size))
    corners, turn, weight = _SHAPES[index % len(_SHAPES)]
    outline = _polygon([size * weight] * corners, turn) if corners else _circle(size)
    return Look(3, _FILLS[index % len(_FILLS)], colour, size * weight + 0.7, outline)


def point_size(count: int) -> float:
    return 3.2 if count <= 40 else 2.4 if count <= 200 else 1.6
