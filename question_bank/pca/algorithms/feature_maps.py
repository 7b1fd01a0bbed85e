"""The feature map of a polynomial kernel: one weighted monomial for each term of its expansion."""

from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from byhand.maths.exact import Exact, Point, Q, exact, sqrt
from byhand.maths.kernels import Kernel


class Feature(NamedTuple):
    # Of each coordinate.
    powers: tuple[int, ...]
    # The multinomial coefficient of its term, and the offset's power in it.
    orders: int
    spare: int
    # The square of its weight.
    square: Q

    @property
    def weight(self) -> Exact:
        return sqrt(self.square)

    def monomial(self, point: Point) -> Q:
        return prod((x**power for x, power in zip(point, self.powers, strict=True)), start=Q(1))

    def at(self, point: Point) -> Exact:
        return exact(self.weight * self.monomial(point))


def as_polynomial(kernel: Kernel) -> Kernel:
    return Kernel("polynomial", 1, Q(0)) if kernel.name == "linear" else kernel


def feature_count(kernel: Kernel, dimensions: int) -> int:
    kernel = as_polynomial(kernel)
    return comb(dimensions + kernel.degree - (not kernel.offset), kernel.degree)


def feature(kernel: Kernel, powers: tuple[int, ...]) -> Feature:
    kernel = as_polynomial(kernel)
    spare = kernel.degree - sum(powers)
    orders = factorial(kernel.degree) // prod(map(factorial, (*powers, spare)))
    return Feature(powers, orders, spare, orders * kernel.offset**spare)


def features(kernel: Kernel, dimensions: int) -> list[Feature]:
    """Returns the kernel's features, from the lowest degree up."""
    kernel = as_polynomial(kernel)
    return [
        feature(kernel, tuple(map(chosen.count, range(dimensions))))
        for degree in range(0 if kernel.offset else kernel.degree, kernel.degree + 1)
        for chosen in combinations_with_replacement(range(dimensions), degree)
    ]
