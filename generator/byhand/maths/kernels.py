"""Kernels, and the squared distance to a cluster's mean in feature space."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal

from msgspec import Struct

from byhand import limits
from byhand.errors import InputError
from byhand.maths.exact import Exact, Point, Q, approximate, exact, exp, total
from byhand.maths.points import dot, squared_distance


class Kernel(Struct, frozen=True):
    name: Literal["linear", "polynomial", "rbf"]
    degree: int = 2
    offset: Q = Q(1)
    sigma: Q = Q(1)
    # The other way to give the RBF kernel's width: 1 / (2 sigma^2).
    gamma: Q | None = None

    @property
    def width(self) -> Q:
        """What the RBF kernel divides a squared distance by."""
        return 1 / self.gamma if self.gamma else 2 * self.sigma**2

    def inner(self, a: Point, b: Point) -> Q:
        """What one works out first: the squared distance for RBF, otherwise the dot product."""
        return squared_distance(a, b) if self.name == "rbf" else dot(a, b)

    def outer(self, inner: Q) -> Exact:
        if self.name == "rbf":
            return exp(-inner / self.width)
        return inner if self.name == "linear" else (inner + self.offset) ** self.degree

    def __call__(self, a: Point, b: Point) -> Exact:
        return self.outer(self.inner(a, b))

    def check(self, points: Sequence[Point]) -> None:
        """Refuse points whose exact kernel values could not be set out."""
        if self.name == "rbf":
            limits.at_most(len(points), limits.RBF_POINTS, "points for the RBF kernel")
            return
        limits.at_most(len(points), limits.PAIRED_POINTS, "points")
        values = [self(point, point) for point in points]
        if any(max(v.numerator, v.denominator) >= 10**limits.KERNEL_DIGITS for v in values):
            raise InputError(
                f"A kernel value has over {limits.KERNEL_DIGITS} digits. "
                "Round the points, or use a lower degree."
            )

    def settings(self) -> dict[str, object]:
        """The fields that matter for this kernel."""
        width = "gamma" if self.gamma else "sigma"
        names = {"linear": (), "polynomial": ("degree", "offset"), "rbf": (width,)}[self.name]
        return {name: getattr(self, name) for name in ("name", *names)}


class Term(Struct, frozen=True):
    """A sum of kernel values and the factor in front of it."""

    factor: Q
    values: tuple[Exact, ...]
    sum: Exact
    value: Exact


def term(factor: Q, values: Iterable[Exact]) -> Term:
    listed = tuple(values)
    added = total(listed)
    return Term(factor, listed, added, exact(added * factor))


def cross_term(values: Sequence[Exact]) -> Term:
    """The distance's middle term, from the kernel values of a point with a cluster's members."""
    return term(Q(2, len(values)), values)


def cluster_term(gram: Sequence[Sequence[Exact]]) -> Term:
    """The distance's last term, which adds a cluster's diagonal and each other pair twice."""
    size = len(gram)
    own = [gram[i][i] for i in range(size)]
    pairs = [gram[i][j] for i, j in combinations(range(size), 2)]
    return term(Q(1, size**2), own + pairs + pairs)


def feature_distance(own: Exact, cross: Exact, cluster: Exact, rough: bool = False) -> Exact:
    """`rough` is for slips: it gives a calculator's decimal, not a long sum of powers of e."""
    if rough:
        return approximate(own) - approximate(cross) + approximate(cluster)
    return total((own, -cross, cluster))
