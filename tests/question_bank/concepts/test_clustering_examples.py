"""Every number in an example, worked out again by brute force with plain fractions."""

from fractions import Fraction
from itertools import combinations, pairwise, product
from math import dist, log
from statistics import median

import pytest
from byhand.question_bank.concepts.library import Library
from scipy.cluster.hierarchy import linkage
from scipy.stats import norm
from sklearn.cluster import DBSCAN
from sklearn.metrics import rand_score, silhouette_samples, silhouette_score
from sklearn.metrics.pairwise import rbf_kernel

from example_values import Values, assert_cited_and_checked, examples, flat, parse

EXAMPLES = examples("clustering")
ITEMS = Library().every("statements", "stems")


def one(points):
    (number,) = flat(points)
    return number


def squared(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def city(a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))


def gaps(point, others, distance=squared):
    return [distance(point, other) for other in others]


def mean(points):
    return tuple(sum(column) / len(points) for column in zip(*points, strict=True))


def middle(points):
    return tuple(median(column) for column in zip(*points, strict=True))


def cost(*clusters):
    return sum(sum(gaps(mean(cluster), cluster)) for cluster in clusters)


def nearest(point, centres):
    distances = gaps(point, centres)
    assert distances.count(min(distances)) == 1
    return centres[distances.index(min(distances))]


def rounds(points, centres):
    """The clusters, old centres and new centres of each round that changes the assignment."""
    found = []
    while True:
        clusters = [[p for p in points if nearest(p, centres) == c] for c in centres]
        if found and clusters == found[-1][0]:
            return found
        moved = [mean(own) if own else c for own, c in zip(clusters, centres, strict=True)]
        found.append((clusters, centres, moved))
        centres = moved


def ends(points, start):
    return rounds(points, start)[-1][0]


def final(points, start):
    return rounds(points, start)[-1][2]


def trace(points, start):
    return [
        sum(sum(gaps(c, own)) for own, c in zip(clusters, centres, strict=True))
        for clusters, *both in rounds(points, start)
        for centres in both
    ]


def best(points, k):
    splits = (
        [[p for p, z in zip(points, labels, strict=True) if z == j] for j in set(labels)]
        for labels in product(range(k), repeat=len(points))
    )
    return sorted(min(splits, key=lambda clusters: cost(*clusters)))


def optimum(points, k):
    return cost(*best(points, k))


def optima(points):
    return [optimum(points, k) for k in range(1, len(points) + 1)]


def weights(points, chosen):
    return [min(gaps(point, chosen)) for point in points]


def chances(points, chosen):
    return [weight / sum(weights(points, chosen)) for weight in weights(points, chosen)]


def sequence(points, seeds):
    return chances(points, seeds[:1])[points.index(seeds[1])] / len(points)


def farthest(points, first):
    return max(points, key=lambda point: squared(point, first))


def floats(points):
    return [[float(x) for x in point] for point in points]


def labelled(*clusters):
    points = [point for cluster in clusters for point in cluster]
    return floats(points), [j for j, cluster in enumerate(clusters) for _ in cluster]


def near(value, places=9):
    return Fraction(round(value * 10**places), 10**places).limit_denominator(10**4)


def share(e, variance=1, priors=(1, 1)):
    densities = [norm.pdf(float(one(e.point)), float(m), variance**0.5) for m in flat(e.means)]
    weighted = [float(prior) * d for prior, d in zip(priors, densities, strict=True)]
    return [entry / sum(weighted) for entry in weighted]


def linear_terms(point, cluster):
    x, values = one(point), flat(cluster)
    pairs = sum(a * b for a in values for b in values)
    return [x * x, 2 * sum(x * a for a in values) / len(values), pairs / len(values) ** 2]


def picked(e, penalty):
    return min((value + one(penalty) * k, k) for k, value in enumerate(flat(e.optima), 1))[1]


def movers(e):
    found = [set(clusters[0]) for clusters, *_ in rounds(e.points, e.start)]
    return [sorted(a ^ b) for a, b in pairwise(found)]


def two_ends(e):
    return list(zip(ends(e.points, e.start), (e.left, e.right), strict=True))


def two_centres(e):
    return [(final(e.left + e.right, e.centres), e.centres), (mean(e.centres), e.midway)]


def halves(e):
    upper = [(x, y + one(e.gap)) for x, y in e.points]
    columns = sorted(e.points + upper)
    return [(cost(e.points, upper), e.rows), (cost(columns[:4], columns[4:]), e.halves)]


def density(e):
    fit = DBSCAN(eps=float(one(e.radius)), min_samples=int(one(e.least))).fit(floats(e.points))
    core = [e.points[i] for i in fit.core_sample_indices_]
    noise = [p for p, label in zip(e.points, fit.labels_, strict=True) if label < 0]
    border = [p for p in e.points if p not in core + noise]
    return [(core, e.core), (border, e.border), (noise, e.noise), (max(fit.labels_), 0)]


def singletons(e):
    classes, own = flat(e.classes), range(len(e.classes))
    both = sum(classes[i] == classes[j] and own[i] == own[j] for i, j in combinations(own, 2))
    commonest = [[classes[i]].count(classes[i]) for i in own]
    rand = near(rand_score(list(map(int, classes)), own))
    return [(Fraction(sum(commonest), len(own)), e.purity), (rand, e.rand), (both, e.jaccard)]


# Each check lists pairs of what is worked out and what the example says.
# fmt: off
CHECKS = {
    "two-ends": lambda e: [
        (cost(*ends(e.points, e.poor_start)), e.poor), (optimum(e.points, 2), e.best),
        (cost(*ends(e.points, e.good_start)), e.best)],
    "one-move": lambda e: [
        (final(e.left + e.right, [mean(e.left), mean(e.right)]), [mean(e.left), mean(e.right)]),
        (cost(e.left, e.right), e.stable),
        (cost([p for p in e.left if p not in e.moved], e.right + e.moved), e.better)],
    "same-end": lambda e: [
        (final(e.points, e.first), e.centres), (final(e.points, e.second), e.centres)],
    "mean-off": lambda e: [(mean(e.cluster), e.mean), (e.mean[0] in e.cluster, False)],
    "midrange": lambda e: [
        (mean(e.cluster), e.mean), (mean([min(e.cluster), max(e.cluster)]), e.midway)],
    "unlabelled": two_ends,
    "squared-totals": lambda e: [
        (mean(e.cluster), e.mean), (middle(e.cluster), e.median), (cost(e.cluster), e.about_mean),
        (sum(gaps(e.median[0], e.cluster)), e.about_median)],
    "plain-totals": lambda e: [
        (mean(e.cluster), e.mean), (middle(e.cluster), e.median),
        (sum(gaps(e.mean[0], e.cluster, city)), e.about_mean),
        (sum(gaps(e.median[0], e.cluster, city)), e.about_median)],
    "falling": lambda e: [
        (trace(e.points, e.start), e.trace), (cost(*ends(e.points, e.start)), e.last)],
    "changing": lambda e: [(movers(e), [e.first, e.second, e.third])],
    "left-behind": lambda e: [
        (mean(e.cluster), e.mean), (e.start[0] in e.cluster, True),
        (city(e.start[0], e.mean[0]), e.gap)],
    "emptied": lambda e: [
        (rounds(e.points, e.start)[0][2], e.centres),
        ([c for c in e.centres if all(nearest(p, e.centres) != c for p in e.points)], e.deserted)],
    "uneven": lambda e: list(zip(best(e.points, 2), (e.left, e.right), strict=True)),
    "unweighted": lambda e: [*two_centres(e), (mean(e.left + e.right), e.mean)],
    "lopsided": two_centres,
    "two-optima": lambda e: [
        (value, e.best) for value in (optimum(e.points, 2), cost(e.first), cost(e.second))],
    "joining": lambda e: [
        (mean(e.cluster), e.mean), (mean(e.cluster + e.point), e.new_mean),
        (mean(e.mean + e.point), e.midway)],
    "copied": lambda e: [(optimum(e.points, 2), e.best), (optimum(e.points * 2, 2), e.twice)],
    "doubled": lambda e: [
        ([2 * x for x in flat(e.points)], e.scaled), (optimum(e.points, 2), e.best),
        (optimum(e.scaled, 2), e.scaled_best)],
    "shifted": lambda e: [(optimum(e.points, 2), e.best), (optimum(e.moved, 2), e.best)],
    "counted": lambda e: [
        (len(list(product(range(int(one(e.k))), repeat=int(one(e.n))))), e.assignments),
        (one(e.n) ** one(e.k), e.swapped)],
    "measured": lambda e: [
        (one(e.n) * one(e.k), e.distances),
        (len(list(combinations(range(int(one(e.n))), 2))), e.pairs)],
    "nearest": lambda e: [
        (gaps(e.point[0], e.centres), e.squared), (gaps(e.point[0], e.centres, dist), e.plain)],
    "wholly": lambda e: [(nearest(e.point[0], e.centres), e.nearest)],
    "reordered": lambda e: [
        (sorted(e.shuffled), e.points), (final(e.points, e.start), e.centres),
        (final(e.shuffled, e.start), e.centres)],
    "more-is-worse": lambda e: [
        (cost(*ends(e.points, e.three)), e.low), (cost(*ends(e.points, e.four)), e.high)],
    "repeated": lambda e: [(optimum(e.points, k), e.best) for k in (2, 3)],
    "by-k": lambda e: [(optima(e.points), e.optima)],
    "no-bend": lambda e: [(optima(e.points), e.optima)],
    "not-nested": lambda e: [
        ([best(e.points, 2)[0][-1], best(e.points, 2)[1][0]], e.pair),
        (best(e.points, 3)[1], e.pair)],
    "penalised": lambda e: [(picked(e, e.small), e.many), (picked(e, e.large), e.few)],
    "misplaced": lambda e: [
        (sum(gaps(e.point[0], e.own, city)), e.a), (city(e.point[0], e.other[0]), e.b),
        (near(silhouette_samples(*labelled(e.own, e.other))[1]), e.silhouette)],
    "silhouette-falls": lambda e: [
        (near(silhouette_score(*labelled(*best(e.points, k))), 2), value)
        for k, value in ((2, e.two), (3, e.three))],
    "all-alone": singletons,
    "renumbered": lambda e: [
        (rand_score(list(map(int, flat(e.classes))), list(map(int, flat(e.clusters)))), e.rand)],
    "second-seed": lambda e: [(chances(e.points, e.first), e.chances)],
    "third-seed": lambda e: [(weights(e.points, e.chosen), e.weights)],
    "seed-order": lambda e: [
        (sequence(e.points, e.forwards), e.one), (sequence(e.points, e.backwards), e.other)],
    "unlucky-seeds": lambda e: [
        (sequence(e.points, e.seeds) > 0, True), (cost(*ends(e.points, e.seeds)), e.stuck),
        (optimum(e.points, 2), e.best), (int(8 * (log(2) + 2)) + 1, e.factor)],
    "same-blob": lambda e: [
        (mean([(Fraction(city(a, b) == 1),) for a, b in combinations(e.points, 2)]), e.chance)],
    "stray-seed": lambda e: [(farthest(e.points, e.first[0]), e.second)],
    "first-seed": lambda e: [(farthest(e.points, a), b) for a, b in (e.one, e.other)],
    "stretched": lambda e: [
        (gaps(e.point[0], e.centres), e.before),
        (gaps(e.point[0], [(x * one(e.factor), y) for x, y in e.centres]), e.after)],
    "turned": lambda e: [
        (gaps(e.centre[0], e.point + e.image), e.squared * 2),
        (gaps(e.centre[0], e.point + e.image, city), e.city + e.image_city)],
    "bisector": lambda e: [tuple(gaps(point, e.centres)) for point in e.boundary],
    "parallel": lambda e: [
        tuple(gaps((one(x), y), pair))
        for x, pair in ((e.first, e.centres[:2]), (e.second, e.centres[1:])) for y in (0, 9)],
    "boxed": lambda e: [
        ([nearest(p, e.own + e.other) for p in e.members + e.point], e.own * 2 + e.other)],
    "parted": two_ends,
    "rings": lambda e: [(mean(e.inner), e.mean), (mean(e.outer), e.mean)],
    "long-rows": halves,
    "linear-kernel": lambda e: [
        (terms := linear_terms(e.point, e.cluster), e.terms), (mean(e.cluster), e.mean),
        (terms[0] - terms[1] + terms[2], e.squared), (gaps(e.point[0], e.mean), e.squared)],
    "third-term": lambda e: [
        ([a - b for a, b, _ in (linear_terms(e.point, c) for c in (e.near, e.far))], e.short),
        (gaps(e.point[0], e.near + e.far), e.full)],
    "negative-kernel": lambda e: [(one(e.x) * one(e.y), e.value), (gaps(e.x[0], e.y), e.squared)],
    "lifted-mean": lambda e: [
        (mean(e.cluster), e.mean), (mean([(x * x,) for x in flat(e.cluster)]), e.lifted),
        (one(e.mean) ** 2, e.image)],
    "kernels-differ": lambda e: [
        (cost(*([(x * x,) for x in flat(ring)] for ring in (e.inner, e.outer))), 0),
        (optimum(e.points, 2) < cost(e.inner, e.outer), True)],
    "gram": lambda e: [(rbf_kernel(floats(e.points)).shape, e.size * 2)],
    "rbf-self": lambda e: [(near(rbf_kernel([[3.0]])[0, 0]), e.value)],
    "two-routes": lambda e: [
        (dist(e.start[0], e.end[0]), e.straight), (city(e.start[0], e.end[0]), e.city)],
    "outlier": lambda e: [
        (mean(e.before), e.mean), (mean(e.after), e.new_mean),
        ([middle(e.before), middle(e.after)], e.median * 2)],
    "many-medians": lambda e: [(sum(gaps(c, e.cluster, city)), e.total) for c in e.centres],
    "median-off": lambda e: [(middle(e.cluster), e.median), (e.median[0] in e.cluster, False)],
    "medoid": lambda e: [
        (min(e.cluster, key=lambda p: sum(gaps(p, e.cluster, dist))), e.medoid),
        (mean(e.cluster), e.mean), (nearest(e.mean[0], e.cluster), e.closest)],
    "metrics-differ": lambda e: [
        (gaps(e.point[0], e.centres), e.squared), (gaps(e.point[0], e.centres, city), e.city)],
    "hamming": lambda e: [
        (sum(a == b for a, b in zip(e.x[0], e.y[0], strict=True)), e.agree),
        ([len(e.x[0]) - one(e.agree), *gaps(e.x[0], e.y), *gaps(e.x[0], e.y, city)], e.differ * 3)],
    "coded": lambda e: [(gaps(e.codes[0], e.codes[1:]), e.near + e.far)],
    "shared": lambda e: [([near(value) for value in share(e)], e.share * 2)],
    "heavier": lambda e: [([near(value) for value in share(e, 1, flat(e.weights))], e.weights)],
    "shared-wide": lambda e: [
        (near(share(e, one(e.narrow))[0], 2), e.narrow_share),
        (near(share(e, one(e.wide))[0], 3), e.wide_share)],
    "soft-mean": lambda e: [
        (sum(one(x) * one(r) for x, r in zip(e.points, e.shares, strict=True)), e.weighted),
        (sum(flat(e.shares)), 1), (mean(e.points), e.plain)],
    "linkages": lambda e: [
        (pick(city(a, b) for a in e.left for b in e.right), value)
        for pick, value in ((min, e.single), (max, e.complete))],
    "merges": lambda e: [(list(linkage(floats(e.points), "single")[:, 2]), e.heights)],
    "dense": density,
    "two-stay": lambda e: [(final(e.points, e.start), e.centres)],
    "far-joins": lambda e: [(nearest(e.point[0], e.centres), e.nearest)],
    "first-chance": lambda e: [(Fraction(1, len(e.points)), e.chance), (mean(e.points), e.mean)],
}
# fmt: on


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_printed_numbers_are_the_checked_ones(name):
    values = Values(EXAMPLES[name])
    for worked_out, said in CHECKS[name](values):
        assert flat(worked_out) == flat(said)
    values.assert_all_checked()


def test_every_false_statement_has_an_example_and_every_example_a_use():
    assert_cited_and_checked("clustering", CHECKS)


@pytest.mark.parametrize(
    ("stem", "example", "value"),
    [("objective-sequence", "falling", "trace"), ("optima-possible", "by-k", "optima")],
)
def test_a_possible_sequence_really_occurs(stem, example, value):
    assert parse(ITEMS[stem].right.strip("$")) == parse(EXAMPLES[example][value])


def test_a_point_can_leave_a_cluster_and_come_back():
    """Two of the flaws in why-it-stops deny it."""
    points, start = parse("1,13,19,25,27,28,31"), parse("25,27,28")
    homes = [
        [next(j for j, own in enumerate(clusters) if p in own) for clusters, *_ in found]
        for found in [rounds(points, start)]
        for p in points
    ]
    assert any(a == c != b for home in homes for a, b, c in combinations(home, 3))


def test_listed_values_are_printed_one_by_one():
    assert "$0$, $1/10$, $9/10$" in ITEMS["plus-squared"].illustration
    assert "$(1,3)$ and $(4,5)$" in ITEMS["squares-keep-nearest"].illustration
    assert r"$\lbrace 0,1,2\rbrace$" in ITEMS["equal-sizes"].illustration
