"""Real-world contexts that give drawn data a meaning and units."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec

from byhand.maths.exact import Point


class Setting(msgspec.Struct, frozen=True):
    sentence: str
    # One for each coordinate: its title with the unit, and where drawn values start.
    axes: tuple[str, ...]
    origin: tuple[int, ...]


@cache
def settings() -> dict[str, Setting]:
    data = files("byhand.question_bank").joinpath("settings.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[str, Setting])


def placed(points: Iterable[Point], setting: str) -> tuple[Point, ...]:
    """Small drawn points, shifted into the range that is natural in `setting`."""
    if not setting:
        return tuple(points)
    origin = settings()[setting].origin
    return tuple(tuple(x + start for x, start in zip(p, origin, strict=True)) for p in points)
