"""The M-step, as links and mistakes that a kind puts below its `responsibilities`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Annotated, Any, NamedTuple, TypeAlias

from byhand import kit
from byhand.kit import Q, mistake, part, step
from byhand.kit.matrices import neat
from byhand.maths import rough
from byhand.maths.exact import rounded

from .. import mistakes
from ..algorithms import em
from ..algorithms.em import Mixture, Numbers, Table
from .parameters import mean_names, variance_names, weight_names

# With more points times components, the working gives only each component's sums.
MOST_WRITTEN = 24
# The places of a result that rests on rounded responsibilities.
_PLACES = 12

UpTo: TypeAlias = Annotated[
    str,
    kit.Input(
        kit.one_of("weights", "means", "variances").read,
        "the last update that is asked for: weights, means or variances (the default)",
    ),
]


def _is_rough(name: str) -> Any:
    return lambda s: not (s.is_exact and neat(getattr(s, name)))


def _kept(chain: Any, values: Numbers, power: int = 1) -> Numbers:
    """The values are in that power of the points' unit. Points close together get more places."""
    if chain.is_exact:
        return values
    width = max(chain.given.points) - min(chain.given.points) or Q(1)
    places = _PLACES + power * (len(str(width.denominator // width.numerator)) - 1)
    return tuple([rounded(value, places) for value in values])


@part(
    "numbers",
    ask=False,
    items=lambda s: kit.subscripted("N", "N", len(s.counts)),
    rough=_is_rough("counts"),
)
def counts(s: Any) -> Numbers:
    return em.counts(s.responsibilities)


@part(
    "numbers",
    probability=True,
    items=lambda s: weight_names(len(s.counts)),
    rough=_is_rough("new_weights"),
)
def new_weights(s: Any) -> Numbers:
    return tuple([count / len(s.given.points) for count in s.counts])


@step
def divisors(s: Any) -> Numbers:
    """A slip in a count shows only in its weight, so it is carried on from there."""
    size = len(s.given.points)
    are_shares = 2 * sum(s.new_weights) < 1 + size
    return tuple([size * weight for weight in s.new_weights]) if are_shares else s.counts


@step
def weighted_points(s: Any) -> Table:
    return em.weighted_points(s.given.points, s.responsibilities)


def _if_among_the_points(s: Any, means: Numbers) -> Numbers | None:
    """A weighted mean lies inside the data, and a glance shows which component is the lower."""
    pairs = zip(combinations(means, 2), combinations(s.new_means, 2), strict=True)
    in_order = all((a < b, a > b) == (c < d, c > d) for (a, b), (c, d) in pairs)
    is_inside = min(s.given.points) <= min(means) and max(means) <= max(s.given.points)
    return means if in_order and is_inside else None


@part(
    "numbers",
    marks=2,
    items=lambda s: mean_names(len(s.counts)),
    rough=_is_rough("new_means"),
    as_option=_if_among_the_points,
)
def new_means(s: Any) -> Numbers | None:
    if s.given.up_to == "weights":
        return None
    return _kept(s, em.averaged(s.weighted_points, s.divisors))


def _squares(chain: Any, means: Numbers) -> Table:
    return em.weighted_squares(chain.given.points, chain.responsibilities, means)


@step
def weighted_squares(s: Any) -> Table:
    return _squares(s, s.new_means) if s.given.up_to == "variances" else ()


@part(
    "numbers",
    marks=2,
    items=lambda s: variance_names(len(s.counts)),
    between=(0, None),
    rough=_is_rough("new_variances"),
)
def new_variances(s: Any) -> Numbers | None:
    squares = s.weighted_squares
    return _kept(s, em.averaged(squares, s.divisors), 2) if squares else None


def fitted(chain: Any) -> Mixture | None:
    """The mixture after the update, unless that stops short or a component has collapsed."""
    if not (chain.new_means and chain.new_variances and all(chain.new_variances)):
        return None
    return Mixture(chain.new_means, chain.new_variances, chain.new_weights)


def variances_about(chain: Any, means: Numbers) -> Numbers | None:
    return chain.new_variances and em.averaged(_squares(chain, means), chain.counts)


def _over_all_points(terms: Table) -> Numbers:
    return tuple(added / len(terms) for added in em.counts(terms))


@mistake(
    "new_means",
    says="You divided by the number of points, not by the sum of the responsibilities.",
)
def divided_by_count(s: Any) -> Numbers | None:
    return s.new_means and _over_all_points(s.weighted_points)


@mistake(
    "new_means",
    says="You gave each point wholly to one component. Here every point counts towards every mean.",
)
def hard_means(s: Any) -> Numbers | None:
    table = em.hardened(s.responsibilities)
    return s.new_means and em.averaged(em.weighted_points(s.given.points, table), em.counts(table))


@mistake(
    "new_weights",
    says="You gave the sums of the responsibilities. A weight is such a sum over $n$.",
)
def counts_for_weights(s: Any) -> Numbers:
    return tuple(s.counts)


@mistake(
    "new_variances",
    says="You divided the weighted squares by the number of points, "
    "not by the sum of the responsibilities.",
)
def squares_divided_by_count(s: Any) -> Numbers | None:
    return s.new_variances and _over_all_points(s.weighted_squares)


@mistakes.standard_deviation("new_variances")
def standard_deviation(s: Any) -> Numbers | None:
    return s.new_variances and tuple(map(rough.sqrt, s.new_variances))


class Written(NamedTuple):
    """The M-step as a person writes it: with exact numbers, or all to a few places."""

    is_exact: bool
    table: Table
    counts: Numbers
    sums: Numbers
    means: Numbers
    squares: Table
    spreads: Numbers


def _to_places(points: Numbers, table: Table, places: int) -> Written:
    table = em.table_rounded(table, places)
    counts = em.counts(table)
    sums = em.counts(em.weighted_points(points, table))
    means = tuple(rounded(a / b, places - 1) for a, b in zip(sums, counts, strict=True))
    squares = em.table_rounded(em.weighted_squares(points, table, means), places)
    return Written(False, table, counts, sums, means, squares, em.counts(squares))


def _agrees(chain: Any, written: Written) -> bool:
    """Whether the written numbers lead to the key, as far as that is printed."""
    size, width = Q(len(written.table)), max(chain.given.points) - min(chain.given.points)
    results = (
        (chain.new_weights, written.counts, (size,) * len(written.counts), 3),
        (chain.new_means, written.sums, written.counts, 2),
        (chain.new_variances, written.spreads, written.counts, 2),
    )
    return all(
        rounded(right, places) == rounded(top / bottom, places)
        # Data on a small scale would be worked as rows of zeros.
        and (rounded(right, places) or not rounded(right, _PLACES) or width >= 1)
        for values, tops, bottoms, places in results
        for right, top, bottom in (zip(values, tops, bottoms, strict=True) if values else ())
    )


def written_to(chain: Any, places: int) -> Written | None:
    """Returns the M-step worked to so many places, or None if that does not give the key."""
    if not all(em.counts(em.table_rounded(chain.responsibilities, places))):
        return None
    written = _to_places(chain.given.points, chain.responsibilities, places)
    return written if _agrees(chain, written) else None


def written(chain: Any) -> Written | None:
    """Returns the M-step as the solution prints it, or None if there is too much to write out."""
    table, means, squares = chain.responsibilities, chain.new_means or (), chain.weighted_squares
    if len(table) * len(table[0]) > MOST_WRITTEN:
        return None
    if chain.is_exact and neat(table, means, squares):
        sums = em.counts(chain.weighted_points)
        return Written(True, table, chain.counts, sums, means, squares, em.counts(squares))
    return next(filter(None, (written_to(chain, places) for places in range(3, 7))), None)


def _either(values: Numbers, places: int) -> set[Numbers]:
    return {values, tuple(rounded(value, places) for value in values)}


def _sums(terms: Table, places: int) -> set[Numbers]:
    return {*_either(em.counts(terms), places), em.counts(em.table_rounded(terms, places))}


def _over(tops: Numbers, bottoms: Numbers) -> Numbers:
    return tuple([top / bottom for top, bottom in zip(tops, bottoms, strict=True)])


def rounded_ways(
    points: Numbers, tables: Iterable[Table], name: str, earlier: Mapping[str, Any], places: int
) -> Iterator[Numbers]:
    """An update from any of these responsibilities, with its products, sums or means rounded."""
    for table in tables:
        for sizes in filter(all, _either(em.counts(table), places)):
            if name in ("counts", "new_weights"):
                yield sizes if name == "counts" else tuple(size / len(points) for size in sizes)
                continue
            means = [
                _over(sums, sizes) for sums in _sums(em.weighted_points(points, table), places)
            ]
            if name == "new_means":
                yield from means
                continue
            stated = earlier["new_means"]
            for centres in {stated, *(m for each in means for m in _either(each, 2))}:
                squares = em.weighted_squares(points, table, centres)
                yield from (_over(sums, sizes) for sums in _sums(squares, places))
            # The mean of the squares, less the square of the mean. This magnifies any rounding
            # of the mean, so a coarse one counts only if it was written down.
            raw = _over(em.counts(em.weighted_points(tuple(x * x for x in points), table)), sizes)
            carried = {m for each in means for m in _either(each, 4)}
            for centres in carried | {stated} if len(_either(stated, 4)) == 1 else carried:
                yield tuple(square - mean**2 for square, mean in zip(raw, centres, strict=True))
