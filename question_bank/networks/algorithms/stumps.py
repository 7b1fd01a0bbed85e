"""Decision stumps on weighted points."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from byhand.maths.exact import ZERO, Point, Q


class Split(NamedTuple):
    # From 0.
    feature: int
    threshold: Q
    # The weighted error of the stump that says +1 above the threshold. Its opposite errs elsewhere.
    error_upwards: Q

    @property
    def error(self) -> Q:
        return min(self.error_upwards, 1 - self.error_upwards)

    @property
    def sign_above(self) -> int:
        return 1 if self.error == self.error_upwards else -1


def splits(points: Sequence[Point], signs: Sequence[int], weights: Sequence[Q]) -> Iterator[Split]:
    """Yields a split halfway between each two neighbouring values. The weights add up to 1."""
    negative = sum((w for w, sign in zip(weights, signs, strict=True) if sign < 0), ZERO)
    for feature in range(len(points[0])):
        rows = sorted(zip((point[feature] for point in points), signs, weights, strict=True))
        error = negative
        for (value, sign, weight), (following, _, _) in pairwise(rows):
            error += sign * weight
            if value < following:
                yield Split(feature, (value + following) / 2, error)


def predictions(points: Sequence[Point], feature: int, threshold: Q, above: int) -> tuple[int, ...]:
    return tuple(above if point[feature] > threshold else -above for point in points)
