"""The sigmoid and the logistic loss in decimals, for where an exact form would be too long."""

from byhand.maths import rough
from byhand.maths.exact import Q


def sigmoid(score: Q) -> Q:
    small = rough.exp(-abs(score))
    return rough.significant((1 if score >= 0 else small) / (1 + small))


def loss(margin: Q) -> Q:
    """Returns ln(1 + e^-margin), without ever raising e to a large power."""
    return rough.significant(max(-margin, Q(0)) + rough.log(1 + rough.exp(-abs(margin))))
