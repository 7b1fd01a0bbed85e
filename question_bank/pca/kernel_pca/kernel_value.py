"""One value of a kernel; the same through its feature map; and a distance in feature space."""

from typing import Annotated

from byhand import kit, limits
from byhand.kit import Exact, Q, mistake, part, step
from byhand.maths.exact import approximate, exp, rough_sqrt, total
from byhand.maths.kernels import Kernel
from byhand.maths.points import point

from .. import whole_data
from ..algorithms.feature_maps import Feature, feature_count, features
from ..base import MOST_FEATURES, Kind
from . import mistakes

_UP_TO = kit.one_of("value", "map", "distance")
# The check goes through a feature map of up to this many entries.
_MOST_CHECKED = 6
_LARGEST = 1000


class Given(kit.Givens):
    point: kit.OnePoint
    other: kit.OnePoint
    kernel: kit.KernelChoice
    up_to: Annotated[
        str,
        kit.Input(_UP_TO.read, "value; or also map (the two images) or distance (between them)"),
    ] = "value"


class Shape(kit.BaseShape, frozen=True):
    most = {"dimensions": 4, "degree": 3}
    least = {"dimensions": 2, "degree": 2}

    dimensions: int = 0
    kernel: str = ""
    degree: int = 0
    variant: str = ""


class KernelValue(Kind[Given]):
    headline = "value"
    reserves = frozenset({"quadratic-features"})
    pool = (1_000, 3_000)
    shapes = {
        "easy": [
            Shape(dimensions=2, kernel="polynomial", degree=3, variant="value"),
            Shape(dimensions=3, kernel="polynomial", degree=2, variant="value"),
            Shape(dimensions=2, kernel="rbf", variant="value"),
        ],
        "medium": [Shape(dimensions=2, kernel="polynomial", degree=2, variant="map")],
        "hard": [
            Shape(dimensions=3, kernel="polynomial", degree=2, variant="distance"),
            Shape(dimensions=4, kernel="rbf", variant="distance"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if (shape.kernel, shape.variant) == ("rbf", "map"):
            raise kit.InputError("The RBF kernel's feature map has no end. Change the variant.")
        size = shape.dimensions
        a, b = ([whole_data.signed(rng, 1, 4) for _ in range(size)] for _ in range(2))
        if shape.kernel == "rbf":
            b = whole_data.mixed((1, 1), (a, whole_data.wholes(rng, size, -3, 3)))
            kernel = Kernel("rbf", sigma=Q(rng.choice((1, 2, 2, 5))))
        else:
            offset = rng.choice((1, 3, 5) if shape.variant == "map" else (1, 2, 3))
            kernel = Kernel("polynomial", shape.degree or 2, Q(offset))
        return Given(point(*a), point(*b), kernel, shape.variant)

    def validate(self) -> None:
        given = self.given
        given.kernel.check((given.point, given.other))
        if given.up_to == "map":
            if given.kernel.name == "rbf":
                raise kit.InputError(
                    "The RBF kernel's feature map has no end. Leave out up_to.", "up_to"
                )
            limits.at_most(
                feature_count(given.kernel, len(given.point)), MOST_FEATURES, "features", "kernel"
            )

    def fit(self, shape: Shape) -> bool:
        if shape.kernel == "rbf":
            return bool(Q(1, 10) <= self.inner / self.kernel.width <= 3)
        is_plain = self.inner in (0, -self.kernel.offset) or abs(self.value) == 1
        return self.given.point != self.given.other and not is_plain and abs(self.value) <= _LARGEST

    @step
    def kernel(self) -> Kernel:
        return self.given.kernel

    @part("number", ask=False)
    def inner(self) -> Q:
        return self.kernel.inner(self.given.point, self.given.other)

    @part(
        "number",
        marks=2,
        symbol=r"<< our.kernel >>(\mathbf x,\mathbf y)",
        between=lambda s: (0, 1) if s.kernel.name == "rbf" else (0 if s.value > 0 else None, None),
    )
    def value(self) -> Exact:
        return self.kernel.outer(self.inner)

    @step
    def features(self) -> list[Feature]:
        kernel, size = self.given.kernel, len(self.given.point)
        most = MOST_FEATURES if self.given.up_to == "map" else _MOST_CHECKED
        is_short = kernel.name != "rbf" and feature_count(kernel, size) <= most
        return features(kernel, size) if is_short else []

    @step
    def images(self) -> list[tuple[Exact, ...]]:
        ends = (self.given.point, self.given.other)
        return [tuple(feature.at(end) for feature in self.features) for end in ends]

    @property
    def terms(self) -> list[Q]:
        """The terms of the dot product of the two points' images."""
        a, b = self.given.point, self.given.other
        return [f.square * f.monomial(a) * f.monomial(b) for f in self.features]

    @part("point", symbol=r"\phi(\mathbf x)")
    def image(self) -> tuple[Exact, ...] | None:
        return self.images[0] if self.given.up_to == "map" else None

    @part("point", symbol=r"\phi(\mathbf y)")
    def other_image(self) -> tuple[Exact, ...] | None:
        return self.images[1] if self.given.up_to == "map" else None

    @step
    def own(self) -> list[Exact]:
        return [self.kernel(end, end) for end in (self.given.point, self.given.other)]

    @part("number", marks=2)
    def squared_distance(self) -> Exact | None:
        return total((*self.own, -2 * self.value)) if self.given.up_to == "distance" else None

    no_offset = mistakes.no_offset
    half_the_width = mistakes.half_the_width

    @mistake("value")
    def raised_apart(self) -> Q | None:
        kernel = self.kernel
        is_sum = kernel.name == "polynomial" and kernel.offset
        return self.inner**kernel.degree + kernel.offset**kernel.degree if is_sum else None

    @mistake("value")
    def unsquared(self) -> Q | None:
        if self.kernel.name != "rbf":
            return None
        return approximate(exp(-rough_sqrt(self.inner) / self.kernel.width))

    @mistake("images")
    def roots_left_out(self) -> list[tuple[Exact, ...]] | None:
        if self.given.up_to != "map":
            return None
        ends = (self.given.point, self.given.other)
        return [tuple(f.square * f.monomial(end) for f in self.features) for end in ends]

    @mistake("squared_distance")
    def cross_term_once(self) -> Exact | None:
        return None if self.squared_distance is None else total((*self.own, -self.value))

    not_raised = mistakes.not_raised
