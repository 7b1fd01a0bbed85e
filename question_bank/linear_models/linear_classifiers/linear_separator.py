"""Which weight vectors separate some labelled points, and whether any can."""

from operator import mul
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.exact import lowest_terms
from byhand.maths.points import point

from .. import base, figures, layouts
from ..algorithms import margins
from ..algorithms.margins import Machine, Overlap
from ..algorithms.perceptron import is_mistake

_MOST_CANDIDATES = 8
_LARGEST_IN_PROOF = 7
# What can be said of a data set, from the most to the least.
_VERDICTS = {
    "margin": "Some $\\mathbf w$ classifies every point correctly, with no score of $0$.",
    "touching": "Some $\\mathbf w$ classifies every point correctly, but only if a score is $0$.",
    "bias": "No $\\mathbf w$ classifies every point correctly, but a classifier with a bias can.",
    "none": "No linear classifier classifies every point correctly, even with a bias.",
}


class Given(kit.Givens):
    points: kit.Points
    y: kit.TwoClasses
    candidates: Annotated[
        tuple[Point, ...],
        kit.Input(kit.read_points, 'weight vectors such as "(1,2) (-1,3)", with any bias first'),
    ] = ()
    bias: base.Bias = "no"
    zero_score: base.ZeroScore = "positive"
    names: kit.Labels = ()


class Shape(base.Shape, frozen=True):
    least = {"points": 4, "dimensions": 2, "candidates": 2}
    most = {"points": 8, "dimensions": 4, "candidates": 6}

    candidates: int = 0
    zero_score: str = ""


def _verdicts(bias: str, zero_score: str) -> list[str]:
    """The verdicts that these conventions leave possible."""
    if bias == "yes":
        return ["margin", "none"]
    return [name for name in _VERDICTS if name != "touching" or zero_score != "mistake"]


def _whole(vector: Point) -> Point:
    """The shortest positive multiple of a vector in whole numbers."""
    way = -1 if next(filter(None, vector), 0) < 0 else 1
    return tuple(Q(way * entry) for entry in lowest_terms(vector))


def _candidates(rng: kit.Rng, data: layouts.Data, normal: Point, shape: Shape) -> list[Point]:
    """Vectors near one that separates the data, so that a wrong one fails on few points."""
    points, signs = base.features(data.points, shape.bias_input), data.y.signs
    found = [normal] if rng.chance(0.7) else []
    if shape.variant == "on-boundary":
        # At right angles to a point, whose score is then 0.
        *_, a, b = rng.choice([each for each in points if any(each[-2:])])
        across = _whole(point(*[0] * (len(normal) - 2), -b, a))
        agreement = sum(matrices.applied(margins.signed(points, signs), across))
        found.append(matrices.scaled(across, -1 if agreement < 0 else 1))
    while len(directions := dict.fromkeys(map(_whole, found))) < shape.candidates:
        if any(near := tuple(entry + rng.integer(-3, 3) for entry in normal)):
            found.append(near)
    return rng.shuffled(list(directions))


def _of_verdict(rng: kit.Rng, shape: Shape, verdict: str) -> layouts.Data:
    """Data that are likely to earn the verdict."""
    count, normal = shape.points, layouts.vector(rng, shape.dimensions, 3)
    if verdict == "none":
        spots = layouts.distinct(rng, count, shape.dimensions, 3)
        return layouts.labelled(spots, layouts.both_signs(rng, count))
    if verdict != "touching":
        shifted = verdict == "bias" or shape.has_bias
        return layouts.separated(rng, count, normal, 3, rng.choice((-2, 2)) * shifted)
    # Two positive points on opposite sides of the origin must both have the score 0.
    data = layouts.separated(rng, count - 2, normal, 3)
    along = (-normal[1], normal[0], *[0] * (shape.dimensions - 2))
    factor = rng.choice((-1, -2)) if max(map(abs, along)) < 3 else -1
    rows = [(tuple(map(int, p)), sign) for p, sign in zip(data.points, data.y.signs, strict=True)]
    rows += [(along, 1), (tuple(factor * entry for entry in along), 1)]
    return layouts.labelled(*zip(*rng.shuffled(rows), strict=True))


class LinearSeparator(kit.Kind[Given]):
    headline = "separating"
    draws_compared = 2
    shapes = {
        "easy": [Shape(points=4, dimensions=2, candidates=3, variant="candidates")],
        "medium": [Shape(points=4, dimensions=2, candidates=4, variant="on-boundary")],
        "hard": [Shape(points=5, dimensions=2, variant="any")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        bias, zero_score = shape.bias_input, shape.zero_score or "positive"
        if shape.variant == "any":
            wanted = rng.choice(_verdicts(bias, zero_score))
            for _ in range(100):
                given = Given(*_of_verdict(rng, shape, wanted), (), bias, zero_score)
                if (chain := cls(given)).verdict == wanted and chain.has_small_proof:
                    break
            return given
        normal = layouts.vector(rng, shape.dimensions, 3)
        intercept = [rng.choice((-2, -1, 1, 2))] * shape.has_bias
        data = layouts.separated(rng, shape.points, normal, 4, sum(intercept))
        candidates = _candidates(rng, data, point(*intercept, *normal), shape)
        return Given(*data, tuple(candidates), bias, zero_score)

    def validate(self) -> None:
        given = self.given
        limits.at_most(len(given.candidates), _MOST_CANDIDATES, "candidates", "candidates")
        for candidate in given.candidates:
            base.check_length(candidate, len(given.points[0]), given.bias, "candidates")

    def fit(self, shape: Shape) -> bool:
        if self.separating is None:
            return self.has_small_proof
        if len(set(self.separating)) < 2:
            return False
        if shape.variant != "on-boundary":
            return all(map(all, self.scores))
        # Some candidate stands or falls by a score of 0.
        signs = point(*self.given.y.signs)
        return any(min(map(mul, signs, scores)) == 0 for scores in self.scores)

    @property
    def has_small_proof(self) -> bool:
        return all(abs(n) <= _LARGEST_IN_PROOF for n in (*self.witness, *self.obstacle.values()))

    @step
    def features(self) -> tuple[Point, ...]:
        return base.features(self.given.points, self.given.bias)

    @step
    def scores(self) -> list[Point]:
        return [matrices.applied(self.features, each) for each in self.given.candidates]

    def _wrong(self, scores: list[Point], zero_is_mistake: bool) -> list[list[int]]:
        signs = self.given.y.signs
        return [
            [i for i, score in enumerate(own) if is_mistake(score, signs[i], zero_is_mistake)]
            for own in scores
        ]

    @step
    def wrong(self) -> list[list[int]]:
        """For each candidate, the positions of the points that it gets wrong."""
        return self._wrong(self.scores, self.given.zero_score == "mistake")

    @part("numbers", ask=False, items=lambda s: kit.lettered(len(s.scores)))
    def errors(self) -> list[int] | None:
        return [len(positions) for positions in self.wrong] or None

    @part("selection", marks=2, items=lambda s: kit.lettered(len(s.scores)))
    def separating(self) -> list[bool] | None:
        return [not errors for errors in self.errors] if self.errors else None

    @step
    def strictly(self) -> Machine | Overlap:
        return margins.hard_margin(self.features, self.given.y.signs)

    @step
    def touching(self) -> Machine | Overlap | None:
        if isinstance(self.strictly, Machine) or "touching" not in self.verdicts:
            return None
        return margins.touching_separator(self.features, self.given.y.signs)

    @step
    def with_bias(self) -> Machine | Overlap | None:
        if Machine in (type(self.strictly), type(self.touching)) or "bias" not in self.verdicts:
            return None
        return margins.hard_margin(self.given.points, self.given.y.signs, has_bias=True)

    @property
    def verdicts(self) -> list[str]:
        return _verdicts(self.given.bias, self.given.zero_score)

    @step
    def verdict(self) -> str:
        tries = {"margin": self.strictly, "touching": self.touching, "bias": self.with_bias}
        return next((name for name, found in tries.items() if isinstance(found, Machine)), "none")

    @part(
        "choice",
        marks=2,
        ask=lambda s: not s.given.candidates,
        options=lambda s: [
            kit.Label(letter.typed, text=_VERDICTS[name])
            for letter, name in zip(kit.lettered(len(s.verdicts)), s.verdicts, strict=True)
        ],
    )
    def separable(self) -> int:
        return self.verdicts.index(self.verdict) + 1

    @property
    def witness(self) -> Point:
        """Whole weights that classify every point, after a bias if they need one; or nothing."""
        for found in (self.strictly, self.touching):
            if isinstance(found, Machine):
                return _whole(found.weights)
        if isinstance(found := self.with_bias, Machine):
            return _whole((found.intercept, *found.weights))
        return ()

    @property
    def obstacle(self) -> dict[int, Q]:
        """Whole multiples of some points, by position, which rule out every better verdict."""
        for found in (self.with_bias, self.touching, self.strictly):
            if isinstance(found, Overlap):
                return {
                    i: multiple for i, multiple in enumerate(_whole(found.multiples)) if multiple
                }
        return {}

    @property
    def meeting(self) -> Point:
        """Where no line separates the classes, a point in the convex hulls of both."""
        own = {i: share for i, share in self.obstacle.items() if self.given.y.signs[i] > 0}
        shares = tuple(share / sum(own.values()) for share in own.values())
        return matrices.combination(shares, tuple(self.given.points[i] for i in own))

    @property
    def drawing(self) -> kit.Figure | None:
        """The boundaries of the candidates that separate the points, or else the witness's."""
        given = self.given
        if given.candidates:
            pairs = zip(kit.lettered(len(self.wrong)), given.candidates, self.wrong, strict=True)
            lines = [
                line
                for letter, weights, wrong in pairs
                for line in figures.boundary(weights, given.bias, letter.typed)
                if not wrong
            ]
        else:
            bias = "yes" if self.verdict == "bias" else given.bias
            lines = figures.boundary(self.witness, bias) if self.witness else []
        shows = "each boundary that separates them" if lines else ""
        return kit.class_plot(given.points, given.y, self.names, segments=lines, shows=shows)

    @mistake("wrong")
    def other_rule_at_zero(self) -> list[list[int]]:
        return self._wrong(self.scores, self.given.zero_score != "mistake")

    @mistake("wrong")
    def one_class_checked(self) -> list[list[int]]:
        signs = self.given.y.signs
        return [[i for i in positions if signs[i] > 0] for positions in self.wrong]

    @mistake("separating")
    def bias_allowed(self) -> list[bool] | None:
        """Some threshold other than 0 parts the scores of the two classes."""
        signs = self.given.y.signs
        if not self.scores or len(set(signs)) < 2:
            return None
        return [
            max(score for score, sign in zip(own, signs, strict=True) if sign < 0)
            < min(score for score, sign in zip(own, signs, strict=True) if sign > 0)
            for own in self.scores
        ]

    @mistake("verdict")
    def any_line_taken(self) -> str | None:
        return "margin" if self.verdict in ("touching", "bias") else None
