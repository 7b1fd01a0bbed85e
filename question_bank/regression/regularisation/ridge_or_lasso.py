"""Ridge and the lasso side by side: a budget, a penalised loss, and how each shrinks weights."""

from typing import Annotated

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.exact import largest, smallest
from byhand.maths.matrices import Matrix
from byhand.maths.points import dot

from .. import base
from ..algorithms import linear_model
from ..algorithms.linear_model import absolute_sum, soft_threshold

MOST_CANDIDATES = 12
FITS = ("least squares", "ridge", "lasso")
_PLAIN, _RIDGE, _LASSO = 1, 2, 3
# The inputs that each variant may have, besides the conventions.
_INPUTS = {
    "shrink": ("plain_weights", "penalty"),
    "budget": ("candidates", "method", "budget", "losses", "points", "y"),
    "penalised": ("candidates", "method", "penalty", "losses", "points", "y"),
    "which": ("candidates",),
}


class Given(kit.Givens):
    candidates: Annotated[
        Matrix, kit.Input(kit.read_matrix, 'weight vectors, such as "(1,2,0) (2,1,1)"')
    ] = ()
    method: Annotated[str, kit.one_of("ridge", "lasso", l2="ridge", l1="lasso")] = ""
    budget: Annotated[
        Q | None,
        kit.described(kit.Positive, "the most that ‖w‖² (ridge) or ‖w‖₁ (lasso) may be"),
    ] = None
    penalty: base.Penalty | None = None
    losses: Annotated[Point, kit.described(kit.Numbers, "each candidate's squared loss")] = ()
    points: kit.Points = ()
    y: kit.Targets = ()
    plain_weights: Annotated[
        Point,
        kit.described(kit.Numbers, "least-squares weights of orthonormal features, to shrink"),
    ] = ()
    bias: base.Bias = "no"
    squared_loss: base.SquaredLoss = "sum"


class Shape(base.Shape, frozen=True):
    most = {"points": 5, "dimensions": 6}
    least = {"points": 2, "dimensions": 2}
    leading = ("variant", "method")

    method: str = ""


def size_of(weights: Point, method: str) -> Q:
    return dot(weights, weights) if method == "ridge" else absolute_sum(weights)


def _moved_towards_zero(weights: Point, amount: Q) -> Point:
    return tuple(soft_threshold(weight, amount) for weight in weights)


def _three_fits(rng: kit.Rng, dimensions: int) -> Matrix:
    """Draw the fits of one data set, with orthonormal features and a penalty for each method."""
    plain = matrices.scaled(base.signed(rng, dimensions, 15), Q(1, 5))
    ridge = matrices.scaled(plain, rng.choice((Q(4, 5), Q(1, 2), Q(1, 4))))
    lasso = _moved_towards_zero(plain, Q(rng.integer(3, 15), 10))
    return tuple(rng.shuffled([plain, ridge, lasso]))


def _candidate_names(chain: "RidgeOrLasso") -> list[kit.Label]:
    return kit.lettered(len(chain.given.candidates))


class RidgeOrLasso(base.Kind[Given]):
    headline = "best"
    shapes = {
        "easy": [
            Shape(dimensions=4, variant="which"),
            Shape(dimensions=2, variant="budget", method="ridge"),
            Shape(dimensions=2, variant="budget", method="lasso"),
        ],
        "medium": [
            Shape(dimensions=4, variant="budget", method="ridge"),
            Shape(dimensions=3, variant="penalised", method="ridge"),
            Shape(dimensions=3, variant="penalised", method="lasso"),
        ],
        "hard": [
            Shape(points=3, dimensions=2, variant="penalised", method="ridge"),
            Shape(points=3, dimensions=2, variant="penalised", method="lasso"),
            Shape(dimensions=4, variant="shrink"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "which":
            return Given(_three_fits(rng, shape.dimensions))
        if shape.variant == "shrink":
            plain = matrices.scaled(base.signed(rng, shape.dimensions, 16), Q(1, 2))
            return Given(plain_weights=plain, penalty=Q(rng.choice((1, 3, 4, 9))))
        method = shape.method or "ridge"
        if shape.points and shape.variant == "penalised":
            return cls._with_data(rng, shape, method)
        reach = 5 if shape.dimensions == 2 else 3
        candidates = kit.scattered(rng, 4, shape.dimensions, -reach, reach)
        losses = tuple(map(Q, rng.sample(range(1, 30), 4)))
        if shape.variant == "penalised":
            return Given(candidates, method, penalty=Q(rng.integer(2, 5)), losses=losses)
        sizes = sorted(size_of(each, method) for each in candidates)
        budget = Q(rng.integer(int(sizes[1]), int(sizes[-1])))
        return Given(candidates, method, budget, losses=losses)

    @classmethod
    def _with_data(cls, rng: kit.Rng, shape: Shape, method: str) -> Given:
        points = base.small_points(rng, shape.points, shape.dimensions)
        centre = base.signed(rng, shape.weight_count, 3)
        fitted = matrices.applied(linear_model.feature_rows(points, shape.bias), centre)
        offsets = kit.scattered(rng, 3, shape.weight_count, -1, 1)
        return Given(
            tuple(matrices.difference(centre, offset) for offset in offsets),
            method,
            penalty=Q(rng.integer(2, 5)),
            points=points,
            y=matrices.difference(fitted, base.wholes(rng, shape.points, -1, 1)),
            bias=shape.bias,
            squared_loss=shape.squared_loss,
        )

    @property
    def variant(self) -> str:
        given = self.given
        if given.plain_weights:
            return "shrink"
        if given.budget is not None:
            return "budget"
        return "which" if given.penalty is None else "penalised"

    def validate(self) -> None:
        given, variant = self.given, self.variant
        for name in dict.fromkeys(name for names in _INPUTS.values() for name in names):
            is_given = getattr(given, name) not in (None, (), "")
            is_needed = name in _INPUTS[variant][:3]
            if is_given != is_needed and (is_needed or name not in _INPUTS[variant]):
                raise kit.InputError(
                    f"{name} {'is missing' if is_needed else 'does not go with the other inputs'}. "
                    "Give candidates alone; or candidates, a method and either a budget or a "
                    "penalty; or plain_weights and a penalty.",
                    name,
                )
        limits.at_most(len(given.plain_weights), limits.DIMENSIONS, "weights", "plain_weights")
        limits.at_most(len(given.candidates), MOST_CANDIDATES, "candidates", "candidates")
        if variant == "which":
            self._check_fits()
        elif variant != "shrink":
            self._check_losses()
        elif given.squared_loss == "mean":
            raise kit.InputError(
                "With plain_weights, the loss must be the sum or half of it.", "squared_loss"
            )

    def _check_fits(self) -> None:
        candidates = self.given.candidates
        if len(candidates) not in (2, 3):
            raise kit.InputError(
                "Give the weights of ridge and of the lasso, and perhaps those of least squares.",
                "candidates",
            )
        by_fit = dict(zip(self.fits or (), candidates, strict=True))
        is_longest = _PLAIN not in by_fit or all(
            size_of(by_fit[_PLAIN], method) > size_of(by_fit[fit], method)
            for fit, method in ((_RIDGE, "ridge"), (_LASSO, "lasso"))
        )
        if largest(self.zeros)[1:] or not is_longest:
            raise kit.InputError(
                "These vectors cannot be told apart. That takes one with the most zeros, and a "
                "least-squares fit that is longer than the others.",
                "candidates",
            )

    def _check_losses(self) -> None:
        given = self.given
        if self.variant == "budget" and not (given.losses or given.points or given.y):
            return
        if bool(given.losses) == bool(given.points) or bool(given.points) != bool(given.y):
            raise kit.InputError("Give either the losses, or points and y.", "losses")
        if given.losses and (len(given.losses) != len(given.candidates) or min(given.losses) < 0):
            raise kit.InputError("Give one loss, of 0 or more, for each candidate.", "losses")
        if given.points and len(given.candidates[0]) != len(self.rows[0]):
            raise kit.InputError(
                f"The model has {len(self.rows[0])} weights, so each candidate needs as many.",
                "candidates",
            )
        if given.budget is not None and not self.allowed:
            raise kit.InputError("No candidate is within the budget. Raise it.", "budget")

    def fit(self, shape: Shape) -> bool:
        if self.variant == "which":
            is_clear = 0 < max(self.zeros) < shape.dimensions
            return is_clear and not base.is_multiple_of(self.given.candidates, Q(1, 2))
        if self.variant == "shrink":
            lasso = self.lasso_weights or ()
            moved = [a for a, weight in zip(self.given.plain_weights, lasso, strict=True) if weight]
            return (
                len(moved) < len(lasso)
                and not base.is_multiple_of(moved, 1)
                and base.is_multiple_of(self.ridge_weights, Q(1, 20))
            )
        # The penalty or the budget has to matter, and so do the losses.
        return (
            len(self.winners) == 1
            and all(map(any, self.given.candidates))
            and self.winners[0] not in smallest(self.losses)
            and (self.variant != "budget" or len(self.allowed) > 1)
            and max(self.losses) < 100
        )

    @step
    def zeros(self) -> list[int]:
        return [each.count(Q(0)) for each in self.given.candidates]

    @part("choices", marks=2, items=_candidate_names, options=kit.worded(*FITS))
    def fits(self) -> list[int] | None:
        if self.variant != "which":
            return None
        candidates, lasso = self.given.candidates, largest(self.zeros)[0]
        others = [i for i in range(len(candidates)) if i != lasso]
        ridge = min(others, key=lambda i: size_of(candidates[i], "ridge"))
        return [{lasso: _LASSO, ridge: _RIDGE}.get(i, _PLAIN) for i in range(len(candidates))]

    @step
    def residuals(self) -> list[Point]:
        candidates = self.given.candidates if self.given.points else ()
        return [linear_model.residuals(self.rows, self.given.y, each) for each in candidates]

    @part("numbers", marks=2, items=_candidate_names, between=(0, None))
    def data_losses(self) -> list[Q] | None:
        return [linear_model.loss(each, self.given.squared_loss) for each in self.residuals] or None

    @step
    def losses(self) -> Point:
        return self.given.losses or tuple(self.data_losses or ())

    @step
    def method(self) -> str:
        return self.given.method

    @step
    def shares(self) -> list[Point]:
        """What each weight adds to the size of its candidate."""
        candidates = self.given.candidates if self.method else ()
        return [tuple(size_of((weight,), self.method) for weight in each) for each in candidates]

    @part("numbers", items=_candidate_names, between=(0, None))
    def sizes(self) -> list[Q] | None:
        return [sum(each, Q(0)) for each in self.shares] or None

    @property
    def halves_penalty(self) -> bool:
        """Whether the penalty is halved along with the loss, as it is in the kind `ridge`."""
        given = self.given
        return bool(given.points) and (given.squared_loss, given.method) == ("half", "ridge")

    @step
    def multiplier(self) -> Q:
        return (self.given.penalty or Q(0)) / (2 if self.halves_penalty else 1)

    @step
    def penalties(self) -> list[Q]:
        return [self.multiplier * size for size in self.sizes or ()]

    @part("numbers", items=_candidate_names)
    def totals(self) -> list[Q] | None:
        if self.variant != "penalised":
            return None
        return [loss + added for loss, added in zip(self.losses, self.penalties, strict=True)]

    @step
    def allowed(self) -> list[int]:
        budget = self.given.budget
        return [i for i, size in enumerate(self.sizes or ()) if budget is None or size <= budget]

    @part("selection", items=_candidate_names)
    def within_budget(self) -> list[bool] | None:
        """With no losses to choose by, which candidates are allowed is all that can be said."""
        if self.variant != "budget" or self.losses:
            return None
        return [i in self.allowed for i in range(len(self.given.candidates))]

    @step
    def scores(self) -> Point:
        return tuple(self.totals or self.losses)

    @step
    def winners(self) -> list[int]:
        """The positions of the allowed candidates with the least score."""
        own = [self.scores[i] for i in self.allowed if self.scores]
        return [self.allowed[i] for i in smallest(own)] if own else []

    @part("choice", options=_candidate_names, also=lambda s: [i + 1 for i in s.winners])
    def best(self) -> int | None:
        return self.winners[0] + 1 if self.winners else None

    @step
    def lasso_move(self) -> Q:
        """How far the lasso moves each weight of orthonormal features towards 0."""
        return (self.given.penalty or Q(0)) / (1 if self.given.squared_loss == "half" else 2)

    @part("point", marks=2, symbol=r"\mathbf w_{\text{ridge}}")
    def ridge_weights(self) -> Point | None:
        divisor = 1 + (self.given.penalty or Q(0))
        return matrices.scaled(self.given.plain_weights, 1 / divisor) or None

    @part("point", marks=2, symbol=r"\mathbf w_{\text{lasso}}")
    def lasso_weights(self) -> Point | None:
        return _moved_towards_zero(self.given.plain_weights, self.lasso_move) or None

    @mistake("best")
    def size_ignored(self) -> int | None:
        return smallest(self.losses)[0] + 1 if self.losses else None

    @mistake("method")
    def other_size(self) -> str | None:
        return {"ridge": "lasso", "lasso": "ridge"}.get(self.method)

    @mistake("sizes")
    def signs_kept(self) -> list[Q] | None:
        sums = [sum(each, Q(0)) for each in self.given.candidates]
        return sums if self.method == "lasso" else None

    @mistake("multiplier")
    def penalty_left_out(self) -> Q | None:
        return Q(1) if self.variant == "penalised" else None

    @mistake("fits")
    def zeros_from_ridge(self) -> list[int] | None:
        return self.fits and [{_RIDGE: _LASSO, _LASSO: _RIDGE}.get(fit, fit) for fit in self.fits]

    @mistake("lasso_weights")
    def moved_by_penalty(self) -> Point | None:
        return _moved_towards_zero(self.given.plain_weights, self.given.penalty or Q(0)) or None

    @mistake("lasso_weights")
    def moved_past_zero(self) -> Point | None:
        move = self.lasso_move
        return tuple(w - move if w > 0 else w + move for w in self.given.plain_weights) or None
