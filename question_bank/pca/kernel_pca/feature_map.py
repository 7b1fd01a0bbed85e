"""How many features a kernel's map has, and the weights of its monomials."""

from functools import cached_property
from math import comb
from typing import Annotated, Any

from byhand import kit, limits
from byhand.kit import Exact, Q, mistake, part, step
from byhand.kit.matrices import monomial
from byhand.maths.exact import sqrt
from byhand.maths.kernels import Kernel

from ..algorithms import feature_maps
from ..algorithms.feature_maps import Feature
from ..base import MOST_FEATURES, Kind

MOST_DIMENSIONS = 10**9
_UP_TO = kit.one_of("features", "map")
# A solution writes out a map of up to this many features, asked for or not.
_MOST_SHOWN = 10


def _read_monomials(raw: Any) -> tuple[tuple[int, ...], ...]:
    rows = kit.read_matrix(raw)
    limits.at_most(len(rows), MOST_FEATURES, "monomials")
    return tuple(tuple(kit.read_whole(power) for power in row) for row in rows)


class Given(kit.Givens):
    d: Annotated[int, kit.Input(kit.read_count, "the number of coordinates of a point")]
    kernel: kit.KernelChoice
    monomials: Annotated[
        tuple[tuple[int, ...], ...],
        kit.Input(_read_monomials, 'monomials to weigh, by their powers: "(2,1,0)" is x1^2 x2'),
    ] = ()
    up_to: Annotated[str, kit.Input(_UP_TO.read, "features, or map to ask for every weight")] = (
        "features"
    )


class Shape(kit.BaseShape, frozen=True):
    most = {"degree": 5, "monomials": 3}
    least = {"degree": 2}

    degree: int = 0
    monomials: int = 0
    # "count", "no-constant" (the same, with an offset of 0) or "map".
    variant: str = ""


def _monomial_names(chain: "FeatureMap") -> list[kit.Label]:
    texts = [monomial(feature.powers) or "1" for feature in chain.weighed]
    return [kit.Label(f"w{j}", f"${text}$") for j, text in enumerate(texts, 1)]


class FeatureMap(Kind[Given]):
    headline = "features"
    reserves = frozenset({"feature-count"})
    pool = (150, 100)
    shapes = {
        "easy": [Shape(degree=2, variant="count"), Shape(degree=2, variant="no-constant")],
        "medium": [Shape(degree=3, monomials=1, variant="count"), Shape(degree=2, variant="map")],
        "hard": [
            Shape(degree=4, monomials=2, variant="count"),
            Shape(degree=5, monomials=2, variant="count"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "map":
            return Given(2, Kernel("polynomial", shape.degree, Q(rng.integer(1, 40))), (), "map")
        offset = 0 if shape.variant == "no-constant" else rng.integer(1 + bool(shape.monomials), 9)
        d = rng.integer(3, 10 if shape.monomials else 240 // shape.degree)
        # Each monomial leaves at least one factor to the constant, which then counts in its weight.
        picks = (
            [rng.integer(0 if offset else 1, d) for _ in range(shape.degree - bool(offset))]
            for _ in range(shape.monomials)
        )
        monomials = tuple(tuple(map(each.count, range(1, d + 1))) for each in picks)
        return Given(d, Kernel("polynomial", shape.degree, Q(offset)), monomials)

    def validate(self) -> None:
        given, kernel = self.given, self.kernel
        limits.at_most(given.d, MOST_DIMENSIONS, "coordinates", "d")
        if kernel.name == "rbf" and (given.monomials or given.up_to == "map"):
            raise kit.InputError(
                "The RBF kernel's map has no end. Give only d and the kernel.", "monomials"
            )
        if given.up_to == "map":
            limits.at_most(self.features or 0, MOST_FEATURES, "features in the map", "d")
        for powers in given.monomials:
            if len(powers) != given.d:
                raise kit.InputError(
                    f"A monomial needs {given.d} powers, one for each coordinate.", "monomials"
                )
            if sum(powers) > kernel.degree or (sum(powers) < kernel.degree and not kernel.offset):
                raise kit.InputError(
                    f"This kernel's map has no monomial of degree {sum(powers)}.", "monomials"
                )

    def fit(self, shape: Shape) -> bool:
        roots = [not isinstance(feature.weight, Q) for feature in self.weighed]
        is_varied = len(set(self.given.monomials)) == shape.monomials
        return any(roots) if shape.variant == "map" else all(roots) and is_varied

    @cached_property
    def kernel(self) -> Kernel:
        return feature_maps.as_polynomial(self.given.kernel)

    @part("choice", options=lambda _: kit.worded("finite", "infinite"))
    def size(self) -> int | None:
        return 2 if self.kernel.name == "rbf" else None

    @part("count", marks=2, ask=lambda s: s.given.up_to != "map", may_be_large=True)
    def features(self) -> int | None:
        return None if self.size else feature_maps.feature_count(self.kernel, self.given.d)

    @property
    def by_degree(self) -> list[int]:
        return [comb(self.given.d + degree - 1, degree) for degree in range(self.kernel.degree + 1)]

    @cached_property
    def whole_map(self) -> list[Feature]:
        most = MOST_FEATURES if self.given.up_to == "map" else _MOST_SHOWN
        is_short = not self.size and feature_maps.feature_count(self.kernel, self.given.d) <= most
        return feature_maps.features(self.kernel, self.given.d) if is_short else []

    @step
    def weighed(self) -> list[Feature]:
        if self.given.up_to == "map":
            return self.whole_map
        return [feature_maps.feature(self.kernel, powers) for powers in self.given.monomials]

    @part(
        "numbers",
        marks=2,
        items=_monomial_names,
        as_option=lambda _, weights: weights if all(weight > 0 for weight in weights) else None,
    )
    def weights(self) -> list[Exact] | None:
        return [feature.weight for feature in self.weighed] or None

    @property
    def _is_counted(self) -> bool:
        return not self.size and self.given.up_to != "map"

    @mistake("features")
    def top_degree_only(self) -> int | None:
        degree, has_lower = self.kernel.degree, self._is_counted and self.kernel.offset
        return comb(self.given.d + degree - 1, degree) if has_lower else None

    @mistake("features")
    def lower_degrees_too(self) -> int | None:
        degree, has_none = self.kernel.degree, self._is_counted and not self.kernel.offset
        return comb(self.given.d + degree, degree) if has_none else None

    @mistake("features")
    def orders_counted(self) -> int | None:
        letters = self.given.d + bool(self.kernel.offset)
        return letters**self.kernel.degree if self._is_counted else None

    @mistake("features")
    def constant_left_out(self) -> int | None:
        return (self.features or 0) - 1 if self._is_counted and self.kernel.offset else None

    @mistake("weights")
    def roots_left_out(self) -> list[Q] | None:
        return [feature.square for feature in self.weighed] or None

    @mistake("weights")
    def offset_left_out(self) -> list[Exact] | None:
        is_felt = self.kernel.offset != 1 and any(feature.spare for feature in self.weighed)
        return [sqrt(Q(feature.orders)) for feature in self.weighed] if is_felt else None
