"""Text with a base, with two readings, or in the wrong box; and how it is said to be read."""

import math
import random
import re

import pytest
import sympy

from answers.test_typing import CASES, MUS, XS, problem_of
from byhand.answers import Asked
from byhand.errors import InputError
from byhand.marking.marker import mark
from byhand.maths.exact import Q, approximate, entropy, sigmoid, simplest, smallest
from byhand.reading.expressions import evaluate
from byhand.reading.numbers import read_stored
from byhand.reading.text import tidied
from byhand.writing.numbers import plain, tex, with_rounding

SYMBOLS = {name: sympy.Symbol(name) for name in ("p", "lambda")}

# Each text's value, with its base.
LOGARITHMS = {
    -3: r"\log_2\frac{1}{8}|\log_{2}\frac18|log₂(1/8)|log2(1/8)|log2\frac{1}{8}|\log_2 0.125"
    r"|\log_{1/2} 8|\log_{0.5}(8)|-log₂8|log_10 0.001|log₁₀ 0.001|log10(0.001)",
    8: r"\log_2 256|log_2 256|log2 256|log₂ 256|log₂256|\log_{2}{256}|\log_2256|LOG2(256)"
    r"|\log_2\left(256\right)|log_2 2^8|4 log_3(9)|4log3(9)|log_e(e^8)|logₑ e^8|log₂16 log₂4"
    r"|\operatorname{log}_2(256)|2\log_2^2(4)",
}
# The text, and the two ways to write it that the message gives.
UNCLEAR = [
    ("ln(1-p)^2", "ln((1-p)^2)", "(ln(1-p))^2"),
    ("log₂(3)²", "log_{2}((3)^(2))", "(log_{2}(3))^(2)"),
    ("exp(3)^2", "exp((3)^2)", "(exp(3))^2"),
    ("λ^5e^(-3λ)/2!0!3!", "lambda^5e^(-3lambda)/(2!0!3!)", "lambda^5e^(-3lambda)/2!*0!3!"),
    ("6/2! 3!", "6/(2! 3!)", "6/2!*3!"),
    ("1/2p", "1/(2p)", "1/2*p"),
    ("1/p(1-p)", "1/(p(1-p))", "1/p*(1-p)"),
    ("1/2(3+4)", "1/(2(3+4))", "1/2*(3+4)"),
    ("1/2√3", "1/(2 sqrt 3)", "1/2*sqrt 3"),
    ("1/2e", "1/(2e)", "1/2*e"),
    ("ln 2p", "ln(2p)", "ln(2)*p"),
    ("ln 2/3", "ln(2/3)", "ln(2)/3"),
    ("ln p/(1-p)", "ln(p/(1-p))", "ln(p)/(1-p)"),
    ("log_2 1/8", "log_2(1/8)", "log_2(1)/8"),
    ("exp 2p", "exp(2p)", "exp(2)*p"),
    ("√2π", "sqrt(2 pi)", "sqrt(2)*pi"),
    ("e^-1/2", "e^(-1/2)", "e^(-1)/2"),
    ("e^-3λ", "e^(-3lambda)", "e^(-3)*lambda"),
    ("e^3p", "e^(3p)", "e^(3)*p"),
    ("p^1/2", "p^(1/2)", "p^(1)/2"),
    ("e^2 1/2", "(2+1/2)", "2*(1/2)"),
    ("5 4/3", "(5+4/3)", "5*(4/3)"),
]


def asked_in(problem):
    return Asked(problem, problem.parts[0])


@pytest.mark.parametrize("value", LOGARITHMS)
def test_a_logarithm_keeps_its_base(value):
    for text in LOGARITHMS[value].split("|"):
        assert abs(approximate(evaluate(tidied(text))) - value) < Q(1, 10**50), text


@pytest.mark.parametrize(("text", "one", "other"), UNCLEAR)
def test_text_with_two_readings_is_refused_with_both(text, one, other):
    symbols = SYMBOLS if re.search(r"(?<!ex)p|λ", text) else {}
    with pytest.raises(InputError) as error:
        evaluate(tidied(text), variables=symbols)
    assert str(error.value).endswith(f"can be read in two ways. Write {one} or {other}.")
    assert evaluate(one, variables=symbols) != evaluate(other, variables=symbols)


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("5·83", "5.83 or 5\\*83"),
        ("5-5/6", "5 5/6 or 5 - 5/6"),
        ("1,234", "1234 or 1.234"),
        ("0.1(6)", "0.16666 or 0.1\\*6"),
    ],
)
def test_a_number_with_two_readings_is_unreadable_and_gives_both(text, both):
    verdict = mark(problem_of("number", "1"), {"it": text})["it"]
    assert verdict.verdict == "unreadable" and both in verdict.note


POINT = problem_of("point", ["24", "11"])
PAIR = problem_of("numbers", ["11/20", "83/100"], MUS)
MATRIX = problem_of("matrix", [["3", "-4"], ["24", "11"]])
DIRECTION = problem_of("direction", ["2*sqrt(13)/13", "3*sqrt(13)/13"], unit=True)
CENTRES = problem_of("points", [["1", "3/2"], ["3", "-4"]], MUS)


@pytest.mark.parametrize(
    ("problem", "boxes", "verdict"),
    [
        (POINT, "24|11", "right"),
        (POINT, "24,11|", "unreadable"),
        (POINT, "24, 11|", "right"),
        (POINT, "24 11|", "right"),
        (POINT, "(24,11)|", "right"),
        (POINT, "24,0|11", "right"),
        (PAIR, "0.55,0.83|", "right"),
        (PAIR, "0,55|0,83", "right"),
        (PAIR, "0,55; 0,83|", "right"),
        (PAIR, "0,55|", "unreadable"),
        (problem_of("numbers", ["1", "2", "3"], XS), "1,2,3||", "right"),
        (problem_of("numbers", ["1", "234", "567"], XS), "1,234,567||", "unreadable"),
        (MATRIX, "3,-4||24|11", "right"),
        (MATRIX, "3,−4||24, 11|", "right"),
        (MATRIX, "3 -4||[24 11]|", "right"),
        (MATRIX, "3,-4||24,11|", "unreadable"),
        (MATRIX, "3,-4;24,11|||", "right"),
        (MATRIX, "3 -4; 24 11|||", "right"),
        (DIRECTION, "1/√13 [2 3]|", "right"),
        (DIRECTION, "(2,3)/√13|", "right"),
        (DIRECTION, "0.55,0.83|", "right"),
        (CENTRES, "1/2 [2 3]||3,-4|", "right"),
        (CENTRES, "1|1 1/2|3 -4|", "right"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_several_numbers_in_one_box(problem, boxes, verdict):
    typed = asked_in(problem).typed_in(boxes.split("|"))
    assert mark(problem, {"it": typed})["it"].verdict == verdict


def test_a_comma_that_may_part_two_numbers_is_asked_about():
    note = mark(POINT, {"it": asked_in(POINT).typed_in(["24,11", ""])})["it"].note
    assert "24.11 in one box or 24 and 11 in a box each" in note


def test_one_box_of_several_is_an_unfinished_answer():
    for problem, boxes in ((POINT, "24|"), (POINT, "sqrt 576|"), (MATRIX, "3,-4|||")):
        asked = asked_in(problem)
        assert asked.is_unfinished(asked.typed_in(boxes.split("|")))
    assert not any(map(asked_in(POINT).is_unfinished, ("(24, 12)", "what?", "")))


@pytest.mark.parametrize(
    ("case", "text", "read"),
    [
        ("rough", "4,20", "$4.2$"),
        ("rough", "1.5√2", r"$\frac{3}{2}\sqrt{2}$"),
        ("rough", "F = 8/6", r"$\frac{4}{3}$"),
        ("entropy", r"\log_2\frac{3}{19}", r"$\log_2 \frac{3}{19}$"),
        ("infinity", "inf", r"$\infty$"),
        ("point", "(?; 0,67)", "$(?,0.67)$"),
        ("likelihood", "(1-p)^7 p^3", r"$p^{3} \left(1 - p\right)^{7}$"),
        ("line", "y = -x/2 + 2.5", "$x+2y=5$"),
        ("truths", "T ? T", "T, ?, T"),
        ("choices", "c, -, b", "core, ?, border"),
        ("selection", "c a", "A and C"),
        ("point", "(1, 2", ""),
        ("text", "It falls", ""),
    ],
)
def test_how_an_answer_was_read(case, text, read):
    assert asked_in(CASES[case][0]).as_read(text) == read


@pytest.mark.parametrize("case", CASES)
def test_what_is_shown_as_read_gets_the_verdict_of_what_was_typed(case):
    problem, right, wrong, _ = CASES[case]
    for text in filter(None, f"{right} ¦ {wrong}".split(" ¦ ") if case != "text" else ()):
        shown = asked_in(problem).as_read(text)
        verdicts = [mark(problem, {"it": each})["it"].verdict for each in (text, shown)]
        assert verdicts[0] == verdicts[1], (text, shown)


def test_entropy_and_the_sigmoid_are_written_as_people_write_them():
    assert tex(entropy([3, 16])) == (
        r"-\frac{3}{19}\log_2 \frac{3}{19}-\frac{16}{19}\log_2 \frac{16}{19}"
    )
    assert [entropy(counts) for counts in ([4, 0], [5, 5], [2, 1, 1])] == [0, 1, Q(3, 2)]
    assert with_rounding(sigmoid(Q(-3, 2)), 3) == r"\sigma(-1.5)\approx 0.182"
    assert (tex(1 - sigmoid(2)), plain(sigmoid(2)), sigmoid(0)) == (
        r"1-\sigma(2)",
        "sigmoid(2)",
        0.5,
    )


def test_entropies_and_sigmoids_agree_with_floats_and_are_read_back():
    rng = random.Random(1)
    for _ in range(15):
        counts, score = [rng.randint(1, 30) for _ in range(3)], Q(rng.randint(-40, 40), 7)
        bits = -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)
        for value, due in ((entropy(counts), bits), (sigmoid(score), 1 / (1 + math.exp(-score)))):
            assert float(approximate(value)) == pytest.approx(due, abs=1e-12)
            assert read_stored(str(value)) == value == evaluate(plain(value))
            assert evaluate(tidied(tex(value))) == value


def test_equal_entropies_tie_however_they_are_written():
    # Two independent variables: the entropy of the pair is the sum of theirs.
    pair, each = entropy([2, 3, 4, 6]), entropy([1, 2]) + entropy([2, 3])
    assert pair != each and simplest(pair - each) == 0
    assert smallest([pair, sympy.oo, each]) == [0, 2]
    assert smallest([sympy.oo, Q(-(10**99)), -sympy.oo, -sympy.oo]) == [2, 3]
    assert smallest([sigmoid(2), 1 - sigmoid(-2)]) == [0, 1]
