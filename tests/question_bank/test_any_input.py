"""Whatever a user gives any input of any kind, the result is a problem or an InputError."""

import random

import pytest

from byhand.authoring.bank import Bank
from byhand.authoring.finishing import finish, solved
from byhand.errors import InputError
from helpers import KINDS, record_of

ATOMS = [
    *(None, True, 0, 1, 2, 3, -1, 0.5, 21, 10**17, 10**400, 1e-30, float("inf"), float("nan")),
    *("", " ", "0", "1", "2", "-3", "1/0", "1e-30", "1e999", "x1", "A", "yes", "rbf", "sqrt(2)"),
]
PIECES = [*"0123(){}[],,;/=.-e|$\\ \n\0²٣", "1, 2", "(1,1)", "sigma", "rbf ", "sqrt", "and"]


def arbitrary(rng, depth=0):
    match rng.randrange(6 if depth < 3 else 3):
        case 0 | 1:
            return rng.choice(ATOMS)
        case 2:
            return "".join(rng.choices(PIECES, k=rng.randrange(8)))
        case 3:
            keys = rng.sample(["name", "sigma", "degree", "x", ""], rng.randrange(3))
            return {key: arbitrary(rng, depth + 1) for key in keys}
    return [arbitrary(rng, depth + 1) for _ in range(rng.randrange(4))]


def damaged(rng, value):
    """A good value with one fault, which gets further than noise does."""
    if not (isinstance(value, list) and value):
        return arbitrary(rng)
    at = rng.randrange(len(value))
    put = rng.choice([[], [value[at]] * 2, [value[0]], [damaged(rng, value[at])]])
    return [*value[:at], *put, *value[at + 1 :]]


def trials(kind, rng, repeats):
    inputs = Bank().entry(kind).load().given_type.inputs()
    for level in ("easy", "medium", "hard"):
        good = record_of([kind], level, seed=rng.randrange(1000)).papers[0].questions[0].given
        for name in inputs:
            yield {other: value for other, value in good.items() if other != name}
            for _ in range(repeats):
                yield {**good, name: arbitrary(rng)}
                yield {**good, name: damaged(rng, good.get(name))}


@pytest.mark.parametrize("kind", KINDS)
def test_any_value_gives_a_problem_or_an_input_error(kind):
    entry, worked, unplaced = Bank().entry(kind), [], set()
    for given in trials(kind, random.Random(kind), 4):
        try:
            worked.append(finish(entry, solved(entry, given)))
        except InputError as error:
            if error.field not in entry.load().given_type.inputs():
                unplaced.add(str(error))
    # A form shows each error at its field.
    assert not unplaced
    assert all(problem.parts and problem.solution for problem in worked)
