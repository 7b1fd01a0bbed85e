import random
from fractions import Fraction
from itertools import product

import pytest
from byhand.question_bank.clustering.algorithms import optimum, shortlist

from byhand.errors import InputError
from byhand.maths.exact import Q
from byhand.maths.points import point, renumbered


def brute_force(points, k):
    """The objective of every split into exactly k clusters."""
    plain = [[Fraction(str(x)) for x in p] for p in points]
    found = {}
    for labels in {renumbered(each) for each in product(range(k), repeat=len(points))}:
        if max(labels) == k:
            found[labels] = 0
            for j in set(labels):
                own = [p for p, label in zip(plain, labels, strict=True) if label == j]
                for axis in zip(*own, strict=True):
                    found[labels] += sum((x - sum(axis) / len(axis)) ** 2 for x in axis)
    return found


@pytest.mark.parametrize("seed", range(60))
def test_every_optimum_is_found_and_shortlisted(seed):
    rng = random.Random(seed)
    count, dimensions, span = rng.randint(1, 6), rng.choice([1, 1, 2, 3]), rng.choice([1, 3, 20])
    points = [
        tuple(Q(rng.randint(-span, span), rng.choice([1, 1, 10])) for _ in range(dimensions))
        for _ in range(count)
    ]
    most = min(count, 4)
    for k, value in enumerate(optimum.least_objectives(points, most), 1):
        objectives = brute_force(points, k)
        least = min(objectives.values())
        assert Fraction(str(value)) == least
        best = sorted(split for split in objectives if objectives[split] == least)
        assert optimum.best_splits(points, k) == best
        listed = shortlist.shortlist(points, k, value).splits
        assert all(Fraction(str(s.objective)) == objectives[s.assignment] for s in listed)
        if listed and k <= len(set(points)):
            assert set(best) <= {split.assignment for split in listed}
        if k == len(set(points)) - 1:
            assert shortlist.cheapest_merge(points).objective == value


@pytest.mark.parametrize("seed", range(5))
def test_the_line_and_the_subset_search_agree(seed):
    values = random.Random(seed).choices(range(40), k=11)
    on_line, in_plane = [point(x) for x in values], [point(x, 7) for x in values]
    assert optimum.least_objectives(on_line, 11) == optimum.least_objectives(in_plane, 11)
    assert optimum.best_splits(on_line, 4) == optimum.best_splits(in_plane, 4)


def test_a_long_line():
    # A run of m consecutive whole numbers costs m(m^2 - 1)/12.
    values = optimum.least_objectives([point(x) for x in range(600)], 6)
    assert values == tuple(k * Q((600 // k) ** 3 - 600 // k, 12) for k in range(1, 7))


@pytest.mark.parametrize(
    ("points", "k", "message"),
    [
        ([point(1), point(2)], 3, "at most 2"),
        ([point(x, x % 3) for x in range(13)], 3, "at most 12"),
        ([point(x % 2) for x in range(13)], 3, "only 2 points differ"),
        ([point(x) for x in range(30)], 20, "tie for the best"),
    ],
)
def test_limits(points, k, message):
    with pytest.raises(InputError, match=message):
        optimum.best_splits(points, k)
