"""The rule of follow-through: what is a slip, and what a friend's key earns."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish
from byhand.authoring.rng import Rng
from byhand.checks.credit import Marks
from byhand.marking.marker import mark
from byhand.record.problem import LEVELS, Tolerance
from helpers import solve

# p^7 (1-p)^3
COIN = solve("likelihood", family="bernoulli", sample="1,1,1,0,1,1,0,1,0,1")


def verdicts(problem, **answers):
    found = mark(problem, answers).values()
    return ["consistent" if said.consistent else said.verdict for said in found]


def draws(kind, level, count):
    entry = Bank().entry(kind)
    shapes = entry.load().shapes[level]
    for number in range(count):
        shape = shapes[number % len(shapes)]
        yield finish(entry, draw(entry, Rng("friends", level, number), shape), shape=shape)


def coin(ones, zeros, likelihood=None):
    return verdicts(
        COIN,
        likelihood=likelihood or f"p^{ones}(1-p)^{zeros}",
        log_likelihood=f"{ones}ln(p)+{zeros}ln(1-p)",
        derivative=f"{ones}/p-{zeros}/(1-p)",
    )


@pytest.mark.parametrize(("ones", "zeros"), [(1, 1), (4, 3), (8, 2), (5, 9)])
def test_the_likelihood_of_another_sample_earns_nothing(ones, zeros):
    assert coin(ones, zeros) == ["wrong", "consistent", "consistent"]


def test_the_likelihood_of_no_sample_earns_nothing():
    typed = {"likelihood": "p(1-p)", "log_likelihood": "ln(p)+ln(1-p)", "derivative": "1/p-1/(1-p)"}
    assert verdicts(COIN, **typed) == ["wrong", "consistent", "consistent"]


@pytest.mark.parametrize("spelling", [None, "(1-p)^3 p^8", "p^8-3p^9+3p^10-p^11"])
def test_a_miscount_is_a_slip_however_it_is_spelt(spelling):
    assert coin(8, 3, spelling) == ["wrong", "follows", "follows"]


def test_the_printed_diagonal_and_an_axis_earn_nothing():
    for problem in draws("principal-components", "easy", 20):
        [diagonal] = (m for m in problem.mistakes if m.name == "diagonal-for-eigenvalues")
        for axis in ("(1,0)", "(0,1)"):
            typed = {"variances": ", ".join(diagonal.values["variances"]), "component": axis}
            assert set(verdicts(problem, **typed)) <= {"wrong", "consistent"}


@pytest.mark.parametrize(
    ("b", "verdict"),
    [
        *[(b, "follows") for b in (47, 49, 38, 58, 84, 480, 4.8, 50, 46)],
        *[(b, "consistent") for b in (43, 68, 30, 96)],
    ],
)
def test_a_lone_number_must_be_a_small_slip(b, verdict):
    problem = solve("silhouette", mean_distances="3, 48")
    assert verdicts(problem, b=b, silhouette=f"({b}-3)/{b}") == ["wrong", verdict]


def test_a_long_number_may_have_any_one_digit_wrong():
    problem = solve("silhouette", mean_distances="30, 248")
    found = [verdicts(problem, b=b, silhouette=f"({b}-30)/{b}")[1] for b in (298, 748, 291)]
    assert found == ["follows", "follows", "consistent"]


def test_beside_two_right_numbers_one_entry_may_be_far_out():
    problem = solve("objective", points="4, 6, 11, 13, 31, 35", assignment="1,1,2,2,3,3")
    assert verdicts(problem, centres="5, 12, 27", objective="84") == ["wrong", "follows"]
    assert verdicts(problem, centres="5, 16, 27", objective="116") == ["wrong", "consistent"]


def test_a_number_that_stands_twice_is_one_slip():
    problem = solve("kernel-matrix", points="1, 2", kernel="linear")
    found = verdicts(problem, gram="1 3; 3 4", centred="-1/4 1/4; 1/4 -1/4")
    assert found == ["wrong", "follows"]


def test_a_line_is_judged_at_any_scale():
    # The lines are x = 2 and y = 3, which meet the third at (2, 3).
    problem = solve("boundary", centres="(0,0) (4,0) (0,6)")
    for line in ("x = 3", "8x = 24"):
        assert verdicts(problem, line=line, vertex="(3, 3)") == ["wrong", "follows"]
    assert verdicts(problem, line="x = 7", vertex="(7, 3)") == ["wrong", "consistent"]


def with_tolerance(problem, absolute):
    parts = (structs.replace(part, tolerance=Tolerance(absolute)) for part in problem.parts)
    return structs.replace(problem, parts=tuple(parts))


def test_nobody_rounds_the_reciprocal_of_a_logarithm():
    # The estimate is 5/ln(420) = 0.8278.
    problem = solve("mle", family="pareto", scale="18", sample="126, 54, 36, 90, 36")
    typed = ("0.81", "0.82", "0.83", "0.84", "0.85")
    for asked, right in ((problem, ["0.83"]), (with_tolerance(problem, "1/100"), ["0.82", "0.83"])):
        assert [x for x in typed if verdicts(asked, estimate=x) != ["wrong"]] == right


@pytest.mark.parametrize("kind", ["mixture-density", "kernel-distance", "em-round", "mle"])
def test_a_lone_answer_past_a_tolerance_earns_nothing(kind):
    for problem in draws(kind, "medium", 2):
        problem = with_tolerance(problem, "1/200")
        for part in (part for part in problem.parts if part.type == "number"):
            key = float(Fraction(part.rounded or part.typed))
            for step in range(-20, 21):
                typed = f"{key + step / 10**part.places:.{part.places}f}"
                assert verdicts(problem, **{part.name: typed}) != ["follows"]


def test_the_manuals_script_gets_the_manuals_verdicts():
    manual = (Path(__file__).parents[2] / "docs/marking.md").read_text("utf-8")
    rows = re.findall(r"^\| ([A-Za-z ]+) \| `(.+)` \| `(\w+)` \| \d of", manual, re.M)
    problem = solve("lloyd-round", points="(0,0) (2,0) (0,2) (10,10)", centres="(0,0) (10,10)")
    assert len(rows) == 4
    assert verdicts(problem, **{name: typed for name, typed, _ in rows}) == [r[2] for r in rows]


@pytest.mark.sweep
@pytest.mark.parametrize("kind", ["silhouette", "likelihood"])
def test_a_friends_key_earns_next_to_nothing_and_slips_keep_their_credit(kind):
    marks = Marks(Bank())
    for level in LEVELS:
        for number, problem in enumerate(draws(kind, level, 60)):
            marks.add(problem, Rng(level, number))
    assert marks.copies.followed < 0.05 and marks.most_for_no_work < 0.02
    assert marks.slips_kept > 0.95


@pytest.mark.sweep
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_small_point_written_twice_is_no_run_of_the_perceptron(level):
    marks = Marks(Bank())
    for number, problem in enumerate(draws("perceptron-run", level, 300)):
        marks.add(problem, Rng(number))
    assert marks.most_for_no_work < 0.03
