"""What the subject's kinds share. A kind in a topic's folder writes `from .. import fitting`."""

from collections.abc import Sequence

from byhand.kit import Q


def residuals(x: Sequence[Q], y: Sequence[Q], slope: Q) -> list[Q]:
    """How far each y lies above the line through the origin with this slope."""
    return [target - slope * value for value, target in zip(x, y, strict=True)]


def squared_loss(errors: Sequence[Q], loss_as: str) -> Q:
    total = sum((error**2 for error in errors), Q(0))
    return total / len(errors) if loss_as == "mean" else total
