import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from byhand.answers import Asked, type_of
from byhand.errors import InputError
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from byhand.marking.verdicts import Verdict
from byhand.record.problem import LETTERS, LEVELS
from helpers import KINDS, drawn, solve

# Assignment 1, 1, 1, 2; objective 8, then 16/3 about (2/3, 2/3) and (10, 10).
PLANE = solve("lloyd-round", points="(0,0) (2,0) (0,2) (10,10)", centres="(0,0) (10,10)")
# Centres 1/3 and 10; objective 2/3.
LINE = solve("lloyd-round", points="0, 0, 1, 10", centres="1, 9")
# Probabilities 1/46, 9/46 and 18/23.
SEEDING = solve("kmeanspp-next", points="1, 3, 6", centres="0", target=1)
RBF = solve("kernel-distance", cluster="0", point="1", kernel="rbf sigma=1")


def verdicts(problem, **answers):
    return [found.verdict for found in mark(problem, answers).values()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, "right") for text in ("2/3", "4/6", "0.67", "0.667", ".67", "0,67", "0.662")],
        *[(text, "right") for text in ("F = 2/3", "2/3 ≈ 0.67", "~0.67", "SSE: 1/9+1/9+4/9.")],
        *[(text, "right") for text in ("2/3 (0.67)", "0.67 (2/3)", "2/3 (≈0.67)", "2/3 or 0.67")],
        *[(text, "right") for text in ("0.666...", "0.67 (2 d.p.)", "it is about 0.67", "'2/3")],
        *[(text, "right") for text in ("F => 2/3", "2 x 1/3", "2 (1/3)", "0.5 (4/3)", "0.67,")],
        *[
            (text, "unreadable")
            for text in ("0.(6)", "0·67", "5-5/6", "2/3 or 0.5", "it is not 2/3")
        ],
        *[(text, "wrong") for text in ("0.66", "0.7", "67/100", "0.672", "-2/3", "1e300")],
        *[(text, "unreadable") for text in ("", "1/0", "nan", "9^9^9", "67%", "2/3 = 5", "1 2")],
        *[(text, "unreadable") for text in ("(1,2)", "1,234", "F =", "1" * 5000)],
    ],
    ids=lambda text: text[:20],
)
def test_a_number(text, expected):
    assert verdicts(LINE, objective=text) == [expected]


@pytest.mark.parametrize("text", ["0.66", "0.7"])
def test_a_wrong_rounding_is_told_so(text):
    assert "rounding" in mark(LINE, {"objective": text})["objective"].note


def test_both_ends_of_the_interval_are_right():
    problem = solve("kernel-distance", cluster="(0,0)", point="(1.95,0.65)")
    assert problem.answers["squared_distance"] == "169/40"
    found = [verdicts(problem, squared_distance=x) for x in ("4.2199", "4.22", "4.23", "4.2301")]
    assert found == [["wrong"], ["right"], ["right"], ["wrong"]]


def test_probabilities_and_counts():
    texts = ("1/46", "2.2%", "0.022", "1/45", "0.02", "0.020")
    assert [verdicts(SEEDING, probability=x)[0] for x in texts] == ["right"] * 3 + ["wrong"] * 3
    run = solve("lloyd-run", points="1, 2, 3, 10, 11, 12", centres="1, 2")
    texts = ("2", "two", "after 2 iterations", "2.001", "3")
    assert [verdicts(run, rounds=x)[0] for x in texts] == ["right"] * 3 + ["wrong"] * 2
    assert mark(run, {"rounds": "3"})["rounds"].mistake == "counted-last-pass"
    assert mark(run, {"trace": "246, 89.2"})["trace"].mistake == "stopped-early"


def test_irrational_answers():
    for text in ("2-2e^(-1/2)", "2(1 - 1/sqrt(e))", "0.79", "2 - 2*0.6065"):
        assert verdicts(RBF, squared_distance=text) == ["right"]
    assert verdicts(RBF, squared_distance="2-2e^(-1)") == ["wrong"]
    # 2 - 2 x 0.61; but that is also 0.7869 cut short, so it needs the student's own 0.61.
    assert verdicts(RBF, kernel_values="0.61", squared_distance="0.78") == ["right", "follows"]
    assert verdicts(RBF, squared_distance="0.78") == ["wrong"]


@pytest.mark.parametrize(
    ("name", "text", "mistake"),
    [
        ("objective", "8", "before-update"),
        ("objective", "3.92", "unsquared"),
        ("objective", "(sqrt(8) + 2sqrt(20))/3", "unsquared"),
        ("objective", "4/3", "mean-for-sum"),
        ("centres", "(2,2) (10,10)", "sum-for-mean"),
        ("objective", "77", None),
    ],
)
def test_the_first_declared_mistake_is_named(name, text, mistake):
    found = mark(PLANE, {name: text})[name]
    assert (found.verdict, found.mistake) == ("wrong", mistake)
    assert found.note.startswith("You") == bool(mistake)


def test_follow_through():
    assert verdicts(PLANE, centres="(1,1) (10,10)", objective="6") == ["wrong", "follows"]
    assert verdicts(PLANE, centres="(1,1) (10,10)", objective="16/3") == ["wrong", "right"]
    assert verdicts(PLANE, centres="(1,1) (10,10)", objective="7") == ["wrong", "wrong"]
    assert verdicts(PLANE, centres="(1,1)", objective="6") == ["unreadable", "wrong"]
    found = verdicts(PLANE, assignment="1,1,2,2", centres="(1,0) (5,6)", objective="84")
    assert found == ["wrong", "follows", "follows"]
    # Their centre is 1/3, written to two places.
    line = solve("lloyd-round", points="0, 0, 1, 1, 10", centres="1, 9")
    found = verdicts(line, assignment="1,1,1,2,2", centres="0.33, 5.5", objective="247/6")
    assert found == ["wrong", "follows", "follows"]
    assert verdicts(SEEDING, total="0", probability="1/2") == ["wrong", "wrong"]


def test_working_that_was_rounded_along_the_way_follows():
    # The squared distances 16/9, 1/9 and 25/9 in each of two clusters: 9.33, but 2 x 4.67.
    problem = solve("lloyd-round", points="0, 1, 3, 20, 21, 23", centres="0, 20")
    for earlier in ({}, {"centres": "1.33, 21.33"}):
        found = mark(problem, earlier | {"objective": "9.34"})["objective"]
        assert (found.verdict, "Round only at the end" in found.note) == ("follows", True)
    assert verdicts(problem, objective="9.38") == ["wrong"]
    assert verdicts(PLANE, centres="(0.7,0.7) (10,10)", objective="5.34") == ["wrong", "follows"]
    assert verdicts(LINE, centres="0.33, 10", objective="0.6667") == ["right", "right"]


def test_a_mistake_on_top_of_an_own_wrong_value_is_named():
    # About (0,0) and (4,4) the squared distances are 0, 20, 20 and 72.
    earlier = {"assignment": "1,2,2,2", "centres": "(0,0) (4,4)"}
    for text, mistake in {"28": "mean-for-sum", "17.43": "unsquared", "29": None}.items():
        found = mark(PLANE, earlier | {"objective": text})["objective"]
        assert (found.verdict, found.mistake) == ("wrong", mistake)
    found = mark(PLANE, {"assignment": "1,1,2,2", "centres": "(2,0) (10,12)", "objective": "208"})
    assert (found["centres"].mistake, found["objective"].verdict) == ("sum-for-mean", "follows")


def test_a_mistake_is_named_though_its_roots_were_rounded():
    # 0.9 + 1.5 + 1.5 is too rough, but 3.93 is as near to 3.924 as such sums come.
    found = [mark(PLANE, {"objective": text})["objective"].mistake for text in ("3.93", "3.9")]
    assert found == ["unsquared", None]


def test_a_mistake_outranks_rounding_that_nothing_shows():
    # 9.34 is both the objective about these centres, and 28/3 with its terms rounded.
    problem = solve("lloyd-round", points="0, 1, 3, 20, 21, 23", centres="1.3, 21.3")
    assert problem.answers["objective_before"] == "467/50"
    assert mark(problem, {"objective": "9.34"})["objective"].mistake == "before-update"
    assert verdicts(problem, centres="1.33, 21.33", objective="9.34") == ["right", "follows"]


def test_a_trace_of_any_length_is_marked_and_its_length_is_never_told():
    run = solve("lloyd-run", points="1, 2, 3, 10, 11, 12", centres="1, 2")
    notes = {
        "246 -> 89.2 -> 41.68 -> 4": ("right", ""),
        "246, 89.2, 41.68": ("wrong", "These are right so far, but the list goes on."),
        "246 89.2 41.68 4 4": ("wrong", "The list starts rightly, but goes on too long."),
        "246, 80": ("wrong", ""),
        "246, ?": ("wrong", "1 entry has no answer."),
        "246, !": ("unreadable", "'!' is not a number. Write it as 3, -0.5 or 2/3."),
    }
    for text, (verdict, note) in notes.items():
        assert mark(run, {"trace": text})["trace"] == Verdict(verdict, note=note)
    assert "1 to 4" not in Asked(run, next(p for p in run.chain if p.name == "trace")).guidance


def test_a_line_in_rounded_decimals_is_told_so():
    problem = solve("boundary", centres="(0,0) (2,6)")
    assert "exact" in mark(problem, {"line": "y = -0.33x + 3.33"})["line"].note
    assert mark(problem, {"line": "y = -0.5x + 3"})["line"] == Verdict("wrong")


def test_only_a_chain_that_gives_the_key_is_followed():
    answers = {"centres": "(2,2) (10,10)", "objective": "16"}
    assert verdicts(PLANE, **answers) == ["wrong", "follows"]
    changed = structs.replace(PLANE, answers=PLANE.answers | {"objective_before": "9"})
    for problem in (changed, structs.replace(PLANE, kind="not-in-the-bank")):
        assert mark(problem, answers)["objective"].mistake == "sum-for-mean"


def test_names_of_parts():
    assert list(mark(PLANE, {"centers": "1", "objective-before": "8"})) == [
        "objective_before",
        "centres",
    ]
    with pytest.raises(InputError, match="Did you mean 'objective'"):
        mark(PLANE, {"objectve": "8"})


def test_multiple_choice_by_letter_or_value():
    problem = drawn("lloyd-round", choices=True)
    (part,) = problem.parts
    for letter, option in zip(LETTERS, problem.options, strict=False):
        for text in (letter, f"({letter.lower()})", f"{letter}) {option.shown}", option.shown):
            found = mark(problem, {part.name: text})[part.name]
            assert (found.verdict == "right", found.mistake) == (option.right, option.mistake)
    assert verdicts(problem, objective="E") == verdicts(problem, objective="A, B") == ["unreadable"]


def test_marks_earned():
    part = PLANE.parts[-1]
    names = ("right", "follows", "wrong", "unreadable")
    assert [earned(PLANE, part, "1", Verdict(name), True) for name in names] == [2, 2, 0, 0]
    assert earned(PLANE, part, "1", Verdict("follows"), False) == 0


def test_each_statement_earns_its_share():
    problem = drawn("true-false")
    [part] = problem.parts
    key = problem.answers[part.name]
    text = " ".join("TF"[truth == (index == 0)] for index, truth in enumerate(key))
    assert verdicts(problem, **{part.name: text}) == ["wrong"]
    assert earned(problem, part, text, Verdict("wrong"), True) == part.marks * (len(key) - 1) / len(
        key
    )


def test_a_note_shows_typed_text_as_text():
    note = mark(PLANE, {"objective": "<b>*x*"})["objective"].note
    assert r"\<b\>\*x\*" in note


@pytest.mark.parametrize("kind", KINDS)
def test_keys_are_right_and_mistakes_are_not_unreadable(kind):
    for problem in (*(drawn(kind, level) for level in LEVELS), drawn(kind, choices=True)):
        for part in problem.chain:
            formulas = re.findall(r"\$([^$]+)\$", part.shown)
            alone = formulas if len(formulas) == 1 and part.places is not None else []
            for text in filter(None, (part.typed, f"'{part.typed}", part.rounded, *alone)):
                assert mark(problem, {part.name: text})[part.name] == Verdict("right"), text
            assert "\n" not in Asked(problem, part).guidance
            for mistake in problem.mistakes:
                if part.name in mistake.values and part.type != "text":
                    value = type_of(part).decode(mistake.values[part.name])
                    text = type_of(part).typed(value, rounded=True)
                    found = mark(problem, {part.name: text})[part.name]
                    assert found.verdict in ("right", "follows") or found.mistake, (text, found)


PIECES = [*"0123.,;:=-/(){}[]| \n%≈", "x1", "x2", "C1", "mu2", "and", "T", "e^", "sqrt", "10"]
texts = st.text(max_size=8) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@settings(max_examples=200)
@given(st.sampled_from([PLANE, LINE, SEEDING, RBF]), st.lists(texts, min_size=6, max_size=6))
def test_any_text_gets_a_verdict(problem, answers):
    typed_answers = dict(zip(problem.answers, answers, strict=False))
    for found in mark(problem, typed_answers).values():
        assert found.note or found.verdict in ("right", "wrong")


def test_no_text_is_a_verdict_on_an_answer_in_words():
    problem = drawn("recall")
    name = problem.parts[0].name
    for text in ("right", "Right.", "wrong", "3", "True", "False", 1):
        assert verdicts(problem, **{name: text}) == ["unreadable"]
    assert [verdicts(problem, **{name: said}) for said in (True, False)] == [["right"], ["wrong"]]
