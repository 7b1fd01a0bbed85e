"""An SVM's weights and its prediction, from the multipliers of its dual."""

from collections.abc import Sequence
from typing import Annotated

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.exact import ZERO, exact, sign, total
from byhand.maths.kernels import Kernel
from byhand.maths.points import dot, point

from .. import base, figures, layouts
from ..algorithms import margins
from ..base import Shape


class Given(kit.Givens):
    points: kit.Points
    y: kit.TwoClasses
    alpha: Annotated[
        tuple[Q, ...],
        kit.described(kit.Numbers, 'a multiplier for each point: "2, 0, 3"', per_point="values"),
    ]
    test: kit.OnePoint = ()
    kernel: kit.KernelChoice | None = None
    intercept: base.Intercept | None = None
    bias: base.Bias = "no"
    names: kit.Labels = ()


def _made_up(rng: kit.Rng, shape: Shape) -> tuple[layouts.Data, tuple[Q, ...]]:
    """Points with small multipliers, which with a bias are equal in sum for the two classes."""
    signs = layouts.both_signs(rng, shape.points)
    reach = 2 if shape.variant == "kernel" else 4
    spots = layouts.distinct(rng, shape.points, shape.dimensions, reach)
    used = [signs.index(1), signs.index(-1)]
    if shape.variant == "kernel" and shape.points > 2:
        used.append(rng.choice([i for i in range(shape.points) if i not in used]))
    alpha = [Q(rng.integer(1, 4) if i in used else 0) for i in range(shape.points)]
    if shape.has_bias:
        excess = dot(tuple(alpha), point(*signs))
        alpha[signs.index(-1 if excess > 0 else 1)] += abs(excess)
    scale = Q(1, 10) if shape.variant == "kernel" else 1
    return layouts.labelled(spots, signs), matrices.scaled(alpha, scale)


class SvmFromDual(kit.Kind[Given]):
    headline = "score"
    draws_compared = 2
    shapes = {
        "easy": [Shape(points=4, dimensions=2, variant="whole")],
        "medium": [Shape(points=5, dimensions=2, variant="optimal")],
        "hard": [Shape(points=5, dimensions=2, variant="kernel")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        test = point(*layouts.vector(rng, shape.dimensions, 3))
        if shape.variant != "optimal":
            data, alpha = _made_up(rng, shape)
            kernel = Kernel("polynomial") if shape.variant == "kernel" else None
            intercept = Q(layouts.vector(rng, 1, 3)[0]) if shape.has_bias else None
            return Given(*data, alpha, test, kernel, intercept)
        if shape.dimensions != 2:
            raise kit.InputError("The variant optimal needs dimensions = 2.")
        data = layouts.hard_margin_data(rng, shape.points, 2, shape.has_bias)
        found = margins.hard_margin(data.points, data.y.signs, shape.has_bias)
        assert isinstance(found, margins.Machine)
        return Given(*data, found.alpha, test, bias=shape.bias_input)

    def validate(self) -> None:
        given = self.given
        if min(given.alpha) < 0:
            raise kit.InputError(
                "A multiplier is never negative. If these are each alpha times its label, give "
                "their sizes.",
                "alpha",
            )
        if not any(given.alpha):
            raise kit.InputError("Every multiplier is 0, which gives no classifier.", "alpha")
        if self.kernel:
            if not given.test:
                raise kit.InputError(
                    "With a kernel there are no weights. Give a test point.", "test"
                )
            try:
                self.kernel.check([*(given.points[i] for i in self.support), given.test])
            except kit.InputError as error:
                raise kit.InputError(str(error), "kernel") from None
        if self.finds_intercept and len({self._intercept_for(i) for i in self.support}) > 1:
            raise kit.InputError(
                "The support vectors give different values of the bias, so these multipliers are "
                "not exactly those of a hard-margin optimum. Give the intercept.",
                "intercept",
            )

    def fit(self, shape: Shape) -> bool:
        given = self.given
        if not self.score or given.test in given.points or not all(self.weights or ()):
            return False
        if shape.variant != "optimal":
            return True
        is_decimal = layouts.are_decimals((*given.alpha, *(self.weights or ())), places=2)
        return is_decimal and not kit.tidy(given.alpha, 1) and self.is_optimal

    @property
    def kernel(self) -> Kernel | None:
        """The kernel, unless it is the plain dot product."""
        kernel = self.given.kernel
        return kernel if kernel and kernel.name != "linear" else None

    @property
    def finds_intercept(self) -> bool:
        return self.given.bias == "yes" and self.given.intercept is None

    @property
    def support(self) -> list[int]:
        return [i for i, alpha in enumerate(self.given.alpha) if alpha]

    @part("selection", ask=False)
    def support_vectors(self) -> list[bool]:
        return [alpha > 0 for alpha in self.given.alpha]

    @step
    def multiples(self) -> Point:
        """Each multiplier times its label."""
        return tuple(a * y for a, y in zip(self.given.alpha, self.given.y.signs, strict=True))

    @part("point", marks=2, symbol=r"\mathbf w")
    def weights(self) -> Point | None:
        return None if self.kernel else matrices.combination(self.multiples, self.given.points)

    def values_at(self, spot: Point) -> list[Exact]:
        """The kernel's value for a point with each support vector."""
        return [(self.kernel or dot)(self.given.points[i], spot) for i in self.support]

    def _weighted(self, values: Sequence[Exact]) -> Exact:
        return total(v * self.multiples[i] for i, v in zip(self.support, values, strict=True))

    def _unshifted(self, spot: Point) -> Exact:
        """A point's score before the bias is added."""
        if self.weights:
            return dot(base.rationals(self.weights), spot)
        return self._weighted(self.values_at(spot))

    def _intercept_for(self, i: int) -> Exact:
        return exact(self.given.y.signs[i] - self._unshifted(self.given.points[i]))

    @part("number", symbol="b")
    def intercept(self) -> Exact:
        return self._intercept_for(self.support[0]) if self.finds_intercept else None

    @part(
        "numbers",
        ask=lambda s: len(s.support) <= base.MOST_ROWS,
        items=lambda s: [s.names[i] for i in s.support],
    )
    def kernel_values(self) -> list[Exact] | None:
        return self.values_at(self.given.test) if self.kernel else None

    @property
    def shift(self) -> Exact:
        return self.given.intercept or self.intercept or ZERO

    @part("number")
    def score(self) -> Exact:
        if self.kernel_values:
            return total((self._weighted(self.kernel_values), self.shift))
        return total((self._unshifted(self.given.test), self.shift)) if self.given.test else None

    @part("choice", options=lambda s: base.signed_labels(s.given.y))
    def label(self) -> int | None:
        return None if self.score is None else 1 + (sign(self.score) >= 0)

    @property
    def is_optimal(self) -> bool:
        """Whether the multipliers solve the dual of the linear hard-margin SVM."""
        given, has_bias = self.given, self.given.bias == "yes" or self.given.intercept is not None
        if self.kernel or (has_bias and sum(self.multiples)):
            return False
        rows = zip(given.points, given.y.signs, given.alpha, strict=True)
        found = ((y * (self._unshifted(each) + self.shift), alpha) for each, y, alpha in rows)
        return all(margin == 1 if alpha else margin >= 1 for margin, alpha in found)

    @property
    def drawing(self) -> kit.Figure | None:
        given = self.given
        if not (self.weights and self.is_optimal):
            return None
        return figures.margin_figure(
            given.points,
            given.y,
            self.names,
            self.weights,
            self.shift,
            ringed=self.support,
            test=given.test,
        )

    @mistake("multiples")
    def labels_left_out(self) -> Point:
        return self.given.alpha

    @mistake("multiples")
    def multipliers_left_out(self) -> Point:
        return tuple(Q(sign(multiple)) for multiple in self.multiples)

    @mistake("kernel_values")
    def offset_left_out(self) -> list[Q] | None:
        if not (self.kernel and self.kernel.name == "polynomial"):
            return None
        points, test = self.given.points, self.given.test
        return [dot(points[i], test) ** self.kernel.degree for i in self.support]

    @mistake("kernel_values")
    def kernel_left_out(self) -> list[Q] | None:
        points, test = self.given.points, self.given.test
        return [dot(points[i], test) for i in self.support] if self.kernel else None
