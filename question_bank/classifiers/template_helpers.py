"""Functions that all the subject's templates may call."""

from collections.abc import Callable, Sequence
from math import lcm

from byhand.kit import Exact, Point, Q, tex
from byhand.kit.bank_files import markdown_text
from byhand.kit.expressions import (
    equals,
    fixed,
    frac,
    gaps,
    in_full,
    minus,
    places_for,
    plus,
    power,
)
from byhand.maths.exact import approximate, rough_sqrt, rounded
from byhand.maths.points import dot

from .algorithms.trees import Question

__all__ = [
    "asked",
    "cell",
    "decimals",
    "decimals_to_add",
    "decimals_to_share",
    "distance_working",
    "gain_in_logarithms",
    "impurity_working",
    "in_whole_numbers",
    "product",
    "ratio_of_scores",
    "share",
]

_RELATIONS = {"<": r"\lt ", "<=": r"\le ", ">": r"\gt ", ">=": r"\ge "}
_MOST_COORDINATES = 5
_MOST_PLACES = 20


def asked(question: Question, letter: str = "x") -> str:
    """A question as TeX, with `letter` for the features."""
    feature = f"{letter}_{{{question.feature + 1}}}"
    return f"{feature}{_RELATIONS[question.relation]}{tex(question.threshold)}"


def cell(value: Q | str) -> str:
    """A feature's value in Markdown: a number as math, and a word as text."""
    return markdown_text(value) if isinstance(value, str) else f"${tex(value)}$"


def ratio_of_scores(priors: Q, variances: Q, exponent: Q) -> str:
    """TeX for the ratio of the priors, times the root of that of the variances, times a power
    of e. Factors of 1 are left out."""
    if (root := rough_sqrt(Q(variances))) ** 2 == variances:
        priors, variances = priors * root, Q(1)
    factors = (
        "" if priors == 1 else frac(priors),
        "" if variances == 1 else rf"\sqrt{{{frac(variances)}}}",
        f"e^{{{tex(exponent)}}}" if exponent else "",
    )
    return "".join(factors) or "1"


def distance_working(a: Point, b: Point, metric: str) -> str:
    """The Manhattan or the squared distance with the numbers put in; empty if that is too long."""
    if len(a) > _MOST_COORDINATES:
        return ""
    if metric != "cityblock":
        return gaps(a, b)
    return plus(rf"\lvert {minus(x, y)}\rvert" for x, y in zip(a, b, strict=True))


def impurity_working(counts: Sequence[int], measure: str) -> str:
    """The entropy or the Gini index of some counts, with each class's share put in."""
    shares = [frac(Q(count, sum(counts))) for count in counts if count]
    if measure == "gini":
        return "1" + "".join(f"-{power(each)}" for each in shares)
    return "".join(rf"-{each}\log_2 {each}" for each in shares) if shares[1:] else r"-\log_2 1"


def gain_in_logarithms(split: Sequence[Sequence[int]]) -> str:
    """The information gain as a sum with one logarithm for each count of a class in a child."""
    size, totals = sum(map(sum, split)), list(map(sum, zip(*split, strict=True)))
    return "+".join(
        rf"{frac(Q(count, size))}\log_2 {frac(Q(count * size, sum(child) * in_node))}"
        for child in split
        for count, in_node in zip(child, totals, strict=True)
        if count
    )


def decimals(value: Exact, places: int = 4) -> str:
    """A value in decimals. A small one gets more places, to keep `places` - 1 of its digits."""
    places = places_for(approximate(value) / (2 * 10 ** (places - 2)), places)
    if not rounded(value, places):
        return "0"
    return in_full(value) if rounded(value, places) == value else fixed(value, places)


def _enough_decimals(
    values: Sequence[Exact], combine: Callable[[Sequence[Q]], Q], places: int
) -> list[str]:
    """The values to four places, or to as many more as it takes for a reader who combines them
    to get the result that is printed."""
    full = list(map(approximate, values))
    printed = decimals(combine(full), places)
    shown_places = max(places, len(printed.partition(".")[2]))
    for kept in range(4, _MOST_PLACES):
        texts = [decimals(value, kept) for value in values]
        if rounded(combine(list(map(Q, texts))), shown_places) == Q(printed):
            break
    return texts


def decimals_to_add(values: Sequence[Exact], weights: Sequence[Q], places: int) -> list[str]:
    """Decimals for the terms of a weighted sum that is then printed to so many places."""
    return _enough_decimals(values, lambda terms: dot(tuple(terms), tuple(weights)), places)


def decimals_to_share(values: Sequence[Exact], place: int, places: int) -> list[str]:
    """Decimals for some scores, of which one is then divided by their sum."""
    return _enough_decimals(values, lambda scores: scores[place] / sum(scores), places)


def in_whole_numbers(values: Sequence[Q]) -> list[int]:
    """Fractions times their least common denominator."""
    common = lcm(*(int(value.denominator) for value in values))
    return [int(value * common) for value in values]


def share(part: int, whole: int) -> str:
    """A count over a total, and then that in lowest terms."""
    return equals(rf"\frac{{{part}}}{{{whole}}}" if whole > 1 else "", frac(Q(part, whole)))


def product(factors: Sequence[str]) -> str:
    """Factors that are already TeX, with dots between them."""
    return r"\cdot ".join(map(tex, factors))
