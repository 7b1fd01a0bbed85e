"""How many clusterings there are, and how little of that work Lloyd's algorithm does."""

from math import comb, factorial
from typing import Annotated

from byhand import kit
from byhand.kit import mistake, part, step

from .. import base
from ..algorithms import counting
from ..base import Shape

# A count from here up is left as a power, and is not asked for.
_HUGE = 10**60
_DRAWN_MOST = 600_000


class Given(kit.Givens):
    n: Annotated[int, kit.Input(kit.read_count, "the number of points")]
    k: Annotated[int, kit.Input(kit.read_count, "the number of clusters")]
    passes: Annotated[int, kit.Input(kit.read_count, "how many assignment steps a run makes")] = 0
    dimensions: Annotated[
        int, kit.Input(kit.read_count, "the number of coordinates of a point")
    ] = 0
    up_to: Annotated[str, kit.one_of("assignments", "partitions", "intervals")] = "partitions"


class Counting(base.Kind[Given]):
    # Where partitions are not asked for, the last part that is stands in.
    headline = "partitions"
    pool = (500, 800)
    shapes = {
        "easy": [Shape(variant="assignments")],
        "medium": [Shape(k=2, variant="partitions"), Shape(k=3, variant="partitions")],
        "hard": [Shape(k=3, variant="intervals"), Shape(k=4, variant="intervals")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        k = shape.k or rng.integer(2, 5)
        most = max(n for n in range(16) if k**n <= _DRAWN_MOST)
        n = rng.integer(k + 1, max(k + 2, most))
        dimensions = 0 if shape.variant == "assignments" else rng.integer(2, 10)
        return Given(n, k, rng.integer(2, 20), dimensions, shape.variant)

    def validate(self) -> None:
        n, k = self.given.n, self.k
        if k > n:
            raise kit.InputError(
                f"k is {k}, but n is only {n}. Use at most as many clusters as there are points.",
                "k",
            )

    def fit(self, shape: Shape) -> bool:
        n, k = self.given.n, self.k
        return bool(k**n != n**k)

    @part("count", may_be_large=True)
    def distances(self) -> int:
        return self.given.n * self.k

    @part("count", may_be_large=True)
    def run_distances(self) -> int | None:
        given = self.given
        return self.distances * given.passes if given.passes and not given.dimensions else None

    @part("count", may_be_large=True)
    def squarings(self) -> int | None:
        given = self.given
        return self.distances * given.dimensions * (given.passes or 1) or None

    @step
    def small(self) -> bool:
        # Capping the exponent spares a vast power: 2 to the 200 is already past the limit.
        return bool(self.k ** min(self.given.n, 200) < _HUGE)

    @part("count", may_be_large=True)
    def assignments(self) -> int | None:
        return self.k**self.given.n if self.small else None

    @step
    def terms(self) -> list[counting.Term]:
        wanted = self.small and self.given.up_to != "assignments"
        return counting.onto_terms(self.given.n, self.k) if wanted else []

    @part("count", ask=False, may_be_large=True)
    def non_empty(self) -> int | None:
        return sum(term.value for term in self.terms) or None

    @step
    def numberings(self) -> int:
        return factorial(self.k)

    @part("count", marks=2, may_be_large=True)
    def partitions(self) -> int | None:
        return None if self.non_empty is None else self.non_empty // self.numberings

    @part("count", marks=2, may_be_large=True)
    def intervals(self) -> int | None:
        return comb(self.given.n - 1, self.k - 1) if self.given.up_to == "intervals" else None

    @mistake("numberings")
    def numbered(self) -> int | None:
        return 1 if self.terms else None

    @mistake("assignments")
    def power_reversed(self) -> int | None:
        return self.given.n**self.k if self.small else None

    @mistake("assignments")
    def product_for_power(self) -> int | None:
        return self.distances if self.small else None

    @mistake("assignments")
    def chose_centres(self) -> int | None:
        return comb(self.given.n, self.k) if self.small else None

    @mistake("non_empty")
    def subtracted_twice(self) -> int | None:
        left = sum(term.value for term in self.terms[:2])
        return left if self.terms[2:] and left > 0 else None

    @mistake("distances")
    def all_pairs(self) -> int:
        return comb(self.given.n, 2)

    @mistake("distances")
    def own_centre_only(self) -> int:
        return self.given.n

    @mistake("intervals")
    def points_for_gaps(self) -> int | None:
        return comb(self.given.n, self.k - 1) if self.intervals else None
