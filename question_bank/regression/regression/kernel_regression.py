"""Kernel regression: the coefficients, a prediction, or the one coefficient that is not given."""

import re
from collections.abc import Callable, Hashable
from typing import Annotated, Any

from msgspec import structs

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.exact import approximate, exact, rounded, total
from byhand.maths.kernels import Kernel
from byhand.maths.matrices import Matrix

from .. import base
from ..algorithms import equations

UNKNOWN = "?"
_QUADRATIC = Kernel("polynomial")
# Powers of e are taken to 60 places. With no eigenvalue below this, half of those places survive.
_LEAST_EIGENVALUE = Q(1, 10**15)
_ROUGH_PLACES = 30
_LARGEST_VALUE = 125
_LARGEST_LABEL = 30


def _read_alpha(raw: Any) -> tuple[Q | str, ...]:
    if isinstance(raw, str) and UNKNOWN in raw:
        text = raw.rpartition("=")[2].strip().strip("()[]").strip()
        raw = re.split(r"\s*[,;]\s*" if re.search("[,;]", text) else r"\s+", text)
    if not (isinstance(raw, list | tuple) and UNKNOWN in raw):
        return kit.read_numbers(raw)
    if raw.count(UNKNOWN) > 1:
        raise kit.InputError("One prediction fixes only one coefficient. Keep one question mark.")
    return tuple(entry if entry == UNKNOWN else kit.read_rational(entry) for entry in raw)


class Given(kit.Givens):
    points: kit.Points
    kernel: kit.KernelChoice = _QUADRATIC
    test: base.Test = ()
    alpha: Annotated[
        tuple[Any, ...],
        kit.Input(
            _read_alpha,
            'each point\'s coefficient, such as "1, -0.5, 2"; one may be a question mark',
            per_point="values",
        ),
    ] = ()
    y: kit.Targets = ()
    predicted: Annotated[
        Q | None, kit.described(kit.Number, "the prediction for test, if a coefficient is unknown")
    ] = None
    penalty: base.Penalty = Q(0)


class Shape(kit.BaseShape, frozen=True):
    most = {"points": 5, "dimensions": 3, "degree": 3}
    least = {"points": 2, "degree": 2}
    leading = ("variant", "kernel")

    points: int = 0
    dimensions: int = 0
    kernel: str = "polynomial"
    degree: int = 2
    # What is given: every coefficient ("alpha"), all but one ("unknown"), or the "labels".
    variant: str = ""


def _if_rough(part: str) -> Callable[[Any], bool]:
    """A value that was worked out in decimals is not exact, however short it happens to be."""
    return lambda chain: chain.is_rough or base.if_long(part)(chain)


class KernelRegression(base.Kind[Given]):
    headline = "prediction"
    pool = (1_000, 2_000)
    draws_compared = 2
    shapes = {
        "easy": [Shape(points=3, dimensions=2, variant="alpha")],
        "medium": [
            Shape(points=4, dimensions=3, degree=3, variant="alpha"),
            Shape(points=4, dimensions=2, variant="unknown"),
            Shape(points=2, dimensions=2, variant="labels"),
        ],
        "hard": [
            Shape(points=3, dimensions=2, variant="labels"),
            Shape(points=3, dimensions=1, variant="labels"),
            Shape(points=3, dimensions=2, kernel="rbf", variant="alpha"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        kernel = Kernel("polynomial", shape.degree)
        if shape.kernel == "rbf":
            kernel = Kernel("rbf", sigma=Q(rng.integer(1, 2)))
        if shape.variant != "alpha" and shape.kernel == "rbf":
            raise kit.InputError('With the RBF kernel, only the variant "alpha" suits hand work.')
        reach = 1 if shape.variant == "labels" and shape.points > 2 and shape.dimensions > 1 else 2
        points = kit.scattered(rng, shape.points, shape.dimensions, -reach, reach)
        test = base.new_point(rng, points, shape.dimensions, 2 if shape.dimensions > 1 else 4)
        if shape.variant == "labels":
            system = tuple(tuple(kernel(a, b) for b in points) for a in points)
            y = matrices.applied(system, base.signed(rng, shape.points, 4))
            return Given(points, kernel, test, y=y)
        alpha: list[Any] = [entry / 10 for entry in base.signed(rng, shape.points, 20)]
        if shape.variant == "alpha":
            return Given(points, kernel, test, tuple(alpha))
        predicted = total(a * kernel(point, test) for a, point in zip(alpha, points, strict=True))
        alpha[rng.integer(0, shape.points - 1)] = UNKNOWN
        return Given(points, kernel, test, tuple(alpha), predicted=predicted)

    def validate(self) -> None:
        given = self.given
        if not (given.alpha or given.y):
            raise kit.InputError("Give the coefficients as alpha, or the labels as y.", "alpha")
        if given.alpha and not given.test:
            raise kit.InputError("Give test, the point to predict for.", "test")
        if given.alpha and given.penalty:
            raise kit.InputError("A penalty is for finding alpha from y. Keep one.", "penalty")
        if (UNKNOWN in given.alpha) != (given.predicted is not None):
            raise kit.InputError(
                "To find one coefficient, write ? in its place in alpha, and give predicted, the "
                "prediction for test. Otherwise give neither.",
                "predicted",
            )
        try:
            given.kernel.check(given.points)
            given.kernel.check([given.test])
        except kit.InputError as error:
            raise kit.InputError(str(error), "points") from None
        if UNKNOWN in given.alpha and not approximate(self.kernel_values[self.unknown]):
            raise kit.InputError(
                f"The kernel value of point {self.unknown + 1} with test is 0 or all but 0, so the "
                "prediction says nothing about its coefficient. Give another test point.",
                "test",
            )
        if self.is_rough:
            self._check_conditioning()

    def _check_conditioning(self) -> None:
        # A repeated point repeats its row exactly, which the pseudo-inverse takes care of.
        distinct = sorted({self.given.points.index(point) for point in self.given.points})
        system = matrices.submatrix(self.system, distinct)
        if not equations.has_eigenvalues_above(system, _LEAST_EIGENVALUE):
            raise kit.InputError(
                "The points are so close, for this kernel's width, that the kernel matrix is all "
                "but singular. Use a narrower kernel, or give a penalty.",
                "kernel",
            )

    def identity(self) -> Hashable:
        # A question mark cannot be sorted among numbers, so the coefficients go as text.
        return structs.replace(self.given, alpha=tuple(map(str, self.given.alpha))).unordered()

    def fit(self, shape: Shape) -> bool:
        if shape.kernel == "rbf":
            return (
                len(set(self.inners)) == shape.points and max(self.inners) <= 2 * self.kernel.width
            )
        values = self.kernel_values
        if base.largest_size(values) > _LARGEST_VALUE or not all(values) or len(set(values)) < 2:
            return False
        if shape.variant == "labels":
            return (
                base.largest_size(self.given.y) <= _LARGEST_LABEL * shape.degree
                and not equations.is_singular(self.system)
                and base.is_multiple_of(self.coefficients, 1)
                and bool(self.prediction)
            )
        if shape.variant == "unknown":
            return values[self.unknown] != 1 and not base.is_multiple_of(self.given.predicted, 1)
        return not base.is_multiple_of(self.prediction, 1)

    @property
    def unknown(self) -> int:
        return self.given.alpha.index(UNKNOWN)

    @property
    def is_rough(self) -> bool:
        """Whether equations in powers of e are solved, which is done in decimals."""
        return self.given.kernel.name == "rbf" and not self.given.alpha

    def _kept(self, value: Exact) -> Exact:
        return rounded(value, _ROUGH_PLACES) if self.is_rough else value

    @step
    def kernel(self) -> Kernel:
        return self.given.kernel

    @step
    def pair_inners(self) -> Matrix:
        """The dot product of each two training points, or for RBF their squared distance."""
        points = () if self.given.alpha else self.given.points
        return tuple(tuple(self.kernel.inner(a, b) for b in points) for a in points)

    @part("matrix", symbol=r"\mathbf K")
    def kernel_matrix(self) -> Matrix | None:
        return tuple(tuple(map(self.kernel.outer, row)) for row in self.pair_inners) or None

    @step
    def system(self) -> Matrix:
        rows = tuple(tuple(map(approximate, row)) for row in self.kernel_matrix or ())
        return matrices.shifted(rows, -self.given.penalty)

    @part(
        "numbers",
        marks=2,
        items=lambda s: kit.subscripted(r"\alpha", "alpha", len(s.given.points)),
        rough=_if_rough("coefficients"),
    )
    def coefficients(self) -> Point | None:
        if self.given.alpha:
            return None
        return tuple(map(self._kept, equations.shortest_solution(self.system, self.given.y)))

    @step
    def inners(self) -> Point:
        """Each point's dot product with the test point, or for RBF its squared distance to it."""
        points = self.given.points if self.given.test else ()
        return tuple(self.kernel.inner(point, self.given.test) for point in points)

    @step
    def kernel_values(self) -> tuple[Exact, ...]:
        return tuple(map(self.kernel.outer, self.inners))

    @step
    def alpha(self) -> tuple[Any, ...]:
        return self.given.alpha or self.coefficients or ()

    @step
    def terms(self) -> list[Exact]:
        """Each known coefficient times its kernel value."""
        values = map(approximate, self.kernel_values) if self.is_rough else self.kernel_values
        return [exact(v * a) for a, v in zip(self.alpha, values, strict=False) if a != UNKNOWN]

    @part("number", marks=2, symbol=r"\hat y", rough=_if_rough("prediction"))
    def prediction(self) -> Exact | None:
        is_asked = self.given.test and self.given.predicted is None
        return self._kept(total(self.terms)) if is_asked else None

    @part(
        "number",
        marks=2,
        symbol=lambda s: rf"\alpha_{{{s.unknown + 1}}}",
        rough=base.if_long("missing"),
    )
    def missing(self) -> Exact | None:
        if self.given.predicted is None:
            return None
        # Term by term, powers of e divide into powers of e.
        value = self.kernel_values[self.unknown]
        return total(exact(term / value) for term in self._rest())

    def _rest(self) -> list[Exact]:
        """Return the terms whose sum is what the unknown coefficient adds to the prediction."""
        return [self.given.predicted, *(-term for term in self.terms)]

    def _if_solvable(self, kernel: Kernel) -> Kernel | None:
        """Return a mistaken kernel, unless a student would be stuck at its singular matrix."""
        chain = KernelRegression(structs.replace(self.given, kernel=kernel))
        return kernel if self.given.alpha or not equations.is_singular(chain.system) else None

    @mistake("kernel")
    def no_offset(self) -> Kernel | None:
        has_offset = self.kernel.name == "polynomial" and self.kernel.offset
        return self._if_solvable(structs.replace(self.kernel, offset=Q(0))) if has_offset else None

    @mistake("alpha")
    def labels_for_coefficients(self) -> Point | None:
        return self.given.y if self.given.y and self.given.predicted is None else None

    @mistake("kernel")
    def not_raised(self) -> Kernel | None:
        is_raised = self.kernel.name == "polynomial" and self.kernel.degree > 1
        return self._if_solvable(structs.replace(self.kernel, degree=1)) if is_raised else None

    @mistake("kernel")
    def half_the_width(self) -> Kernel | None:
        is_by_sigma = self.kernel.name == "rbf" and not self.kernel.gamma
        return structs.replace(self.kernel, gamma=2 / self.kernel.width) if is_by_sigma else None

    @mistake("prediction")
    def averaged(self) -> Exact | None:
        return None if self.prediction is None else exact(self.prediction / len(self.terms))

    @mistake("missing")
    def not_divided(self) -> Exact | None:
        return None if self.given.predicted is None else total(self._rest())
