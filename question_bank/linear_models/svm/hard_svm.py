"""The hard-margin SVM: its support vectors, weights and width, from data or from its weights."""

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import matrices, rough
from byhand.maths.exact import ZERO, approximate, rough_sqrt, sqrt
from byhand.maths.points import dot, point

from .. import base, figures, layouts
from ..algorithms import margins
from ..algorithms.margins import Machine, Overlap

# A root of a fraction with a larger denominator than this is given in decimals.
_LARGEST_EXACT = 10**24


class Given(kit.Givens):
    points: kit.Points = ()
    y: kit.TwoClasses = base.NO_CLASSES
    weights: base.Weights = ()
    intercept: base.Intercept | None = None
    test: kit.OnePoint = ()
    bias: base.Bias = "no"
    names: kit.Labels = ()


class Shape(base.Shape, frozen=True):
    least = {"points": 3, "dimensions": 2}
    most = {"points": 8, "dimensions": 2}

    dimensions: int = 2

    @property
    def directions(self) -> int:
        """How many equations fix the weights."""
        return 1 if self.variant == "nearest" else 2


def _is_rough(chain: "HardSvm") -> bool:
    return chain.squared_length.denominator > _LARGEST_EXACT


def _from_weights(rng: kit.Rng, count: int, has_bias: bool) -> Given:
    while True:
        band, signs = layouts.slanted_band(rng, (1, 2), has_bias), layouts.both_signs(rng, 2)
        if not (band.edge(1) and band.edge(-1)):
            continue
        support = [(rng.choice(band.edge(sign)), sign) for sign in signs[: rng.integer(1, 2)]]
        if data := layouts.filled(rng, band, support, count):
            test = point(*layouts.vector(rng, 2, 4))
            return Given(*data, band.weights, band.intercept if has_bias else None, test)


class HardSvm(kit.Kind[Given]):
    headline = "width"
    draws_compared = 1
    shapes = {
        "easy": [Shape(points=4, variant="from-weights"), Shape(points=4, variant="nearest")],
        "medium": [Shape(points=5, variant="two-vectors")],
        "hard": [Shape(points=6, variant="with-test"), Shape(points=6, variant="with-bias")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "from-weights":
            return _from_weights(rng, shape.points, shape.has_bias)
        data = layouts.hard_margin_data(rng, shape.points, shape.directions, shape.has_bias)
        test = point(*layouts.vector(rng, 2, 4)) if shape.variant == "with-test" else ()
        return Given(*data, test=test, bias=shape.bias_input)

    def validate(self) -> None:
        given = self.given
        if given.weights:
            self._validate_weights()
            return
        if not given.points:
            raise kit.InputError("Give the points and their labels, or else the weights.", "points")
        if given.intercept is not None:
            raise kit.InputError(
                "An intercept goes with given weights. To have it found, set bias to yes.",
                "intercept",
            )
        base.check_labelled(given.points, given.y)
        if self.has_bias:
            base.check_both_classes(given.y)
        if isinstance(self.found, Overlap):
            where = "" if self.has_bias else " through the origin"
            could = isinstance(self.with_bias, Machine)
            advice = "One with a bias does: set bias to yes." if could else "Try svm-slack with c."
            raise kit.InputError(
                f"No hyperplane{where} separates the classes with a positive margin, so the "
                f"hard-margin SVM has no solution. {advice}",
                "points",
            )

    def _validate_weights(self) -> None:
        given = self.given
        if not any(given.weights):
            raise kit.InputError("Weights that are all 0 give no boundary.", "weights")
        if given.points or given.test:
            base.check_length(given.weights, len(given.test or given.points[0]))
        if given.bias == "yes" and given.intercept is None and (given.points or given.test):
            raise kit.InputError("Give the value of the bias as the intercept.", "intercept")
        for name, margin in zip(self.names, self.margins, strict=True):
            if given.y and margin < 1:
                raise kit.InputError(
                    f"The label of {name.typed} times its score is below 1, so these are not the "
                    "weights of a hard-margin SVM for it. Leave them out to have them found, or "
                    "use svm-slack.",
                    "weights",
                )

    def fit(self, shape: Shape) -> bool:
        given = self.given
        if given.test and (given.test in given.points or abs(self.score) in (0, 1, 2)):
            return False
        if given.weights and not self.on_margin:
            return False
        if not given.weights and not (
            len(self.on_margin) == len(self.active) == shape.directions + self.has_bias
        ):
            return False
        if not layouts.are_decimals((*self.normal, *self.machine.alpha), places=3):
            return False
        is_root = rough_sqrt(self.squared_length) ** 2 != self.squared_length
        return is_root and len(given.y.classes) == 2

    @property
    def has_bias(self) -> bool:
        return self.given.bias == "yes" or self.given.intercept is not None

    @step
    def found(self) -> Machine | Overlap:
        given = self.given
        if given.weights:
            return Machine(given.weights, given.intercept or ZERO, ())
        return margins.hard_margin(given.points, given.y.signs, self.has_bias)

    @property
    def with_bias(self) -> Machine | Overlap | None:
        """What a bias would give, where the problem is to be solved without one."""
        given = self.given
        if given.weights or self.has_bias or len(given.y.classes) < 2:
            return None
        return margins.hard_margin(given.points, given.y.signs, has_bias=True)

    @property
    def machine(self) -> Machine:
        assert isinstance(self.found, Machine)
        return self.found

    @step
    def margins(self) -> list[Q]:
        """Each point's label times its score; the size of the score if there are no labels."""
        weights, intercept, _ = self.machine
        scores = [dot(weights, each) + intercept for each in self.given.points]
        if not self.given.y:
            return [abs(score) for score in scores]
        return [sign * score for sign, score in zip(self.given.y.signs, scores, strict=False)]

    @part("selection")
    def support_vectors(self) -> list[bool] | None:
        return [margin == 1 for margin in self.margins] or None

    @property
    def on_margin(self) -> list[int]:
        return [i for i, margin in enumerate(self.margins) if margin == 1]

    @property
    def active(self) -> list[int]:
        """The positions of the points with a positive multiplier, the class +1 first."""
        positive = [i for i, alpha in enumerate(self.machine.alpha) if alpha]
        return sorted(positive, key=lambda i: -self.given.y.signs[i])

    @property
    def equations(self) -> list[tuple[Point, int]]:
        """The vectors whose dot products with the weights are known, and those products."""
        points, signs = self.given.points, self.given.y.signs
        if not self.has_bias:
            return [(points[i], signs[i]) for i in self.active]
        first, *others = self.active
        return [(matrices.difference(points[first], points[i]), 1 - signs[i]) for i in others]

    @part("point", marks=2, symbol=r"\mathbf w")
    def weights(self) -> Point | None:
        return None if self.given.weights else self.machine.weights

    @step
    def normal(self) -> Point:
        return base.rationals(self.weights or self.given.weights)

    @part("number", symbol="b")
    def intercept(self) -> Q | None:
        if self.given.weights or not self.has_bias:
            return None
        return 1 - dot(self.normal, self.given.points[self.active[0]])

    @part("numbers", ask=False, items=lambda s: kit.subscripted(r"\alpha", "alpha", len(s.margins)))
    def alpha(self) -> Point | None:
        """The multipliers, unless the points on the margin are dependent and could share them."""
        if self.given.weights:
            return None
        rows = base.features([self.given.points[i] for i in self.on_margin], self.given.bias)
        return self.machine.alpha if matrices.rank(rows) == len(rows) else None

    @step
    def squared_length(self) -> Q:
        return dot(self.normal, self.normal)

    def _over_length(self, value: Q) -> Exact:
        root = rough.sqrt if _is_rough(self) else sqrt
        return root(value**2 / self.squared_length)

    @part("number", rough=_is_rough)
    def width(self) -> Exact:
        return self._over_length(Q(2))

    @part("number", rough=_is_rough, ask=False)
    def margin(self) -> Exact:
        return self.width / 2

    @step
    def score(self) -> Q:
        if not self.given.test:
            return ZERO
        intercept = self.given.intercept or self.intercept or ZERO
        return dot(self.normal, self.given.test) + approximate(intercept)

    @part("choice", ask=False, options=lambda s: base.signed_labels(s.given.y))
    def label(self) -> int | None:
        return 1 + (self.score >= 0) if self.given.test else None

    @part("number", rough=_is_rough)
    def distance(self) -> Exact:
        return self._over_length(self.score) if self.given.test else None

    @property
    def drawing(self) -> kit.Figure | None:
        given, (weights, intercept, _) = self.given, self.machine
        return figures.margin_figure(
            given.points,
            given.y,
            self.names,
            weights,
            intercept,
            ringed=self.on_margin,
            test=given.test,
        )

    @mistake("width")
    def one_side_only(self) -> Exact:
        return self.width / 2

    @mistake("weights")
    def bias_used(self) -> Point | None:
        return found.weights if isinstance(found := self.with_bias, Machine) else None

    @mistake("weights")
    def not_scaled(self) -> Point | None:
        """The weights of a single equation, before they are divided by a squared length."""
        if not self.weights or len(self.equations) > 1:
            return None
        [(vector, product)] = self.equations
        return matrices.scaled(vector, 1 if product > 0 else -1)

    @mistake("width")
    def length_squared(self) -> Q:
        return 2 / self.squared_length

    @mistake("support_vectors")
    def one_class_only(self) -> list[bool] | None:
        if not (self.support_vectors and self.given.y):
            return None
        pairs = zip(self.support_vectors, self.given.y.signs, strict=True)
        return [is_support and sign > 0 for is_support, sign in pairs]

    @mistake("distance")
    def score_for_distance(self) -> Q:
        return abs(self.score)
