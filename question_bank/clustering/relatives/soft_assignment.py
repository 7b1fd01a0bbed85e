"""A mixture's responsibilities and weighted means, beside the hard assignment of k-means."""

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths import lloyd, mixtures
from byhand.maths.exact import total
from byhand.maths.mixtures import Score
from byhand.maths.points import members

from .. import base
from ..base import Shape
from .mixture import Mixture, drawn

Scores = list[tuple[Score, ...]]
# Past e to this power, a responsibility is 0 or 1 to hundreds of places.
STEEPEST = 1_000


class SoftAssignment(base.Kind[Mixture]):
    headline = "responsibility"
    # A shape with no number of points is about a single point.
    shapes = {
        "easy": [Shape(points=0, dimensions=1, k=2), Shape(points=0, dimensions=1, k=3)],
        "medium": [Shape(points=3, dimensions=1, k=2), Shape(points=4, dimensions=1, k=2)],
        "hard": [
            Shape(points=0, dimensions=2, k=2, variant="gaussian"),
            Shape(points=0, dimensions=2, k=3, variant="gaussian"),
        ],
    }

    @property
    def k(self) -> int:
        return self.given.components()

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Mixture:
        return drawn(rng, shape)

    def validate(self) -> None:
        self.given.check()
        for number, row in enumerate(self.scores, 1):
            if max(s.exponent for s in row) - min(s.exponent for s in row) > STEEPEST:
                raise kit.InputError(
                    f"The densities at point {number} differ by a factor beyond e^{STEEPEST}, so "
                    "the assignment is as good as hard. Use a larger variance, or lloyd-round.",
                    "variance",
                )

    def fit(self, shape: Shape) -> bool:
        if len(set(self.weights)) == 1 < shape.k or self.choice.ties:
            return False
        if self.given.centres:
            # Beyond this the responsibility that is asked for rounds to 0 or 1.
            powers = {score.exponent for score in self.scores[0]}
            return min(powers) >= -3 and len(powers) == shape.k
        if shape.points <= 1:
            return len(set(self.given.densities[0])) == shape.k
        return len(set(self.responsibilities)) >= min(shape.points, 4) and all(self.members)

    @step
    def weights(self) -> tuple[Q, ...]:
        return self.given.weights or (Q(1, self.k),) * self.k

    @step
    def variances(self) -> tuple[Q, ...]:
        variance = self.given.variance
        return variance * self.k if len(variance) == 1 else variance

    @step
    def spreads(self) -> list[Exact]:
        return mixtures.spread_factors(self.variances, len(self.given.points[0]))

    @part("points", ask=False, items=lambda s: s.names)
    def squared_distances(self) -> tuple[Point, ...] | None:
        given = self.given
        return lloyd.assign(given.points, given.centres).distances if given.centres else None

    @step
    def scores(self) -> Scores:
        if not self.squared_distances:
            return [
                tuple(Score(w * density) for w, density in zip(self.weights, row, strict=True))
                for row in self.given.densities
            ]
        components = list(zip(self.weights, self.spreads, self.variances, strict=True))
        return [
            tuple(Score(w * c, -d / (2 * v)) for (w, c, v), d in zip(components, row, strict=True))
            for row in self.squared_distances
        ]

    @step
    def totals(self) -> list[Exact]:
        return [total(score.value for score in row) for row in self.scores]

    @part("points", ask=False, probability=True, items=lambda s: s.names)
    def responsibilities(self) -> list[tuple[Exact, ...]]:
        return [mixtures.shares(row) for row in self.scores]

    @part("number", marks=2, probability=True)
    def responsibility(self) -> Exact:
        return self.responsibilities[0][0]

    @step
    def weighted(self) -> list[mixtures.Weighted]:
        columns = zip(*self.responsibilities, strict=True) if self.given.points[1:] else ()
        return [mixtures.weighted_mean(self.given.points, column) for column in columns]

    @part("points", marks=2, items=base.centres)
    def centres(self) -> list[tuple[Exact, ...]] | None:
        return [each.mean for each in self.weighted] or None

    @step
    def choice(self) -> lloyd.Choice:
        """The limit of a vanishing variance, or else each point's likeliest component."""
        rows = self.squared_distances or [[-r for r in row] for row in self.responsibilities]
        return lloyd.choose(rows)

    @part("assignment", options=base.clusters)
    def assignment(self) -> tuple[int, ...]:
        return self.choice.assignment

    @step
    def members(self) -> tuple[tuple[int, ...], ...]:
        return members(self.assignment, self.k)

    @step
    def hard(self) -> lloyd.Update | None:
        filled = self.weighted and all(self.members)
        return lloyd.update(self.given.points, self.assignment) if filled else None

    @mistake("weights")
    def weights_left_out(self) -> tuple[Q, ...]:
        return (Q(1, self.k),) * self.k

    @mistake("responsibility")
    def not_normalised(self) -> Exact:
        return self.scores[0][0].value

    @mistake("variances")
    def dropped_factor_two(self) -> tuple[Q, ...]:
        return tuple(variance / 2 for variance in self.variances)

    @mistake("variances")
    def variance_squared(self) -> tuple[Q, ...]:
        return tuple(variance**2 for variance in self.variances)

    @mistake("responsibility")
    def weight_alone(self) -> Q:
        return self.weights[0]

    @mistake("centres")
    def divided_by_count(self) -> list[tuple[Exact, ...]] | None:
        count = len(self.given.points)
        return [tuple(value / count for value in each.sums) for each in self.weighted] or None

    @mistake("centres")
    def hard_means(self) -> tuple[Point, ...] | None:
        return self.hard.centres if self.hard else None
