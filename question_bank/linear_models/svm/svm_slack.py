"""The soft-margin SVM: slacks, its objective, and what they say about the multipliers."""

from collections.abc import Callable
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Name, Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.exact import ZERO, total
from byhand.maths.points import dot, point

from .. import base, figures, layouts
from ..algorithms import margins
from ..algorithms.margins import Machine

# Points times coordinates, for which the optimum is found.
_MOST_SOLVED = 5_000
_TRIES_A_BAND = 8
_ZERO, _CAPPED, _OPEN = 1, 2, 3
_STATES = (kit.Label("zero", "$0$"), kit.Label("C", "$C$"), kit.Label("not-fixed", "not fixed"))


class Given(kit.Givens):
    y: kit.TwoClasses
    scores: Annotated[
        tuple[Q, ...], kit.described(kit.Numbers, "each point's score, in place of the points")
    ] = ()
    points: kit.Points = ()
    weights: Annotated[
        Point, kit.described(kit.Numbers, "the weights; with c, the optimal ones by default")
    ] = ()
    intercept: base.Intercept | None = None
    c: (
        Annotated[
            Q,
            kit.described(
                kit.Positive, "C, the cost of slack", spellings=(("c", "C"), ("c", "penalty"))
            ),
        ]
        | None
    ) = None
    bias: base.Bias = "no"
    names: kit.Labels = ()


class Shape(base.Shape, frozen=True):
    least = {"points": 4, "dimensions": 2}
    most = {"points": 8, "dimensions": 2}

    dimensions: int = 2


def _from_scores(rng: kit.Rng, count: int) -> Given:
    """A point on the wrong side, one inside the margin and one on it, and others anywhere."""
    tenths = [-rng.integer(1, 25), rng.integer(1, 9), 10, rng.integer(11, 30)]
    tenths += [rng.integer(-15, 30) for _ in range(count - len(tenths))]
    signs = layouts.both_signs(rng, count)
    scores = (
        Q(sign * margin, 10) for sign, margin in zip(signs, rng.shuffled(tenths), strict=True)
    )
    return Given(kit.read_classes(signs), tuple(scores))


def _from_weights(rng: kit.Rng, count: int, has_bias: bool) -> Given | None:
    band, signs = layouts.slanted_band(rng, (2, 4, 5), has_bias), layouts.both_signs(rng, count - 1)
    # On the wrong side, inside the margin and on it; any others have some slack.
    ranges = [(-2 * band.level, -1), (1, band.level - 1), (band.level, band.level)]
    ranges += [(-band.level, band.level - 1)] * (len(signs) - len(ranges))
    choices = [band.spots(sign, *ends) for sign, ends in zip(signs, ranges, strict=True)]
    if not all(choices):
        return None
    rows = [(rng.choice(spots), sign) for spots, sign in zip(choices, signs, strict=True)]
    if not (data := layouts.filled(rng, band, rows, count)):
        return None
    return Given(data.y, (), data.points, band.weights, band.intercept if has_bias else None)


def _from_optimum(rng: kit.Rng, count: int, has_bias: bool) -> Given | None:
    """Support vectors on the margin, and one or two with slack that they can balance."""
    band, rows = layouts.two_directions(rng, has_bias)
    c = rng.choice((Q(1, 2), Q(1), Q(2)))
    signs = layouts.both_signs(rng, 2 if count - len(rows) > 2 else 1)
    inside = [band.spots(sign, -band.level, band.level - 1) for sign in signs]
    if band.level == 1 or not all(inside):
        return None
    columns = [point(y * spot[0], y * spot[1], *[y] * has_bias) for spot, y in rows]
    for _ in range(_TRIES_A_BAND):
        capped = [(rng.choice(spots), y) for spots, y in zip(inside, signs, strict=True)]
        left = [w - c * sum(y * spot[j] for spot, y in capped) for j, w in enumerate(band.weights)]
        left += [-c * sum(signs)] * has_bias
        alpha = matrices.only_solution(matrices.transposed(columns), left) or (ZERO,)
        is_tidy = all(0 < each < c for each in alpha) and layouts.are_decimals(alpha, places=2)
        if is_tidy and (data := layouts.filled(rng, band, [*rows, *capped], count)):
            intercept = band.intercept if has_bias else None
            return Given(data.y, (), data.points, band.weights, intercept, c)
    return None


def _numbered(tex: str, typed: str) -> Callable[["SvmSlack"], list[Name]]:
    return lambda chain: kit.subscripted(tex, typed, len(chain.given.y))


class SvmSlack(kit.Kind[Given]):
    headline = "slacks"
    draws_compared = 1
    shapes = {
        "easy": [Shape(points=4, variant="from-scores")],
        "medium": [Shape(points=5, variant="from-weights")],
        "hard": [Shape(points=5, variant="optimum")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "from-scores":
            return _from_scores(rng, shape.points)
        propose = _from_weights if shape.variant == "from-weights" else _from_optimum
        while not (given := propose(rng, shape.points, shape.has_bias)):
            pass
        return given

    def validate(self) -> None:
        given = self.given
        if bool(given.scores) == bool(given.points):
            raise kit.InputError("Give either the scores or the points.", "scores")
        if given.scores and len(given.scores) != len(given.y):
            raise kit.InputError("Give one score for each label.", "scores")
        if given.points and given.weights:
            base.check_length(given.weights, len(given.points[0]))
            if given.bias == "yes" and given.intercept is None:
                raise kit.InputError("Give the value of the bias as the intercept.", "intercept")
        if self.is_solved:
            self._validate_solving()

    def _validate_solving(self) -> None:
        given = self.given
        if not given.c:
            raise kit.InputError("Give the weights, or else c to have them found.", "weights")
        if given.intercept is not None:
            raise kit.InputError(
                "An intercept goes with given weights. To have it found, set bias to yes.",
                "intercept",
            )
        limits.at_most(self.size, _MOST_SOLVED, "coordinates in all", "points")
        if self.has_bias:
            base.check_both_classes(given.y)

    def fit(self, shape: Shape) -> bool:
        if shape.variant == "optimum" and not (self.alpha and len(self.on_margin) > 1):
            return False
        is_distinct = len(set(self.given.points)) == len(self.given.points)
        return is_distinct and len(set(self.alpha_states)) == len(_STATES)

    @property
    def size(self) -> int:
        return sum(map(len, self.given.points))

    @property
    def has_bias(self) -> bool:
        return self.given.bias == "yes" or self.given.intercept is not None

    @property
    def is_solved(self) -> bool:
        """Whether the weights are to be found."""
        return bool(self.given.points) and not self.given.weights

    @step
    def optimum(self) -> Machine | None:
        given = self.given
        if not (given.c and 0 < self.size <= _MOST_SOLVED):
            return None
        return margins.soft_margin(given.points, given.y.signs, self.has_bias, given.c)

    @step
    def is_optimal(self) -> bool:
        """Whether the weights and the bias are the optimum for just these points."""
        given, best = self.given, self.optimum
        if not (best and given.c) or self.is_solved:
            return self.is_solved
        if best.weights != given.weights or not self.has_bias:
            return best.weights == given.weights
        if len(given.y.classes) < 2:
            return False
        least, most = self.best_intercepts
        return least <= (given.intercept or ZERO) <= most

    @property
    def best_intercepts(self) -> tuple[Q, Q]:
        given = self.given
        assert self.optimum and given.c
        return margins.best_intercepts(given.points, given.y.signs, self.optimum, given.c)

    @property
    def tied_intercepts(self) -> tuple[Q, Q] | None:
        """The ends of the range of optimal biases, if one is to be found and there are many."""
        if not (self.is_solved and self.has_bias):
            return None
        least, most = self.best_intercepts
        return (least, most) if least < most else None

    @part("point", marks=2, symbol=r"\mathbf w")
    def weights(self) -> Point | None:
        return self.optimum.weights if self.optimum and self.is_solved else None

    @part("number", symbol="b")
    def intercept(self) -> Q | None:
        return sum(self.best_intercepts, ZERO) / 2 if self.is_solved and self.has_bias else None

    @property
    def model(self) -> tuple[Point, Q]:
        """The weights and the bias, whether they were given or found."""
        *weights, intercept = base.rationals(
            (*(self.weights or self.given.weights), self.given.intercept or self.intercept or ZERO)
        )
        return tuple(weights), intercept

    @step
    def scores(self) -> Point:
        weights, intercept = self.model
        return self.given.scores or tuple(dot(weights, x) + intercept for x in self.given.points)

    @step
    def margins(self) -> Point:
        return tuple(y * score for y, score in zip(self.given.y.signs, self.scores, strict=True))

    @part("numbers", marks=2, items=_numbered(r"\xi", "xi"), between=(0, None))
    def slacks(self) -> Point:
        return tuple(max(ZERO, 1 - margin) for margin in self.margins)

    @part("number", ask=False)
    def total_slack(self) -> Q:
        return Q(total(base.rationals(self.slacks)))

    @part("number")
    def objective(self) -> Q | None:
        weights, c = self.model[0], self.given.c
        return dot(weights, weights) / 2 + c * self.total_slack if weights and c else None

    @part(
        "choices",
        items=_numbered(r"\alpha", "alpha"),
        options=_STATES,
        ask=lambda s: not s.is_optimal,
    )
    def alpha_states(self) -> list[int]:
        pairs = zip(base.rationals(self.slacks), self.margins, strict=True)
        return [
            _CAPPED if slack > 0 else _OPEN if margin == 1 else _ZERO for slack, margin in pairs
        ]

    @step
    def on_margin(self) -> list[int]:
        return [i for i, margin in enumerate(self.margins) if margin == 1]

    @part("numbers", marks=2, items=_numbered(r"\alpha", "alpha"), between=(0, None))
    def alpha(self) -> Point | None:
        """The multipliers, unless the points on the margin are dependent and could share them."""
        if not (self.optimum and self.is_optimal):
            return None
        bias = "yes" if self.has_bias else "no"
        rows = base.features([self.given.points[i] for i in self.on_margin], bias)
        return self.optimum.alpha if matrices.rank(rows) == len(rows) else None

    @property
    def remainder(self) -> tuple[Point, tuple[Point, ...], Point]:
        """The weights less what the points with slack give: its multiples, vectors and value."""
        given, capped = self.given, [i for i, slack in enumerate(self.slacks) if slack]
        multiples = (Q(1), *(-(given.c or ZERO) * given.y.signs[i] for i in capped))
        vectors = (self.model[0], *(given.points[i] for i in capped))
        return multiples, vectors, matrices.combination(multiples, vectors)

    @property
    def equations(self) -> list[tuple[Point, Q]]:
        """The coefficients and right side of each equation for the multipliers on the margin."""
        signs = [self.given.y.signs[i] for i in self.on_margin]
        rows = matrices.transposed(
            margins.signed([self.given.points[i] for i in self.on_margin], signs)
        )
        multiples, _, rest = self.remainder
        balance = [(tuple(map(Q, signs)), sum(multiples[1:], ZERO))] * self.has_bias
        return [*zip(rows, rest, strict=True), *balance]

    @property
    def row_names(self) -> list[Name]:
        return list(self.names) or [kit.indexed("x", i + 1) for i in range(len(self.given.y))]

    @property
    def drawing(self) -> kit.Figure | None:
        return figures.margin_figure(
            self.given.points,
            self.given.y,
            self.names,
            *self.model,
            ringed=[i for i, slack in enumerate(self.slacks) if slack],
            ring_name="has slack",
        )

    @mistake("slacks")
    def none_inside_margin(self) -> Point:
        return tuple(1 - margin if margin <= 0 else ZERO for margin in self.margins)

    @mistake("margins")
    def label_left_out(self) -> Point:
        return self.scores

    @mistake("slacks")
    def negative_slack(self) -> Point:
        return tuple(1 - margin for margin in self.margins)

    @mistake("slacks")
    def measured_from_boundary(self) -> Point:
        return tuple(max(ZERO, -margin) for margin in self.margins)

    @mistake("objective")
    def half_left_out(self) -> Q | None:
        weights = self.model[0]
        return None if self.objective is None else self.objective + dot(weights, weights) / 2

    @mistake("alpha_states")
    def capped_on_margin(self) -> list[int]:
        return [_CAPPED if state == _OPEN else state for state in self.alpha_states]
