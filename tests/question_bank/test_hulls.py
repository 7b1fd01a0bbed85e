import random

import numpy as np
import pytest
from byhand.question_bank.clustering.algorithms import hulls
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from byhand.maths.points import point


def _points(rng, count, dimensions):
    return [[rng.randint(-2, 2) for _ in range(dimensions)] for _ in range(count)]


@pytest.mark.parametrize("dimensions", [1, 2, 3, 5])
def test_membership_agrees_with_a_linear_program_and_the_proof_holds(dimensions):
    rng, verdicts = random.Random(dimensions), set()
    for _ in range(80):
        members = _points(rng, rng.choice([1, 2, 3, 6, 20]), dimensions)
        target = [rng.randint(-1, 1) for _ in range(dimensions)]
        rows = [*np.transpose(members), np.ones(len(members))]
        inside = linprog(np.zeros(len(members)), A_eq=rows, b_eq=[*target, 1]).success
        found = hulls.locate([point(*member) for member in members], point(*target))
        verdicts.add(inside)
        assert (found.wall is None) == inside
        if inside:
            assert sum(found.weights.values()) == 1
            assert min(found.weights.values()) > 0
            for axis, value in enumerate(target):
                assert sum(w * members[i][axis] for i, w in found.weights.items()) == value
        else:
            scores = np.dot(members, found.wall.direction)
            assert not min(scores) <= np.dot(target, found.wall.direction) <= max(scores)
    assert verdicts == {True, False}


def test_sides_are_those_of_scipy():
    rng = random.Random(0)
    points = [(rng.randint(0, 999), rng.randint(0, 999)) for _ in range(15)]
    expected = {frozenset((points[a], points[b])) for a, b in ConvexHull(points).simplices}
    assert set(map(frozenset, hulls.sides([point(*p) for p in points]))) == expected
