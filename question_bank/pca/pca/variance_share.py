"""The share of the variance that some components keep, and how many reach a threshold."""

from itertools import accumulate, pairwise
from typing import Annotated, Any

from byhand import kit
from byhand.errors import quoted
from byhand.kit import Q, mistake, part, step

from ..base import Kind

_THRESHOLDS = (60, 70, 75, 80, 85, 90, 95)
# Each makes every share a decimal of at most three places.
_TOTALS = (40, 50, 100, 125, 200, 250)


def _read_threshold(raw: Any) -> Q:
    is_percent = isinstance(raw, str) and raw.strip().endswith("%")
    value = kit.read_rational(raw.strip().removesuffix("%") if is_percent else raw)
    share = value / 100 if is_percent or value >= 2 else value
    if not 0 < share <= 1:
        raise kit.InputError(f"{quoted(raw)} is not a share. Write it as 0.95 or 95%.")
    return share


class Given(kit.Givens):
    eigenvalues: kit.Numbers
    k: Annotated[int, kit.Input(kit.read_count, "how many components are kept")] = 0
    threshold: Annotated[Q, kit.Input(_read_threshold, "a share to reach: 0.95 or 95%")] | None = (
        None
    )


class Shape(kit.BaseShape, frozen=True):
    most = {"dimensions": 10}
    least = {"dimensions": 4}

    dimensions: int = 0
    # "share", "threshold" or "both". But for the first, the eigenvalues come in any order.
    variant: str = ""


class VarianceShare(Kind[Given]):
    headline = "share"
    shapes = {
        "easy": [Shape(dimensions=4, variant="share"), Shape(dimensions=5, variant="share")],
        "medium": [Shape(dimensions=6, variant="threshold")],
        "hard": [Shape(dimensions=8, variant="both")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        total, size = rng.choice(_TOTALS), shape.dimensions
        cuts = [0, *sorted(rng.integer(1, total - 1) for _ in range(size - 1)), total]
        values = sorted((Q(high - low) for low, high in pairwise(cuts)), reverse=True)
        k, threshold = rng.integer(2, size - 2 + (size == 4)), Q(rng.choice(_THRESHOLDS), 100)
        if shape.variant == "share":
            return Given(tuple(values), k)
        return Given(tuple(rng.shuffled(values)), k * (shape.variant == "both"), threshold)

    def validate(self) -> None:
        values, k = self.given.eigenvalues, self.given.k
        if not (k or self.given.threshold):
            raise kit.InputError(
                "Give k, the number of components kept, or a threshold, or both.", "k"
            )
        if min(values) < 0:
            raise kit.InputError(
                f"{min(values)} is negative, which no variance is. Check its sign.", "eigenvalues"
            )
        if not any(values):
            raise kit.InputError(
                "Every eigenvalue is 0, so there is no variance to share out.", "eigenvalues"
            )
        if k > len(values):
            raise kit.InputError(f"k is {k}, but the number of eigenvalues is {len(values)}.", "k")

    def fit(self, shape: Shape) -> bool:
        if not (threshold := self.given.threshold):
            return all(self.falling)
        is_clear = all(abs(kept / self.total - threshold) >= Q(1, 200) for kept in self.running)
        return all(self.falling) and is_clear and self.components not in (1, self.given.k)

    def identity(self) -> tuple[Any, ...]:
        return sorted(self.given.eigenvalues), self.given.k, self.given.threshold

    @step
    def falling(self) -> list[Q]:
        return sorted(self.given.eigenvalues, reverse=True)

    @part("number", ask=False)
    def total(self) -> Q:
        return sum(self.falling, Q(0))

    @step
    def running(self) -> list[Q]:
        return list(accumulate(self.falling))

    @step
    def kept(self) -> Q:
        return self.running[self.given.k - 1]

    @part("number", marks=2, probability=True)
    def share(self) -> Q | None:
        return self.kept / self.total if self.given.k else None

    @part("number", ask=lambda s: bool(s.given.threshold))
    def error(self) -> Q | None:
        return self.total - self.kept if self.given.k else None

    @part("count", marks=2, between=lambda s: (1, len(s.falling)))
    def components(self) -> int | None:
        if not (threshold := self.given.threshold):
            return None
        return min(
            len(self.running), 1 + sum(kept < threshold * self.total for kept in self.running)
        )

    @mistake("falling")
    def unsorted(self) -> list[Q] | None:
        values = list(self.given.eigenvalues)
        return None if values == self.falling else values

    @mistake("kept")
    def last_only(self) -> Q | None:
        return self.falling[self.given.k - 1] if self.given.k else None

    @mistake("share")
    def share_left_out(self) -> Q | None:
        return None if self.share is None else 1 - self.share

    @mistake("share")
    def counted_components(self) -> Q | None:
        return Q(self.given.k, len(self.falling)) if self.given.k else None

    @mistake("falling")
    def squared(self) -> list[Q]:
        return [value**2 for value in self.falling]

    @mistake("components")
    def stopped_short(self) -> int | None:
        return self.components - 1 or None if self.components else None
