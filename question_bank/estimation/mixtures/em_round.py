"""One round of EM for a mixture of Gaussians, or of exponentials, on a line."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from math import log
from operator import mul
from typing import Annotated, Any

from msgspec import structs

from byhand import kit, limits
from byhand.kit import Exact, Q, mistake, part, step
from byhand.kit.matrices import neat
from byhand.maths import rough
from byhand.maths.exact import approximate

from .. import base, figures, mistakes
from ..algorithms import em
from ..algorithms.em import Mixture, Numbers, Table
from . import updating
from .parameters import (
    MOST_COMPONENTS,
    Means,
    Variances,
    Weights,
    drawn_weights,
    mixture_of,
    weights_for,
)

# With more points, the responsibilities are worked out but not asked for or listed.
MOST_LISTED = 20
# A component with less responsibility than this in all has no mean that can be trusted.
LEAST_COUNT = Q(1, 10**6)
# The places that the question asks people to carry, and the fewest that can earn marks.
CARRIED, _FEWEST_CARRIED = 4, 3
# The log-odds of responsibilities of about 0.7 and 0.98.
_CLEAR, _OVERWHELMING = 0.85, 3.9


class Given(kit.Givens):
    points: kit.Sample
    means: Means = ()
    variances: Variances = ()
    weights: Weights = ()
    up_to: updating.UpTo = "variances"
    rates: Annotated[
        Numbers, kit.described(kit.Numbers, "each component's rate, for exponentials")
    ] = ()


class Shape(kit.BaseShape, frozen=True):
    most = {"points": 5}
    least = {"points": 3}

    points: int = 0
    # With a shared variance, the last thing that is asked for: "weights" or "variances".
    # "unequal" asks for all, and the components' variances differ.
    # "exponential" has such components.
    variant: str = ""


def _start(rng: kit.Rng, shape: Shape) -> Mixture:
    if shape.variant == "unequal":
        variances = rng.sample((4, 9, 16), 2)
    else:
        variances = [rng.choice((2, 3, 4, 5, 8, 10))] * 2
    low, apart = rng.integer(-4, 16), rng.integer(2, 3 if max(variances) < 5 else 6)
    return Mixture((Q(low), Q(low + apart)), tuple(map(Q, variances)), drawn_weights(rng, 2))


def _leanings(mixture: Mixture) -> dict[int, float]:
    """The log-odds for component 1, at whole places where neither density is all but 0."""
    first, second = mixture.factors
    start, leanings = log(first / second), {}
    for x in range(int(mixture.means[0]) - 4, int(mixture.means[1]) + 5):
        a, b = mixture.exponents(Q(x))
        if min(a, b) >= -4 and a != b and abs(leaning := start + float(a - b)) < _OVERWHELMING:
            leanings[x] = leaning
    return leanings


class EmRound(base.Kind[Given]):
    headline = "new_means"
    variants = ("exponential",)
    template_helpers = {**base.Kind.template_helpers, "CARRIED": CARRIED}
    shapes = {
        "easy": [Shape(points=3, variant="weights")],
        "medium": [Shape(points=3, variant="variances")],
        "hard": [Shape(points=4, variant="unequal")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "exponential":
            points = tuple(
                Q(tenths, 10) for tenths in sorted(rng.sample(range(1, 16), shape.points))
            )
            rates = tuple(map(Q, sorted(rng.sample(range(1, 5), 2))))
            return Given(points, weights=drawn_weights(rng, 2), rates=rates)
        while True:
            mixture = _start(rng, shape)
            leanings = _leanings(mixture)
            sides = [[x for x in leanings if way * leanings[x] > _CLEAR] for way in (1, -1)]
            if all(sides) and len(leanings) >= shape.points:
                break
        ends = list(map(rng.choice, sides))
        others = rng.sample((x for x in leanings if x not in ends), shape.points - 2)
        points = tuple(map(Q, sorted(ends + others)))
        up_to = "weights" if shape.variant == "weights" else "variances"
        return Given(points, mixture.means, mixture.variances, mixture.weights, up_to)

    def validate(self) -> None:
        if rates := self.given.rates:
            limits.at_most(len(rates), MOST_COMPONENTS, "components", "rates")
            if self.given.means or self.given.variances:
                raise kit.InputError("Give rates, or means and variances, but not both.", "rates")
            if min(rates) <= 0:
                raise kit.InputError("Every rate must be above 0.", "rates")
            if min(self.given.points) < 0:
                raise kit.InputError("No exponential gives a point below 0.", "points")
        for number, count in enumerate(em.counts(self.table), 1):
            if count < LEAST_COUNT:
                raise kit.InputError(
                    f"Component {number} is as good as empty: its responsibilities add up to less "
                    "than a millionth, so it has no new mean or variance to speak of. "
                    + (
                        "Change its rate."
                        if rates
                        else "Move its mean nearer the points, or widen its variance."
                    ),
                    "rates" if rates else "means",
                )

    def fit(self, shape: Shape) -> bool:
        # Whoever carries on with the responsibilities as they are asked for gets the key.
        return updating.written_to(self, 3) is not None and base.are_apart(
            (self.new_weights[0], self.mixture.weights[0]), Q(1, 100)
        )

    def identity(self) -> Hashable:
        components = zip(*structs.astuple(self.mixture), strict=True)
        return tuple(sorted(self.given.points)), tuple(sorted(components))

    def shape_fields(self) -> dict[str, int]:
        return {"points": len(self.given.points)}

    @step
    def mixture(self) -> Mixture:
        if rates := self.given.rates:
            return em.Exponentials.with_rates(rates, weights_for(len(rates), self.given.weights))
        return mixture_of(self.given)

    @step
    def is_exact(self) -> bool:
        """Whether the powers of e cancel everywhere, as they do between like components."""
        mixture = self.mixture
        gaps = (len(set(mixture.exponents(x))) > 1 for x in self.given.points)
        return mixture.shares_variance and not any(gaps)

    @step
    def closed_form(self) -> Exact | None:
        """The first responsibility as an exact expression, if that is short."""
        x = self.given.points[0]
        is_short = len(self.mixture.means) <= 3 and self.mixture.is_short_at(x)
        return self.mixture.exact_responsibility(x, 0) if is_short else None

    def _table(self, **changes: Numbers) -> Table:
        mixture = structs.replace(self.mixture, **changes)
        return tuple(map(mixture.responsibilities, self.given.points))

    @step
    def table(self) -> Table:
        return self._table()

    # Its exact form is a ratio of powers of e, in a shape that the working never takes.
    @part(
        "number",
        ask=False,
        probability=True,
        symbol="<< our.responsibility >>_{11}",
        rough=lambda s: not s.is_exact,
    )
    def responsibility(self) -> Exact:
        value, closed = self.table[0][0], self.closed_form
        is_it = closed is not None and abs(approximate(closed) - value) < Q(1, 10**em.PLACES)
        return closed if is_it else value

    @part(
        "points",
        marks=3,
        ask=lambda s: len(s.table) <= MOST_LISTED,
        probability=True,
        items=lambda s: kit.subscripted("x", "x", len(s.table)),
        rough=lambda s: not (s.is_exact and neat(s.table)),
    )
    def responsibilities(self) -> Table:
        return self.table

    counts = updating.counts
    new_weights = updating.new_weights
    divisors = updating.divisors
    weighted_points = updating.weighted_points
    new_means = updating.new_means

    @step
    def weighted_squares(self) -> Table:
        """An exponential's variance is fixed by its mean, so it is not fitted."""
        return () if self.given.rates else updating.weighted_squares.work(self)

    new_variances = updating.new_variances

    @part(
        "numbers",
        items=lambda s: kit.subscripted(r"\beta", "beta", len(s.counts)),
        rough=lambda s: not (s.is_exact and neat(s.new_rates)),
    )
    def new_rates(self) -> Numbers | None:
        means = self.new_means
        if not (self.given.rates and means and all(means)):
            return None
        return tuple(
            1 / mean if self.is_exact else rough.significant(1 / mean, 12) for mean in means
        )

    @cached_property
    def written(self) -> updating.Written | None:
        return updating.written(self)

    @cached_property
    def scores(self) -> tuple[Table, int] | None:
        """The scores, to the fewest places that give the printed responsibilities, and those
        places.

        It is None if that takes too many places.
        """
        true = tuple(map(self.mixture.scores, self.given.points[:MOST_LISTED]))
        printed = em.table_rounded(self.table[:MOST_LISTED], 3)
        for places in range(4, 9):
            rows = em.table_rounded(true, places)
            if all(map(any, rows)) and tuple(em.shares(row, 3) for row in rows) == printed:
                return rows, places
        return None

    @cached_property
    def fitted(self) -> Mixture | None:
        return updating.fitted(self)

    def drawing(self) -> kit.Figure | None:
        fitted = self.fitted
        return figures.before_and_after(self.mixture, fitted, self.given.points) if fitted else None

    def _rounded_tables(self, places: int) -> Iterator[Table]:
        """Yields the responsibilities from rounded exponents, powers of e, densities or scores."""
        mixture, weights = self.mixture, self.mixture.weights
        exponents = tuple(map(mixture.exponents, self.given.points))
        in_full = mixture.heights
        in_short = [f / w for f, w in zip(mixture.factors, weights, strict=True)]

        def roundings(table: Table) -> set[Table]:
            """People keep a place more in one column than in another."""
            return {table, *(em.table_rounded(table, kept) for kept in (places, places + 1))}

        def scaled(table: Table, by: Iterable[Q]) -> Table:
            return tuple([tuple(map(mul, row, by)) for row in table])

        def raised(table: Table) -> Table:
            return tuple([tuple(map(rough.exp, row)) for row in table])

        powers = raised(exponents)
        rounded_powers = roundings(powers) | roundings(raised(em.table_rounded(exponents, places)))
        densities = roundings(scaled(powers, in_full))
        densities |= {scaled(table, in_short) for table in rounded_powers}
        for scores in {way for table in densities for way in roundings(scaled(table, weights))}:
            if all(map(any, scores)):
                yield tuple([em.shares(row, 9) for row in scores])

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Any]:
        points = self.given.points
        if (
            places < _FEWEST_CARRIED
            or len(points) * len(self.mixture.means) > updating.MOST_WRITTEN
        ):
            return
        if name in ("responsibility", "responsibilities"):
            tables = set(self._rounded_tables(places))
            yield from (table[0][0] if name == "responsibility" else table for table in tables)
            return
        if name == "new_rates":
            ways = self.rounded_ways("new_means", earlier, earlier["new_means"], places)
            yield from (tuple(1 / mean for mean in means) for means in ways if all(means))
            return
        table = earlier["responsibilities"]
        tables = {table, em.table_rounded(table, places)}
        if table == self.table:
            # No responsibilities were written down, so they may have come from rounded scores.
            # Coarser ones than were asked for would explain almost any near miss.
            ways = self._rounded_tables(CARRIED)
            tables |= {em.table_rounded(way, kept) for way in ways for kept in (places, places + 1)}
        yield from updating.rounded_ways(points, tables, name, earlier, places)

    @mistakes.weights_left_out("table")
    def weights_left_out(self) -> Table | None:
        weights = self.mixture.weights
        equal = (Q(1, len(weights)),) * len(weights)
        return None if weights == equal else self._table(weights=equal)

    @mistake("new_variances")
    def old_means(self) -> Numbers | None:
        return updating.variances_about(self, self.given.means)

    @mistakes.dropped_factor_two("table")
    def dropped_factor_two(self) -> Table | None:
        if self.given.rates:
            return None
        return self._table(variances=tuple(v / 2 for v in self.mixture.variances))

    @mistakes.deviation_left_out("table")
    def deviation_left_out(self) -> Table | None:
        mixture = self.mixture
        if mixture.shares_variance or self.given.rates:
            return None
        pairs = zip(mixture.weights, mixture.deviations, strict=True)
        return self._table(weights=tuple(weight * deviation for weight, deviation in pairs))

    @mistakes.variance_squared("table")
    def variance_squared(self) -> Table | None:
        if self.given.rates:
            return None
        return self._table(variances=tuple(v**2 for v in self.mixture.variances))

    @mistake("table")
    def rate_left_out(self) -> Table | None:
        if len(set(self.given.rates)) < 2:
            return None
        return self._table(weights=tuple(map(mul, self.mixture.weights, self.mixture.means)))

    @mistake("table")
    def rate_taken_for_mean(self) -> Table | None:
        return self._table(means=self.given.rates) if len(set(self.given.rates)) > 1 else None

    divided_by_count = updating.divided_by_count
    hard_means = updating.hard_means
    counts_for_weights = updating.counts_for_weights
    squares_divided_by_count = updating.squares_divided_by_count
