"""The givens of a mixture model: how they are checked, and how they are drawn."""

from math import prod

from byhand import kit, limits
from byhand.kit import Q

from ..base import Shape

# An exact weighted mean holds a power of e for each point and each component.
MOST_GAUSSIANS = 8
MOST_GAUSSIAN_SIZE = 300


class Mixture(kit.Givens):
    points: kit.Points
    # Gaussian components: their centres, and one variance or one for each.
    centres: kit.Centres = ()
    variance: kit.Numbers = ()
    # Or else a table, point by component. With equal weights, it may hold responsibilities.
    densities: kit.Matrix = ()
    weights: kit.Numbers = ()
    labels: kit.Labels = ()

    def components(self) -> int:
        return len(self.densities[0] if self.densities else self.centres)

    def check(self) -> None:
        limits.at_most(len(self.points), limits.PAIRED_POINTS, "points", "points")
        if bool(self.centres) == bool(self.densities) or bool(self.centres) != bool(self.variance):
            raise kit.InputError(
                'Give either centres and a variance, such as "0, 4" and "1", or densities, '
                "with a row for each point and a column for each component.",
                "centres",
            )
        weights, k = self.weights, self.components()
        limits.at_most(k, limits.CLUSTERS, "clusters", "centres" if self.centres else "densities")
        if self.centres:
            self._check_gaussians()
        else:
            self._check_densities()
        if weights and (len(weights) != k or min(weights) <= 0 or sum(weights) != 1):
            raise kit.InputError(
                f"In weights: {', '.join(map(str, weights))} will not do. Give a number above 0 "
                f"for each component ({k} in all), adding up to 1; write a third as 1/3.",
                "weights",
            )

    def _check_gaussians(self) -> None:
        variance, k = self.variance, len(self.centres)
        limits.at_most(k, MOST_GAUSSIANS, "Gaussians", "centres" if self.centres else "densities")
        limits.check_size(len(self.points), len(self.points[0]), k, MOST_GAUSSIAN_SIZE, "Gaussians")
        if len(variance) not in (1, self.components()) or min(variance) <= 0:
            raise kit.InputError(
                f"In variance: {', '.join(map(str, variance))} will not do. "
                "Give one number above 0, or one for each centre.",
                "variance",
            )

    def _check_densities(self) -> None:
        rows = self.densities
        if len(rows) != len(self.points):
            raise kit.InputError(
                f"The number of rows of densities is {len(rows)}, but the number of points is "
                f'{len(self.points)}. Give a row for each point, as in "(0.2, 0.1)".',
                "densities",
            )
        lines = {"row": rows, "column": tuple(zip(*rows, strict=True)) if rows[1:] else ()}
        for name, table in lines.items():
            for number, line in enumerate(table, 1):
                if min(line) < 0 or not any(line):
                    raise kit.InputError(
                        f"In densities: {name} {number} is all 0 or holds a negative number. "
                        "Use values of 0 or more, with at least one above 0.",
                        "densities",
                    )


def _weights(rng: kit.Rng, k: int) -> tuple[Q, ...]:
    whole = 10 if k <= 5 else 100
    cuts = sorted(rng.sample(range(1, whole), k - 1))
    return tuple(Q(b - a, whole) for a, b in zip([0, *cuts], [*cuts, whole], strict=True))


def _densities(rng: kit.Rng, weights: tuple[Q, ...]) -> tuple[Q, ...]:
    """A row of short decimals whose responsibilities are short decimals too."""
    scale = prod(weights, start=Q(1, rng.integer(1, 2)))
    shares = _weights(rng, len(weights))
    return tuple(scale * share / weight for share, weight in zip(shares, weights, strict=True))


def drawn(rng: kit.Rng, shape: Shape) -> Mixture:
    weights, count = _weights(rng, shape.k), shape.points or 1
    if shape.variant:
        low = rng.integer(-3, 3)
        spots = kit.scattered(rng, count + shape.k, shape.dimensions, low, low + 4)
        variance = (Q(rng.choice((1, 2, 2, 4))),)
        return Mixture(spots[shape.k :], spots[: shape.k], variance, weights=weights)
    points = tuple(sorted(kit.scattered(rng, count, shape.dimensions, 1, 12)))
    if count == 1:
        rows = [tuple(Q(rng.integer(1, 30), 100) for _ in weights)]
    else:
        # The first component holds the low points, as a real one would.
        rows = sorted((_densities(rng, weights) for _ in points), key=lambda r: r[-1] / r[0])
        # In order, the first point would always have much the same responsibility.
        order = rng.shuffled(range(count))
        points, rows = tuple(points[i] for i in order), [rows[i] for i in order]
    return Mixture(points, densities=tuple(rows), weights=weights)
