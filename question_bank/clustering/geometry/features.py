"""Pairs of features in very different units, with values that scale to short numbers."""

from byhand import kit
from byhand.kit import Point, Q

from ..base import Shape

MOST_DRAWN = 20
_TRIES = 5_000
# For each feature: where drawn values may start, and what one drawn step may be worth.
FEATURES: dict[str, list[tuple[tuple[int, ...], tuple[Q, ...]]]] = {
    "glucose-albumin": [((60, 70, 80), (Q(10), Q(12))), ((2, 3), (Q(1, 5), Q(3, 10)))],
    "rent-distance": [((400, 500, 600), (Q(20), Q(50))), ((1, 2, 3), (Q(1, 2), Q(7, 10)))],
}


def _steps(rng: kit.Rng, count: int, variant: str) -> list[int]:
    """One feature's values from 0 to 10, such that the scaled ones are short."""
    if variant != "z-score":
        ends = [0, 10] if variant == "from-data" else []
        return rng.shuffled(ends + [rng.integer(1, 9) for _ in range(count - len(ends))])
    # Four values have only one such pattern, and fewer have none worth asking.
    for _ in range(_TRIES if count > 4 else 0):
        gaps = [rng.integer(-3, 3) for _ in range(count - 1)]
        gaps.append(-sum(gaps))
        if sum(gap * gap for gap in gaps) == 4 * count and abs(gaps[-1]) <= 5:
            return rng.shuffled(5 + gap for gap in gaps)
    raise kit.InputError(f"{count} points give no simple z-scores. Use 5 to {MOST_DRAWN}.")


def measured(rng: kit.Rng, shape: Shape, count: int) -> list[Point]:
    """The features' least values, their greatest, and then `count` points."""
    axes = []
    for starts, strides in FEATURES[shape.setting]:
        start, stride = rng.choice(starts), rng.choice(strides)
        axes.append([start + stride * n for n in (0, 10, *_steps(rng, count, shape.variant))])
    return list(zip(*axes, strict=True))
