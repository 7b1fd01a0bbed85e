"""Real-world contexts that give drawn data a meaning and units."""

from collections.abc import Iterable
from functools import cache

import msgspec

from byhand.authoring.subjects import subjects
from byhand.maths.exact import Point


class Setting(msgspec.Struct, frozen=True):
    sentence: str
    # One for each coordinate: its title with the unit, and where drawn values start.
    axes: tuple[str, ...]
    origin: tuple[int, ...]


@cache
def settings() -> dict[str, Setting]:
    return {
        name: setting
        for path in subjects().files("stories.toml")
        for name, setting in msgspec.toml.decode(path.read_bytes(), type=dict[str, Setting]).items()
    }


def placed(points: Iterable[Point], setting: str) -> tuple[Point, ...]:
    """Small drawn points, shifted into the range that is natural in `setting`."""
    if not setting:
        return tuple(points)
    origin = settings()[setting].origin
    return tuple(tuple(x + start for x, start in zip(p, origin, strict=True)) for p in points)
