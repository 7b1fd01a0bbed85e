"""Bayes' rule, for the kinds that go from a prior and a likelihood to a class."""

from collections.abc import Sequence
from math import prod

from byhand.kit import Exact, Point, Q
from byhand.maths.exact import approximate, largest


def bernoulli_factors(chances: Sequence[Exact], test: Point) -> list[Q]:
    """The probability of each of a point's values, from each feature's probability of being 1."""
    pairs = zip(map(approximate, chances), test, strict=True)
    return [chance if value else 1 - chance for chance, value in pairs]


def multiplied(factors: Sequence[Exact]) -> Q:
    return prod(map(approximate, factors), start=Q(1))


def normalised(scores: Sequence[Exact] | None, place: int) -> Q | None:
    """One class's share of the scores, or None if there are none or all are 0."""
    values = list(map(approximate, scores or ()))
    return values[place] / sum(values) if any(values) else None


def likeliest(scores: Sequence[Exact] | None, posterior: Exact, place: int) -> list[int]:
    """The classes with the greatest posterior, the last first, as a tie goes to class 1.

    Of two classes the posterior alone decides, so that a student's own value is carried on.
    """
    if posterior is None or scores is None:
        return []
    if len(scores) == 2:
        scores = [posterior if each == place else 1 - posterior for each in range(2)]
    return largest(scores)[::-1]
