import math

import pytest
import sympy

from byhand.answers.values import encode
from byhand.maths.exact import Q, entropy, exp, log2, sigmoid
from byhand.reading.numbers import read_stored


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (entropy([3, 1]), 0.5 - 0.75 * math.log2(0.75)),
        (1 / log2(Q(3)) ** 2, math.log2(3) ** -2),
        (2 - 3 * sigmoid(Q(-5, 2)), 2 - 3 / (1 + math.exp(2.5))),
        (log2(sigmoid(1 - log2(Q(3)))), -math.log2(1 + math.exp(math.log2(3) - 1))),
        (1 / (1 + exp(Q(-2))), 1 / (1 + math.exp(-2))),
    ],
)
def test_sympy_reads_a_stored_number_and_we_get_it_back(value, expected):
    stored = encode(value)
    assert float(sympy.sympify(stored)) == pytest.approx(expected)
    assert read_stored(stored) == value
