from base64 import b64decode
from fractions import Fraction
from itertools import permutations, product

import pytest
from msgspec import structs

from byhand.answers import Asked
from byhand.escaping import markdown_text
from byhand.formats.moodle import writer as moodle
from byhand.formats.moodle.cloze import weights
from byhand.formats.pages.layout import Layout
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from byhand.record.problem import Label, Mistake, Tolerance
from formats.exports import moodle_reader
from formats.exports.sitting import (
    AWKWARD,
    EVERY_WAY,
    KEYS,
    Shown,
    attempts,
    decimals_round,
    every_kind,
    is_right,
    keyed,
    record_with,
)
from helpers import drawn, record_of, solve


@pytest.fixture
def exported(tmp_path):
    def export(record):
        moodle.write(record, tmp_path, Layout())
        return moodle_reader.read(tmp_path / "moodle.xml")

    return export


def gaps_by_part(question, problem):
    gaps = list(question.gaps)
    for part in problem.parts:
        size = len(attempts(problem, part)[0][0])
        yield part, [gaps.pop(0) for _ in range(size)]
        while gaps and part.open_ended and not gaps[0].weight:
            gaps.pop(0)
    assert not gaps


def accepted(gaps, entered):
    return all(gap.grade(entry) == 1 for gap, entry in zip(gaps, entered, strict=True))


def with_second_part(problem):
    """So that it becomes a cloze question."""
    second = structs.replace(problem.parts[0], name="other", type="count", places=None, also=())
    answers = problem.answers | {"other": 3}
    return structs.replace(problem, parts=(*problem.parts, second), answers=answers)


@pytest.mark.parametrize(("level", "choices"), EVERY_WAY)
def test_every_kind_is_marked_as_our_marker_marks_it(exported, level, choices):
    record = every_kind(level, choices)
    for question, problem in zip(exported(record), record.papers[0].questions, strict=True):
        for field in question.node.iterfind("*[@format='html']"):
            files = {f"@@PLUGINFILE@@/{x.get('name')}": x.text for x in field.iterfind("file")}
            assert set(Shown(field.findtext("text")).pictures) == files.keys()
            assert all(b64decode(file).startswith(b"<svg") for file in files.values())
        assert len(Shown(question.text).pictures) == problem.question.count("(figure:")
        assert "Answer" in question.solution
        assert "$" not in question.text + question.solution
        assert (question.type == "essay") == any(p.type == "text" or p.span for p in problem.parts)
        if question.type == "essay":
            continue
        total = sum(gap.weight for gap in question.gaps)
        for part, gaps in gaps_by_part(question, problem):
            assert sum(gap.weight for gap in gaps) * problem.marks == part.marks * total
            for entered, right in attempts(problem, part):
                assert accepted(gaps, entered) == right, (problem.kind, part.name, entered)


@pytest.mark.parametrize(("key", "places"), [*KEYS, ("1/30000", 5), ("-2*exp(-16)", 7)])
def test_the_accepted_decimals_are_those_that_our_marker_calls_right(exported, key, places):
    problem = keyed(key, places)
    (question,) = exported(record_with(problem))
    tried = decimals_round(key, places) + decimals_round(key, places, step=places + 1)
    right = [text for text in tried if is_right(problem, problem.parts[0], text)]
    assert 0 < len(right) < len(tried)
    assert [text for text in tried if question.gaps[0].grade(text)] == right


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("3", "3|3.0|3.|3,00|2.999|3.000000", "3/2|3 1/2|3.0/2|3e1|3.000e1|30|3,000|3.000 or 4"),
        ("3/2", "3/2|3 / 2|1 1/2|6/4|36/24|1.5|1,5|1.50", "3|1|3/4|1.5/2|1.500/2|-3/2|15"),
        ("-2/3", "-2/3|-0.67|-.67|-.6667|-0,667|-0.666666667", "2/3|-2|-2/5|-0.66|0.67|-0.7"),
        ("4", "+4|+4.0|+4.000|+3.996|+4,00", "-4|−4|++4|+4/2|+40"),
        ("-4", "−4|–4|- 4|−4.00|−4.001|−3.9951|–4,0", "+4|4|−−4|−40|−4/2|−4.01"),
        ("-16/3", "−16/3|−5 1/3|−32/6|−5.33|−5.3333|-5,3333", "+16/3|−16|−5,333|−5.34"),
        ("0", "0|+0|-0|0.000|−0.001|0,0", "1|+1|0.01|0/0"),
        ("oo", "inf|Infinity|∞|+∞|\\infty", "-inf|−∞|0|999999|info"),
        ("3703/3", "3703/3|1234.33|1,234.33|1234,33", "3703|1234|1.23"),
    ],
)
def test_a_right_fraction_earns_the_marks_and_a_wrong_one_does_not(exported, key, right, wrong):
    (question,) = exported(record_with(keyed(key, 2)))
    texts = [*right.split("|"), *wrong.split("|")]
    assert [text for text in texts if question.gaps[0].grade(text)] == right.split("|")
    assert "fraction in lowest terms" in question.text


@pytest.mark.parametrize(
    ("key", "tolerance"),
    [
        ("16/3", Tolerance(relative="1/50")),
        ("-1/30", Tolerance("1/10")),
        ("1000", Tolerance("1/1000", "1/100")),
        ("1000", Tolerance(relative="1/10")),
        ("100000/3", Tolerance(relative="1/50")),
    ],
)
def test_a_tolerance_is_stated_and_ends_where_ours_does(exported, key, tolerance):
    problem = keyed(key, 2, tolerance=tolerance)
    (question,) = exported(record_with(problem))
    reach = max(Fraction(tolerance.absolute), Fraction(tolerance.relative) * abs(Fraction(key)))
    ends = (Fraction(key) + way * reach for way in (-1, 0, 1))
    tried = [text for end in ends for step in (1, 2, 4) for text in decimals_round(end, 4, step)]
    right = [text for text in tried if is_right(problem, problem.parts[0], text)]
    assert [text for text in tried if question.gaps[0].grade(text)] == right != tried
    assert "of the exact value" in question.text
    assert ("cannot read a fraction" in question.text) == (question.gaps[0].type == "number")


def test_a_count_may_have_a_sign_and_zeros_after_its_point(exported):
    (question,) = exported(record_with(with_second_part(keyed("1", 2))))
    right, wrong = (
        ["3", "+3", "3.", "3.0000", "3,0", "+3.00000000"],
        ["3.01", "3.0001", "3,000", "−3"],
    )
    assert [text for text in (*right, *wrong) if question.gaps[1].grade(text)] == right


def test_a_mistake_gets_its_feedback_and_its_share_unless_it_touches_the_key(exported):
    wrong = ["16", "267/50", "-sqrt(2)", "16"]
    for share in (0, 0.5):
        (question,) = exported(record_with(keyed("16/3", 2, wrong, mistake_share=share)))
        found = [question.gaps[0].match(text) for text in ("16", "5.34", "-1.41")]
        assert [answer and (answer.grade, answer.feedback) for answer in found] == [
            (share, "You slipped 0."),
            None,
            (share, "You slipped 2."),
        ]


def test_negative_marks_agree_with_ours_or_the_export_says_so(tmp_path):
    problems = [
        structs.replace(problem, parts=(structs.replace(problem.parts[0], penalty=0.25),))
        for problem in record_of(["true-false", "pick-one", "select-all"]).papers[0].questions
    ]
    told = []
    moodle.write(record_with(*problems), tmp_path, Layout(notify=told.append))
    *docked, ticks = moodle_reader.read(tmp_path / "moodle.xml")
    for question, problem in zip(docked, problems, strict=False):
        asked, gaps = Asked(problem, part := problem.parts[0]), question.gaps
        for picks in product(*(range(len(field.options)) for field in asked.form.fields)):
            text = asked.form.text([asked.form.fields[0].options[pick].typed for pick in picks])
            ours = earned(problem, part, text, mark(problem, {part.name: text})[part.name], True)
            assert ours == part.marks * sum(map(moodle_reader.Gap.grade, gaps, picks)) / len(gaps)
        assert "loses 25%" in question.text
    assert docked[1].gaps[0].grade(-1) == 0
    assert "loses" not in ticks.text
    assert "a wrong choice loses no marks (question 3)" in told[0]


def test_the_gaps_of_a_trace_do_not_tell_its_length(exported):
    problems = [keyed(key, 2, type="numbers", open_ended=True) for key in (["9", "4"], ["9"] * 5)]
    short, long = exported(record_with(*problems))
    assert len(short.gaps) == len(long.gaps)
    assert [gap.weight > 0 for gap in short.gaps[:3]] == [True, True, False]


def test_a_wrong_option_gets_the_feedback_of_its_mistake(exported):
    problem = drawn("lloyd-round", choices=True)
    (question,) = exported(record_with(problem))
    told = [answer.feedback.startswith("Perhaps you") for answer in question.gaps[0].answers]
    assert any(told)
    assert told == [bool(option.mistake) for option in problem.options]


def test_maths_and_the_signs_of_cloze_survive_in_a_gap(exported):
    options = (Label("a", r"$\frac{1}{2}<\{x\}$"), Label("=b"), Label("%5% & #1 ~ c}"))
    problem = keyed(1, None, type="choice", options=options)
    slip = Mistake("m", r"You took $\sqrt{2}$ ~ #2 & \<b\>\\", {problem.headline: 3})
    (question,) = exported(
        record_with(with_second_part(structs.replace(problem, mistakes=(slip,))))
    )
    answers = question.gaps[0].answers
    assert [(Shown(answer.text).text, answer.grade) for answer in answers] == [
        (r"\(\frac{1}{2}<\{x\}\)", 1),
        ("=b", 0),
        ("%5% & #1 ~ c}", 0),
    ]
    assert (
        Shown(answers[2].feedback).text.strip() == "Perhaps you took \\(\\sqrt{2}\\) ~ #2 & <b>\\"
    )


def test_groups_are_asked_for_without_their_numbers(exported):
    problem = solve("best-split", points="1, 2, 10, 11, 30", k=3)
    (question,) = exported(record_with(problem))
    _, gaps = next(gaps_by_part(question, problem))
    assert [x.text for x in gaps[1].answers] == [rf"\(\mathbf x_{n}\)" for n in "123"]
    responses = product(*(range(len(gap.answers)) for gap in gaps))
    assert [x for x in responses if accepted(gaps, x)] == [(0, 2, 2, 4)]


def test_tied_splits_are_right_in_any_numbering_but_not_mixed(exported):
    problem = solve("best-split", points="(0,0) (0,2) (2,0) (2,2)", k=2)
    (question,) = exported(record_with(problem))
    part, (gap,) = next(gaps_by_part(question, problem))
    texts = [",".join(groups) for groups in product("12", repeat=4)]
    right = [text for text in texts if is_right(problem, part, text)]
    assert len(right) == 4
    assert [text for text in texts if gap.grade(text)] == right


def test_every_right_order_is_right_and_no_other(exported):
    options = tuple(map(Label, "1234"))
    problem = keyed([1, 2, 3, 4], None, type="order", options=options, also=([2, 1, 4, 3],))
    (question,) = exported(record_with(problem))
    texts = map(", ".join, permutations("1234"))
    assert [x for x in texts if question.gaps[0].grade(x)] == ["1, 2, 3, 4", "2, 1, 4, 3"]


def test_tied_numbers_and_choices_are_all_right(exported):
    count = keyed(2, None, wrong=[3, 4], type="count", also=(3,))
    choice = keyed(2, None, type="choice", options=tuple(map(Label, "ABC")), also=(3,))
    first, second = (question.gaps[0] for question in exported(record_with(count, choice)))
    assert [first.grade(text) for text in ("2", "3", "4", "2.0001")] == [1, 1, 0, 0]
    assert [second.grade(index) for index in range(3)] == [0, 1, 1]


def test_what_floats_or_separate_blanks_would_mark_wrongly_goes_another_way(exported):
    count = keyed(3**40, None, type="count")
    tied = keyed(["1", "2"], 2, type="point", also=(["3", "4"],))
    first, *others = exported(record_with(count, tied))
    assert [first.gaps[0].grade(str(3**40 + n)) for n in (0, 1)] == [1, 0]
    assert [question.type for question in others] == ["essay"]


@pytest.mark.parametrize(
    ("marks", "blanks"),
    [((1, 1, 2), (6, 4, 1)), ((0.5, 0, 2.25), (3, 2, 1)), ((3.33, 3.33, 993.34), (149, 11, 13))],
)
def test_weights_keep_the_marks_in_proportion(marks, blanks):
    totals = [weight * count for weight, count in zip(weights(marks, blanks), blanks, strict=True)]
    assert sum(totals) < 100_000
    shares = [Fraction(total, sum(totals)) for total in totals]
    assert shares == pytest.approx([mark / sum(marks) for mark in marks], abs=0.001)


def test_a_category_holds_each_distinct_version_once_and_names_no_student(exported):
    record = record_of(["lloyd-round", "true-false"], versions=3)
    papers = [
        structs.replace(paper, id=f"student{n}", name="Name", questions=paper.questions[::-1])
        for n, paper in enumerate(record.papers * 2)
    ]
    questions = exported(structs.replace(record, roster=True, papers=tuple(papers)))
    titles = [f"0{n} {x.title}" for n, x in enumerate(record.papers[0].questions, 1)]
    assert [(x.category[1], x.name) for x in questions] == [
        (title, f"{title}, version {version}") for title in titles for version in "123"
    ]


def test_two_runs_of_one_title_get_their_own_categories(exported):
    first, second = (exported(record_of(["counting"], seed=seed))[0] for seed in (1, 2))
    assert first.category[0] != second.category[0]


def test_a_users_text_stays_text(exported):
    problem = with_second_part(keyed("1", 2))
    problem = structs.replace(problem, title=AWKWARD, question=markdown_text(AWKWARD + " {#1} {"))
    intro, question = exported(record_with(problem, title=AWKWARD, instructions=AWKWARD + "\x08"))
    assert len(question.category) == len(question.gaps) == 2
    assert "{#" not in question.text
    for html in (intro.text, question.text, question.name, *question.category):
        assert AWKWARD in Shown(html).text
        assert "b" not in Shown(html).tags


def test_hints_are_in_the_question_only_if_the_quiz_says_so(exported):
    problem = structs.replace(keyed("1", 2), hint="Think.")
    shown = [exported(record_with(problem, hints=hints))[0].text for hints in (False, True)]
    assert ["Think." in text for text in shown] == [False, True]


def test_a_wide_tolerance_pays_no_wrong_fraction_and_fits_a_gap(exported):
    wide = {"tolerance": Tolerance(relative="1/10"), "mistake_share": 0.5}
    (question,) = exported(record_with(keyed("2999/3", 2, ["500", "700", "200"], **wide)))
    (gap,) = question.gaps
    assert [gap.grade(text) for text in ("2999/3", "950.5", "1000/3", "500")] == [1, 1, 0, 0.5]
    assert len(gap.answers) < 900


def test_a_guessed_count_earns_no_share(exported):
    [problem] = record_of(["elbow"], "easy").papers[0].questions
    part = structs.replace(problem.parts[0], mistake_share=0.5)
    (question,) = exported(record_with(structs.replace(problem, parts=(part,))))
    found = [question.gaps[0].match(str(k)) for k in range(1, 8)]
    assert {answer.grade for answer in found if answer} == {0, 1}
