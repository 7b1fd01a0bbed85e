"""One round of AdaBoost: a weak classifier's error, its vote, and the points' new weights."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import inf
from typing import Annotated, Any

import sympy

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.kit.expressions import bracketed
from byhand.maths import rough
from byhand.maths.exact import (
    ZERO,
    approximate,
    exact,
    is_infinite,
    rough_sqrt,
    rounded,
    symbolic,
    total,
)

from ..algorithms import stumps
from ..base import Kind

Numbers = tuple[Q, ...]
_NO_CLASSES = kit.ClassList()


class Given(kit.Givens):
    y: kit.TwoClasses = _NO_CLASSES
    predictions: Annotated[
        kit.ClassList,
        kit.described(kit.TwoClasses, "the classifier's label for each point", per_point="values"),
    ] = _NO_CLASSES
    points: Annotated[
        tuple[Point, ...],
        kit.described(kit.Points, "the points, if their best stump is to be the classifier"),
    ] = ()
    weights: Annotated[
        Numbers,
        kit.described(kit.Numbers, "each point's weight; equal if left out", per_point="values"),
    ] = ()
    earlier_votes: Annotated[
        Numbers, kit.described(kit.Numbers, "the votes of the earlier rounds' classifiers")
    ] = ()
    test_predictions: Annotated[
        Numbers,
        kit.described(kit.Numbers, "each round's 1 or -1 at a test point, with this round's last"),
    ] = ()
    adaboost_vote: Annotated[
        str,
        kit.Input(
            kit.one_of("half", "whole").read,
            "the vote is half of ln((1 - error)/error), by default, or the whole of it",
        ),
    ] = "half"
    error: Annotated[
        Q | None, kit.described(kit.Number, "the weighted error, if only its vote is wanted")
    ] = None


class Shape(kit.BaseShape, frozen=True):
    least = {"points": 5}
    most = {"points": 12}

    points: int = 0
    # "first" has equal weights, and "later" has unequal ones and a test point.
    # In "stump", the classifier has to be found.
    variant: str = ""
    adaboost_vote: str = "half"


def _unequal_weights(rng: kit.Rng, count: int) -> Numbers:
    """Draws hundredths that add up to 1, of which none is below 0.04."""
    spare = 100 - 3 * count
    cuts = [0, *sorted(rng.sample(range(1, spare), count - 1)), spare]
    return tuple(Q(3 + high - low, 100) for low, high in pairwise(cuts))


def _is_in_hundredths(value: Q) -> bool:
    return bool((100 * value).denominator == 1)


def _rational_root(value: Q) -> Q | None:
    return root if (root := rough_sqrt(value)) ** 2 == value else None


@lru_cache(maxsize=256)
def _logarithm(odds: Q, is_halved: bool) -> Exact:
    """Half of ln 4 is written ln 2."""
    if is_halved and (root := _rational_root(odds)):
        return _logarithm(root, False)
    return exact(sympy.log(symbolic(odds)) / (2 if is_halved else 1))


def _shares(values: Sequence[Q]) -> Numbers:
    whole = sum(values, ZERO)
    return tuple(value / whole for value in values)


class AdaboostRound(Kind[Given]):
    headline = "vote"
    template_helpers = {"approximate": approximate, "bracketed": bracketed, "rounded": rounded}
    shapes = {
        "easy": [Shape(points=12, variant="first")],
        "medium": [Shape(points=6, variant="later")],
        "hard": [Shape(points=6, variant="stump")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        count, rule = shape.points, shape.adaboost_vote
        signs = rng.shuffled([1, 1, -1, -1, *(rng.choice((-1, 1)) for _ in range(count - 4))])
        y = kit.read_classes(signs)
        if shape.variant == "stump":
            points = tuple((Q(x),) for x in sorted(rng.sample(range(1, 21), count)))
            return Given(y, points=points, weights=_unequal_weights(rng, count), adaboost_vote=rule)
        is_first = shape.variant == "first"
        wrong = rng.sample(range(count), rng.integer(1, (count - 1) // 2) if is_first else 2)
        said = kit.read_classes([-sign if i in wrong else sign for i, sign in enumerate(signs)])
        if is_first:
            return Given(y, said, adaboost_vote=rule)
        return Given(
            y,
            said,
            weights=_unequal_weights(rng, count),
            earlier_votes=tuple(Q(n, 10) for n in rng.sample(range(2, 16), 2)),
            test_predictions=tuple(map(Q, rng.shuffled([1, -1, rng.choice((-1, 1))]))),
            adaboost_vote=rule,
        )

    def validate(self) -> None:
        given = self.given
        if given.error is None:
            self._validate_data()
        elif given.y or given.predictions or given.points or given.weights:
            raise kit.InputError("Give either the error or the labelled points, not both.", "error")
        elif not 0 <= given.error <= 1:
            raise kit.InputError("An error lies from 0 to 1. Write 30% as 0.3.", "error")
        said = given.test_predictions
        if (said or given.earlier_votes) and (
            len(said) != len(given.earlier_votes) + 1 or not set(said) <= {1, -1}
        ):
            raise kit.InputError(
                "Give a 1 or a -1 at the test point for each earlier vote, "
                "and then one for this round.",
                "test_predictions",
            )

    def _validate_data(self) -> None:
        given, count = self.given, len(self.given.y)
        if not count:
            raise kit.InputError("Give the points' labels, or else the weighted error.", "y")
        for name in ("predictions", "weights"):
            if (length := len(getattr(given, name))) not in (0, count):
                raise kit.InputError(
                    f"The length of {name} is {length}, but that of y is {count}. "
                    "Give one for each point.",
                    name,
                )
        if self.labels.classes[2:]:
            raise kit.InputError(
                "The labels and the predictions have more than two classes between them. "
                "Write both in the same way, such as 1 and -1.",
                "predictions",
            )
        if given.weights and (min(given.weights) < 0 or not any(given.weights)):
            raise kit.InputError("No weight may be negative, and one must be above 0.", "weights")
        if not (given.predictions or given.points):
            raise kit.InputError(
                "There is no classifier. Give its predictions, or points to find the best stump.",
                "predictions",
            )
        if not (given.predictions or self.splits):
            raise kit.InputError(
                "The points all lie at one place, so no stump splits them.", "points"
            )

    def fit(self, shape: Shape) -> bool:
        if shape.variant == "first":
            # A quarter among twelfths would be lighter work than the other versions get.
            is_as_hard = _is_in_hundredths(self.error) == _is_in_hundredths(self.weights[0])
            return is_as_hard and 0 < self.error < Q(1, 2)
        errors = [split.error for split in self.splits]
        # A classifier that says one label everywhere must not do as well.
        constant = min(self._error_of([sign] * len(self.signs)) for sign in (1, -1))
        return (
            0 < self.error < constant
            and self.error != self._share_wrong
            and errors.count(self.error) <= 1
            and max(self.weights) <= Q(2, 5)
        )

    @cached_property
    def labels(self) -> kit.ClassList:
        """The labels and then the predictions, since either may lack one of the classes."""
        return kit.ClassList((*self.given.y, *self.given.predictions))

    @cached_property
    def signs(self) -> tuple[int, ...]:
        return self.labels.signs[: len(self.given.y)] if self.given.y else ()

    @property
    def is_halved(self) -> bool:
        return self.given.adaboost_vote == "half"

    @step
    def weights(self) -> Numbers:
        return _shares(self.given.weights or [Q(1)] * len(self.given.y))

    @step
    def splits(self) -> list[stumps.Split]:
        if self.given.predictions or not self.given.points:
            return []
        return list(stumps.splits(self.given.points, self.signs, self.weights))

    @part("choice", options=lambda s: kit.numbered(len(s.given.points[0])))
    def feature(self) -> int | None:
        if not (self.splits and self.given.points[0][1:]):
            return None
        return min(self.splits, key=lambda split: split.error).feature + 1

    @property
    def _axis(self) -> int:
        return (self.feature or 1) - 1

    @part("number", marks=2)
    def threshold(self) -> Q | None:
        own = [split for split in self.splits if split.feature == self._axis]
        return min(own, key=lambda split: split.error).threshold if own else None

    def _error_of(self, said: Sequence[int]) -> Q:
        rows = zip(self.weights, self.signs, said, strict=True)
        return sum((weight for weight, sign, guess in rows if sign != guess), ZERO)

    @step
    def predicted(self) -> tuple[int, ...]:
        if self.threshold is None:
            return self.labels.signs[len(self.signs) :] if self.signs else ()
        points = self.given.points
        both = (stumps.predictions(points, self._axis, self.threshold, way) for way in (1, -1))
        return min(both, key=self._error_of)

    @step
    def wrong(self) -> list[int]:
        """The positions of the misclassified points."""
        return [i for i, sign in enumerate(self.signs) if sign != self.predicted[i]]

    @part("number", marks=2, symbol=r"\epsilon", between=(0, 1), ask=lambda s: bool(s.signs))
    def error(self) -> Q:
        return self._error_of(self.predicted) if self.given.error is None else self.given.error

    @step
    def odds(self) -> Q | None:
        return (1 - self.error) / self.error if 0 < self.error < 1 else None

    @property
    def root_of_odds(self) -> Q | None:
        return self.odds and _rational_root(self.odds)

    @part("number", symbol=r"\alpha")
    def vote(self) -> Exact | None:
        if self.error in (0, 1):
            return -inf if self.error else inf
        return self.odds and _logarithm(self.odds, self.is_halved)

    @step
    def boost(self) -> Q | None:
        """How many times as much a misclassified point's weight grows as another's does."""
        if self.odds is None or not self.signs or is_infinite(self.vote):
            return None
        if self.vote == _logarithm(self.odds, self.is_halved):
            return self.odds
        # A vote of the student's own is carried on, as far as a calculator would carry it.
        exponent = approximate(self.vote) * (2 if self.is_halved else 1)
        return rough.exp(exponent) if abs(exponent) < 100 else None

    def _scaled(self, if_wrong: Q, if_right: Q) -> Numbers:
        rows = zip(self.weights, self.signs, self.predicted, strict=True)
        return tuple(w * (if_right if sign == guess else if_wrong) for w, sign, guess in rows)

    @part(
        "numbers",
        marks=3,
        probability=True,
        items=lambda s: kit.subscripted("D", "D", len(s.signs), r"^{\text{new}}"),
    )
    def new_weights(self) -> Numbers | None:
        return _shares(self._scaled(self.boost, Q(1))) if self.boost else None

    @part("number", symbol="g")
    def score(self) -> Exact | None:
        said = self.given.test_predictions
        if not said or self.vote is None:
            return None
        if is_infinite(self.vote):
            return self.vote * int(said[-1])
        votes = (*self.given.earlier_votes, self.vote)
        return total(vote * int(sign) for vote, sign in zip(votes, said, strict=True))

    def alike(self) -> list[list[int]]:
        """The positions of the points, in groups that share the working of their new weight."""
        groups: dict[tuple[Q, bool], list[int]] = {}
        for i, weight in enumerate(self.weights):
            groups.setdefault((weight, self.signs[i] == self.predicted[i]), []).append(i)
        return list(groups.values())

    def drawing(self) -> kit.Figure | None:
        points = self.given.points
        normal = [Q(axis == self._axis) for axis in range(len(points[0]))]
        return kit.class_plot(
            points,
            self.given.y,
            self.names,
            ringed=self.wrong,
            ring_name="misclassified",
            segments=kit.level_line(normal, self.threshold, "boundary"),
            shows="a dashed line at the stump's threshold",
        )

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Any]:
        if name != "new_weights" or not self.boost:
            return
        for vote in (approximate(self.vote), rounded(self.vote, places)):
            factors = self._factors(vote)
            for up, down in (factors, [rounded(factor, places) for factor in factors]):
                scaled = self._scaled(up, down)
                for way in (scaled, [rounded(weight, places) for weight in scaled]):
                    if any(way):
                        yield _shares(way)

    def _factors(self, vote: Q) -> Sequence[Q]:
        """What the weights of misclassified points and of the others are multiplied by."""
        return rough.exp(vote), rough.exp(-vote) if self.is_halved else Q(1)

    @property
    def _share_wrong(self) -> Q:
        return Q(len(self.wrong), len(self.signs))

    @mistake("vote")
    def no_half(self) -> Exact | None:
        return _logarithm(self.odds, False) if self.odds and self.is_halved else None

    @mistake("vote")
    def halved(self) -> Exact | None:
        return _logarithm(self.odds, True) if self.odds and not self.is_halved else None

    @mistake("new_weights")
    def not_normalised(self) -> Numbers | None:
        return self._scaled(*self._factors(approximate(self.vote))) if self.boost else None

    @mistake("error")
    def weights_ignored(self) -> Q | None:
        return self._share_wrong if self.signs and self._share_wrong != self.error else None

    @mistake("new_weights")
    def wrong_way(self) -> Numbers | None:
        return _shares(self._scaled(Q(1), self.boost)) if self.boost else None

    @mistake("vote")
    def odds_inverted(self) -> Exact | None:
        return self.vote and -self.vote

    @mistake("vote")
    def base_two(self) -> Q | None:
        return self.odds and approximate(self.vote) / rough.log(Q(2))

    @mistake("score")
    def votes_ignored(self) -> Q | None:
        return None if self.score is None else sum(self.given.test_predictions, ZERO)
