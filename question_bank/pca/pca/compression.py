"""How many numbers PCA stores in place of a data set."""

from math import ceil
from typing import Annotated

from byhand import kit
from byhand.kit import Q, mistake, part, step

from ..base import Kind

# Their products have no factors but 2 and 5, so that the share saved is a decimal.
_ROUND_POINTS = tuple(
    n * scale for n in (20, 25, 40, 50, 80, 100, 125, 160) for scale in (1, 10, 100)
)
_ROUND_DIMENSIONS = (8, 10, 16, 20, 25, 40, 50, 80, 100, 125, 200, 250, 400, 500)


class Given(kit.Givens):
    n: Annotated[int, kit.Input(kit.read_count, "the number of points")]
    d: Annotated[int, kit.Input(kit.read_count, "the number of features of a point")]
    k: Annotated[int, kit.Input(kit.read_count, "how many components are kept")]
    count_mean: Annotated[
        str, kit.yes_or_no("whether the mean is stored too: no (the default) or yes")
    ] = "no"
    up_to: Annotated[
        str, kit.Input(kit.one_of("saved", "most").read, "most also asks for the largest useful k")
    ] = "saved"


class Shape(kit.BaseShape, frozen=True):
    # "round" or "any" sizes; "break-even" also asks for the most components that save anything.
    variant: str = ""
    count_mean: str = "no"


class Compression(Kind[Given]):
    headline = "saved"
    pool = (1_000, 10_000)
    shapes = {
        "easy": [Shape(variant="round")],
        "medium": [Shape(variant="any")],
        "hard": [Shape(variant="break-even")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "round":
            n, d = rng.choice(_ROUND_POINTS), rng.choice(_ROUND_DIMENSIONS)
        else:
            n, d = 10 * rng.integer(6, 90), rng.integer(12, 99)
        k = rng.integer(2, max(2, min(20, n * d // (n + d) * 2 // 3)))
        return Given(
            n, d, k, shape.count_mean, "most" if shape.variant == "break-even" else "saved"
        )

    def validate(self) -> None:
        k, d = self.given.k, self.given.d
        if k > d:
            raise kit.InputError(f"k is {k}, but d is only {d}. Keep at most d components.", "k")

    def fit(self, shape: Shape) -> bool:
        given = self.given
        is_short = kit.tidy(1000 * self.saved, 1)
        return given.n > given.d and self.saved > 0 and is_short == (shape.variant == "round")

    @part("count", ask=False, may_be_large=True)
    def original(self) -> int:
        return self.given.n * self.given.d

    @step
    def each(self) -> int:
        """The numbers stored for one component."""
        return self.given.d + self.given.n

    @step
    def mean(self) -> int:
        return self.given.d * (self.given.count_mean == "yes")

    @part("count", marks=2, may_be_large=True)
    def stored(self) -> int:
        return self.given.k * self.each + self.mean

    @part("number", probability=True, between=lambda s: (0 if s.saved > 0 else None, 1))
    def saved(self) -> Q:
        return 1 - Q(self.stored, self.original)

    @step
    def break_even(self) -> Q:
        return Q(self.original - self.mean, self.each)

    @part("count", marks=2, may_be_large=True)
    def most(self) -> int | None:
        return max(0, int(ceil(self.break_even) - 1)) if self.given.up_to == "most" else None

    @mistake("each")
    def coefficients_only(self) -> int:
        return self.given.n

    @mistake("saved")
    def share_stored(self) -> Q:
        return 1 - self.saved

    @mistake("each")
    def components_only(self) -> int:
        return self.given.d

    @mistake("mean")
    def mean_miscounted(self) -> int:
        return self.given.d - self.mean

    @mistake("most")
    def rounded_up(self) -> int | None:
        return None if self.most is None else self.most + 1
